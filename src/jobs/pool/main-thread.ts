// Starting a thread takes a third of the time of converting one paper. So a lone small PDF is first tried on the main
// thread, where no limit can end it, and therefore only with the built-in engine, which bounds its own work on each
// page. A file that proves long, or needs PDFium or OCR, starts again on the pool.

import { readFileSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { Executor } from '../../api/pages.js';
import { throwIfAborted } from '../../model/errors.js';
import type { InputFile } from '../inputs/file.js';
import { type InputOf, loadTask, type OutputOf, type TaskName } from '../tasks/table.js';
import type { TaskContext } from '../tasks/task.js';
import { type Answer, answerOf, outputOf } from './answer.js';
import type { Runner, RunOptions } from './runner.js';
import { tune } from './v8-flags.js';

const MOST_BYTES = 4 << 20;
const MOST_PAGES = 60;
const MOST_MS = 3000;
/** With no more pages left than this, starting again would cost more than finishing. */
const LAST_PAGES = 2;

export function isSmallPdf({ path, entry }: InputFile): boolean {
  try {
    const stats = statSync(path);
    const isSmall = entry === undefined && stats.isFile() && stats.size <= MOST_BYTES;
    return isSmall && readFileSync(path).toString('latin1', 0, 5) === '%PDF-';
  } catch {
    return false;
  }
}

/** Reads the pages here, and calls `handOver` if they are too many or too slow. */
const limitedExecutor = (handOver: () => void, signal?: AbortSignal): Executor =>
  async function* (numbers, readHere) {
    if (numbers.length > MOST_PAGES) handOver();
    const deadline = performance.now() + MOST_MS;
    let left = numbers.length;
    for await (const page of readHere(numbers)) {
      // Ctrl-C is only seen after a turn of the event loop.
      await setImmediate();
      throwIfAborted(signal);
      if (--left > LAST_PAGES && performance.now() > deadline) handOver();
      yield page;
    }
  };

/** The task's answer, or nothing if it must go to the pool. */
async function tryHere<Name extends TaskName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const attempt = new AbortController();
  // An `aborted` error ends the whole file, where others would cost only a page.
  const handOver = (): void => {
    attempt.abort();
    throwIfAborted(attempt.signal);
  };
  const context: TaskContext = {
    onProgress() {},
    executorFor: () => limitedExecutor(handOver, signal),
    beforeHeavyWork: handOver,
  };
  const task = await loadTask(name);
  tune(true);
  const answer = await answerOf(() => task(input, context));
  tune(false);
  return attempt.signal.aborted ? undefined : answer;
}

/** Runs the `convert` task for one file of which `isSmallPdf` holds. */
export function mainThreadRunner(jobs: number | undefined): Runner {
  let pool: Runner | undefined;
  return {
    width: 1,
    async run<Name extends TaskName>(name: Name, input: InputOf<Name>, options?: RunOptions): Promise<OutputOf<Name>> {
      const answer = await tryHere(name, input, options?.signal);
      if (answer) return outputOf(answer) as OutputOf<Name>;
      pool ??= new (await import('./pool.js')).Pool({ jobs });
      return pool.run(name, input, options);
    },
    close: async () => pool?.close(),
  };
}
