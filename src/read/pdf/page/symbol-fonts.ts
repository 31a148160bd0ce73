// Symbol fonts draw their shapes at the codes of ordinary letters, or at those codes plus 0xF000.
import { remembering } from '../../../model/memo.js';
import { shapesOf } from '../../flow/symbols.js';

const BULLET = '•';
const SYMBOL_AREA = 0xf000;

/** A map from the code of each first character to the second. */
export function pairs(text: string): Map<number, string> {
  const map = new Map<number, string>();
  for (let i = 0; i < text.length; i += 2) map.set(text.charCodeAt(i), text[i + 1]);
  return map;
}

/** Squares that open list items. In a word processor's form the same glyphs are tick boxes. */
const WINGDINGS_SQUARES = pairs('o□p□q❑r❒\xe8➔');
const WINGDINGS_3 = pairs('!←"→#↑$↓f←g→h↑i↓p▲q▼r△s▽t◀u▶v◁w▷|◂}▸\x81▲\x82▼\x83◀\x84▶');
/** Where ZapfDingbats leaves the order of Unicode's Dingbats block, which was made from it. */
const ZAPF_EXCEPTIONS = pairs('%☎*☛+☞H★l●n■s▲t▼u◆w◗\xa8♣\xa9♦\xaa♥\xab♠\xd5→\xd6↔\xd7↕');
/** The pieces of Symbol's tall brackets. */
const SYMBOL_PIECES = pairs(
  '\xbe—\xe6⎛\xe7⎜\xe8⎝\xe9⎡\xea⎢\xeb⎣\xec⎧\xed⎨\xee⎩\xef⎪\xf6⎞\xf7⎟\xf8⎠\xf9⎤\xfa⎥\xfb⎦\xfc⎫\xfd⎬\xfe⎭',
);

function zapfShape(code: number): string | undefined {
  if (code >= 0xac && code <= 0xb5) return String.fromCharCode(0x2460 + code - 0xac);
  return (
    ZAPF_EXCEPTIONS.get(code) ??
    (code === 0x7f || (code >= 0x80 && code <= 0xa0)
      ? undefined
      : String.fromCharCode(0x2700 + code - (code < 0x80 ? 0x20 : 0x40)))
  );
}

function shapeIn(font: string, code: number): string | undefined {
  const shape = shapesOf(String.fromCharCode(code), font);
  return shape.charCodeAt(0) === SYMBOL_AREA + code ? undefined : shape;
}

/** Whether the codes of this font's characters say nothing of what they show. */
export const isDingbats = remembering((fontName) => /w(?:ing|eb)dings/i.test(fontName));

/** The character that a symbol font shows for a code. A dingbat that has none is taken for a bullet. */
export function symbolOf(code: number, fontName: string): string {
  const low = code & 0xff;
  const own = String.fromCharCode(code);
  if (/wingdings.?3/i.test(fontName)) return WINGDINGS_3.get(low) ?? '▸';
  if (/wingdings.?2/i.test(fontName)) return shapeIn('wingdings 2', low) ?? BULLET;
  if (/wingdings/i.test(fontName)) return WINGDINGS_SQUARES.get(low) ?? shapeIn('wingdings', low) ?? BULLET;
  if (/webdings/i.test(fontName)) return shapeIn('webdings', low) ?? BULLET;
  if (/dingbats|monotype.?sorts/i.test(fontName)) return zapfShape(low) ?? BULLET;
  if (/symbol/i.test(fontName)) return SYMBOL_PIECES.get(low) ?? shapeIn('symbol', low) ?? own;
  if (/awesome|icon/i.test(fontName)) return own;
  // Word's bullets keep their codes when their font is replaced by another.
  return low === 0xb7 ? BULLET : ((low >= 0x9e ? shapeIn('wingdings', low) : undefined) ?? own);
}
