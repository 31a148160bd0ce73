import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { asDocstitchError, type DocstitchError, throwIfAborted } from '../../model/errors.js';
import { stampOf } from '../inputs/file.js';
import type { FoundFile } from '../inputs/find.js';
import type { Journal } from '../outputs/journal.js';
import type { Runner } from '../pool/runner.js';
import type { FileSettings } from '../tasks/file-task.js';
import type { InputOf, OutputOf } from '../tasks/table.js';
import { buildId } from '../version.js';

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
  /** Names the batch to a queue. See `RunOptions.id`. */
  id?: string;
}

/** The tasks that `fileTask` made. */
type FileTaskName = 'convert' | 'parsr' | 'extract' | 'survey' | 'inspect';
type ResultOf<Name extends FileTaskName> = NonNullable<OutputOf<Name>['result']>;

export interface Batch<Name extends FileTaskName, Result = ResultOf<Name>> extends BatchControl {
  task: Name;
  settings: InputOf<Name>['settings'];
  resume?: {
    journal: Journal<Result>;
    /** The settings beside the options on which a result depends. */
    dependsOn: unknown;
    /** Whether what an earlier run wrote is still there. */
    isIntact?: (result: Result) => boolean;
  };
}

/** Passwords are left out: a result does not depend on which one opened the file, and none may be stored. */
function settingsStamp({ options }: FileSettings, dependsOn: unknown): string {
  const plugins = options.config?.plugins?.map((url) => stampOf(readFileSync(new URL(url))));
  return stampOf(JSON.stringify([buildId(), { ...options, passwords: undefined }, plugins, dependsOn]));
}

function startFiles<Name extends FileTaskName>(
  { task, settings, runner, resume, force, id, onProgress }: Batch<Name>,
  signal: AbortSignal,
): (file: FoundFile, index: number) => Promise<Outcome<ResultOf<Name>>> {
  const stamp = resume ? settingsStamp(settings, resume.dependsOn) : '';
  let filesDone = 0;
  return async (file, index) => {
    let counted = 0;
    const countUpTo = (share: number): void => {
      filesDone += share - counted;
      counted = share;
      onProgress?.(filesDone);
    };
    try {
      if (file.error) throw file.error;
      const entry = force ? undefined : resume?.journal.find(file.name);
      const earlier = entry?.settings === stamp && (resume?.isIntact?.(entry.result) ?? true) ? entry : undefined;
      const { stamp: input, result } = await runner.run<FileTaskName>(
        task,
        {
          file: { path: file.path, entry: file.entry, name: file.name },
          settings,
          doneStamp: earlier?.input,
        } as InputOf<Name>,
        { signal, id: id && `${id}-${index}`, onProgress: ({ done, total }) => countUpTo(done / (total + 1)) },
      );
      if (result) resume?.journal.record(file.name, { settings: stamp, input, result });
      return { file, result: result ?? (earlier?.result as ResultOf<Name>), resumed: !result };
    } catch (error) {
      return { file, error: asDocstitchError(error, 'internal', file.shown) };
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
  const start = startFiles(batch, signal);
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
      const outcome = start(files[next], next++).finally(() => {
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
    await batch.resume?.journal.close();
  }
}
