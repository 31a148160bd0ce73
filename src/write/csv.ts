import { stringify } from 'csv-stringify/sync';
import type { Table } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { isShown } from './flow.js';
import { fieldsOf, gridOf } from './grid.js';
import type { OutputFile, WriteOptions } from './options.js';

const ROWS_IN_A_PIECE = 1000;
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A signed number, amount or percentage, or dashes for "none": no spreadsheet runs these. */
const SIGNED_VALUE = /^\s*(?:[+-][$€£¥]?[\d.][\d., ]*(?:[eE][+-]?\d+)?%?|-+|\+)$/;

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
const defused = (text: string): string => (FORMULA_START.test(text) && !SIGNED_VALUE.test(text) ? `'${text}` : text);

/** Rows as CSV. Without the byte-order mark, Excel would read it in a legacy code page. */
export function csvOf(rows: readonly (readonly string[])[], { bom = false, delimiter = ',' } = {}): string {
  return stringify(
    rows.map((row) => row.map(defused)),
    { bom, delimiter, record_delimiter: '\r\n', quoted_match: /[\r\n;\t]/ },
  );
}

export function* csvOfTable(table: Table, { bom = true, delimiter = ',' } = {}): Generator<string> {
  const grid = gridOf(table);
  for (let y = 0; y < grid.rows.length; y += ROWS_IN_A_PIECE) {
    const rows = grid.rows.slice(y, y + ROWS_IN_A_PIECE).map((row) => fieldsOf(grid, row, (cell) => cell.text));
    yield csvOf(rows, { bom: bom && y === 0, delimiter });
  }
}

export const shownTables = (document: Document, options: WriteOptions): Table[] =>
  document.blocks.filter(
    (block): block is Table =>
      block.type === 'table' && isShown(block, options) && block.rows.some((row) => !row.layer),
  );

export function writeCsv(document: Document, name: string, options: WriteOptions): OutputFile[] {
  return shownTables(document, options).map((table, index) => ({
    path: `${name}.table-${index + 1}.csv`,
    content: csvOfTable(table),
  }));
}
