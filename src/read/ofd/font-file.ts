// The two things that are needed of a TrueType or OpenType font: each glyph's width, and the glyph of a character.
import { NO_BYTES, startsWith } from '../container/bytes.js';

// Past the end these are zero, which stands for no table, no width and no glyph.
const u16 = (bytes: Buffer, at: number): number => ((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0);
const u32 = (bytes: Buffer, at: number): number => u16(bytes, at) * 0x10000 + u16(bytes, at + 2);

const SEGMENT_MAP_FORMAT = 4;

export class FontFile {
  private readonly tables = new Map<string, Buffer>();
  private readonly segments: Buffer;

  /** Of a collection, the first font is taken. */
  constructor(readonly bytes: Buffer) {
    const start = startsWith(bytes, 'ttcf') ? u32(bytes, 12) : 0;
    const end = Math.min(bytes.length, start + 12 + 16 * u16(bytes, start + 4));
    for (let at = start + 12; at < end; at += 16) {
      const offset = u32(bytes, at + 8);
      this.tables.set(bytes.toString('latin1', at, at + 4), bytes.subarray(offset, offset + u32(bytes, at + 12)));
    }
    const maps = this.table('cmap');
    const all = Array.from({ length: u16(maps, 2) }, (_, i) => maps.subarray(u32(maps, 8 + 8 * i)));
    this.segments = all.find((map) => u16(map, 0) === SEGMENT_MAP_FORMAT) ?? NO_BYTES;
  }

  /** In ems. */
  widthOf(glyph: number): number | undefined {
    const [unitsAnEm, count] = [u16(this.table('head'), 18), u16(this.table('hhea'), 34)];
    return (unitsAnEm && u16(this.table('hmtx'), 4 * Math.min(glyph, count - 1)) / unitsAnEm) || undefined;
  }

  glyphOf(code: number): number | undefined {
    const map = this.segments;
    // Four arrays of this many bytes follow each other: the segments' ends, starts, shifts and offsets.
    const size = u16(map, 6);
    let [low, high] = [0, size >> 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (u16(map, 14 + 2 * middle) < code) low = middle + 1;
      else high = middle;
    }
    const [start, shift, offset] = [1, 2, 3].map((array) => u16(map, 16 + array * size + 2 * low));
    if (2 * low >= size || code < start) return undefined;
    const glyph = offset ? u16(map, 16 + 3 * size + 2 * low + offset + 2 * (code - start)) : code;
    return (glyph && (glyph + shift) & 0xffff) || undefined;
  }

  private table(tag: string): Buffer {
    return this.tables.get(tag) ?? NO_BYTES;
  }
}
