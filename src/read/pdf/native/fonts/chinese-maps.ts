// The predefined CMaps of simplified Chinese. Their codes are GBK or Unicode, so the text needs no table; the glyph's
// number is needed only for its width, and only those of ASCII differ from the rest.
import { Unsupported } from '../unsupported.js';
import { TWO_BYTES } from './font.js';

export interface ChineseMap {
  leastLead: number;
  textOf(code: number): string;
  /** In Adobe-GB1, of a printable ASCII code. */
  glyphOf(code: number): number;
}

export const LAST_GBK_GLYPH = 22_126;
const HALF_WIDTH_SPACE = 7716;
const proportional = (code: number): number => code - 31;
const halfWidth = (code: number): number => (code === 32 ? HALF_WIDTH_SPACE : code + 781);

export const isAsciiGlyph = (glyph: number): boolean =>
  glyph <= proportional(126) || (glyph >= halfWidth(33) && glyph <= halfWidth(126)) || glyph === HALF_WIDTH_SPACE;

/** ASCII, and the characters that every map has and gives a full-width glyph. */
const USUAL = /^[ -~\u4e00-\u9fa5\u3000-\u3003\u3008-\u3011\uff01-\uff5e—‘’“”…×÷±°℃‰§①-⑩Ⅰ-Ⅻ○●□■△▲◇◆☆★※→←↑↓≤≥√]$/;

function usual(text: string): string {
  if (!USUAL.test(text)) throw new Unsupported('a rare character in a predefined CMap');
  return text;
}

let gbk: InstanceType<typeof TextDecoder> | undefined;

function decodeGbk(code: number): string {
  gbk ??= new TextDecoder('gbk');
  return gbk.decode(code > 0xff ? Uint8Array.of(code >> 8, code) : Uint8Array.of(code));
}

const fromGbk = (code: number): string => usual(decodeGbk(code));

/** GB 2312 is the part of GBK in which both bytes are high. */
const fromGb2312 = (code: number): string => (code > 0xff && (code & 0xff) < 0xa1 ? usual('') : fromGbk(code));

/** Where the glyphs of Adobe-GB1 follow the codes of GB 2312: the first glyph, its code, and how many there are. */
const GB2312_RANGES = [
  [96, 0xa1a1, 94],
  [190, 0xa2b1, 50],
  [240, 0xa2e5, 10],
  [250, 0xa2f1, 12],
  [262, 0xa3a1, 94],
  [525, 0xa6a1, 24],
  [549, 0xa6c1, 24],
  [940, 0xb0a1, 3755],
  [4695, 0xd8a1, 3008],
];
const ROW_LENGTH = 94;

/** The character of a glyph of Adobe-GB1, for a font without ToUnicode, such as XeTeX's Fandol. */
export function textOfChineseGlyph(glyph: number): string {
  if (glyph <= proportional(126)) return String.fromCharCode(glyph + 31);
  if (isAsciiGlyph(glyph)) return glyph === HALF_WIDTH_SPACE ? ' ' : String.fromCharCode(glyph - 781);
  const range = GB2312_RANGES.find(([first, , count]) => glyph >= first && glyph < first + count);
  if (!range) return usual('');
  const offset = glyph - range[0];
  return decodeGbk(range[1] + (Math.floor(offset / ROW_LENGTH) << 8) + (offset % ROW_LENGTH));
}

const UNICODE: ChineseMap = {
  leastLead: TWO_BYTES,
  textOf: (code) => usual(String.fromCharCode(code)),
  glyphOf: proportional,
};

export const CHINESE_MAPS = new Map<string, ChineseMap>([
  ['GBK-EUC-H', { leastLead: 0x81, textOf: fromGbk, glyphOf: halfWidth }],
  ['GBKp-EUC-H', { leastLead: 0x81, textOf: fromGbk, glyphOf: proportional }],
  ['GB-EUC-H', { leastLead: 0xa1, textOf: fromGb2312, glyphOf: halfWidth }],
  ['UniGB-UCS2-H', UNICODE],
  ['UniGB-UTF16-H', UNICODE],
]);
