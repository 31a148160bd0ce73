// A table's columns, from the valleys in how many of its phrases cover each x.

import { countOf, flatMap, groupBy } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { isCurrencySign, isNumber, isValue, startsMidSentence } from '../../../text/cell-values.js';
import { makeLine } from '../../lines.js';
import { areAligned } from '../line-pairs.js';
import { slotAt } from '../strokes.js';
import { gapDown, isSplit, type TextRow } from '../text-rows.js';

/** A phrase in columns `left` to `right`, the end excluded. */
export interface Entry {
  line: Line;
  left: number;
  right: number;
}

export interface PlacedRow extends TextRow {
  entries: Entry[];
}

export const hasLabel = (row: PlacedRow): boolean => row.entries[0].left === 0;

export function withEntries({ x0, y0, x1, y1, size, baseline, phrases }: TextRow, entries: Entry[]): PlacedRow {
  return { x0, y0, x1, y1, size, baseline, phrases, entries };
}

/** The stretch that a column's own text takes. */
export interface Extent {
  x0: number;
  x1: number;
}

export interface Columns {
  xs: number[];
  extents: Extent[];
  textRows: PlacedRow[];
}

/** What a row's only phrase adds to the profile. It may be a title across the columns, so it counts for less. */
const LONE_WEIGHT = 0.25;
/** How high a valley may be, as a share of the lower of the two hills beside it. */
const VALLEY_SHARE = 0.51;
const HEADER_TEXT_ROWS = 3;
/** Font sizes within which a phrase shares its column's edge or middle. */
const ALIGNED = 0.4;
/** In font sizes: the gaps between words, and how far a cell's text may reach into the next column's. */
const NARROWEST_SPACE = 0.15;
const WIDEST_SPACE = 0.35;
const STRETCHED_SPACE = 0.45;
const OVERHANG = 0.5;
/** Points within which two edges are one. */
const SAME_X = 0.05;
/** Share of the columns in which a text row has phrases, from which it is taken to fill them all. */
const CROWDED = 0.6;
/** Rows are evenly spaced up to this ratio of their pitches. */
const SAME_PITCH = 1.1;

/** A stretch of x that the same weight of phrases covers. */
interface Plateau extends Extent {
  height: number;
}

/** How many phrases cover each stretch of x, from left to right. */
function profileOf(textRows: readonly TextRow[]): Plateau[] {
  const steps: { x: number; change: number }[] = [];
  for (const textRow of textRows) {
    const weight = isSplit(textRow) ? 1 : LONE_WEIGHT;
    for (const { x0, x1 } of textRow.phrases) steps.push({ x: x0, change: weight }, { x: x1, change: -weight });
  }
  steps.sort((a, b) => a.x - b.x);
  const plateaus: Plateau[] = [];
  let height = 0;
  let last: Plateau | undefined;
  for (let i = 0; i < steps.length - 1; i++) {
    height += steps[i].change;
    if (last?.height === height) last.x1 = steps[i + 1].x;
    else if (steps[i + 1].x - steps[i].x > SAME_X) {
      last = { x0: steps[i].x, x1: steps[i + 1].x, height };
      plateaus.push(last);
    }
  }
  return plateaus;
}

/** The highest plateau on one side of a valley, before the profile falls below it. */
function hillBeside(plateaus: readonly Plateau[], valley: number, step: 1 | -1): number {
  let top = 0;
  // Breaks ties: only the leftward scan crosses a minimum of equal depth.
  const floor = plateaus[valley].height - (step < 0 ? LONE_WEIGHT / 2 : 0);
  for (let i = valley + step; i >= 0 && i < plateaus.length && plateaus[i].height > floor; i += step)
    top = Math.max(top, plateaus[i].height);
  return top;
}

/** Whether at least so many text rows have a gap at `x`, and none an amount whose currency it would cut off. */
function isPartedAt(x: number, textRows: readonly TextRow[], fewest: number): boolean {
  let parted = 0;
  for (let r = 0; r < textRows.length; r++) {
    const { x0, x1, phrases } = textRows[r];
    let hasGap = x0 < x && x1 > x;
    for (let i = 0; i < phrases.length && phrases[i].x0 < x; i++) {
      const { x1: end, text } = phrases[i];
      if (end <= x) continue;
      if (isCurrencySign(text[0]) && /^\S+ [^\s$]+$/.test(text)) return false;
      hasGap = false;
    }
    if (hasGap) parted++;
  }
  return parted >= fewest;
}

/** The x of each dip in the profile that is deep enough, and that more text rows have a gap at than cross. */
function valleysOf(textRows: readonly TextRow[]): number[] {
  const plateaus = profileOf(textRows);
  const valleys: number[] = [];
  for (let i = 1; i < plateaus.length - 1; i++) {
    const { x0, x1, height } = plateaus[i];
    if (plateaus[i - 1].height < height || plateaus[i + 1].height < height) continue;
    if (height > VALLEY_SHARE * Math.min(hillBeside(plateaus, i, -1), hillBeside(plateaus, i, 1))) continue;
    const x = (x0 + x1) / 2;
    if (isPartedAt(x, textRows, height)) valleys.push(x);
  }
  return valleys;
}

const entryOf = (line: Line, xs: readonly number[]): Entry => ({
  line,
  left: slotAt(xs, line.x0 + SAME_X),
  right: slotAt(xs, line.x1 - SAME_X) + 1,
});

const isInOneColumn = ({ left, right }: Entry): boolean => right - left === 1;

/** Joins neighbouring columns that never have text side by side, if one holds only titles offset from their values. */
function joinStaggered(edges: readonly number[], textRows: readonly PlacedRow[]): number[] {
  const xs = [...edges];
  const held = xs.slice(1).map(() => new Set<number>());
  for (let b = 0; b < textRows.length; b++)
    for (const entry of textRows[b].entries) if (isInOneColumn(entry)) held[entry.left].add(b);
  const holdsOnlyTitles = (column: Set<number>): boolean =>
    column.size < 2 || [...column].every((b) => b < HEADER_TEXT_ROWS || !isSplit(textRows[b]));
  const widthOfColumn = (c: number): number => xs[c + 1] - xs[c];
  const pitch = (from: number, to: number): number => textRows[to].baseline - textRows[from].baseline;
  // A label that is centred on two rows overlaps both, or leaves them as close as the next two.
  const standsBetween = (b: number, column: Set<number>): boolean =>
    column.has(b - 1) &&
    column.has(b + 1) &&
    (gapDown(textRows[b - 1], textRows[b + 1]) < 1 ||
      (column.has(b + 2) && pitch(b - 1, b + 1) < SAME_PITCH * pitch(b + 1, b + 2)));
  const canJoin = (c: number): boolean =>
    c > 0 &&
    c < held.length &&
    (holdsOnlyTitles(held[c - 1]) || holdsOnlyTitles(held[c])) &&
    ![...held[c]].some((b) => held[c - 1].has(b) || standsBetween(b, held[c - 1])) &&
    ![...held[c - 1]].some((b) => standsBetween(b, held[c]));
  for (let c = 1; c < held.length; c++) {
    if (!canJoin(c) || (holdsOnlyTitles(held[c]) && canJoin(c + 1) && widthOfColumn(c + 1) < widthOfColumn(c - 1)))
      continue;
    for (const b of held[c]) held[c - 1].add(b);
    held.splice(c, 1);
    xs.splice(c--, 1);
  }
  return xs;
}

function extentsOf(xs: readonly number[], textRows: readonly PlacedRow[]): Extent[] {
  const found = xs.slice(1).map(() => ({ x0: Number.POSITIVE_INFINITY, x1: Number.NEGATIVE_INFINITY }));
  for (const { entries } of textRows) {
    for (let i = 0; i < entries.length; i++) {
      if (!isInOneColumn(entries[i])) continue;
      const { line, left } = entries[i];
      if (line.x0 < found[left].x0) found[left].x0 = line.x0;
      if (line.x1 > found[left].x1) found[left].x1 = line.x1;
    }
  }
  return found.map((extent, c) => (extent.x0 <= extent.x1 ? extent : { x0: xs[c], x1: xs[c + 1] }));
}

/** A phrase across columns, cut where cells stand so close that only a space parts them. */
function cutAtColumns(page: DrawnPage, line: Line, xs: number[], extents: Extent[], isCrowded: boolean): Line[] {
  const { left, right } = entryOf(line, xs);
  if (right - left === 1) return [line];
  const { words } = page.content;
  const byColumn = [...groupBy(line.words, (i) => slotAt(xs, (words.x0[i] + words.x1[i]) / 2))];
  const parts = byColumn.map(([, indexes]) => makeLine(page, indexes));
  const gaps = parts.slice(1).map((part, i) => (part.x0 - parts[i].x1) / line.size);
  const keepsToColumn = (part: Line, i: number): boolean =>
    part.x1 < (extents[byColumn[i][0] + 1]?.x0 ?? part.x1) + OVERHANG * line.size &&
    part.x0 > (extents[byColumn[i][0] - 1]?.x1 ?? part.x0) - OVERHANG * line.size;
  if (
    gaps.some((gap) => gap < NARROWEST_SPACE) ||
    !parts.every(keepsToColumn) ||
    parts.some(({ text }) => isCurrencySign(text))
  )
    return [line];
  const isRow = parts.every(
    (part, i) => areAligned(part, extents[byColumn[i][0]], ALIGNED * line.size) || (i === 0 && left === 0),
  );
  const areApart = gaps.every((gap, i) => gap > WIDEST_SPACE || isValue(parts[i + 1].text));
  const startAnew = !parts.slice(1).some(({ text }) => startsMidSentence(text));
  const isCutAtEdges = isRow && (isCrowded || areApart || (startAnew && parts.length > 2));
  const isCut = isCutAtEdges || (isCrowded && (areApart || startAnew)) || Math.min(...gaps) > STRETCHED_SPACE;
  return isCut ? parts : [line];
}

/** The phrases of text row `b` in their columns, no two in one. */
function place(page: DrawnPage, textRow: PlacedRow, b: number, xs: number[], extents: Extent[]): Entry[] {
  const plain = textRow.entries;
  if (plain.every((entry, i) => isInOneColumn(entry) && (i === 0 || entry.left !== plain[i - 1].left))) return plain;
  const isCrowded =
    isSplit(textRow) &&
    ((b > 1 && textRow.phrases.length > Math.max(2, CROWDED * extents.length)) ||
      countOf(textRow.phrases, ({ text }) => isNumber(text)) > 1);
  const entries: Entry[] = [];
  for (const line of flatMap(textRow.phrases, (phrase) => cutAtColumns(page, phrase, xs, extents, isCrowded))) {
    const entry = entryOf(line, xs);
    while (entry.right - entry.left > 1 && line.x1 < extents[entry.right - 1].x0) entry.right--;
    while (entry.right - entry.left > 1 && line.x0 > extents[entry.left].x1) entry.left++;
    const before = entries.at(-1);
    if (before && before.right > entry.left) {
      if (before.left < entry.left) before.right = entry.left;
      else if (entry.right > before.right) entry.left = before.right;
      else {
        before.line = makeLine(page, [...before.line.words, ...line.words]);
        continue;
      }
    }
    entries.push(entry);
  }
  return entries;
}

export function findColumns(page: DrawnPage, given: readonly TextRow[], outer: Extent): Columns {
  const placedAt = (edges: number[]): PlacedRow[] =>
    given.map((row) =>
      withEntries(
        row,
        row.phrases.map((line) => entryOf(line, edges)),
      ),
    );
  const edges = [outer.x0, ...valleysOf(given), outer.x1];
  let textRows = placedAt(edges);
  const xs = joinStaggered(edges, textRows);
  if (xs.length < edges.length) textRows = placedAt(xs);
  const extents = extentsOf(xs, textRows);
  for (let b = 0; b < textRows.length; b++) textRows[b].entries = place(page, textRows[b], b, xs, extents);
  return { xs, extents, textRows };
}
