// The cells of a header without a grid: its titles, in tiers, each over the columns that it names.

import { middleX, widthOf } from '../../../model/geometry.js';
import { flatMap } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import type { DraftCell } from '../draft.js';
import { areAligned, readsOn } from '../line-pairs.js';
import { lengthOf, type Stroke } from '../strokes.js';
import { gapDown } from '../text-rows.js';
import type { Entry, Extent, PlacedRow } from './columns.js';

/** Font sizes by which a title may miss the middle of the columns that it spans, and its lines each other. */
const OFF_CENTRE = 1.2;
const OFF_LINE = 0.5;
/** Font sizes between the pieces of one rule. */
const BROKEN_RULE = 1;
/** Share of a title's width that its rule has at least. */
const UNDERLINED = 0.9;
/** Share of the lower titles that differ, at most, where they recur under the title of each group. */
const RECURRING = 0.6;

const runsUnder = (rule: Stroke, line: Line): boolean => rule.from < middleX(line) && rule.to > middleX(line);

/** The columns that the short rule under a title runs along. */
function underlinedColumns(
  entry: Entry,
  textRow: PlacedRow,
  rules: Stroke[],
  extents: Extent[],
): [number, number] | undefined {
  const isShared = (rule: Stroke): boolean =>
    textRow.entries.some((other) => other !== entry && runsUnder(rule, other.line));
  const own = rules.filter((rule) => !isShared(rule)).sort((a, b) => a.from - b.from);
  const at = own.findIndex((rule) => runsUnder(rule, entry.line));
  if (at < 0) return undefined;
  // The rule may be broken between the columns: take as many pieces as centre it best on the title.
  const joins = (i: number): boolean => i > 0 && own[i]?.from - own[i - 1].to < BROKEN_RULE * entry.line.size;
  let [first, last] = [at, at];
  while (joins(first)) first--;
  while (joins(last + 1)) last++;
  const whole = { ...own[at], from: own[first].from, to: own[last].to };
  const rule =
    Math.abs((whole.from + whole.to) / 2 - middleX(entry.line)) < OFF_CENTRE * entry.line.size ? whole : own[at];
  if (lengthOf(rule) < UNDERLINED * widthOf(entry.line)) return undefined;
  const isAlong = ({ x0, x1 }: Extent): boolean => Math.min(x1, rule.to) - Math.max(x0, rule.from) > 0.5 * (x1 - x0);
  const [left, right] = [extents.findIndex(isAlong), extents.findLastIndex(isAlong) + 1];
  return left > 0 ? [left, right] : undefined;
}

/** The widest stretch of free columns that a title is centred over. */
function centredColumns(
  { line, left, right }: Entry,
  from: number,
  to: number,
  extents: Extent[],
): [number, number] | undefined {
  let best: [number, number] | undefined;
  for (let l = from; l <= left; l++) {
    for (let r = right; r <= to; r++) {
      const miss = Math.abs((extents[l].x0 + extents[r - 1].x1) / 2 - middleX(line));
      if (miss < OFF_CENTRE * line.size && (!best || r - l > best[1] - best[0])) best = [l, r];
    }
  }
  return best;
}

/** For a title that is not in line with the one below it, its own column and the one that it leans to. */
function leaningColumns(
  { line, left, right }: Entry,
  below: Entry[],
  from: number,
  to: number,
): [number, number] | undefined {
  const own = below.find((entry) => entry.left === left);
  if (!own || right - left > 1 || areAligned(line, own.line, OFF_LINE * line.size) || readsOn(line, own.line))
    return undefined;
  const other = middleX(line) < middleX(own.line) ? left - 1 : right;
  return other >= from && other < to && below.some((entry) => entry.left === other)
    ? [Math.min(left, other), Math.max(right, other + 1)]
    : undefined;
}

/**
 * Widens the titles of text row `b` over the columns that they name: by their rule, their centring, or
 * the tier below.
 */
function widenTitles(textRows: readonly PlacedRow[], b: number, rulesBelow: Stroke[], extents: Extent[]): void {
  const { entries } = textRows[b];
  const below = flatMap(textRows.slice(b + 1), (textRow) => textRow.entries);
  const titles = entries.filter((entry) => entry.left > 0);
  const lowest = below.filter((entry) => entry.left > 0).map((entry) => entry.line.text);
  const namesGroups =
    titles.length > 1 && 2 * titles.length < extents.length && new Set(lowest).size <= RECURRING * lowest.length;
  for (const [i, entry] of entries.entries()) {
    // A title that is centred beside titles of two lines, with none under it, is in their tier.
    const isCentredBeside =
      b > 0 && gapDown(textRows[b], textRows[b + 1]) < 0 && !below.some((other) => overlaps(other, entry));
    if (entry.right === 1 || isCentredBeside) continue;
    const from = Math.min(entry.left, Math.max(1, entries[i - 1]?.right ?? 0));
    let to = entries[i + 1]?.left ?? extents.length;
    if (namesGroups && entries[i + 1])
      to = Math.max(entry.right, Math.min(to, Math.ceil((entry.right + entries[i + 1].left) / 2) + 1));
    const own = extents[entry.left];
    const isBetween = middleX(entry.line) < own.x0 || middleX(entry.line) > own.x1;
    const wraps = textRows[b + 1].entries.some(
      (next) => next.left === entry.left && (readsOn(entry.line, next.line) || next.line.text === entry.line.text),
    );
    // A lone title whose cell is not drawn on in the next line stands over the whole tier below.
    const isOverAll =
      titles.length === 1 &&
      !below.some(
        ({ line }) => line.words[0] === Math.max(...entry.line.words) + 1 && areAligned(line, entry.line, line.size),
      );
    const isGroup = !wraps && (namesGroups || isBetween || entry.right - entry.left > 1);
    const all =
      !wraps && isOverAll && lowest.length > 2 ? centredColumns(entry, 1, extents.length, extents) : undefined;
    const isFlush = !wraps && namesGroups && Math.abs(entry.line.x0 - own.x0) < 1;
    const columns =
      underlinedColumns(entry, textRows[b], rulesBelow, extents) ??
      (all?.[0] === 1 && all[1] === extents.length ? all : undefined) ??
      (isGroup ? centredColumns(entry, from, to, extents) : undefined) ??
      (isFlush ? [entry.left, entries[i + 1]?.left ?? extents.length] : undefined) ??
      leaningColumns(entry, below, from, to);
    if (!columns) continue;
    entry.left = Math.min(entry.left, Math.max(columns[0], entries[i - 1]?.right ?? 0));
    entry.right = Math.max(entry.right, Math.min(columns[1], entries[i + 1]?.left ?? extents.length));
  }
}

const overlaps = (a: DraftCell | Entry, b: DraftCell | Entry): boolean => a.left < b.right && b.left < a.right;

/**
 * The rules under a text row's titles. They may lie below a text row beside it that holds only the
 * first column's title.
 */
function rulesUnder(textRows: readonly PlacedRow[], b: number, rules: readonly Stroke[][]): Stroke[] {
  const next = textRows[b + 1];
  const isBeside =
    b + 2 < textRows.length && next.y0 < textRows[b].y1 && next.entries.every(({ left, right }) => right - left === 1);
  return isBeside ? [...rules[b + 1], ...rules[b + 2]] : rules[b + 1];
}

/**
 * Whether an entry is one more line of the title above it. In the last text row, it must then have the
 * same columns.
 */
function wrapsFrom(title: DraftCell, entry: Entry, textRow: PlacedRow, cells: DraftCell[], isLast: boolean): boolean {
  const isAlone =
    cells.every(
      (other) => other === title || other.top < title.top || !(overlaps(other, title) || overlaps(other, entry)),
    ) && textRow.entries.every((other) => other === entry || !overlaps(other, title));
  const isCentred = !isLast && Math.abs(middleX(title.lines[0]) - middleX(entry.line)) < entry.line.size;
  return isAlone && ((title.left === entry.left && title.right === entry.right) || isCentred);
}

/** The header's cells. `rules[b]` are the horizontal strokes above text row `b`. */
export function headerCells(
  textRows: readonly PlacedRow[],
  rules: readonly Stroke[][],
  extents: Extent[],
): DraftCell[] {
  const cells: DraftCell[] = [];
  const lowest: (DraftCell | undefined)[] = extents.map(() => undefined);
  for (const [b, textRow] of textRows.entries()) {
    const isLast = b === textRows.length - 1;
    const passed = flatMap(rules.slice(0, b + 1), (each) => each);
    if (!isLast) widenTitles(textRows, b, rulesUnder(textRows, b, rules), extents);
    for (const entry of textRow.entries) {
      const { line, left, right } = entry;
      const above = [...new Set(lowest.slice(left, right))].filter((cell) => cell !== undefined);
      const isRuledOff = ({ lines }: DraftCell): boolean =>
        passed.some((rule) => rule.at > lines[lines.length - 1].baseline && runsUnder(rule, line));
      const wraps = above.length === 1 && !isRuledOff(above[0]) && wrapsFrom(above[0], entry, textRow, cells, isLast);
      const top = above.reduce((most, each) => Math.max(most, each.bottom), 0);
      const title = wraps ? above[0] : { top, bottom: top + 1, left, right, lines: [] };
      if (!wraps) cells.push(title);
      title.lines.push(line);
      title.left = Math.min(title.left, left);
      title.right = Math.max(title.right, right);
      lowest.fill(title, title.left, title.right);
    }
  }
  const height = cells.reduce((most, cell) => Math.max(most, cell.bottom), 0);
  for (const cell of cells) {
    cell.bottom = cells.reduce(
      (least, other) => (other.top > cell.top && overlaps(other, cell) ? Math.min(least, other.top) : least),
      height,
    );
  }
  return cells;
}
