import type { Box, Turn } from './geometry.js';
import type { PageFormula, WordGlyphs } from './math.js';

/** Bits of `Words.flags`. */
export enum WordFlag {
  /** The file has a space character between this word and the one drawn before it. */
  spaceBefore = 1,
  /** Nobody can see it: invisible, covered, clipped, too small, in a hidden layer or off the page. */
  hidden = 2,
  /** Drawn over an equal word, as fake bold or a shadow. */
  overprint = 4,
  /** The file's tags call it an artifact: no part of the content. */
  artifact = 8,
  /** The value of a form field, or its ticked or empty box. */
  field = 16,
  /** Right-to-left script. The text is in logical order. */
  rightToLeft = 32,
  /** Upright characters set one below another. Its `turn` is 1, as for any text that runs down. */
  vertical = 64,
  /** A line is drawn through it. */
  struck = 128,
  /** A tick box, or a blank to fill in, that the page draws with lines: ☐, ☒ or ____. */
  drawn = 256,
  /** Text across the page, such as DRAFT. It is also an `overprint`, so no line or table takes it. */
  watermark = 512,
}

/**
 * A page's words in drawing order, one array for each property: an object for each word takes five times the memory.
 * A word has no whitespace and one font, size and direction, so touching words may be parts of one written word.
 */
export interface Words {
  count: number;
  text: string[];
  /** Along the text, the advance of the glyphs; across it, 0.8 of the size above the baseline and 0.2 below. */
  x0: Float32Array;
  y0: Float32Array;
  x1: Float32Array;
  y1: Float32Array;
  /** Font size in points, as drawn. */
  size: Float32Array;
  /** Index into the page's fonts. */
  font: Uint16Array;
  flags: Uint16Array;
  /** Clockwise quarter turns from upright; `SLANTED` for any other angle, as of a watermark. */
  turn: Uint8Array;
  /** Index into the page's tags, or -1. */
  tag: Int16Array;
  /** Index into the page's links, or -1. Set by `link-detection`. */
  link: Int16Array;
  /** From 0 to 1, for recognised text only. */
  confidence?: Float32Array;
  /** The characters of each upright word, on a page that may have formulas. `formula-recognition` uses them up. */
  glyphs?: (WordGlyphs | undefined)[];
  /** For each word that stands for a formula. Set by `formula-recognition`. */
  formulas?: (PageFormula | undefined)[];
}

export const SLANTED = 4;
/** Shares of the font size that a word's box takes above and below its baseline. */
export const ASCENT = 0.8;
export const DESCENT = 0.2;

/** One word, for filling `Words` where speed does not matter. */
export interface Word extends Box {
  text: string;
  size: number;
  font?: number;
  flags?: number;
  turn?: Turn | typeof SLANTED;
  tag?: number;
  link?: number;
  confidence?: number;
  glyphs?: WordGlyphs;
  formula?: PageFormula;
}

const BYTES_OF_A_WORD = 29;

export function allocateWords(count: number): Words {
  // One buffer, at a tenth of the cost of ten to make, collect and hand to another thread.
  const buffer = new ArrayBuffer(BYTES_OF_A_WORD * count);
  return {
    count,
    text: [],
    x0: new Float32Array(buffer, 0, count),
    y0: new Float32Array(buffer, 4 * count, count),
    x1: new Float32Array(buffer, 8 * count, count),
    y1: new Float32Array(buffer, 12 * count, count),
    size: new Float32Array(buffer, 16 * count, count),
    font: new Uint16Array(buffer, 24 * count, count),
    flags: new Uint16Array(buffer, 26 * count, count),
    turn: new Uint8Array(buffer, 28 * count, count),
    tag: new Int16Array(buffer, 20 * count, count).fill(-1),
    link: new Int16Array(buffer, 22 * count, count).fill(-1),
    // Named from the start, so that all pages' words have one hidden class.
    confidence: undefined,
    glyphs: undefined,
    formulas: undefined,
  };
}

export function packWords(list: readonly Word[]): Words {
  const words = allocateWords(list.length);
  list.forEach((word, i) => {
    words.text.push(word.text);
    words.x0[i] = word.x0;
    words.y0[i] = word.y0;
    words.x1[i] = word.x1;
    words.y1[i] = word.y1;
    words.size[i] = word.size;
    words.font[i] = word.font ?? 0;
    words.flags[i] = word.flags ?? 0;
    words.turn[i] = word.turn ?? 0;
    words.tag[i] = word.tag ?? -1;
    words.link[i] = word.link ?? -1;
  });
  if (list.some((word) => word.confidence !== undefined)) {
    words.confidence = Float32Array.from(list, (word) => word.confidence ?? 1);
  }
  if (list.some((word) => word.glyphs)) words.glyphs = list.map((word) => word.glyphs);
  if (list.some((word) => word.formula)) words.formulas = list.map((word) => word.formula);
  return words;
}

export const wordBox = (words: Words, i: number): Box => ({
  x0: words.x0[i],
  y0: words.y0[i],
  x1: words.x1[i],
  y1: words.y1[i],
});

export const wordAt = (words: Words, i: number): Word => ({
  x0: words.x0[i],
  y0: words.y0[i],
  x1: words.x1[i],
  y1: words.y1[i],
  text: words.text[i],
  size: words.size[i],
  font: words.font[i],
  flags: words.flags[i],
  turn: words.turn[i] as Word['turn'],
  tag: words.tag[i],
  link: words.link[i],
  confidence: words.confidence?.[i],
  glyphs: words.glyphs?.[i],
  formula: words.formulas?.[i],
});

/** The baseline of an upright word. */
export const baselineOf = (words: Words, i: number): number => words.y1[i] - DESCENT * words.size[i];

export const isVisible = (words: Words, i: number): boolean =>
  (words.flags[i] & (WordFlag.hidden | WordFlag.overprint)) === 0;
