// CSS's colours, and the custom properties through which pages give them.

import { BLACK, WHITE } from '../../model/colors.js';
import { colorOf } from '../flow/colors.js';
import type { Declarations } from './style-sheet.js';

/** The commonest names, and all that look white. */
const NAMED_COLORS = new Map(
  Object.entries({
    white: WHITE,
    snow: 0xfffafa,
    ghostwhite: 0xf8f8ff,
    black: BLACK,
    red: 0xff0000,
    blue: 0x0000ff,
    yellow: 0xffff00,
    silver: 0xc0c0c0,
    gray: 0x808080,
    grey: 0x808080,
  }),
);
const COLOR_FUNCTION = /^(?:(rgb|hsl)a?\(|(hwb|(?:ok)?l(?:ab|ch))\(|color\(\s*(srgb)\s)([^()]*)\)$/;
const ARGUMENT = /^[+-]?[\d.]+(?:%|deg)?$/;
/** A reference with no other inside its fallback. */
const VARIABLE = /var\(\s*(--[^\s,()]+)\s*(?:,((?:[^()]|(?<!var)\([^()]*\))*))?\)/;
/** In one value. Variables may refer to each other in a circle. */
const MOST_SUBSTITUTIONS = 16;
const LONGEST_COLOR = 400;
const COLOR_PROPERTIES = ['color', '-webkit-text-fill-color', 'background-color', 'opacity'];

export interface CssColor {
  /** 0xRRGGBB, if it is known. */
  rgb?: number;
  /** From 0 to 1. */
  alpha: number;
}

/** The declarations of an element, and of those around it. */
export interface Scope {
  declarations: Declarations;
  outer?: Scope;
}

/** From 0 to 1. `whole` is the plain number that means 100%. */
const fractionOf = (written: string, whole: number): number =>
  Math.max(0, Math.min(1, Number.parseFloat(written) / (written.endsWith('%') ? 100 : whole)));

function channelsOfHsl(degrees: number, saturation: number, lightness: number): number[] {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return [0, 8, 4].map((offset) => {
    const sector = (((offset + degrees / 30) % 12) + 12) % 12;
    return lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1));
  });
}

/** Red, green and blue, from 0 to 1. Of the spaces other than RGB and HSL, only white and black are worked out. */
function channelsOf(space: string, [first, second, third]: string[]): number[] | undefined {
  if (space === 'rgb' || space === 'srgb')
    return [first, second, third].map((channel) => fractionOf(channel, space === 'rgb' ? 255 : 1));
  if (space === 'hsl') return channelsOfHsl(Number.parseFloat(first), fractionOf(second, 100), fractionOf(third, 100));
  const [lightness, tints] =
    space === 'hwb'
      ? [fractionOf(second, 100), [fractionOf(second, 100) + fractionOf(third, 100) - 1]]
      : [
          fractionOf(first, space.startsWith('ok') ? 1 : 100),
          (space.endsWith('ab') ? [second, third] : [second]).map(Number.parseFloat),
        ];
  return Number.isInteger(lightness) && tints.every((tint) => tint === 0)
    ? [lightness, lightness, lightness]
    : undefined;
}

export function parseColor(stated: string): CssColor {
  if (/^(?:transparent|none)$/.test(stated)) return { alpha: 0 };
  const hex = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.exec(stated)?.[1];
  if (hex) {
    const digits = hex.length <= 4 ? hex.replace(/./g, '$&$&') : hex;
    return { rgb: colorOf(digits.slice(0, 6)), alpha: Number.parseInt(digits.slice(6) || 'ff', 16) / 255 };
  }
  const call = COLOR_FUNCTION.exec(stated);
  const parts = call?.[4].replaceAll('none', '0').match(/[^\s,/]+/g) ?? [];
  if (!call || parts.length < 3 || !parts.every((part) => ARGUMENT.test(part)))
    return { rgb: NAMED_COLORS.get(stated), alpha: 1 };
  const channels = channelsOf(call[1] ?? call[2] ?? call[3], parts);
  return {
    rgb: channels?.reduce((rgb, channel) => (rgb << 8) | Math.round(255 * channel), 0),
    alpha: fractionOf(parts[3] ?? '1', 1),
  };
}

function variableIn(scope: Scope | undefined, name: string): string | undefined {
  for (let at = scope; at; at = at.outer) if (at.declarations[name] !== undefined) return at.declarations[name];
  return undefined;
}

/** Replaces each var() in an element's colours. A fallback holds only if all the page's styles are known. */
export function resolveVariables(scope: Scope, hasAllStyles: boolean): void {
  const substitute = (_: string, name: string, fallback?: string): string =>
    variableIn(scope, name) ?? (hasAllStyles ? fallback?.trim() : undefined) ?? 'unknown';
  for (const property of COLOR_PROPERTIES) {
    let value = scope.declarations[property];
    for (let i = 0; i < MOST_SUBSTITUTIONS && value?.includes('var(') && value.length <= LONGEST_COLOR; i++) {
      value = value.replace(VARIABLE, substitute);
      scope.declarations[property] = value;
    }
  }
}
