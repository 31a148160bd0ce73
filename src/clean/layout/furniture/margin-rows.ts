// The rows of text nearest a page's top or bottom edge.
import type { Table } from '../../../model/blocks.js';
import { type Box, heightOf, overlapY } from '../../../model/geometry.js';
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

function rowAfter(outer: MarginRow | undefined, page: DrawnPage, edge: Edge, near: number): MarginRow {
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
  if (outer) outer.inner = row;
  return row;
}

/** The outermost rows of one edge, from the edge inward. */
export function marginRows(page: DrawnPage, edge: Edge, bodySize: number): MarginRow[] {
  const { lines = [], tables } = page.content;
  const rows: MarginRow[] = [];
  const nearOf = (box: Box): number => (edge === 'header' ? box.y0 : page.height - box.y1);
  const items: (Line | Table)[] = lines.filter((line) => line.turn === 0 && line.layer === 'body');
  let row: MarginRow | undefined;
  for (const item of items.concat(tables).sort((a, b) => nearOf(boxOfItem(a)) - nearOf(boxOfItem(b)))) {
    const box = boxOfItem(item);
    const near = nearOf(box);
    if (!row || overlapY(row.items[0].box, box) < ROW_OVERLAP * Math.min(heightOf(box), heightOf(row.items[0].box))) {
      if (rows.length === MOST_ROWS) break;
      row = rowAfter(row, page, edge, near);
      rows.push(row);
    }
    const text = isLine(item) ? item.text : heightOf(box) < TALL_TABLE * page.height ? textOfBlock(item) : '';
    row.items.push({ item, box, text, row, series: undefined });
    row.far = Math.max(row.far, near + heightOf(box));
    row.size = Math.max(row.size, isLine(item) ? item.size : bodySize);
  }
  return rows;
}
