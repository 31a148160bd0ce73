// The Compact Font Format (Adobe's Technical Note 5176).
import { cached } from '../../../../../model/memo.js';
import type { FontProgram } from './outline.js';
import { CFF_STRINGS, STANDARD_NAMES } from './standard-names.js';
import { drawCharstring, type Index } from './type2.js';

const STANDARD_STRING_COUNT = 391;
/** The operators of a DICT. Escaped ones are numbered from 1200. */
const Key = {
  charset: 15,
  encoding: 16,
  charstrings: 17,
  private: 18,
  subroutines: 19,
  matrix: 1207,
  registry: 1230,
  fontDicts: 1236,
  fontDictSelect: 1237,
} as const;
/** A smaller offset of a charset or an encoding names a predefined one. */
const LEAST_OFFSET = 3;
const HAS_SUPPLEMENTS = 0x80;

type Dict = Map<number, number[]>;

function readIndex(data: Buffer, start: number): Index & { end: number } {
  const count = data.readUInt16BE(start);
  const size = count > 0 ? data.readUInt8(start + 2) : 0;
  const offset = (i: number): number => start + 2 + (count + 1) * size + data.readUIntBE(start + 3 + i * size, size);
  return {
    count,
    end: count > 0 ? offset(count) : start + 2,
    at(i) {
      if (!(Number.isInteger(i) && i >= 0 && i < count)) throw new RangeError('no such entry');
      return data.subarray(offset(i), offset(i + 1));
    },
  };
}

const NO_SUBROUTINES = readIndex(Buffer.alloc(2), 0);
const NIBBLES = [...'0123456789.E', 'E-', '', '-', ''];

function readDict(data: Buffer): Dict {
  const dict: Dict = new Map();
  const operands: number[] = [];
  for (let at = 0; at < data.length; ) {
    const byte = data[at++];
    if (byte <= 21) dict.set(byte === 12 ? 1200 + data[at++] : byte, operands.splice(0));
    else if (byte === 28 || byte === 29) {
      const length = byte === 28 ? 2 : 4;
      operands.push(data.readIntBE(at, length));
      at += length;
    } else if (byte === 30) {
      let real = '';
      do real += NIBBLES[data.readUInt8(at) >> 4] + NIBBLES[data[at] & 15];
      while ((data[at++] & 15) !== 15);
      operands.push(Number(real));
    } else if (byte >= 251) operands.push(-(byte - 251) * 256 - data[at++] - 108);
    else if (byte >= 247) operands.push((byte - 247) * 256 + data[at++] + 108);
    else operands.push(byte - 139);
  }
  return dict;
}

/** Each glyph's string number or, in a CID-keyed font, its CID. */
function readCharset(data: Buffer, start: number, count: number): number[] {
  if (start < LEAST_OFFSET) return Array.from({ length: count }, (_, glyph) => glyph);
  const format = data.readUInt8(start);
  const ids = [0];
  for (let at = start + 1; ids.length < count; at += 2 + format) {
    const first = data.readUInt16BE(at);
    const more = format === 0 ? 0 : data.readUIntBE(at + 2, format);
    for (let k = 0; k <= more && ids.length < count; k++) ids.push(first + k);
  }
  return ids;
}

/** The glyph of each code. */
function readEncoding(data: Buffer, start: number, charset: number[]): Map<number, number> {
  const glyphs = new Map<number, number>();
  const format = data.readUInt8(start);
  let at = start + 2;
  for (let left = data.readUInt8(start + 1), glyph = 1; left > 0; left--) {
    const first = data.readUInt8(at++);
    const more = format & 1 ? data.readUInt8(at++) : 0;
    for (let k = 0; k <= more; k++) glyphs.set(first + k, glyph++);
  }
  for (let left = format & HAS_SUPPLEMENTS ? data.readUInt8(at++) : 0; left > 0; left--, at += 3)
    glyphs.set(data.readUInt8(at), charset.indexOf(data.readUInt16BE(at + 1)));
  return glyphs;
}

/** Which of a CID-keyed font's dictionaries a glyph uses. */
function selectFontDict(data: Buffer, start: number, glyph: number): number {
  if (data.readUInt8(start) === 0) return data.readUInt8(start + 1 + glyph);
  let at = start + 3;
  while (data.readUInt16BE(at + 3) <= glyph) at += 3;
  return data.readUInt8(at + 2);
}

const first = (dict: Dict, key: number): number => dict.get(key)?.[0] ?? 0;

function subroutinesOf(data: Buffer, font: Dict): Index {
  const [length = 0, start = 0] = font.get(Key.private) ?? [];
  const offset = first(readDict(data.subarray(start, start + length)), Key.subroutines);
  return offset ? readIndex(data, start + offset) : NO_SUBROUTINES;
}

export function parseCff(data: Buffer): FontProgram {
  const tops = readIndex(data, readIndex(data, data.readUInt8(2)).end);
  const strings = readIndex(data, tops.end);
  const globalSubroutines = readIndex(data, strings.end);
  const top = readDict(tops.at(0));
  const charstrings = readIndex(data, first(top, Key.charstrings));
  const charset = readCharset(data, first(top, Key.charset), charstrings.count);
  const isCidKeyed = top.has(Key.registry);
  let encoding: Map<number, number> | undefined;
  let byName: Map<string | undefined, number> | undefined;

  /** By the number of a CID-keyed font's dictionary. */
  const subfontOf = cached((selected: number) => {
    const font = isCidKeyed ? readDict(readIndex(data, first(top, Key.fontDicts)).at(selected)) : top;
    // Of a CID-keyed font's two matrices, one is usually the identity.
    const unit = [top, font].map((dict) => first(dict, Key.matrix)).find((scale) => scale > 0 && scale < 1);
    return { subroutines: subroutinesOf(data, font), unit: unit ?? 0.001 };
  });

  function nameOf(glyph: number): string | undefined {
    const id = charset[glyph];
    if (isCidKeyed || id === undefined) return undefined;
    return id < STANDARD_STRING_COUNT ? CFF_STRINGS[id] : strings.at(id - STANDARD_STRING_COUNT).toString('latin1');
  }

  function glyphOfName(name: string): number | undefined {
    byName ??= new Map(charset.map((_, glyph) => [nameOf(glyph), glyph]));
    return byName.get(name);
  }

  return {
    nameOf,
    glyphOfName,
    glyphOfCid: isCidKeyed ? (cid) => (charset.includes(cid) ? charset.indexOf(cid) : undefined) : undefined,
    glyphOfCode(code) {
      if (first(top, Key.encoding) < LEAST_OFFSET) return glyphOfName(STANDARD_NAMES.get(code) ?? '');
      encoding ??= readEncoding(data, first(top, Key.encoding), charset);
      return encoding.get(code);
    },
    outlineOf(glyph) {
      const selected = isCidKeyed ? selectFontDict(data, first(top, Key.fontDictSelect), glyph) : 0;
      const { subroutines, unit } = subfontOf(selected);
      return drawCharstring(charstrings.at(glyph), subroutines, globalSubroutines, unit);
    },
  };
}
