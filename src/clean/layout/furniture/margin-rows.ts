// The rows of text nearest a page's top or bottom edge.

import type { Table } from '../../../model/blocks.js';
import { type Box, heightOf, overlapY } from '../../../model/geometry.js';
import { inOrder } from '../../../model/numbers.js';
import { type DrawnPage, isLine, type Line } from '../../../model/page.js';
import { boxOfItem } from '../../../model/sources.js';
import { textOfBlock } from '../../../model/text.js';

export type Edge = 'header' | 'footer';

export interface MarginItem {
  item: Line | Table;
  box: Box;
  text: string;
  row: MarginRow;
  /** The items of other pages, and this one, that stand at this height and are the same but for a counter. */
  series: Series | undefined;
}

export interface Series {
  items: MarginItem[];
  pageCount: number;
  /** Whether a number in it rises with the pages. */
  hasCounter: boolean;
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
  /** The next rows, away from the edge and toward it. */
  inner: MarginRow | undefined;
  outer: MarginRow | undefined;
  /** The share of its width that recurs on other pages. Set by `findSeries`. */
  recurring: number;
  /** Kept by the functions of these names, since every page nearby asks. */
  isTableRow: boolean | undefined;
  standsClear: boolean | undefined;
}

const MOST_ROWS = 12;
/** Share of the lower item's height that two items of one row have in common. */
const ROW_OVERLAP = 0.4;
/** Share of the page's height from which a table is too tall to be furniture. */
const TALL_TABLE = 0.25;

/** The page's horizontal body lines and its tables, from one edge inward. */
function itemsFrom({ content: { lines = [], tables } }: DrawnPage, edge: Edge): (Line | Table)[] {
  const items: (Line | Table)[] = lines.filter((line) => line.turn === 0 && line.layer === 'body');
  for (const table of tables) items.push(table);
  return edge === 'header'
    ? inOrder(items, (a, b) => boxOfItem(a).y0 - boxOfItem(b).y0)
    : inOrder(items.reverse(), (a, b) => boxOfItem(b).y1 - boxOfItem(a).y1);
}

const standInOneRow = (a: Box, b: Box): boolean => overlapY(a, b) >= ROW_OVERLAP * Math.min(heightOf(a), heightOf(b));

/** The outermost rows of one edge, from the edge inward. */
export function marginRows(page: DrawnPage, edge: Edge, bodySize: number): MarginRow[] {
  const items = itemsFrom(page, edge);
  const nearOf = (box: Box): number => (edge === 'header' ? box.y0 : page.height - box.y1);
  const rows: MarginRow[] = [];
  let outer: MarginRow | undefined;
  for (let end = 0; end < items.length && rows.length < MOST_ROWS; ) {
    const start = end++;
    const first = boxOfItem(items[start]);
    while (end < items.length && standInOneRow(first, boxOfItem(items[end]))) end++;
    const near = nearOf(first);
    const row: MarginRow = {
      page,
      edge,
      items: [],
      near,
      far: near,
      size: 0,
      inner: undefined,
      outer,
      recurring: 0,
      isTableRow: undefined,
      standsClear: undefined,
    };
    row.items = items.slice(start, end).map((item) => {
      const box = boxOfItem(item);
      row.far = Math.max(row.far, nearOf(box) + heightOf(box));
      row.size = Math.max(row.size, isLine(item) ? item.size : bodySize);
      const text = isLine(item) ? item.text : heightOf(box) < TALL_TABLE * page.height ? textOfBlock(item) : '';
      return { item, box, text, row, series: undefined };
    });
    if (outer) outer.inner = row;
    rows.push(row);
    outer = row;
  }
  return rows;
}
