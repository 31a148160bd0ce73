// What a gutter means for the reading order: two columns, rows of boxes, notes in a margin, or nothing.

import { heightOf, union, widthOf } from '../../../model/geometry.js';
import { shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { isLine } from '../../../model/page.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { sameSize } from '../../body-style.js';
import { styleOf } from '../../page-style.js';
import { type Gutter, type Placed, stripsOf } from './gutters.js';
import { areProseLines, separate } from './separate.js';
import {
  countCrossings,
  indexAtBaseline,
  isWrapped,
  linesOfSide,
  paragraphStartsOf,
  type Side,
  type Sides,
  sidesOf,
} from './sides.js';

export interface ColumnSettings {
  page: DrawnPage;
  /** In points. */
  size: number;
  minGutter: number;
  minColumn: number;
  rightToLeft: boolean;
  /** Collects the lines that are found to stand in a margin. */
  marginLines: Set<Line>;
}

// In font sizes.
const LEAST_COLUMN_HEIGHT = 1.7;
/** The space between two rows of boxes. */
const ROW_SPACE = 0.8;
const SAME_TOP = 0.8;
/** The share of a side's height that tables and figures take, from which it is a column of floats. */
const FLOAT_SHARE = 0.4;
/** A margin is at most this share of the width of the text beside it, and has at most this share of its lines. */
const MARGIN_WIDTH = 0.45;
const MARGIN_LINES = 0.7;
const MOST_LINES_IN_HEADING = 4;

/** More than this share of a margin's notes must begin at the height of a paragraph. */
const ALIGNED_NOTES = 0.7;

const linesOf = (items: Placed[]): Line[] => items.map(({ line }) => line).filter((line) => line !== undefined);

/** Whether a side is mostly tables and figures, with at most a caption or a few lines among them. */
function isOfFloats(side: Placed[]): boolean {
  const floats = side.filter(({ line }) => !line);
  return floats.reduce((sum, item) => sum + heightOf(item), 0) > FLOAT_SHARE * heightOf(union(side));
}

/** Whether `margin` holds only headings, dates or notes, each of which belongs to the text at its height. */
function isMarginOf(margin: Side, main: Side, sides: Sides): boolean {
  if (widthOf(margin.box) > MARGIN_WIDTH * widthOf(main.box) || margin.rows.length > MARGIN_LINES * main.rows.length)
    return false;
  const [notes, paragraphs] = [paragraphStartsOf(margin.near), paragraphStartsOf(main.near)];
  const areShort = notes.length > 1 && margin.rows.length <= MOST_LINES_IN_HEADING * notes.length;
  if (areShort && shareOf(notes, (note) => indexAtBaseline(note, paragraphs, SAME_TOP) >= 0) > ALIGNED_NOTES)
    return true;
  const isSmaller = margin.size < main.size && !sameSize(margin.size, main.size);
  const areNotes = margin.rows.length <= MOST_LINES_IN_HEADING || countCrossings(sides) > 2;
  return isSmaller && areNotes && isWrapped(main) && margin.rows.length < main.rows.length / 2;
}

const marginOf = (sides: Sides): Side | undefined =>
  [sides.left, sides.right].find((side) => isMarginOf(side, side === sides.left ? sides.right : sides.left, sides));

/** The first and last places of the lines in drawing order. */
function drawnRange(items: Placed[]): [number, number] {
  let first = Number.POSITIVE_INFINITY;
  let last = Number.NEGATIVE_INFINITY;
  for (const line of linesOf(items)) {
    first = Math.min(first, line.words[0]);
    last = Math.max(last, line.words[0]);
  }
  return [first, last];
}

/** Cuts across the gutter wherever the file finishes both sides before it goes on below, as in a grid of boxes. */
function rowsOfBoxes({ left, right, x0 }: Gutter<Placed>, settings: ColumnSettings): Placed[][] {
  const strips = stripsOf([...left, ...right], settings.size, settings.minGutter);
  const ranges = strips.map(({ items }) => drawnRange(items));
  const firstBelow = ranges.map(([first]) => first);
  for (let k = strips.length - 2; k >= 0; k--) firstBelow[k] = Math.min(firstBelow[k], firstBelow[k + 1]);
  const lastLeftTop = left.reduce((top, item) => Math.max(top, item.y0), 0);
  const rows: Placed[][] = [[]];
  let lastDrawn = -Infinity;
  strips.forEach((strip, k) => {
    const row = rows[rows.length - 1];
    row.push(...strip.items);
    lastDrawn = Math.max(lastDrawn, ranges[k][1]);
    const next = strips[k + 1];
    if (!next || next.y0 - strip.y1 < ROW_SPACE * settings.size || lastDrawn > firstBelow[k + 1]) return;
    // A source note belongs to the chart over it, wherever it was drawn.
    if (next.items.every(({ line }) => line && isNoteStart(line.text))) return;
    const [near, far] = [row.filter((item) => item.x0 <= x0), row.filter((item) => item.x0 > x0)].map(drawnRange);
    const isLeftThenRight = near[1] >= 0 && far[1] >= 0 && near[1] < far[0];
    if (isLeftThenRight && linesOf(row).length > 2 && lastLeftTop >= next.y0 && firstBelow[k + 1] < Infinity)
      rows.push([]);
  });
  return rows;
}

/**
 * Where both sides open with a table under one header, which is one list set in two columns: the two tables, and
 * then what stands under them.
 */
function twinTablesFirst({ left, right }: Gutter<Placed>, size: number): Placed[][] | undefined {
  const [first, second] = [left[0], right[0]];
  const headerOf = ({ item }: Placed): string | undefined =>
    !isLine(item) && item.type === 'table' && item.rows[0].header
      ? item.rows[0].cells.map((cell) => cell.text).join()
      : undefined;
  const header = headerOf(first);
  if (!header || header !== headerOf(second) || Math.abs(first.y0 - second.y0) > SAME_TOP * size) return undefined;
  const rest = [...left.slice(1), ...right.slice(1)];
  const isUnderBoth = ({ y0, line }: Placed): boolean =>
    y0 >= Math.max(first.y1, second.y1) && !(line && isCaptionStart(line.text));
  return rest.every(isUnderBoth) ? [[first], [second], rest] : undefined;
}

/** The parts that a gutter makes, in reading order; nothing if its sides are read together. */
export function divideColumns(gutter: Gutter<Placed>, settings: ColumnSettings): Placed[][] | undefined {
  const { page, size, minColumn, rightToLeft } = settings;
  const { left, right } = gutter;
  const boxes = [union(left), union(right)];
  if (boxes.some((box) => widthOf(box) < minColumn) || boxes.every((box) => heightOf(box) < LEAST_COLUMN_HEIGHT * size))
    return undefined;
  const columns = rightToLeft ? [right, left] : [left, right];
  const twins = rightToLeft ? undefined : twinTablesFirst(gutter, size);
  if (twins) return twins;
  const [leftLines, rightLines] = [linesOf(left), linesOf(right)];
  if (leftLines.length === 0 || rightLines.length === 0) return columns;
  const sides = sidesOf(page, leftLines, rightLines);
  const areFloats = (items: Placed[], other: Placed[]): boolean =>
    isOfFloats(items) && (isOfFloats(other) || areProseLines(sides, linesOf(other)));
  if (!areFloats(left, right) && !areFloats(right, left)) {
    if (!separate.accepts(sides)) return undefined;
    const margin = marginOf(sides);
    if (margin && (margin === sides.left ? left : right).every(({ line }) => line)) {
      for (const line of linesOfSide(margin)) settings.marginLines.add(line);
      return undefined;
    }
  }
  const rows =
    styleOf(page).trustsOrder && !rightToLeft && countCrossings(sides) > 2 ? rowsOfBoxes(gutter, settings) : [];
  return rows.length > 1 ? rows : columns;
}
