// What CSS's declarations say about text: weight, size, alignment, colour and hiding.
import { type Color, FAINTEST_OPACITY, type TextColor } from '../flow/colors.js';
import type { Align, CharacterFormat } from '../flow/items.js';
import { parseColor } from './colors.js';
import type { Declarations } from './style-sheet.js';

export const BASE_SIZE = 12;
const POINTS_PER_UNIT: Record<string, number> = { pt: 1, px: 0.75, rem: BASE_SIZE };
/** Points. Text that is moved further than this to the left or up is off the page. */
const FURTHEST_OFFSET = 700;

function sizeOf(stated: string, inherited = BASE_SIZE): number {
  const [, number, unit] = /^([\d.]+)([a-z]*|%)$/.exec(stated) ?? [];
  if (Number(number) === 0) return 0;
  const scale = unit === 'em' ? inherited : unit === '%' ? inherited / 100 : POINTS_PER_UNIT[unit];
  // A size that cannot be worked out does not inherit one of zero, which pages use to close the gaps between boxes.
  return scale ? Number(number) * scale : inherited || BASE_SIZE;
}

const isSet = (value: string | undefined): boolean => value !== undefined && !/^(?:none|static|0)$/.test(value);

/** What lies behind an element's text, whose colour is `text`. One that is taken out of the flow may lie over anything. */
export function backgroundOf(declarations: Declarations, inherited: Color, text: TextColor | undefined): Color {
  if (isSet(declarations['background-image'])) return 'unknown';
  const stated = declarations['background-color'] ?? 'transparent';
  if (stated === 'currentcolor' && typeof text === 'number') return text;
  const { rgb = 'unknown', alpha } = parseColor(stated);
  if (alpha > FAINTEST_OPACITY) return alpha < 1 ? 'unknown' : rgb;
  return isSet(declarations.position) ? 'unknown' : inherited;
}

function textColorOf(declarations: Declarations, inherited: TextColor | undefined): TextColor | undefined {
  const { color, '-webkit-text-fill-color': fill, 'text-shadow': shadow, '-webkit-text-stroke': stroke } = declarations;
  const isPainted = (declarations['background-clip'] ?? declarations['-webkit-background-clip']) === 'text';
  if (isPainted || isSet(shadow) || isSet(stroke)) return 'unknown';
  const stated = [fill, color].find((one) => one && !/^(?:inherit|unset|currentcolor)$/.test(one));
  if (!stated) return inherited;
  // Translucent letters are as invisible on their own colour as opaque ones.
  const { rgb = 'unknown', alpha } = parseColor(stated);
  return alpha <= FAINTEST_OPACITY ? 'transparent' : rgb;
}

export function isHidden(declarations: Declarations): boolean {
  const { display, visibility, opacity = '', position, left, top, overflow, height, width } = declarations;
  // What fades in starts with no opacity.
  const isAnimated = Object.keys(declarations).some((name) => /^(?:animation|transition)/.test(name));
  const opaqueness = Number.parseFloat(opacity) / (opacity.endsWith('%') ? 100 : 1);
  const offsets = [declarations['text-indent'], ...(isSet(position) ? [left, top] : [])];
  const isCollapsed =
    overflow === 'hidden' && [height, width, declarations['max-height']].some((size) => /^0[a-z]*$/.test(size ?? ''));
  return (
    display === 'none' ||
    visibility === 'hidden' ||
    visibility === 'collapse' ||
    (!isAnimated && (opaqueness <= FAINTEST_OPACITY || (isCollapsed && !declarations['padding-bottom']))) ||
    offsets.some((offset) => offset?.startsWith('-') && sizeOf(offset.slice(1)) > FURTHEST_OFFSET)
  );
}

export function styled<Format extends CharacterFormat>(inherited: Format, declarations: Declarations): Format {
  const {
    'font-weight': weight,
    'font-style': slant,
    'font-size': size,
    'font-family': family,
    'text-decoration-line': lines,
  } = declarations;
  const format = { ...inherited };
  if (weight) format.bold = weight.startsWith('bold') || Number(weight) >= 600;
  if (slant) format.italic = slant !== 'normal';
  if (size) format.size = sizeOf(size, inherited.size);
  if (family) format.font = family.split(',')[0].replace(/["']/g, '').trim();
  if (lines?.includes('underline')) format.underline = true;
  if (lines?.includes('line-through')) format.strike = true;
  if (isHidden(declarations)) format.hidden = true;
  format.color = textColorOf(declarations, inherited.color);
  return format;
}

export function alignOf({ 'text-align': align }: Declarations, inherited: Align | undefined): Align | undefined {
  if (!align) return inherited;
  return align === 'center' || align === 'right' ? align : undefined;
}

export function fillOf(declarations: Declarations): number | undefined {
  const digits = /#([\da-f]{6}|[\da-f]{3})\b/.exec(declarations['background-color'] ?? '')?.[1];
  return digits ? Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16) : undefined;
}
