// Lines from words: shared by the line modules, and by table detection for its cells.
import { type Box, overlapX, overlapY } from '../model/geometry.js';
import { addTo, heaviest } from '../model/numbers.js';
import type { DrawnPage, Line } from '../model/page.js';
import { endsUnspaced, startsUnspaced } from '../model/text.js';
import { baselineOf, SLANTED, WordFlag, type Words, wordBox } from '../model/words.js';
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

/** Font sizes are compared in this many steps to a point, as whole numbers are much the fastest keys. */
export const SIZE_STEPS = 4;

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
  const unspacedSides = Number(endsUnspaced(words.text[a])) + Number(startsUnspaced(words.text[b]));
  return gap > (unspacedSides === 2 ? UNSPACED_GAP : unspacedSides === 1 ? MIXED_GAP : SPACE_GAP);
}

/** The longest word in the font that has most of the text, among the words in the size that has most. */
function mainWord(words: Words, indexes: readonly number[]): number {
  // A Chinese character is as wide as two letters.
  const lengthOf = (i: number): number => words.text[i].length * (startsUnspaced(words.text[i]) ? 2 : 1);
  const commonest = (among: readonly number[], keyOf: (i: number) => number): number[] => {
    const lengths = new Map<number, number>();
    for (const i of among) addTo(lengths, keyOf(i), lengthOf(i));
    const key = heaviest(lengths);
    return among.filter((i) => keyOf(i) === key);
  };
  const sized = commonest(indexes, (i) => Math.round(words.size[i] * SIZE_STEPS));
  return commonest(sized, (i) => words.font[i]).reduce((best, i) => (lengthOf(i) > lengthOf(best) ? i : best));
}

/** Whether all words with letters are bold, and all numbers but an opening one: a heading's number may be plain. */
const hasBoldLetters = ({ content: { words, fonts } }: DrawnPage, indexes: readonly number[]): boolean =>
  indexes.every((i) => fonts[words.font[i]]?.bold || !/\p{L}/u.test(words.text[i])) &&
  indexes.every((i, k) => k === 0 || fonts[words.font[i]]?.bold || !/\d/.test(words.text[i]));

/** A line of one or more words, given in reading order. */
export function makeLine(page: DrawnPage, indexes: number[]): Line {
  const { words, fonts } = page.content;
  const [first] = indexes;
  let [x0, y0, x1, y1] = [words.x0[first], words.y0[first], words.x1[first], words.y1[first]];
  // Joined at the end: appending would keep two more objects alive for each word.
  const parts: string[] = [];
  let characters = 0;
  let bold = 0;
  let italic = 0;
  let isUniform = true;
  for (let k = 0; k < indexes.length; k++) {
    const i = indexes[k];
    const { length } = words.text[i];
    if (k > 0 && isSpaced(words, indexes[k - 1], i)) parts.push(' ');
    parts.push(words.text[i]);
    if (words.x0[i] < x0) x0 = words.x0[i];
    if (words.y0[i] < y0) y0 = words.y0[i];
    if (words.x1[i] > x1) x1 = words.x1[i];
    if (words.y1[i] > y1) y1 = words.y1[i];
    const font = fonts[words.font[i]];
    characters += length;
    if (font?.bold) bold += length;
    if (font?.italic) italic += length;
    isUniform &&= words.font[i] === words.font[first] && words.size[i] === words.size[first];
  }
  const main = isUniform ? first : mainWord(words, indexes);
  return {
    x0,
    y0,
    x1,
    y1,
    page: page.number,
    words: indexes,
    text: parts.length === 1 ? parts[0] : parts.join(''),
    size: words.size[main],
    font: words.font[main],
    baseline: baselineOf(words, main),
    bold: bold >= STYLED_SHARE * characters || (2 * bold > characters && hasBoldLetters(page, indexes)),
    italic: italic >= STYLED_SHARE * characters,
    turn: words.turn[main],
    layer: 'body',
    // Named now, so that all lines keep one hidden class.
    bulletX: undefined,
    column: undefined,
  };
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
  for (const i of horizontal.sort((a, b) => words.y1[a] - words.y1[b] || a - b)) {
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

/** Visible words that no table or figure has taken, in drawing order; only those centred in `box`, if given. */
export function freeWords(page: DrawnPage, box?: Box): number[] {
  const { words, tables, figures } = page.content;
  const taken = new Uint8Array(words.count);
  for (const holder of [...tables.flatMap((table) => table.rows.flatMap((row) => row.cells)), ...figures]) {
    for (const line of holder.lines ?? []) for (const i of line.words) taken[i] = 1;
  }
  const free: number[] = [];
  for (let i = 0; i < words.count; i++) {
    if (taken[i] || words.flags[i] & (WordFlag.hidden | WordFlag.overprint)) continue;
    const [x, y] = [(words.x0[i] + words.x1[i]) / 2, (words.y0[i] + words.y1[i]) / 2];
    if (!box || (x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1)) free.push(i);
  }
  return free;
}
