// Cuts a page into stretches of columns. The tallest gutter parts what stands beside it; what stands above and
// below it is cut in the same way. Unlike in a plain XY cut, gaps that happen to line up across columns cut nothing.
import { type Box, heightOf, union, widthOf } from '../../model/geometry.js';
import { countOf, median, shareOf } from '../../model/numbers.js';

/** A line, table or figure. */
export interface Placed extends Box {
  /** Its place in drawing order, for a line. */
  drawn?: number;
}

export interface ColumnSettings<Item = Placed> {
  /** In points. */
  size: number;
  minGutter: number;
  minColumn: number;
  rightToLeft: boolean;
  isFormula(item: Item): boolean;
  isFixedWidth(item: Item): boolean;
}

/** Items that share some height, directly or through one another. */
interface Strip<Item> extends Box {
  items: Item[];
  /** The stretches of x that they cover, in order. */
  spans: { x0: number; x1: number }[];
}

/** White space that runs down through the strips from `first` to `last`. */
interface Gutter {
  x0: number;
  x1: number;
  first: number;
  last: number;
}

// In font sizes.
/** Lines may overlap by this much and still be rows of their own. */
const ROW_OVERLAP = 0.25;
const PROSE_WIDTH = 7;
const TITLE_HEIGHT = 1.45;
const LEAST_COLUMN_HEIGHT = 1.7;
/** Above this, pieces of mathematics side by side are columns and not one formula. */
const TALLEST_FORMULA = 7;
/** Of a column's height. */
const FLOAT_SHARE = 0.4;
const MOST_GUTTERS_TRIED = 24;
const DEEPEST_CUT = 40;

function stripsOf<Item extends Placed>(items: Item[], settings: ColumnSettings<Item>): Strip<Item>[] {
  const groups: Item[][] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const item of items.toSorted((a, b) => a.y0 - b.y0)) {
    if (groups.length === 0 || item.y0 > bottom - ROW_OVERLAP * settings.size) groups.push([]);
    groups[groups.length - 1].push(item);
    bottom = Math.max(bottom, item.y1);
  }
  return groups.map((group) => {
    const spans: Strip<Item>['spans'] = [];
    for (const { x0, x1 } of group.length > 1 ? group.toSorted((a, b) => a.x0 - b.x0) : group) {
      const last = spans.at(-1);
      if (last && x0 < last.x1 + settings.minGutter) last.x1 = Math.max(last.x1, x1);
      else spans.push({ x0, x1 });
    }
    const { x0, y0, x1, y1 } = union(group);
    return { x0, y0, x1, y1, items: group, spans };
  });
}

/** Narrows the gutter to the widest part of it that the strip leaves clear; false if too little is left. */
function passThrough(gutter: Gutter, { spans }: Strip<Placed>, minGutter: number): boolean {
  let x0 = 0;
  let x1 = 0;
  for (let k = 0; k <= spans.length; k++) {
    const from = k > 0 ? Math.max(gutter.x0, spans[k - 1].x1) : gutter.x0;
    const to = k < spans.length ? Math.min(gutter.x1, spans[k].x0) : gutter.x1;
    if (to - from <= x1 - x0) continue;
    x0 = from;
    x1 = to;
  }
  if (x1 - x0 < minGutter) return false;
  gutter.x0 = x0;
  gutter.x1 = x1;
  return true;
}

/** Every gap within a strip, followed down and up as far as it stays clear; the tallest first. */
function guttersOf(strips: Strip<Placed>[], minGutter: number): Gutter[] {
  const gutters: Gutter[] = [];
  strips.forEach(({ spans }, at) => {
    const open = spans.length > 1 ? gutters.filter((gutter) => gutter.last >= at) : [];
    for (let k = 1; k < spans.length; k++) {
      const gutter = { x0: spans[k - 1].x1, x1: spans[k].x0, first: at, last: at };
      if (open.some((known) => known.x0 >= gutter.x0 && known.x1 <= gutter.x1)) continue;
      while (gutter.last + 1 < strips.length && passThrough(gutter, strips[gutter.last + 1], minGutter)) gutter.last++;
      while (gutter.first > 0 && passThrough(gutter, strips[gutter.first - 1], minGutter)) gutter.first--;
      gutters.push(gutter);
    }
  });
  const height = (gutter: Gutter): number => strips[gutter.last].y1 - strips[gutter.first].y0;
  return gutters.sort((a, b) => height(b) - height(a) || b.x1 - b.x0 - (a.x1 - a.x0));
}

const isTitle = ({ items }: Strip<Placed>, size: number): boolean =>
  items.length === 1 && heightOf(items[0]) > TITLE_HEIGHT * size;

const isShortStack = (strips: Strip<Placed>[], last: number): boolean =>
  last < 3 && strips.slice(0, last + 1).every((strip) => strip.items.every((item) => item.drawn !== undefined));

/**
 * Short lines above or below the columns leave the gutter clear too: a paragraph's last line, or the next heading.
 * The columns end at the widest space among the strips that stand on one side only.
 */
function trimmed(gutter: Gutter, strips: Strip<Placed>[], size: number): Gutter {
  const isOneSided = (k: number): boolean => strips[k].x0 > gutter.x0 || strips[k].x1 < gutter.x1;
  const spaceAfter = (k: number): number => strips[k + 1].y0 - strips[k].y1;
  let { first, last } = gutter;
  if (gutter.first > 0) {
    for (let k = gutter.first; k < last && isOneSided(k); k++) if (spaceAfter(k) > spaceAfter(first - 1)) first = k + 1;
  } else {
    // What begins above the left column is read before it, such as a date or a title set to the right.
    for (let k = 0; k < last && strips[k].x0 > gutter.x0; k++)
      if ((spaceAfter(k) > 2 * size || isTitle(strips[k], size)) && isShortStack(strips, k)) first = k + 1;
  }
  if (gutter.last < strips.length - 1) {
    for (let k = gutter.last; k > first && isOneSided(k); k--) if (spaceAfter(k - 1) > spaceAfter(last)) last = k - 1;
  }
  return { ...gutter, first, last };
}

/** Lines that mostly fill their measure, as wrapped text does. */
function isProse(side: Placed[], size: number): boolean {
  const widths = side.filter((item) => item.drawn !== undefined).map(widthOf);
  const usual = median(widths);
  return (
    widths.length >= 3 &&
    usual > PROSE_WIDTH * size &&
    countOf(widths, (width) => Math.abs(width - usual) < 0.2 * usual) > 0.55 * widths.length
  );
}

/** Mostly tables and figures, with a caption or a few lines among them. */
function isOfFloats(side: Placed[]): boolean {
  const floats = side.filter((item) => item.drawn === undefined);
  return floats.reduce((sum, item) => sum + heightOf(item), 0) > FLOAT_SHARE * heightOf(union(side));
}

/** How often the drawing order crosses the gutter: once for columns, twice a row for labels and their values. */
function crossings(left: Placed[], right: Placed[]): number {
  const order = [left, right].flatMap((side, s) =>
    side.flatMap(({ drawn }) => (drawn === undefined ? [] : [2 * drawn + s])),
  );
  return countOf(
    order.sort((a, b) => a - b),
    (value, k) => k > 0 && value % 2 !== order[k - 1] % 2,
  );
}

function areColumns<Item extends Placed>(
  left: Item[],
  right: Item[],
  { size, minColumn, isFormula, isFixedWidth }: ColumnSettings<Item>,
): boolean {
  const boxes = [union(left), union(right)];
  if (boxes.some((box) => widthOf(box) < minColumn) || boxes.every((box) => heightOf(box) < LEAST_COLUMN_HEIGHT * size))
    return false;
  // The fields of a listing are as even as justified lines.
  const isText = (side: Item[]): boolean => isProse(side, size) && !side.every(isFixedWidth);
  if (isText(left) ? isText(right) || isOfFloats(right) : isText(right) && isOfFloats(left)) return true;
  const shorter = heightOf(boxes[0]) < heightOf(boxes[1]) ? 0 : 1;
  if (heightOf(boxes[shorter]) < TALLEST_FORMULA * size && shareOf([left, right][shorter], isFormula) > 0.5)
    return false;
  return crossings(left, right) <= Math.max(1, Math.min(left.length, right.length) / 2);
}

/** The items in groups that are each read from top to bottom, in reading order. */
export function cutIntoColumns<Item extends Placed>(
  items: Item[],
  settings: ColumnSettings<Item>,
  depth = 0,
): Item[][] {
  if (items.length === 0) return [];
  if (depth > DEEPEST_CUT) return [items];
  const strips = stripsOf(items, settings);
  const itemsOf = (from: number, to?: number): Item[] => strips.slice(from, to).flatMap((strip) => strip.items);
  for (const found of guttersOf(strips, settings.minGutter).slice(0, MOST_GUTTERS_TRIED)) {
    const { x0, first, last } = trimmed(found, strips, settings.size);
    const beside = itemsOf(first, last + 1);
    const sides = [beside.filter((item) => item.x0 <= x0), beside.filter((item) => item.x0 > x0)];
    if (sides.some((side) => side.length === 0) || !areColumns(sides[0], sides[1], settings)) continue;
    if (settings.rightToLeft) sides.reverse();
    return [itemsOf(0, first), ...sides, itemsOf(last + 1)].flatMap((part) =>
      cutIntoColumns(part, settings, depth + 1),
    );
  }
  return [items];
}
