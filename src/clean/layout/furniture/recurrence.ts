// Finds the text in a page's margin that recurs on other pages, apart from a counter.

import { heightOf, middleY, widthOf } from '../../../model/geometry.js';
import { addTo, flatMap, median } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { inPlainForms } from '../../../model/text.js';
import { romanValue } from '../../../text/markers.js';
import { isPageNumber } from '../../../text/page-numbers.js';
import { endsSentence } from '../../../text/sentences.js';
import type { MarginItem, MarginRow } from './margin-rows.js';

/** How far a running line may move from page to page, in its own heights. */
const DRIFT = 0.6;
/** Pages this near each other can share a running head that the rest of the document lacks. */
const NEARBY_PAGES = 4;
/** Share of the page's height, at each end, that is left out when bodies are compared. */
const BODY_MARGIN = 0.3;
/** Fewer lines between those margins may be the signatures under a table, and no body. */
const FEWEST_BODY_LINES = 6;
/** A number at the end of a line of this many characters is a counter even where pages were left out. */
const LONG_TITLE = 16;
/** At each end of a text, the numbers that may be its counter. */
const OUTER_NUMBERS = 4;

/** Where among a page's lines, as shares of their number, the ones that identify its body are taken. */
const SAMPLED_PLACES = [0.25, 0.5, 0.75];
/** Stands for the counter in a key. */
const COUNTER = '\0';
const NUMBER = /\d+|\b(?:[ivx]{1,6}|[IVX]{1,6})\b/g;
const UNHASHED = new Set([...' 0123456789ivxIVX'].map((character) => character.charCodeAt(0)));
const HASHED_CHARACTERS = 28;
/** Keeps a hash a small integer, which a Map finds fastest. */
const HASH_MASK = 2 ** 30 - 1;
const OUTER_NUMBER = /^\d{1,4}(?= \p{L})|(?<=\p{L} )\d{1,4}$/u;

/**
 * Keys that are equal for a line that recurs: its text, and its text with one number replaced by its
 * offset from the page.
 */
function keysOf(text: string, page: number): string[] {
  const keys = [text];
  const numbers: RegExpExecArray[] = [];
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) numbers.push(match);
  for (let k = 0; k < numbers.length; k++) {
    if (k >= OUTER_NUMBERS && k < numbers.length - OUTER_NUMBERS) continue;
    const { 0: number, index } = numbers[k];
    const value = number[0] <= '9' ? Number(number) : romanValue(number);
    keys.push(`${text.slice(0, index)}${COUNTER}${value - page}${COUNTER}${text.slice(index + number.length)}`);
  }
  if (numbers.length > 0 && text.length >= LONG_TITLE && OUTER_NUMBER.test(text))
    keys.push(text.replace(OUTER_NUMBER, COUNTER));
  return text.includes(' ') ? keys.map((key) => key.replaceAll(' ', '')) : keys;
}

/** A hash of a text's first characters other than spaces and numerals. Texts that share a key share it too. */
function hashOfWording(text: string): number {
  let hash = 0;
  for (let k = 0, left = HASHED_CHARACTERS; k < text.length && left > 0; k++) {
    const code = text.charCodeAt(k);
    if (UNHASHED.has(code)) continue;
    hash = (Math.imul(hash, 31) + code) & HASH_MASK;
    left--;
  }
  return hash;
}

/** The items of the rows, grouped by each of their keys. Keys are costly, so wording that stands on one page gets none. */
function groupByKeys(rows: readonly MarginRow[]): Map<string, MarginItem[]> {
  const items = flatMap(rows, (row) => row.items).filter((item) => item.text);
  const hashes = items.map((item) => hashOfWording(inPlainForms(item.text)));
  const firstPages = new Map<number, DrawnPage>();
  const recurring = new Set<number>();
  items.forEach(({ row }, k) => {
    const first = firstPages.get(hashes[k]);
    if (!first) firstPages.set(hashes[k], row.page);
    else if (first !== row.page) recurring.add(hashes[k]);
  });
  const groups = new Map<string, MarginItem[]>();
  items.forEach((item, k) => {
    if (!recurring.has(hashes[k])) return;
    for (const key of keysOf(inPlainForms(item.text), item.row.page.number)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  });
  return groups;
}

/**
 * For each page, on how many pages its body stands, as in copies or in letters from one template. That is judged by
 * the median of three lines, since one may be a watermark.
 */
export function countCopies(pages: readonly DrawnPage[]): Map<DrawnPage, number> {
  const counts = new Map<string, number>();
  const samples = pages.map(({ height, content: { lines = [], tables } }) => {
    const inner: Line[] = [];
    const take = (line: Line): void => {
      if (line.y0 > BODY_MARGIN * height && line.y1 < (1 - BODY_MARGIN) * height) inner.push(line);
    };
    for (const { rows } of tables) for (const { cells } of rows) cells.at(-1)?.lines?.forEach(take);
    lines.forEach(take);
    const sampled =
      inner.length < FEWEST_BODY_LINES ? [] : SAMPLED_PLACES.map((share) => inner[Math.floor(share * inner.length)]);
    const keys = sampled.map(({ x0, y0, text }) => `${Math.round(x0)} ${Math.round(y0)} ${text}`);
    for (const key of keys) addTo(counts, key);
    return keys;
  });
  return new Map(pages.map((page, p) => [page, median(samples[p].map((key) => counts.get(key) ?? 1)) || 1]));
}

const distanceOf = ({ row, box }: MarginItem): number =>
  row.edge === 'header' ? middleY(box) : row.page.height - middleY(box);

/** The items in groups that stand at one distance from the page's edge. */
function byHeight(items: MarginItem[]): MarginItem[][] {
  const groups: MarginItem[][] = [];
  items.sort((a, b) => distanceOf(a) - distanceOf(b));
  items.forEach((item, k) => {
    if (k === 0 || distanceOf(item) - distanceOf(items[k - 1]) >= DRIFT * heightOf(item.box)) groups.push([]);
    groups[groups.length - 1].push(item);
  });
  return groups;
}

/** Whether it is a page number alone in its row, or the page's last line with a number and no full stop. */
function isNumberedLastLine({ text, row }: MarginItem, hasCounter: boolean): boolean {
  if (hasCounter && row.items.length === 1 && isPageNumber(text)) return true;
  return (
    row.edge === 'footer' &&
    !row.outer &&
    row.items.length <= 2 &&
    /\d/.test(text) &&
    /\p{L}/u.test(text) &&
    !endsSentence(text)
  );
}

/** The share of the row's width that recurs on other pages. */
function recurringShare({ items }: MarginRow): number {
  let recurring = 0;
  let all = 0;
  for (const { box, series } of items) {
    all += widthOf(box);
    if (series) recurring += widthOf(box);
  }
  return recurring / (all || 1);
}

/** Sets `series` on the items of one edge's rows. Text that recurs only with the `copies` of its page has none. */
export function findSeries(rows: readonly MarginRow[], copies: ReadonlyMap<DrawnPage, number>): void {
  groupByKeys(rows).forEach((all, key) => {
    if (all[0].row.page === all[all.length - 1].row.page) return;
    // In a web page that was printed, the footer follows the text, at any height.
    const mayMove = all.every((item) => isNumberedLastLine(item, key.includes(COUNTER)));
    for (const items of mayMove ? [all] : byHeight(all)) {
      const pages = [...new Set(items.map(({ row }) => row.page))];
      if (pages.length === 2 && Math.abs(pages[0].number - pages[1].number) > NEARBY_PAGES) continue;
      const hasCounter = key.includes(COUNTER) && items.some(({ text }) => text !== items[0].text);
      const series = { items, pageCount: pages.length, hasCounter };
      for (const item of items) {
        const needed = hasCounter ? 1 : (copies.get(item.row.page) ?? 1);
        if (pages.length > Math.max(needed, item.series?.pageCount ?? 1)) item.series = series;
      }
    }
  });
  for (const row of rows) row.recurring = recurringShare(row);
}
