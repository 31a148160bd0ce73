// Finds the gutters of a page and cuts it at them. The tallest gutter parts what stands beside it; what stands above
// and below it is cut in the same way. Unlike in a plain XY cut, gaps that happen to line up across columns cut nothing.

import { type Box, fromLeft, fromTop, heightOf, middleY } from '../../../model/geometry.js';
import { flatMap, inOrder } from '../../../model/numbers.js';
import type { Line, Region } from '../../../model/page.js';
import { ASCENT, DESCENT } from '../../../model/words.js';
import { isCaptionStart } from '../../../text/captions.js';

/** A line, table or figure. */
export interface Placed extends Box {
  item: Region['items'][number];
  /** The item, if it is a line. */
  line: Line | undefined;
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
  /** A gutter must be taller than this, in points. */
  minHeight: number;
  /** Horizontal rules, from the top. One that crosses a gutter ends it. */
  rules: readonly Box[];
  /** Whether short lines over and under the columns are left out of them. */
  trims: boolean;
  /** The parts, in reading order, of what stands beside the gutter; nothing if it parts no columns. */
  divide(gutter: Gutter<Item>): Item[][] | undefined;
}

/** Items that share some height, directly or through one another. */
export interface Strip<Item> extends Box {
  items: Item[];
  /** The stretches of x that they cover, in order. */
  spans: Span[];
  /** The rules between it and the strip above. */
  rules: readonly Box[];
}

type Span = Pick<Box, 'x0' | 'x1'>;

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
export const topOf = (line: Line): number => line.baseline - ASCENT * line.size;
export const bottomOf = (line: Line): number => line.baseline + DESCENT * line.size;

export const placeLine = (line: Line): Placed & { line: Line } => ({
  x0: line.x0,
  y0: topOf(line),
  x1: line.x1,
  y1: bottomOf(line),
  item: line,
  line,
});

const NO_RULES: readonly Box[] = [];

function spansOf(items: readonly Placed[], minGutter: number): Span[] {
  const spans: Span[] = [];
  let last: Span | undefined;
  for (const { x0, x1 } of inOrder(items, fromLeft)) {
    if (last && x0 < last.x1 + minGutter) last.x1 = Math.max(last.x1, x1);
    else {
      last = { x0, x1 };
      spans.push(last);
    }
  }
  return spans;
}

export function stripsOf<Item extends Placed>(
  items: readonly Item[],
  size: number,
  minGutter: number,
  rules = NO_RULES,
): Strip<Item>[] {
  const sorted = inOrder(items, fromTop);
  const strips: Strip<Item>[] = [];
  let bottom = Number.NEGATIVE_INFINITY;
  let nextRule = 0;
  for (let end = 0; end < sorted.length; ) {
    const start = end;
    const { y0 } = sorted[start];
    let { x0, x1, y1 } = sorted[start];
    for (end++; end < sorted.length && sorted[end].y0 <= Math.max(bottom, y1) - ROW_OVERLAP * size; end++) {
      x0 = Math.min(x0, sorted[end].x0);
      x1 = Math.max(x1, sorted[end].x1);
      y1 = Math.max(y1, sorted[end].y1);
    }
    bottom = Math.max(bottom, y1);
    const group = sorted.slice(start, end);
    const firstRule = nextRule;
    while (nextRule < rules.length && rules[nextRule].y0 < middleY(group[0])) nextRule++;
    strips.push({
      x0,
      y0,
      x1,
      y1,
      items: group,
      spans: group.length === 1 ? [{ x0, x1 }] : spansOf(group, minGutter),
      rules: nextRule > firstRule ? rules.slice(firstRule, nextRule) : NO_RULES,
    });
  }
  return strips;
}

/** Narrows the channel to the widest part of it that the strip leaves clear; false if too little is left. */
function passThrough(channel: Channel, { spans }: Strip<Placed>, rules: readonly Box[], minGutter: number): boolean {
  let x0 = 0;
  let x1 = 0;
  for (let k = 0; k <= spans.length; k++) {
    const from = k > 0 ? Math.max(channel.x0, spans[k - 1].x1) : channel.x0;
    const to = k < spans.length ? Math.min(channel.x1, spans[k].x0) : channel.x1;
    if (to - from <= x1 - x0) continue;
    x0 = from;
    x1 = to;
  }
  if (x1 - x0 < minGutter) return false;
  for (const rule of rules) if (rule.x0 < x0 + 1 && rule.x1 > x1 - 1) return false;
  channel.x0 = x0;
  channel.x1 = x1;
  return true;
}

/** Every gap within a strip, followed down and up as far as it stays clear; the tallest first. */
function channelsOf(strips: Strip<Placed>[], minGutter: number): Channel[] {
  const channels: Channel[] = [];
  let open: Channel[] = [];
  const enters = (channel: Channel, strip: number, below: number): boolean =>
    strip >= 0 && strip < strips.length && passThrough(channel, strips[strip], strips[below].rules, minGutter);
  for (let at = 0; at < strips.length; at++) {
    const { spans } = strips[at];
    if (spans.length === 1) continue;
    open = open.filter((channel) => channel.last >= at);
    for (let k = 1; k < spans.length; k++) {
      const x0 = spans[k - 1].x1;
      const x1 = spans[k].x0;
      if (open.some((known) => known.x0 >= x0 && known.x1 <= x1)) continue;
      const channel = { x0, x1, first: at, last: at };
      while (enters(channel, channel.last + 1, channel.last + 1)) channel.last++;
      while (enters(channel, channel.first - 1, channel.first)) channel.first--;
      channels.push(channel);
      open.push(channel);
    }
  }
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

/** Whether a strip is only captions, which stand under text and over a table or figure. */
const captionsNext = (strips: Strip<Placed>[], k: number): boolean =>
  strips[k].items.every(({ line }) => line && isCaptionStart(line.text)) &&
  strips[k - 1].items.every(({ line }) => line) &&
  strips[k + 1].items.some(({ line }) => !line);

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
    if (last > first && captionsNext(strips, last)) return { x0: channel.x0, x1: channel.x1, first, last: last - 1 };
    for (let k = last; k > first && isOneSided(k); k--) if (spaceAfter(k - 1) > spaceAfter(last)) last = k - 1;
  }
  return { x0: channel.x0, x1: channel.x1, first, last };
}

/** The items in groups that no accepted gutter runs through, in reading order. */
export function cutAtGutters<Item extends Placed>(items: Item[], cutting: Cutting<Item>, depth = 0): Item[][] {
  if (items.length === 0) return [];
  if (items.length === 1 || depth > DEEPEST_CUT) return [items];
  const strips = stripsOf(items, cutting.size, cutting.minGutter, cutting.rules);
  const itemsOf = (from: number, to?: number): Item[] => flatMap(strips.slice(from, to), (strip) => strip.items);
  for (const channel of channelsOf(strips, cutting.minGutter).slice(0, MOST_GUTTERS_TRIED)) {
    const { x0, x1, first, last } = cutting.trims ? trimmed(channel, strips, cutting.size) : channel;
    const { y0 } = strips[first];
    const { y1 } = strips[last];
    if (y1 - y0 <= cutting.minHeight) continue;
    const left: Item[] = [];
    const right: Item[] = [];
    for (let k = first; k <= last; k++) for (const item of strips[k].items) (item.x0 <= x0 ? left : right).push(item);
    if (left.length === 0 || right.length === 0) continue;
    const above = first > 0 ? strips[first - 1].items : [];
    const below = itemsOf(last + 1, last + 1 + STRIPS_BELOW);
    const parts = cutting.divide({ x0, y0, x1, y1, left, right, above, below });
    if (parts)
      return flatMap([itemsOf(0, first), ...parts, itemsOf(last + 1)], (part) =>
        cutAtGutters(part, cutting, depth + 1),
      );
  }
  return [items];
}
