// Straight strokes, with their dashes and pieces joined, and searches among them.

import type { Box } from '../../model/geometry.js';
import { inOrder, rankOf } from '../../model/numbers.js';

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
const byStart = (a: Stroke, b: Stroke): number => a.from - b.from || a.at - b.at;
export const lengthOf = (stroke: Stroke): number => stroke.to - stroke.from;
const isDash = (stroke: Stroke): boolean => lengthOf(stroke) <= LONGEST_DASH;

/** Groups of the strokes that lie on one line, each sorted along it. */
export function collinear<Piece extends Stroke>(pieces: readonly Piece[], tolerance: number): Piece[][] {
  // A grid may come in thousands of pieces, and their bare places sort much faster than they do.
  const places = new Float64Array(pieces.length);
  for (let i = 0; i < pieces.length; i++) places[i] = pieces[i].at;
  places.sort();
  const edges = [Number.NEGATIVE_INFINITY];
  const groups: Piece[][] = [];
  for (let i = 0, first = 0; i < places.length; i++) {
    if (i + 1 < places.length && places[i + 1] - places[first] <= tolerance) continue;
    edges.push(places[i]);
    groups.push([]);
    first = i + 1;
  }
  for (let i = 0; i < pieces.length; i++) groups[slotAt(edges, pieces[i].at)].push(pieces[i]);
  return groups.map((group) => inOrder(group, byStart));
}

export function joinPieces(pieces: readonly Stroke[]): Stroke[] {
  if (pieces.length === 0) return [];
  const strokes: Stroke[] = [];
  for (const group of collinear(pieces, SAME_LINE)) {
    for (let i = 0; i < group.length; ) {
      const { at, from } = group[i];
      let { to } = group[i];
      for (i++; i < group.length; i++) {
        const gap = group[i].from - to;
        if (gap > JOINT_GAP && (gap > DASH_GAP || !isDash(group[i]) || !isDash(group[i - 1]))) break;
        if (group[i].to > to) to = group[i].to;
      }
      if (to - from >= SHORTEST_STROKE) strokes.push({ at, from, to });
    }
  }
  return strokes.sort(byPlace);
}

/** The page's rules. A dot may belong to a stroke in either direction. */
export function ruledStrokes(rules: readonly Box[]): Strokes {
  const horizontal: Stroke[] = [];
  const vertical: Stroke[] = [];
  for (let i = 0; i < rules.length; i++) {
    const { x0, y0, x1, y1 } = rules[i];
    const isDot = x1 - x0 < SHORTEST_STROKE && y1 - y0 < SHORTEST_STROKE;
    if (isDot || x1 - x0 >= y1 - y0) horizontal.push({ at: (y0 + y1) / 2, from: x0, to: x1 });
    if (isDot || x1 - x0 < y1 - y0) vertical.push({ at: (x0 + x1) / 2, from: y0, to: y1 });
  }
  return { horizontal: joinPieces(horizontal), vertical: joinPieces(vertical) };
}

export const placeOf = (stroke: Stroke): number => stroke.at;

/** The strokes that lie between two places. */
export const strokesBetween = (strokes: readonly Stroke[], from: number, to: number): Stroke[] =>
  strokes.slice(rankOf(strokes, from, placeOf), rankOf(strokes, to, placeOf));

/** The share of a stretch that the strokes run along; over 1 where they double. */
export function coverage(strokes: readonly Stroke[], from: number, to: number): number {
  let length = 0;
  for (let i = 0; i < strokes.length; i++)
    length += Math.max(0, Math.min(to, strokes[i].to) - Math.max(from, strokes[i].from));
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
  const last = rows[rows.length - 1];
  const middleOf = ({ baseline, size }: typeof last): number => baseline - MID_TEXT * size;
  const above: Stroke[][] = [];
  let start = rankOf(strokes, middleOf(rows[0]) - OUTER_RULE * rows[0].size, placeOf);
  for (let r = 0; r <= rows.length; r++) {
    const end = rankOf(strokes, r < rows.length ? middleOf(rows[r]) : middleOf(last) + OUTER_RULE * last.size, placeOf);
    above.push(end > start ? strokes.slice(start, end) : []);
    start = end;
  }
  return above;
}
