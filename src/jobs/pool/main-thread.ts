// Starting a thread takes a third of the time of converting one paper. So a lone small PDF is first tried on the main
// thread, where nothing could end it, but only with the built-in engine, which bounds its own work on each page.
// Whatever is long, needs PDFium or fails starts again on the pool, under its limits.
import { readFileSync, statSync } from 'node:fs';
import type { Executor } from '../../api/pages.js';
import { DocstitchError } from '../../model/errors.js';
import type { InputFile } from '../inputs/file.js';
import type { ConvertSettings } from '../tasks/convert.js';
import type { FileJob } from '../tasks/file-task.js';
import type { InputOf, OutputOf, TaskName } from '../tasks/table.js';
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

/** Its code is none of those that cost only a page. */
function giveUp(): never {
  throw new DocstitchError('aborted', 'this file is for the pool');
}

const executor: Executor = async function* (numbers, readHere) {
  if (numbers.length > MOST_PAGES) giveUp();
  const deadline = performance.now() + MOST_MS;
  let left = numbers.length;
  for await (const page of readHere(numbers)) {
    if (--left > LAST_PAGES && performance.now() > deadline) giveUp();
    yield page;
  }
};

async function convertHere(job: FileJob<ConvertSettings>, signal?: AbortSignal): Promise<unknown> {
  const { default: convert } = await import('../tasks/convert.js');
  tune(true);
  // A page that needs OCR needs PDFium to render it, and no engine should be loaded before that is found.
  const ocrEngine = { name: 'none', recognize: giveUp };
  const options = { ...job.settings.options, signal, beforePdfium: giveUp, ocrEngine };
  const context = { onProgress() {}, executorFor: () => executor };
  return convert({ ...job, settings: { ...job.settings, options } }, context);
}

/** Runs the `convert` task for one file of which `isSmallPdf` holds. */
export function mainThreadRunner(jobs: number | undefined): Runner {
  let pool: Runner | undefined;
  return {
    width: 1,
    async run<Name extends TaskName>(name: Name, input: InputOf<Name>, options?: RunOptions): Promise<OutputOf<Name>> {
      try {
        return (await convertHere(input as FileJob<ConvertSettings>, options?.signal)) as OutputOf<Name>;
      } catch {
        tune(false);
        const { Pool } = await import('./pool.js');
        pool = new Pool({ jobs });
        return pool.run(name, input, options);
      }
    },
    async close(): Promise<void> {
      tune(false);
      await pool?.close();
    },
  };
}
