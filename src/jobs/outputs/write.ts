// A file is written in a staging folder and then renamed, so that it appears whole or not at all.

import { chmodSync, closeSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { Stamper } from '../stamp.js';

type Piece = string | Uint8Array;
export type Content = Uint8Array | Iterable<Piece> | AsyncIterable<Piece>;

/** A file that is written, and not yet in its place. */
export interface Staged {
  temporary: string;
  stamp: string;
}

const CHARACTERS_PER_WRITE = 1 << 16;
const PERMISSION_BITS = 0o777;

const SYSTEM_REASONS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the system allows',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open',
  EROFS: 'the disk is read-only',
  EISDIR: 'a folder has that name',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
  ENAMETOOLONG: 'the name is too long',
};

/** A system's error as ours. Any other came from making the content, and is left as it is. */
export function writeError(cause: unknown, path: string): unknown {
  const { code = '', syscall } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const reason = SYSTEM_REASONS[code] ?? messageOf(cause);
  return new DocstitchError('write-failed', `${path} cannot be written: ${reason}`, { cause });
}

/** Joins small pieces of text into large ones: a system call for each would cost more than making them. */
export function* inBatches(content: Uint8Array | Iterable<Piece>): Iterable<Piece> {
  let batch = '';
  for (const piece of content instanceof Uint8Array ? [content] : content) {
    if (typeof piece === 'string') batch += piece;
    if (typeof piece === 'string' && batch.length < CHARACTERS_PER_WRITE) continue;
    if (batch) yield batch;
    if (typeof piece !== 'string') yield piece;
    batch = '';
  }
  if (batch) yield batch;
}

export const piecesOf = (content: Content): Iterable<Piece> | AsyncIterable<Piece> =>
  Symbol.asyncIterator in content ? content : inBatches(content);

/** `staging` is a folder on the same disk as the file's place. `name` is for the message if it fails. */
export async function stage(content: Content, staging: string, name: string): Promise<Staged> {
  const temporary = join(staging, Math.random().toString(36).slice(2));
  const stamper = new Stamper();
  try {
    const descriptor = openSync(temporary, 'wx');
    try {
      for await (const piece of piecesOf(content)) {
        const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
        writeFileSync(descriptor, bytes);
        stamper.add(bytes);
      }
    } finally {
      closeSync(descriptor);
    }
    return { temporary, stamp: stamper.stamp };
  } catch (error) {
    rmSync(temporary, { force: true });
    throw writeError(error, name);
  }
}

/** Gives a staged file the mode of the one that it is to replace, if there is one. */
export function inheritMode({ temporary }: Staged, path: string): void {
  const earlier = statSync(path, { throwIfNoEntry: false });
  const mode = earlier?.isFile() ? earlier.mode & PERMISSION_BITS : undefined;
  // Some disks have one fixed mode, and refuse any chmod.
  if (mode !== undefined && mode !== (statSync(temporary).mode & PERMISSION_BITS)) chmodSync(temporary, mode);
}

/** Waits until a file, or a folder's list of names, is on the disk itself. */
export async function syncToDisk(path: string): Promise<void> {
  const isFolder = statSync(path).isDirectory();
  // Windows cannot open a folder, and syncs only a file that is open for writing.
  if (isFolder && process.platform === 'win32') return;
  const handle = await open(path, isFolder ? 'r' : 'r+');
  await handle.sync().finally(() => handle.close());
}

/**
 * Replaces whatever is at `path`, so it is for docstitch's own files; a result goes through an `OutputFolder`.
 * A `durable` file survives a power cut once this resolves.
 */
export async function writeAtomically(
  path: string,
  content: Content,
  staging: string,
  { durable = false } = {},
): Promise<void> {
  const staged = await stage(content, staging, path);
  try {
    if (durable) await syncToDisk(staged.temporary);
    inheritMode(staged, path);
    mkdirSync(dirname(path), { recursive: true });
    renameSync(staged.temporary, path);
    if (durable) await syncToDisk(dirname(path));
  } catch (error) {
    rmSync(staged.temporary, { force: true });
    throw writeError(error, path);
  }
}
