import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DocstitchError, messageOf } from '../../model/errors.js';

type Piece = string | Uint8Array;
export type Content = Uint8Array | Iterable<Piece> | AsyncIterable<Piece>;

/** Begins the name of all that docstitch keeps for itself in a user's folder. */
export const OWN_PREFIX = '.docstitch-';
const STAGING_PREFIX = `${OWN_PREFIX}tmp-`;
const CHARACTERS_PER_WRITE = 1 << 16;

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
function writeError(cause: unknown, path: string): unknown {
  const { code = '', syscall } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const reason = SYSTEM_REASONS[code] ?? messageOf(cause);
  return new DocstitchError('write-failed', `${path} cannot be written: ${reason}`, { cause });
}

/** Writers give many small pieces; a system call for each would cost more than making them. */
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

const piecesOf = (content: Content): Iterable<Piece> | AsyncIterable<Piece> =>
  Symbol.asyncIterator in content ? content : inBatches(content);

/** The file appears whole or not at all. It is made in `staging`, a folder on the same disk. */
export async function writeAtomically(path: string, content: Content, staging: string): Promise<number> {
  const temporary = join(staging, Math.random().toString(36).slice(2));
  let size = 0;
  try {
    const descriptor = openSync(temporary, 'wx');
    try {
      for await (const piece of piecesOf(content)) {
        const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
        writeFileSync(descriptor, bytes);
        size += bytes.length;
      }
    } finally {
      closeSync(descriptor);
    }
    mkdirSync(dirname(path), { recursive: true });
    renameSync(temporary, path);
    return size;
  } catch (error) {
    rmSync(temporary, { force: true });
    throw writeError(error, path);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** Makes `folder`, and a staging folder in it that goes when this process ends. Those of killed runs go now. */
export function stagingIn(folder: string): string {
  const staging = join(folder, STAGING_PREFIX + process.pid);
  try {
    mkdirSync(staging, { recursive: true });
    for (const name of readdirSync(folder).filter((each) => each.startsWith(STAGING_PREFIX))) {
      if (!isAlive(Number(name.slice(STAGING_PREFIX.length)))) remove(join(folder, name));
    }
  } catch (error) {
    throw writeError(error, folder);
  }
  process.once('exit', () => remove(staging));
  return staging;
}

/** Writes one result to a file, or without one to standard output. */
export async function deliver(path: string | undefined, content: Content): Promise<void> {
  await (path ? writeAtomically(path, content, stagingIn(dirname(path))) : printOut(content));
}

/** Writes to standard output. A reader that has seen enough, such as `head`, is no fault. */
export async function printOut(content: Content): Promise<void> {
  // Each write's callback gets the error too.
  process.stdout.on('error', () => {});
  for await (const piece of piecesOf(content)) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(piece, done),
    );
    if (error?.code === 'EPIPE') return;
    if (error) throw writeError(error, 'standard output');
  }
}
