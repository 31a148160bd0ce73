// Fonts with one byte for each character: Type 1, TrueType and Type 3.
import { isDingbats, isUnreadable } from '../../page/characters.js';
import type { PdfFile } from '../file/file.js';
import type { Dict } from '../file/objects.js';
import { Unsupported } from '../unsupported.js';
import { type CodeTable, ONE_BYTE } from './font.js';
import { isSerialName, textOfGlyphName, textOfSymbolName } from './glyph-names.js';
import type { RangeMap } from './range-map.js';
import {
  encodingNamed,
  glyphsOfSymbolFont,
  isSymbolFont,
  STANDARD,
  standardFontOf,
  standardWidths,
} from './standard.js';

const SYMBOLIC = 4;
const SYMBOL_AREA = 0xf000;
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

/** The glyph names that a Type 1 program gives its codes, in the plain text that it begins with. */
function namesInProgram(program: Buffer): Map<number, string> {
  const header = program.toString('latin1', 0, Math.max(0, program.indexOf('eexec')));
  return new Map(Array.from(header.matchAll(/dup (\d+) ?\/([^\s/]+) put/g), (entry) => [Number(entry[1]), entry[2]]));
}

export class SimpleTable implements CodeTable {
  readonly leastLead = ONE_BYTE;
  private readonly file: PdfFile;
  private readonly font: Dict;
  private readonly descriptor: Dict | undefined;
  private readonly toUnicode: RangeMap<string> | undefined;
  private readonly widths: number[];
  private readonly differences: Map<number, string>;
  private readonly standardName: string | undefined;
  private programNames: Map<number, string> | undefined;

  constructor(file: PdfFile, font: Dict, toUnicode: RangeMap<string> | undefined) {
    this.file = file;
    this.font = font;
    this.descriptor = font.dict('FontDescriptor');
    this.toUnicode = toUnicode;
    this.widths = font.numbers('Widths');
    this.differences = differencesOf(font.dict('Encoding'));
    this.standardName = standardFontOf(font.name('BaseFont'));
    // Old Chinese programs set two-byte GBK text in a one-byte font.
    if (/^[\x80-\xff]/.test(font.name('BaseFont')) && !toUnicode && !this.descriptor?.entries.has('FontFile2')) {
      throw new Unsupported('a system font with two-byte text');
    }
  }

  textOf(code: number): string | undefined {
    const mapped =
      textOfSymbolName(this.differences.get(code) ?? '', this.font.name('BaseFont')) ?? this.toUnicode?.get(code);
    return mapped && !isUnreadable(mapped.codePointAt(0) ?? 0) ? mapped : this.encodedText(code);
  }

  widthOf(code: number, text: string): number {
    const { font, widths, standardName } = this;
    const unit = font.name('Subtype') === 'Type3' ? (font.numbers('FontMatrix')[0] ?? 0.001) : 0.001;
    if (widths.length > 0)
      return unit * (widths[code - font.number('FirstChar')] ?? this.descriptor?.number('MissingWidth') ?? 0);
    if (!standardName) throw new Unsupported('a font without widths');
    const key = isSymbolFont(standardName)
      ? (this.differences.get(code) ?? glyphsOfSymbolFont(standardName)[code]?.name)
      : text.replace('\xa0', ' ').replace(/[ﬁﬂ]/, (ligature) => ligature.normalize('NFKC'));
    return unit * (standardWidths(standardName).get(key) ?? DEFAULT_WIDTH);
  }

  private encodedText(code: number): string | undefined {
    const { font, standardName } = this;
    const name = this.differences.get(code);
    if (name !== undefined) return this.textOfName(name);
    if (isSymbolFont(standardName)) return glyphsOfSymbolFont(standardName)[code]?.text;
    if (isDingbats(font.name('BaseFont'))) return String.fromCharCode(SYMBOL_AREA + code);
    const base = encodingNamed(font.dict('Encoding')?.name('BaseEncoding') ?? font.name('Encoding'));
    return base ? base[code] : this.builtInText(code);
  }

  private builtInText(code: number): string | undefined {
    const { font, descriptor } = this;
    if (font.name('Subtype') === 'Type3') return undefined;
    if (descriptor?.entries.has('FontFile')) {
      this.programNames ??= namesInProgram(this.file.dataOf(descriptor.dict('FontFile')));
      const name = this.programNames.get(code);
      return name === undefined ? STANDARD[code] : this.textOfName(name);
    }
    const isEmbedded = descriptor?.entries.has('FontFile2') || descriptor?.entries.has('FontFile3');
    if (isEmbedded && (descriptor?.number('Flags') ?? 0) & SYMBOLIC)
      throw new Unsupported('an encoding inside a font program');
    return (font.name('Subtype') === 'TrueType' ? encodingNamed('WinAnsiEncoding') : STANDARD)?.[code];
  }

  private textOfName(name: string): string | undefined {
    const text = textOfGlyphName(name);
    if (text !== undefined) return text;
    if (/dingbats/i.test(this.font.name('BaseFont')))
      return glyphsOfSymbolFont('ZapfDingbats').find((glyph) => glyph?.name === name)?.text;
    if (isSerialName(name)) return undefined;
    throw new Unsupported('a rare glyph name');
  }
}
