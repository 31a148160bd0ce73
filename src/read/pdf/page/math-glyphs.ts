// Keeps the place of each character on a page that may have formulas, which cannot be parsed from words.
import { type Box, extend, overlapX, overlapY } from '../../../model/geometry.js';
import {
  type GlyphPlaces,
  isMathAlphanumeric,
  isMathFont,
  isSignFont,
  type PrintedGlyph,
  type WordGlyphs,
} from '../../../model/math.js';
import { remembering } from '../../../model/memo.js';
import { type Drawing, type PlacedInk, SAME_GLYPH, type TextStyle, Trait } from './drawing.js';
import type { Face } from './face.js';
import { characterOf, plainText } from './spelling.js';
import { isDingbats } from './symbol-fonts.js';
import type { Span } from './words.js';

/** What mathematical fonts also set in plain text: bullets, note marks, tick boxes. */
const NOT_MATHEMATICS = /[\s•◦○●▪■□◆♦▶▸▷►⋆★✓†‡§¶©®™]/;
/** What people take from the Symbol font for units and tolerances. */
const TYPED_SIGNS = /[μµΩ\u2126±°≤≥×∼~]/;

const setsMath = remembering(
  (name) => isMathFont(name) || isSignFont(name) || /^STIX|^XITS|^AdvP(?:S?[\dA-F]{6})$/.test(name),
);

const isLargeSign = (code: number): boolean => code === 0x221a || code === 0x2211 || code === 0x222b || code === 0x220f;

const isAccent = (code: number): boolean =>
  code === 0x5e || code === 0xaf || code === 0x203e || (code >= 0x2c6 && code < 0x370);

const isVariationSelector = (code: number): boolean => code >= 0xfe00 && code <= 0xfe0f;

const needsInk = (code: number): boolean => isLargeSign(code) || isAccent(code);

/** Whether parsing a formula needs to know where this character paints. */
export const hasMathInk = (face: Face, code: number): boolean => setsMath(face.name) || needsInk(code);

/** Founder's typesetter has no font for mathematics, and little else to set in italics. */
const setsChineseJournalsVariables = ({ face, traits }: TextStyle): boolean =>
  /^(?:E|NEU)-[BH]X/.test(face.name) ||
  ((face.italic || (traits & Trait.sheared) !== 0) && /^(?:DY\d+\+|DLF-|FzBookMaker)/.test(face.name));

/** Whether a character of a font that sets mathematics is one that plain text seldom takes from it. */
function isMathSign(code: number, fontName: string): boolean {
  const character = characterOf(code, fontName);
  return !NOT_MATHEMATICS.test(character) && !(TYPED_SIGNS.test(character) && isSignFont(fontName));
}

function mayHaveFormulas({ glyphs: { code, style }, count, styles }: Drawing, isMathStyle: boolean[]): boolean {
  for (let i = 0; i < count; i++) {
    if (code[i] >= 0x210e && (isMathAlphanumeric(code[i]) || isLargeSign(code[i]))) return true;
    if (isMathStyle[style[i]] && isMathSign(code[i], styles[style[i]].face.name)) return true;
  }
  return styles.some(setsChineseJournalsVariables);
}

/** Origins are compared as the drawing stores them, in single precision. */
const keyOf = (x: number, y: number): number => Math.fround(x) * 0x10000 + Math.fround(y);

function boxOfInk({ x, y, width, height, ink }: PlacedInk): Box | undefined {
  const bounds = ink();
  return (
    bounds && {
      x0: x + bounds.x0 * width,
      y0: y - bounds.y1 * height,
      x1: x + bounds.x1 * width,
      y1: y - bounds.y0 * height,
    }
  );
}

export class MathGlyphs {
  readonly byWord: WordGlyphs[] = [];
  private readonly drawing: Drawing;
  private readonly isMathStyle: boolean[];
  /** A copy, as the next page's drawing uses the same arrays. */
  private readonly places: GlyphPlaces;
  /** Indexes into the drawing's inks, by origin: an accent or a negating slash may share the origin of the next glyph. */
  private readonly inksAt = new Map<number, number[]>();
  /** Of the glyphs that may have ink. */
  private readonly origins = new Set<number>();

  private constructor(drawing: Drawing, isMathStyle: boolean[]) {
    const { count, inks, glyphs } = drawing;
    const { code, x, y, advance, style } = glyphs;
    this.drawing = drawing;
    this.isMathStyle = isMathStyle;
    this.places = { x: x.slice(0, count), y: y.slice(0, count), advance: advance.slice(0, count) };
    inks.forEach((placed, index) => {
      const key = keyOf(placed.x, placed.y);
      if (!this.inksAt.get(key)?.push(index)) this.inksAt.set(key, [index]);
    });
    for (let i = 0; i < count; i++) if (isMathStyle[style[i]] || needsInk(code[i])) this.origins.add(keyOf(x[i], y[i]));
  }

  static of(drawing: Drawing): MathGlyphs | undefined {
    const isMathStyle = drawing.styles.map(({ face }) => setsMath(face.name));
    return mayHaveFormulas(drawing, isMathStyle) ? new MathGlyphs(drawing, isMathStyle) : undefined;
  }

  /** Adds the glyphs of an upright word. */
  add(span: Span, word: number): void {
    const { from, to } = span;
    this.byWord[word] = this.isPlain(span)
      ? { text: plainText(this.drawing.glyphs, from, to), places: this.places, from }
      : this.glyphsOf(span);
  }

  private isPlain({ from, to, plain, style: { face } }: Span): boolean {
    const { code, advance, style } = this.drawing.glyphs;
    for (let i = from; i < to; i++) if (advance[i] < 0 || needsInk(code[i])) return false;
    return plain && !this.isMathStyle[style[from]] && !isDingbats(face.name);
  }

  private glyphsOf({ from, to, style: { face } }: Span): PrintedGlyph[] {
    const { glyphs, inks } = this.drawing;
    const { code, x, y, advance, style } = glyphs;
    const list: PrintedGlyph[] = [];
    const isMathFace = this.isMathStyle[style[from]];
    for (let i = from; i < to; i++) {
      const text = isVariationSelector(code[i]) ? '' : characterOf(code[i], face.name);
      if (advance[i] === SAME_GLYPH && i > from) {
        list[list.length - 1].text += text;
        continue;
      }
      const index = isMathFace || needsInk(code[i]) ? this.inksAt.get(keyOf(x[i], y[i]))?.shift() : undefined;
      const ink = index === undefined ? undefined : this.inkFrom(index);
      const isGuess = index !== undefined && inks[index].isGuess;
      list.push({ text, x0: x[i], x1: x[i] + Math.max(0, advance[i]), baseline: y[i], ink, isGuess });
    }
    return list;
  }

  /** With the ink of the glyphs after it that a replacement text has taken away, such as the pieces of a tall bracket. */
  private inkFrom(index: number): Box | undefined {
    const { inks } = this.drawing;
    const box = boxOfInk(inks[index]);
    for (let k = index + 1; box && k < inks.length && !this.origins.has(keyOf(inks[k].x, inks[k].y)); k++) {
      const piece = boxOfInk(inks[k]);
      const touches = piece && Math.min(overlapX(piece, box), overlapY(piece, box)) >= 0;
      if (!touches || (inks[k].x !== inks[index].x && inks[k].y !== inks[index].y)) break;
      extend(box, piece);
    }
    return box;
  }
}
