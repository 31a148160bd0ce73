// Makes whole JPEG files of the pieces that a TIFF keeps: its strips, and the tables that they share.
import { type Directory, Tag } from './tags.js';

const MARKER = {
  frame: 0xc0,
  huffman: 0xc4,
  start: 0xd8,
  end: 0xd9,
  scan: 0xda,
  quantization: 0xdb,
  restartInterval: 0xdd,
};
const END = Uint8Array.of(0xff, MARKER.end);
const QUANTIZATION_SIZE = 64;
/** A Huffman table begins with the number of codes of each length. */
const CODE_LENGTHS = 16;

const twoBytes = (value: number): number[] => [value >> 8, value & 255];
const segment = (marker: number, body: number[]): number[] => [0xff, marker, ...twoBytes(body.length + 2), ...body];
const startsJpeg = (bytes: Uint8Array): boolean => bytes[0] === 0xff && bytes[1] === MARKER.start;

/** The header for a strip of TIFF 6.0's old JPEG, whose tags point to bare tables. */
function headerFromTags(file: Uint8Array, { values }: Directory, width: number, rows: number): Uint8Array {
  const components = values(Tag.oldJpegQuantization).slice(0, 3);
  const [across = 2, down = 2] = components.length > 1 ? values(Tag.chromaSubsampling) : [1, 1];
  const huffman = (id: number, at: number): number[] => {
    const size = file.subarray(at, at + CODE_LENGTHS).reduce((sum, count) => sum + count, CODE_LENGTHS);
    return segment(MARKER.huffman, [id, ...file.subarray(at, at + size)]);
  };
  const tables = components.flatMap((at, i) => [
    ...segment(MARKER.quantization, [i, ...file.subarray(at, at + QUANTIZATION_SIZE)]),
    ...huffman(i, values(Tag.oldJpegDcTables)[i]),
    ...huffman(0x10 | i, values(Tag.oldJpegAcTables)[i]),
  ]);
  const sampling = components.flatMap((_, i) => [i + 1, i === 0 ? (across << 4) | down : 0x11, i]);
  return Uint8Array.from([
    ...[0xff, MARKER.start, ...tables],
    ...segment(MARKER.restartInterval, twoBytes(values(Tag.oldJpegRestartInterval)[0] ?? 0)),
    ...segment(MARKER.frame, [8, ...twoBytes(rows), ...twoBytes(width), components.length, ...sampling]),
    ...segment(MARKER.scan, [components.length, ...components.flatMap((_, i) => [i + 1, 0x11 * i]), 0, 63, 0]),
  ]);
}

export function jpegOfStrip(
  strip: Uint8Array,
  file: Uint8Array,
  directory: Directory,
  width: number,
  rows: number,
): Uint8Array {
  if (!startsJpeg(strip)) return Buffer.concat([headerFromTags(file, directory, width, rows), strip, END]);
  // The shared tables are a JPEG file without a picture.
  const tables = Uint8Array.from(directory.values(Tag.jpegTables).slice(0, -END.length));
  return tables.length ? Buffer.concat([tables, strip.subarray(2)]) : strip;
}

/** An old-style JPEG that is stored as one file, or as one header and its strips. Nothing for any other picture. */
export function wholeJpegOf(file: Uint8Array, { values }: Directory): Uint8Array | undefined {
  const [[start], [length = 0], offsets, lengths] = [
    Tag.oldJpegOffset,
    Tag.oldJpegLength,
    Tag.stripOffsets,
    Tag.stripByteCounts,
  ].map(values);
  if (!start || !startsJpeg(file.subarray(start))) return undefined;
  const isApart = length > 0 && (offsets[0] < start || offsets[0] > start + length);
  if (!isApart) return Buffer.concat([file.subarray(start), END]);
  if (lengths.reduce((sum, each) => sum + each, 0) > file.length) throw new Error('its strips overlap');
  const strips = offsets.map((offset, i) => file.subarray(offset, offset + lengths[i]));
  return Buffer.concat([file.subarray(start, start + length), ...strips, END]);
}
