// The part of a conversion that sees one page at a time, and so can run on any thread.
import { setImmediate } from 'node:timers/promises';
import type { Step } from '../clean/plan.js';
import { runOnPage, splitSteps } from '../clean/run.js';
import { asDocstitchError, type ErrorCode, throwIfAborted } from '../model/errors.js';
import { type DrawnPage, emptyContent } from '../model/page.js';
import { type Warning, warnInto } from '../model/warnings.js';
import { withOcr } from '../read/ocr/with-ocr.js';
import { openFile } from '../read/open.js';
import type { PagedFile } from '../read/reader.js';
import type { ConvertOptions } from './convert.js';
import { planFor } from './modules.js';

/** A page with its page modules run. Plain data, so that it can cross threads. */
export interface PageResult {
  page: DrawnPage;
  warnings: Warning[];
  failed?: { code: ErrorCode; reason: string };
}

export type PageReader = (numbers: number[]) => AsyncIterable<PageResult>;

/** Yields the given pages in order: some from `readHere`, and some from `openPages` on other threads. */
export type Executor = (numbers: number[], readHere: PageReader) => AsyncIterable<PageResult>;

/** Faults that cost one page. Any other ends the file. */
const PAGE_FAULTS: ErrorCode[] = ['damaged-file', 'limit-exceeded'];
const A4_POINTS = { width: 595, height: 842 };

async function readOnePage(file: PagedFile, number: number, steps: Step[]): Promise<PageResult> {
  const warnings: Warning[] = [];
  const warn = warnInto(warnings);
  try {
    const page = await file.readPage(number, warn);
    await runOnPage(steps, page, { warn });
    return { page, warnings };
  } catch (thrown) {
    const { code, reason } = asDocstitchError(thrown, 'damaged-file');
    if (!PAGE_FAULTS.includes(code)) throw thrown;
    warn('page-unreadable', { page: number, cause: reason });
    return {
      page: { number, kind: 'page', ...A4_POINTS, content: emptyContent() },
      warnings,
      failed: { code, reason },
    };
  }
}

export async function* readPages(
  file: PagedFile,
  numbers: number[],
  steps: Step[],
  signal?: AbortSignal,
): AsyncIterable<PageResult> {
  for (const number of numbers) {
    // An abort that a timer or socket brings is only seen after a turn of the event loop.
    if (signal) await setImmediate();
    throwIfAborted(signal);
    yield await readOnePage(file, number, steps);
  }
}

export interface OpenPages {
  read: PageReader;
  close(): void | Promise<void>;
}

/** An executor's side of the work. Warnings about the whole file are left to the caller, who opened it too. */
export async function openPages(bytes: Uint8Array, options: ConvertOptions): Promise<OpenPages> {
  const context = { options, warn: warnInto([]) };
  const { early } = splitSteps(await planFor(options, context.warn));
  const opened = (await openFile(bytes, options.name, context)) as PagedFile;
  const file = withOcr(opened, { ...context, format: opened.metadata.format });
  return { read: (numbers) => readPages(file, numbers, early, options.signal), close: () => file.close() };
}
