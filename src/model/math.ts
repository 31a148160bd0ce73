// What the reader of PDF and the modules for formulas share.
import type { Box } from './geometry.js';

/** One character of an upright word, or the characters of one ligature. */
export interface PrintedGlyph {
  text: string;
  /** Its origin, and the end of its advance. */
  x0: number;
  x1: number;
  baseline: number;
  /** The bounds of what it paints. Known for the glyphs of mathematical fonts, where the font is embedded. */
  ink: Box | undefined;
  /** Set if its font does not name it, and its shape is only somewhat like that of `text`. */
  isGuess: boolean;
}

/** The origin and advance of each glyph of a page, in drawing order. */
export interface GlyphPlaces {
  x: Float32Array;
  y: Float32Array;
  advance: Float32Array;
}

/** A word with one glyph for each character and no known ink, as most are. Few are ever needed glyph by glyph. */
interface PlainGlyphs {
  text: string;
  places: GlyphPlaces;
  /** The index of its first glyph in `places`. */
  from: number;
}

export type WordGlyphs = PrintedGlyph[] | PlainGlyphs;

export function printedGlyphs(word: WordGlyphs = []): PrintedGlyph[] {
  if (Array.isArray(word)) return word;
  const { text, places, from } = word;
  const glyphs: PrintedGlyph[] = [];
  for (let i = from; i < from + text.length; i++) {
    const x0 = places.x[i];
    const x1 = x0 + places.advance[i];
    glyphs.push({ text: text[i - from], x0, x1, baseline: places.y[i], ink: undefined, isGuess: false });
  }
  return glyphs;
}

/** A formula that one word stands for. The word's text is the formula's characters as printed. */
export interface PageFormula {
  /** Absent if the formula could not be parsed. */
  latex?: string;
  /** All of it. The word's own box is only as tall as a line of text. */
  box: Box;
  /** Whether it stands on lines of its own. */
  isDisplayed: boolean;
  /** Whether it was not parsed, or a symbol of it may be wrong or missing. */
  isDoubtful?: boolean;
}

/** Fonts that set nothing but mathematics: those of TeX and its packages, OpenType ones, and those of equation editors. */
const MATH_FONTS = [
  /math(?!ias)|^(?:CM|EC|LM)(?:MI|B?SY|EX)|^MS[ABXY]M|^EU(?:[FRS][MB]|EX)|^(?:rsfs|stmary|wasy|lasy|esint|bbm|bbold|dsrom|dsss)/i,
  /^(?:r|n|new|rn)?[tp]xb?(?:mi|sy|ex)|^Kp-+M-|^(?:Sf-)?Kp.*-(?:Sy|Ex)|^(?:Mn|Fd)Symbol|^Fourier-|^BDX|^(?:z|XCharter)\w*(?:MI|mia)\d*$/i,
  /^(?:R|BL|LB)?MT2?(?:MI|SY|EX|MS|GU|B?M[CF])|^BLEX|^MT.?Extra|^Euclid|^STIX(?:Size|Integrals|NonUni|Variants)|^(?:KaTeX|MathJax|MJX)/i,
  /^AdvP4C4E(?:46|51|74)/,
];
/** Fonts that set mathematics, and also the odd sign in plain text. */
const SYMBOL_FONTS = /^(?:Open|Star|Standard)?Sym(?:bol|L)/i;

export const isMathFont = (name: string): boolean => MATH_FONTS.some((pattern) => pattern.test(name));

export const isSignFont = (name: string): boolean => SYMBOL_FONTS.test(name);

/** Whether a character is a mathematical letter or digit, such as 𝑥, 𝐀 or 𝟙. */
export const isMathAlphanumeric = (code: number): boolean => (code >= 0x1d400 && code <= 0x1d7ff) || code === 0x210e;

/** Letters that Unicode had before it had the mathematical alphabets, in which they leave holes. */
const EARLIER_LETTERS: Record<string, string> = { script: 'ℬℰℱℋℐℒℳℛℯℊℴ', fraktur: 'ℭℌℑℜℨ', blackboard: 'ℂℍℕℙℚℝℤ' };
const CAPITAL_A = { script: 0x1d49c, fraktur: 0x1d504, blackboard: 0x1d538 } as const;

/** A Latin letter in one of Unicode's mathematical alphabets. */
export function styledLetter(letter: string, alphabet: keyof typeof CAPITAL_A): string {
  const index = Number.parseInt(letter, 36) - 10 + (letter > 'Z' ? 26 : 0);
  const earlier = [...EARLIER_LETTERS[alphabet]].find((each) => each.normalize('NFKC') === letter);
  return earlier ?? String.fromCodePoint(CAPITAL_A[alphabet] + index);
}
