import type { Cell, PageSource, Row, Source, Table } from './blocks.js';
import { type Box, boxOf, extend } from './geometry.js';
import type { Line } from './page.js';

export const isOnPage = (source: Source): source is PageSource => 'page' in source;

/** Where a block read from a page begins. */
export const firstPlace = (block: { sources: Source[] }): PageSource => block.sources[0] as PageSource;

/** Where a block read from a page ends. */
export const lastPlace = (block: { sources: Source[] }): PageSource =>
  block.sources[block.sources.length - 1] as PageSource;

/** The box of a line, or of a table or figure that stands on one page. */
export const boxOfItem = (item: Line | { sources: Source[] }): Box => ('sources' in item ? firstPlace(item).box : item);

/** One source for each stretch of lines that goes down one column. */
export function sourcesOfLines(lines: readonly Line[]): PageSource[] {
  const sources: PageSource[] = [];
  let previous: Line | undefined;
  for (const line of lines) {
    const goesOn = previous && previous.page === line.page && (line.y1 > previous.y0 || line.turn !== 0);
    if (goesOn) extend(sources[sources.length - 1].box, line);
    else sources.push({ page: line.page, box: boxOf(line) });
    previous = line;
  }
  return sources;
}

/** The letters of a sheet's column, from 1: A, B… AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + last : last;
}

export function sourcesOfCell(table: Table, row: Row, cell: Cell): Source[] {
  if (cell.sources || !table.sheet) return cell.sources ?? row.sources ?? table.sources;
  return [{ sheet: table.sheet.name, cell: `${columnLetters(table.sheet.columns[cell.column])}${row.sheetRow}` }];
}

export function sourcesOfRow(table: Table, row: Row): Source[] {
  if (row.sources || !table.sheet) return row.sources ?? table.sources;
  const { name, columns } = table.sheet;
  const [first, last] = [columns[0], columns[columns.length - 1]].map((n) => `${columnLetters(n)}${row.sheetRow}`);
  return [{ sheet: name, cell: `${first}:${last}` }];
}
