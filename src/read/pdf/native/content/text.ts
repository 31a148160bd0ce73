// Sets the glyphs of the text-showing operators.
import type { Tag } from '../../../../model/page.js';
import { type Drawing, faded, SAME_GLYPH, TextMode, Trait, traitsOfMode } from '../../page/drawing.js';
import { EVERYWHERE } from '../../page/paint.js';
import type { Font } from '../fonts/font.js';
import { deviceColor } from './color.js';
import type { State } from './state.js';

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

  show(state: State, font: Font, run: Run, traits: number, tag: Tag | undefined): void {
    const { drawing } = this;
    const { matrix: m, fontSize: size, horizontalScale: scale, characterSpacing } = state;
    // Text space to the displayed page.
    const a = (this.a * m.a + this.b * m.c) * scale;
    const b = (this.a * m.b + this.b * m.d) * scale;
    const c = this.c * m.a + this.d * m.c;
    const d = this.c * m.b + this.d * m.d;
    const e = this.e * m.a + this.f * m.c + m.e + state.rise * c;
    const f = this.e * m.b + this.f * m.d + m.f + state.rise * d;
    const strokes = state.textMode === TextMode.stroke;
    const ownOpacity =
      state.textMode === TextMode.fillAndStroke
        ? Math.max(state.fillOpacity, state.strokeOpacity)
        : strokes
          ? state.strokeOpacity
          : state.fillOpacity;
    const opacity = ownOpacity * state.groupOpacity;
    const isMixed = state.mixing !== 0 || state.fillSpace !== deviceColor;
    const allTraits = traits | (isMixed ? Trait.mixedPaint : 0) | traitsOfMode(state.textMode, opacity);
    if (state.textMode >= TextMode.fillAndClip) drawing.hasTextClip = true;
    drawing.setStyle(
      font.face,
      faded(strokes ? state.stroke : state.fill, opacity),
      allTraits,
      tag,
      a * size,
      b * size,
      c * size,
      d * size,
    );

    const { text, length, kerns, kernOffsets, kernCount } = run;
    const { leastLead, vertical } = font;
    const em = Math.sqrt(a * a + b * b) * Math.abs(size);
    const first = drawing.count;
    let pen = vertical ? this.y : this.x / scale;
    for (let at = 0, kern = 0; ; ) {
      while (kern < kernCount && kernOffsets[kern] <= at) pen -= (kerns[kern++] * size) / 1000;
      if (at >= length) break;
      let code = text[at++];
      const isOneByte = code < leastLead;
      if (!isOneByte) {
        if (at === length) break;
        code = (code << 8) | text[at++];
      }
      const { character, more, width, ink, isGuess } = font.glyph(code);
      const along = vertical ? (-width * size) / 2 : pen;
      const across = vertical ? pen - vertical.ascent * size : 0;
      const x = along * a + across * c + e;
      const y = along * b + across * d + f;
      drawing.addGlyph(character, x, y, Math.abs(width) * em);
      if (ink) drawing.inks.push({ x, y, width: a * size, height: -d * size, ink, isGuess });
      if (more) for (const next of more) drawing.addGlyph(next, x, y, SAME_GLYPH);
      pen += (vertical ? vertical.advance : width) * size + characterSpacing;
      if (code === 32 && isOneByte) pen += state.wordSpacing;
    }
    if (vertical) this.y = pen;
    else this.x = pen * scale;
    if (state.clip !== EVERYWHERE) drawing.clipGlyphs(first, state.clip);
  }
}

/** The strings of one operator, end to end, and the kerns between them. */
export interface Run {
  text: Buffer;
  length: number;
  /** In thousandths of an em, backwards. */
  kerns: number[];
  /** Where in `text` each kern comes. */
  kernOffsets: number[];
  kernCount: number;
}
