// Makes one table of two.

import type { Join, Row, Table } from '../../../model/blocks.js';
import { comparable } from '../../../model/text.js';
import { isNumber } from '../../../text/cell-values.js';
import { textCells } from '../../tables/block.js';
import { recordJoin } from '../joins.js';
import { type Alignment, remap } from './columns.js';
import { mendCutRow } from './cut-row.js';

const MOST_HEADER_ROWS = 6;

const keyOfRow = (row: Row): string => comparable(row.cells.map((cell) => cell.text).join(''));

/** The least number of leading rows, `count` or more, that no cell spans out of. */
export function coveringSpans(rows: readonly Row[], count: number): number {
  let end = count;
  for (let r = 0; r < end; r++) for (const cell of rows[r].cells) end = Math.max(end, r + (cell.rowSpan ?? 1));
  return end;
}

/** How many of the rows that `after` starts with repeat the header of `before`. A row of data never does. */
export function countRepeatedRows(before: Table, after: Table): number {
  const heads = before.rows.slice(0, MOST_HEADER_ROWS);
  const keys = heads.map(keyOfRow);
  const start = keys.indexOf(keyOfRow(after.rows[0]));
  if (start < 0) return 0;
  const mayBeHeader = (r: number): boolean => {
    const cells = textCells(heads[r]);
    if (heads[r].header) return true;
    if (cells.some((cell) => isNumber(cell.text))) return false;
    return r === 0 || cells.every((cell) => cell.style?.bold) || heads[r - 1].cells.some((cell) => cell.columnSpan);
  };
  let count = 0;
  while (count < after.rows.length && keys[start + count] === keyOfRow(after.rows[count]) && mayBeHeader(start + count))
    count++;
  if (!keys.slice(start, start + count).some(Boolean)) return 0;
  while (coveringSpans(after.rows, count) > count) count--;
  return count;
}

export interface Joining {
  alignment: Alignment;
  /** How many of the later table's rows repeat the header. */
  repeated: number;
  evidence: Join['evidence'];
  /** Whether to mend a row or spans that the break cut. */
  mend: boolean;
}

/** Adds the rows of `after` to `before`. */
export function joinTables(before: Table, after: Table, { alignment, repeated, evidence, mend }: Joining): void {
  if (alignment.edges.length - 1 !== before.columnCount) remap(before.rows, alignment.before);
  remap(after.rows, alignment.after);
  before.columnCount = alignment.edges.length - 1;
  before.columnEdges = alignment.edges;
  const [repeats, rows] = [after.rows.slice(0, repeated), after.rows.slice(repeated)];
  if (!before.rows[0].header && repeated > 0) for (const row of before.rows.slice(0, repeated)) row.header = true;
  for (const row of repeats) Object.assign(row, { header: true, layer: 'repeat' });
  for (const row of rows) delete row.header;
  for (const row of [...repeats, ...(mend ? mendCutRow(before, rows) : rows)]) before.rows.push(row);
  recordJoin(before, after, evidence);
}
