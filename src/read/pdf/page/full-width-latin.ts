// Chinese journals and standards set Latin text in fonts whose glyphs all claim a full em, often under full-width
// codes, and then place each by hand. A letter is mostly drawn in the middle of its em, and punctuation in the left half.
// This gives them plain codes and their real places, so that words have gaps between them and can be searched for.
import { isUnspaced } from '../../../model/text.js';
import { isSpace, Kind, kindOf } from './characters.js';
import { type Drawing, stepAfter } from './drawing.js';
import type { Face } from './face.js';

// In font sizes.
const FULL_WIDTH = 0.95;
/** A step shorter than this runs into a full-width glyph; one shorter still is an overprint. */
const OVERLAPPING_STEP = 0.85;
const LEAST_STEP = 0.15;
/** A smaller gap between two glyphs is an error in their estimated widths, and no space. */
const LEAST_SPACE = 0.21;
/** Punctuation and letters with descenders are set off the baseline by up to this. */
const MOST_SHIFT = 0.2;
/** In glyphs: how far a closing bracket is looked for. */
const BRACKET_REACH = 120;
const TO_ASCII = 0xfee0;

/** Of the Times-like faces that these fonts are. */
const WIDTHS = new Map(
  Object.entries({
    ijl: 0.31,
    ftI: 0.37,
    rJ: 0.43,
    cesz: 0.47,
    S: 0.6,
    EFLPTZ: 0.67,
    w: 0.78,
    m: 0.84,
    M: 0.93,
    'W@': 1,
  }).flatMap(([letters, width]) => [...letters].map((letter): [string, number] => [letter, width])),
);
const widthOf = (character: string): number =>
  WIDTHS.get(character) ?? (/[A-Z/=+<>&%~]/.test(character) ? 0.75 : /[a-z\d]/.test(character) ? 0.54 : 0.5);

const isFullWidthAscii = (code: number): boolean => (kindOf(code) & Kind.fullWidthAscii) !== 0;

/** The ASCII character that a code is, in either width; or nothing. */
const asciiOf = (code: number): string =>
  isFullWidthAscii(code)
    ? String.fromCharCode(code - TO_ASCII)
    : code > 32 && code < 0x7f
      ? String.fromCharCode(code)
      : '';

const isAlphanumeric = (code: number): boolean =>
  (kindOf(isFullWidthAscii(code) ? code - TO_ASCII : code) & Kind.alphanumeric) !== 0;

/** The letters and digits that claim a full em. */
function findFullWidthGlyphs(drawing: Drawing): number[] {
  const { code, advance, style } = drawing.glyphs;
  const found: number[] = [];
  for (const { from, to, kinds, widestAlphanumeric } of drawing.runs()) {
    const { size } = drawing.styles[style[from]];
    if (widestAlphanumeric / size < FULL_WIDTH && !(kinds & Kind.fullWidthAscii)) continue;
    for (let i = from; i < to; i++) {
      // PDFium may give the reach of a full-width letter's ink for its advance.
      if (isAlphanumeric(code[i]) && (advance[i] / size >= FULL_WIDTH || isFullWidthAscii(code[i]))) found.push(i);
    }
  }
  return found;
}

/** Of those, the ones that are set closer. Real full-width text, as in Japanese, is not. */
function findNarrowGlyphs(drawing: Drawing): Set<number> {
  const { glyphs, styles } = drawing;
  const { code, advance, style } = glyphs;
  const suspects = findFullWidthGlyphs(drawing);
  // A face with ASCII codes is judged alone. Full-width codes are judged together: a face may have a single letter.
  const votes = new Map<Face | 'full-width', number>();
  const voterOf = (i: number): Face | 'full-width' => (code[i] < 0x7f ? styles[style[i]].face : 'full-width');
  for (const i of suspects) {
    const width = advance[i] / styles[style[i]].size;
    const step = stepAfter(drawing, i);
    if (step > LEAST_STEP && Number.isFinite(step) && isAlphanumeric(code[i + 1]))
      votes.set(voterOf(i), (votes.get(voterOf(i)) ?? 0) + (step < OVERLAPPING_STEP * width ? 2 : -1));
  }
  return new Set(suspects.filter((i) => (votes.get(voterOf(i)) ?? 0) > 0));
}

/** The nearest of `letters` before (-1) or after (1) glyph `i`; or '中' if other text comes first. */
function contextOf({ glyphs: { code }, count }: Drawing, letters: Set<number>, i: number, step: -1 | 1): string {
  for (let k = i + step; k >= 0 && k < count && Math.abs(k - i) < 5; k += step) {
    if (letters.has(k)) return asciiOf(code[k]);
    if (code[k] < 0 || isAlphanumeric(code[k]) || (isUnspaced(code[k]) && code[k] > 0x303f && code[k] < 0xff00))
      return '中';
  }
  return '';
}

/** The closing bracket of the round one at `i`, if only Latin text stands between them. */
function latinCloserOf({ glyphs: { code }, count }: Drawing, i: number): number | undefined {
  for (let k = i + 1; k < Math.min(count, i + BRACKET_REACH); k++) {
    if (asciiOf(code[k]) === ')') return k;
    if (code[k] < 0 || (code[k] > 0x303f && code[k] < 0xff00)) return undefined;
  }
  return undefined;
}

/** The full-width signs that belong to Latin text. Chinese sentences keep their own punctuation. */
function findLatinSigns(drawing: Drawing, letters: Set<number>): Set<number> {
  const { code, advance, style } = drawing.glyphs;
  const faces = new Set([...letters].map((i) => drawing.styles[style[i]].face));
  const signs = new Set<number>();
  for (let i = 0; i < drawing.count; i++) {
    const sign = letters.has(i) || isAlphanumeric(code[i]) ? '' : asciiOf(code[i]);
    if (sign === '') continue;
    const { face, size } = drawing.styles[style[i]];
    if (code[i] < 0x7f) {
      if (faces.has(face) && advance[i] >= FULL_WIDTH * size) signs.add(i);
      continue;
    }
    const [before, after] = [contextOf(drawing, letters, i, -1), contextOf(drawing, letters, i, 1)];
    const isInLatin = before !== '中' && after !== '中' && before + after !== '';
    if (sign === '(') {
      const closer = isInLatin ? latinCloserOf(drawing, i) : undefined;
      if (closer !== undefined) signs.add(i).add(closer);
    } else if (/[,;?!]/.test(sign)) {
      // Between numbers, a plain comma would read as a thousands separator.
      if (isInLatin && /[a-z]/i.test(before + after)) signs.add(i);
    } else if (/[.:~]/.test(sign) ? isInLatin : sign !== ')' && (isInLatin || letters.has(i - 1) || letters.has(i + 1)))
      signs.add(i);
  }
  return signs;
}

/** Whether the steps between glyphs fit letters in the middle of their em better than letters at its left. */
function areCentered(drawing: Drawing, latin: number[], letters: Set<number>): boolean {
  const { code } = drawing.glyphs;
  const inset = (i: number): number => (letters.has(i) ? (1 - widthOf(asciiOf(code[i]))) / 2 : 0);
  let advantage = 0;
  latin.forEach((i, k) => {
    const error = stepAfter(drawing, i) - widthOf(asciiOf(code[i]));
    if (latin[k + 1] === i + 1 && Number.isFinite(error))
      advantage += Math.abs(error) - Math.abs(error + inset(i + 1) - inset(i));
  });
  return advantage >= 0;
}

export function mendFullWidthLatin(drawing: Drawing): void {
  const letters = findNarrowGlyphs(drawing);
  if (letters.size === 0) return;
  const signs = findLatinSigns(drawing, letters);
  const { glyphs, styles } = drawing;
  const { code, x, y, advance, style } = glyphs;
  const latin = [...letters, ...signs].sort((a, b) => a - b);
  const isCentered = areCentered(drawing, latin, letters);
  for (const i of latin) {
    const character = asciiOf(code[i]);
    const { dx, dy, size } = styles[style[i]];
    const width = size * widthOf(character);
    if (isCentered && letters.has(i)) {
      x[i] += (dx * (size - width)) / 2;
      y[i] += (dy * (size - width)) / 2;
    }
    code[i] = character.charCodeAt(0);
    advance[i] = width;
  }
  alignBaselines(drawing, latin, letters);
  for (let i = 0; i < drawing.count; i++) {
    const isLatin = letters.has(i) || signs.has(i);
    const isLatinNext = letters.has(i + 1) || signs.has(i + 1);
    if (!isLatin && !(isLatinNext && isFullWidthAscii(code[i]))) continue;
    const { size } = styles[style[i]];
    const step = stepAfter(drawing, i) * size;
    if (!Number.isFinite(step) || step <= 0) continue;
    const needsSpace = signs.has(i) && /[,;]/.test(asciiOf(code[i])) && /[a-z]/i.test(asciiOf(code[i + 1]));
    if (needsSpace || isSpace(code[i + 1]))
      advance[i] = Math.min(advance[i], Math.max(step / 2, step - LEAST_SPACE * size));
    else if (step - advance[i] < LEAST_SPACE * size) advance[i] = step;
  }
}

/** Sets signs, and letters with descenders, on the baseline and in the style of the letter beside them. */
function alignBaselines({ glyphs: { code, y, style }, styles }: Drawing, latin: number[], letters: Set<number>): void {
  const settled = new Set(latin.filter((i) => letters.has(i) && !/[gjpqy]/.test(asciiOf(code[i]))));
  const align = (i: number, to: number): void => {
    if (settled.has(i) || !settled.has(to)) return;
    const { size, dy, traits } = styles[style[to]];
    const own = styles[style[i]];
    if (dy !== 0 || Math.abs(y[i] - y[to]) > MOST_SHIFT * size || Math.abs(own.size - size) > MOST_SHIFT * size) return;
    y[i] = y[to];
    if (!letters.has(i) && own.traits === traits) style[i] = style[to];
    settled.add(i);
  };
  for (const i of latin) align(i, i - 1);
  for (const i of latin.toReversed()) align(i, i + 1);
}
