// Takes a running header or footer out of a ruled table that stands so near it as to have made it its first or last row.
import type { Row, Table } from '../../../model/blocks.js';
import { type Box, holdsMiddleOf, union } from '../../../model/geometry.js';
import { countOf, flatMap } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { boxOfItem, firstPlace } from '../../../model/sources.js';
import type { Edge, MarginRow } from './margin-rows.js';

/** A line must be furniture on so many of the pages nearby. */
const FEWEST_PAGES = 2;
const FEWEST_ROWS_LEFT = 2;

/** Whether the same words are furniture at the line's place on the pages that these rows are of. */
const isFurnitureOn = (nearby: MarginRow[][], line: Line): boolean =>
  countOf(nearby, (rows) =>
    rows.some(({ items }) =>
      items.some(
        ({ item, box, text }) => item.layer !== 'body' && holdsMiddleOf(box, line) && text.includes(line.text),
      ),
    ),
  ) >= FEWEST_PAGES;

/** Whether a cell spans both the row at this end of the table and another. */
function isSpanned({ rows }: Table, edge: Edge): boolean {
  const cut = edge === 'header' ? 1 : rows.length - 1;
  return rows.some(({ cells }, r) => r < cut && cells.some(({ rowSpan = 1 }) => r + rowSpan > cut));
}

const boxOfRow = ({ sources = [] }: Row): Box => boxOfItem({ sources });

/** Labels the row at one end of a table, and gives its lines back to the page, if `nearby` has them as furniture. */
export function freeTableEnd(page: DrawnPage, table: Table, edge: Edge, nearby: MarginRow[][]): void {
  if (table.layer !== 'body' || table.rows.length <= FEWEST_ROWS_LEFT) return;
  const end = table.rows[edge === 'header' ? 0 : table.rows.length - 1];
  const lines = flatMap(end.cells, (cell) => cell.lines ?? []);
  if (lines.length === 0 || !lines.every((line) => isFurnitureOn(nearby, line)) || isSpanned(table, edge)) return;
  for (const line of lines) line.layer = edge;
  page.content.lines?.push(...lines);
  table.rows = table.rows.filter((row) => row !== end);
  firstPlace(table).box = union(table.rows.map(boxOfRow));
}
