import type { PdfFile } from '../file/file.js';
import type { Dict } from '../file/objects.js';
import { parseCff } from './program/cff.js';
import type { FontProgram, Outline } from './program/outline.js';
import { parseTrueType } from './program/truetype.js';
import { parseType1 } from './program/type1.js';
import type { RangeMap } from './range-map.js';

/** What, besides its encoding, can say which characters a font draws. */
export interface FontSources {
  /** Without its subset prefix. */
  name: string;
  toUnicode: RangeMap<string> | undefined;
  embedded: EmbeddedFont;
}

/** By its first bytes: the key under which a program is stored is often the wrong one. */
export function parseFontProgram(data: Buffer): FontProgram {
  if (['\0\x01\0\0', 'true', 'OTTO'].includes(data.toString('latin1', 0, 4))) return parseTrueType(data);
  return data[0] === 1 ? parseCff(data) : parseType1(data);
}

/** A font's program, which is unpacked when it is first asked about: most never are. */
export class EmbeddedFont {
  private readonly file: PdfFile;
  private stream: Dict | undefined;
  private program: FontProgram | undefined;
  readonly exists: boolean;

  constructor(file: PdfFile, descriptor: Dict | undefined) {
    this.file = file;
    this.stream = descriptor?.dict('FontFile') ?? descriptor?.dict('FontFile2') ?? descriptor?.dict('FontFile3');
    this.exists = this.stream !== undefined;
  }

  /** A program that is missing or damaged gives no answer. */
  ask<Answer>(question: (program: FontProgram) => Answer): Answer | undefined {
    const { stream } = this;
    this.stream = undefined;
    try {
      if (stream) this.program = parseFontProgram(this.file.dataOf(stream));
      return this.program && question(this.program);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  outlineOf(findGlyph: (program: FontProgram) => number | undefined): Outline {
    const outline = this.ask((program) => {
      const glyph = findGlyph(program);
      return glyph === undefined ? [] : program.outlineOf(glyph);
    });
    return outline ?? [];
  }
}
