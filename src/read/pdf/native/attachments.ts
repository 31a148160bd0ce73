// Files that a PDF holds besides its pages.
import { oneLine } from '../page/characters.js';
import type { PdfFile } from './file/file.js';
import { MAX_STREAM_BYTES, tooLarge } from './file/filters.js';
import { asDict, type Dict } from './file/objects.js';
import { flattenTree } from './file/trees.js';

export interface Attachment {
  name: string;
  bytes(): Buffer;
}

export function attachmentsOf(file: PdfFile, catalog: Dict | undefined): Attachment[] {
  return [...flattenTree(catalog?.dict('Names')?.dict('EmbeddedFiles'), 'Names')].flatMap(([key, value]) => {
    const specification = asDict(file.resolve(value));
    const streams = specification?.dict('EF');
    if (!specification || !streams) return [];
    const name = oneLine(specification.text('UF') || specification.text('F') || String(key));
    return { name, bytes: () => file.dataOf(streams.dict('F') ?? streams.dict('UF')) };
  });
}

/** The XML of a form that a viewer must lay out by itself. A static XFA form has pages and fields like any other. */
export function dynamicXfaOf(file: PdfFile, catalog: Dict | undefined): Buffer | undefined {
  const form = catalog?.dict('AcroForm');
  if (!form?.entries.has('XFA')) return undefined;
  if (catalog?.get('NeedsRendering') !== true && form.list('Fields').length > 0) return undefined;
  let length = 0;
  const packets = form.list('XFA').map((item) => {
    const data = file.dataOf(asDict(item));
    length += data.length;
    if (length > MAX_STREAM_BYTES) throw tooLarge();
    return data;
  });
  return Buffer.concat(packets);
}
