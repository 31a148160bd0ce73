import { type Box, grown, heightOf, widthOf } from '../../model/geometry.js';

/** Text boxes are drawn with room to spare, so neighbours may overlap by this share of their smaller side. */
const SLACK = 0.15;
const DEEPEST_CUT = 12;

interface Placed {
  box: Box;
}

/** Groups what overlaps along one axis, in order. */
function cut<Item extends Placed>(items: Item[], start: 'x0' | 'y0', end: 'x1' | 'y1'): Item[][] {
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

const columnsOf = <Item extends Placed>(items: Item[]): Item[][] => cut(items, 'x0', 'x1');

/** Joins rows that have the same columns, so that each column's heading is read with the text under it. */
function stacked<Item extends Placed>(rows: Item[][]): Item[][] {
  const stacks: Item[][] = [];
  rows.forEach((row, i) => {
    const count = columnsOf(row).length;
    const linesUp =
      i > 0 && count > 1 && [rows[i - 1], [...rows[i - 1], ...row]].every((items) => columnsOf(items).length === count);
    const isPair = linesUp && stacks[stacks.length - 1] === rows[i - 1];
    if (isPair) stacks[stacks.length - 1] = [...rows[i - 1], ...row];
    else stacks.push(row);
  });
  return stacks;
}

/** From top to bottom and, where shapes stand side by side, column by column. */
export function inReadingOrder<Item extends Placed>(items: Item[], depth = 0): Item[] {
  if (items.length > 1 && depth < DEEPEST_CUT) {
    const rows = cut(items, 'y0', 'y1');
    // Three or more rows with the same columns are a grid, which is read across.
    const stacks = rows.length > 2 && rows.every((row) => columnsOf(row).length > 1) ? rows : stacked(rows);
    const parts = stacks.length > 1 ? stacks : columnsOf(items);
    if (parts.length > 1) return parts.flatMap((part) => inReadingOrder(part, depth + 1));
  }
  return items.toSorted((a, b) => a.box.y0 - b.box.y0 || a.box.x0 - b.box.x0);
}
