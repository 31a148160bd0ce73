// PDF has no style for struck text: a program draws the text, and a thin rule through it.
import { type Box, heightOf, middleX, middleY, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import { isSpace } from './characters.js';
import { addTrait, type Drawing, Trait } from './drawing.js';

// In font sizes.
const LOWEST_STRIKE = 0.14;
const HIGHEST_STRIKE = 0.52;
const THICKEST_STRIKE = 0.16;
/** How far a strike may reach past its text. A grid line that runs through a label goes further. */
const MOST_OVERHANG = 0.6;
/** Share of a rule's length that the struck glyphs take. */
const LEAST_COVERAGE = 0.6;
/** Share of the struck text's length that its rule takes. */
const LEAST_LENGTH = 0.8;
/** Share of the height of a StrikeOut annotation's box, around its middle, in which the middle of a glyph lies. */
const MARKED_HEIGHT = 0.6;
const GLYPH_MIDDLE = 0.3;
/** In font sizes from the box's middle: a box that reaches further is over no one line. */
const FURTHEST_MARKED = 2;
/** A strike is at least this many times as long as it is thick. */
const LEAST_ASPECT = 2;
const MAX_COMPARED_RULES = 5000;
/** A bar through a single letter makes a symbol, such as ħ, and one through dashes or arrows lengthens them. */
const STRIKABLE = /[\p{L}\p{N}].*[\p{L}\p{N}]|[\p{N}\p{Script=Han}]/u;

/** The glyphs that run along `line` and whose middle lies between its ends, where `crosses` holds for them. */
function glyphsAlong(drawing: Drawing, line: Box, crosses: (height: number, size: number) => boolean): number[] {
  const { x, y, advance, style } = drawing.glyphs;
  const found: number[] = [];
  const lineX = middleX(line);
  const lineY = middleY(line);
  for (const { from, to } of drawing.index().runsIn(line)) {
    const { dx, dy, size } = drawing.styles[style[from]];
    const isHorizontal = Math.abs(dx) > 0.99;
    if (!isHorizontal && Math.abs(dy) <= 0.99) continue;
    for (let i = from; i < to; i++) {
      const half = Math.max(0, advance[i]) / 2;
      const middle = isHorizontal ? x[i] + dx * half : y[i] + dy * half;
      const height = isHorizontal ? (y[i] - lineY) * dx : (lineX - x[i]) * dy;
      const isBetween = isHorizontal ? middle > line.x0 && middle < line.x1 : middle > line.y0 && middle < line.y1;
      if (isBetween && crosses(height / size, size)) found.push(i);
    }
  }
  return found.sort((a, b) => a - b);
}

/** Whether a rule meets one at right angles, as the border of a cell does where it crosses a watermark. */
function isBorder({ rules }: Drawing, rule: Box): boolean {
  const isWide = (box: Box): boolean => widthOf(box) > heightOf(box);
  const meets = (other: Box): boolean =>
    isWide(other) !== isWide(rule) && overlapX(other, rule) >= 0 && overlapY(other, rule) >= 0;
  return rules.length <= MAX_COMPARED_RULES && rules.some(meets);
}

/** The glyphs that a rule strikes out; none if it only happens to cross them. */
function glyphsStruckBy(drawing: Drawing, rule: Box): number[] {
  const thickness = Math.min(widthOf(rule), heightOf(rule));
  const crossed = glyphsAlong(
    drawing,
    rule,
    (height, size) => height > LOWEST_STRIKE && height < HIGHEST_STRIKE && thickness < THICKEST_STRIKE * size,
  );
  if (crossed.length === 0) return crossed;
  const { code, x, y, advance, style } = drawing.glyphs;
  const { dx, dy, size } = drawing.styles[style[crossed[0]]];
  const isHorizontal = Math.abs(dx) > Math.abs(dy);
  let [start, end, inked, text] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, ''];
  for (const i of crossed) {
    const width = Math.max(0, advance[i]);
    const origin = isHorizontal ? x[i] + Math.min(0, dx * width) : y[i] + Math.min(0, dy * width);
    start = Math.min(start, origin);
    end = Math.max(end, origin + width);
    inked += width;
    if (code[i] > 0 && !isSpace(code[i]) && text.length < 100) text += String.fromCharCode(code[i]);
  }
  const [from, to] = isHorizontal ? [rule.x0, rule.x1] : [rule.y0, rule.y1];
  if (to - from < LEAST_LENGTH * (end - start)) return [];
  const fits = Math.max(start - from, to - end) < MOST_OVERHANG * size && inked > LEAST_COVERAGE * (to - from);
  return fits && STRIKABLE.test(text) && !isBorder(drawing, rule) ? crossed : [];
}

/** Marks the glyphs that rules and StrikeOut annotations strike, and takes those rules out of the drawing. */
export function markStruckText(drawing: Drawing): void {
  const struck: number[][] = [];
  const hasTurnedText = drawing.rules.length > 0 && drawing.styles.some(({ dy }) => Math.abs(dy) > 0.99);
  // Most rules are borders that no text runs along, or that touch none.
  const mayStrike = (rule: Box): boolean =>
    (widthOf(rule) >= LEAST_ASPECT * heightOf(rule) ||
      (hasTurnedText && heightOf(rule) >= LEAST_ASPECT * widthOf(rule))) &&
    drawing.index().runsIn(rule).length > 0;
  drawing.rules = drawing.rules.filter((rule) => {
    if (!mayStrike(rule)) return true;
    const glyphs = glyphsStruckBy(drawing, rule);
    if (glyphs.length > 0) struck.push(glyphs);
    return glyphs.length === 0;
  });
  for (const box of drawing.struckAreas) {
    const reach = (MARKED_HEIGHT * Math.min(heightOf(box), widthOf(box))) / 2;
    const isMarked = (height: number, size: number): boolean =>
      reach < FURTHEST_MARKED * size && Math.abs(height - GLYPH_MIDDLE) * size < reach;
    struck.push(glyphsAlong(drawing, box, isMarked));
  }
  if (struck.length > 0) addTrait(drawing, struck.flat(), Trait.struck);
}
