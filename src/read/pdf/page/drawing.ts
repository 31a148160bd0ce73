import { DocstitchError } from '../../../model/errors.js';
import type { Box } from '../../../model/geometry.js';
import type { PageLink, Rule, Shape, Tag } from '../../../model/page.js';
import type { Face } from './face.js';
import type { View } from './matrix.js';

/** Bits of `TextStyle.traits`. */
export const Trait = {
  /** Painted with nothing, as the text layer of a scan is. */
  invisible: 1,
  /** Clipped away, or in a hidden layer. */
  concealed: 2,
  artifact: 4,
  /** Filled and stroked, to look bold. */
  stroked: 8,
  /** Sheared, to look italic. */
  sheared: 16,
  vertical: 32,
  /** Its letters are all one width. */
  evenWidths: 64,
} as const;

export interface TextStyle {
  face: Face;
  color: number;
  size: number;
  /** The unit vector along the baseline, on the displayed page. */
  dx: number;
  dy: number;
  traits: number;
  tag: Tag | undefined;
}

/** Text that an annotation shows: a form field's value or box, or a note typed on the page. */
export interface Field {
  box: Box;
  text: string;
  /** 0 to fit the box. */
  size: number;
}

/** The advance of a character that shares the glyph before it, as the second letter of a ligature does. */
export const SAME_GLYPH = -1;
/** A glyph whose character is unknown is stored as its code in the font, made negative. */
export const unmapped = (code: number): number => ~code;
export const codeOfUnmapped = (stored: number): number => ~stored;
export const MAX_GLYPHS = 5_000_000;
/** The tangent of the least shear that reads as italic. */
const ITALIC_SHEAR = 0.12;
const SAME_DIRECTION = 0.002;

/** Characters in drawing order, one array for each property. */
export class Glyphs {
  code: Int32Array;
  /** The origin on the displayed page. */
  x: Float32Array;
  y: Float32Array;
  advance: Float32Array;
  style: Int32Array;

  constructor(capacity: number, from?: Glyphs) {
    this.code = new Int32Array(capacity);
    this.x = new Float32Array(capacity);
    this.y = new Float32Array(capacity);
    this.advance = new Float32Array(capacity);
    this.style = new Int32Array(capacity);
    if (from) for (const key of ['code', 'x', 'y', 'advance', 'style'] as const) this[key].set(from[key]);
  }
}

const reusedGlyphs = new Glyphs(1 << 14);

/** What an engine found on a page. Its glyphs are overwritten by the next drawing. */
export class Drawing {
  readonly view: View;
  glyphs = reusedGlyphs;
  count = 0;
  readonly styles: TextStyle[] = [];
  readonly rules: Rule[] = [];
  readonly shapes: Shape[] = [];
  readonly images: Box[] = [];
  readonly links: PageLink[] = [];
  readonly fields: Field[] = [];
  /** Why a part of the page could not be read. */
  damage = '';

  constructor(view: View) {
    this.view = view;
  }

  /** Sets the style of the glyphs to come. (a, b) and (c, d) are the sides of the em square on the displayed page. */
  setStyle(
    face: Face,
    color: number,
    traits: number,
    tag: Tag | undefined,
    a: number,
    b: number,
    c: number,
    d: number,
  ): void {
    const length = Math.sqrt(a * a + b * b);
    const dx = length > 0 ? a / length : 1;
    const dy = length > 0 ? b / length : 0;
    const size = Math.round(Math.abs(dx * d - dy * c) * 100) / 100;
    const allTraits = dx * c + dy * d > ITALIC_SHEAR * size ? traits | Trait.sheared : traits;
    const last = this.styles.length > 0 ? this.styles[this.styles.length - 1] : undefined;
    const same =
      last !== undefined &&
      last.face === face &&
      last.size === size &&
      last.color === color &&
      last.traits === allTraits &&
      last.tag === tag &&
      Math.abs(last.dx - dx) + Math.abs(last.dy - dy) < SAME_DIRECTION;
    if (!same) this.styles.push({ face, color, size, dx, dy, traits: allTraits, tag });
  }

  addGlyph(code: number, x: number, y: number, advance: number): void {
    const at = this.count++;
    if (at === this.glyphs.code.length) this.grow();
    const { glyphs } = this;
    glyphs.code[at] = code;
    glyphs.x[at] = x;
    glyphs.y[at] = y;
    glyphs.advance[at] = advance;
    glyphs.style[at] = this.styles.length - 1;
  }

  /** Marks as concealed those glyphs, from `first` on, that lie outside `clip`. They are in the current style. */
  clipGlyphs(first: number, clip: Box): void {
    const { x, y, advance, style } = this.glyphs;
    const shown = this.styles[this.styles.length - 1];
    const { dx, dy, size } = shown;
    let concealed = -1;
    let outside = false;
    for (let i = first; i < this.count; i++) {
      if (advance[i] !== SAME_GLYPH) {
        // A glyph shows if the clip comes near its middle.
        const middleX = x[i] + (dx * advance[i]) / 2 + dy * size * 0.3;
        const middleY = y[i] + (dy * advance[i]) / 2 - dx * size * 0.3;
        const reach = size * 0.3;
        outside =
          middleX < clip.x0 - reach ||
          middleX > clip.x1 + reach ||
          middleY < clip.y0 - reach ||
          middleY > clip.y1 + reach;
      }
      if (!outside) continue;
      if (concealed < 0) concealed = this.styles.push({ ...shown, traits: shown.traits | Trait.concealed }) - 1;
      style[i] = concealed;
    }
  }

  private grow(): void {
    if (this.count > MAX_GLYPHS) throw new DocstitchError('limit-exceeded', `it has over ${MAX_GLYPHS} characters`);
    this.glyphs = new Glyphs(Math.min(this.count * 2, MAX_GLYPHS), this.glyphs);
  }
}

/** The traits that a text rendering mode and the paint's opacity give. */
export function traitsOfMode(mode: number, opaque: boolean): number {
  // Modes 4 to 7 are 0 to 3 that also clip.
  if (mode === 3 || (mode !== 7 && !opaque)) return Trait.invisible;
  return (mode & 3) === 2 ? Trait.stroked : 0;
}
