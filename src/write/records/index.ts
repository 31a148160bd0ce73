import { DocstitchError } from '../../model/errors.js';
import { terminalSafe, withEscapedControls } from '../control-characters.js';
import { RECORD_FORMATS, type RecordFormat } from '../options.js';
import type { FileRecords, RecordOptions } from './sheet.js';

export type { FileRecords, RecordOptions };

/** The content of a file of records. JSON Lines are written as they come; a table must see all before it has columns. */
export async function* writeRecords(
  files: Iterable<FileRecords> | AsyncIterable<FileRecords>,
  format: RecordFormat,
  options: RecordOptions = {},
): AsyncGenerator<string | Uint8Array> {
  if (!RECORD_FORMATS.includes(format)) {
    throw new DocstitchError('usage', `there is no format ${format}; choose from ${RECORD_FORMATS.join(', ')}`);
  }
  const all: FileRecords[] = [];
  for await (const file of files) {
    if (format !== 'jsonl') all.push(file);
    else for (const record of file.records) yield `${withEscapedControls(JSON.stringify(record))}\n`;
  }
  if (format === 'csv') yield* terminalSafe((await import('./csv.js')).recordsCsv(all, options), '.csv');
  if (format === 'xlsx') yield* (await import('./workbook.js')).recordsWorkbook(all, options);
  if (format === 'sqlite') yield (await import('./sqlite.js')).recordsSqlite(all, options);
}
