// TrueType and OpenType font programs: the tables cmap, post, head, loca and glyf.
import { once } from '../../../../../model/memo.js';
import { parseCff } from './cff.js';
import { type FontProgram, MAX_CALL_DEPTH, MAX_STEPS, type Outline } from './outline.js';
import { MAC_NAMES } from './standard-names.js';

const MAC_NAME_COUNT = 258;
const SYMBOL_AREA = 0xf000;
/** Ranges in a damaged table can claim billions. */
const MAX_MAPPED = 200_000;
const Point = { onCurve: 1, shortX: 2, shortY: 4, repeated: 8, sameX: 16, sameY: 32 } as const;
const Component = { words: 1, offsets: 2, scale: 8, more: 32, twoScales: 64, matrix: 128 } as const;
const EMPTY = Buffer.alloc(0);

function readTables(data: Buffer): Map<string, Buffer> {
  const tables = new Map<string, Buffer>();
  for (let i = 0, at = 12; i < data.readUInt16BE(4); i++, at += 16) {
    const start = data.readUInt32BE(at + 8);
    tables.set(data.toString('latin1', at, at + 4), data.subarray(start, start + data.readUInt32BE(at + 12)));
  }
  return tables;
}

/** The glyph of each code in one subtable of `cmap`. */
function readCharacterMap(table: Buffer): Map<number, number> {
  const glyphs = new Map<number, number>();
  let mapped = 0;
  const add = (first: number, last: number, glyphAt: (offset: number) => number): void => {
    for (let code = first; code <= last && mapped++ < MAX_MAPPED; code++) {
      const glyph = glyphAt(code - first);
      if (glyph > 0) glyphs.set(code, glyph);
    }
  };
  const word = (at: number): number => table.readUInt16BE(at);
  const format = word(0);
  if (format === 0) add(0, 255, (k) => table[6 + k]);
  if (format === 6) add(word(6), word(6) + word(8) - 1, (k) => word(10 + 2 * k));
  for (let at = 14, step = word(6); format === 4 && at < 14 + step; at += 2) {
    const [start, delta, offset] = [1, 2, 3].map((column) => word(at + 2 + column * step));
    const listed = (k: number): number => word(at + 2 + 3 * step + offset + 2 * k);
    add(
      start,
      Math.min(word(at), 0xfffe),
      (k) => (offset ? listed(k) && listed(k) + delta : start + k + delta) & 0xffff,
    );
  }
  for (let at = 16, left = format === 12 ? table.readUInt32BE(12) : 0; left > 0; left--, at += 12)
    add(table.readUInt32BE(at), Math.min(table.readUInt32BE(at + 4), 0x10ffff), (k) => table.readUInt32BE(at + 8) + k);
  return glyphs;
}

/** The first of the given subtables, each named "platform,encoding", that the font has. */
function findCharacterMap(cmap: Buffer | undefined, wanted: string[]): Map<number, number> {
  const starts = new Map<string, number>();
  for (let i = 0, at = 4; cmap && i < cmap.readUInt16BE(2); i++, at += 8)
    starts.set(`${cmap.readUInt16BE(at)},${cmap.readUInt16BE(at + 2)}`, cmap.readUInt32BE(at + 4));
  const found = wanted.find((key) => starts.has(key));
  return cmap && found ? readCharacterMap(cmap.subarray(starts.get(found))) : new Map();
}

function readNames(post: Buffer | undefined): (string | undefined)[] {
  if (post?.readUInt32BE(0) !== 0x20000) return [];
  const count = post.readUInt16BE(32);
  const own: string[] = [];
  for (let at = 34 + 2 * count; at < post.length; at += post[at] + 1)
    own.push(post.toString('latin1', at + 1, at + 1 + post[at]));
  return Array.from({ length: count }, (_, glyph) => {
    const index = post.readUInt16BE(34 + 2 * glyph);
    return index < MAC_NAME_COUNT ? MAC_NAMES[index] : own[index - MAC_NAME_COUNT];
  });
}

/** In font units. A control point is replaced by the middle of its curve. */
function simpleOutline(glyph: Buffer, contours: number): Outline {
  const ends = Array.from({ length: contours }, (_, i) => glyph.readUInt16BE(10 + 2 * i) + 1);
  const count = Math.min(ends.at(-1) ?? 0, MAX_STEPS);
  if (ends.some((end, i) => end < ends[i - 1])) throw new RangeError('contours out of order');
  let at = 12 + 2 * contours + glyph.readUInt16BE(10 + 2 * contours);
  const flags: number[] = [];
  while (flags.length < count) {
    const flag = glyph.readUInt8(at++);
    for (let copies = flag & Point.repeated ? glyph.readUInt8(at++) : 0; copies >= 0; copies--) flags.push(flag);
  }
  const coordinates = (short: number, same: number): number[] => {
    let value = 0;
    return flags.map((flag) => {
      if (flag & short) value += glyph.readUInt8(at++) * (flag & same ? 1 : -1);
      else if (!(flag & same)) {
        value += glyph.readInt16BE(at);
        at += 2;
      }
      return value;
    });
  };
  const xs = coordinates(Point.shortX, Point.sameX);
  const ys = coordinates(Point.shortY, Point.sameY);
  const pull = (axis: number[], point: number, towards: number): number =>
    (axis[towards] - axis[point]) / (flags[towards] & Point.onCurve ? 4 : 8);
  return ends.map((end, contour) => {
    const start = ends[contour - 1] ?? 0;
    const last = Math.min(end, flags.length) - 1;
    const points: number[] = [];
    for (let i = start; i <= last; i++) {
      const before = i > start ? i - 1 : last;
      const after = i < last ? i + 1 : start;
      if (flags[i] & Point.onCurve) points.push(xs[i], ys[i]);
      else
        points.push(
          xs[i] + (pull(xs, i, before) + pull(xs, i, after)),
          ys[i] + (pull(ys, i, before) + pull(ys, i, after)),
        );
    }
    return points;
  });
}

function drawGlyph(tables: Map<string, Buffer>, wanted: number): Outline {
  const [head, loca, glyf] = ['head', 'loca', 'glyf'].map((name) => tables.get(name) ?? EMPTY);
  const offset = (i: number): number =>
    head.readInt16BE(50) ? loca.readUInt32BE(4 * i) : 2 * loca.readUInt16BE(2 * i);
  let parts = 0;

  function draw(index: number): Outline {
    if (++parts > 2 * MAX_CALL_DEPTH) throw new RangeError('an endless composite glyph');
    const glyph = glyf.subarray(offset(index), offset(index + 1));
    if (glyph.length === 0) return [];
    if (glyph.readInt16BE(0) >= 0) return simpleOutline(glyph, glyph.readInt16BE(0));
    const outline: Outline = [];
    for (let at = 10, flags: number = Component.more; flags & Component.more; ) {
      flags = glyph.readUInt16BE(at);
      const part = draw(glyph.readUInt16BE(at + 2));
      const size = flags & Component.words ? 2 : 1;
      const [dx, dy] = [0, size].map((k) => (flags & Component.offsets ? glyph.readIntBE(at + 4 + k, size) : 0));
      at += 4 + 2 * size;
      const count = flags & Component.matrix ? 4 : flags & Component.twoScales ? 2 : flags & Component.scale ? 1 : 0;
      const m = Array.from({ length: count }, (_, k) => glyph.readInt16BE(at + 2 * k) / 0x4000);
      const [a, b, c, d] = count === 4 ? m : [m[0] ?? 1, 0, 0, m.at(-1) ?? 1];
      at += 2 * count;
      for (const p of part)
        outline.push(p.map((v, i) => (i % 2 ? b * p[i - 1] + d * v + dy : a * v + c * p[i + 1] + dx)));
    }
    return outline;
  }

  const unitsPerEm = head.readUInt16BE(18);
  return draw(wanted).map((contour) => contour.map((value) => value / unitsPerEm));
}

export function parseTrueType(data: Buffer): FontProgram {
  const tables = readTables(data);
  const cff = tables.get('CFF ');
  if (cff) return parseCff(cff);
  const byCode = once(() => findCharacterMap(tables.get('cmap'), ['3,0', '1,0']));
  const byCharacter = once(() => findCharacterMap(tables.get('cmap'), ['3,10', '0,4', '3,1', '0,3']));
  // Reversed, so that the lowest of a glyph's characters wins.
  const characters = once(() => new Map([...byCharacter()].reverse().map(([character, glyph]) => [glyph, character])));
  const names = once(() => readNames(tables.get('post')));
  return {
    glyphOfCode: (code) => byCode().get(SYMBOL_AREA + code) ?? byCode().get(code),
    glyphOfName: (name) => (names().includes(name) ? names().indexOf(name) : undefined),
    glyphOfCharacter: (character) => byCharacter().get(character),
    characterOf: (glyph) => characters().get(glyph),
    hasMacCodes: once(() => findCharacterMap(tables.get('cmap'), ['1,0']).size > 0),
    nameOf: (glyph) => names()[glyph],
    outlineOf: (glyph) => drawGlyph(tables, glyph),
  };
}
