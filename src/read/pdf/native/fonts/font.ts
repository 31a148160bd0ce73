import type { Box } from '../../../../model/geometry.js';
import { unmapped } from '../../page/drawing.js';
import type { Face } from '../../page/face.js';
import { hasMathInk } from '../../page/math-glyphs.js';
import { boundsOf, type Outline } from './program/outline.js';

export interface Glyph {
  /** Its first character, or its own code marked as unmapped. */
  character: number;
  /** The rest of a ligature. */
  more: number[] | undefined;
  /** In ems. */
  width: number;
  /** Of a glyph that formulas are made of: the bounds of its outline in ems, with y upwards. */
  ink: (() => Box | undefined) | undefined;
  /** Whether its character was only guessed from its shape. */
  isGuess: boolean;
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
  /** Empty unless the font is embedded. */
  outlineOf(code: number): Outline;
  isGuess?(code: number): boolean;
}

/** A font that works out each glyph when it is first drawn: most of a font's are never used. */
export class Font {
  readonly face: Face;
  readonly leastLead: number;
  readonly vertical: CodeTable['vertical'];
  private readonly table: CodeTable;
  /** By a code's high byte and its low one: much faster than a map, and far smaller than one array. */
  private readonly glyphs = new Array<(Glyph | undefined)[] | undefined>(ONE_BYTE);

  constructor(face: Face, table: CodeTable) {
    this.face = face;
    this.table = table;
    this.leastLead = table.leastLead;
    this.vertical = table.vertical;
  }

  glyph(code: number): Glyph {
    return this.glyphs[code >> 8]?.[code & 0xff] ?? this.describe(code);
  }

  private describe(code: number): Glyph {
    const text = this.table.textOf(code) ?? '';
    const character = text.codePointAt(0) || unmapped(code);
    let bounds: Box | undefined;
    const glyph = {
      character,
      more: text.length > 1 ? codePointsOf(text).slice(1) : undefined,
      width: this.table.widthOf(code, text),
      ink: hasMathInk(this.face, character) ? () => (bounds ??= boundsOf(this.table.outlineOf(code))) : undefined,
      isGuess: this.table.isGuess?.(code) ?? false,
    };
    const row = this.glyphs[code >> 8] ?? new Array<Glyph | undefined>(ONE_BYTE);
    row[code & 0xff] = glyph;
    this.glyphs[code >> 8] = row;
    return glyph;
  }
}

export function codePointsOf(text: string): number[] {
  const points: number[] = [];
  for (const character of text) points.push(character.codePointAt(0) ?? 0);
  return points;
}
