// Keeps the place of each character on a page that may have formulas, which cannot be parsed from words.
import { isMathAlphanumeric, isMathFont, isSignFont, type PrintedGlyph } from '../../../model/math.js';
import { type Drawing, type PlacedInk, SAME_GLYPH } from './drawing.js';
import type { Face } from './face.js';
import { characterOf } from './spelling.js';
import type { Span } from './words.js';

/** What mathematical fonts also set in plain text: bullets, note marks, tick boxes. */
const NOT_MATHEMATICS = /[\s•◦○●▪■□◆♦▶▸▷►⋆★✓†‡§¶©®™]/;

const mathFaces = new WeakMap<Face, boolean>();

function setsMath(face: Face): boolean {
  const known =
    mathFaces.get(face) ?? (isMathFont(face.name) || isSignFont(face.name) || /^STIX|^XITS/.test(face.name));
  mathFaces.set(face, known);
  return known;
}

const isLargeSign = (code: number): boolean => code === 0x221a || code === 0x2211 || code === 0x222b || code === 0x220f;

const isAccent = (code: number): boolean => code === 0x5e || code === 0xaf || (code >= 0x2c6 && code < 0x370);

/** Whether parsing a formula needs to know where this character paints. */
export const hasMathInk = (face: Face, code: number): boolean => setsMath(face) || isLargeSign(code) || isAccent(code);

function mayHaveFormulas({ glyphs: { code, style }, count, styles }: Drawing): boolean {
  const isMathStyle = styles.map(({ face }) => setsMath(face));
  for (let i = 0; i < count; i++) {
    if (code[i] >= 0x210e && (isMathAlphanumeric(code[i]) || isLargeSign(code[i]))) return true;
    if (isMathStyle[style[i]] && !NOT_MATHEMATICS.test(characterOf(code[i], styles[style[i]].face.name))) return true;
  }
  return false;
}

/** Origins are compared as the drawing stores them, in single precision. */
const keyOf = (x: number, y: number): number => Math.fround(x) * 0x10000 + Math.fround(y);

export class MathGlyphs {
  readonly byWord: PrintedGlyph[][] = [];
  private readonly drawing: Drawing;
  /** By origin, in drawing order: an accent or a negating slash may share the origin of the next glyph. */
  private readonly inks = new Map<number, PlacedInk[]>();

  private constructor(drawing: Drawing) {
    this.drawing = drawing;
    for (const placed of drawing.inks) {
      const key = keyOf(placed.x, placed.y);
      if (!this.inks.get(key)?.push(placed)) this.inks.set(key, [placed]);
    }
  }

  static of(drawing: Drawing): MathGlyphs | undefined {
    return mayHaveFormulas(drawing) ? new MathGlyphs(drawing) : undefined;
  }

  /** Adds the glyphs of an upright word. */
  add({ from, to, style: { face } }: Span, word: number): void {
    const { code, x, y, advance } = this.drawing.glyphs;
    const list: PrintedGlyph[] = [];
    this.byWord[word] = list;
    for (let i = from; i < to; i++) {
      const text = characterOf(code[i], face.name);
      if (advance[i] === SAME_GLYPH && i > from) {
        list[list.length - 1].text += text;
        continue;
      }
      const placed = hasMathInk(face, code[i]) ? this.inks.get(keyOf(x[i], y[i]))?.shift() : undefined;
      const bounds = placed?.ink();
      const ink = placed &&
        bounds && {
          x0: x[i] + bounds.x0 * placed.width,
          y0: y[i] - bounds.y1 * placed.height,
          x1: x[i] + bounds.x1 * placed.width,
          y1: y[i] - bounds.y0 * placed.height,
        };
      const x1 = x[i] + Math.max(0, advance[i]);
      list.push({ text, x0: x[i], x1, baseline: y[i], ink, isGuess: placed?.isGuess ?? false });
    }
  }
}
