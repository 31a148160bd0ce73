// What a horizontal rule makes of the atoms around it: a fraction, or a line over or under them.
import { type Box, grown, heightOf, middleX, middleY, overlapX, overlapY, widthOf } from '../../model/geometry.js';
import {
  type Atom,
  baselineOfAtom,
  boundsOf,
  construct,
  isBlank,
  isDelimiter,
  isSurelyMath,
  largestSize,
  printedText,
  SCRIPT_SIZE,
  shareBaseline,
  withScripts,
} from './atom.js';
import { type Field, isTextWord } from './field.js';
import { latexOfLines, latexOfRow } from './latex.js';
import { axisOf, linesOf } from './rows.js';
import { isFullWidth } from './spacing.js';

// Distances are in font sizes.
/** From a bar to the nearest part of a numerator or denominator. */
const FRACTION_REACH = 0.8;
/** From an overline or underline to what it marks. */
const LINE_REACH = 0.36;
/** By how much a capital is taller than a small letter. */
const CAPITAL_EXCESS = 0.24;
export const TALLEST_PART = 6;
/** How far a part's middle may be from the bar's, and by how much the bar may be longer than the longer part. */
const OFF_CENTRE = 0.3;
export const MOST_SLACK = 0.75;
const CELL_GAP = 0.9;
/** From a bar to the baseline of a denominator of full size. */
const LEAST_DENOMINATOR_DROP = 0.86;

export type Side = -1 | 1;
export const ABOVE: Side = -1;
export const BELOW: Side = 1;

/** The page's rules, and the small paths with which equation editors draw radical signs. */
export interface Strokes {
  near(box: Box): Box[];
  paths(box: Box): Box[];
}

/** The stack of atoms that begins within `reach` of one side of a bar, and does not pass its ends. */
export function partBeside(field: Field, bar: Box, side: Side, reach: number): Atom[] {
  const edge = side === ABOVE ? bar.y0 : bar.y1;
  const limit = edge + side * TALLEST_PART * field.bodySize;
  const nearEdge = (atom: Atom): number => (side === ABOVE ? edge - atom.y1 : atom.y0 - edge);
  // A superscript barely overlaps a small letter, so every atom counts as at least as tall as a capital.
  const farEdge = (atom: Atom): number =>
    side === ABOVE
      ? edge - Math.min(atom.y0, baselineOfAtom(atom) - 0.72 * atom.size)
      : Math.max(atom.y1, baselineOfAtom(atom) + 0.1 * atom.size) - edge;
  const candidates = field
    .within({ x0: bar.x0, x1: bar.x1, y0: Math.min(edge, limit), y1: Math.max(edge, limit) })
    .filter((atom) => nearEdge(atom) > -0.25 * atom.size && !isBlank(atom))
    .sort((a, b) => nearEdge(a) - nearEdge(b));
  const [nearest] = candidates;
  if (!nearest || nearEdge(nearest) > reach * Math.max(nearest.size, Math.min(field.bodySize, 1.4 * nearest.size)))
    return [];
  const part: Atom[] = [];
  let far = farEdge(nearest);
  for (const atom of field.drawnWith(nearest, candidates).sort((a, b) => nearEdge(a) - nearEdge(b))) {
    if (atom !== nearest && nearEdge(atom) > far - 0.05 * atom.size) break;
    part.push(atom);
    far = Math.max(far, farEdge(atom));
  }
  return nearestLine(part, side);
}

/** Where the rows of a matrix are so close that their scripts overlap, the atoms of the row next to the bar. */
function nearestLine(part: Atom[], side: Side): Atom[] {
  const lines = part.length > 1 ? linesOf(part) : [];
  const size = largestSize(part);
  if (lines.length < 2 || lines.some((line) => largestSize(line) < SCRIPT_SIZE * size)) return part;
  const own = new Set(withScripts(lines[side === ABOVE ? lines.length - 1 : 0]).map((atom) => atom.first));
  return part.filter((atom) => own.has(atom.first));
}

/** Whether a part is only a stretch of a longer line. */
function goesOn(field: Field, part: Atom[], bar: Box): boolean {
  const size = largestSize(part);
  const main = part.find((atom) => atom.size === size) as Atom;
  const { axis } = main;
  const box = boundsOf(part);
  return field
    .within({ x0: bar.x0 - 4 * size, x1: bar.x1 + 4 * size, y0: axis - size, y1: axis + size })
    .some((atom) => !part.includes(atom) && shareBaseline(atom, main) && overlapX(atom, box) > -0.45 * size);
}

/** What stands beside the bar on its axis, and is at least as large as its parts. */
function neighboursOnAxis(field: Field, bar: Box, parts: Atom[]): Atom[] {
  const size = Math.min(...parts.map((atom) => atom.size), field.bodySize);
  const reach = 4 * field.bodySize;
  return field
    .within({ x0: bar.x0 - reach, x1: bar.x1 + reach, y0: bar.y0 - reach / 2, y1: bar.y1 + reach / 2 })
    .filter(
      (atom) =>
        !parts.includes(atom) &&
        atom.size > SCRIPT_SIZE * Math.max(size, SCRIPT_SIZE * largestSize(parts)) &&
        Math.abs(atom.axis - middleY(bar)) < 0.14 * atom.size &&
        overlapX(atom, bar) > -1.2 * atom.size,
    );
}

/** Whether a gap runs through a part, as between the cells under a table's spanning header. */
export function hasColumns(part: Atom[], size: number): boolean {
  const sorted = [...part].sort((a, b) => a.x0 - b.x0);
  let edge = sorted[0].reach;
  for (const atom of sorted) {
    if (atom.x0 - edge > CELL_GAP * size) return true;
    edge = Math.max(edge, atom.reach);
  }
  return false;
}

/** The box of a part, less the empty half of a Chinese bracket at either end. */
function printedBounds(part: Atom[]): Box {
  const box = boundsOf(part);
  for (const atom of part.filter(isFullWidth)) {
    if (atom.role === 'open' && atom.x0 === box.x0) box.x0 = middleX(atom);
    if (atom.role === 'close' && atom.x1 === box.x1) box.x1 = middleX(atom);
  }
  return box;
}

function isFraction(field: Field, bar: Box, over: Atom[], under: Atom[]): boolean {
  if (over.length === 0 || under.length === 0) return false;
  const parts = [...over, ...under];
  const size = largestSize(parts);
  if ([over, under].some((part) => hasColumns(part, size))) return false;
  const boxes = [printedBounds(over), printedBounds(under)];
  const slack = widthOf(bar) - Math.max(...boxes.map(widthOf));
  if (slack > MOST_SLACK * size || slack < -OFF_CENTRE * size) return false;
  if (boxes.some((box) => Math.abs(middleX(box) - middleX(bar)) > OFF_CENTRE * size)) return false;
  if (field.drawnWith(over[0], parts).length < parts.length) return false;
  // In a matrix, a line over one entry has another entry above it.
  const isOverline =
    size > SCRIPT_SIZE * field.bodySize &&
    under.every((atom) => atom.kind === 'letter' && baselineOfAtom(atom) - bar.y1 < LEAST_DENOMINATOR_DROP * size) &&
    boxes[1].y0 - bar.y1 < 0.15 * size &&
    bar.y0 - boxes[0].y1 > 0.18 * size;
  const neighbours = neighboursOnAxis(field, bar, parts);
  if (neighbours.some((atom) => !isOverline || !isDelimiter(atom))) return true;
  return !(isOverline || goesOn(field, over, bar) || goesOn(field, under, bar));
}

function makeFraction(field: Field, bar: Box, over: Atom[], under: Atom[]): void {
  const [top, bottom] = [linesOf(over), linesOf(under)];
  const parts = [...over, ...under];
  const fraction = construct(
    parts,
    {
      latex: `\\frac{${latexOfLines(top)}}{${latexOfLines(bottom)}}`,
      text: `${printedText(top.flat())}/${printedText(bottom.flat())}`,
      axis: middleY(bar),
      size: largestSize(parts),
      isCentred: true,
    },
    [bar],
  );
  // A word over a rule over a word may be a table, but not in the middle of a line.
  fraction.holdsMath ||=
    neighboursOnAxis(field, bar, parts).length > 0 || (fraction.text.length <= 7 && !parts.some(isTextWord));
  fraction.isBroken ||= top.length > 1 || bottom.length > 1;
  // The reader takes a bar on a neighbour's baseline for a blank to fill in.
  const blanks = field
    .within(grown(bar, fraction.size))
    .filter((atom) => isBlank(atom) && overlapX(atom, bar) > widthOf(bar) / 2);
  fraction.glyphs.push(...blanks.flatMap((blank) => blank.glyphs));
  field.replace([...parts, ...blanks], fraction);
}

/** The gap between a bar and the atoms that it may mark; infinite if it does not fit them. */
function gapOfLine(bar: Box, part: Atom[], side: Side): number {
  const isShort = part.length <= 2 && !part.some(isTextWord);
  const isVariable = (atom: Atom): boolean =>
    isSurelyMath(atom) ||
    (atom.kind === 'letter' && (atom.alphabet === 'upright' ? side === BELOW && isShort : side === BELOW || isShort));
  if (!part.some(isVariable) || part.some((atom) => atom.kind === 'foreign')) return Number.POSITIVE_INFINITY;
  const [box, size] = [boundsOf(part), largestSize(part)];
  const gap = (side === ABOVE ? bar.y0 - box.y1 : box.y0 - bar.y1) / size;
  const fits = Math.max(Math.abs(box.x0 - bar.x0), Math.abs(box.x1 - bar.x1)) < OFF_CENTRE * size;
  // An equation editor sets a line as high over a small letter as over a capital.
  const isOverSmallLetters = side === BELOW && part.every((atom) => atom.use !== 'math');
  return fits && gap < LINE_REACH + (isOverSmallLetters ? CAPITAL_EXCESS : 0) ? gap : Number.POSITIVE_INFINITY;
}

function readLine(field: Field, bar: Box, over: Atom[], under: Atom[]): void {
  const [overGap, underGap] = [gapOfLine(bar, over, ABOVE), gapOfLine(bar, under, BELOW)];
  if (Math.min(overGap, underGap) === Number.POSITIVE_INFINITY) return;
  const part = underGap <= overGap ? under : over;
  const [row, ...more] = linesOf(part);
  if (more.length > 0) return;
  const latex = `\\${part === under ? 'overline' : 'underline'}{${latexOfRow(row)}}`;
  const isCentred = row.every((atom) => atom.isCentred);
  field.replace(
    part,
    construct(row, { latex, axis: axisOf(row), size: largestSize(row), isCentred, holdsMath: true }, [bar]),
  );
}

/** Whether a vertical one of the rules touches a horizontal rule, as in a table or a frame. */
export const isBorder = (bar: Box, rules: readonly Box[]): boolean =>
  rules.some((rule) => overlapX(rule, bar) > -0.5 && overlapY(rule, bar) > -0.5 && heightOf(rule) > widthOf(rule));

/** Makes a construct of a bar and the atoms around it, if it is part of a formula. */
export function readBar(field: Field, bar: Box, strokes: Strokes): void {
  const near = strokes.near(grown(bar, FRACTION_REACH * field.bodySize)).filter((rule) => rule !== bar);
  if (isBorder(bar, near)) return;
  const [over, under] = [ABOVE, BELOW].map((side) => {
    const part = partBeside(field, bar, side, FRACTION_REACH);
    const isCutOff = (rule: Box): boolean =>
      !part.some((atom) => atom.strokes.includes(rule)) &&
      widthOf(rule) >= widthOf(bar) &&
      overlapX(rule, bar) > widthOf(bar) / 2 &&
      side * (middleY(rule) - middleY(bar)) > heightOf(bar) &&
      side * (middleY(part[0]) - middleY(rule)) > 0;
    return part.length > 0 && near.some(isCutOff) ? [] : part;
  });
  if (isFraction(field, bar, over, under)) makeFraction(field, bar, over, under);
  else readLine(field, bar, over, under);
}
