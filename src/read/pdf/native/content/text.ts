// Sets the glyphs of the text-showing operators.
import { clipGlyphs } from '../../page/clipped-text.js';
import { type Drawing, faded, SAME_GLYPH, TextMode, Trait, traitsOfMode } from '../../page/drawing.js';
import { EVERYWHERE } from '../../page/paint.js';
import type { Lexer } from '../file/lexer.js';
import type { Operands } from '../file/operands.js';
import type { Font, Glyph } from '../fonts/font.js';
import { deviceColor } from './color.js';
import type { Mark } from './marks.js';
import type { State } from './state.js';

/** The colour of text, and the traits that its paint gives it. */
function paintOf(state: State): { color: number; traits: number } {
  const { textMode, fillOpacity, strokeOpacity, groupOpacity, fill, stroke, fillSpace, mixing } = state;
  const strokes = textMode === TextMode.stroke;
  const isStrokeStronger = strokeOpacity > fillOpacity && textMode === TextMode.fillAndStroke;
  const opacity = (strokes || isStrokeStronger ? strokeOpacity : fillOpacity) * groupOpacity;
  const isMixed = mixing !== 0 || fillSpace !== deviceColor;
  return {
    color: faded(strokes ? stroke : fill, opacity),
    traits: (isMixed ? Trait.mixedPaint : 0) | traitsOfMode(textMode, opacity),
  };
}

/** The text matrix, changed in place: a Chinese page sets it for nearly every character. */
export class Typesetter {
  private a = Number.NaN;
  private b = Number.NaN;
  private c = Number.NaN;
  private d = Number.NaN;
  /** The start of the line. */
  private e = Number.NaN;
  private f = Number.NaN;
  /** How far the text has advanced from there, along the line and, in vertical writing, across it. */
  private x = Number.NaN;
  private y = Number.NaN;
  private readonly drawing: Drawing;

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    this.setMatrix(1, 0, 0, 1, 0, 0);
  }

  setMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
    this.x = 0;
    this.y = 0;
  }

  moveLine(x: number, y: number): void {
    this.e += x * this.a + y * this.c;
    this.f += x * this.b + y * this.d;
    this.x = 0;
    this.y = 0;
  }

  /** Shows the strings that the lexer holds. The operands in an array are kerns: thousandths of an em, backwards. */
  show(state: State, font: Font, { text, textLength }: Lexer, operands: Operands, mark: Mark): void {
    const { drawing } = this;
    const { matrix: m, fontSize: size, horizontalScale: scale, characterSpacing, wordSpacing, rise, clip } = state;
    // Text space to the displayed page.
    const a = (this.a * m.a + this.b * m.c) * scale;
    const b = (this.a * m.b + this.b * m.d) * scale;
    const c = this.c * m.a + this.d * m.c;
    const d = this.c * m.b + this.d * m.d;
    const e = this.e * m.a + this.f * m.c + m.e + rise * c;
    const f = this.e * m.b + this.f * m.d + m.f + rise * d;
    const { color, traits } = paintOf(state);
    if (state.textMode >= TextMode.fillAndClip) drawing.hasTextClip = true;
    drawing.setStyle(font.face, color, mark.traits | traits, mark.tag, a * size, b * size, c * size, d * size);

    const { numbers: kerns, textOffsets, arrayEnd } = operands;
    const { leastLead, vertical } = font;
    const em = Math.sqrt(a * a + b * b) * Math.abs(size);
    const first = drawing.count;
    let pen = vertical ? this.y : this.x / scale;
    for (let at = 0, kern = operands.arrayStart; ; ) {
      while (kern < arrayEnd && textOffsets[kern] <= at) pen -= (kerns[kern++] * size) / 1000;
      if (at >= textLength) break;
      let code = text[at++];
      const isOneByte = code < leastLead;
      if (!isOneByte) {
        if (at === textLength) break;
        code = (code << 8) | text[at++];
      }
      const glyph = font.glyph(code);
      const { width } = glyph;
      const along = vertical ? (-width * size) / 2 : pen;
      const across = vertical ? pen - vertical.ascent * size : 0;
      const x = along * a + across * c + e;
      const y = along * b + across * d + f;
      drawing.addGlyph(glyph.character, x, y, Math.abs(width) * em);
      if (glyph.ink !== undefined || glyph.more !== undefined) this.addExtras(glyph, x, y, a * size, -d * size);
      pen += (vertical ? vertical.advance : width) * size + characterSpacing;
      pen += isOneByte && code === 32 ? wordSpacing : 0;
    }
    if (vertical) this.y = pen;
    else this.x = pen * scale;
    if (clip !== EVERYWHERE) clipGlyphs(drawing, first, clip);
  }

  /** Adds what few glyphs have: ink that a formula needs, and the further characters of a ligature. */
  private addExtras({ ink, isGuess, more }: Glyph, x: number, y: number, width: number, height: number): void {
    if (ink) this.drawing.inks.push({ x, y, width, height, ink, isGuess });
    if (more) for (const next of more) this.drawing.addGlyph(next, x, y, SAME_GLYPH);
  }
}
