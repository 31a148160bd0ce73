// A table while it is being worked out, and the block that it becomes.

import type { Cell, CellStyle, Row, Table } from '../../model/blocks.js';
import { type Box, holdsMiddleOf, widthOf } from '../../model/geometry.js';
import { shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../model/page.js';
import { makeLine } from '../lines.js';
import { fillCell } from './cell-text.js';
import { slotAt } from './strokes.js';
import { isNumber } from './values.js';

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

const MOST_HEADER_ROWS = 5;
/** Share of a cell's width that its shading takes. */
const SHADED_WIDTH = 0.6;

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

/** Removes the rows and columns that are not to be kept, and the cells that lie in those alone. */
export function keepOnly(draft: Draft, rows: boolean[], columns: boolean[]): void {
  const renumber = (kept: boolean[]): number[] => {
    const numbers = [0];
    for (const [i, keep] of kept.entries()) numbers.push(numbers[i] + Number(keep));
    return numbers;
  };
  const edges = (all: number[], kept: boolean[]): number[] =>
    all.filter((_, i) => kept[i] || i === kept.lastIndexOf(true) + 1);
  if (rows.every(Boolean) && columns.every(Boolean)) return;
  const [rowAt, columnAt] = [renumber(rows), renumber(columns)];
  draft.cells = draft.cells
    .map(({ top, bottom, left, right, lines }) => ({
      top: rowAt[top],
      bottom: rowAt[bottom],
      left: columnAt[left],
      right: columnAt[right],
      lines,
    }))
    .filter((cell) => cell.bottom > cell.top && cell.right > cell.left);
  draft.ys = edges(draft.ys, rows);
  draft.xs = edges(draft.xs, columns);
}

/** The colour behind each row's cells, by column. */
function fillsByRow(draft: Draft, fills: readonly Shape[]): Shape[][] {
  const { ys } = draft;
  const box = boxOfDraft(draft);
  const rows = ys.slice(1).map((): Shape[] => []);
  for (const fill of fills) {
    if (fill.y1 < box.y0 || fill.y0 > box.y1 || fill.x1 < box.x0 || fill.x0 > box.x1) continue;
    for (let row = slotAt(ys, fill.y0), last = slotAt(ys, fill.y1); row <= last; row++) rows[row].push(fill);
  }
  return rows;
}

const styles = new Map<number, CellStyle>();
const MOST_STYLES = 1000;

function styleOf(bold: boolean, fill: number | undefined, border: boolean): CellStyle {
  const key = 4 * (fill ?? -1) + 2 * Number(bold) + Number(border);
  const style = styles.get(key) ?? {
    ...(bold && { bold }),
    ...(fill !== undefined && { fill }),
    ...(border && { border }),
  };
  if (styles.size < MOST_STYLES) styles.set(key, style);
  return style;
}

const textCells = (row: Row): Cell[] => row.cells.filter((cell) => cell.text);
const holdsNumber = (cell: Cell): boolean => isNumber(cell.text);

/** The first row is a header if it stands out from the rows below, or names columns of figures. Its spans add rows. */
function countHeaderRows(rows: Row[]): number {
  const [first, below] = [textCells(rows[0]), rows.slice(1, 8).flatMap(textCells)];
  if (first.length === 0 || below.length === 0) return 0;
  const standsOut = (test: (cell: Cell) => boolean): boolean =>
    shareOf(first, test) > 0.7 && shareOf(below, test) < 0.6;
  const { fill } = first[first.length - 1].style ?? {};
  const isHeader =
    standsOut((cell) => cell.style?.bold === true) ||
    (!first.some(holdsNumber) &&
      (standsOut((cell) => cell.style?.fill === fill) || shareOf(below, holdsNumber) >= 0.2));
  if (!isHeader) return 0;
  let count = 1;
  for (let r = 0; r < count && count < Math.min(rows.length - 1, MOST_HEADER_ROWS); r++) {
    const next = textCells(rows[r + 1]);
    for (const { rowSpan = 1, columnSpan = 1, column } of rows[r].cells) {
      const parts = next.filter((cell) => cell.column >= column && cell.column < column + columnSpan);
      count = Math.max(count, r + rowSpan, parts.length > 1 && !next.some(holdsNumber) ? r + 2 : 0);
    }
  }
  return count < rows.length && count <= MOST_HEADER_ROWS ? count : 1;
}

export function tableOf(draft: Draft, page: DrawnPage, fills: readonly Shape[]): Table {
  const box = boxOfDraft(draft);
  const behind = fillsByRow(draft, fills);
  const rows = draft.ys.slice(1).map(
    (y1, r): Row => ({
      cells: [],
      sources: [{ page: page.number, box: { x0: box.x0, y0: draft.ys[r], x1: box.x1, y1 } }],
    }),
  );
  for (const drafted of draft.cells.sort((a, b) => a.left - b.left)) {
    const { top, bottom, left, right, lines } = drafted;
    const place = boxOfCell(draft, drafted);
    // Every property is named now, so that all cells keep one hidden class.
    const cell: Cell = {
      column: left,
      text: '',
      sources: [{ page: page.number, box: place }],
      lines: undefined,
      runs: undefined,
      rowSpan: bottom - top > 1 ? bottom - top : undefined,
      columnSpan: right - left > 1 ? right - left : undefined,
      style: undefined,
    };
    if (lines.length) fillCell(cell, page, lines);
    const fill = behind[(top + bottom - 1) >> 1].findLast(
      (each) => holdsMiddleOf(each, place) && widthOf(each) >= SHADED_WIDTH * widthOf(place),
    );
    const bold = lines.length > 0 && lines.every((line) => line.bold);
    if (bold || fill || draft.ruling === 'grid') cell.style = styleOf(bold, fill?.color, draft.ruling === 'grid');
    rows[top].cells.push(cell);
  }
  for (const row of rows.slice(0, draft.headerRows ?? countHeaderRows(rows))) row.header = true;
  return {
    type: 'table',
    layer: 'body',
    sources: [{ page: page.number, box }],
    columnCount: draft.xs.length - 1,
    rows,
    columnEdges: draft.xs,
    ruling: draft.ruling,
  };
}

/** The lines, less the words that a table has taken. */
export function withoutWords(page: DrawnPage, lines: readonly Line[], taken: ReadonlySet<number>): Line[] {
  return lines.flatMap((line) => {
    if (!line.words.some((i) => taken.has(i))) return [line];
    const left = line.words.filter((i) => !taken.has(i));
    return left.length ? [makeLine(page, left)] : [];
  });
}
