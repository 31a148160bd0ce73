// The header of a table without a grid: how many bands it takes, and its tiers of titles.

import { middleX } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import type { DraftCell } from '../draft.js';
import { lengthOf, type Stroke } from '../strokes.js';
import { isFigure, isValue, startsLowerCase } from '../values.js';
import { gapDown } from './bands.js';
import type { Columns, Entry, Extent, PlacedBand } from './columns.js';
import { isFullBefore, readsOn } from './prose.js';

const MOST_BANDS = 9;
/** Font sizes by which a title may miss the middle of the columns that it spans. */
const OFF_CENTRE = 1.2;
const OFF_LINE = 0.5;

const isData = (band: PlacedBand): boolean =>
  shareOf(
    band.entries.filter((entry) => entry.left > 0),
    (entry) => isFigure(entry.line.text),
  ) >= 0.4;
const isBold = (band: PlacedBand): boolean => band.entries.every((entry) => entry.line.bold);
const isLoneLabel = (band: PlacedBand): boolean => band.entries.length === 1 && band.entries[0].left === 0;

/** Whether a lone line under a full row of titles is the start of a wrapped cell of the row after it. */
function opensFirstRow(bands: readonly PlacedBand[], b: number, extents: Extent[]): boolean {
  const [{ line, left }, ...others] = bands[b].entries;
  const next = bands[b + 1].entries.find((entry) => entry.left === left);
  if (
    b === 0 ||
    others.length > 0 ||
    line.bold ||
    !next ||
    isValue(next.line.text) ||
    bands[b - 1].entries.length < extents.length - 1
  )
    return false;
  return (
    isFullBefore(line, next.line, extents[left].x1 - extents[left].x0) &&
    gapDown(bands[b], bands[b + 1]) <= gapDown(bands[b - 1], bands[b]) + 0.1
  );
}

/** How many bands the header takes. `ruled[b]` says whether a rule crosses the table above band `b`. */
export function countHeaderBands({ bands, extents }: Columns, ruled: readonly boolean[]): number {
  if (bands[0].entries.length === 1 && startsLowerCase(bands[0].entries[0].line.text) && !ruled[0] && !isBold(bands[0]))
    return 0;
  const limit = Math.min(MOST_BANDS, bands.length - 1);
  const stub = bands.findIndex((band) => band.entries[0].left === 0);
  const firstData = bands.findIndex(isData);
  const namesMostColumns = (count: number): boolean =>
    new Set(bands.slice(0, count).flatMap((band) => band.entries.map((entry) => entry.left))).size >
    0.6 * (extents.length - 1);
  const underRule = ruled.findIndex((has, b) => has && b > 0 && namesMostColumns(b));
  if (underRule > 0 && underRule <= limit) {
    const isRow = (band: PlacedBand): boolean =>
      band.entries[0].left === 0 &&
      !isBold(band) &&
      (isData(band) || countOf(band.entries, ({ line }) => isFigure(line.text)) > 1);
    const row = bands.slice(0, underRule).findIndex(isRow);
    // Titles may be figures too, such as ranges: then they are the last line of a header that is set close.
    const isTitles =
      row === underRule - 1 &&
      row === stub &&
      (row === 0 ? ruled[0] && !ruled[2] : gapDown(bands[row - 1], bands[row]) < 0.6);
    if (row < 0 || isTitles) return underRule;
    if (row > 0 && row <= limit && firstData !== row) return row - Number(opensFirstRow(bands, row - 1, extents));
  }
  const firstPlain = bands.findIndex((band) => !isBold(band));
  let count = firstData > 0 && firstData <= limit ? firstData : firstPlain <= limit ? Math.max(0, firstPlain) : 0;
  if (firstPlain > 0)
    count = Math.min(
      count,
      Math.max(
        firstPlain,
        bands.findIndex((band, b) => b >= firstPlain && band.entries[0].left === 0),
      ),
    );

  for (let b = 1; b < count; b++) {
    const [{ left, line }] = bands[b].entries;
    const isNewLabel =
      left === 0 &&
      b > stub &&
      !startsLowerCase(line.text) &&
      !(isBold(bands[b]) && gapDown(bands[b - 1], bands[b]) < 0.4);
    if (isNewLabel && namesMostColumns(b)) return b;
  }
  while (
    count > 1 &&
    isLoneLabel(bands[count - 1]) &&
    bands[count - 1].y0 > bands[count - 2].y1 - 1 &&
    !startsLowerCase(bands[count - 1].entries[0].line.text)
  )
    count--;
  return count > 1 && opensFirstRow(bands, count - 1, extents) ? count - 1 : count;
}

/** The columns that the short rule under a title runs along. */
function underlinedColumns(
  entry: Entry,
  band: PlacedBand,
  rules: Stroke[],
  extents: Extent[],
): [number, number] | undefined {
  const isUnder = (rule: Stroke, { line }: Entry): boolean => rule.from < middleX(line) && rule.to > middleX(line);
  const rule = rules.find((each) => isUnder(each, entry) && lengthOf(each) > 0.9 * (entry.line.x1 - entry.line.x0));
  if (!rule || band.entries.some((other) => other !== entry && isUnder(rule, other))) return undefined;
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

/** Whether the lines of one wrapped title could stand so: flush left, flush right or centred. */
const areAligned = (a: Line, b: Line): boolean =>
  Math.min(Math.abs(a.x0 - b.x0), Math.abs(a.x1 - b.x1), Math.abs(middleX(a) - middleX(b))) < OFF_LINE * a.size;

/** A title that is in line with none below it names its own column and the one that it leans to. */
function leaningColumns(
  { line, left, right }: Entry,
  below: Entry[],
  from: number,
  to: number,
): [number, number] | undefined {
  const own = below.find((entry) => entry.left === left);
  if (!own || right - left > 1 || areAligned(line, own.line) || readsOn(line, own.line)) return undefined;
  const other = middleX(line) < middleX(own.line) ? left - 1 : right;
  return other >= from && other < to && below.some((entry) => entry.left === other)
    ? [Math.min(left, other), Math.max(right, other + 1)]
    : undefined;
}

/** Widens the titles of a band over the columns that they name. */
function widenTitles(bands: readonly PlacedBand[], b: number, rulesBelow: Stroke[], extents: Extent[]): void {
  const { entries } = bands[b];
  const below = bands.slice(b + 1).flatMap((band) => band.entries);
  const titles = entries.filter((entry) => entry.left > 0);
  const lowest = below.filter((entry) => entry.left > 0).map((entry) => entry.line.text);
  const namesGroups =
    titles.length > 1 && 2 * titles.length < extents.length && new Set(lowest).size <= 0.6 * lowest.length;
  for (const [i, entry] of entries.entries()) {
    if (entry.left === 0 && entry.right === 1) continue;
    const from = Math.min(entry.left, Math.max(1, entries[i - 1]?.right ?? 0));
    let to = entries[i + 1]?.left ?? extents.length;
    if (namesGroups && entries[i + 1])
      to = Math.max(entry.right, Math.min(to, Math.ceil((entry.right + entries[i + 1].left) / 2) + 1));
    const own = extents[entry.left];
    const isBetween = middleX(entry.line) < own.x0 || middleX(entry.line) > own.x1;
    const wraps = bands[b + 1].entries.some(
      (next) => next.left === entry.left && (readsOn(entry.line, next.line) || next.line.text === entry.line.text),
    );
    const isGroup = !wraps && (namesGroups || isBetween || entry.right - entry.left > 1);
    const isFlush = !wraps && namesGroups && Math.abs(entry.line.x0 - own.x0) < 1;
    const columns =
      underlinedColumns(entry, bands[b], rulesBelow, extents) ??
      (isGroup ? centredColumns(entry, from, to, extents) : undefined) ??
      (isFlush ? [entry.left, entries[i + 1]?.left ?? extents.length] : undefined) ??
      leaningColumns(entry, below, from, to);
    if (!columns) continue;
    entry.left = Math.min(entry.left, Math.max(columns[0], entries[i - 1]?.right ?? 0));
    entry.right = Math.max(entry.right, Math.min(columns[1], entries[i + 1]?.left ?? extents.length));
  }
}

const overlaps = (a: DraftCell | Entry, b: DraftCell | Entry): boolean => a.left < b.right && b.left < a.right;

/** The header's cells. `rules[b]` are the level strokes above band `b`. */
export function headerCells(bands: readonly PlacedBand[], rules: readonly Stroke[][], extents: Extent[]): DraftCell[] {
  const cells: DraftCell[] = [];
  const lowest: (DraftCell | undefined)[] = extents.map(() => undefined);
  for (const [b, band] of bands.entries()) {
    const isLast = b === bands.length - 1;
    // The rule under a title may lie below a band that holds only the first column's title.
    const rulesBelow = [
      ...rules[b + 1],
      ...(b + 2 < bands.length &&
      !bands[b + 1].entries.some((entry) => entry.right - entry.left > 1) &&
      bands[b + 1].y0 < band.y1
        ? rules[b + 2]
        : []),
    ];
    if (!isLast) widenTitles(bands, b, rulesBelow, extents);
    for (const entry of band.entries) {
      const { line, left, right } = entry;
      const above = [...new Set(lowest.slice(left, right))].filter((cell) => cell !== undefined);
      const [cell] = above;
      const isRuledOff = (title: DraftCell): boolean =>
        rules
          .slice(0, b + 1)
          .flat()
          .some(
            (rule) =>
              rule.at > title.lines[title.lines.length - 1].baseline &&
              rule.from < middleX(line) &&
              rule.to > middleX(line),
          );
      const isSameTitle =
        above.length === 1 &&
        !(cell.right - cell.left > right - left && isLast) &&
        !isRuledOff(cell) &&
        cells.every(
          (other) => other === cell || other.top < cell.top || !(overlaps(other, cell) || overlaps(other, entry)),
        ) &&
        !band.entries.some((other) => other !== entry && overlaps(other, cell)) &&
        ((cell.left === left && cell.right === right) ||
          (!isLast && Math.abs(middleX(cell.lines[0]) - middleX(line)) < line.size));
      const top = above.reduce((most, each) => Math.max(most, each.bottom), 0);
      const target = isSameTitle ? cell : { top, bottom: top + 1, left, right, lines: [] };
      if (!isSameTitle) cells.push(target);
      target.lines.push(line);
      [target.left, target.right] = [Math.min(target.left, left), Math.max(target.right, right)];
      lowest.fill(target, target.left, target.right);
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
