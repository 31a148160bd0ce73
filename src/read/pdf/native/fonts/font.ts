import { unmapped } from '../../page/drawing.js';
import type { Face } from '../../page/face.js';

export interface Glyph {
  /** Its first character, or its own code marked as unmapped. */
  character: number;
  /** The rest of a ligature. */
  more: number[] | undefined;
  /** In ems. */
  width: number;
}

/** Values of `leastLead` for the fonts whose codes are all of one length. */
export const TWO_BYTES = 0;
export const ONE_BYTE = 256;

/** What a font's dictionary says of each character code. */
export interface CodeTable {
  /** The least byte that begins a code of two bytes. */
  leastLead: number;
  /** Of vertical writing, in ems: from a glyph's top to its baseline, and from one glyph to the next. */
  vertical?: { ascent: number; advance: number };
  textOf(code: number): string | undefined;
  /** In ems. */
  widthOf(code: number, text: string): number;
}

/** A font that works out each glyph when it is first drawn: most of a font's are never used. */
export class Font {
  readonly face: Face;
  readonly leastLead: number;
  readonly vertical: CodeTable['vertical'];
  private readonly table: CodeTable;
  /** An array is much faster than a map, but would be mostly empty for the higher codes. */
  private readonly lowGlyphs = new Array<Glyph | undefined>(ONE_BYTE);
  private readonly glyphs = new Map<number, Glyph>();

  constructor(face: Face, table: CodeTable) {
    this.face = face;
    this.table = table;
    this.leastLead = table.leastLead;
    this.vertical = table.vertical;
  }

  glyph(code: number): Glyph {
    return (code < ONE_BYTE ? this.lowGlyphs[code] : this.glyphs.get(code)) ?? this.describe(code);
  }

  private describe(code: number): Glyph {
    const text = this.table.textOf(code) ?? '';
    const glyph = {
      character: text.codePointAt(0) || unmapped(code),
      more: text.length > 1 ? codePointsOf(text).slice(1) : undefined,
      width: this.table.widthOf(code, text),
    };
    if (code < ONE_BYTE) this.lowGlyphs[code] = glyph;
    else this.glyphs.set(code, glyph);
    return glyph;
  }
}

export const codePointsOf = (text: string): number[] => Array.from(text, (character) => character.codePointAt(0) ?? 0);
