// Which columns of two fragments are the same columns.

import type { Row, Table } from '../../../model/blocks.js';
import { shareOf } from '../../../model/numbers.js';
import { slotAt } from '../../tables/strokes.js';

/** The part of a table that stands in one column of one page. */
export interface Fragment extends Pick<Table, 'rows' | 'ruling'> {
  columnEdges: number[];
}

/** For each column of a fragment, the columns of the joined table that it takes; the end is excluded. */
export type ColumnMap = [left: number, right: number][];

export interface Alignment {
  before: ColumnMap;
  after: ColumnMap;
  /** Of the joined table, where the later fragment stands. */
  edges: number[];
  /** Whether the columns also stand in the same places. */
  inPlace: boolean;
}

/** Points by which the drawn edges of one column may differ between pages. */
const EDGE_TOLERANCE = 4;

/** The share of the simpler fragment's inner edges that the other may lack. */
const UNSHARED_EDGES = 0.25;

/** Columns stand in the same places if more than this share of their edges do. */
const EDGES_IN_PLACE = 0.7;

type Extent = [x0: number, x1: number];

/** The stretch that each column's own text takes, or else the column. */
function textExtents({ rows, columnEdges }: Fragment): Extent[] {
  const found = columnEdges.slice(1).map((): Extent => [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]);
  const body = rows.filter((row: Row) => !row.header);
  for (const { cells } of body.length ? body : rows) {
    for (const { column, columnSpan, lines } of cells) {
      const extent = found[column];
      if (columnSpan || !lines || !extent) continue;
      for (const { x0, x1 } of lines) {
        if (x0 < extent[0]) extent[0] = x0;
        if (x1 > extent[1]) extent[1] = x1;
      }
    }
  }
  return found.map((extent, c) => (extent[0] <= extent[1] ? extent : [columnEdges[c], columnEdges[c + 1]]));
}

const identity = (edges: number[]): ColumnMap => edges.slice(1).map((_, c) => [c, c + 1]);

/** Aligns two grids by their drawn edges, if they are equally wide and share most edges or those at the break. */
function alignEdges({ rows, columnEdges: before }: Fragment, later: Fragment): Alignment | undefined {
  const after = later.columnEdges;
  const moved = before.map((x) => x + after[0] - before[0]);
  const edges = [...after];
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= EDGE_TOLERANCE;
  for (const x of moved) if (!after.some((other) => isNear(x, other))) edges.push(x);
  const unshared = edges.length - Math.max(before.length, after.length);
  const starts = rows[rows.length - 1].cells.map((cell) => moved[cell.column]);
  const { cells } = later.rows[0];
  const meetsAtBreak =
    starts.length > 1 &&
    starts.length === cells.length &&
    cells.every((cell, c) => isNear(starts[c], after[cell.column]));
  const sharesEdges = unshared <= UNSHARED_EDGES * (Math.min(before.length, after.length) - 2);
  if (!isNear(moved[moved.length - 1], after[after.length - 1]) || !(sharesEdges || meetsAtBreak)) return undefined;
  edges.sort((a, b) => a - b);
  const nearest = (x: number): number => {
    const slot = slotAt(edges, x);
    return x - edges[slot] < edges[slot + 1] - x ? slot : slot + 1;
  };
  const mapOf = (own: number[]): ColumnMap => own.slice(1).map((x, c) => [nearest(own[c]), nearest(x)]);
  const alignment = { before: mapOf(moved), after: mapOf(after), edges, inPlace: true };
  return alignment.before.every(([left, right]) => right > left) ? alignment : undefined;
}

/** Each column of `narrow` as the one of `wide` that its text stands in, if no two share one. */
function placeWithin(narrow: Extent[], wide: Fragment, shift: number): ColumnMap | undefined {
  const wider = textExtents(wide);
  const map: ColumnMap = [];
  for (const [x0, x1] of narrow) {
    const c = slotAt(wide.columnEdges, (x0 + x1) / 2 + shift);
    if (c < (map.at(-1)?.[1] ?? 0) || x1 + shift < wider[c][0] || x0 + shift > wider[c][1]) return undefined;
    map.push([c, c + 1]);
  }
  return map;
}

/** Aligns borderless fragments by where their text stands. Either may lack a column whose cells are all empty. */
function alignText(before: Fragment, after: Fragment): Alignment | undefined {
  const [a, b] = [textExtents(before), textExtents(after)];
  const shifts = [0, b[0][0] - a[0][0], b[b.length - 1][1] - a[a.length - 1][1]];
  for (const shift of shifts) {
    if (b.length <= a.length) {
      const map = placeWithin(b, before, -shift);
      const edges = b.length < a.length ? before.columnEdges.map((x) => x + shift) : after.columnEdges;
      if (map) return { before: identity(edges), after: map, edges, inPlace: true };
    } else {
      const map = placeWithin(a, after, shift);
      if (map) return { before: map, after: identity(after.columnEdges), edges: after.columnEdges, inPlace: true };
    }
  }
  return undefined;
}

/** How the columns of two fragments correspond; undefined if they cannot. */
export function alignColumns(before: Fragment, after: Fragment): Alignment | undefined {
  const edges = after.columnEdges;
  const isDrawn = before.ruling === 'grid' && after.ruling === 'grid';
  const placed = isDrawn ? alignEdges(before, after) : alignText(before, after);
  if (placed || before.columnEdges.length !== edges.length) return placed;
  const shift = edges[0] - before.columnEdges[0];
  const inPlace =
    isDrawn && shareOf(edges, (x, c) => Math.abs(before.columnEdges[c] + shift - x) <= EDGE_TOLERANCE) > EDGES_IN_PLACE;
  return { before: identity(edges), after: identity(edges), edges, inPlace };
}

/** Moves the rows' cells to the columns of the joined table. */
export function remap(rows: readonly Row[], map: ColumnMap): void {
  for (const { cells } of rows) {
    for (const cell of cells) {
      const [left, right] = [map[cell.column][0], map[cell.column + (cell.columnSpan ?? 1) - 1][1]];
      cell.column = left;
      if (right - left > 1) cell.columnSpan = right - left;
    }
  }
}
