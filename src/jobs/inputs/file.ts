import { readFileSync, statSync } from 'node:fs';
import { bytesOf } from '../../api/input.js';
import { DocstitchError } from '../../model/errors.js';
import { type Archive, openArchive } from './archive.js';

export interface InputFile {
  /** Absolute. */
  path: string;
  /** Its place among the files of the zip at `path`. */
  entry?: number;
  /** Relative to its input folder, with forward slashes. No two files of a batch share one. */
  name: string;
  /** Of its plain text, if a pattern names one for this file. */
  encoding?: string;
}

/** The last zip is kept open: its files come one after another, and opening it for each would take quadratic time. */
let lastOpened: { key: string; archive: Archive | undefined } | undefined;

export async function readSource({ path, entry }: InputFile): Promise<Uint8Array> {
  if (entry === undefined) {
    lastOpened = undefined;
    return bytesOf(path, readFileSync);
  }
  const key = `${path} ${statSync(path, { throwIfNoEntry: false })?.ctimeMs}`;
  if (lastOpened?.key !== key) lastOpened = { key, archive: await openArchive(await bytesOf(path)) };
  const file = lastOpened.archive?.files[entry];
  if (!file) throw new DocstitchError('unreadable-file', 'the zip changed while it was read');
  return file.read();
}
