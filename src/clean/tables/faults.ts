// The one measure by which readings of the same text compete: how many faults each has. In a good reading every cell
// holds one thing, no text is cut between cells, and each column is of one kind and aligned. Read as running text,
// each gap that may part cells is a fault.

import { widthOf } from '../../model/geometry.js';
import { countOf, groupBy } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import {
  areTwoValues,
  endsWithColon,
  isCurrencySign,
  isNumber,
  isOneHanCharacter,
  isValue,
  qualifiesValue,
  startsMidSentence,
} from '../../text/cell-values.js';
import { PLAIN_BOX } from '../../text/tick-boxes.js';
import { type DraftCell, isFilled, linesOfCells } from './draft.js';
import { areAligned, runsOn } from './line-pairs.js';
import { isSplit, phrasesOf, sharedGaps, type TextRow, withCellGaps, withPhrases } from './text-rows.js';

/** Share of a column's lines that must have gaps in the same places for these to hide a column of words. */
const HIDDEN_COLUMN = 0.5;
/** The least width of such gaps, in font sizes. */
const COLUMN_GAP = 0.8;
/** Share of a column's cells that make it a column of numbers. */
const NUMERIC_COLUMN = 0.6;
/** Font sizes within which a cell shares an edge or its middle with a cell near it. */
const ALIGNED = 0.6;
/** How many cells above and below are near. */
const NEAR_CELLS = 3;
/** The weight of a fault that a sound table may also have. */
const SLIGHT = 0.5;
/** The weight of merging cells across a rule. */
const GRAVE = 2;

/** Whether the gaps of a row are those of a form: after a label, around a tick box, or within a spaced-out word. */
const isFormLine = ({ phrases }: TextRow): boolean =>
  phrases.some(({ text }) => endsWithColon(text) || PLAIN_BOX.test(text)) ||
  phrases.every(({ text }) => isOneHanCharacter(text));

/** Counts the gaps within the lines of one column that stand before a value, or one under another. */
function countHiddenCells(page: DrawnPage, column: DraftCell[]): number {
  const lines = linesOfCells(column);
  if (lines.every((line) => phrasesOf(page, line).length === 1)) return 0;
  const rows = withCellGaps(
    page,
    lines.map((line) => withPhrases(line, phrasesOf(page, line))),
  );
  const split = rows.filter((row) => isSplit(row) && !isFormLine(row));
  const hidesColumn = split.length > Math.max(2, HIDDEN_COLUMN * lines.length);
  return split.reduce((count, row, r) => {
    const values = countOf(row.phrases, ({ text }, i) => i > 0 && isValue(text));
    return count + Math.max(values, hidesColumn ? SLIGHT * sharedGaps(row, split[r === 0 ? 1 : r - 1], COLUMN_GAP) : 0);
  }, 0);
}

/** Counts the values that stand under another value in one cell. */
export const countStackedValues = ({ lines }: DraftCell): number =>
  countOf(
    lines,
    ({ text }, i) => i > 0 && areTwoValues(lines[i - 1].text, text) && !qualifiesValue(lines[i - 1].text, text),
  );

/** Counts the stacked values that have other lines of their row beside them: alone, a list of values is one thing. */
function countHiddenRows(filled: DraftCell[]): number {
  const tall = filled.filter((cell) => cell.lines.length > 1);
  let count = 0;
  for (const row of groupBy(tall, (cell) => cell.top).values()) {
    if (row.length === 1) continue;
    const beside = row.map((cell) => cell.lines.length).sort((a, b) => b - a)[1];
    for (const cell of row) count += Math.min(countStackedValues(cell), beside - 1);
  }
  return count;
}

/** Counts the cells that go on with the sentence of the cell above. */
function countCutSentences(column: DraftCell[]): number {
  let width = 0;
  return countOf(column, ({ top, lines }, i) => {
    if (i === 0 || !startsMidSentence(lines[0].text)) return false;
    const above = column[i - 1];
    if (above.bottom !== top || startsMidSentence(above.lines[0].text)) return false;
    width ||= column.reduce((most, cell) => Math.max(most, ...cell.lines.slice(0, NEAR_CELLS).map(widthOf)), 0);
    return runsOn(above.lines[above.lines.length - 1], lines[0], width);
  });
}

/** Whether line `i` has enough lines near it, and lines up with none of them. */
function isOutOfLine(lines: Line[], i: number): boolean {
  const first = Math.max(0, i - NEAR_CELLS);
  const end = Math.min(lines.length, i + 1 + NEAR_CELLS);
  for (let k = first; k < end; k++)
    if (k !== i && areAligned(lines[i], lines[k], ALIGNED * lines[i].size)) return false;
  return end - first > NEAR_CELLS;
}

/** Counts the cells that line up with none near them, and the cells of several words among numbers. */
function countStrays(column: DraftCell[]): number {
  const lines = column.map((cell) => cell.lines[0]);
  const others = lines.filter(({ text }) => !isNumber(text));
  if ((lines.length - others.length) / lines.length > NUMERIC_COLUMN)
    return countOf(others, ({ text }) => /\p{L}{3} \p{L}{3}|\p{sc=Han}{6}/u.test(text));
  return countOf(lines, (_, i) => isOutOfLine(lines, i));
}

/** The faults of a reading as a table. Header cells are not compared with their columns. */
export function countFaults(page: DrawnPage, cells: readonly DraftCell[], headerRows = 1): number {
  const filled = cells.filter(isFilled).sort((a, b) => a.top - b.top);
  const loneSigns = countOf(filled, ({ lines }) => isCurrencySign(lines[0].text) || lines[0].text === ')');
  let faults = SLIGHT * loneSigns + countHiddenRows(filled);
  const width = filled.reduce((most, { right }) => Math.max(most, right), 0);
  for (const column of groupBy(filled, ({ left, right }) => right * width + left).values()) {
    const body = column.filter((cell) => cell.top >= headerRows);
    faults += countHiddenCells(page, column) + countCutSentences(body) + SLIGHT * countStrays(body);
  }
  return faults;
}

/** The faults of going against ruled borders: cells that cross one, and sound cells that are cut. */
export function countContradictions(page: DrawnPage, drawn: DraftCell[], reading: DraftCell[]): number {
  if (drawn.length === 0) return 0;
  const countMixed = (cells: DraftCell[], others: DraftCell[]): number => {
    const wordsOf = (cell: DraftCell): number[] => cell.lines.flatMap((line) => line.words);
    const owners = new Map(others.flatMap((cell) => wordsOf(cell).map((i) => [i, cell])));
    return countOf(cells, (cell) => new Set(wordsOf(cell).map((i) => owners.get(i))).size > 1);
  };
  const sound = drawn.filter(
    (cell) => countStackedValues(cell) === 0 && cell.lines.every((line) => phrasesOf(page, line).length === 1),
  );
  return GRAVE * countMixed(reading, drawn) + SLIGHT * countMixed(sound, reading);
}
