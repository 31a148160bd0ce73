// Makes a table of a region, without the rows and columns that only give it room.
import type { Cell, Row, Table } from '../../../model/blocks.js';
import { addressOf } from '../sheet.js';
import { firstNot, isFilled, lastColumnOf, lastRowOf, type Strip } from './grid.js';
import { markHeader } from './header.js';

/** Those that are filled and, since it may be a form's blank, the first empty one after each. */
const withOneBlank = <Item>(items: Item[], hasText: (item: Item) => boolean): Item[] =>
  items.filter((item, i) => hasText(item) || (i > 0 && hasText(items[i - 1])));

function columnsOf(strips: Strip[]): number[] {
  const filled = new Set<number>();
  const blank = new Set<number>();
  for (const strip of strips) for (const cell of strip.cells) (isFilled(cell) ? filled : blank).add(cell.column);
  const all = [...new Set([...filled, ...blank])].sort((a, b) => a - b);
  return withOneBlank(all, (column) => filled.has(column));
}

/** The cell with its spans counted in the table's rows and columns instead of the sheet's. */
function respanned(cell: Cell, strip: Strip, shownRows: number[], columns: number[]): Cell {
  const { rowSpan = 1, columnSpan = 1, ...plain } = cell;
  const countIn = (kept: number[], first: number, span: number): number =>
    firstNot(kept, (n) => n < first + span) - firstNot(kept, (n) => n < first);
  const down = strip.hidden ? 1 : countIn(shownRows, strip.row, rowSpan);
  const across = countIn(columns, cell.column, columnSpan);
  return { ...plain, ...(down > 1 && { rowSpan: down }), ...(across > 1 && { columnSpan: across }) };
}

/** It takes the region's cells for its own, and renumbers their columns. */
export function tableOf(region: Strip[], sheetName: string): Table {
  const strips = withOneBlank(region, (strip) => strip.cells.some(isFilled));
  const columns = columnsOf(strips);
  const indexes = new Map(columns.map((column, index) => [column, index]));
  const shownRows = strips.filter((strip) => !strip.hidden).map((strip) => strip.row);
  const end = { row: 0, column: 0 };
  const rows = strips.map((strip): Row => {
    const cells: Cell[] = [];
    end.row = Math.max(end.row, lastRowOf(strip));
    for (const given of strip.cells) {
      const index = indexes.get(given.column);
      if (index === undefined) continue;
      end.column = Math.max(end.column, lastColumnOf(given));
      const cell = given.columnSpan ? respanned(given, strip, shownRows, columns) : given;
      cell.column = index;
      cells.push(cell);
    }
    return strip.hidden ? { cells, sheetRow: strip.row + 1, layer: 'hidden' } : { cells, sheetRow: strip.row + 1 };
  });
  markHeader(rows);
  const isShown = rows.some((row) => !row.layer && row.cells.some((cell) => isFilled(cell) && !cell.hidden));
  return {
    type: 'table',
    layer: isShown ? 'body' : 'hidden',
    sources: [{ sheet: sheetName, cell: `${addressOf({ row: strips[0].row, column: columns[0] })}:${addressOf(end)}` }],
    columnCount: columns.length,
    rows,
    sheet: { name: sheetName, columns: columns.map((column) => column + 1) },
  };
}
