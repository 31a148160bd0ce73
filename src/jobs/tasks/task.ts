import type { ConvertOptions, Progress } from '../../api/convert.js';
import type { Executor } from '../../api/pages.js';
import type { InputFile } from '../inputs/file.js';

export interface TaskContext {
  onProgress(progress: Progress): void;
  /** Lets idle threads read some of the file's pages, which they open with `options`. */
  executorFor(file: InputFile, options: ConvertOptions): Executor | undefined;
  /** See `ReadContext`. */
  beforeHeavyWork?: () => void;
}

/** Work that a runner does under its limits. Input and output are plain data, so that it can run on another thread or machine. */
export type Task<Input = never, Output = unknown> = (input: Input, context: TaskContext) => Promise<Output>;
