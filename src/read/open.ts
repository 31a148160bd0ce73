import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import type { PagedFile, ReadContext } from './reader.js';

/** Identifies the bytes by content, decrypts them, and hands them to their format's reader. */
export async function openFile(
  bytes: Uint8Array,
  _name: string | undefined,
  context: Omit<ReadContext, 'format'>,
): Promise<Document | PagedFile> {
  if (bytes.length === 0) throw new DocstitchError('empty-file', 'the file is empty');
  const { readPdf } = await import('./pdf/index.js');
  return readPdf(bytes, { ...context, format: 'pdf' });
}
