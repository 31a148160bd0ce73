// Sorts out the stretches of a page's text that are far from any sign of mathematics, as most are. Only the words of
// the others are cut into atoms.
import { type Box, boxOf, overlapX, overlapY } from '../../model/geometry.js';
import { HeightIndex } from '../../model/height-index.js';
import { startsUnspaced } from '../../model/text.js';
import { isVisible, WordFlag, type Words, wordBox } from '../../model/words.js';
import { signOf } from '../../text/math-signs.js';
import { type FontTraits, isSlanted } from './alphabets.js';
import { SCRIPT_SIZE } from './atom.js';
import { isSmallWordText } from './spacing.js';

// Distances are in font sizes.
/** Between the middles of neighbouring words of one line, of which one may be a script. */
const SAME_LINE = 0.6;
/** The least step from one piece of a stack to the next. */
const STACK_STEP = 0.1;
/** How far beside mathematics prose may be of its line, and how far above or below it numbers may be of its formula. */
const PROSE_REACH = 1;
const NUMBERS_REACH = 6;
const CASES_REACH = 20;
/** How far the text of a fraction or root may be from its bar, and from the bar's ends. */
const BAR_REACH = 1;
const BAR_SLACK = 0.8;
/** A stretch with fewer letters may be a part of a formula. */
const LEAST_PROSE = 12;
/** A Chinese character counts as so many letters of prose. */
export const CHINESE_LETTERS = 3;

/** Accents, Greek, letter-like symbols, arrows, operators, pieces of brackets and the mathematical alphabets. */
const MATH_CHARACTER = /[\u20d0-\u2121^`~¯´¨µ\u02c6-\u03ff‾\u2123-\u214f\u2190-\u23ff\u27c0-\u2aff\ud835]/;
const BRACE_PIECE = /^[⎧⎨⎩⎪]/;
const FEW_LETTERS = /(?<![A-Za-z])[A-Za-zÀ-ɏ]{1,3}(?![A-Za-z])/;
const LONE_LETTER = /(?<![A-Za-z])[A-Za-z](?![A-Za-z])/;

/** The words `from` up to `to`, which are drawn one after another on one line. */
export interface Stretch extends Box {
  from: number;
  to: number;
  /** The place of its first glyph in drawing order, as for atoms. */
  first: number;
  size: number;
  /** How many letters it has. */
  prose: number;
  isChinese: boolean;
  /** Whether it holds something that only a formula may need. */
  hasSign: boolean;
  /** Whether it has such a sign, or is near enough to one to be a part of its formula. */
  mayBeMath: boolean;
}

/**
 * Whether a word that was taken for a copy of the one before it is the next piece of a tall sign, or
 * dot of a column.
 */
const isStackedPiece = (words: Words, i: number): boolean =>
  (words.flags[i] & (WordFlag.overprint | WordFlag.hidden)) === WordFlag.overprint &&
  /^[.|‖∣∥⎛-⎯⏐]$/.test(words.text[i]) &&
  Math.abs(words.y0[i] - words.y0[i - 1]) > STACK_STEP * words.size[i];

/** Whether formulas are looked for in a word. */
export const isSearched = (words: Words, i: number): boolean =>
  words.turn[i] === 0 && (isVisible(words, i) || isStackedPiece(words, i));

/** Whether a word may hold a variable, a sign of mathematics, or the base of a power of ten. */
function hasSign(words: Words, i: number, traits: FontTraits): boolean {
  const text = words.text[i];
  if (traits.use !== 'text') return text !== '•';
  if (isSlanted(traits) && FEW_LETTERS.test(text) && !isSmallWordText(text)) return true;
  if (traits.alphabet === 'bold' && LONE_LETTER.test(text)) return true;
  const isBeforeScript = i + 1 < words.count && words.size[i + 1] < SCRIPT_SIZE * words.size[i];
  return (isBeforeScript && text.endsWith('0')) || MATH_CHARACTER.test(text);
}

function addWord(stretch: Stretch, words: Words, i: number, traits: FontTraits): void {
  const text = words.text[i];
  stretch.to = i + 1;
  stretch.x0 = Math.min(stretch.x0, words.x0[i]);
  stretch.y0 = Math.min(stretch.y0, words.y0[i]);
  stretch.x1 = Math.max(stretch.x1, words.x1[i]);
  stretch.y1 = Math.max(stretch.y1, words.y1[i]);
  stretch.size = Math.max(stretch.size, words.size[i]);
  stretch.hasSign ||= hasSign(words, i, traits);
  if (startsUnspaced(text)) {
    stretch.isChinese = true;
    stretch.prose += CHINESE_LETTERS * text.length;
  } else if (text.charCodeAt(0) >= 0x41) stretch.prose += text.length;
}

function followsInLine(words: Words, before: number, i: number): boolean {
  const size = Math.max(words.size[before], words.size[i]);
  const shift = (words.y0[i] + words.y1[i] - words.y0[before] - words.y1[before]) / 2;
  return Math.abs(shift) < SAME_LINE * size && words.x0[i] > words.x0[before] - size;
}

/** In drawing order. */
export function stretchesOf(words: Words, traits: readonly FontTraits[]): Stretch[] {
  const stretches: Stretch[] = [];
  let stretch: Stretch | undefined;
  for (let i = 0; i < words.count; i++) {
    if (!isSearched(words, i)) continue;
    if (!stretch || !followsInLine(words, stretch.to - 1, i)) {
      const { x0, y0, x1, y1 } = wordBox(words, i);
      const size = words.size[i];
      stretch = {
        x0,
        y0,
        x1,
        y1,
        from: i,
        to: i,
        first: 0,
        size,
        prose: 0,
        isChinese: false,
        hasSign: false,
        mayBeMath: false,
      };
      stretches.push(stretch);
    }
    addWord(stretch, words, i, traits[words.font[i]]);
  }
  return stretches;
}

/** The box of a stretch with the ink of its tall signs, and with the cases that may follow a piece of a brace. */
function inkedBox(words: Words, stretch: Stretch): Box {
  const box = boxOf(stretch);
  for (let i = stretch.from; i < stretch.to; i++) {
    if (BRACE_PIECE.test(words.text[i])) box.x1 = stretch.x1 + CASES_REACH * stretch.size;
    const glyphs = words.glyphs?.[i];
    if (!Array.isArray(glyphs)) continue;
    for (const { ink } of glyphs) {
      if (!ink) continue;
      box.y0 = Math.min(box.y0, ink.y0);
      box.y1 = Math.max(box.y1, ink.y1);
    }
  }
  return box;
}

/** Whether one word of a stretch begins where a bar does, and one ends where it does. */
function spans(words: Words, { from, to, size }: Stretch, bar: Box): boolean {
  let begins = false;
  for (let i = from; i < to; i++) {
    begins ||= Math.abs(words.x0[i] - bar.x0) < BAR_SLACK * size;
    if (begins && Math.abs(words.x1[i] - bar.x1) < BAR_SLACK * size) return true;
  }
  return false;
}

/** The rules that stand by a sign of mathematics, or fit the text beside them as the bar of a fraction or root does. */
export function possibleBars(rules: readonly Box[], words: Words, stretches: readonly Stretch[]): Box[] {
  if (rules.length === 0) return [];
  const byHeight = new HeightIndex(stretches);
  const reach = BAR_REACH * stretches.reduce((most, { size }) => Math.max(most, size), 0);
  const needsBar = (stretch: Stretch, rule: Box): boolean =>
    overlapY(stretch, rule) > -BAR_REACH * stretch.size &&
    overlapX(stretch, rule) > -BAR_REACH * stretch.size &&
    (stretch.hasSign || spans(words, stretch, rule));
  return rules.filter((rule) => byHeight.some(rule, reach, (stretch) => needsBar(stretch, rule)));
}

const isOperator = (character: string): boolean => /binary|relation/.test(signOf(character)?.role ?? '');

/** Whether a formula may be broken between two stretches. */
const meetAtOperator = ({ text }: Words, before: Stretch, after: Stretch): boolean =>
  isOperator(text[before.to - 1].slice(-1)) || isOperator(text[after.from][0]);

/** Sets `mayBeMath`, given the rules that may be bars. */
export function markMath(stretches: readonly Stretch[], words: Words, rules: readonly Box[]): void {
  const signs = new HeightIndex(stretches.filter(({ hasSign }) => hasSign).map((stretch) => inkedBox(words, stretch)));
  const bars = new HeightIndex(rules);
  stretches.forEach((stretch, k) => {
    const { size } = stretch;
    const isByLine = (box: Box): boolean => overlapY(box, stretch) > 0 && overlapX(box, stretch) > -PROSE_REACH * size;
    const isByFormula = (box: Box): boolean => overlapY(box, stretch) > -NUMBERS_REACH * size;
    const isByBar = (bar: Box): boolean => overlapY(bar, stretch) > -BAR_REACH * size && overlapX(bar, stretch) > -size;
    const isProse = stretch.prose >= LEAST_PROSE;
    const reach = (isProse ? BAR_REACH : NUMBERS_REACH) * size;
    stretch.mayBeMath =
      stretch.hasSign ||
      signs.some(stretch, reach, isProse ? isByLine : isByFormula) ||
      bars.some(stretch, reach, isProse ? isByBar : isByFormula) ||
      (k > 0 && stretches[k - 1].mayBeMath && meetAtOperator(words, stretches[k - 1], stretch));
  });
}
