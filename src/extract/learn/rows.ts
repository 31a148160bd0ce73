// Reads a user's table of rows as people save it: under a title, among other sheets, with empty rows and row numbers.
import type { Cell, Table } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import type { Example, Examples } from '../../model/learned.js';
import { shareOf } from '../../model/numbers.js';
import { columnLetters } from '../../model/sources.js';
import { fold } from '../../text/labels.js';

const FILE_HEADINGS = [
  /^file$/,
  /^(?:source)?(?:files?|doc|document|pdf)(?:name|path)?$|^path$|^(?:源|原|来源)?(?:文件|文档|档案)(?:名称?|路径)?$|^档名$/,
];
const REPORT_HEADING = /^(?:report|报告|报告序号|第几份)$/;
const ROW_NUMBER_HEADING = /^(?:|no|sn|id|row|index|序号?|编号|行号)$/;
const FILE_NAME = /\.(?:pdf|docx?|xlsx?|xlsm|rtf|od[ts]|wps|et|csv|txt|html?|eml|png|jpe?g|tiff?)$/i;
/** What the CSV file of `extract` has beside its keys. */
const OWN_COLUMNS = ['folder', 'format', 'type', 'title', 'reports', 'other_fields', 'problems'];
/** The header is within so many rows of the top. */
const MOST_ROWS_ABOVE = 30;
const MOST_REPORTS = 999;
/** A cell that was not checked. */
const UNKNOWN = /^[?？]$/;

const refusal = (reason: string): DocstitchError => new DocstitchError('invalid-records', reason);

/** A date as ISO 8601, and a number with all its digits, however the sheet shows them. */
function textOf({ text, raw }: Cell): string {
  if (typeof raw === 'string' && /^\d{4}-\d\d-\d\d/.test(raw))
    return raw.replace(/T00:00(?::00)?$/, '').replace('T', ' ');
  if (typeof raw !== 'number' || text.includes('%')) return text.trim();
  const exact = Number(raw.toPrecision(15));
  return !/\de/i.test(text) && Number(text.replace(/[^\d.-]/g, '')) === exact ? text.trim() : String(exact);
}

function gridOf({ rows }: Table): string[][] {
  return rows.map(({ cells }) => {
    const texts: string[] = [];
    for (const cell of cells) texts[cell.column] = textOf(cell);
    return Array.from(texts, (text) => text ?? '');
  });
}

/** The header's row, and its column of file names: by its heading, or else by the names under it. */
function headerOf(grids: string[][][]): { grid: string[][]; y: number; x: number } | undefined {
  const tests = [
    ...FILE_HEADINGS.map((heading) => (text: string) => heading.test(fold(text))),
    (text: string, below = '') => text !== '' && !FILE_NAME.test(text) && FILE_NAME.test(below),
  ];
  for (const grid of grids)
    for (const test of tests)
      for (const [y, row] of grid.slice(0, MOST_ROWS_ABOVE).entries()) {
        const x = row.findIndex((text, at) => test(text, grid[y + 1]?.[at]));
        if (x >= 0 && row.filter(Boolean).length > 1) return { grid, y, x };
      }
  return undefined;
}

/** A report's number as it may be typed or exported, such as 2, 2.0 or ２; 0 for an empty cell, and nothing for any other text. */
function reportOf(text = ''): number | undefined {
  const number = Number(text.normalize('NFKC'));
  return Number.isInteger(number) && number >= 0 && number <= MOST_REPORTS ? number : undefined;
}

/** The column that numbers a file's reports, or -1. One that mostly holds other texts, such as references, is a key. */
function reportColumnOf(header: string[], body: string[][], fileColumn: number): number {
  const isNumbered = (rows: string[][], x: number): boolean =>
    shareOf(rows, (row) => reportOf(row[x]) === undefined) < 0.5;
  const x = header.findIndex(
    (heading, at) =>
      REPORT_HEADING.test(fold(heading)) &&
      isNumbered(
        body.filter((row) => row[at]),
        at,
      ),
  );
  const odd = body.find((row) => row[fileColumn] && reportOf(row[x]) === undefined);
  if (odd) throw refusal(`the report of ${odd[fileColumn]} is "${odd[x]}"; type its number in the file, such as 1`);
  return x;
}

function keyColumnsOf(header: string[], body: string[][], others: number[]): number[] {
  const isOwn = header.at(-1) === 'problems' && header[0] === 'file';
  const width = body.reduce((most, row) => Math.max(most, row.length), header.length);
  const columns = Array.from({ length: width }, (_, x) => x).filter((x) => {
    const heading = header[x] ?? '';
    const isUnit = heading.endsWith('_unit') && `${header[x - 1]}_unit` === heading;
    if (others.includes(x) || isUnit || (isOwn && OWN_COLUMNS.includes(heading))) return false;
    const counts = (row: string[], y: number): boolean => Number(row[x]) === Number(body[0][x]) + y;
    const numbersRows = ROW_NUMBER_HEADING.test(fold(heading)) && /^[01]$/.test(body[0]?.[x]) && body.every(counts);
    if (numbersRows || !body.some((row) => row[x])) return heading !== '' && !numbersRows;
    if (!heading) throw refusal(`column ${columnLetters(x + 1)} has values but no heading`);
    return true;
  });
  const names = columns.map((x) => header[x]);
  const twice = names.find((name, i) => names.indexOf(name) !== i);
  if (twice) throw refusal(`two columns have the heading "${twice}"`);
  if (columns.length === 0) throw refusal('it has no column besides the file names');
  return columns;
}

/** Rows with no value at all are still to be typed, unless they are a few among the rows that are done. */
function typedRowsOf(body: string[][], columns: number[]): string[][] {
  const isFilled = (row: string[]): boolean => columns.some((x) => row[x]);
  const done = body.slice(0, body.findLastIndex(isFilled) + 1);
  return columns.length <= 2 && shareOf(done, isFilled) >= 0.5 ? done : done.filter(isFilled);
}

export function examplesOf({ blocks }: Document): Examples {
  const found = headerOf(
    blocks.flatMap((block) => (block.type === 'table' && block.layer === 'body' ? [gridOf(block)] : [])),
  );
  if (!found) throw refusal('it has no column of file names; give that column the heading "file"');
  const { grid, y, x: fileColumn } = found;
  const header = grid[y];
  const body = grid.slice(y + 1).filter((row) => row.some(Boolean) && row[fileColumn] !== header[fileColumn]);
  const reportColumn = reportColumnOf(header, body, fileColumn);
  const columns = keyColumnsOf(header, body, [fileColumn, reportColumn]);
  // A file's name is often written, or merged, once for all its reports.
  for (const [i, row] of body.entries())
    if (reportOf(row[reportColumn]) && i > 0) row[fileColumn] ||= body[i - 1][fileColumn];
  const cells = typedRowsOf(body, columns)
    .filter((row) => row[fileColumn])
    .flatMap((row) =>
      columns.flatMap((x): Example[] => {
        const report = reportOf(row[reportColumn]) ? { report: reportOf(row[reportColumn]) } : {};
        return UNKNOWN.test(row[x]) ? [] : [{ file: row[fileColumn], ...report, key: header[x], value: row[x] ?? '' }];
      }),
    );
  if (cells.length === 0) throw refusal('it has a header, but no row with a file name and a value');
  const fileHeading = header[fileColumn] === 'file' ? {} : { fileHeading: header[fileColumn] };
  return { keys: columns.map((x) => header[x]), hasReports: reportColumn >= 0, ...fileHeading, cells };
}
