// Spreads one file's pages over threads. Its owner and any helpers take the next unread page from a shared counter,
// so that helpers can join and leave at any time, and none waits for a slow page of another's.
import { setImmediate } from 'node:timers/promises';
import type { MessagePort } from 'node:worker_threads';
import type { ConvertOptions } from '../../api/convert.js';
import type { Executor, PageResult } from '../../api/pages.js';
import type { InputFile } from '../inputs/file.js';
import { type PageParcel, pageUnpacker } from './page-parcel.js';

/** Cells of `PageOffer.shared`. */
export const TAKEN = 0;
export const RECALLED = 1;

export interface PageOffer {
  file: InputFile;
  options: ConvertOptions;
  numbers: number[];
  /** How many of `numbers` are taken; and whether the pool wants the helpers' threads back. */
  shared: Int32Array;
}

/** The next page that nobody has taken, if any is left. */
export const takePage = ({ numbers, shared }: PageOffer): number | undefined => numbers[Atomics.add(shared, TAKEN, 1)];

/** The owner's side. It sends its offer to `pool`, which answers with a port for each helper that it starts. */
export function sharePages(pool: MessagePort, file: InputFile, options: ConvertOptions): Executor {
  return async function* (numbers, readHere) {
    const offer: PageOffer = { file, options, numbers, shared: new Int32Array(new SharedArrayBuffer(8)) };
    const ready = new Map<number, PageResult>();
    let wake = (): void => {};
    pool.on('message', (helper: MessagePort) => {
      const unpack = pageUnpacker();
      helper.on('message', (parcel: PageParcel) => {
        ready.set(parcel.result.page.number, unpack(parcel));
        wake();
      });
    });
    pool.postMessage({ offer });
    for (const number of numbers) {
      while (!ready.has(number)) {
        const taken = takePage(offer);
        if (taken === undefined) await new Promise<void>((resolve) => (wake = resolve));
        else for await (const result of readHere([taken])) ready.set(taken, result);
        // Lets the helpers' pages in.
        await setImmediate();
      }
      yield ready.get(number) as PageResult;
      ready.delete(number);
    }
  };
}
