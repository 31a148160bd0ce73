// Measures two groups of lines that stand side by side: how each is set, and how they stand to each other.

import { WHITE } from '../../../model/colors.js';
import { type Box, grown, heightOf, holdsMiddleOf, holdsPoint, union, widthOf } from '../../../model/geometry.js';
import { countOf, median, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { isSureBullet } from '../../../text/markers.js';
import { endsClause, endsOpen, endsSentence, startsLowerCase } from '../../../text/sentences.js';
import { markerOf } from '../../line-shape.js';
import { styleOf } from '../../page-style.js';

export interface Side {
  /** From the top, each from the left. */
  rows: Line[][];
  /** For each row, the line next to the gap. */
  near: Line[];
  box: Box;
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

function sideOf(lines: readonly Line[], end: 0 | -1): Side {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    if (row && line.baseline - row[0].baseline < SAME_BASELINE * Math.max(row[0].size, line.size)) row.push(line);
    else rows.push([line]);
  }
  for (const row of rows) if (row.length > 1) row.sort((a, b) => a.x0 - b.x0);
  return { rows, near: rows.map((row) => row.at(end) as Line), box: union(lines) };
}

/** Sorts the lines of each side into rows. Neither side may be empty. */
export const sidesOf = (page: DrawnPage, left: readonly Line[], right: readonly Line[]): Sides => ({
  page,
  left: sideOf(left, -1),
  right: sideOf(right, 0),
});

/** The side with fewer rows, and the other. */
export const sparserFirst = ({ left, right }: Sides): [Side, Side] =>
  left.rows.length <= right.rows.length ? [left, right] : [right, left];

/**
 * Index of the line, among lines from the top, whose baseline is within `tolerance` font sizes of this
 * one's; or -1.
 */
export function indexAtBaseline(line: Line, lines: readonly Line[], tolerance = PEER_BASELINE): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle].baseline < line.baseline - tolerance * line.size) low = middle + 1;
    else high = middle;
  }
  return lines[low]?.baseline < line.baseline + tolerance * line.size ? low : -1;
}

/** The share of the sparser side's rows that have a baseline in common with the other side. */
export function sharedBaselines(sides: Sides, tolerance?: number): number {
  const [sparse, dense] = sparserFirst(sides);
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
export const isWrapped = ({ near, box }: Side): boolean =>
  countOf(near, (line, i) => wrapsOnto(line, near[i + 1], box.x1)) >= Math.max(1, WRAPPED_SHARE * (near.length - 1));

export const hasBullets = ({ page }: Sides, { rows }: Side): boolean =>
  rows.some(([line, next]) => {
    const marker = markerOf(page, line);
    return marker !== undefined && isSureBullet(marker) && /\p{L}/u.test(line.text + (next?.text ?? ''));
  });

export const sizeOf = ({ near }: Side): number => median(near.map((line) => line.size));

/** How often the drawing order crosses the gap: once for two columns, twice a row for labels and their values. */
export function countCrossings({ left, right }: Sides): number {
  const order = [left, right].flatMap(({ rows }, side) =>
    rows.flatMap((row) => row.map((line) => 2 * line.words[0] + side)),
  );
  order.sort((a, b) => a - b);
  return countOf(order, (value, k) => k > 0 && value % 2 !== order[k - 1] % 2);
}

/** The first and last of a row's words in drawing order. */
function drawnSpanOf(row: Line[]): { first: number; last: number } {
  let first = Number.POSITIVE_INFINITY;
  let last = Number.NEGATIVE_INFINITY;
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
  const [sparse, dense] = sparserFirst(sides);
  return shareOf(sparse.rows, (row, k) => {
    const peer = dense.rows[indexAtBaseline(sparse.near[k], dense.near, NEAR_BASELINE)];
    return peer !== undefined && areDrawnTogether(row, peer);
  });
}

/** Whether the file draws each side in few stretches and not row by row, if its drawing order can be trusted. */
export function areDrawnApart(sides: Sides): boolean {
  if (!styleOf(sides.page).trustsOrder) return false;
  const [sparse, dense] = sparserFirst(sides);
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
