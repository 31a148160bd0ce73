// Makes a table block of a draft: its cells' text, style and sources, and its header rows.

import type { Cell, CellStyle, Row, Table } from '../../model/blocks.js';
import { type Box, holdsMiddleOf, widthOf } from '../../model/geometry.js';
import { flatMap, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../model/page.js';
import { isNumber } from '../../text/cell-values.js';
import { makeLine } from '../lines.js';
import { fillCell } from './cell-text.js';
import { boxOfCell, boxOfDraft, type Draft, type DraftCell } from './draft.js';
import { type Drawing, isRuledGrid } from './drawing.js';
import { slotAt } from './strokes.js';

const MOST_HEADER_ROWS = 5;
/** How many rows under the first show what the body looks like. */
const SAMPLE_ROWS = 7;
/** A style marks a header if more of the first row's cells have it, and fewer of the body's, than these shares. */
const STYLED_IN_HEADER = 0.7;
const STYLED_IN_BODY = 0.6;
/** Share of numbers among the body's cells from which a first row of words is a header. */
const NUMERIC_BODY = 0.2;
/** Share of a cell's width that its shading takes. */
const SHADED_WIDTH = 0.6;
const MOST_STYLES = 1000;

export const textCells = (row: Row): Cell[] => row.cells.filter((cell) => cell.text);

export const linesOfTable = ({ rows }: Table): Line[] =>
  flatMap(rows, (row) => flatMap(row.cells, (cell) => cell.lines ?? []));

/** The cells of a table that stands on one page, as those of a draft. */
export const draftCellsOf = ({ rows }: Table): DraftCell[] =>
  flatMap(rows, ({ cells }, top) =>
    cells.map(({ column, rowSpan = 1, columnSpan = 1, lines = [] }) => ({
      top,
      bottom: top + rowSpan,
      left: column,
      right: column + columnSpan,
      lines,
    })),
  );

/** For each row, the fills that lie behind it. */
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

/** One shared object for each style. */
function styleOf(bold: boolean, fill: number | undefined, border: boolean): CellStyle {
  const key = 4 * (fill ?? -1) + 2 * Number(bold) + Number(border);
  const known = styles.get(key);
  if (known) return known;
  const style = {
    ...(bold && { bold }),
    ...(fill !== undefined && { fill }),
    ...(border && { border }),
  };
  if (styles.size < MOST_STYLES) styles.set(key, style);
  return style;
}

const holdsNumber = (cell: Cell): boolean => isNumber(cell.text);

/**
 * Counts the header rows: the first if it stands out or names columns of numbers, and those under its
 * spanning cells.
 */
function countHeaderRows(rows: Row[]): number {
  const [first, below] = [textCells(rows[0]), flatMap(rows.slice(1, 1 + SAMPLE_ROWS), textCells)];
  if (first.length === 0 || below.length === 0) return 0;
  const standsOut = (test: (cell: Cell) => boolean): boolean =>
    shareOf(first, test) > STYLED_IN_HEADER && shareOf(below, test) < STYLED_IN_BODY;
  const { fill } = first[first.length - 1].style ?? {};
  const isHeader =
    standsOut((cell) => cell.style?.bold === true) ||
    (!first.some(holdsNumber) &&
      (standsOut((cell) => cell.style?.fill === fill) || shareOf(below, holdsNumber) >= NUMERIC_BODY));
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

const isBold = (line: Line): boolean => line.bold;
const byColumn = (a: Cell, b: Cell): number => a.column - b.column;

/** The colour of the uppermost fill that shades a cell. */
function shadeOf(place: Box, fills: readonly Shape[]): number | undefined {
  for (let i = fills.length - 1; i >= 0; i--)
    if (holdsMiddleOf(fills[i], place) && widthOf(fills[i]) >= SHADED_WIDTH * widthOf(place)) return fills[i].color;
  return undefined;
}

function cellOf(page: DrawnPage, draft: Draft, drafted: DraftCell, fills: readonly Shape[]): Cell {
  const { top, bottom, left, right } = drafted;
  // A turned line gets back its own box, in place of its stand-in's.
  const lines = drafted.lines.map((line) => (line.turn === 0 ? line : makeLine(page, line.words)));
  const box = boxOfCell(draft, drafted);
  const fill = shadeOf(box, fills);
  const bold = lines.length > 0 && lines.every(isBold);
  const border = draft.ruling === 'grid';
  // Every property is named now, so that all cells keep one hidden class.
  const cell: Cell = {
    column: left,
    text: '',
    sources: [{ page: page.number, box }],
    lines: undefined,
    runs: undefined,
    rowSpan: bottom - top > 1 ? bottom - top : undefined,
    columnSpan: right - left > 1 ? right - left : undefined,
    style: bold || border || fill !== undefined ? styleOf(bold, fill, border) : undefined,
  };
  if (lines.length) fillCell(cell, page, lines, border && top > 0 ? widthOf(box) : 0);
  return cell;
}

export function tableOf(draft: Draft, page: DrawnPage, drawing: Drawing): Table {
  const box = boxOfDraft(draft);
  const behind = fillsByRow(draft, drawing.fills);
  const rows = draft.ys.slice(1).map(
    (y1, r): Row => ({
      cells: [],
      sources: [{ page: page.number, box: { x0: box.x0, y0: draft.ys[r], x1: box.x1, y1 } }],
    }),
  );
  for (let i = 0; i < draft.cells.length; i++) {
    const cell = draft.cells[i];
    rows[cell.top].cells.push(cellOf(page, draft, cell, behind[(cell.top + cell.bottom - 1) >> 1]));
  }
  for (const { cells } of rows) cells.sort(byColumn);
  for (const row of rows.slice(0, draft.headerRows ?? countHeaderRows(rows))) row.header = true;
  return {
    type: 'table',
    layer: 'body',
    sources: [{ page: page.number, box }],
    columnCount: draft.xs.length - 1,
    rows,
    columnEdges: draft.xs,
    ruling: draft.ruling,
    measured: { isRuled: draft.ruling === 'grid' && isRuledGrid(drawing, box), isSound: draft.isSound },
  };
}
