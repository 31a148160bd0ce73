// What a page draws, as whole straight strokes: dashes and pieces joined, and the visible edges of shading.

import { type Box, heightOf, overlapY, widthOf } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import type { DrawnPage, PageContent, Shape } from '../../model/page.js';
import type { Words } from '../../model/words.js';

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

// Ink does not scale with the text, so these are in points.
/** Pieces this close across their direction are on one line. */
const SAME_LINE = 1.2;
const JOINT_GAP = 1.6;
const DASH_GAP = 4.2;
const LONGEST_DASH = 8;
const SHORTEST_STROKE = 4;
/** Fills of one colour this close show no seam. */
const SEAM = 0.3;
/** Shading is drawn cell first and then line by line, so a fill's container is among the few before it. */
const RECENT_FILLS = 12;
const NEARLY_WHITE = 0xfc;
const MOST_NEIGHBOURS = 200;
/** In font sizes. */
const HIGHLIGHT_HEIGHT = 1.6;

const byPlace = (a: Stroke, b: Stroke): number => a.at - b.at;
const byStart = (a: Stroke, b: Stroke): number => a.from - b.from;
export const lengthOf = (stroke: Stroke): number => stroke.to - stroke.from;

/** Groups of the strokes that lie on one line, each sorted along it. */
function collinear<Piece extends Stroke>(pieces: Piece[], tolerance: number): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of pieces.sort(byPlace)) {
    const group = groups.at(-1);
    if (group && piece.at - group[0].at <= tolerance) group.push(piece);
    else groups.push([piece]);
  }
  return groups.map((group) => group.sort(byStart));
}

function joinPieces(pieces: Stroke[]): Stroke[] {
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
function ruledStrokes(rules: readonly Box[]): Strokes {
  const horizontal: Stroke[] = [];
  const vertical: Stroke[] = [];
  for (const { x0, y0, x1, y1 } of rules) {
    const isDot = Math.max(x1 - x0, y1 - y0) < SHORTEST_STROKE;
    if (isDot || x1 - x0 >= y1 - y0) horizontal.push({ at: (y0 + y1) / 2, from: x0, to: x1 });
    if (isDot || x1 - x0 < y1 - y0) vertical.push({ at: (x0 + x1) / 2, from: y0, to: y1 });
  }
  return { horizontal: joinPieces(horizontal), vertical: joinPieces(vertical) };
}

const isWhite = (color: number): boolean => Math.min(color >> 16, (color >> 8) & 0xff, color & 0xff) >= NEARLY_WHITE;

const covers = (outer: Box, inner: Box): boolean =>
  inner.x0 >= outer.x0 - SEAM &&
  inner.x1 <= outer.x1 + SEAM &&
  inner.y0 >= outer.y0 - SEAM &&
  inner.y1 <= outer.y1 + SEAM;

/** Highlighting starts where a word does and is a line high. So is a line of a shaded cell, but that has padding beside it. */
function withoutHighlights(fills: Shape[], words: Words): Shape[] {
  if (fills.length === 0) return fills;
  const lefts = new Set(fills.flatMap((fill) => [Math.floor(fill.x0), Math.ceil(fill.x0)]));
  const starts = groupBy(
    [...words.text.keys()].filter((i) => lefts.has(Math.round(words.x0[i]))),
    (i) => Math.round(words.x0[i]),
  );
  const ends = groupBy(fills, (fill) => Math.round(fill.x1));
  const near = <Item>(items: Map<number, Item[]>, x: number): Item[] =>
    [Math.floor(x), Math.ceil(x)].flatMap((key) => items.get(key)?.slice(0, MOST_NEIGHBOURS) ?? []);
  const hugs = (fill: Shape, i: number): boolean =>
    Math.abs(words.x0[i] - fill.x0) < SEAM &&
    words.y1[i] > fill.y0 &&
    words.y0[i] < fill.y1 &&
    heightOf(fill) < HIGHLIGHT_HEIGHT * words.size[i];
  const isPadded = (fill: Shape): boolean =>
    near(ends, fill.x0).some((other) => other.color === fill.color && overlapY(other, fill) > SEAM);
  return fills.filter((fill) => !near(starts, fill.x0).some((i) => hugs(fill, i)) || isPadded(fill));
}

/** The filled rectangles that can be seen against the paper and against each other, in drawing order. */
function shadingOf(shapes: readonly Shape[], words: Words): Shape[] {
  const fills: Shape[] = [];
  for (const shape of shapes) {
    if (shape.kind !== 'fill' || isWhite(shape.color)) continue;
    const under = fills.slice(-RECENT_FILLS).findLast((fill) => covers(fill, shape));
    if (under?.color !== shape.color) fills.push(shape);
  }
  return withoutHighlights(fills, words);
}

interface Side extends Stroke {
  /** Whether the fill lies after the side, rather than before it. */
  opens: boolean;
}

/** The stretches of the sides of one colour's fills that have that colour on one hand only. */
function exposed(sides: Side[]): Stroke[] {
  const edges: Stroke[] = [];
  for (const group of collinear(sides, SEAM)) {
    const events = group.flatMap(({ from, to, opens }) => [
      { position: from, opens, step: 1 },
      { position: to, opens, step: -1 },
    ]);
    const depth = [0, 0];
    let from = 0;
    for (const { position, opens, step } of events.sort((a, b) => a.position - b.position)) {
      if (depth[0] > 0 !== depth[1] > 0 && position - from > SEAM) edges.push({ at: group[0].at, from, to: position });
      depth[Number(opens)] += step;
      from = position;
    }
  }
  return edges;
}

/** Where the colour of the background changes. */
function shadedStrokes(fills: readonly Shape[]): Strokes {
  const colours = [...groupBy(fills, (fill) => fill.color).values()];
  const edges = (sidesOf: (fill: Box) => Side[]): Stroke[] =>
    joinPieces(colours.flatMap((same) => exposed(same.flatMap(sidesOf))));
  return {
    horizontal: edges(({ x0, y0, x1, y1 }) => [
      { at: y0, from: x0, to: x1, opens: true },
      { at: y1, from: x0, to: x1, opens: false },
    ]),
    vertical: edges(({ x0, y0, x1, y1 }) => [
      { at: x0, from: y0, to: y1, opens: true },
      { at: x1, from: y0, to: y1, opens: false },
    ]),
  };
}

/** Everything that can part cells on a page. */
export interface Drawing extends Strokes {
  /** The rules alone, without the edges of shading. */
  ruled: Strokes;
  fills: Shape[];
}

export function drawingOf(
  page: DrawnPage,
  { rules, shapes }: Pick<PageContent, 'rules' | 'shapes'> = page.content,
): Drawing {
  const ruled = ruledStrokes(rules);
  const isSidePane = (fill: Box): boolean =>
    heightOf(fill) > 0.6 * page.height && (fill.x0 < 0.03 * page.width || fill.x1 > 0.97 * page.width);
  const fills = shadingOf(shapes, page.content.words).filter(
    (fill) => widthOf(fill) > SEAM && heightOf(fill) > SEAM && !isSidePane(fill),
  );
  if (fills.length === 0) return { horizontal: ruled.horizontal, vertical: ruled.vertical, ruled, fills };
  const shaded = shadedStrokes(fills);
  return {
    horizontal: joinPieces([...ruled.horizontal, ...shaded.horizontal]),
    vertical: joinPieces([...ruled.vertical, ...shaded.vertical]),
    ruled,
    fills,
  };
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
