// Mends a drawing from what its glyphs show, where the file says nothing or says it wrong.
import { isUnspaced } from '../../../model/text.js';
import { ASCENT, DESCENT } from '../../../model/words.js';
import { codeOfUnmapped, type Drawing, SAME_GLYPH, type TextStyle, Trait } from './drawing.js';
import { type Face, isCjkFace } from './face.js';

// Distances are in font sizes.
const OVERPRINT_OFFSET = 0.07;
/** How many characters back an overprinted one is looked for. */
const OVERPRINT_REACH = 7;
const USUAL_ADVANCE = 0.5;
const LEAST_ADVANCE = 0.15;
const MOST_ADVANCE = 2;
/** From one character of a vertical line to the next. */
const MOST_VERTICAL_STEP = 1.35;
/** A shorter stack may be a word wrapped in a narrow cell, unless the page is mostly stacks. */
const LEAST_STACK = 8;
/** Of a font's unnamed glyphs: the share that are ASCII's letters, and of those vowels, in real text. */
const LEAST_LETTERS = 0.6;
const LEAST_VOWELS = 0.25;
/** Where TeX's two text encodings leave ASCII. */
const TEX_CHARACTERS = new Map(
  [...'ﬀﬁﬂﬃﬄ'].flatMap((ligature, i) => [
    [11 + i, ligature.charCodeAt(0)],
    [27 + i, ligature.charCodeAt(0)],
  ]),
);
TEX_CHARACTERS.set(16, 0x201c).set(17, 0x201d).set(21, 0x2013).set(22, 0x2014);

/** What one face draws on the page. */
class Usage {
  glyphs = 0;
  ems = Number.MIN_VALUE;
  /** The advances of a narrow letter and a wide one. */
  narrow = Number.NaN;
  wide = Number.NaN;
  unmapped = 0;
  unmappedLetters = 0;
  unmappedVowels = 0;

  count(code: number, ems: number): void {
    this.glyphs++;
    this.ems += ems;
    if (code === 0x69 || code === 0x6c) this.narrow = ems;
    else if (code === 0x6d || code === 0x6f || code === 0x6e) this.wide = ems;
    else if (code < 0) {
      const character = String.fromCharCode(codeOfUnmapped(code));
      this.unmapped++;
      if (/[a-z ]/i.test(character)) this.unmappedLetters++;
      if (/[aeiou]/i.test(character)) this.unmappedVowels++;
    }
  }

  /** Bitmap fonts from TeX name no glyph, but keep the codes of ASCII. */
  readsAsAscii(): boolean {
    return (
      this.unmappedLetters > LEAST_LETTERS * this.unmapped && this.unmappedVowels > LEAST_VOWELS * this.unmappedLetters
    );
  }
}

/** The usage of each style's face. */
function measureUsage({ glyphs, count, styles }: Drawing): Usage[] {
  const byFace = new Map<Face, Usage>();
  const usages = styles.map(({ face }) => {
    const usage = byFace.get(face) ?? new Usage();
    byFace.set(face, usage);
    return usage;
  });
  const { code, advance, style } = glyphs;
  for (let i = 0; i < count; i++)
    if (advance[i] > 0) usages[style[i]].count(code[i], advance[i] / styles[style[i]].size);
  return usages;
}

function mendStyle(style: TextStyle, usage: Usage): void {
  const isEven = Math.abs(usage.narrow / usage.wide - 1) < 0.01;
  if (isEven && !(style.traits & Trait.invisible) && !isCjkFace(style.face)) style.traits |= Trait.evenWidths;
  // A Type 3 font, which has no name, may be drawn in any unit.
  const advance = usage.ems / usage.glyphs;
  if (style.face.name === '' && Number.isFinite(advance) && (advance < LEAST_ADVANCE || advance > MOST_ADVANCE)) {
    style.size = Math.round((style.size * advance) / USUAL_ADVANCE);
  }
}

function readAsAscii({ glyphs: { code, style }, count }: Drawing, usages: Usage[]): void {
  for (let i = 0; i < count; i++) {
    if (code[i] >= 0 || !usages[style[i]].readsAsAscii()) continue;
    const own = codeOfUnmapped(code[i]);
    code[i] = own >= 32 && own < 127 ? own : (TEX_CHARACTERS.get(own) ?? code[i]);
  }
}

/** Drops the characters that are struck twice to look bold, which would cut their word at every letter. */
function dropOverprints(drawing: Drawing): void {
  const { glyphs, count, styles } = drawing;
  const { code, x, y, advance, style } = glyphs;
  let kept = 0;
  let isCopy = false;
  for (let i = 0; i < count; i++) {
    if (advance[i] !== SAME_GLYPH) {
      isCopy = false;
      for (let j = kept - 1; j >= 0 && j >= kept - OVERPRINT_REACH && !isCopy; j--) {
        if (code[j] !== code[i]) continue;
        const { size, face, traits } = styles[style[i]];
        const isNear =
          Math.abs(x[j] - x[i]) < OVERPRINT_OFFSET * size && Math.abs(y[j] - y[i]) < OVERPRINT_OFFSET * size;
        isCopy = isNear && styles[style[j]].face === face && styles[style[j]].traits === traits;
      }
    }
    if (isCopy) continue;
    if (kept < i) for (const column of [code, x, y, advance, style]) column[kept] = column[i];
    kept++;
  }
  drawing.count = kept;
}

/** The runs of upright characters that are set one below another, as [first, end). */
function findStacks({ glyphs: { code, x, y, advance, style }, count, styles }: Drawing): [number, number][] {
  const stacks: [number, number][] = [];
  let first = 0;
  let ideographs = 0;
  for (let i = 1; i <= count; i++) {
    const { size, dx } = styles[style[i - 1]];
    if (isUnspaced(code[i - 1])) ideographs++;
    const step = i < count ? (y[i] - y[i - 1]) / size : 0;
    const isBelow = step > 0.4 && step < MOST_VERTICAL_STEP && dx > 0.99;
    if (isBelow && Math.abs(x[i] + advance[i] / 2 - x[i - 1] - advance[i - 1] / 2) < 0.3 * size) continue;
    if (i - first > 1 && ideographs * 2 > i - first) stacks.push([first, i]);
    first = i;
    ideographs = 0;
  }
  return stacks;
}

/** Makes each stack a line that runs down the page. Many programs set them glyph by glyph in a level font. */
function turnStacks(drawing: Drawing): void {
  const { glyphs, styles } = drawing;
  const { x, y, advance, style } = glyphs;
  const stacks = findStacks(drawing);
  const isVerticalPage = stacks.reduce((sum, [first, end]) => sum + end - first, 0) > drawing.count / 2;
  for (const [first, end] of stacks) {
    if (!isVerticalPage && end - first < LEAST_STACK) continue;
    const middle = x[first] + advance[first] / 2;
    for (let i = first, level = -1; i < end; i++) {
      const { size, traits } = styles[style[i]];
      if (style[i] !== level) styles.push({ ...styles[style[i]], dx: 0, dy: 1, traits: traits | Trait.vertical });
      level = style[i];
      style[i] = styles.length - 1;
      advance[i] = i + 1 < end ? y[i + 1] - y[i] : size;
      x[i] = middle - ((ASCENT - DESCENT) / 2) * size;
      y[i] -= ASCENT * size;
    }
  }
}

export function repair(drawing: Drawing): void {
  dropOverprints(drawing);
  const usages = measureUsage(drawing);
  for (let i = 0; i < usages.length; i++) mendStyle(drawing.styles[i], usages[i]);
  if (usages.some((usage) => usage.unmapped > 0)) readAsAscii(drawing, usages);
  turnStacks(drawing);
}
