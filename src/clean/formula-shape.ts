// Whether a line is a displayed formula.
import { isMathFont, isSignFont, type PageFormula } from '../model/math.js';
import { remembering } from '../model/memo.js';
import type { DrawnPage, Line } from '../model/page.js';
import type { Words } from '../model/words.js';
import { isMathFontBullet } from '../text/markers.js';
import { isBrokenBetween } from '../text/math-signs.js';
import { columnOf, insetOf, isCentred } from './line-shape.js';

const OPERATOR = /[=≈≠≡≤≥<>∝∈∑∏∫√→←⇒⇔±×∂∇⊂⊆∀∃]/;
const EQUATION_NUMBER = /[(（](?:[A-Z]\.?)?\d{1,3}(?:[.\-–]\d{1,3})*[a-z′']?[)）]$/;
/** Words of prose, less the names of functions. */
const PROSE =
  /(?<![\p{L}])(?!(?:sin|cos|tan|log|exp|max|min|lim|sup|inf|arg|det|mod|for|and)\b|\w+\()(?:[A-Za-z][a-z]{2,}|[A-Z]{4,})|[\u4e00-\u9fff]{2}/gu;
/** An item of a list, a sentence, an address, markup, or text that could not be read. */
const NO_FORMULA = /^[•–] |&\w+=|<\/|\ufffd{3}|[\u4e00-\u9fff]{4}|。/;
/** In font sizes. */
const DISPLAY_INSET = 2.2;
/** In font sizes: a formula that is indented less may be the last line of a list's item. */
const BEYOND_LIST_INDENT = 4.5;

/** The share of a mathematical line's characters that may be words of prose. */
const MOST_PROSE = { inMathFont: 0.4, inTextFont: 0.2 };

const setsMath = remembering((fontName) => isMathFont(fontName) || isSignFont(fontName));

/** The formula that is all of a line. */
export const formulaOfLine = ({ content: { words } }: DrawnPage, line: Line): PageFormula | undefined =>
  line.words.length === 1 ? words.formulas?.[line.words[0]] : undefined;

/** Whether OCR read any of the line. */
export const isRecognised = ({ content: { words } }: DrawnPage, line: Line): boolean =>
  words.confidence !== undefined && line.words.some((i) => (words.confidence?.[i] ?? 1) < 1);

const hasFormula = ({ formulas }: Words, line: Line): boolean =>
  formulas !== undefined && line.words.some((i) => formulas[i]);

/** Whether an inline formula is broken between two lines. */
export function isFormulaBroken({ content: { words } }: DrawnPage, above: Line, below: Line): boolean {
  const end = words.formulas?.[above.words[above.words.length - 1]];
  const start = words.formulas?.[below.words[0]];
  return (
    end?.latex !== undefined &&
    start?.latex !== undefined &&
    !end.isDisplayed &&
    !start.isDisplayed &&
    isBrokenBetween(end.latex, '') &&
    above.words.length > 1
  );
}

/** By how many points tall formulas push two neighbouring lines apart. */
export function roomForFormulas({ content: { words } }: DrawnPage, above: Line, below: Line): number {
  const { formulas } = words;
  if (!formulas) return 0;
  let depth = 0;
  let height = 0;
  for (const i of above.words) depth = Math.max(depth, (formulas[i]?.box.y1 ?? 0) - words.y1[i]);
  for (const i of below.words) height = Math.max(height, words.y0[i] - (formulas[i]?.box.y0 ?? words.y0[i]));
  return depth + height;
}

/** Whether a line is mostly symbols and single letters, with an operator or in a font for mathematics. */
export function isMathematical({ content: { words, fonts } }: DrawnPage, line: Line): boolean {
  if (hasFormula(words, line)) return line.words.every((i) => words.formulas?.[i] || words.text[i].search(PROSE) < 0);
  const hasMathFont = line.words.some(
    (i, k) =>
      setsMath(fonts[words.font[i]]?.name ?? '') &&
      (k > 0 || line.words.length === 1 || !isMathFontBullet(words.text[i])),
  );
  if (!hasMathFont && (!OPERATOR.test(line.text) || fonts[line.font]?.monospace)) return false;
  const prose = line.text.match(PROSE)?.join('').length ?? 0;
  return prose < (hasMathFont ? MOST_PROSE.inMathFont : MOST_PROSE.inTextFont) * line.text.replaceAll(' ', '').length;
}

/** Whether a line is a displayed formula: mathematics that is indented or centred, or has an equation's number. */
export function isDisplayed(page: DrawnPage, line: Line): boolean {
  const formula = formulaOfLine(page, line);
  if (formula) return formula.isDisplayed || isCentred(line) || insetOf(line) > BEYOND_LIST_INDENT * line.size;
  const isNumbered =
    line.text.length > 3 &&
    (line.text.endsWith(')') || line.text.endsWith('）')) &&
    columnOf(line).x1 - line.x1 < line.size &&
    EQUATION_NUMBER.test(line.text.slice(-12));
  return (
    (isNumbered || (insetOf(line) > DISPLAY_INSET * line.size && (isCentred(line) || isRecognised(page, line)))) &&
    // A parsed formula that is only a part of its line is inline.
    !hasFormula(page.content.words, line) &&
    OPERATOR.test(line.text) &&
    !NO_FORMULA.test(line.text) &&
    isMathematical(page, line)
  );
}

export const isEquationNumber = (text: string): boolean => EQUATION_NUMBER.exec(text)?.index === 0;
