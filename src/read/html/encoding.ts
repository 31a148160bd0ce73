import { isUtf8 } from 'node:buffer';
import { asBuffer } from '../container/bytes.js';
import { decoderFor, decodeText, encodingOfMark } from '../container/encoding.js';
import type { ReadContext } from '../reader.js';

/** Bytes in which the page's declaration of its encoding is looked for. */
const HEAD_SIZE = 8192;
const DECLARATION = /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)/i;

/** `stated` is the encoding that an archive gives for the page. */
export function textOfPage(bytes: Uint8Array, { options, warn }: ReadContext, stated?: string): string {
  const head = asBuffer(bytes).toString('latin1', 0, HEAD_SIZE);
  // A page that was saved again as UTF-8 often keeps its old declaration.
  if (encodingOfMark(bytes) || (isUtf8(bytes) && !head.includes('\0'))) return decodeText(bytes, warn);
  const declared = [stated, DECLARATION.exec(head)?.[1]].find((name) => name && !/^(?:utf|unicode)/i.test(name));
  if (!declared) return decodeText(bytes, warn, options.encoding);
  const text = decoderFor(declared).decode(bytes);
  if (text.includes('\ufffd')) warn('invalid-characters', { encoding: declared });
  return text;
}
