import { grown, heightOf, union, widthOf } from '../../model/geometry.js';
import { isBold } from '../flow/headings.js';
import type { PlacedShape } from '../flow/items.js';
import { labelsOf } from './text-boxes.js';

/** Text boxes are drawn with room to spare, so neighbours may overlap by this share of their smaller side. */
const SLACK = 0.15;
const DEEPEST_CUT = 12;

/** Groups what overlaps along one axis, in order. */
function cut<Item extends PlacedShape>(items: Item[], start: 'x0' | 'y0', end: 'x1' | 'y1'): Item[][] {
  const cores = items.map((item) => ({
    item,
    core: grown(item.box, -SLACK * Math.min(widthOf(item.box), heightOf(item.box))),
  }));
  const groups: Item[][] = [];
  let reach = 0;
  for (const { item, core } of cores.sort((a, b) => a.core[start] - b.core[start])) {
    if (groups.length === 0 || core[start] > reach) {
      groups.push([]);
      reach = core[end];
    }
    groups[groups.length - 1].push(item);
    reach = Math.max(reach, core[end]);
  }
  return groups;
}

const columnsOf = <Item extends PlacedShape>(items: Item[]): Item[][] => cut(items, 'x0', 'x1');

/** What tells a row of icons, a row of headings and a row of texts apart. */
function lookOf(row: readonly PlacedShape[]): string {
  const looks = row.map(({ items: [first] }) =>
    first.kind === 'paragraph' ? `${first.size} ${isBold(first)}` : first.kind,
  );
  return [...new Set(looks)].sort().join();
}

/** Whether rows are the parts of cards that stand side by side: each row has a look of its own. */
const areCards = (rows: readonly PlacedShape[][]): boolean => new Set(rows.map(lookOf)).size === rows.length;

/** Joins rows that have the same columns, so that each column's heading is read with the text under it. */
function stacked<Item extends PlacedShape>(rows: Item[][]): Item[][] {
  const stacks: Item[][][] = [];
  for (const row of rows) {
    const [count, stack = []] = [columnsOf(row).length, stacks.at(-1)];
    const above = stack.flat();
    const linesUp = count > 1 && [above, [...above, ...row]].every((items) => columnsOf(items).length === count);
    if (linesUp && (stack.length === 1 || areCards([...stack, row]))) stack.push(row);
    else stacks.push([row]);
  }
  return stacks.map((stack) => stack.flat());
}

/** From top to bottom and, where shapes stand side by side, column by column. */
function ordered<Item extends PlacedShape>(items: Item[], depth = 0): Item[] {
  if (items.length > 1 && depth < DEEPEST_CUT) {
    const rows = cut(items, 'y0', 'y1');
    // A grid is read across.
    const isGrid = rows.length > 2 && rows.every((row) => columnsOf(row).length > 1) && !areCards(rows);
    const stacks = isGrid ? rows : stacked(rows);
    const parts = stacks.length > 1 ? stacks : columnsOf(items);
    if (parts.length > 1) return parts.flatMap((part) => ordered(part, depth + 1));
  }
  return items.toSorted((a, b) => a.box.y0 - b.box.y0 || a.box.x0 - b.box.x0);
}

/** A label and its text are placed as one shape, and read one after the other. */
export function inReadingOrder<Item extends PlacedShape>(shapes: Item[]): Item[] {
  const labels = labelsOf(shapes);
  const bound = new Set(labels.values());
  const units = shapes
    .filter((shape) => !bound.has(shape))
    .map((shape) => {
      const members = [...(labels.has(shape) ? shapes.filter((one) => one === labels.get(shape)) : []), shape];
      return { members, items: shape.items, box: union(members.map(({ box }) => box)) };
    });
  return ordered(units).flatMap(({ members }) => members);
}
