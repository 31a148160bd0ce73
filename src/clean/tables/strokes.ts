// Straight strokes, with their dashes and pieces joined, and searches among them.

import type { Box } from '../../model/geometry.js';

/** A horizontal stroke lies at the y `at` and runs along x; a vertical one the other way round. */
export interface Stroke {
  at: number;
  from: number;
  to: number;
}

/** Each list is sorted by `at`. */
export interface Strokes {
  horizontal: Stroke[];
  vertical: Stroke[];
}

// In points, since ink does not scale with the text.
/** Pieces this close across their direction are on one line. */
const SAME_LINE = 1.2;
const JOINT_GAP = 1.6;
const DASH_GAP = 4.2;
const LONGEST_DASH = 8;
const SHORTEST_STROKE = 4;
// In font sizes.
/** From a baseline up to the middle of its text, and from there to the rule that opens or closes a table. */
const MID_TEXT = 0.3;
const OUTER_RULE = 2.5;

const byPlace = (a: Stroke, b: Stroke): number => a.at - b.at;
const byStart = (a: Stroke, b: Stroke): number => a.from - b.from;
export const lengthOf = (stroke: Stroke): number => stroke.to - stroke.from;

/** Groups of the strokes that lie on one line, each sorted along it. */
export function collinear<Piece extends Stroke>(pieces: Piece[], tolerance: number): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of pieces.sort(byPlace)) {
    const group = groups.at(-1);
    if (group && piece.at - group[0].at <= tolerance) group.push(piece);
    else groups.push([piece]);
  }
  return groups.map((group) => group.sort(byStart));
}

export function joinPieces(pieces: Stroke[]): Stroke[] {
  const strokes: Stroke[] = [];
  for (const group of collinear(pieces, SAME_LINE)) {
    let open: Stroke | undefined;
    let afterDash = false;
    for (const piece of group) {
      const isDash = lengthOf(piece) <= LONGEST_DASH;
      if (open && piece.from - open.to <= (isDash && afterDash ? DASH_GAP : JOINT_GAP)) {
        open.to = Math.max(open.to, piece.to);
      } else {
        open = { at: piece.at, from: piece.from, to: piece.to };
        strokes.push(open);
      }
      afterDash = isDash;
    }
  }
  return strokes.filter((stroke) => lengthOf(stroke) >= SHORTEST_STROKE).sort(byPlace);
}

/** The page's rules. A dot may belong to a stroke in either direction. */
export function ruledStrokes(rules: readonly Box[]): Strokes {
  const horizontal: Stroke[] = [];
  const vertical: Stroke[] = [];
  for (const { x0, y0, x1, y1 } of rules) {
    const isDot = Math.max(x1 - x0, y1 - y0) < SHORTEST_STROKE;
    if (isDot || x1 - x0 >= y1 - y0) horizontal.push({ at: (y0 + y1) / 2, from: x0, to: x1 });
    if (isDot || x1 - x0 < y1 - y0) vertical.push({ at: (x0 + x1) / 2, from: y0, to: y1 });
  }
  return { horizontal: joinPieces(horizontal), vertical: joinPieces(vertical) };
}

/** How many of the sorted items have a key below `value`. */
export function rankOf<Item>(items: readonly Item[], value: number, keyOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const placeOf = (stroke: Stroke): number => stroke.at;

/** The strokes that lie between two places. */
export const strokesBetween = (strokes: readonly Stroke[], from: number, to: number): Stroke[] =>
  strokes.slice(rankOf(strokes, from, placeOf), rankOf(strokes, to, placeOf));

/** The share of a stretch that the strokes run along; over 1 where they double. */
export function coverage(strokes: readonly Stroke[], from: number, to: number): number {
  let length = 0;
  for (const stroke of strokes) length += Math.max(0, Math.min(to, stroke.to) - Math.max(from, stroke.from));
  return length / (to - from);
}

/** Which of the stretches between sorted edges holds `value`; the nearest one if none does. */
export function slotAt(edges: readonly number[], value: number): number {
  let low = 0;
  let high = edges.length - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (edges[middle] < value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** For each text row, the strokes between it and the row before; and last, those under the last row. */
export function strokesAbove(
  rows: readonly { baseline: number; size: number }[],
  strokes: readonly Stroke[],
): Stroke[][] {
  const middles = rows.map(({ baseline, size }) => baseline - MID_TEXT * size);
  const edges = [
    middles[0] - OUTER_RULE * rows[0].size,
    ...middles,
    middles[middles.length - 1] + OUTER_RULE * rows[rows.length - 1].size,
  ];
  return edges.slice(1).map((to, i) => strokesBetween(strokes, edges[i], to));
}
