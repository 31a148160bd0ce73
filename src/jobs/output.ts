import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { asDocstitchError } from '../model/errors.js';
import type { OutputFile } from '../write/index.js';

type Content = OutputFile['content'];

const CHARACTERS_PER_WRITE = 1 << 16;

/** Writers give many small pieces; a system call for each would cost more than making them. */
function* inBatches(content: Content): Iterable<string | Uint8Array> {
  if (content instanceof Uint8Array) return yield content;
  let batch = '';
  for (const piece of content) {
    batch += piece;
    if (batch.length < CHARACTERS_PER_WRITE) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

/** The file appears whole or not at all. */
export function writeAtomically(path: string, content: Content): void {
  const temporary = join(dirname(path), `.docstitch-${process.pid}.tmp`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(temporary, 'w');
    try {
      for (const batch of inBatches(content)) writeFileSync(descriptor, batch);
      renameSync(temporary, path);
    } finally {
      closeSync(descriptor);
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    throw asDocstitchError(error, 'write-failed', path);
  }
}

/** Writes to standard output. A reader that has seen enough, such as `head`, is no fault. */
export async function printOut(content: Content): Promise<void> {
  try {
    await pipeline(inBatches(content), process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw asDocstitchError(error, 'write-failed');
  }
}
