// The little of CSS that tells structure: weight, size, alignment, fill and hiding, by tag, class or id.
import type { Attributes } from '../container/xml.js';
import type { Align, CharacterFormat } from '../flow/items.js';

export type Declarations = Record<string, string | undefined>;

export const BASE_SIZE = 12;
const POINTS_PER_UNIT: Record<string, number> = { pt: 1, px: 0.75, rem: BASE_SIZE };
/** For <font size>, from 1. */
const FONT_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const SIMPLE_SELECTOR = /^[a-z\d]*(?:[.#][\w-]+)?$/i;

function declarationsOf(text: string): Declarations {
  const declarations: Declarations = {};
  for (const declaration of text.toLowerCase().split(';')) {
    const [name, value] = declaration.split(':');
    if (value) declarations[name.trim()] = value.replace('!important', '').trim();
  }
  return declarations;
}

export class StyleSheet {
  private readonly rules = new Map<string, Declarations>();

  /** Rules with any other selector, and those within @media and the like, are passed over. */
  add(css: string): void {
    let depth = 0;
    let selectors = '';
    let text = '';
    for (const piece of css.replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, '').split(/([{}])/)) {
      if (piece === '{' && depth++ === 0) selectors = text.slice(text.lastIndexOf(';') + 1);
      else if (piece === '}' && depth > 0 && --depth === 0) this.addRule(selectors, declarationsOf(text));
      else text = piece;
    }
  }

  /** What applies to an element, the old presentational attributes included. */
  of(tag: string, { class: classes, id, style, align, bgcolor, hidden, size, face }: Attributes): Declarations {
    const declarations: Declarations = { ...this.rules.get(tag) };
    if (align && tag !== 'table') declarations['text-align'] = align.toLowerCase();
    if (bgcolor) declarations.background = bgcolor.toLowerCase();
    if (hidden !== undefined) declarations.display = 'none';
    if (tag === 'font' && face) declarations['font-family'] = face;
    if (tag === 'font' && size)
      declarations['font-size'] = `${FONT_SIZES[Number(size) + (/^[+-]/.test(size) ? 2 : -1)]}pt`;
    for (const name of classes?.split(/\s+/) ?? [])
      Object.assign(declarations, this.rules.get(`.${name}`), this.rules.get(`${tag}.${name}`));
    return Object.assign(declarations, id && this.rules.get(`#${id}`), style && declarationsOf(style));
  }

  private addRule(selectors: string, declarations: Declarations): void {
    for (const written of selectors.split(',').map((each) => each.trim())) {
      const selector = written.replace(/^\w+/, (tag) => tag.toLowerCase());
      if (SIMPLE_SELECTOR.test(selector)) this.rules.set(selector, { ...this.rules.get(selector), ...declarations });
    }
  }
}

function sizeOf(stated: string, inherited = BASE_SIZE): number {
  const [, number, unit] = /^([\d.]+)(\w+|%)$/.exec(stated) ?? [];
  const scale = unit === 'em' ? inherited : unit === '%' ? inherited / 100 : POINTS_PER_UNIT[unit];
  return Number(number) * scale || inherited;
}

export function styled(inherited: CharacterFormat, declarations: Declarations): CharacterFormat {
  const {
    'font-weight': weight,
    'font-style': slant,
    'font-size': size,
    'font-family': family,
    'text-decoration': lines,
  } = declarations;
  const format = { ...inherited };
  if (weight) format.bold = weight.startsWith('bold') || Number(weight) >= 600;
  if (slant) format.italic = slant !== 'normal';
  if (size) format.size = sizeOf(size, inherited.size);
  if (family) format.font = family.split(',')[0].replace(/["']/g, '').trim();
  if (lines?.includes('underline')) format.underline = true;
  if (lines?.includes('line-through')) format.strike = true;
  if (declarations.display === 'none' || declarations.visibility === 'hidden') format.hidden = true;
  return format;
}

export function alignOf({ 'text-align': align }: Declarations, inherited: Align | undefined): Align | undefined {
  if (!align) return inherited;
  return align === 'center' || align === 'right' ? align : undefined;
}

export function fillOf(declarations: Declarations): number | undefined {
  const digits = /#([\da-f]{6}|[\da-f]{3})\b/.exec(
    declarations['background-color'] ?? declarations.background ?? '',
  )?.[1];
  return digits ? Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16) : undefined;
}
