// Whether a line is a displayed formula.
import type { DrawnPage, Font, Line } from '../model/page.js';
import { columnOf, insetOf } from './line-shape.js';

const MATH_FONT =
  /cm(?:mi|sy|ex|bsy)|ms[ab]m|math|symbol|mt ?extra|mt(?:mi|sy|ex)|[tp]x(?:mi|sy|ex)|eu[fs]m|rsfs|stmary/i;
const OPERATOR = /[=≈≠≡≤≥<>∝∈∑∏∫√→←⇒⇔±×∂∇⊂⊆∀∃]/;
/** TeX takes these from its mathematical fonts. */
const BULLET = /^[•◦▶►▸▷■□◆⋆★]$/;
const EQUATION_NUMBER = /[(（](?:[A-Z]\.?)?\d{1,3}(?:[.\-–]\d{1,3})*[a-z]?[)）]$/;
/** Words of prose, less the names of functions. */
const PROSE =
  /(?<![\p{L}])(?!(?:sin|cos|tan|log|exp|max|min|lim|sup|inf|arg|det|mod|for|and)\b)[A-Za-z][a-z]{2,}|[\u4e00-\u9fff]{2}/gu;
/** In font sizes. */
const DISPLAY_INSET = 2.2;

const mathFonts = new WeakMap<Font, boolean>();

function isMathFont(font: Font | undefined): boolean {
  if (!font) return false;
  if (!mathFonts.has(font)) mathFonts.set(font, MATH_FONT.test(font.name));
  return mathFonts.get(font) === true;
}

/** Mostly symbols and single letters, with an operator or in a font for mathematics. */
export function isMathematical({ content: { words, fonts } }: DrawnPage, line: Line): boolean {
  const hasMathFont = line.words.some(
    (i, k) => isMathFont(fonts[words.font[i]]) && (k > 0 || line.words.length === 1 || !BULLET.test(words.text[i])),
  );
  if (!hasMathFont && (!OPERATOR.test(line.text) || fonts[line.font]?.monospace)) return false;
  const prose = line.text.match(PROSE)?.join('').length ?? 0;
  return prose < (hasMathFont ? 0.4 : 0.2) * line.text.replaceAll(' ', '').length;
}

/** Mathematics that is set in from the margin or has an equation's number. */
export function isDisplayed(page: DrawnPage, line: Line): boolean {
  const isNumbered =
    line.text.length > 3 &&
    ')）'.includes(line.text[line.text.length - 1]) &&
    columnOf(line).x1 - line.x1 < line.size &&
    EQUATION_NUMBER.test(line.text.slice(-12));
  return (isNumbered || insetOf(line) > DISPLAY_INSET * line.size) && isMathematical(page, line);
}

export const isEquationNumber = (text: string): boolean => EQUATION_NUMBER.exec(text)?.index === 0;
