import { DocstitchError } from '../../../model/errors.js';
import type { Box } from '../../../model/geometry.js';
import type { PageLink, Rule, Shape, Tag } from '../../../model/page.js';
import type { Face } from './face.js';
import type { View } from './matrix.js';

/** Bits of `TextStyle.traits`. */
export enum Trait {
  /** Painted with nothing, as the text layer of a scan is. */
  invisible = 1,
  /** Clipped away, or in a hidden layer. */
  concealed = 2,
  artifact = 4,
  /** Filled and stroked, to look bold. */
  stroked = 8,
  /** Sheared, to look italic. */
  sheared = 16,
  vertical = 32,
  /** Its letters are all one width. */
  evenWidths = 64,
  /** Filled with plain white. PDFium cannot tell that from a gradient, and never sets it. */
  white = 128,
}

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
export const MAX_GLYPHS = 2_000_000;
/** The tangent of the least shear that reads as italic. */
const ITALIC_SHEAR = 0.12;
const SAME_DIRECTION = 0.002;
/** How far outside the clip, in font sizes, the middle of a glyph still counts as shown. */
const CLIP_REACH_ACROSS = 0.3;
const CLIP_REACH_ALONG = 1;
/** In font sizes. */
const SAME_LINE = 0.8;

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

  move(from: number, to: number): void {
    this.code[to] = this.code[from];
    this.x[to] = this.x[from];
    this.y[to] = this.y[from];
    this.advance[to] = this.advance[from];
    this.style[to] = this.style[from];
  }
}

/** Every copy is made here, as a spread would give each its own hidden class and slow all code that reads styles. */
export function restyled({ face, color, size, tag }: TextStyle, traits: number, dx: number, dy: number): TextStyle {
  return { face, color, size, dx, dy, traits, tag };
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
    if (same) return;
    // A style that drew nothing is not kept.
    if (last && (this.count === 0 || this.glyphs.style[this.count - 1] !== this.styles.length - 1)) this.styles.pop();
    this.styles.push({ face, color, size, dx, dy, traits: allTraits, tag });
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

  /**
   * Conceals the glyphs from `first` on, which are one run in the current style, if the clip hides them all. The end
   * of a text that overflows its cell is still wanted.
   */
  clipGlyphs(first: number, clip: Box): void {
    const { x, y, style } = this.glyphs;
    const shown = this.styles[this.styles.length - 1];
    const { dx, dy, size } = shown;
    const reachX = size * (CLIP_REACH_ACROSS + CLIP_REACH_ALONG * Math.abs(dx));
    const reachY = size * (CLIP_REACH_ACROSS + CLIP_REACH_ALONG * Math.abs(dy));
    for (let i = first; i < this.count; i++) {
      const middleX = x[i] + dy * size * CLIP_REACH_ACROSS;
      const middleY = y[i] - dx * size * CLIP_REACH_ACROSS;
      const isAcross = middleX >= clip.x0 - reachX && middleX <= clip.x1 + reachX;
      if (isAcross && middleY >= clip.y0 - reachY && middleY <= clip.y1 + reachY) return;
    }
    if (first < this.count)
      style.fill(this.styles.push(restyled(shown, shown.traits | Trait.concealed, dx, dy)) - 1, first, this.count);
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

/** How far along the line the glyph after `i` begins, in font sizes; infinite if it is not on that line. */
export function stepAfter({ glyphs: { x, y, style }, count, styles }: Drawing, i: number): number {
  if (i + 1 >= count) return Number.POSITIVE_INFINITY;
  const { dx, dy, size } = styles[style[i]];
  const along = ((x[i + 1] - x[i]) * dx + (y[i + 1] - y[i]) * dy) / size;
  const across = ((y[i + 1] - y[i]) * dx - (x[i + 1] - x[i]) * dy) / size;
  return Math.abs(across) < SAME_LINE && along > -SAME_LINE ? along : Number.POSITIVE_INFINITY;
}
