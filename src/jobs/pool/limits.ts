import { availableParallelism } from 'node:os';
import { DocstitchError } from '../../model/errors.js';

export interface Limits {
  /** Threads. By default, one for each core. */
  jobs?: number;
  /** Seconds for one file. Without it, a file may take any time while its pages keep coming. */
  timeout?: number;
  /** Megabytes of heap for each thread. */
  memory?: number;
}

export const DEFAULT_MEMORY_MB = 2048;
export const STALL_SECONDS = 300;

export const threadsOf = (limits: Limits): number => limits.jobs ?? availableParallelism();

export function timeoutError({ timeout }: Limits): DocstitchError {
  const fault = timeout ? `it took longer than ${timeout} s` : `it made no progress for ${STALL_SECONDS} s`;
  return new DocstitchError('timeout', `${fault}; --timeout sets the time limit`);
}

export function memoryError({ memory = DEFAULT_MEMORY_MB }: Limits): DocstitchError {
  return new DocstitchError('out-of-memory', `it needed more than ${memory} MB; --memory sets the memory limit`);
}

/** What a thread may hold beside its heap: code, WebAssembly and its file's bytes. */
const OFF_HEAP_MB = 1024;
/** Time for an ended thread's memory to go back to the system. */
const RELEASE_MS = 1000;

/** Watches the memory of the whole process. */
export class MemoryWatch {
  private readonly mostBytes: number;
  private lastBytes = 0;
  private quietUntil = 0;

  constructor(limits: Limits) {
    this.mostBytes = threadsOf(limits) * ((limits.memory ?? DEFAULT_MEMORY_MB) + OFF_HEAP_MB) * 2 ** 20;
  }

  /** Whether it is past the limit and still growing. */
  isOverrun(): boolean {
    const bytes = process.memoryUsage.rss();
    const overrun = bytes > Math.max(this.mostBytes, this.lastBytes) && performance.now() > this.quietUntil;
    this.lastBytes = bytes;
    if (overrun) this.quietUntil = performance.now() + RELEASE_MS;
    return overrun;
  }
}
