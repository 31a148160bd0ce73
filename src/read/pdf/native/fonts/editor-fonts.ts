// Symbol and MT Extra, the fonts of equation editors, by the numbers that their glyphs have in Windows.
import { glyphsOfSymbolFont, standardWidths } from './standard.js';

const SYMBOL_AREA = 0xf000;
/** In thousandths of an em. */
const SAME_WIDTH = 3;
/** Symbol's glyphs are in the order of their codes, in two runs. */
const SYMBOL_RUNS = { lastOfFirst: 97, firstOffset: 29, secondOffset: 63 };
/** MT Extra's glyphs for the codes g to w. The lower numbers differ between its versions. */
const EXTRA_RUN = { first: 60, last: 76, offset: 43 };
const EXTRA_RING = { glyph: 118, code: 0xd1 };

/** The glyph's code in the private area, if its width shows that the font's glyphs were not numbered anew. */
export function textOfSymbolGlyph(glyph: number, width: number): string | undefined {
  const code = glyph + (glyph <= SYMBOL_RUNS.lastOfFirst ? SYMBOL_RUNS.firstOffset : SYMBOL_RUNS.secondOffset);
  const usual = standardWidths('Symbol').get(glyphsOfSymbolFont('Symbol')[code]?.name);
  return usual && Math.abs(usual - width) < SAME_WIDTH ? String.fromCharCode(SYMBOL_AREA + code) : undefined;
}

/** The glyph's code in the private area. */
export function textOfMtExtraGlyph(glyph: number): string | undefined {
  if (glyph === EXTRA_RING.glyph) return String.fromCharCode(SYMBOL_AREA + EXTRA_RING.code);
  const isListed = glyph >= EXTRA_RUN.first && glyph <= EXTRA_RUN.last;
  return isListed ? String.fromCharCode(SYMBOL_AREA + glyph + EXTRA_RUN.offset) : undefined;
}
