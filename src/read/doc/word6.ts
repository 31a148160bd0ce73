// Word 6 and 95 are laid out much as Word 97 is, but have shorter property codes, and text in a code page.

import { slice, u8, u16 } from '../container/bytes.js';
import { decoderForCodePage } from '../container/encoding.js';
import { codePageOfCharset, codePageOfLanguage } from '../flow/code-pages.js';
import { CELL_SIZE, type Font } from './properties.js';
import type { WordStreams } from './streams.js';

/** The codes of the properties with an operand of each fixed size. Any other operand states its own. */
const CODES_BY_SIZE: Record<number, string> = {
  0: '0 52 83',
  1: '4-11 13 14 24 25 29 37 44 50 51 65-67 71 75 85-92 94 98 100 102 104 117-119 131 132 138 139 142 143 146 147 150-153 158 159 162 163 185 186',
  2: '2 16-19 21 22 26-28 30-36 38-43 45-49 69 72 80 93 96 97 99 101 107 109-112 121-124 140 141 144 145 148 149 154-157 160 161 164-171 182-184 189 195 197 198',
  3: '73 95 136 137',
  4: '20 70 192 194 196 200',
  5: '193 199',
  12: '187',
};

const OPERAND_SIZES = new Map(
  Object.entries(CODES_BY_SIZE).flatMap(([size, codes]) =>
    codes.split(' ').flatMap((range) => {
      const [first, last = first] = range.split('-').map(Number);
      return Array.from({ length: last - first + 1 }, (_, index): [number, number] => [first + index, Number(size)]);
    }),
  ),
);

/** The properties that are read, and have the same operand in Word 97. */
const MODERN_CODES: Record<number, number> = {
  5: 0x2461,
  24: 0x2416,
  25: 0x2417,
  65: 0x0800,
  80: 0x4a30,
  85: 0x0835,
  86: 0x0836,
  87: 0x0837,
  92: 0x083c,
  93: 0x4a4f,
  94: 0x2a3e,
  99: 0x4a43,
  104: 0x2a48,
  143: 0x300a,
  153: 0x3014,
  186: 0x3404,
};
const SYMBOL = { old: 74, modern: 0x6a09 };
const ROW = { oldest: 188, old: 190, modern: 0xd608 };

const pair = (value: number): number[] => [value & 0xff, value >> 8];

/** Of what describes each cell, only the flags that merge it with its neighbour are kept. */
function modernRow(operand: Buffer, cellSize: number): number[] {
  const count = u8(operand, 0);
  const cellsAt = 3 + 2 * count;
  const row = Buffer.alloc(cellsAt + CELL_SIZE * count);
  operand.copy(row, 0, 0, cellsAt);
  for (let cell = 0; cell < count; cell++) row[cellsAt + CELL_SIZE * cell] = u8(operand, cellsAt + cellSize * cell) & 3;
  return [...pair(ROW.modern), ...pair(row.length + 1), ...row];
}

/** A list of properties as Word 97 would have written it. */
export function modernised(list: Buffer): Buffer {
  const bytes: number[] = [];
  for (let at = 0; at < list.length; ) {
    const code = list[at++];
    const isRow = code === ROW.old || code === ROW.oldest;
    const size = isRow ? u16(list, at) + 1 : (OPERAND_SIZES.get(code) ?? u8(list, at) + 1);
    if (MODERN_CODES[code]) bytes.push(...pair(MODERN_CODES[code]), ...slice(list, at, size));
    else if (code === SYMBOL.old) bytes.push(...pair(SYMBOL.modern), ...slice(list, at + 1, 3), 0);
    else if (isRow) bytes.push(...modernRow(slice(list, at + 2, size - 2), code === ROW.old ? 10 : 6));
    at += size;
  }
  return Buffer.from(bytes);
}

const MACINTOSH_TEXT = 256;
const MAC_ROMAN = 10000;

/** A font that states no character set has that of the file's language, or else of its first font. */
export function fontsOfWord6(streams: WordStreams): Font[] {
  const table = streams.structure('fonts');
  const stated = u16(streams.main, 20) === MACINTOSH_TEXT ? MAC_ROMAN : codePageOfLanguage(u16(streams.main, 6));
  const fonts: Font[] = [];
  for (let at = 2; at < table.length; at += 1 + u8(table, at)) {
    const codePage = codePageOfCharset(u8(table, at + 4)) ?? stated ?? fonts[0]?.codePage;
    const name = decoderForCodePage(codePage).decode(table.subarray(at + 6, at + 1 + u8(table, at)));
    fonts.push({ name: name.split('\0')[0], codePage });
  }
  return fonts;
}

/** `units` has a character for each byte or, from the Asian editions, for each pair of bytes. */
export function decodeWord6(units: string, codePage: number | undefined, inPairs: boolean): string {
  if (!/[^\0-~]/.test(units)) return units;
  const decoder = decoderForCodePage(codePage);
  if (!inPairs) return decoder.decode(Buffer.from(units, 'latin1'));
  // A pair is a double-byte character, or a Western one with a flag.
  const western = decoderForCodePage();
  return units.replace(/[^\0-~]/g, (unit) => {
    const [low, high] = pair(unit.charCodeAt(0));
    return high > 0x80 ? decoder.decode(Uint8Array.of(high, low)) : western.decode(Uint8Array.of(low));
  });
}
