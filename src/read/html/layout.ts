import type { FlowItem } from '../flow/items.js';

/** A table of one row or one column that holds a heading only lays out the page: its content takes its place. */
export function withoutLayoutTables(items: readonly FlowItem[]): FlowItem[] {
  return items.flatMap((item) => {
    if (item.kind !== 'table' || (item.rows.length > 1 && item.rows.some((row) => row.cells.length > 1))) return item;
    const content = withoutLayoutTables(item.rows.flatMap((row) => row.cells.flatMap((cell) => cell.items)));
    return content.some((each) => each.kind === 'paragraph' && each.level !== undefined) ? content : item;
  });
}
