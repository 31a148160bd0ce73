// Makes a table of a region, without the rows and columns that only give it room.
import type { Cell, Row, Table } from '../../../model/blocks.js';
import { firstNot } from '../search.js';
import { addressOf } from '../sheet.js';
import { isFilled, isNumeric, lastColumnOf, lastRowOf, type Strip } from './grid.js';
import { markHeader } from './header.js';

/** A ruled blank is kept only next after a filled row, or a column of labels: there it may be a form's empty value. */
const withoutSpareRows = (strips: Strip[]): Strip[] =>
  strips.filter((strip, i) => strip.cells.some(isFilled) || strips[i - 1]?.cells.some(isFilled));

function columnsOf(strips: Strip[]): number[] {
  const holds = new Map<number, 'blanks' | 'labels' | 'numbers'>();
  for (const { cells } of strips) {
    for (const cell of cells) {
      const before = holds.get(cell.column);
      if (before === 'numbers' || (before && !isFilled(cell))) continue;
      holds.set(cell.column, !isFilled(cell) ? 'blanks' : isNumeric(cell) ? 'numbers' : 'labels');
    }
  }
  const all = [...holds.keys()].sort((a, b) => a - b);
  return all.filter((column, i) => holds.get(column) !== 'blanks' || holds.get(all[i - 1]) === 'labels');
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
  const strips = withoutSpareRows(region);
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

/**
 * A whole sheet as one table, with no header marked. Each cell keeps its own column and spans, so `columnSpan` and `rowSpan`
 * count the sheet's columns and rows, even those that the table has no row for.
 */
export function wholeTableOf(strips: Strip[], sheetName: string): Table {
  const end = { row: 0, column: 0 };
  const rows = strips.map((strip): Row => {
    const { cells } = strip;
    end.row = Math.max(end.row, lastRowOf(strip));
    end.column = Math.max(end.column, lastColumnOf(cells[cells.length - 1]));
    return strip.hidden ? { cells, sheetRow: strip.row + 1, layer: 'hidden' } : { cells, sheetRow: strip.row + 1 };
  });
  return {
    type: 'table',
    layer: 'body',
    sources: [{ sheet: sheetName, cell: `A1:${addressOf(end)}` }],
    columnCount: end.column + 1,
    rows,
    sheet: { name: sheetName, columns: Array.from({ length: end.column + 1 }, (_, column) => column + 1) },
  };
}
