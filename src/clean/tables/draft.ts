// A table while it is being worked out.

import type { Table } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
import { flatMap } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { makeLine } from '../lines.js';

/** Rows `top` to `bottom` and columns `left` to `right`, the ends excluded. */
export interface DraftCell {
  top: number;
  bottom: number;
  left: number;
  right: number;
  lines: Line[];
}

export interface Draft {
  /** The edges of the columns and of the rows. */
  xs: number[];
  ys: number[];
  cells: DraftCell[];
  ruling: NonNullable<Table['ruling']>;
  /** Where the layout has shown it; otherwise style and content decide. */
  headerRows: number | undefined;
  /** Whether its faults have been counted, and are few. */
  isSound: boolean;
}

export const draftOf = (
  xs: number[],
  ys: number[],
  cells: DraftCell[],
  { ruling, headerRows }: Pick<Draft, 'ruling'> & Partial<Pick<Draft, 'headerRows'>>,
): Draft => ({ xs, ys, cells, ruling, headerRows, isSound: false });

/** A copy of a cell in other rows, perhaps with other lines. */
export const inRows = (cell: DraftCell, top: number, bottom: number, lines = cell.lines): DraftCell => ({
  top,
  bottom,
  left: cell.left,
  right: cell.right,
  lines,
});

export const boxOfDraft = ({ xs, ys }: Pick<Draft, 'xs' | 'ys'>): Box => ({
  x0: xs[0],
  y0: ys[0],
  x1: xs[xs.length - 1],
  y1: ys[ys.length - 1],
});

export const boxOfCell = ({ xs, ys }: Draft, cell: DraftCell): Box => ({
  x0: xs[cell.left],
  y0: ys[cell.top],
  x1: xs[cell.right],
  y1: ys[cell.bottom],
});

export const isFilled = (cell: DraftCell): boolean => cell.lines.length > 0;

export const linesOfCells = (cells: readonly DraftCell[]): Line[] => flatMap(cells, (cell) => cell.lines);

export const linesOfDraft = (draft: Draft): Line[] => linesOfCells(draft.cells);

/** The edges of the rows or columns that are kept, and the new number of each old edge. */
function select(all: number[], keeps: (i: number) => boolean): { edges: number[]; numbers: number[] } {
  const edges: number[] = [];
  const numbers = [0];
  let end = 0;
  for (let i = 0; i < all.length - 1; i++) {
    if (keeps(i)) {
      edges.push(all[i]);
      end = i + 1;
    }
    numbers.push(edges.length);
  }
  edges.push(all[end]);
  return { edges, numbers };
}

/** A draft without the rows and columns that are not to be kept, and without the cells that lie in those alone. */
export function keepOnly(draft: Draft, keepsRow: (r: number) => boolean, keepsColumn = (_: number) => true): Draft {
  const rows = select(draft.ys, keepsRow);
  const columns = select(draft.xs, keepsColumn);
  if (rows.edges.length === draft.ys.length && columns.edges.length === draft.xs.length) return draft;
  const cells = draft.cells
    .map(({ top, bottom, left, right, lines }) => ({
      top: rows.numbers[top],
      bottom: rows.numbers[bottom],
      left: columns.numbers[left],
      right: columns.numbers[right],
      lines,
    }))
    .filter((cell) => cell.bottom > cell.top && cell.right > cell.left);
  return draftOf(columns.edges, rows.edges, cells, draft);
}

/** Rows `first` to `end` as a table of their own, without the column edges at which none of their cells starts. */
export function sliceRows(draft: Draft, first: number, end: number): Draft {
  const starts = new Set(draft.cells.filter(({ top, bottom }) => bottom > first && top < end).map((cell) => cell.left));
  const part = keepOnly(
    draft,
    (r) => r >= first && r < end,
    (c) => starts.has(c),
  );
  return draftOf(part.xs.with(-1, draft.xs[draft.xs.length - 1]), part.ys, part.cells, part);
}

/** For each word of the page, 1 if one of the lines holds it. */
export function wordMaskOf(page: DrawnPage, lines: readonly Line[]): Uint8Array {
  const held = new Uint8Array(page.content.words.count);
  for (let l = 0; l < lines.length; l++) {
    const { words } = lines[l];
    for (let k = 0; k < words.length; k++) held[words[k]] = 1;
  }
  return held;
}

/** The lines, less the words of those that a table has taken. */
export function withoutWords(page: DrawnPage, lines: readonly Line[], taken: readonly Line[]): Line[] {
  const isTaken = wordMaskOf(page, taken);
  const isLeft = (i: number): boolean => !isTaken[i];
  return lines
    .filter((line) => line.words.some(isLeft))
    .map((line) => (line.words.every(isLeft) ? line : makeLine(page, line.words.filter(isLeft))));
}
