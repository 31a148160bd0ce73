import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { FORMATS } from './formats.js';
import { identify } from './identify.js';
import type { PagedFile, ReadContext } from './reader.js';

/** Identifies the bytes by content, decrypts them, and hands them to their format's reader. */
export async function openFile(
  input: Uint8Array,
  name: string | undefined,
  context: Omit<ReadContext, 'format'>,
): Promise<Document | PagedFile> {
  if (input.length === 0) throw new DocstitchError('empty-file', 'the file is empty');
  const kind = await identify(input, name, context.options.encoding);
  const { format, bytes } =
    kind === 'zip' || kind === 'compound'
      ? await (await import('./unwrap.js')).unwrap(kind, input, context.options)
      : { format: kind, bytes: input };
  const read = await FORMATS[format].load();
  return read(bytes, { ...context, format });
}
