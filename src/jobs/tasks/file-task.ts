import type { ConvertOptions } from '../../api/convert.js';
import { type InputFile, readSource } from '../inputs/file.js';
import { stampOf } from '../stamp.js';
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

/** Makes a batch's task from the work on one file's bytes. The options that `work` gets have the file's name and encoding. */
export function fileTask<Settings extends FileSettings, Result>(
  work: (bytes: Uint8Array, file: InputFile, settings: Settings, context: TaskContext) => Promise<Result>,
): FileTask<Settings, Result> {
  return async ({ file, settings, doneStamp }, context) => {
    const bytes = await readSource(file);
    const stamp = stampOf(bytes);
    if (stamp === doneStamp) return { stamp };
    return {
      stamp,
      result: await work(bytes, file, { ...settings, options: optionsFor(file, settings.options) }, context),
    };
  };
}

export const optionsFor = (
  { name, encoding, attachmentsApart }: InputFile,
  options: ConvertOptions,
): ConvertOptions => ({
  ...options,
  name,
  attachmentsApart,
  encoding: encoding ?? options.encoding,
});
