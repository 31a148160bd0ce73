import { mergeRecords, withoutCommonTypos } from '../../api/extract.js';
import type { RecordFormat } from '../../write/options.js';
import { type FileRecords, type RecordOptions, writeRecords } from '../../write/records/index.js';
import type { FoundFile } from '../inputs/find.js';
import type { Journal } from '../outputs/journal.js';
import type { Extracted, ExtractSettings } from '../tasks/extract.js';
import { Resume } from './resume.js';
import { type BatchControl, type Outcome, runBatch } from './run.js';

async function* extractEach(
  files: readonly FoundFile[],
  settings: ExtractSettings,
  control: BatchControl,
  journal?: Journal,
  known: ReadonlyMap<FoundFile, Outcome<Extracted>> = new Map(),
): AsyncIterable<Outcome<Extracted>> {
  const resume = journal && new Resume<Extracted>(journal.section('extract'), settings);
  const unread = files.filter((file) => !known.has(file));
  const onProgress = (done: number): void => control.onProgress?.(known.size + done);
  let next = 0;
  function* knownUpToNextUnread(): Generator<Outcome<Extracted>> {
    for (let outcome = known.get(files[next++]); outcome; outcome = known.get(files[next++])) yield outcome;
  }
  for await (const outcome of runBatch(unread, { ...control, onProgress, task: 'extract', settings, resume })) {
    yield* knownUpToNextUnread();
    yield outcome;
  }
  yield* knownUpToNextUnread();
}

/**
 * With a journal, each file's records are kept in it, and a later run reads only what has changed. The caller closes it.
 * The `known` files, which learning has read, are not read again.
 */
export function extractFiles(...given: Parameters<typeof extractEach>): AsyncIterable<Outcome<Extracted>> {
  const [, { profile }] = given;
  if (!profile) return extractEach(...given);
  return withoutCommonTypos(extractEach(...given), profile, {
    get: (outcome) => (outcome.error ? [] : outcome.result.records),
    set: (outcome, records) =>
      outcome.error
        ? outcome
        : {
            ...outcome,
            result: { ...outcome.result, records, merged: outcome.result.merged && [mergeRecords(records, profile)] },
          },
  });
}

/** The content of a file of records. `observe` sees each outcome on its way there. */
export function recordsOf(
  outcomes: AsyncIterable<Outcome<Extracted>>,
  format: RecordFormat,
  { profile, pivots, onWarning }: RecordOptions,
  observe: (outcome: Outcome<Extracted>) => void | Promise<void>,
): AsyncIterable<string | Uint8Array> {
  async function* files(): AsyncIterable<FileRecords> {
    for await (const outcome of outcomes) {
      await observe(outcome);
      const { file, error } = outcome;
      if (error) yield { file: file.name, records: [], error: { code: error.code, message: error.reason } };
      else yield { file: file.name, records: outcome.result.merged ?? outcome.result.records };
    }
  }
  return writeRecords(files(), format, { profile, pivots, onWarning });
}
