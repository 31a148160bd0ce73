// Cuts lines into phrases that may be cells, and gathers phrases by baseline into text rows.

import { type Box, fromLeft } from '../../model/geometry.js';
import { countOf, flatMap } from '../../model/numbers.js';
import type { DrawnPage, Line, Tag } from '../../model/page.js';
import { ASCENT, DESCENT, type Words } from '../../model/words.js';
import { isBulletSign, isCurrencySign, isListMarker, isOneHanCharacter, isValue } from '../../text/cell-values.js';
import { isLeader } from '../../text/leaders.js';
import { isDottedNumber } from '../../text/section-numbers.js';
import { startsLowerCase } from '../../text/sentences.js';
import { isFixedWidth } from '../line-shape.js';
import { byBaseline, makeLine } from '../lines.js';

/** The phrases on one baseline, from left to right. Its box leaves out raised and lowered characters. */
export interface TextRow extends Box {
  phrases: Line[];
  size: number;
  baseline: number;
}

// In font sizes.
const SAME_BASELINE = 0.35;
const NARROWEST_SPACE = 0.13;
/** Stands for a line's usual space where it has only one gap. */
const WIDEST_SPACE = 0.45;
/** A gap that may part cells if the line's other spaces are narrower, and one that may in any line. */
const NARROW_CELL_GAP = 0.55;
const WIDE_CELL_GAP = 1.1;
/** The furthest that a list's text stands from its marker. */
const MARKER_GAP = 3;
/** A phrase that is taller than this, such as a formula or a turned title, keeps its own box. */
const TALLEST_TEXT = 1.8;
/** For justified text: its widest space, its leading, its indent, and how well its right edges agree. */
const WIDEST_STRETCH = 2;
const WIDEST_LEADING = 2.1;
const DEEPEST_INDENT = 2.2;
const FLUSH = 0.3;
const PROSE_WIDTH = 12;
/** How many times a line's usual space a gap between cells is. */
const WIDER_THAN_SPACES = 1.6;

const NINE = '9'.charCodeAt(0);
const PLAIN_NUMBER = /^[-−–+$]?[\d.,]*\d%?$/;
const STARTS_AMOUNT = /^[-−–—(\d]/;
const CLOSES_AMOUNT = /^(?:\)?%|\)|\*{1,3})$/;
const LONGEST_SIGN = 3;

/** Whether a text row has several phrases. */
export const isSplit = (row: TextRow): boolean => row.phrases.length > 1;

export const isBoldRow = (row: TextRow): boolean => row.phrases.every(({ bold }) => bold);

export const textOfRow = (row: TextRow): string => row.phrases.map((phrase) => phrase.text).join(' ');

/** The clear space from one row or line down to the next, in font sizes. */
export const gapDown = (above: Box, below: TextRow | Line): number => (below.y0 - above.y1) / below.size;

const joinPhrases = (page: DrawnPage, phrases: readonly Line[]): Line =>
  makeLine(
    page,
    flatMap(phrases, (phrase) => phrase.words),
  );

/** A copy of a row, or of a line as a row, with other phrases. Written out, as a spread is slow here. */
export function withPhrases({ x0, y0, x1, y1, size, baseline }: TextRow | Line, phrases: Line[]): TextRow {
  return { x0, y0, x1, y1, size, baseline, phrases };
}

const isCellTag = (tags: readonly Tag[], tag: number): boolean =>
  tag >= 0 && (tags[tag]?.role === 'TD' || tags[tag]?.role === 'TH');

/** The tag of the table cell that a phrase stands in, if the file has one. */
export function cellTagOf({ content }: DrawnPage, line: Line): number | undefined {
  const tag = content.words.tag[line.words[0]];
  return isCellTag(content.tags, tag) ? tag : undefined;
}

/** Whether two words are in different cells however close they stand: two numbers, or a number after a leader. */
function areApart(before: string, after: string): boolean {
  if (startsLowerCase(after)) return false;
  if (isCurrencySign(after)) return isValue(before);
  if (!PLAIN_NUMBER.test(after)) return false;
  const areThousands = /^\D?\d{1,3}$/.test(before) && /^\d{3}(?!\d)/.test(after);
  return isLeader(before) || (PLAIN_NUMBER.test(before) && !areThousands);
}

/** Whether a line has a wide gap, two numbers in a row, or more than one tag. Most lines have none of these. */
function mayHoldCells({ x0, x1, text, tag }: Words, { words: indexes, size, turn }: Line): boolean {
  if (indexes.length === 1 || turn !== 0) return false;
  for (let k = 1; k < indexes.length; k++) {
    const gap = (x0[indexes[k]] - x1[indexes[k - 1]]) / size;
    if (gap < NARROWEST_SPACE) continue;
    if (gap >= WIDEST_SPACE) return true;
    if (text[indexes[k]].charCodeAt(0) <= NINE && text[indexes[k - 1]].charCodeAt(0) <= NINE) return true;
  }
  return tag[indexes[0]] !== tag[indexes[indexes.length - 1]];
}

/** Cuts a line wherever two cells may meet. */
function cutAtGaps(page: DrawnPage, line: Line): Line[] {
  const { words, fonts, tags } = page.content;
  const { words: indexes, size } = line;
  let narrowest = Number.POSITIVE_INFINITY;
  for (let k = 1; k < indexes.length; k++) {
    const gap = (words.x0[indexes[k]] - words.x1[indexes[k - 1]]) / size;
    if (gap >= NARROWEST_SPACE && gap < narrowest) narrowest = gap;
  }
  const space = indexes.length === 2 && !fonts[line.font]?.monospace ? WIDEST_SPACE : narrowest;
  const cellGap = Math.min(WIDE_CELL_GAP, Math.max(NARROW_CELL_GAP, WIDER_THAN_SPACES * space));
  const phrases: Line[] = [];
  let start = 0;
  for (let k = 1; k < indexes.length; k++) {
    const before = indexes[k - 1];
    const after = indexes[k];
    const gap = (words.x0[after] - words.x1[before]) / size;
    if (gap < NARROWEST_SPACE) continue;
    const isNextCell = words.tag[after] !== words.tag[before] && isCellTag(tags, words.tag[after]);
    const endsBold = gap > WIDEST_SPACE && fonts[words.font[before]]?.bold && !fonts[words.font[after]]?.bold;
    if (gap < cellGap && !isNextCell && !endsBold && !areApart(words.text[before], words.text[after])) continue;
    phrases.push(makeLine(page, indexes.slice(start, k)));
    start = k;
  }
  phrases.push(start === 0 ? line : makeLine(page, indexes.slice(start)));
  return phrases;
}

export const phrasesOf = (page: DrawnPage, line: Line): Line[] =>
  mayHoldCells(page.content.words, line) ? cutAtGaps(page, line) : [line];

export function textRowsOf(phrases: readonly Line[]): TextRow[] {
  const rows: TextRow[] = [];
  const sorted = phrases.toSorted(byBaseline);
  let row: TextRow | undefined;
  for (let i = 0; i < sorted.length; i++) {
    const phrase = sorted[i];
    const { x0, x1, size, baseline } = phrase;
    const isTall = phrase.y1 - phrase.y0 > TALLEST_TEXT * size;
    const y0 = isTall ? phrase.y0 : baseline - ASCENT * size;
    const y1 = isTall ? phrase.y1 : baseline + DESCENT * size;
    if (row && baseline - row.baseline < SAME_BASELINE * Math.max(row.size, size)) {
      row.phrases.push(phrase);
      if (size > row.size) row.size = size;
      if (x0 < row.x0) row.x0 = x0;
      if (y0 < row.y0) row.y0 = y0;
      if (x1 > row.x1) row.x1 = x1;
      if (y1 > row.y1) row.y1 = y1;
    } else {
      row = { x0, y0, x1, y1, size, baseline, phrases: [phrase] };
      rows.push(row);
    }
  }
  for (let r = 0; r < rows.length; r++) if (isSplit(rows[r])) rows[r].phrases.sort(fromLeft);
  return rows;
}

/** Whether phrase `i` is in one cell with the phrase before it. */
function joinsPrevious(page: DrawnPage, phrases: readonly Line[], i: number): boolean {
  const a = phrases[i - 1];
  const b = phrases[i];
  const gap = (b.x0 - a.x1) / b.size;
  if (gap < NARROWEST_SPACE || isLeader(b.text) || b.text === ':' || b.text === '：') return true;
  // A row that ends in a currency sign writes its signs after their amounts.
  const signsFollow = isCurrencySign(phrases[phrases.length - 1].text);
  if (isCurrencySign(b.text)) return signsFollow && isValue(a.text);
  if (isCurrencySign(a.text) ? !signsFollow : a.text.length === 1 && '(<>'.includes(a.text))
    return STARTS_AMOUNT.test(b.text);
  if (b.text.length <= LONGEST_SIGN && CLOSES_AMOUNT.test(b.text)) return gap < WIDE_CELL_GAP && isValue(a.text);
  if (isOneHanCharacter(a.text) && isOneHanCharacter(b.text)) return gap < WIDE_CELL_GAP;
  const isPair = phrases.length === 2;
  const isLineNumber =
    isPair && isFixedWidth(page, b) && /^\d{1,3}$/.test(a.text) && (a.size < b.size || a.font !== b.font);
  if (isLineNumber) return true;
  if (gap > MARKER_GAP) return false;
  const isMarker = isBulletSign(a.text) || (isPair && (isListMarker(a.text) || isDottedNumber(a.text)));
  return isMarker && /\p{L}/u.test(b.text);
}

/** Joins to their text the signs that are set apart from it: currencies, brackets, colons, bullets and leaders. */
export function attachSigns(page: DrawnPage, row: TextRow): TextRow {
  if (!isSplit(row)) return row;
  const { phrases } = row;
  const joined: Line[] = [];
  for (let start = 0, end = 1; start < phrases.length; start = end++) {
    while (end < phrases.length && joinsPrevious(page, phrases, end)) end++;
    joined.push(end - start > 1 ? joinPhrases(page, phrases.slice(start, end)) : phrases[start]);
  }
  return joined.length < phrases.length ? withPhrases(row, joined) : row;
}

/** Makes one phrase of a row whose gaps are only the stretched spaces of justified text, like that above or below. */
function mendJustified(page: DrawnPage, row: TextRow, neighbours: (TextRow | undefined)[]): TextRow {
  const { phrases, size } = row;
  const widestGap = phrases.reduce((most, { x0 }, i) => (i ? Math.max(most, (x0 - phrases[i - 1].x1) / size) : 0), 0);
  if (widestGap >= WIDEST_STRETCH) return row;
  const isSameParagraph = (other: TextRow | undefined): boolean =>
    other !== undefined &&
    !isSplit(other) &&
    Math.abs(other.baseline - row.baseline) < WIDEST_LEADING * size &&
    Math.abs(other.x0 - row.x0) < DEEPEST_INDENT * size &&
    (Math.abs(other.x1 - row.x1) < FLUSH * size || (widestGap < WIDE_CELL_GAP && other.x1 > phrases[1].x1));
  const isProse =
    widestGap < WIDE_CELL_GAP &&
    phrases.every(({ x0, x1 }) => x1 - x0 > PROSE_WIDTH * size) &&
    !neighbours.some((other) => other && sharedGaps(row, other) > 0);
  const isText =
    neighbours.some(isSameParagraph) && 2 * countOf(phrases, ({ text }) => isValue(text)) <= phrases.length;
  return isText || isProse ? withPhrases(row, [joinPhrases(page, phrases)]) : row;
}

/** The rows of one column of text, with only those gaps left that may part cells. */
export const withCellGaps = (page: DrawnPage, rows: readonly TextRow[]): TextRow[] =>
  rows.map((row, r) => (isSplit(row) ? attachSigns(page, mendJustified(page, row, [rows[r - 1], rows[r + 1]])) : row));

/** How many gaps of one row stand under gaps of the other, sharing at least `least` font sizes. */
export function sharedGaps(
  { phrases: a, size }: TextRow,
  { phrases: b }: TextRow,
  least = 2 * NARROWEST_SPACE,
): number {
  let count = 0;
  for (let i = 1, k = 1; i < a.length && k < b.length; ) {
    if (Math.min(a[i].x0, b[k].x0) - Math.max(a[i - 1].x1, b[k - 1].x1) > least * size) count++;
    if (a[i].x0 < b[k].x0) i++;
    else k++;
  }
  return count;
}
