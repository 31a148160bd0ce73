import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import type { EmbeddedObject } from './flow/items.js';
import { identify } from './identify.js';
import { PACKAGE_READERS } from './package-readers.js';
import { isPaged, type PagedFile, type ReadContext } from './reader.js';
import { READERS } from './readers.js';

async function openOne(
  input: Uint8Array,
  name: string | undefined,
  context: Omit<ReadContext, 'format'>,
): Promise<Document | PagedFile> {
  if (input.length === 0) throw new DocstitchError('empty-file', 'the file is empty');
  const kind = await identify(input, name, context.options.encoding);
  const content =
    kind === 'zip' || kind === 'compound'
      ? await (await import('./unwrap.js')).unwrap(kind, input, context)
      : { format: kind, bytes: input };
  const { format } = content;
  return 'parts' in content
    ? (await PACKAGE_READERS[content.format]())(content.parts, { ...context, format })
    : (await READERS[content.format]())(content.bytes, { ...context, format });
}

/** Identifies the bytes by content, decrypts them, and hands them to their format's reader; and then the objects embedded in them. */
export async function openFile(
  input: Uint8Array,
  name: string | undefined,
  context: Omit<ReadContext, 'format'>,
): Promise<Document | PagedFile> {
  const objects: EmbeddedObject[] = [];
  const opened = await openOne(input, name, { ...context, objects });
  if (objects.length > 0 && !isPaged(opened)) {
    const { readObjects } = await import('./embedded.js');
    await readObjects(opened, objects, context, (bytes, inner) => openOne(bytes, undefined, inner));
  }
  return opened;
}
