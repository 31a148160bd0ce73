import { csvOf } from '../csv.js';
import { reportSheet } from './reports.js';
import { distinctNames, type FileRecords, plainValue, type RecordOptions, type Value } from './sheet.js';

/** One table must account for everything, so a file that failed has a row too, and every row ends in its problems. */
export function* recordsCsv(files: readonly FileRecords[], options: RecordOptions): Generator<string> {
  const records = files.flatMap((file) => file.records);
  // A key that a user named `title` or `type` keeps its name.
  const facts = options.profile?.learned && (['file', records[0]?.reports ? 'reports' : 'report'] as const);
  const { columns, rows } = reportSheet('', records, { ...options, facts });
  const lineOf = (row: readonly Value[], problems: readonly { message: string }[]): string =>
    csvOf([
      [
        ...columns.map((_, x) => String(plainValue(row[x] ?? null) ?? '')),
        problems.map(({ message }) => message).join('; '),
      ],
    ]);
  yield csvOf([distinctNames([...columns, 'problems'])], { bom: true });
  let y = 0;
  for (const { file, records, error } of files) {
    if (error) yield lineOf([file], [error]);
    for (const { warnings } of records) yield lineOf(rows[y++], warnings);
  }
}
