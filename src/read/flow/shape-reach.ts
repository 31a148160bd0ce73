// Which items a shape behind the text may lie under. Nothing is laid out, so each bound errs towards "may".
import type { FlowItem, ShapeBehind } from './items.js';

/** Paragraphs and tables: about a page. */
const MOST_ITEMS_REACHED = 60;
/** Points, for a paragraph that does not state its size. */
const SMALL_TYPE = 8;
/** More characters than a line of any usual page holds. */
const LONGEST_LINE = 200;

/** The shapes that an item anchors. Where a cell's shape begins, measured from its table, is not known. */
export function shapesBehind(item: FlowItem): ShapeBehind[] {
  if (item.kind === 'paragraph') return item.shapesBehind ?? [];
  if (item.kind !== 'table') return [];
  const inner = item.rows.flatMap((row) => row.cells.flatMap((cell) => cell.items.flatMap(shapesBehind)));
  return inner.map(({ height }) => ({ height }));
}

/** Points that an item surely takes in the flow. A table may float, and an empty paragraph may be of any height. */
function leastHeightOf(item: FlowItem): number {
  if (item.kind !== 'paragraph') return 0;
  const length = item.runs.reduce((sum, run) => sum + (run.hidden ? 0 : run.text.trim().length), 0);
  return Math.ceil(length / LONGEST_LINE) * (item.size ?? SMALL_TYPE);
}

/** The indexes of the items that may lie over a shape. */
export function itemsOverShapes(items: readonly FlowItem[]): Set<number> {
  const reached = new Set<number>();
  let hasColumns = false;
  // Paragraphs in columns may stand side by side.
  const inColumns = items.map((item) => {
    if (item.kind === 'section') hasColumns = item.hasColumns === true;
    return hasColumns;
  });
  const heightAt = (index: number): number => (inColumns[index] ? 0 : leastHeightOf(items[index]));
  /** Walks from the anchor until it is more than `reach` points away, or on another page. */
  const walk = (anchor: number, step: 1 | -1, reach: number): void => {
    let distance = step > 0 ? heightAt(anchor) : 0;
    for (let count = 1; count <= MOST_ITEMS_REACHED && distance <= Math.max(0, reach); count++) {
      const index = anchor + step * count;
      const item = items[index];
      if (!item) return;
      reached.add(index);
      if (item.kind === 'paragraph' && item.hasPageBreak) return;
      distance += heightAt(index);
    }
  };
  for (const [anchor, item] of items.entries()) {
    for (const { top, height } of shapesBehind(item)) {
      reached.add(anchor);
      walk(anchor, -1, top === undefined ? Number.POSITIVE_INFINITY : -top);
      walk(anchor, 1, top === undefined ? Number.POSITIVE_INFINITY : top + height);
    }
  }
  return reached;
}
