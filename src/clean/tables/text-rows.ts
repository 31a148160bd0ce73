// Lines as the tables without a grid see them: cut into phrases that may be cells, and gathered by baseline.

import { type Box, extend } from '../../model/geometry.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { isFixedWidth } from '../line-shape.js';
import { makeLine } from '../lines.js';
import { isBullet, isListMarker, isValue } from './values.js';

/** The phrases on one baseline, from left to right. */
export interface TextRow extends Box {
  phrases: Line[];
  size: number;
  baseline: number;
}

// In font sizes.
const SAME_BASELINE = 0.35;
const NARROWEST_SPACE = 0.13;
/** A gap that may part cells if the line's other spaces are narrower, and one that may in any line. */
const NARROW_CELL_GAP = 0.55;
const WIDE_CELL_GAP = 1.1;
const WIDER_THAN_SPACES = 1.6;
/** The furthest that a list's text stands from its marker. */
const MARKER_GAP = 3;
const WIDEST_STRETCH = 2;

const NINE = '9'.charCodeAt(0);
const PLAIN_NUMBER = /^[-−–+$]?[\d.,]*\d%?$/;
const LEADER = /^[.…·_]{2,}$|^\.$/;
const OPENS_AMOUNT = /^(?:[A-Z]{0,2}[$€£¥￥]|[(<>])$/;
const CLOSES_AMOUNT = /^(?:\)?%|\)|\*{1,3})$/;
const SECTION_NUMBER = /^\d{1,2}(?:\.\d{1,2})+\.?$/;

/** Two numbers, and not the thousands of one. */
const areTwoNumbers = (a: string, b: string): boolean =>
  PLAIN_NUMBER.test(a) && PLAIN_NUMBER.test(b) && !(/^\D?\d{1,3}$/.test(a) && /^\d{3}(?!\d)/.test(b));

/** A line cut wherever two cells may meet. */
export function phrasesOf(page: DrawnPage, line: Line): Line[] {
  const { words, fonts, tags } = page.content;
  const indexes = line.words;
  if (indexes.length === 1) return [line];
  const gapBefore = (k: number): number => (words.x0[indexes[k]] - words.x1[indexes[k - 1]]) / line.size;
  let narrowest = Number.POSITIVE_INFINITY;
  let widest = 0;
  let hasNumbers = false;
  for (let k = 1; k < indexes.length; k++) {
    const gap = gapBefore(k);
    if (gap < NARROWEST_SPACE) continue;
    narrowest = Math.min(narrowest, gap);
    widest = Math.max(widest, gap);
    hasNumbers ||= words.text[indexes[k]].charCodeAt(0) <= NINE && words.text[indexes[k - 1]].charCodeAt(0) <= NINE;
  }
  if (widest < NARROW_CELL_GAP && !hasNumbers && words.tag[indexes[0]] === words.tag[indexes[indexes.length - 1]])
    return [line];
  const usual = narrowest === widest && indexes.length < 3 && !fonts[line.font]?.monospace ? 0.45 : narrowest;
  const least = Math.min(WIDE_CELL_GAP, Math.max(NARROW_CELL_GAP, WIDER_THAN_SPACES * usual));
  const phrases: Line[] = [];
  let start = 0;
  for (let k = 1; k < indexes.length; k++) {
    const gap = gapBefore(k);
    if (gap < NARROWEST_SPACE) continue;
    const [before, after] = [words.text[indexes[k - 1]], words.text[indexes[k]]];
    const isNextCell =
      words.tag[indexes[k]] !== words.tag[indexes[k - 1]] && /^T[DH]$/.test(tags[words.tag[indexes[k]]]?.role);
    if (
      gap < least &&
      !isNextCell &&
      !areTwoNumbers(before, after) &&
      !(LEADER.test(before) && PLAIN_NUMBER.test(after))
    )
      continue;
    phrases.push(makeLine(page, indexes.slice(start, k)));
    start = k;
  }
  return start === 0 ? [line] : [...phrases, makeLine(page, indexes.slice(start))];
}

/** A text row like another, or like a line, with the given phrases. Bands are made so often that a spread would show. */
export function withPhrases({ x0, y0, x1, y1, size, baseline }: TextRow | Line, phrases: Line[]): TextRow {
  return { x0, y0, x1, y1, size, baseline, phrases };
}

export function textRowsOf(phrases: readonly Line[]): TextRow[] {
  const textRows: TextRow[] = [];
  for (const phrase of phrases.toSorted((a, b) => a.baseline - b.baseline)) {
    const textRow = textRows.at(-1);
    if (textRow && phrase.baseline - textRow.baseline < SAME_BASELINE * Math.max(textRow.size, phrase.size)) {
      textRow.phrases.push(phrase);
      textRow.size = Math.max(textRow.size, phrase.size);
      extend(textRow, phrase);
    } else {
      textRows.push(withPhrases(phrase, [phrase]));
    }
  }
  for (const textRow of textRows) if (isSplit(textRow)) textRow.phrases.sort((a, b) => a.x0 - b.x0);
  return textRows;
}

function belongTogether(page: DrawnPage, a: Line, b: Line, isWholeBand: boolean): boolean {
  const gap = (b.x0 - a.x1) / b.size;
  if (gap < NARROWEST_SPACE || LEADER.test(b.text)) return true;
  if (OPENS_AMOUNT.test(a.text)) return /^[-–—(\d]/.test(b.text);
  if (CLOSES_AMOUNT.test(b.text)) return gap < 1 && /\d\)?$/.test(a.text);
  const isLineNumber = /^\d{1,3}$/.test(a.text) && isFixedWidth(page, b) && (a.size < b.size || a.font !== b.font);
  if (isLineNumber && isWholeBand) return true;
  if (gap > MARKER_GAP || !/\p{L}/u.test(b.text)) return false;
  return isBullet(a.text) || (isWholeBand && (isListMarker(a.text) || SECTION_NUMBER.test(a.text)));
}

/** Joins to their text the signs that are set apart from it: currencies, brackets, bullets and leaders. */
export function attachSigns(page: DrawnPage, textRow: TextRow): TextRow {
  if (textRow.phrases.length === 1) return textRow;
  const groups: Line[][] = [];
  for (const [i, phrase] of textRow.phrases.entries()) {
    if (i > 0 && belongTogether(page, textRow.phrases[i - 1], phrase, textRow.phrases.length === 2))
      groups.at(-1)?.push(phrase);
    else groups.push([phrase]);
  }
  const join = (group: Line[]): Line =>
    group.length === 1
      ? group[0]
      : makeLine(
          page,
          group.flatMap((each) => each.words),
        );
  return groups.length === textRow.phrases.length ? textRow : withPhrases(textRow, groups.map(join));
}

export const isSplit = (textRow: TextRow): boolean => textRow.phrases.length > 1;

/** The clear space from one text row down to the next, in font sizes. */
export const gapDown = (above: Box, below: TextRow): number => (below.y0 - above.y1) / below.size;

/** The tag of the table cell that a phrase stands in, if the file has one. */
export function cellTagOf({ content }: DrawnPage, line: Line): number | undefined {
  const tag = content.words.tag[line.words[0]];
  const role = content.tags[tag]?.role;
  return role === 'TD' || role === 'TH' ? tag : undefined;
}

/** A line of justified text whose spaces were stretched, made whole again. */
export function mendJustified(page: DrawnPage, textRow: TextRow, neighbours: (TextRow | undefined)[]): TextRow {
  const { phrases, size } = textRow;
  if (phrases.length === 1 || phrases[1].x0 - phrases[0].x1 >= WIDEST_STRETCH * size) return textRow;
  const gaps = phrases.slice(1).map((phrase, i) => (phrase.x0 - phrases[i].x1) / size);
  const isFellow = (other: TextRow | undefined): boolean =>
    other !== undefined &&
    !isSplit(other) &&
    Math.abs(other.baseline - textRow.baseline) < 2.1 * size &&
    Math.abs(other.x0 - textRow.x0) < 2.2 * size &&
    (Math.abs(other.x1 - textRow.x1) < 0.3 * size ||
      gaps.every((gap) => gap < WIDE_CELL_GAP && other.x1 > phrases[1].x1));
  const isStretched = gaps.every((gap) => gap < WIDEST_STRETCH) && neighbours.some(isFellow);
  if (!isStretched || countOf(phrases, (phrase) => isValue(phrase.text)) > phrases.length / 2) return textRow;
  return withPhrases(textRow, [
    makeLine(
      page,
      phrases.flatMap((phrase) => phrase.words),
    ),
  ]);
}
