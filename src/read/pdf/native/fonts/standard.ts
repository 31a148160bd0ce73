// The encodings that PDF predefines, and the metrics of the fourteen fonts that a file need not describe.
import { createRequire } from 'node:module';
import { inflateSync } from 'node:zlib';
import { once } from '../../../../model/memo.js';
import { textOfGlyphName } from './glyph-names.js';

/** The character of each code; U+0000 where there is none. */
export type Encoding = string;

const LATIN_1 = Buffer.from(Array.from({ length: 256 }, (_, code) => (code < 32 ? 0 : code)));
const ASCII = LATIN_1.toString('latin1', 0, 127);
const WINDOWS = `${ASCII}•€•‚ƒ„…†‡ˆ‰Š‹Œ•Ž••‘’“”•–—˜™š›œ•žŸ${LATIN_1.toString('latin1', 160).replace('\xad', '-')}`;
const STANDARD_UPPER = " ¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ `´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    ŁØŒº     æ   ı  łøœß";
export const STANDARD: Encoding =
  ASCII.replace("'", '’').replace('`', '‘').padEnd(160, '\0') + STANDARD_UPPER.replaceAll(' ', '\0');

const macRoman = once(() => new TextDecoder('macintosh').decode(LATIN_1));

export function encodingNamed(name: string): Encoding | undefined {
  if (name === 'WinAnsiEncoding') return WINDOWS;
  if (name === 'MacRomanEncoding') return macRoman();
  return name === 'StandardEncoding' ? STANDARD : undefined;
}

/** The package's own loader would also start a JavaScript inflater. */
function unpack(name: string): string {
  const packed = createRequire(import.meta.url)(`@pdf-lib/standard-fonts/lib/${name}.compressed.json`);
  return inflateSync(Buffer.from(packed, 'base64')).toString();
}

interface SymbolGlyph {
  text: string;
  name: string;
}

const symbolGlyphs = new Map<string, SymbolGlyph[]>();

/** By code, for Symbol or ZapfDingbats. */
export function glyphsOfSymbolFont(font: string): SymbolGlyph[] {
  let glyphs = symbolGlyphs.get(font);
  if (glyphs) return glyphs;
  const table: Record<string, [number, string]> = JSON.parse(unpack('all-encodings'))[font.toLowerCase()];
  glyphs = [];
  for (const [unicode, [code, name]] of Object.entries(table))
    glyphs[code] ??= { text: String.fromCharCode(Number(unicode)), name };
  symbolGlyphs.set(font, glyphs);
  return glyphs;
}

export const isSymbolFont = (standardName: string | undefined): standardName is 'Symbol' | 'ZapfDingbats' =>
  standardName === 'Symbol' || standardName === 'ZapfDingbats';

/** The standard font that a name stands for. */
export function standardFontOf(name: string): string | undefined {
  const match =
    /^(Helvetica|Arial|Courier|Times|Symbol|ZapfDingbats)(?:New|Roman|PS|MT|Bold|Italic|Oblique|[-, ])*$/.exec(name);
  if (!match || isSymbolFont(match[1])) return match?.[1];
  const family = match[1] === 'Arial' ? 'Helvetica' : match[1];
  const slant = family === 'Times' ? 'Italic' : 'Oblique';
  const style = (name.includes('Bold') ? 'Bold' : '') + (/Italic|Oblique/.test(name) ? slant : '');
  return style ? `${family}-${style}` : family.replace('Times', 'Times-Roman');
}

const widthTables = new Map<string, Map<string, number>>();

/** Thousandths of an em, by a glyph's text; for the symbol fonts, by its name. */
export function standardWidths(font: string): Map<string, number> {
  let widths = widthTables.get(font);
  if (widths) return widths;
  // Nine tenths of the file are kerning pairs, which come last and are not worth parsing.
  const metrics: { N: string; WX: number }[] = JSON.parse(`${unpack(font).split(',"KernPairs"')[0]}}`).CharMetrics;
  widths = new Map(metrics.map(({ N, WX }) => [(!isSymbolFont(font) && textOfGlyphName(N)) || N, WX]));
  widthTables.set(font, widths);
  return widths;
}
