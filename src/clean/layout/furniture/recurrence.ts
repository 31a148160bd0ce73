// Finds the text in a page's margin that recurs on other pages, apart from a counter.
import { heightOf, middleY } from '../../../model/geometry.js';
import { addTo, groupBy, median } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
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
const OUTER_NUMBER = /^\d{1,4}(?= \p{L})|(?<=\p{L} )\d{1,4}$/u;

/**
 * Keys that are equal for a line that recurs: its text, and its text with one number replaced by its
 * offset from the page.
 */
function keysOf(printed: string, page: number): string[] {
  const text = printed.normalize('NFKC');
  const numbers = [...text.matchAll(NUMBER)];
  const outer =
    numbers.length > 2 * OUTER_NUMBERS
      ? [...numbers.slice(0, OUTER_NUMBERS), ...numbers.slice(-OUTER_NUMBERS)]
      : numbers;
  const keys = outer.map(({ 0: number, index }) => {
    const value = /\d/.test(number) ? Number(number) : romanValue(number);
    return `${text.slice(0, index)}${COUNTER}${value - page}${COUNTER}${text.slice(index + number.length)}`;
  });
  if (text.length >= LONG_TITLE && OUTER_NUMBER.test(text)) keys.push(text.replace(OUTER_NUMBER, COUNTER));
  return [text, ...keys].map((key) => key.replaceAll(' ', ''));
}

/**
 * For each page, on how many pages its body stands, as in copies or in letters from one template. That is judged by
 * the median of three lines, since one may be a watermark.
 */
export function countCopies(pages: readonly DrawnPage[]): Map<DrawnPage, number> {
  const counts = new Map<string, number>();
  const samples = pages.map(({ height, content: { lines = [], tables } }) => {
    const inCells = tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.at(-1)?.lines ?? []));
    const inner = inCells
      .concat(lines)
      .filter(({ y0, y1 }) => y0 > BODY_MARGIN * height && y1 < (1 - BODY_MARGIN) * height);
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

/** Sets `series` on the items of one edge's rows. Text that recurs only with the `copies` of its page has none. */
export function findSeries(rows: readonly MarginRow[], copies: ReadonlyMap<DrawnPage, number>): void {
  const uses = rows.flatMap((row) =>
    row.items.flatMap((item) => (item.text ? keysOf(item.text, row.page.number).map((key) => ({ key, item })) : [])),
  );
  for (const [key, same] of groupBy(uses, (use) => use.key)) {
    if (same.length < 2) continue;
    const all = same.map((use) => use.item);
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
  }
}
