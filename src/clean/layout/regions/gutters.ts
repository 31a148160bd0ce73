// Finds the gutters of a page and cuts it at them. The tallest gutter parts what stands beside it; what stands above
// and below it is cut in the same way. Unlike in a plain XY cut, gaps that happen to line up across columns cut nothing.
import { type Box, heightOf, middleY, union } from '../../../model/geometry.js';
import type { Line } from '../../../model/page.js';
import { ASCENT, DESCENT } from '../../../model/words.js';

/** A line, table or figure. */
export interface Placed extends Box {
  line?: Line;
}

/** White space, and what stands beside it and in the row over it. */
export interface Gutter<Item> extends Box {
  left: Item[];
  right: Item[];
  above: Item[];
  /** What stands in the next few strips under it. */
  below: Item[];
}

export interface Cutting<Item> {
  /** The body's font size and the narrowest gutter, in points. */
  size: number;
  minGutter: number;
  /** Horizontal rules, from the top. One that crosses a gutter ends it. */
  rules?: readonly Box[];
  /** Whether short lines over and under the columns are left out of them. */
  trims?: boolean;
  /** The parts, in reading order, of what stands beside the gutter; nothing if it parts no columns. */
  divide(gutter: Gutter<Item>): Item[][] | undefined;
}

/** Items that share some height, directly or through one another. */
export interface Strip<Item> extends Box {
  items: Item[];
  /** The stretches of x that they cover, in order. */
  spans: { x0: number; x1: number }[];
  /** The rules between it and the strip above. */
  rules: Box[];
}

/** White space that runs down through the strips from `first` to `last`. */
interface Channel {
  x0: number;
  x1: number;
  first: number;
  last: number;
}

// In font sizes.
/** Lines may overlap by this much and still be rows of their own. */
const ROW_OVERLAP = 0.25;
const TITLE_HEIGHT = 1.45;
const TITLE_SPACE = 2;
/** The most strips in a date or title over the right column. */
const MOST_TITLE_STRIPS = 3;
const STRIPS_BELOW = 3;
const MOST_GUTTERS_TRIED = 40;
const DEEPEST_CUT = 40;

/** A line takes up the height of its main text: a drop cap or a tall bracket must not tie it to the next row. */
export const placeLine = (line: Line): Placed & { line: Line } => ({
  x0: line.x0,
  y0: line.baseline - ASCENT * line.size,
  x1: line.x1,
  y1: line.baseline + DESCENT * line.size,
  line,
});

export function stripsOf<Item extends Placed>(
  items: readonly Item[],
  { size, minGutter, rules = [] }: Omit<Cutting<Item>, 'divide'>,
): Strip<Item>[] {
  const groups: Item[][] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  for (const item of items.toSorted((a, b) => a.y0 - b.y0)) {
    if (groups.length === 0 || item.y0 > bottom - ROW_OVERLAP * size) groups.push([]);
    groups[groups.length - 1].push(item);
    bottom = Math.max(bottom, item.y1);
  }
  let next = 0;
  return groups.map((group) => {
    const spans: Strip<Item>['spans'] = [];
    for (const { x0, x1 } of group.length > 1 ? group.toSorted((a, b) => a.x0 - b.x0) : group) {
      const last = spans.at(-1);
      if (last && x0 < last.x1 + minGutter) last.x1 = Math.max(last.x1, x1);
      else spans.push({ x0, x1 });
    }
    const first = next;
    while (next < rules.length && rules[next].y0 < middleY(group[0])) next++;
    const { x0, y0, x1, y1 } = union(group);
    return { x0, y0, x1, y1, items: group, spans, rules: rules.slice(first, next) };
  });
}

/** Narrows the channel to the widest part of it that the strip leaves clear; false if too little is left. */
function passThrough(channel: Channel, { spans }: Strip<Placed>, rules: Box[], minGutter: number): boolean {
  let x0 = 0;
  let x1 = 0;
  for (let k = 0; k <= spans.length; k++) {
    const from = k > 0 ? Math.max(channel.x0, spans[k - 1].x1) : channel.x0;
    const to = k < spans.length ? Math.min(channel.x1, spans[k].x0) : channel.x1;
    if (to - from <= x1 - x0) continue;
    x0 = from;
    x1 = to;
  }
  if (x1 - x0 < minGutter || rules.some((rule) => rule.x0 < x0 + 1 && rule.x1 > x1 - 1)) return false;
  channel.x0 = x0;
  channel.x1 = x1;
  return true;
}

/** Every gap within a strip, followed down and up as far as it stays clear; the tallest first. */
function channelsOf(strips: Strip<Placed>[], minGutter: number): Channel[] {
  const channels: Channel[] = [];
  let open: Channel[] = [];
  strips.forEach(({ spans }, at) => {
    if (spans.length > 1) open = open.filter((channel) => channel.last >= at);
    for (let k = 1; k < spans.length; k++) {
      const channel = { x0: spans[k - 1].x1, x1: spans[k].x0, first: at, last: at };
      if (open.some((known) => known.x0 >= channel.x0 && known.x1 <= channel.x1)) continue;
      const enters = (strip: number, below: number): boolean =>
        strip >= 0 && strip < strips.length && passThrough(channel, strips[strip], strips[below].rules, minGutter);
      while (enters(channel.last + 1, channel.last + 1)) channel.last++;
      while (enters(channel.first - 1, channel.first)) channel.first--;
      channels.push(channel);
      open.push(channel);
    }
  });
  const height = ({ first, last }: Channel): number => strips[last].y1 - strips[first].y0;
  return channels.sort((a, b) => height(b) - height(a) || b.x1 - b.x0 - (a.x1 - a.x0));
}

/** Whether the strips up to `last` are a few lines of text that end in a title, or before a wide space. */
function areTitleLines(strips: Strip<Placed>[], last: number, size: number): boolean {
  if (last >= MOST_TITLE_STRIPS || strips.slice(0, last + 1).some(({ items }) => items.some(({ line }) => !line)))
    return false;
  const { items, y1 } = strips[last];
  return (
    strips[last + 1].y0 - y1 > TITLE_SPACE * size || (items.length === 1 && heightOf(items[0]) > TITLE_HEIGHT * size)
  );
}

/**
 * Short lines above or below the columns leave the gutter clear too: a paragraph's last line, or the next heading.
 * The columns end at the widest space among the strips that stand on one side only.
 */
function trimmed(channel: Channel, strips: Strip<Placed>[], size: number): Channel {
  const isOneSided = (k: number): boolean => strips[k].x0 > channel.x0 || strips[k].x1 < channel.x1;
  const spaceAfter = (k: number): number => strips[k + 1].y0 - strips[k].y1;
  let { first, last } = channel;
  if (channel.first > 0) {
    for (let k = first; k < last && isOneSided(k); k++) if (spaceAfter(k) > spaceAfter(first - 1)) first = k + 1;
  } else {
    // What begins above the left column is read before it, such as a date or a title set to the right.
    for (let k = 0; k < last && strips[k].x0 > channel.x0; k++) if (areTitleLines(strips, k, size)) first = k + 1;
  }
  if (channel.last < strips.length - 1) {
    for (let k = last; k > first && isOneSided(k); k--) if (spaceAfter(k - 1) > spaceAfter(last)) last = k - 1;
  }
  return { ...channel, first, last };
}

/** The items in groups that no accepted gutter runs through, in reading order. */
export function cutAtGutters<Item extends Placed>(items: Item[], cutting: Cutting<Item>, depth = 0): Item[][] {
  if (items.length === 0) return [];
  if (items.length === 1 || depth > DEEPEST_CUT) return [items];
  const strips = stripsOf(items, cutting);
  const itemsOf = (from: number, to?: number): Item[] => strips.slice(from, to).flatMap((strip) => strip.items);
  for (const channel of channelsOf(strips, cutting.minGutter).slice(0, MOST_GUTTERS_TRIED)) {
    const { x0, x1, first, last } = cutting.trims ? trimmed(channel, strips, cutting.size) : channel;
    const beside = itemsOf(first, last + 1);
    const [left, right] = [beside.filter((item) => item.x0 <= x0), beside.filter((item) => item.x0 > x0)];
    if (left.length === 0 || right.length === 0) continue;
    const above = strips[first - 1]?.items ?? [];
    const below = itemsOf(last + 1, last + 1 + STRIPS_BELOW);
    const parts = cutting.divide({ x0, y0: strips[first].y0, x1, y1: strips[last].y1, left, right, above, below });
    if (parts)
      return [itemsOf(0, first), ...parts, itemsOf(last + 1)].flatMap((part) => cutAtGutters(part, cutting, depth + 1));
  }
  return [items];
}
