// Where a line stands in its column.
import { middleX } from '../model/geometry.js';
import type { Column, DrawnPage, Line } from '../model/page.js';
import { isUnspaced } from '../model/text.js';
import { type Marker, readMarker } from '../text/markers.js';
import { isBarePageNumber } from '../text/page-numbers.js';
import { isSpaced } from './lines.js';

// In font sizes.
const WORD_SPACE = 0.3;
const OFF_CENTRE = 0.6;
const CENTRED_INSET = 1.2;
const PAGE_NUMBER_GAP = 1.5;

/** In font sizes: a generous width for a Latin letter. */
const LETTER_WIDTH = 0.6;
/** In font sizes: the least gap after a letter o that is a bullet. */
const LETTER_BULLET_GAP = 0.5;
/** Punctuation that may not begin a line takes the character before it along. */
const NO_LINE_START = '，。、；：！？）》”’」』】';

/** The edges of the line's column; the line's own until `lines-to-paragraph` has measured the columns. */
export const columnOf = (line: Line): Column => line.column ?? line;

/** How far the line, or its drawn bullet, begins from the column's left edge, in points. */
export const insetOf = (line: Line): number => (line.bulletX ?? line.x0) - columnOf(line).x0;

export const isFixedWidth = (page: DrawnPage, line: Line): boolean => page.content.fonts[line.font]?.monospace === true;

export function isCentred(line: Line): boolean {
  const { x0, x1 } = columnOf(line);
  return Math.abs(middleX(line) - (x0 + x1) / 2) < OFF_CENTRE * line.size && line.x0 - x0 > CENTRED_INSET * line.size;
}

/** The room, in points, that the line's first unbreakable piece would have needed at the end of the line before. */
export function firstWordRoom({ content: { words } }: DrawnPage, line: Line): number {
  const { text, size } = line;
  let characters = 0;
  if ('“‘（《「'.includes(text[0])) characters++;
  if (isUnspaced(text.charCodeAt(characters))) {
    characters++;
    while (characters < text.length && NO_LINE_START.includes(text[characters])) characters++;
    return characters * size;
  }
  let k = 0;
  const goesOn = (next: number): boolean =>
    !isSpaced(words, line.words[k], next) && !isUnspaced(words.text[next].charCodeAt(0));
  while (k + 1 < line.words.length && goesOn(line.words[k + 1])) k++;
  const first = line.words[0];
  const last = line.words[k];
  const width = Math.max(words.x1[last] - words.x0[first], words.x1[first] - words.x0[last]);
  const mixed = /^[^\u2e80-\uffff ]+(?=[\u2e80-\uffff])/.exec(text)?.[0];
  return (mixed ? Math.min(width, (mixed.length * LETTER_WIDTH + 1) * size) : width) + WORD_SPACE * size;
}

/** The line's printed or drawn marker. Word's second-level bullet is the letter o in another font. */
export function markerOf({ content: { words } }: DrawnPage, line: Line): Marker | undefined {
  if (line.bulletX !== undefined) return { text: '', kind: '•' };
  const first = line.words[0];
  const second = line.words[line.words.length > 1 ? 1 : 0];
  if (
    words.font[first] !== words.font[second] &&
    words.x0[second] - words.x1[first] > LETTER_BULLET_GAP * line.size &&
    line.text.startsWith('o ')
  ) {
    return { text: 'o', kind: 'o' };
  }
  return readMarker(line.text);
}

/** Where the text begins after a marker of so many characters. */
export function textStart({ content: { words } }: DrawnPage, line: Line, marker: Marker): number {
  let left = marker.text.replaceAll(' ', '').length;
  for (const i of line.words) {
    const { length } = words.text[i];
    if (left < length) return words.x0[i] + ((words.x1[i] - words.x0[i]) * left) / length;
    left -= length;
  }
  return line.x1;
}

/** The widest gap between two words, in font sizes. */
export function widestGap({ content: { words } }: DrawnPage, line: Line): number {
  let widest = 0;
  for (let k = 1; k < line.words.length; k++)
    widest = Math.max(widest, words.x0[line.words[k]] - words.x1[line.words[k - 1]]);
  return widest / line.size;
}

/** In font sizes: a wider gap in a line is a tab. */
const TAB_GAP = 2.5;

export const hasTab = (page: DrawnPage, line: Line): boolean => widestGap(page, line) > TAB_GAP;

/** Where the text goes on after each tab. */
export function tabStops({ content: { words } }: DrawnPage, line: Line): number[] {
  return line.words
    .filter((i, k) => k > 0 && words.x0[i] - words.x1[line.words[k - 1]] > TAB_GAP * line.size)
    .map((i) => words.x0[i]);
}

/** The element of a tagged PDF that holds the line's first or last word, or -1. */
export const tagAt = ({ content: { words } }: DrawnPage, line: Line, end: 0 | -1): number =>
  words.tag[line.words[end === 0 ? 0 : line.words.length - 1]];

/** The role, such as H1 or TD, of the tagged element that holds the line's last word. */
export const tagRoleOf = (page: DrawnPage, line: Line): string | undefined =>
  page.content.tags[tagAt(page, line, -1)]?.role;

/** The number that stands apart at the end of a line of words, as in a table of contents without dots. */
export function pageNumberAtEnd({ content: { words } }: DrawnPage, line: Line): number | undefined {
  if (line.words.length < 2) return undefined;
  const last = line.words[line.words.length - 1];
  const before = line.words[line.words.length - 2];
  const gap = words.x0[last] - words.x1[before];
  if (gap < PAGE_NUMBER_GAP * line.size) return undefined;
  // A justified line in a narrow column has all its spaces as wide.
  const isAsWide = (i: number, k: number): boolean =>
    k === 0 || Math.abs(words.x0[i] - words.x1[line.words[k - 1]] - gap) < WORD_SPACE * line.size;
  if (line.words.length > 3 && line.words.every(isAsWide)) return undefined;
  if (!isBarePageNumber(words.text[last]) || !/\p{L}/u.test(line.text.slice(0, -words.text[last].length)))
    return undefined;
  return Number(words.text[last]) || 0;
}
