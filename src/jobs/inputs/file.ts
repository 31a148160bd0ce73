import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { bytesOf } from '../../api/input.js';
import { DocstitchError } from '../../model/errors.js';
import { NO_BYTES } from '../../read/container/bytes.js';
import { type Archive, type ArchiveKind, openArchive } from './archive.js';

export interface InputFile {
  /** Absolute. */
  path: string;
  /** Its place in the zip or e-mail at `path`, and then in each one within that. */
  entry?: { kind: ArchiveKind; index: number }[];
  /** Whether its attachments are files of the batch too. */
  attachmentsApart?: boolean;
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
      const file = openSync(path, 'r');
      descriptor = file;
      const [head, tail] = [0, Math.max(0, stats.size - SAMPLE_BYTES)].map((position) => {
        const bytes = Buffer.allocUnsafe(SAMPLE_BYTES);
        return bytes.subarray(0, readSync(file, bytes, { position }));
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

/** The archives around the last file are kept open: their files come one after another, and opening them for each would take quadratic time. */
let opened: { key: string; archive: Promise<Archive | undefined> }[] = [];

export async function readSource({ path, entry = [] }: Pick<InputFile, 'path' | 'entry'>): Promise<Uint8Array> {
  const place = entry.at(-1);
  if (!place) {
    opened = [];
    return bytesOf(path, readFileSync);
  }
  const outer = entry.slice(0, -1);
  const key = JSON.stringify([path, statSync(path, { throwIfNoEntry: false })?.ctimeMs, outer]);
  let own = opened[outer.length];
  if (own?.key !== key) {
    own = { key, archive: readSource({ path, entry: outer }).then((bytes) => openArchive(bytes, place.kind)) };
    opened[outer.length] = own;
  }
  const file = (await own.archive)?.files[place.index];
  if (!file) throw new DocstitchError('unreadable-file', 'the file that holds it changed while it was read');
  return file.read();
}
