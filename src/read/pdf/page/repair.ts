// Mends a drawing from what its glyphs show, where the file says nothing or says it wrong.
import { isUnspaced } from '../../../model/text.js';
import { ASCENT, DESCENT } from '../../../model/words.js';
import { isUnreadable } from './characters.js';
import { codeOfUnmapped, type Drawing, type Glyphs, restyled, type TextStyle, Trait } from './drawing.js';
import { type Face, isCjkFace } from './face.js';
import { mendFounderFonts } from './founder-fonts.js';
import { FULL_WIDTH, isFullWidthAscii, mendFullWidthLatin } from './full-width-latin.js';
import { dropOverprints } from './overprints.js';
import { settleSoftHyphens } from './soft-hyphens.js';
import { readUnnamedBullets } from './unnamed-bullets.js';

// Distances are in font sizes.
const USUAL_ADVANCE = 0.5;
const LEAST_ADVANCE = 0.15;
const MOST_ADVANCE = 2;
const MOST_MONOSPACE_ADVANCE = 0.75;
/** From one character of a vertical line to the next. */
const LEAST_VERTICAL_STEP = 0.4;
const MOST_VERTICAL_STEP = 1.35;
const MOST_VERTICAL_OFFSET = 0.3;
/** A shorter stack may be a word wrapped in a narrow cell, unless the page is mostly stacks. */
const LEAST_STACK = 8;
/** Of a face whose words are parted by space characters: their number, and their share of its glyphs. */
const LEAST_SPACES = 5;
const LEAST_SPACE_SHARE = 0.1;
const LEAST_LEADER = 3;
const MOST_DOT_WIDTH = 0.35;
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
/** From its font of symbols for text, which is often the only bitmap font of a document. */
const TEX_SYMBOLS = new Map(
  Object.entries({ "'": 39, '•': 136, '©': 169, '°': 176 }).map(([symbol, code]) => [code, symbol.charCodeAt(0)]),
);
const TEX_FONT = /^CM[A-Z]+\d+$/;

const bitsOf = (letters: string): number =>
  [...letters].reduce((bits, letter) => bits | (1 << (letter.charCodeAt(0) - 0x61)), 0);
const NARROW_LETTERS = bitsOf('ijl');
const WIDE_LETTERS = bitsOf('mnow');

/** What one face draws on the page. */
class Usage {
  glyphs = 0;
  spaces = 0;
  ems = Number.MIN_VALUE;
  /** The letters seen, in either case, a bit for each, and their least and greatest advance. */
  letters = 0;
  narrowest = Number.POSITIVE_INFINITY;
  widest = Number.MIN_VALUE;
  hasFullWidthAscii = false;
  /** Chinese or private-use characters. */
  hasHighCodes = false;
  unmapped = 0;
  unmappedSpaces = 0;
  unmappedLetters = 0;
  unmappedVowels = 0;
  /** Digits, and the dots of numbers and leaders. */
  unmappedFigures = 0;

  /** Counts a run of one style, in local variables: they stay in registers. */
  count({ code: codes, advance }: Glyphs, from: number, to: number, size: number): void {
    let { glyphs, ems, letters, narrowest, widest } = this;
    for (let i = from; i < to; i++) {
      if (!(advance[i] > 0)) continue;
      const code = codes[i];
      const width = advance[i] / size;
      glyphs++;
      ems += width;
      if (width >= FULL_WIDTH && code >= 0x30 && code <= 0x7a) this.hasFullWidthAscii = true;
      if (code >= 0x3000) {
        this.hasHighCodes = true;
        if (isFullWidthAscii(code)) this.hasFullWidthAscii = true;
      }
      if ((code | 32) >= 0x61 && (code | 32) <= 0x7a) {
        letters |= 1 << ((code | 32) - 0x61);
        if (width < narrowest) narrowest = width;
        if (width > widest) widest = width;
      } else if (code === 32) this.spaces++;
      else if (isUnreadable(code)) this.countUnmapped(String.fromCharCode(codeOfUnmapped(code)));
    }
    this.glyphs = glyphs;
    this.ems = ems;
    this.letters = letters;
    this.narrowest = narrowest;
    this.widest = widest;
  }

  private countUnmapped(character: string): void {
    this.unmapped++;
    if (character === ' ') this.unmappedSpaces++;
    if (/[a-z ]/i.test(character)) this.unmappedLetters++;
    if (/[aeiou]/i.test(character)) this.unmappedVowels++;
    if (/[\d.]/.test(character)) this.unmappedFigures++;
  }

  hasEvenWidths(): boolean {
    const isVaried = (this.letters & NARROW_LETTERS) !== 0 && (this.letters & WIDE_LETTERS) !== 0;
    return isVaried && this.widest < MOST_MONOSPACE_ADVANCE && this.widest - this.narrowest < 0.01;
  }

  /** Bitmap fonts from TeX name no glyph, but keep the codes of ASCII. */
  readsAsAscii({ name }: Face, isFromTex = false): boolean {
    // In a font with a name, the codes of digits are as likely the numbers of glyphs.
    const figures = name === '' ? this.unmappedFigures : 0;
    const hasVowels = this.unmappedVowels > LEAST_VOWELS * this.unmappedLetters;
    const isLikely = hasVowels || figures > this.unmappedLetters || (isFromTex && name === '');
    return isLikely && this.unmappedLetters + figures > LEAST_LETTERS * this.unmapped;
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
  const { style } = glyphs;
  for (let from = 0, to = 1; to <= count; to++) {
    if (to < count && style[to] === style[from]) continue;
    usages[style[from]].count(glyphs, from, to, styles[style[from]].size);
    from = to;
  }
  return usages;
}

function mendStyle(style: TextStyle, usage: Usage): void {
  if (usage.hasEvenWidths() && !(style.traits & Trait.invisible) && !isCjkFace(style.face))
    style.traits |= Trait.evenWidths;
  if (usage.spaces >= LEAST_SPACES && usage.spaces >= LEAST_SPACE_SHARE * usage.glyphs)
    style.traits |= Trait.typedSpaces;
  // A Type 3 font, which has no name, may be drawn in any unit.
  const advance = usage.ems / usage.glyphs;
  if (style.face.name === '' && Number.isFinite(advance) && (advance < LEAST_ADVANCE || advance > MOST_ADVANCE)) {
    style.size = Math.round((style.size * advance) / USUAL_ADVANCE);
  }
}

function readAsAscii({ glyphs: { code, style }, count, styles }: Drawing, usages: Usage[]): void {
  const isFromTex = styles.some(({ face }, k) => TEX_FONT.test(face.name) || usages[k].readsAsAscii(face));
  const isAscii = styles.map(({ face }, k) => usages[k].readsAsAscii(face, isFromTex));
  for (let i = 0; i < count; i++) {
    if (code[i] >= 0) continue;
    const own = codeOfUnmapped(code[i]);
    if (isAscii[style[i]]) code[i] = own >= 32 && own < 127 ? own : (TEX_CHARACTERS.get(own) ?? code[i]);
    else if (
      own === 32 &&
      usages[style[i]].letters !== 0 &&
      usages[style[i]].unmapped === usages[style[i]].unmappedSpaces
    )
      code[i] = own;
    else if (isFromTex && styles[style[i]].face.name === '') code[i] = TEX_SYMBOLS.get(own) ?? code[i];
  }
}

/** InDesign maps the dots of a leader to no character. Nothing else repeats one narrow glyph so. */
function readLeaders({ glyphs: { code, advance, style }, count, styles }: Drawing): void {
  for (let first = 0, i = 1; i <= count; i++) {
    if (i < count && code[i] === code[first]) continue;
    const isNarrow = advance[first] < MOST_DOT_WIDTH * styles[style[first]].size;
    if (i - first >= LEAST_LEADER && isNarrow && isUnreadable(code[first])) code.fill(0x2e, first, i);
    first = i;
  }
}

/** Whether upright glyph `i` stands right under the one before it. */
function isStacked({ glyphs: { x, y, advance, style }, styles }: Drawing, i: number): boolean {
  const { size, dx } = styles[style[i]];
  const step = (y[i] - y[i - 1]) / size;
  const offset = Math.abs(x[i] + advance[i] / 2 - x[i - 1] - advance[i - 1] / 2) / size;
  return dx > 0.99 && step > LEAST_VERTICAL_STEP && step < MOST_VERTICAL_STEP && offset < MOST_VERTICAL_OFFSET;
}

/** The runs of CJK characters that are set one below another, as [first, end). */
function findStacks(drawing: Drawing): [number, number][] {
  const { count } = drawing;
  const { code, y } = drawing.glyphs;
  const stacks: [number, number][] = [];
  for (let first = 0, i = 1; i <= count; i++) {
    if (i < count && y[i] > y[i - 1] && isStacked(drawing, i)) continue;
    if (i - first > 1 && code.subarray(first, i).filter(isUnspaced).length * 2 > i - first) stacks.push([first, i]);
    first = i;
  }
  return stacks;
}

/** Makes each stack a line that runs down the page. Many programs set them glyph by glyph in a horizontal font. */
function turnStacks(drawing: Drawing): void {
  const { glyphs, styles } = drawing;
  const { x, y, advance, style } = glyphs;
  const stacks = findStacks(drawing);
  const isVerticalPage = stacks.reduce((sum, [first, end]) => sum + end - first, 0) > drawing.count / 2;
  for (const [first, end] of stacks) {
    if (!isVerticalPage && end - first < LEAST_STACK) continue;
    const middle = x[first] + advance[first] / 2;
    for (let i = first, last = -1; i < end; i++) {
      const { size, traits } = styles[style[i]];
      if (style[i] !== last) styles.push(restyled(styles[style[i]], traits | Trait.vertical, 0, 1));
      last = style[i];
      style[i] = styles.length - 1;
      advance[i] = i + 1 < end ? y[i + 1] - y[i] : size;
      x[i] = middle - ((ASCENT - DESCENT) / 2) * size;
      y[i] -= ASCENT * size;
    }
  }
}

export function repair(drawing: Drawing): void {
  dropOverprints(drawing);
  settleSoftHyphens(drawing);
  let usages = measureUsage(drawing);
  const hasUnmapped = usages.some((usage) => usage.unmapped > 0);
  if (hasUnmapped) {
    readAsAscii(drawing, usages);
    usages = measureUsage(drawing);
  }
  const isMended = usages.some((usage) => usage.hasHighCodes) && mendFounderFonts(drawing);
  if (isMended || usages.some((usage) => usage.hasFullWidthAscii)) mendFullWidthLatin(drawing);
  for (let i = 0; i < usages.length; i++) mendStyle(drawing.styles[i], usages[i]);
  if (hasUnmapped) readLeaders(drawing);
  if (hasUnmapped || usages.some((usage) => usage.hasHighCodes)) readUnnamedBullets(drawing);
  turnStacks(drawing);
}
