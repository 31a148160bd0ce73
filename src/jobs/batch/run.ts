import { setMaxListeners } from 'node:events';
import { asDocstitchError, DocstitchError, throwIfAborted } from '../../model/errors.js';
import type { FoundFile } from '../inputs/find.js';
import type { Runner } from '../pool/runner.js';
import type { InputOf, OutputOf } from '../tasks/table.js';
import type { Resume } from './resume.js';

/** How many finished files may wait in memory for a slow one before them. */
const MOST_FILES_AHEAD = 1000;

export type Outcome<Result> =
  { file: FoundFile; result: Result; resumed: boolean; error?: undefined } | { file: FoundFile; error: DocstitchError };

/** What any batch needs, whatever it does to its files. */
export interface BatchControl {
  runner: Runner;
  /** Also redoes what the journal has. */
  force?: boolean;
  signal?: AbortSignal;
  /** Files done so far. One that is being read counts by its share of pages. */
  onProgress?: (files: number) => void;
}

/** The tasks that `fileTask` made. */
type FileTaskName = 'convert' | 'parsr' | 'extract' | 'prepare' | 'survey' | 'inspect';
type ResultOf<Name extends FileTaskName> = NonNullable<OutputOf<Name>['result']>;

export interface Batch<Name extends FileTaskName, Result = ResultOf<Name>> extends BatchControl {
  task: Name;
  settings: InputOf<Name>['settings'];
  resume?: Resume<Result>;
  /** Completes a task's result on this thread, before it is noted as done. If it throws, the file has failed. `stamp` is the input's. */
  finish?: (file: FoundFile, result: Result, stamp: string) => Result;
}

/** The error as a user of the batch should read it. */
function errorOf(thrown: unknown, { shown }: FoundFile): DocstitchError {
  const error = asDocstitchError(thrown, 'internal', shown);
  if (error.code !== 'unknown-encoding') return error;
  const advice = `as in --encoding "${shown}=gbk", where * or a folder names many files`;
  return new DocstitchError(error.code, `${error.reason}, ${advice}`, { file: shown });
}

function fileRunner<Name extends FileTaskName>(
  { task, settings, runner, resume, finish, force, onProgress }: Batch<Name>,
  signal: AbortSignal,
): (file: FoundFile) => Promise<Outcome<ResultOf<Name>>> {
  let filesDone = 0;
  return async (file) => {
    let counted = 0;
    const countUpTo = (share: number): void => {
      filesDone += share - counted;
      counted = share;
      onProgress?.(filesDone);
    };
    try {
      if (file.error) throw file.error;
      const { path, entry, name, encoding, attachmentsApart } = file;
      const earlier = force ? undefined : resume?.find(file);
      const job = {
        file: { path, entry, name, encoding, attachmentsApart },
        settings,
        doneStamp: earlier?.input,
      } as InputOf<Name>;
      const output = await runner.run(task, job, {
        signal,
        onProgress: ({ done, total }) => countUpTo(done / (total + 1)),
      });
      const fresh = output.result as ResultOf<Name> | undefined;
      if (fresh) resume?.forget(file);
      const result = fresh ? (finish?.(file, fresh, output.stamp) ?? fresh) : (earlier?.result as ResultOf<Name>);
      resume?.record(file, output.stamp, result, fresh ? undefined : earlier);
      return { file, result, resumed: !fresh };
    } catch (error) {
      return { file, error: errorOf(error, file) };
    } finally {
      countUpTo(1);
    }
  };
}

/** Runs a file task on each file, several at once, and yields the outcomes in the files' order. */
export async function* runBatch<Name extends FileTaskName>(
  files: readonly FoundFile[],
  batch: Batch<Name>,
): AsyncGenerator<Outcome<ResultOf<Name>>> {
  const left = new AbortController();
  const signal = batch.signal ? AbortSignal.any([batch.signal, left.signal]) : left.signal;
  setMaxListeners(0, signal);
  const start = fileRunner(batch, signal);
  const pending: Promise<Outcome<ResultOf<Name>>>[] = [];
  let next = 0;
  let running = 0;
  const fill = (): void => {
    while (
      next < files.length &&
      running < batch.runner.width &&
      pending.length < MOST_FILES_AHEAD &&
      !signal.aborted
    ) {
      running++;
      const outcome = start(files[next++]).finally(() => {
        running--;
        fill();
      });
      pending.push(outcome);
    }
  };
  try {
    for (fill(); pending.length && !signal.aborted; fill()) {
      const outcome = await (pending.shift() as Promise<Outcome<ResultOf<Name>>>);
      if (!signal.aborted) yield outcome;
    }
    throwIfAborted(signal);
  } finally {
    left.abort();
    batch.resume?.forgetStale();
  }
}
