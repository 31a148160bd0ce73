// Type 0 fonts whose codes number their glyphs, as nearly all embedded ones do, are Chinese text, or have an embedded CMap.
import { isMathFont } from '../../../../model/math.js';
import { isUnreadable } from '../../page/characters.js';
import type { PdfFile } from '../file/file.js';
import { asDict, type Dict } from '../file/objects.js';
import { Unsupported } from '../unsupported.js';
import { textOfCambriaGlyph } from './cambria-math.js';
import { CHINESE_MAPS, type ChineseMap, isAsciiGlyph, LAST_GBK_GLYPH, textOfChineseGlyph } from './chinese-maps.js';
import { type CidMap, parseCidMap } from './cid-map.js';
import { textOfMtExtraGlyph, textOfSymbolGlyph } from './editor-fonts.js';
import type { FontSources } from './embedded.js';
import { type CodeTable, TWO_BYTES } from './font.js';
import { textOfGlyphName } from './glyph-names.js';
import type { FontProgram, Outline } from './program/outline.js';
import { RangeMap } from './range-map.js';

/** Adobe's character collections, for which PDFium knows the character of every glyph number. */
const COLLECTIONS = ['GB1', 'CNS1', 'Japan1', 'Korea1', 'UCS'];
/** The fonts of equations, whose maps are often wrong, and whose glyphs' numbers are known. */
const KNOWN_BY_NUMBER = /^(?:Cambria.?Math|MT.?Extra|Symbol)/;

/** Some programs cut the codes of mathematical letters to 16 bits, which makes them Korean syllables. */
const withMathLetters = (text: string | undefined): string | undefined =>
  text?.replace(/[\ud400-\ud7ff]/g, (syllable) => String.fromCodePoint(0x10000 + syllable.charCodeAt(0)));

function widthsOf(glyphs: Dict): RangeMap<number> {
  const widths = new RangeMap<number>();
  const items = glyphs.list('W');
  for (let i = 0; i + 1 < items.length; ) {
    const first = Number(items[i++]);
    const next = items[i++];
    if (Array.isArray(next)) {
      widths.setRange(first, first + next.length - 1, (offset) => Number(glyphs.file.resolve(next[offset])) || 0);
    } else {
      const width = Number(items[i++]) || 0;
      widths.setRange(first, Number(next), () => width);
    }
  }
  return widths;
}

function chineseTable(map: ChineseMap, glyphs: Dict, toUnicode: RangeMap<string> | undefined): CodeTable {
  const widths = widthsOf(glyphs);
  const defaultWidth = glyphs.number('DW', 1000);
  if (widths.some(0, LAST_GBK_GLYPH, (width, glyph) => width !== defaultWidth && !isAsciiGlyph(glyph)))
    throw new Unsupported('widths that need a whole CMap');
  return {
    leastLead: map.leastLead,
    outlineOf: () => [],
    textOf(code) {
      // First, as it refuses the codes whose width is not sure.
      const text = map.textOf(code);
      return toUnicode?.get(code) || text;
    },
    widthOf: (code) => ((code < 0x7f ? widths.get(map.glyphOf(code)) : undefined) ?? defaultWidth) / 1000,
  };
}

function textInProgram(program: FontProgram, glyph: number): string | undefined {
  const character = program.characterOf?.(glyph);
  return character ? String.fromCodePoint(character) : textOfGlyphName(program.nameOf(glyph) ?? '');
}

const IDENTITY: CidMap = { leastLead: TWO_BYTES, cidOf: (code) => code };

function cidMapOf(file: PdfFile, font: Dict): CidMap {
  const encoding = font.get('Encoding');
  if (encoding === 'Identity-H' || encoding === 'Identity-V') return IDENTITY;
  const stream = asDict(encoding);
  if (!stream || stream.entries.has('UseCMap') || stream.number('WMode') > 0) throw new Unsupported('a rare CMap');
  return parseCidMap(file.dataOf(stream));
}

/** `glyphs` is the descendant font. */
export function compositeTable(file: PdfFile, font: Dict, glyphs: Dict, sources: FontSources): CodeTable {
  const { name, toUnicode, embedded } = sources;
  const encoding = font.name('Encoding');
  const chinese = CHINESE_MAPS.get(encoding);
  if (chinese) return chineseTable(chinese, glyphs, toUnicode);
  const { leastLead, cidOf } = cidMapOf(file, font);
  if (encoding === 'Identity-V' && glyphs.list('W2').length > 0) throw new Unsupported('vertical metrics');
  const [ascent = 880, advance = -1000] = glyphs.numbers('DW2');
  const ordering = glyphs.dict('CIDSystemInfo')?.text('Ordering') ?? '';
  const renumbering = glyphs.dict('CIDToGIDMap');
  let numbers: Buffer | undefined;
  const glyphOf = (program: FontProgram, code: number): number | undefined => {
    numbers ??= renumbering && file.dataOf(renumbering);
    const cid = cidOf(code);
    return program.glyphOfCid ? program.glyphOfCid(cid) : (numbers?.readUInt16BE(2 * cid) ?? cid);
  };
  const widths = widthsOf(glyphs);
  const defaultWidth = glyphs.number('DW', 1000);
  const widthOf = (code: number): number => widths.get(cidOf(code)) ?? defaultWidth;
  const outlineOf = (code: number): Outline => embedded.outlineOf((program) => glyphOf(program, code));
  const isMath = isMathFont(name);
  const family = KNOWN_BY_NUMBER.exec(name)?.[0];
  const mappedText = (code: number): string | undefined => {
    const mapped = isMath ? withMathLetters(toUnicode?.get(code)) : toUnicode?.get(code);
    if (!family) return mapped;
    if (family === 'Symbol') return mapped ?? textOfSymbolGlyph(cidOf(code), widthOf(code));
    if (family.startsWith('MT')) return textOfMtExtraGlyph(cidOf(code)) ?? mapped;
    return textOfCambriaGlyph(cidOf(code), mapped, () => outlineOf(code).length > 0);
  };
  return {
    leastLead,
    vertical: encoding === 'Identity-V' ? { ascent: ascent / 1000, advance: advance / 1000 } : undefined,
    textOf(code) {
      const cid = cidOf(code);
      const text = mappedText(code);
      if (cid === 0 || (text && !isUnreadable(text.codePointAt(0) ?? 0))) return text;
      if (!text && ordering === 'GB1') return textOfChineseGlyph(cid);
      if (!text && COLLECTIONS.includes(ordering)) throw new Unsupported('a character collection without ToUnicode');
      return embedded.ask((program) => textInProgram(program, glyphOf(program, code) ?? 0)) ?? text;
    },
    outlineOf,
    widthOf: (code) => widthOf(code) / 1000,
  };
}
