import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { DocstitchError } from '../../model/errors.js';
import type { Warn } from '../../model/warnings.js';
import { startsWith } from './bytes.js';

/** Windows's code pages, but for 874 and 1250–1258, whose labels are their numbers. */
const CODE_PAGES: Record<number, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gb18030',
  949: 'euc-kr',
  950: 'big5',
  1200: 'utf-16le',
  1201: 'utf-16be',
  10000: 'macintosh',
  10001: 'shift_jis',
  10002: 'big5',
  10003: 'euc-kr',
  10007: 'x-mac-cyrillic',
  10008: 'gb18030',
  20866: 'koi8-r',
  21866: 'koi8-u',
  28592: 'iso-8859-2',
  28595: 'iso-8859-5',
  28597: 'iso-8859-7',
  28605: 'iso-8859-15',
  32768: 'macintosh',
  50220: 'iso-2022-jp',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

const BYTE_ORDER_MARKS = { 'utf-8': '\xef\xbb\xbf', 'utf-16le': '\xff\xfe', 'utf-16be': '\xfe\xff' };

export const encodingOfMark = (bytes: Uint8Array): string | undefined =>
  Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => startsWith(bytes, mark))?.[0];

export function decoderFor(encoding: string, options?: { fatal: boolean }): TextDecoder {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, options);
  } catch (cause) {
    const reason = `"${encoding}" is no known encoding; --encoding takes names such as gbk, big5 or windows-1252`;
    throw new DocstitchError('unknown-encoding', reason, { cause });
  }
  // Until it has streamed, Node 20's decoder takes windows-1252 for Latin-1, which lacks € and curly quotes.
  if (decoder.encoding === 'windows-1252') decoder.decode(new Uint8Array(), { stream: true });
  return decoder;
}

/** A code page that is unknown or not stated is read as Western European. */
export function decoderForCodePage(codePage = 1252): TextDecoder {
  const isWindows = codePage === 874 || (codePage >= 1250 && codePage <= 1258);
  return decoderFor(CODE_PAGES[codePage] ?? `windows-${isWindows ? codePage : 1252}`);
}

/** Plain text, by its byte-order mark, else in `encoding`, else as UTF-8. */
export function decodeText(bytes: Uint8Array, warn: Warn, encoding?: string): string {
  const decoder = decoderFor(encodingOfMark(bytes) ?? encoding ?? 'utf-8', { fatal: true });
  if (decoder.encoding !== 'utf-8' && !isAscii(bytes) && isUtf8(bytes)) {
    warn('utf8-read-otherwise', { encoding: decoder.encoding });
  }
  let text: string | undefined;
  try {
    text = decoder.decode(bytes, { stream: true });
    return text + decoder.decode();
  } catch (cause) {
    if (text) {
      warn('character-cut-short', { encoding: decoder.encoding });
      return text;
    }
    const advice = 'name its encoding, such as gbk, big5 or windows-1252';
    throw new DocstitchError('unknown-encoding', `the text is not valid ${decoder.encoding}; ${advice}`, { cause });
  }
}
