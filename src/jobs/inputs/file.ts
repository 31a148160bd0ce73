import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { bytesOf } from '../../api/input.js';
import { DocstitchError } from '../../model/errors.js';
import { NO_BYTES } from '../../read/container/bytes.js';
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

const SAMPLE_BYTES = 32 * 1024;

/** The first and last bytes of a file. Both are empty if it cannot be read, or is a pipe, which can be read only once. */
export function sampleOf(path: string): { head: Buffer; tail: Buffer } {
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (stats.isFile()) {
      const opened = openSync(path, 'r');
      descriptor = opened;
      const [head, tail] = [0, Math.max(0, stats.size - SAMPLE_BYTES)].map((position) => {
        const bytes = Buffer.allocUnsafe(SAMPLE_BYTES);
        return bytes.subarray(0, readSync(opened, bytes, { position }));
      });
      return { head, tail };
    }
  } catch {
    // Reading it as a document names the fault.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return { head: NO_BYTES, tail: NO_BYTES };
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
