// Lines from words: shared by the line modules, and by table detection for its cells.

import { type Box, overlapX, overlapY } from '../model/geometry.js';
import { inOrder } from '../model/numbers.js';
import type { DrawnPage, Line } from '../model/page.js';
import { endsUnspaced, startsUnspaced } from '../model/text.js';
import { baselineOf, isVisible, SLANTED, WordFlag, type Words, wordBox } from '../model/words.js';
import { inLogicalOrder } from './direction.js';

/** Gaps, in font sizes, from which two words are written with a space between them. */
const SPACE_GAP = 0.13;
/**
 * The same between two Chinese words, and between Chinese and Latin: justified Chinese is spread by up
 * to half a character.
 */
const UNSPACED_GAP = 0.8;
const MIXED_GAP = 0.45;
/** A space character that moves the text on by less than this is no space. */
const LEAST_SPACE = 0.04;
/** Share of the smaller word's height that two words of one line have in common. */
const LINE_OVERLAP = 0.45;
/** The widest gap, in font sizes, in a line that is turned. */
const TURNED_GAP = 1.5;
/** Share of a line's characters that make it bold or italic. */
const STYLED_SHARE = 0.9;

/** A line's main style is looked for among so many of its first, which bounds the search. */
const MOST_STYLES = 64;

/** Font sizes are compared in this many steps to a point, as whole numbers are much the fastest keys. */
export const SIZE_STEPS = 4;

/** Compares lines for sorting them from the top. */
export const byBaseline = (a: Line, b: Line): number => a.baseline - b.baseline;

/** The gap between two words of a line, along their direction. */
export function gapBetween(words: Words, a: number, b: number): number {
  return words.turn[a] % 2
    ? Math.max(words.y0[b] - words.y1[a], words.y0[a] - words.y1[b])
    : Math.max(words.x0[b] - words.x1[a], words.x0[a] - words.x1[b]);
}

/** Whether a space is written between words `a` and `b`, which follow each other in a line. */
export function isSpaced(words: Words, a: number, b: number): boolean {
  const gap = gapBetween(words, a, b) / Math.max(words.size[a], words.size[b]);
  const typed = Math.abs(a - b) === 1 && (words.flags[Math.max(a, b)] & WordFlag.spaceBefore) !== 0;
  // The boxes of slanted words overlap, so their gap says nothing.
  if (typed && (gap > LEAST_SPACE || words.turn[a] === SLANTED)) return true;
  // In right-to-left lines, producers often count a space into the word beside it.
  if ((words.flags[a] ^ words.flags[b]) & WordFlag.rightToLeft && words.text[a].length > 1 && words.text[b].length > 1)
    return true;
  if (gap <= SPACE_GAP) return false;
  const unspacedSides = Number(endsUnspaced(words.text[a])) + Number(startsUnspaced(words.text[b]));
  return gap > (unspacedSides === 2 ? UNSPACED_GAP : unspacedSides === 1 ? MIXED_GAP : SPACE_GAP);
}

/** The words of a line that have one font and size. */
interface StyleTally {
  font: number;
  /** In `SIZE_STEPS`. */
  size: number;
  characters: number;
  /** A Chinese character is as wide as two letters, and counts so. */
  letters: number;
  /** The first of its longest words, and that word's letters. */
  longest: number;
  longestLetters: number;
}

function tallyStyles(words: Words, indexes: readonly number[]): StyleTally[] {
  const styles: StyleTally[] = [];
  for (const i of indexes) {
    const font = words.font[i];
    const size = Math.round(words.size[i] * SIZE_STEPS);
    let at = 0;
    while (at < styles.length && (styles[at].font !== font || styles[at].size !== size)) at++;
    if (at === MOST_STYLES) continue;
    if (at === styles.length) styles.push({ font, size, characters: 0, letters: 0, longest: i, longestLetters: 0 });
    const style = styles[at];
    const { length } = words.text[i];
    const letters = startsUnspaced(words.text[i]) ? 2 * length : length;
    style.characters += length;
    style.letters += letters;
    if (letters > style.longestLetters) {
      style.longest = i;
      style.longestLetters = letters;
    }
  }
  return styles;
}

/** The longest word in the font that has most of the text, among the words in the size that has most. */
function mainWord(styles: readonly StyleTally[]): number {
  let main = styles[0];
  let most = 0;
  for (const style of styles) {
    let inSize = 0;
    for (const other of styles) if (other.size === style.size) inSize += other.letters;
    if (inSize > most || (style.size === main.size && style.letters > main.letters)) {
      main = style;
      most = inSize;
    }
  }
  return main.longest;
}

/** Whether all words with letters are bold, and all numbers but an opening one: a heading's number may be plain. */
const hasBoldLetters = ({ content: { words, fonts } }: DrawnPage, indexes: readonly number[]): boolean =>
  indexes.every((i) => fonts[words.font[i]]?.bold || !/\p{L}/u.test(words.text[i])) &&
  indexes.every((i, k) => k === 0 || fonts[words.font[i]]?.bold || !/\d/.test(words.text[i]));

/** Sets the size, font, baseline and style of a line whose words differ in font or size. */
function takeMainStyle(page: DrawnPage, line: Line): void {
  const { words, fonts } = page.content;
  let characters = 0;
  let bold = 0;
  let italic = 0;
  const styles = tallyStyles(words, line.words);
  for (const style of styles) {
    characters += style.characters;
    if (fonts[style.font]?.bold) bold += style.characters;
    if (fonts[style.font]?.italic) italic += style.characters;
  }
  const main = mainWord(styles);
  line.size = words.size[main];
  line.font = words.font[main];
  line.baseline = baselineOf(words, main);
  line.bold = bold >= STYLED_SHARE * characters || (2 * bold > characters && hasBoldLetters(page, line.words));
  line.italic = italic >= STYLED_SHARE * characters;
  line.turn = words.turn[main];
}

/** The words with their spaces. Joining the written words is faster than appending, and gives one flat string. */
function textOfWords(words: Words, indexes: readonly number[]): string {
  if (indexes.length === 1) return words.text[indexes[0]];
  const written = new Array<string>(indexes.length);
  let last = 0;
  written[0] = words.text[indexes[0]];
  for (let k = 1; k < indexes.length; k++) {
    if (isSpaced(words, indexes[k - 1], indexes[k])) written[++last] = words.text[indexes[k]];
    else written[last] += words.text[indexes[k]];
  }
  return (last + 1 < written.length ? written.slice(0, last + 1) : written).join(' ');
}

/** A line of one or more words, given in reading order. */
export function makeLine(page: DrawnPage, indexes: number[]): Line {
  const { words, fonts } = page.content;
  const first = indexes[0];
  let x0 = words.x0[first];
  let y0 = words.y0[first];
  let x1 = words.x1[first];
  let y1 = words.y1[first];
  const size = words.size[first];
  const font = words.font[first];
  let isUniform = true;
  for (let k = 1; k < indexes.length; k++) {
    const i = indexes[k];
    if (words.x0[i] < x0) x0 = words.x0[i];
    if (words.y0[i] < y0) y0 = words.y0[i];
    if (words.x1[i] > x1) x1 = words.x1[i];
    if (words.y1[i] > y1) y1 = words.y1[i];
    if (words.font[i] !== font || words.size[i] !== size) isUniform = false;
  }
  const line: Line = {
    x0,
    y0,
    x1,
    y1,
    page: page.number,
    words: indexes,
    text: textOfWords(words, indexes),
    size,
    font,
    baseline: baselineOf(words, first),
    bold: fonts[font]?.bold === true,
    italic: fonts[font]?.italic === true,
    turn: words.turn[first],
    layer: 'body',
    // Named now, so that all lines keep one hidden class.
    bulletX: undefined,
    column: undefined,
  };
  if (!isUniform) takeMainStyle(page, line);
  return line;
}

/** A copy of a line with some fields changed. A spread copy would have a hidden class of its own, and slow every reader of lines. */
export function changedLine(line: Line, changes: Partial<Line>): Line {
  const { x0, y0, x1, y1, page, words, text, size, font, baseline, bold, italic, turn, layer, bulletX, column } = line;
  const copy = { x0, y0, x1, y1, page, words, text, size, font, baseline, bold, italic, turn, layer, bulletX, column };
  return Object.assign(copy satisfies Record<keyof Line, unknown>, changes);
}

/** A line of horizontal words, given in any order. */
export function lineOfRow(page: DrawnPage, indexes: number[]): Line {
  const { words } = page.content;
  let sorted = true;
  let flags = 0;
  for (let k = 0; k < indexes.length; k++) {
    flags |= words.flags[indexes[k]];
    if (k > 0 && words.x0[indexes[k]] < words.x0[indexes[k - 1]]) sorted = false;
  }
  // By their middles: a hanging quotation mark begins left of the raised mark before it.
  if (!sorted) indexes.sort((a, b) => words.x0[a] + words.x1[a] - words.x0[b] - words.x1[b] || a - b);
  return makeLine(page, flags & WordFlag.rightToLeft ? inLogicalOrder(words, indexes) : indexes);
}

/** Whether two horizontal words share enough height to stand in one line, as a raised mark and its word do. */
export function shareLine(words: Words, a: number, b: number): boolean {
  const shared = Math.min(words.y1[a], words.y1[b]) - Math.max(words.y0[a], words.y0[b]);
  return shared > LINE_OVERLAP * Math.min(words.y1[a] - words.y0[a], words.y1[b] - words.y0[b]);
}

/** Words that are turned, as lines in drawing order. */
export function turnedLines(page: DrawnPage, indexes: readonly number[]): Line[] {
  const { words } = page.content;
  const chains: number[][] = [];
  let last = -1;
  for (const i of indexes) {
    let goesOn = last >= 0 && words.turn[last] === words.turn[i];
    if (goesOn) {
      const [a, b] = [wordBox(words, last), wordBox(words, i)];
      const across = words.turn[i] % 2 ? overlapX(a, b) : overlapY(a, b);
      const inLine = words.turn[i] === SLANTED ? across > -words.size[i] : across > LINE_OVERLAP * words.size[i];
      goesOn = inLine && gapBetween(words, last, i) < TURNED_GAP * words.size[i];
    }
    if (goesOn) chains[chains.length - 1].push(i);
    else chains.push([i]);
    last = i;
  }
  return chains.map((chain) => makeLine(page, chain));
}

/** The given words as whole rows from top to bottom, never cut at gaps: the lines of one cell. */
export function linesOfWords(page: DrawnPage, indexes: readonly number[]): Line[] {
  const { words } = page.content;
  if (indexes.length === 1) return [makeLine(page, [indexes[0]])];
  const horizontal = indexes.filter((i) => words.turn[i] === 0);
  const rows: number[][] = [];
  // The largest word of the row so far: a raised mark may come first, and must not set the row's height.
  let main = -1;
  for (const i of inOrder(horizontal, (a, b) => words.y1[a] - words.y1[b] || a - b)) {
    const goesOn = main >= 0 && shareLine(words, main, i);
    if (goesOn) rows[rows.length - 1].push(i);
    else rows.push([i]);
    if (!goesOn || words.size[i] > words.size[main]) main = i;
  }
  const lines = rows.map((row) => lineOfRow(page, row));
  if (horizontal.length === indexes.length) return lines;
  return lines.concat(
    turnedLines(
      page,
      indexes.filter((i) => words.turn[i] !== 0).sort((a, b) => a - b),
    ),
  );
}

function isCentredIn(words: Words, i: number, box: Box): boolean {
  const x = (words.x0[i] + words.x1[i]) / 2;
  const y = (words.y0[i] + words.y1[i]) / 2;
  return x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
}

/** Visible words that no table or figure has taken, in drawing order; only those centred in `box`, if given. */
export function freeWords(page: DrawnPage, box?: Box): number[] {
  const { words, tables, figures } = page.content;
  const taken = new Uint8Array(words.count);
  const take = ({ lines }: { lines?: Line[] }): void => {
    if (lines) for (const line of lines) for (const i of line.words) taken[i] = 1;
  };
  for (const table of tables) for (const row of table.rows) row.cells.forEach(take);
  figures.forEach(take);
  const free: number[] = [];
  for (let i = 0; i < words.count; i++) {
    if (taken[i] || !isVisible(words, i)) continue;
    if (!box || isCentredIn(words, i, box)) free.push(i);
  }
  return free;
}
