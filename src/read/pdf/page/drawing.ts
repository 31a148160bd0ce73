import { DocstitchError } from '../../../model/errors.js';
import type { Box } from '../../../model/geometry.js';
import type { AltText, PageComment, PageImage, PageLink, Rule, Shape, Tag } from '../../../model/page.js';
import type { Face } from './face.js';
import { GlyphIndex } from './glyph-index.js';
import { type GlyphRun, runsOf } from './glyph-runs.js';
import { FLOAT_ZERO, type View } from './matrix.js';
import type { Outline } from './outlines.js';

/** Bits of `TextStyle.traits`. */
export enum Trait {
  /** Painted with nothing, as the text layer of a scan is. */
  invisible = 1,
  /** Clipped away, covered, in the colour of its background, or in a hidden layer. */
  concealed = 2,
  artifact = 4,
  /** Filled and stroked, to look bold. */
  stroked = 8,
  /** Sheared, to look italic. */
  sheared = 16,
  vertical = 32,
  /** Its letters are all one width. */
  evenWidths = 64,
  /** Its colour on the page is not exactly known: it is outlined, blended, or filled with a tint or pattern. */
  mixedPaint = 128,
  struck = 256,
  /** Drawn by a form field, or a note typed on the page. */
  field = 512,
  /** The page draws a space character between the words of its face, so a small gap alone parts no words. */
  typedSpaces = 1024,
  /** Its letters differ in width, though its font claims a fixed pitch. */
  unevenWidths = 2048,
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

/** Something other than a glyph that is painted on the page, and may cover text or lie behind it. */
export interface PaintedArea extends Box {
  kind: 'fill' | 'picture';
  /** How many glyphs were drawn before it. */
  glyphCount: number;
  /** 0xRRGGBB, or `UNKNOWN_COLOR`. */
  color: number;
  /** Whether nothing shows through any part of its box. */
  isOpaque: boolean;
  /** A costly check of `isOpaque`, which is made only if text lies underneath. */
  confirmOpaque: (() => boolean) | undefined;
  /** The part of its box that is opaque, if that is no rectangle. Such an area only covers: it is no background. */
  outline: Outline | undefined;
}

/** Where a glyph paints. */
export interface PlacedInk {
  /** The glyph's origin on the displayed page. */
  x: number;
  y: number;
  /** The width and height of an em there. */
  width: number;
  height: number;
  /** In ems from the origin, with y upwards. It is costly, and only asked for on a page with formulas. */
  ink(): Box | undefined;
  isGuess: boolean;
}

/** A small circle, or square with rounded corners, which may be a tick box. */
export interface RoundShape {
  shape: Shape;
  isCircle: boolean;
  /** Whether it is an outline with the paper showing inside. */
  isHollow: boolean;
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

/** Every style is made here, with fractions from the first, so that all have one hidden class. */
function makeStyle(
  face: Face,
  color: number,
  size: number,
  dx: number,
  dy: number,
  traits: number,
  tag: Tag | undefined,
): TextStyle {
  const style = { face, color, size: FLOAT_ZERO, dx: FLOAT_ZERO, dy: FLOAT_ZERO, traits, tag };
  style.size = size;
  style.dx = dx;
  style.dy = dy;
  return style;
}

export const restyled = ({ face, color, size, tag }: TextStyle, traits: number, dx: number, dy: number): TextStyle =>
  makeStyle(face, color, size, dx, dy, traits, tag);

const reusedGlyphs = new Glyphs(1 << 14);

/** What an engine found on a page. Its glyphs are overwritten by the next drawing. */
export class Drawing {
  readonly view: View;
  glyphs = reusedGlyphs;
  count = 0;
  readonly styles: TextStyle[] = [];
  rules: Rule[] = [];
  readonly shapes: Shape[] = [];
  readonly images: PageImage[] = [];
  readonly roundShapes: RoundShape[] = [];
  readonly painted: PaintedArea[] = [];
  /** The runs of glyphs, as [first, end), that a clip cuts or hides. */
  readonly cutRuns: [number, number][] = [];
  /** The boxes of StrikeOut annotations. */
  readonly struckAreas: Box[] = [];
  readonly altTexts = new Set<AltText>();
  /** Of the figure that is being drawn. */
  altText: AltText | undefined;
  /** Once glyphs have been made a clipping path, later paint may show only inside their outlines. */
  hasTextClip = false;
  /** Whether the page keeps a line that the page break cuts in half. */
  hasCutLine = false;
  readonly links: PageLink[] = [];
  readonly comments: PageComment[] = [];
  readonly fields: Field[] = [];
  /** Of the upright glyphs that formulas are made of. */
  readonly inks: PlacedInk[] = [];
  /** As in `PageContent`. */
  readonly outlines: number[][] = [];
  /** Why a part of the page could not be read. */
  damage = '';
  /** The clip through which a browser shows the page's part of a web page. */
  slice: Box | undefined;
  private glyphRuns: GlyphRun[] | undefined;
  private glyphIndex: GlyphIndex | undefined;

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
    const allTraits = traits | (dx * c + dy * d > ITALIC_SHEAR * size ? Trait.sheared : 0);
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
    this.styles.push(makeStyle(face, color, size, dx, dy, allTraits, tag));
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

  /** Takes back the glyphs from `first` on. */
  dropGlyphs(first: number): void {
    this.count = first;
    for (let k = this.painted.length - 1; k >= 0 && this.painted[k].glyphCount > first; k--)
      this.painted[k].glyphCount = first;
  }

  /** The glyphs in runs, once all are drawn. Call `forgetRuns` after changing their codes or order. */
  runs(): GlyphRun[] {
    this.glyphRuns ??= runsOf(this);
    return this.glyphRuns;
  }

  forgetRuns(): void {
    this.glyphRuns = undefined;
    this.glyphIndex = undefined;
  }

  index(): GlyphIndex {
    this.glyphIndex ??= new GlyphIndex(this.runs(), this.view.height);
    return this.glyphIndex;
  }

  private grow(): void {
    if (this.count > MAX_GLYPHS) throw new DocstitchError('limit-exceeded', `it has over ${MAX_GLYPHS} characters`);
    this.glyphs = new Glyphs(Math.min(this.count * 2, MAX_GLYPHS), this.glyphs);
  }
}

/** Gives each of the glyphs a copy of its style that has the trait. */
export function addTrait({ glyphs: { style }, styles }: Drawing, indexes: readonly number[], trait: Trait): void {
  const copies = new Map<number, number>();
  for (const i of indexes) {
    const old = styles[style[i]];
    if (old.traits & trait) continue;
    const copy = copies.get(style[i]) ?? styles.push(restyled(old, old.traits | trait, old.dx, old.dy)) - 1;
    copies.set(style[i], copy);
    style[i] = copy;
  }
}

/** Text rendering modes. Those from `fillAndClip` on are the first four, and also add the glyphs to the clip. */
export const TextMode = { fill: 0, stroke: 1, fillAndStroke: 2, invisible: 3, fillAndClip: 4, clip: 7 } as const;
/** Paint of at most this opacity cannot be seen. */
export const CLEAR = 0.015;

/** The traits that a text rendering mode and the paint's opacity give. */
export function traitsOfMode(mode: number, opacity: number): number {
  if (mode === TextMode.invisible || (mode !== TextMode.clip && opacity <= CLEAR)) return Trait.invisible;
  if (mode === TextMode.fill) return 0;
  return (mode & 3) === TextMode.fillAndStroke ? Trait.stroked | Trait.mixedPaint : Trait.mixedPaint;
}

const fade = (channel: number, opacity: number): number => Math.round(255 - (255 - (channel & 255)) * opacity);

/** The colour that translucent paint has on white paper. */
export function faded(color: number, opacity: number): number {
  if (opacity >= 1 || opacity <= CLEAR) return color;
  return (fade(color >> 16, opacity) << 16) | (fade(color >> 8, opacity) << 8) | fade(color, opacity);
}

/** How far along the line the glyph after `i` begins, in font sizes; infinite if it is not on that line. */
export function stepAfter({ glyphs: { x, y, style }, count, styles }: Drawing, i: number): number {
  if (i + 1 >= count) return Number.POSITIVE_INFINITY;
  const { dx, dy, size } = styles[style[i]];
  const along = ((x[i + 1] - x[i]) * dx + (y[i + 1] - y[i]) * dy) / size;
  const across = ((y[i + 1] - y[i]) * dx - (x[i + 1] - x[i]) * dy) / size;
  return Math.abs(across) < SAME_LINE && along > -SAME_LINE ? along : Number.POSITIVE_INFINITY;
}
