// Generated files often hold their text as a file in another format (w:altChunk), which Word converts on opening.
import { startsWith } from '../container/bytes.js';
import { decodeText } from '../container/encoding.js';
import type { FlowItem } from '../flow/items.js';
import { pageOf } from '../html/index.js';
import { itemsOfRtf } from '../rtf/index.js';
import { paragraphsOfText } from '../text/index.js';
import type { WordFile } from './part.js';

export function itemsOfImport(name: string, bytes: Buffer, { context, notes }: WordFile): FlowItem[] {
  if (startsWith(bytes, '{\\rtf')) return itemsOfRtf(bytes, context, notes);
  if (/\.txt$/i.test(name)) return paragraphsOfText(decodeText(bytes, context.warn, context.options.encoding));
  return pageOf(bytes, context).items;
}
