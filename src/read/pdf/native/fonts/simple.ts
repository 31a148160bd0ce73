// Fonts with one byte for each character: Type 1, TrueType and Type 3.
import { isMathFont, isSignFont } from '../../../../model/math.js';
import { isDingbats, isUnreadable } from '../../page/characters.js';
import { textOfTexCode } from '../../page/math-encodings.js';
import type { Dict } from '../file/objects.js';
import { Unsupported } from '../unsupported.js';
import type { FontSources } from './embedded.js';
import { type CodeTable, ONE_BYTE } from './font.js';
import { glyphNameOf, isSerialName, textOfGlyphName, textOfSymbolName } from './glyph-names.js';
import { textOfMathName } from './math-names.js';
import type { FontProgram, Outline } from './program/outline.js';
import {
  type Encoding,
  encodingNamed,
  glyphsOfSymbolFont,
  isSymbolFont,
  STANDARD,
  standardFontOf,
  standardWidths,
} from './standard.js';

const SYMBOLIC = 4;
const SYMBOL_AREA = 0xf000;
/** Their glyphs are named after what they picture, so no list of glyph names would know them. */
const ICON_FONTS = /awesome|icons/i;
const DEFAULT_WIDTH = 500;

function differencesOf(encoding: Dict | undefined): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of encoding?.list('Differences') ?? []) {
    if (typeof item === 'number') code = item;
    else if (typeof item === 'string') names.set(code++, item);
  }
  return names;
}

export class SimpleTable implements CodeTable {
  readonly leastLead = ONE_BYTE;
  private readonly font: Dict;
  private readonly descriptor: Dict | undefined;
  private readonly sources: FontSources;
  private readonly isMath: boolean;
  private readonly widths: number[];
  /** The size of a unit of width, in ems. */
  private readonly unit: number;
  private readonly baseEncoding: Encoding | undefined;
  private readonly differences: Map<number, string>;
  private readonly standardName: string | undefined;

  constructor(font: Dict, sources: FontSources) {
    this.font = font;
    this.descriptor = font.dict('FontDescriptor');
    this.sources = sources;
    this.isMath = isMathFont(sources.name);
    this.widths = font.numbers('Widths');
    this.unit = font.name('Subtype') === 'Type3' ? (font.numbers('FontMatrix')[0] ?? 0.001) : 0.001;
    this.baseEncoding = encodingNamed(font.dict('Encoding')?.name('BaseEncoding') ?? font.name('Encoding'));
    this.differences = differencesOf(font.dict('Encoding'));
    this.standardName = standardFontOf(font.name('BaseFont'));
    // Old Chinese programs set two-byte GBK text in a one-byte font.
    if (
      /^[\x80-\xff]/.test(font.name('BaseFont')) &&
      !sources.toUnicode &&
      !this.descriptor?.entries.has('FontFile2')
    ) {
      throw new Unsupported('a system font with two-byte text');
    }
  }

  textOf(code: number): string | undefined {
    const { name: fontName, toUnicode } = this.sources;
    const mapped =
      textOfSymbolName(this.nameOf(code, false), fontName) ??
      (this.isMath ? this.textInMathFont(code) : undefined) ??
      toUnicode?.get(code);
    // macOS maps the space of an empty line to a tab. A code that maps to itself says nothing.
    if (mapped === '\t' && code !== mapped.charCodeAt(0)) return ' ';
    return mapped && !isUnreadable(mapped.codePointAt(0) ?? 0) ? mapped : this.encodedText(code);
  }

  outlineOf(code: number): Outline {
    return this.sources.embedded.outlineOf((program) => this.glyphOf(program, code));
  }

  widthOf(code: number, text: string): number {
    const { font, widths, unit, standardName } = this;
    if (widths.length > 0)
      return unit * (widths[code - font.number('FirstChar')] ?? this.descriptor?.number('MissingWidth') ?? 0);
    if (!standardName) throw new Unsupported('a font without widths');
    const key = isSymbolFont(standardName)
      ? (this.differences.get(code) ?? glyphsOfSymbolFont(standardName)[code]?.name)
      : text.replace('\xa0', ' ').replace(/[ﬁﬂ]/, (ligature) => ligature.normalize('NFKC'));
    return unit * (standardWidths(standardName).get(key) ?? DEFAULT_WIDTH);
  }

  /** The glyph's name in the font's dictionary or, if `inProgram`, else in its program. */
  private nameOf(code: number, inProgram: boolean): string {
    const listed = this.differences.get(code);
    if (listed !== undefined || !inProgram || this.baseEncoding) return listed ?? '';
    return this.sources.embedded.ask((program) => program.nameOf(program.glyphOfCode(code) ?? -1)) ?? '';
  }

  private glyphOf(program: FontProgram, code: number): number | undefined {
    const character = this.baseEncoding?.[code];
    const name = this.differences.get(code) ?? (character && glyphNameOf(character));
    const byCharacter = character ? program.glyphOfCharacter?.(character.charCodeAt(0)) : undefined;
    return byCharacter ?? (name ? program.glyphOfName(name) : undefined) ?? program.glyphOfCode(code);
  }

  /** The ToUnicode maps of mathematical fonts are often made by guesswork, so their glyphs' names come first. */
  private textInMathFont(code: number): string | undefined {
    const { name: fontName, toUnicode } = this.sources;
    const name = this.nameOf(code, true);
    // Euler and Computer Modern give the two forms of epsilon each other's names, but the same codes.
    if (name.startsWith('epsilon') && fontName.startsWith('EUR')) return textOfTexCode(code, 'CMMI') ?? 'ε';
    // This copy of TeX's font of large signs names each glyph after the letter that has its code.
    const letter = fontName.startsWith('AdvP4C4E46') ? textOfGlyphName(name) : undefined;
    if (letter && /^[!-~]$/.test(letter)) return textOfTexCode(letter.charCodeAt(0), fontName);
    const named = textOfMathName(name) ?? textOfGlyphName(name);
    // A letter's map may say more than its name: that it is italic, or calligraphic.
    if (named && /^[A-Za-z]$/.test(named) && toUnicode?.get(code)?.normalize('NFKC') === named) return undefined;
    // A font that was embedded anew has other codes than TeX's, so they count only where nothing else is known.
    const isBare = name === '' && !this.baseEncoding && !toUnicode?.get(code);
    return named ?? textOfTexCode(Number(/^C(\d+)$/.exec(name)?.[1] ?? (isBare ? code : -1)), fontName);
  }

  private encodedText(code: number): string | undefined {
    const { font, standardName } = this;
    const name = this.differences.get(code);
    if (name !== undefined) return this.textOfName(name);
    if (isSymbolFont(standardName)) return glyphsOfSymbolFont(standardName)[code]?.text;
    if (isDingbats(font.name('BaseFont'))) return String.fromCharCode(SYMBOL_AREA + code);
    const base = this.baseEncoding;
    return base ? base[code] : this.builtInText(code);
  }

  private builtInText(code: number): string | undefined {
    const { font, descriptor } = this;
    const { name: fontName, embedded } = this.sources;
    if (font.name('Subtype') === 'Type3') return undefined;
    const name = this.nameOf(code, true);
    if (name) return this.textOfName(name);
    if (descriptor?.entries.has('FontFile')) return STANDARD[code];
    if (embedded.exists && (descriptor?.number('Flags') ?? 0) & SYMBOLIC) {
      const character = embedded.ask((program) => program.characterOf?.(program.glyphOfCode(code) ?? -1));
      if (character) return String.fromCodePoint(character);
      if (isSignFont(fontName)) return String.fromCharCode(SYMBOL_AREA + code);
      if (this.isMath) return undefined;
      if (embedded.ask((program) => program.hasMacCodes?.())) return encodingNamed('MacRomanEncoding')?.[code];
      throw new Unsupported('an encoding inside a font program');
    }
    return (font.name('Subtype') === 'TrueType' ? encodingNamed('WinAnsiEncoding') : STANDARD)?.[code];
  }

  private textOfName(name: string): string | undefined {
    const text = textOfGlyphName(name);
    if (text !== undefined) return text;
    if (/dingbats/i.test(this.font.name('BaseFont')))
      return glyphsOfSymbolFont('ZapfDingbats').find((glyph) => glyph?.name === name)?.text;
    if (this.isMath || isSerialName(name) || ICON_FONTS.test(this.sources.name)) return undefined;
    throw new Unsupported('a rare glyph name');
  }
}
