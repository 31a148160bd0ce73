import type { Picture } from '../../model/blocks.js';
import type { FlowCell, FlowItem, FlowTable } from '../flow/items.js';
import { Page } from '../html/page.js';
import { parseInto } from '../html/parse.js';
import type { ReadContext } from '../reader.js';

const hasText = ({ items }: FlowCell): boolean =>
  items.some((item) => item.kind !== 'paragraph' || item.runs.some(({ text }) => text.trim()));

/** Mail programs lay a page out with tables. One that holds a table, or no two texts side by side, holds no data. */
const isLayout = ({ rows }: FlowTable): boolean =>
  rows.every(({ cells }) => cells.filter(hasText).length < 2) ||
  rows.some(({ cells }) => cells.some(({ items }) => items.some(({ kind }) => kind === 'table')));

function withoutLayout(items: readonly FlowItem[]): FlowItem[] {
  return items.flatMap((item) => {
    if (item.kind !== 'table') return item;
    const cells = item.rows.flatMap((row) => row.cells);
    for (const cell of cells) cell.items = withoutLayout(cell.items);
    return isLayout(item) ? cells.flatMap((cell) => cell.items) : item;
  });
}

export function itemsOfHtmlBody(
  html: string,
  context: ReadContext,
  pictureAt: (address: string) => Picture | undefined,
): FlowItem[] {
  const page = new Page(context, pictureAt);
  // A style sheet that a message links to is not in the file.
  page.sheet.isIncomplete = /<link\s[^<>]*stylesheet/i.test(html);
  parseInto(page, html);
  return withoutLayout(page.items);
}
