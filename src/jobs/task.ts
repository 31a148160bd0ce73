// A task is the default export of a file NAME.task.ts listed in src/cli/thread.ts. Its input and
// its output are plain data, so that it can run on another thread or machine.
import type { ConvertOptions, Progress } from '../api/convert.js';
import type { Executor } from '../api/pages.js';
import type { InputFile } from './source.js';

export interface TaskContext {
  onProgress(progress: Progress): void;
  /** Lets idle threads read some of the file's pages, which they open with `options`. */
  executorFor(file: InputFile, options: ConvertOptions): Executor | undefined;
}

export type Task<Input = never, Output = unknown> = (input: Input, context: TaskContext) => Promise<Output>;

export type InputOf<T extends Task> = Parameters<T>[0];
export type OutputOf<T extends Task> = Awaited<ReturnType<T>>;

export interface RunOptions {
  signal?: AbortSignal;
  /** First called when the task begins, with nothing done. */
  onProgress?: (progress: Progress) => void;
  /** Seconds, in place of the runner's own limit. */
  timeout?: number;
  /** Names the work, so that a queue that outlived its caller finds it again instead of repeating it. */
  id?: string;
}

/** Runs tasks under the limits of time and memory. */
export interface Runner {
  /** How many tasks at once keep it busy. */
  readonly width: number;
  /** Call it as `run<typeof task>('name', input)`. It rejects only with a `DocstitchError`. */
  run<T extends Task>(name: string, input: InputOf<T>, options?: RunOptions): Promise<OutputOf<T>>;
  /** For a runner that depends on a service: whether that answers. */
  isAvailable?(): boolean;
  close(): Promise<void>;
}
