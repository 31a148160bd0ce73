import { countOf, groupBy } from '../../model/numbers.js';
import { keysOf } from '../../model/profile.js';
import type { ReportRecord } from '../../model/records.js';
import { makeWarning } from '../../model/warnings.js';
import { fieldSheet, fileSheet, itemSheet, problemSheet } from './details.js';
import { type Fact, keysOfType, reportSheet } from './reports.js';
import type { FileRecords, Mark, RecordOptions, Sheet, Value } from './sheet.js';
import { LONGEST_TEXT, xlsxOf } from './xlsx.js';

/** The user's own table: the keys, and no more before them than tells the rows apart. A file that failed has a row too. */
function tableSheet(files: readonly FileRecords[], records: readonly ReportRecord[], options: RecordOptions): Sheet {
  const { learned, split } = options.profile ?? {};
  const isNumbered = records.some(({ report }) => report > 1) || (learned && split !== false && !records[0]?.reports);
  const isTyped = !learned && records.some(({ type }) => type !== records[0].type);
  const facts: Fact[] = ['file', ...(isNumbered ? (['report'] as const) : []), ...(isTyped ? (['type'] as const) : [])];
  const { columns, rows, marks = [] } = reportSheet('', records, { ...options, facts, isPlain: true });
  const table = { name: 'Table', columns: [learned?.fileHeading ?? 'file', ...columns.slice(1)] };
  const [allRows, allMarks]: [Value[][], (Mark | undefined)[][]] = [[], []];
  let y = 0;
  for (const file of files) {
    if (file.error) {
      allRows.push(columns.map((_, x) => (x ? null : file.file)));
      allMarks.push(columns.map((_, x) => ({ state: 'missing', about: x ? undefined : file })));
    }
    for (const end = y + file.records.length; y < end; y++) {
      allRows.push(rows[y]);
      allMarks.push(marks[y]);
    }
  }
  return { ...table, rows: allRows, marks: allMarks };
}

/** How many cells of each column are in doubt or missing. Its colours are the legend of the table's. */
function summarySheet({ columns, rows, marks = [] }: Sheet, keys: readonly string[]): Sheet {
  const counts = columns.flatMap((name, x) => {
    const inState = (state: Mark['state']): number => countOf(marks, (row) => row[x]?.state === state);
    const filled = countOf(rows, (row) => row[x] !== null);
    return keys.includes(name) ? [[name, filled, inState('doubtful'), inState('missing')]] : [];
  });
  return {
    name: 'Summary',
    columns: ['column', 'filled', 'doubtful', 'missing'],
    rows: counts,
    marks: counts.map(() => [undefined, undefined, { state: 'doubtful' }, { state: 'missing' }]),
  };
}

/** Adds a problem for each text that is too long for a cell. Every row begins with its file. */
function warnOfCutTexts({ name, columns, rows }: Sheet, problems: Sheet, { onWarning }: RecordOptions): void {
  for (const row of rows) {
    for (const [x, value] of row.entries()) {
      if (typeof value !== 'string' || value.length <= LONGEST_TEXT) continue;
      const params = { length: value.length, column: columns[x], sheet: name, limit: LONGEST_TEXT };
      const warning = makeWarning('cell-text-cut', params);
      problems.rows.push([
        row[0],
        row[columns.indexOf('report')] ?? null,
        'warning',
        warning.code,
        warning.message,
        null,
      ]);
      onWarning?.(String(row[0]), warning);
    }
  }
}

function sheetsOf(files: readonly FileRecords[], options: RecordOptions): Sheet[] {
  const { profile } = options;
  const records = files.flatMap((file) => file.records);
  const keys = keysOf(profile);
  const table = keys.length > 0 && files.length > 0 ? tableSheet(files, records, options) : undefined;
  const order = [...Object.keys(profile?.reports ?? {}), null];
  const types = [...groupBy(records, (record) => record.type)].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const untyped = types.length > 1 ? 'Other' : 'Reports';
  const byType = (profile?.learned && order.length === 1 ? [] : types).map(([type, own]) =>
    reportSheet(type ?? untyped, own, { ...options, keys: keysOfType(type, own, profile), isPlain: !table }),
  );
  const items = types.map(([type, own]) =>
    itemSheet(types.length > 1 ? `Items ${type ?? untyped}` : 'Items', own, profile),
  );
  const sheets = [
    ...(table ? [table, summarySheet(table, keys)] : []),
    ...byType,
    ...items.filter((sheet) => sheet.rows.length > 0),
    fieldSheet('Fields', records),
  ];
  const problems = problemSheet('Problems', files);
  for (const sheet of sheets) warnOfCutTexts(sheet, problems, options);
  return [...sheets, problems, fileSheet('Files', files)];
}

export const recordsWorkbook = (files: readonly FileRecords[], options: RecordOptions): Iterable<Uint8Array> =>
  xlsxOf(sheetsOf(files, options));
