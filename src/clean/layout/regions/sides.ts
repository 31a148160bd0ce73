// Measures two groups of lines that stand side by side: how each is set, and how they stand to each other.

import { WHITE } from '../../../model/colors.js';
import {
  type Box,
  fromLeft,
  grown,
  heightOf,
  holdsMiddleOf,
  holdsPoint,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { flatMap, inOrder, median, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { isSureBullet } from '../../../text/markers.js';
import { endsClause, endsOpen, endsSentence, startsLowerCase } from '../../../text/sentences.js';
import { markerOf } from '../../line-shape.js';
import { byBaseline } from '../../lines.js';
import { styleOf } from '../../page-style.js';

export interface Side {
  /** From the top, each from the left. */
  rows: Line[][];
  /** For each row, the line next to the gap. */
  near: Line[];
  box: Box;
  /** The median font size of `near`. */
  size: number;
}

export interface Sides {
  page: DrawnPage;
  left: Side;
  right: Side;
}

// In font sizes.
const SAME_BASELINE = 0.35;
export const NEAR_BASELINE = 0.7;
const WIDEST_LEADING = 2.3;
/** A shorter line of Chinese is a label, however full it is. */
const SHORTEST_WRAPPED = 6;
/** A full line of Chinese may end this far from the edge. */
const RAGGED_EDGE = 1.6;
/** A pitch this many times the side's least one begins a new text. */
const START_PITCH = 1.2;
const WIDEST_TIGHT_LEADING = 1.8;
/** A page with more rules and shapes than this is not searched for frames. */
const MOST_SHAPES = 2000;

/** In font sizes: how far the baselines of the two sides may differ by default. */
const PEER_BASELINE = 0.25;
/** The quantile of a side's pitches that is its leading. */
const LEADING_QUANTILE = 0.2;
/** The share of a side's lines that must run on for it to be wrapped text. */
const WRAPPED_SHARE = 1 / 3;
/** For each row: how often the drawing order may cross between two sides that are drawn apart. */
const MOST_CROSSINGS = 0.75;

function sideOf(lines: readonly Line[], nearEnd: 'first' | 'last'): Side {
  const sorted = inOrder(lines, byBaseline);
  const rows: Line[][] = [];
  const near: Line[] = [];
  for (let end = 0; end < sorted.length; ) {
    const start = end++;
    const { baseline, size } = sorted[start];
    while (end < sorted.length && sorted[end].baseline - baseline < SAME_BASELINE * Math.max(size, sorted[end].size))
      end++;
    const row = inOrder(sorted.slice(start, end), fromLeft);
    rows.push(row);
    near.push(row[nearEnd === 'first' ? 0 : row.length - 1]);
  }
  return { rows, near, box: union(lines), size: median(near.map((line) => line.size)) };
}

/** Sorts the lines of each side into rows. Neither side may be empty. */
export const sidesOf = (page: DrawnPage, left: readonly Line[], right: readonly Line[]): Sides => ({
  page,
  left: sideOf(left, 'last'),
  right: sideOf(right, 'first'),
});

export const linesOfSide = ({ rows }: Side): Line[] => flatMap(rows, (row) => row);

/** The side with fewer rows, and the other. */
export const byDensity = ({ left, right }: Sides): { sparse: Side; dense: Side } =>
  left.rows.length <= right.rows.length ? { sparse: left, dense: right } : { sparse: right, dense: left };

/**
 * Index of the line, among lines from the top, whose baseline is within `tolerance` font sizes of this
 * one's; or -1.
 */
export function indexAtBaseline(line: Line, lines: readonly Line[], tolerance = PEER_BASELINE): number {
  let low = 0;
  let high = lines.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle].baseline < line.baseline - tolerance * line.size) low = middle + 1;
    else high = middle;
  }
  return low < lines.length && lines[low].baseline < line.baseline + tolerance * line.size ? low : -1;
}

/** The share of the sparser side's rows that have a baseline in common with the other side. */
export function sharedBaselines(sides: Sides, tolerance?: number): number {
  const { sparse, dense } = byDensity(sides);
  return shareOf(sparse.near, (line) => indexAtBaseline(line, dense.near, tolerance) >= 0);
}

/** The lines that have more than the usual space above them. */
export function paragraphStartsOf(lines: readonly Line[]): Line[] {
  const pitches = lines.map((line, i) => (i > 0 ? (line.baseline - lines[i - 1].baseline) / line.size : Infinity));
  const leading = Math.min(quantile(pitches, LEADING_QUANTILE), WIDEST_TIGHT_LEADING);
  return lines.filter((_, i) => pitches[i] > START_PITCH * leading);
}

/** Whether the wording shows that `above`, in a column that ends at `edge`, was wrapped onto `below`. */
export function wrapsOnto(above: Line, below: Line | undefined, edge: number): boolean {
  if (!below || below.baseline - above.baseline > WIDEST_LEADING * above.size || endsSentence(above.text)) return false;
  if (!endsUnspaced(above.text))
    return above.text.includes(' ') && (startsLowerCase(below.text) || endsOpen(above.text));
  const isFull = edge - above.x1 < RAGGED_EDGE * above.size && widthOf(above) > SHORTEST_WRAPPED * above.size;
  return isFull && !endsClause(above.text);
}

/** Whether many of the side's lines are wrapped text. */
export function isWrapped({ near, box }: Side): boolean {
  let missing = Math.max(1, WRAPPED_SHARE * (near.length - 1));
  for (let k = 1; k < near.length && missing > 0; k++) if (wrapsOnto(near[k - 1], near[k], box.x1)) missing--;
  return missing <= 0;
}

export const hasBullets = ({ page }: Sides, { rows }: Side): boolean =>
  rows.some((row) => {
    const marker = markerOf(page, row[0]);
    return marker !== undefined && isSureBullet(marker) && /\p{L}/u.test(row[0].text + (row[1]?.text ?? ''));
  });

/** How often the drawing order crosses the gap: once for two columns, twice a row for labels and their values. */
export function countCrossings({ left, right }: Sides): number {
  // A line's place in drawing order is doubled, and made odd for the right side.
  const places: number[] = [];
  for (const row of left.rows) for (const line of row) places.push(2 * line.words[0]);
  for (const row of right.rows) for (const line of row) places.push(2 * line.words[0] + 1);
  const order = new Int32Array(places).sort();
  let crossings = 0;
  for (let k = 1; k < order.length; k++) if (order[k] % 2 !== order[k - 1] % 2) crossings++;
  return crossings;
}

/** The first and last of a row's words in drawing order. */
function drawnSpanOf(row: Line[]): { first: number; last: number } {
  let first = row[0].words[0];
  let last = first;
  for (const line of row) {
    for (const i of line.words) {
      first = Math.min(first, i);
      last = Math.max(last, i);
    }
  }
  return { first, last };
}

/** Whether no more than a stray word, such as a space, is drawn between two rows. */
function areDrawnTogether(a: Line[], b: Line[]): boolean {
  const ofA = drawnSpanOf(a);
  const ofB = drawnSpanOf(b);
  return Math.max(ofA.first - ofB.last, ofB.first - ofA.last) <= 2;
}

/** The share of the sparser side's rows that are drawn in one sweep with the other side's. */
export function drawnInRows(sides: Sides): number {
  const { sparse, dense } = byDensity(sides);
  return shareOf(sparse.rows, (row, k) => {
    const peer = indexAtBaseline(sparse.near[k], dense.near, NEAR_BASELINE);
    return peer >= 0 && areDrawnTogether(row, dense.rows[peer]);
  });
}

/** Whether the file draws each side in few stretches and not row by row, if its drawing order can be trusted. */
export function areDrawnApart(sides: Sides): boolean {
  if (!styleOf(sides.page).trustsOrder) return false;
  const { sparse, dense } = byDensity(sides);
  if (sparse.rows.length === 1) return !dense.rows.some((row) => areDrawnTogether(row, sparse.rows[0]));
  return drawnInRows(sides) < 0.5 && countCrossings(sides) <= Math.max(1, MOST_CROSSINGS * sparse.rows.length);
}

/** Whether a filled or outlined shape holds all of one side and nothing of the other, as a panel or text box does. */
export function hasOwnFrame({ page, left, right }: Sides): boolean {
  const { shapes } = page.content;
  const frames = (shape: Box, { box, rows }: Side, other: Side): boolean =>
    rows.length > 1 &&
    heightOf(shape) >= heightOf(box) - 2 &&
    holdsPoint(grown(shape, 2), box.x0, box.y0) &&
    holdsPoint(grown(shape, 2), box.x1, box.y1) &&
    !other.near.some((line) => holdsMiddleOf(shape, line));
  return (
    shapes.length <= MOST_SHAPES &&
    shapes.some((shape) => shape.color !== WHITE && (frames(shape, left, right) || frames(shape, right, left)))
  );
}
