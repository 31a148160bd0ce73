// What can be told of a picture in a format that is not decoded: the size of a GIF, BMP or WebP, and how much text a metafile draws.
import { asBuffer, startsWith, u16, u32 } from '../container/bytes.js';

/** Bytes. */
const SVG_ROOT_WITHIN = 1000;
const BMP_CORE_HEADER_SIZE = 12;
const EMF = { signatureAt: 40, textRecords: [83, 84], lengthAt: 44 };
/** In each record that draws text, by its type, where the text's length is. */
const WMF_LENGTH_OFFSETS = new Map([
  [0x0521, 6],
  [0x0a32, 10],
]);
const WMF = { placeableSignature: '\xd7\xcd\xc6\x9a', placeableSize: 22, headerSize: 18 };

/** Its first chunk is extended (VP8X), lossless (VP8L) or lossy. The first two state each side less one. */
function sizeOfWebp(data: Buffer): { width: number; height: number } {
  const kind = data.toString('latin1', 15, 16);
  if (kind === 'X') return { width: u16(data, 24) + 1, height: u16(data, 27) + 1 };
  if (kind !== 'L') return { width: u16(data, 26) & 0x3fff, height: u16(data, 28) & 0x3fff };
  return { width: (u32(data, 21) & 0x3fff) + 1, height: ((u32(data, 21) >> 14) & 0x3fff) + 1 };
}

/** Nothing for any other format. */
export function undecodedHeaderOf(bytes: Uint8Array): { format: string; width: number; height: number } | undefined {
  const data = asBuffer(bytes);
  if (startsWith(data, 'GIF8')) return { format: 'GIF', width: u16(data, 6), height: u16(data, 8) };
  if (startsWith(data.subarray(8), 'WEBPVP8')) return { format: 'WebP', ...sizeOfWebp(data) };
  if (!startsWith(data, 'BM')) return undefined;
  if (u32(data, 14) === BMP_CORE_HEADER_SIZE) return { format: 'BMP', width: u16(data, 18), height: u16(data, 20) };
  // A negative height means that the first row is the top one.
  return { format: 'BMP', width: u32(data, 18), height: Math.abs(u32(data, 22) | 0) };
}

/** The number of characters that an EMF, WMF or SVG picture draws; 0 for any other format. */
export function charactersInMetafile(bytes: Uint8Array): number {
  const data = asBuffer(bytes);
  let count = 0;
  if (data.subarray(0, SVG_ROOT_WITHIN).includes('<svg')) {
    for (const [, text] of data.toString().matchAll(/<(?:text|tspan)\b[^<>]*>([^<]*)/g)) count += text.trim().length;
    return count;
  }
  if (startsWith(data.subarray(EMF.signatureAt), ' EMF')) {
    for (let at = 0; u32(data, at + 4) > 0; at += u32(data, at + 4))
      if (EMF.textRecords.includes(u32(data, at))) count += u32(data, at + EMF.lengthAt);
    return count;
  }
  const start = startsWith(data, WMF.placeableSignature) ? WMF.placeableSize : 0;
  // Sizes are in words of two bytes.
  if (2 * u16(data, start + 2) !== WMF.headerSize) return 0;
  for (let at = start + WMF.headerSize; u32(data, at) > 0; at += 2 * u32(data, at)) {
    const offset = WMF_LENGTH_OFFSETS.get(u16(data, at + 4));
    if (offset) count += u16(data, at + offset);
  }
  return count;
}
