// Generated files often hold their text as a file in another format (w:altChunk), which Word converts on opening.
import { startsWith } from '../container/bytes.js';
import { decodeText } from '../container/encoding.js';
import type { FlowItem } from '../flow/items.js';
import { pageOf } from '../html/index.js';
import { itemsOfRtf } from '../rtf/index.js';
import { paragraphsOfText } from '../text/index.js';
import type { WordFile } from './part.js';

/** The first page of a web archive (MHTML). */
function pageOfArchive(archive: string): Buffer {
  const start = archive.search(/^content-type:\s*text\/html/im);
  const [before, after] = [archive.slice(0, start), archive.slice(start)];
  const headerEnd = after.search(/\n\r?\n/);
  const header = before.slice(before.lastIndexOf('\n--')) + after.slice(0, headerEnd);
  const boundary = /boundary="?([^"\r\n]+)/i.exec(before)?.[1];
  const [body] = after.slice(headerEnd).split(`\n--${boundary}`);
  if (/base64/i.test(header)) return Buffer.from(body, 'base64');
  const unquoted = (_: string, hex?: string): string => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '');
  return Buffer.from(
    /quoted-printable/i.test(header) ? body.replace(/=(?:\r?\n|([\dA-F]{2}))/g, unquoted) : body,
    'latin1',
  );
}

export function itemsOfImport(name: string, bytes: Buffer, { context, notes }: WordFile): FlowItem[] {
  if (startsWith(bytes, '{\\rtf')) return itemsOfRtf(bytes, context, notes);
  if (/\.txt$/i.test(name)) return paragraphsOfText(decodeText(bytes, context.options.encoding));
  const isArchive = /^MIME-Version:/im.test(bytes.toString('latin1', 0, 1000));
  return pageOf(isArchive ? pageOfArchive(bytes.toString('latin1')) : bytes, context).items;
}
