// The characters of a page, as PDFium's text page gives them.

import { type Box, heightOf, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import type { Tag } from '../../../model/page.js';
import { isRightToLeftCode } from '../page/characters.js';
import { clipGlyphs } from '../page/clipped-text.js';
import { codeOfUnmapped, type Drawing, SAME_GLYPH, traitsOfMode, unmapped } from '../page/drawing.js';
import { describeFace, type Face } from '../page/face.js';
import { textOfTexCode } from '../page/math-encodings.js';
import { hasMathInk } from '../page/math-glyphs.js';
import { compose, type Matrix, matrixOf } from '../page/matrix.js';
import { EVERYWHERE } from '../page/paint.js';
import type { Library } from './library.js';

const LINE_END_HYPHEN = 2;
/** PDFium makes up a font's weight from the width of its stems. */
const WEIGHT_PER_STEM = 5;
const EPSILON = 0.01;
/** How many text objects back the text page looks for an equal one. */
const REPEAT_REACH = 6;

/** PDFium does not know the names of TeX's mathematical glyphs, but gives their codes. */
const withTexCode = (code: number, { name }: Face): number =>
  (code < 32 && textOfTexCode(code < 0 ? codeOfUnmapped(code) : code, name)?.codePointAt(0)) || code;

export interface TextPaint {
  color: number;
  opacity: number;
  traits: number;
  tag: Tag | undefined;
  clip: Box;
}

export class PageText {
  private readonly library: Library;
  private readonly drawing: Drawing;
  private readonly handle: number;
  /** The text page sorts each line, so its characters are regrouped by the object that draws them. */
  private readonly charactersOf = new Map<number, number[]>();
  /** The last objects that were drawn. */
  private readonly recent: number[] = [];
  private readonly faces = new Map<number, Face>();

  constructor(library: Library, page: number, drawing: Drawing) {
    const { calls } = library;
    this.library = library;
    this.drawing = drawing;
    this.handle = calls.FPDFText_LoadPage(page);
    for (let i = 0, count = calls.FPDFText_CountChars(this.handle); i < count; i++) {
      if (calls.FPDFText_IsGenerated(this.handle, i) === 1) continue;
      const object = calls.FPDFText_GetTextObject(this.handle, i);
      const known = this.charactersOf.get(object);
      if (known) known.push(i);
      else this.charactersOf.set(object, [i]);
    }
  }

  close(): void {
    this.library.calls.FPDFText_ClosePage(this.handle);
  }

  /** `outer` maps the space of the form that holds the object to the displayed page. */
  draw(object: number, outer: Matrix, paint: TextPaint): void {
    const { drawing } = this;
    if (this.charactersOf.has(object)) {
      this.drawCharacters(object, object, paint);
      if (this.recent.push(object) > REPEAT_REACH) this.recent.shift();
      return;
    }
    // The text page leaves out an object that has only spaces, and one that overlaps an equal one just before it,
    // even the second l of "all".
    const bounds = this.boundsOf(object);
    const original = this.recent.findLast((other) => this.isCopyOf(object, other));
    if (original === undefined) {
      if (drawing.count > 0 && Math.min(widthOf(bounds), heightOf(bounds)) < EPSILON) drawing.addGlyph(32, 0, 0, 0);
      return;
    }
    const { x0, y0 } = this.boundsOf(original);
    const [right, up] = [bounds.x0 - x0, bounds.y0 - y0];
    this.drawCharacters(object, original, paint, right * outer.a + up * outer.c, right * outer.b + up * outer.d);
  }

  private boundsOf(object: number): Box {
    const { calls, out } = this.library;
    calls.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
    const [x0, y0, x1, y1] = this.library.floats;
    return { x0, y0, x1, y1 };
  }

  /** Whether two objects overlap, and are of one size and font. */
  private isCopyOf(object: number, other: number): boolean {
    const [a, b] = [this.boundsOf(object), this.boundsOf(other)];
    const isAlike = Math.abs(widthOf(a) - widthOf(b)) < EPSILON && Math.abs(heightOf(a) - heightOf(b)) < EPSILON;
    const { FPDFTextObj_GetFont: fontOf } = this.library.calls;
    return isAlike && overlapX(a, b) > 0 && overlapY(a, b) >= 0 && fontOf(object) === fontOf(other);
  }

  /** Draws the characters of `source` in the paint of `object`, moved by so much on the displayed page. */
  private drawCharacters(object: number, source: number, paint: TextPaint, shiftX = 0, shiftY = 0): void {
    const { library, drawing } = this;
    const { calls, out } = library;
    const characters = this.charactersOf.get(source) ?? [];
    const font = calls.FPDFTextObj_GetFont(object);
    const size = calls.FPDFText_GetFontSize(this.handle, characters[0]);
    calls.FPDFText_GetMatrix(this.handle, characters[0], out);
    const matrix = matrixOf(library.floats);
    const { a, b, c, d } = compose(matrix, drawing.view.matrix);
    const traits = paint.traits | traitsOfMode(calls.FPDFTextObj_GetTextRenderMode(object), paint.opacity);
    drawing.setStyle(this.faceOf(font), paint.color, traits, paint.tag, a * size, b * size, c * size, d * size);
    const first = drawing.count;
    this.addGlyphs(this.inDrawingOrder(characters, matrix), font, matrix, size);
    for (let i = first; i < drawing.count; i++) {
      drawing.glyphs.x[i] += shiftX;
      drawing.glyphs.y[i] += shiftY;
    }
    if (paint.clip !== EVERYWHERE) clipGlyphs(drawing, first, paint.clip);
  }

  /** The text page puts right-to-left text in an order of its own. */
  private inDrawingOrder(characters: number[], { a, b }: Matrix): number[] {
    const { library, handle } = this;
    const { calls, out } = library;
    const isLeftwards = (i: number): boolean => isRightToLeftCode(calls.FPDFText_GetUnicode(handle, i));
    if (!characters.some(isLeftwards)) return characters;
    const placed = characters.map((i) => {
      calls.FPDFText_GetCharOrigin(handle, i, out, out + 8);
      return { i, along: library.doubles[0] * a + library.doubles[1] * b };
    });
    return placed.sort((p, q) => p.along - q.along || p.i - q.i).map(({ i }) => i);
  }

  private addGlyphs(characters: number[], font: number, matrix: Matrix, size: number): void {
    const { library, drawing, handle } = this;
    const { calls, out } = library;
    const view = drawing.view.matrix;
    const unit = Math.hypot(view.a, view.b);
    const face = this.faceOf(font);
    let lastX = Number.NaN;
    let lastY = Number.NaN;
    let lastAdvance = Number.NaN;
    for (const i of characters) {
      const code = withTexCode(this.codeAt(i), face);
      if (code >= 0xdc00 && code < 0xe000 && drawing.count > 0) {
        const high = drawing.glyphs.code[drawing.count - 1];
        if (high >= 0xd800 && high < 0xdc00)
          drawing.glyphs.code[drawing.count - 1] = 0x10000 + ((high & 0x3ff) << 10) + (code & 0x3ff);
        continue;
      }
      calls.FPDFText_GetCharOrigin(handle, i, out, out + 8);
      const x = library.doubles[0];
      const y = library.doubles[1];
      const reach = this.looseReach(i, x, y, matrix, size);
      const shared = x === lastX && y === lastY && reach === lastAdvance;
      const advance = shared ? SAME_GLYPH : unit * this.advanceOf(i, code, reach, font, matrix, size);
      drawing.addGlyph(code, x * view.a + y * view.c + view.e, x * view.b + y * view.d + view.f, advance);
      if (hasMathInk(face, code)) this.noteInk(i, x, y);
      lastX = x;
      lastY = y;
      lastAdvance = reach;
    }
  }

  /** Of the glyph just added, whose origin on the unturned page is given. */
  private noteInk(i: number, x: number, y: number): void {
    const { library, drawing } = this;
    const { calls, out } = library;
    const { a, d } = drawing.view.matrix;
    calls.FPDFText_GetCharBox(this.handle, i, out, out + 8, out + 16, out + 24);
    const [left, right, bottom, top] = library.doubles;
    const bounds = right > left ? { x0: left - x, y0: bottom - y, x1: right - x, y1: top - y } : undefined;
    const last = drawing.count - 1;
    const origin = { x: drawing.glyphs.x[last], y: drawing.glyphs.y[last] };
    drawing.inks.push({ ...origin, width: a, height: -d, ink: () => bounds, isGuess: false });
  }

  private codeAt(i: number): number {
    const { calls } = this.library;
    const code = calls.FPDFText_GetUnicode(this.handle, i);
    if (code === LINE_END_HYPHEN && calls.FPDFText_IsHyphen(this.handle, i) === 1) return 0x2d;
    return code === 0 || calls.FPDFText_HasUnicodeMapError(this.handle, i) === 1 ? unmapped(code) : code;
  }

  /** How far along the baseline the loose box reaches: the advance, or the ink where that hangs over. */
  private looseReach(i: number, x: number, y: number, { a, b }: Matrix, size: number): number {
    const { library } = this;
    library.calls.FPDFText_GetLooseCharBox(this.handle, i, library.out);
    const box = library.floats;
    if (Math.abs(a) >= Math.abs(b)) return Math.max(0, a * size > 0 ? box[2] - x : x - box[0]);
    return Math.max(0, b * size > 0 ? box[1] - y : y - box[3]);
  }

  /** PDFium finds a width by character, not by glyph, so it is believed only where the loose box bears it out. */
  private advanceOf(
    i: number,
    code: number,
    reach: number,
    font: number,
    { a, b, c, d }: Matrix,
    size: number,
  ): number {
    const { library } = this;
    const { calls, out } = library;
    const looseRight = library.floats[2];
    calls.FPDFText_GetCharBox(this.handle, i, out, out + 8, out + 16, out + 24);
    const isHorizontal = b === 0 && c === 0 && a > 0;
    if (isHorizontal && looseRight > library.doubles[1] + EPSILON) return reach;
    if (!calls.FPDFFont_GetGlyphWidth(font, code, Math.abs(size), out)) return reach;
    const width = library.floats[0] * Math.hypot(a, b);
    const overhang = Math.hypot(c, d) * Math.abs(size) * (isHorizontal ? 0.25 : 1);
    return width > 0 && (reach === 0 || (width <= reach + EPSILON && width > reach - overhang)) ? width : reach;
  }

  private faceOf(font: number): Face {
    let face = this.faces.get(font);
    if (!face) {
      const { library } = this;
      const { calls, out } = library;
      face = describeFace({
        name: library.read((buffer, length) => calls.FPDFFont_GetBaseFontName(font, buffer, length)).subarray(0, -1),
        flags: Math.max(0, calls.FPDFFont_GetFlags(font)),
        isSlanted: calls.FPDFFont_GetItalicAngle(font, out) === 1 && library.ints[0] < 0,
        stemWidth: calls.FPDFFont_GetWeight(font) / WEIGHT_PER_STEM,
        program: () =>
          library.read(
            (buffer, length) =>
              calls.FPDFFont_GetIsEmbedded(font) &&
              calls.FPDFFont_GetFontData(font, buffer, length, out) &&
              library.ints[0],
          ),
      });
      this.faces.set(font, face);
    }
    return face;
  }
}
