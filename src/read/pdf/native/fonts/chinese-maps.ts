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

function fromGbk(code: number): string {
  gbk ??= new TextDecoder('gbk');
  return usual(gbk.decode(code > 0xff ? Uint8Array.of(code >> 8, code) : Uint8Array.of(code)));
}

/** GB 2312 is the part of GBK in which both bytes are high. */
const fromGb2312 = (code: number): string => (code > 0xff && (code & 0xff) < 0xa1 ? usual('') : fromGbk(code));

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
