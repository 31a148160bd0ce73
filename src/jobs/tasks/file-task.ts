import type { ConvertOptions } from '../../api/convert.js';
import { type InputFile, readSource, stampOf } from '../inputs/file.js';
import type { Task, TaskContext } from './task.js';

export interface FileSettings {
  options: ConvertOptions;
}

export interface FileJob<Settings> {
  file: InputFile;
  settings: Settings;
  /** The input's stamp when it was last done with these settings. */
  doneStamp?: string;
}

/** It gives no result for a file that is unchanged. */
export type FileTask<Settings, Result> = Task<FileJob<Settings>, { stamp: string; result?: Result }>;

/** Makes a task for batches of the work on one file's bytes. */
export function fileTask<Settings extends FileSettings, Result>(
  work: (bytes: Uint8Array, file: InputFile, settings: Settings, context: TaskContext) => Promise<Result>,
): FileTask<Settings, Result> {
  return async ({ file, settings, doneStamp }, context) => {
    const bytes = await readSource(file, settings.options.encoding);
    const stamp = stampOf(bytes);
    return stamp === doneStamp ? { stamp } : { stamp, result: await work(bytes, file, settings, context) };
  };
}
