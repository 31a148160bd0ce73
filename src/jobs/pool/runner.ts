import type { Progress } from '../../api/convert.js';
import type { InputOf, OutputOf, TaskName } from '../tasks/table.js';

export interface RunOptions {
  signal?: AbortSignal;
  /** First called when the task begins, with nothing done. */
  onProgress?: (progress: Progress) => void;
  /** Seconds, in place of the runner's own limit. */
  timeout?: number;
}

/** Runs tasks under the limits of time and memory. */
export interface Runner {
  /** How many tasks at once keep it busy. */
  readonly width: number;
  /** It rejects only with a `DocstitchError`. */
  run<Name extends TaskName>(name: Name, input: InputOf<Name>, options?: RunOptions): Promise<OutputOf<Name>>;
  /** For a runner that depends on a service: whether that answers. */
  isAvailable?(): boolean;
  close(): Promise<void>;
}
