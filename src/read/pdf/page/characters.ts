// Mends the characters that fonts report, so that text can be searched and compared.

import { pairs } from './symbol-fonts.js';

export { isDingbats } from './symbol-fonts.js';

/** Accents that stand alone, and their combining forms. */
const ACCENTS = pairs(
  '`\u0300´\u0301ˆ\u0302˜\u0303¯\u0304ˉ\u0304˘\u0306˙\u0307¨\u0308˚\u030a˝\u030bˇ\u030c¸\u0327˛\u0328',
);

/** Radicals, ligatures, presentation forms and compatibility ideographs. */
const COMPATIBILITY = /[\u2e80-\u2fdf\uf900-\ufdff\ufe10-\ufe19\ufe30-\ufe44\ufe70-\ufefe]/g;
/** Simplified radicals have no decomposition, though fonts use them for the characters that they look like. */
const RADICALS = pairs(
  '⺠民⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻬齐⻮齿⻰龙⻳龟',
);
const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]/;

/** What a character is to the steps that mend and cut text. Bits, so that a run of glyphs can say which kinds it has. */
export enum Kind {
  /** It needs no mending, as nearly all do. */
  plain = 1,
  space = 2,
  unreadable = 4,
  /** An ASCII letter or digit. */
  alphanumeric = 8,
  softHyphen = 16,
  /** From the CJK radicals up: Chinese, private use, presentation forms and the higher planes. */
  high = 32,
  /** Private use, but for the codes of symbol fonts, which have tables of their own. */
  private = 64,
  fullWidthAscii = 128,
}

/** The one entry for all codes beyond the Basic Multilingual Plane. */
const ASTRAL = 0x10000;
/** A range overrides those before it. */
const RANGES: [first: number, last: number, kind: number][] = [
  [0x00, 0x9f, Kind.unreadable],
  [0x09, 0x0a, Kind.unreadable | Kind.space],
  [0x0d, 0x0d, Kind.unreadable | Kind.space],
  [0x21, 0x7e, Kind.plain],
  [0x30, 0x39, Kind.plain | Kind.alphanumeric],
  [0x41, 0x5a, Kind.plain | Kind.alphanumeric],
  // The grave accent may stand over a letter.
  [0x60, 0x60, 0],
  [0x61, 0x7a, Kind.plain | Kind.alphanumeric],
  [0xad, 0xad, Kind.softHyphen],
  [0xc0, 0x2af, Kind.plain],
  [0x370, 0x52f, Kind.plain],
  [0x2000, 0x200a, Kind.space],
  [0x2010, 0x2027, Kind.plain],
  [0x2e80, ASTRAL, Kind.high],
  [0x3001, 0xd7ff, Kind.high | Kind.plain],
  [0xd800, 0xdfff, Kind.high | Kind.unreadable],
  [0xe000, 0xefff, Kind.high | Kind.private],
  [0xf100, 0xf8ff, Kind.high | Kind.private],
  [0xff01, 0xffef, Kind.high | Kind.plain],
  [0xff01, 0xff5e, Kind.high | Kind.plain | Kind.fullWidthAscii],
  [0xfffd, 0xffff, Kind.high | Kind.unreadable],
];
const KINDS = new Uint8Array(ASTRAL + 1);
for (const [first, last, kind] of RANGES) KINDS.fill(kind, first, last + 1);
for (const code of [0x20, 0xa0, 0x2028, 0x2029, 0x202f, 0x205f]) KINDS[code] = Kind.space;
for (const code of [0x3000, 0xf020]) KINDS[code] |= Kind.space;

/** The `Kind` bits of a code. A negative one, of a glyph without a character, is unreadable as U+0000 is. */
export const kindOf = (code: number): number => KINDS[code < 0 ? 0 : code > 0xffff ? ASTRAL : code];

export const isSpace = (code: number): boolean => (kindOf(code) & Kind.space) !== 0;

/** Zero-width spaces and direction marks. */
export const isIgnorable = (code: number): boolean =>
  code === 0x200b || code === 0xfeff || code === 0x200e || code === 0x200f || (code >= 0x202a && code <= 0x202e);

export const isUnreadable = (code: number): boolean => (kindOf(code) & Kind.unreadable) !== 0 || code > 0x10ffff;

export const combiningForm = (code: number): string | undefined =>
  code < 0x60 || code > 0x2dd ? undefined : ACCENTS.get(code);

/** In a right-to-left script, if only as its digit. */
export const isRightToLeftCode = (code: number): boolean =>
  (code >= 0x590 && code < 0x900) || (code >= 0xfb1d && code < 0xfeff);

export const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

export function plainForms(text: string): string {
  return text.replace(
    COMPATIBILITY,
    (form) => RADICALS.get(form.charCodeAt(0)) ?? form.normalize('NFKC').replaceAll(' ', ''),
  );
}

/** A letter with an accent; TeX takes the dot off an i or j to make room. */
export const accented = (letter: string, mark: string): string =>
  ((letter === 'ı' ? 'i' : letter === 'ȷ' ? 'j' : letter) + mark).normalize('NFC');

/** Text from the file's structure, such as a title, on one line. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
