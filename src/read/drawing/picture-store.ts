// The pictures of doc, xls and ppt files ([MS-ODRAW] 2.2).
import { inflateSync } from 'node:zlib';
import type { Picture } from '../../model/blocks.js';
import { u16, u32 } from '../container/bytes.js';
import { ART, type ArtRecord, recordAt, recordIn, recordsIn } from './office-art.js';

const BITMAPS = new Map([
  [0xf01d, 'image/jpeg'],
  [0xf01e, 'image/png'],
  [0xf029, 'image/tiff'],
  [0xf02a, 'image/jpeg'],
]);
const METAFILES = new Map([
  [0xf01a, 'image/emf'],
  [0xf01b, 'image/wmf'],
  [0xf01c, 'image/pict'],
]);
const DIB = 0xf01f;
const BMP_FILE_HEADER_SIZE = 14;
const BIT_FIELDS = 3;
const LARGEST_METAFILE = 64 * 2 ** 20;
/** Before its name. */
const ENTRY_SIZE = 36;

/** A device-independent bitmap is a BMP file without its first header, which says where the pixels begin. */
function bmpOf(bitmap: Buffer): Picture {
  const [infoSize, bits] = [u32(bitmap, 0), u16(bitmap, 14)];
  const colors = u32(bitmap, 32) || (bits <= 8 ? 2 ** bits : 0);
  const masks = u32(bitmap, 16) === BIT_FIELDS ? 3 : 0;
  const header = Buffer.alloc(BMP_FILE_HEADER_SIZE, 0);
  header.write('BM');
  header.writeUInt32LE(header.length + bitmap.length, 2);
  header.writeUInt32LE(header.length + Math.min(bitmap.length, infoSize + 4 * (colors + masks)), 10);
  return { mediaType: 'image/bmp', data: Buffer.concat([header, bitmap]) };
}

function pictureIn({ type, instance, data }: ArtRecord): Picture | undefined {
  const content = data.subarray(instance & 1 ? 32 : 16);
  const [bitmap, metafile] = [BITMAPS.get(type), METAFILES.get(type)];
  if (bitmap) return { mediaType: bitmap, data: content.subarray(1) };
  if (type === DIB) return bmpOf(content.subarray(1));
  if (!metafile) return undefined;
  const stored = content.subarray(34);
  try {
    return {
      mediaType: metafile,
      data: content[32] === 0 ? inflateSync(stored, { maxOutputLength: LARGEST_METAFILE }) : stored,
    };
  } catch {
    return undefined;
  }
}

/** An entry holds its picture, or says where in `stream` it is. */
export function pictureOfEntry(entry: ArtRecord | undefined, stream?: Buffer): Picture | undefined {
  if (!entry || entry.data.length < ENTRY_SIZE) return undefined;
  const { data } = entry;
  const record = recordAt(data, ENTRY_SIZE + data[33]) ?? (stream && recordAt(stream, data.readUInt32LE(28)));
  return record && pictureIn(record);
}

/** Gives a picture by its number, from 1. */
export type PictureStore = (number: number) => Picture | undefined;

/** `drawings` begins with the record that all of a file's drawings share. */
export function pictureStoreOf(drawings: Buffer, stream?: Buffer): PictureStore {
  const entries = recordsIn(recordIn(recordAt(drawings, 0), ART.store));
  return (number) => pictureOfEntry(entries[number - 1], stream);
}
