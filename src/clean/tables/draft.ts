// A table while it is being worked out.

import type { Table } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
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
  headerRows?: number;
}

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

export const linesOfDraft = (draft: Draft): Line[] => draft.cells.flatMap((cell) => cell.lines);

/** A draft without the rows and columns that are not to be kept, and without the cells that lie in those alone. */
export function keepOnly(draft: Draft, keepsRow: (r: number) => boolean, keepsColumn = (_: number) => true): Draft {
  const select = (all: number[], keeps: (i: number) => boolean): { edges: number[]; numbers: number[] } => {
    const kept = all.slice(1).map((_, i) => keeps(i));
    const end = kept.lastIndexOf(true) + 1;
    const numbers = [0];
    for (const [i, isKept] of kept.entries()) numbers.push(numbers[i] + Number(isKept));
    return { edges: all.filter((_, i) => kept[i] || i === end), numbers };
  };
  const [rows, columns] = [select(draft.ys, keepsRow), select(draft.xs, keepsColumn)];
  const cells = draft.cells
    .map(({ top, bottom, left, right, lines }) => ({
      top: rows.numbers[top],
      bottom: rows.numbers[bottom],
      left: columns.numbers[left],
      right: columns.numbers[right],
      lines,
    }))
    .filter((cell) => cell.bottom > cell.top && cell.right > cell.left);
  return { ...draft, xs: columns.edges, ys: rows.edges, cells };
}

/** Rows `first` to `end` as a table of their own, without the column edges at which none of their cells starts. */
export function sliceRows(draft: Draft, first: number, end: number): Draft {
  const starts = new Set(draft.cells.filter(({ top, bottom }) => bottom > first && top < end).map((cell) => cell.left));
  const part = keepOnly(
    draft,
    (r) => r >= first && r < end,
    (c) => starts.has(c),
  );
  return { ...part, xs: [...part.xs.slice(0, -1), draft.xs[draft.xs.length - 1]] };
}

/** The lines, less the words that a table has taken. */
export function withoutWords(page: DrawnPage, lines: readonly Line[], taken: ReadonlySet<number>): Line[] {
  return lines.flatMap((line) => {
    if (!line.words.some((i) => taken.has(i))) return [line];
    const left = line.words.filter((i) => !taken.has(i));
    return left.length ? [makeLine(page, left)] : [];
  });
}
