// The rows of text nearest a page's top or bottom edge, and which of them come back on other pages.
import type { Table } from '../../model/blocks.js';
import { type Box, heightOf, middleY, overlapY } from '../../model/geometry.js';
import { addTo, groupBy, median } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line } from '../../model/page.js';
import { boxOfItem } from '../../model/sources.js';
import { textOfBlock } from '../../model/text.js';
import { romanValue } from '../../text/markers.js';

export type Edge = 'header' | 'footer';

export interface MarginItem {
  item: Line | Table;
  box: Box;
  text: string;
  /** On how many other pages it stands at this height, the same but for a page number. */
  repeats: number;
}

export interface MarginRow {
  page: DrawnPage;
  edge: Edge;
  items: MarginItem[];
  /** Distances from the page's edge to the row's near and far sides, in points. */
  near: number;
  far: number;
  /** The largest font size in it. */
  size: number;
  /** The next row, going away from the edge. */
  inner?: MarginRow;
}

const MOST_ROWS = 7;
/** How far a running line may move from page to page, in its own heights. */
const DRIFT = 0.6;
/** Pages this near each other can share a running head that the rest of the document lacks. */
const NEARBY_PAGES = 4;
/** Share of the page's height, at each end, in which a line may be furniture. */
const BODY_MARGIN = 0.3;
/** Fewer lines between those margins may be the signatures under a table, and no body. */
const FEWEST_BODY_LINES = 6;
/** Marks, in a key, a number that counts with the pages. */
const PAGE_NUMBER = '\0';
const NUMBER = /\d+|\b(?:[ivx]{1,6}|[IVX]{1,6})\b/g;

/** The outermost rows of one edge, from the edge inward. */
export function marginRows(page: DrawnPage, edge: Edge, bodySize: number): MarginRow[] {
  const { lines = [], tables } = page.content;
  const nearOf = (box: Box): number => (edge === 'header' ? box.y0 : page.height - box.y1);
  const items = [...lines.filter((line) => line.turn === 0 && line.layer === 'body'), ...tables];
  const rows: MarginRow[] = [];
  const placed = items.map((item) => {
    const box = boxOfItem(item);
    return { item, box, near: nearOf(box) };
  });
  for (const { item, box, near } of placed.sort((a, b) => a.near - b.near)) {
    let row = rows.at(-1);
    if (!row || overlapY(row.items[0].box, box) < 0.4 * Math.min(heightOf(box), heightOf(row.items[0].box))) {
      if (rows.length === MOST_ROWS) break;
      const inner: MarginRow = { page, edge, items: [], near, far: near, size: 0 };
      if (row) row.inner = inner;
      rows.push(inner);
      row = inner;
    }
    const isSmall = heightOf(box) < page.height / 4;
    row.items.push({ item, box, text: isLine(item) ? item.text : isSmall ? textOfBlock(item) : '', repeats: 0 });
    row.far = Math.max(row.far, near + heightOf(box));
    row.size = Math.max(row.size, isLine(item) ? item.size : bodySize);
  }
  return rows;
}

/** The text as it is, and with each of its first and last numbers written as a distance from the page's number. */
function keysOf(text: string, page: number): string[] {
  const numbers: RegExpExecArray[] = [];
  for (let number = NUMBER.exec(text); number; number = NUMBER.exec(text)) numbers.push(number);
  const outer = numbers.length > 4 ? [...numbers.slice(0, 2), ...numbers.slice(-2)] : numbers;
  const keys = outer.map(({ 0: number, index }) => {
    const value = /\d/.test(number) ? Number(number) : romanValue(number);
    return `${text.slice(0, index)}${PAGE_NUMBER}${value - page}${PAGE_NUMBER}${text.slice(index + number.length)}`;
  });
  return [text, ...keys].map((key) => key.replace(/ /g, ''));
}

/**
 * For each page, on how many others its body stands too, as in copies or in letters from one template. That is judged
 * by the median of three lines, since one may be a watermark.
 */
export function countCopies(pages: readonly DrawnPage[]): Map<DrawnPage, number> {
  const counts = new Map<string, number>();
  const samples = pages.map(({ height, content: { lines = [], tables } }) => {
    const inCells = tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.at(-1)?.lines ?? []));
    const inner = inCells
      .concat(lines)
      .filter(({ y0, y1 }) => y0 > BODY_MARGIN * height && y1 < (1 - BODY_MARGIN) * height);
    const sampled =
      inner.length < FEWEST_BODY_LINES ? [] : [0.25, 0.5, 0.75].map((share) => inner[Math.floor(share * inner.length)]);
    const keys = sampled.map(({ x0, y0, text }) => `${Math.round(x0)} ${Math.round(y0)} ${text}`);
    for (const key of keys) addTo(counts, key);
    return keys;
  });
  return new Map(pages.map((page, p) => [page, (median(samples[p].map((key) => counts.get(key) ?? 1)) || 1) - 1]));
}

/** Sets `repeats` on the items of the rows of one edge. What comes back only with its page's `copies` has none. */
export function countRepeats(rows: readonly MarginRow[], copies: ReadonlyMap<DrawnPage, number>): void {
  const uses = rows.flatMap((row) =>
    row.items.flatMap((entry) => {
      const distance = row.edge === 'header' ? middleY(entry.box) : row.page.height - middleY(entry.box);
      return entry.text
        ? keysOf(entry.text, row.page.number).map((key) => ({ key, entry, distance, page: row.page }))
        : [];
    }),
  );
  for (const [key, same] of groupBy(uses, (use) => use.key)) {
    if (same.length < 2) continue;
    same.sort((a, b) => a.distance - b.distance);
    for (let start = 0, end = 1; start < same.length; start = end++) {
      while (end < same.length && same[end].distance - same[end - 1].distance < DRIFT * heightOf(same[end].entry.box))
        end++;
      const level = same.slice(start, end);
      const pages = [...new Set(level.map((use) => use.page))];
      if (pages.length === 2 && Math.abs(pages[0].number - pages[1].number) > NEARBY_PAGES) continue;
      for (const { entry, page } of level) {
        const isRunning = pages.length - 1 > (copies.get(page) ?? 0) || key.includes(PAGE_NUMBER);
        if (isRunning) entry.repeats = Math.max(entry.repeats, pages.length - 1);
      }
    }
  }
}
