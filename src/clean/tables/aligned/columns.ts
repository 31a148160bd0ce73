// A table's columns, from the valleys in how many of its phrases cover each x.

import { countOf, groupBy } from '../../../model/numbers.js';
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
  for (let i = 0; i < steps.length - 1; i++) {
    height += steps[i].change;
    const last = plateaus.at(-1);
    if (last?.height === height) last.x1 = steps[i + 1].x;
    else if (steps[i + 1].x - steps[i].x > SAME_X) plateaus.push({ x0: steps[i].x, x1: steps[i + 1].x, height });
  }
  return plateaus;
}

/** The highest plateau on one side of a valley, before the profile falls below it. */
function hillBeside(plateaus: readonly Plateau[], valley: number, step: 1 | -1): number {
  let top = 0;
  // Breaks ties: only the leftward scan crosses a minimum of equal depth.
  const floor = plateaus[valley].height - (step < 0 ? LONE_WEIGHT / 2 : 0);
  for (let i = valley + step; plateaus[i]?.height > floor; i += step) top = Math.max(top, plateaus[i].height);
  return top;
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
    const parted = countOf(
      textRows,
      (textRow) => textRow.x0 < x && textRow.x1 > x && !textRow.phrases.some((each) => each.x0 < x && each.x1 > x),
    );
    const cutsAmount = textRows.some(({ phrases }) =>
      phrases.some(({ x0, x1, text }) => x0 < x && x1 > x && isCurrencySign(text[0]) && /^\S+ [^\s$]+$/.test(text)),
    );
    if (parted >= height && !cutsAmount) valleys.push(x);
  }
  return valleys;
}

const entryOf = (line: Line, xs: readonly number[]): Entry => ({
  line,
  left: slotAt(xs, line.x0 + SAME_X),
  right: slotAt(xs, line.x1 - SAME_X) + 1,
});

/** Joins neighbouring columns that never have text side by side, if one holds only titles offset from their values. */
function joinStaggered(xs: number[], textRows: readonly TextRow[]): number[] {
  const held = xs.slice(1).map(() => new Set<number>());
  for (const [b, textRow] of textRows.entries()) {
    for (const { left, right } of textRow.phrases.map((line) => entryOf(line, xs)))
      if (right - left === 1) held[left].add(b);
  }
  const holdsOnlyTitles = (column: Set<number>): boolean =>
    column.size < 2 || [...column].every((b) => b < HEADER_TEXT_ROWS || !isSplit(textRows[b]));
  const widthOfColumn = (c: number): number => xs[c + 1] - xs[c];
  // A label that is centred on two rows overlaps both.
  const standsBetween = (b: number, column: Set<number>): boolean =>
    column.has(b - 1) && column.has(b + 1) && gapDown(textRows[b - 1], textRows[b + 1]) < 1;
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

function extentsOf(xs: readonly number[], textRows: readonly TextRow[]): Extent[] {
  const found: (Extent | undefined)[] = [];
  for (const textRow of textRows) {
    for (const line of textRow.phrases) {
      const { left, right } = entryOf(line, xs);
      if (right - left > 1) continue;
      found[left] = {
        x0: Math.min(line.x0, found[left]?.x0 ?? line.x0),
        x1: Math.max(line.x1, found[left]?.x1 ?? line.x1),
      };
    }
  }
  return xs.slice(1).map((x1, c) => found[c] ?? { x0: xs[c], x1 });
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

/** The text row's phrases in their columns, no two in one. */
function place(page: DrawnPage, textRows: readonly TextRow[], b: number, xs: number[], extents: Extent[]): Entry[] {
  const textRow = textRows[b];
  const plain = textRow.phrases.map((line) => entryOf(line, xs));
  if (plain.every(({ left, right }, i) => right - left === 1 && left !== plain[i - 1]?.left)) return plain;
  const isCrowded =
    isSplit(textRow) &&
    ((b > 1 && textRow.phrases.length > Math.max(2, CROWDED * extents.length)) ||
      countOf(textRow.phrases, ({ text }) => isNumber(text)) > 1);
  const entries: Entry[] = [];
  for (const line of textRow.phrases.flatMap((phrase) => cutAtColumns(page, phrase, xs, extents, isCrowded))) {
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

export function findColumns(page: DrawnPage, textRows: readonly TextRow[], outer: Extent): Columns {
  const xs = joinStaggered([outer.x0, ...valleysOf(textRows), outer.x1], textRows);
  const extents = extentsOf(xs, textRows);
  return {
    xs,
    extents,
    textRows: textRows.map((textRow, b) => withEntries(textRow, place(page, textRows, b, xs, extents))),
  };
}
