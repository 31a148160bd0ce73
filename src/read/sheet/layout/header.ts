// Tells whether a table's first rows name its columns.

import type { Cell, Row } from '../../../model/blocks.js';
import { isEmphasised } from '../../../model/cells.js';
import { defineDecision } from '../../../model/decision.js';
import { shareOf } from '../../../model/numbers.js';
import { hasColon, isFilled, isNumeric, lastColumnOf, textOfCells } from './grid.js';
import weights from './weights.json' with { type: 'json' };

const MOST_HEADER_ROWS = 4;
/** Rows under the first that are compared with it. */
const SAMPLE_ROWS = 5;
/** By how much the share of numbers below must exceed that in the first row. */
const MORE_NUMERIC = 0.2;
/** Of a first row's cells. In a wide header, a colon here and there is part of a name. */
const LEAST_SHARE_OF_LABELS = 0.25;

/** The filled cells of the first row, and of some rows below it. */
interface Top {
  first: Cell[];
  below: Cell[];
  /** The ruled, empty cells of the first row that follow a filled one. */
  blanks: Cell[];
  /** Whether the second row has names that fill the first row's gaps. */
  isUpperRow: boolean;
}

/** Full rows with no labels of their own, as under the questions of a survey. */
const hasRecordsBelow = ({ first, below }: Top): boolean =>
  below.length >= 2 * first.length && !below.some(hasColon) && first.every(hasColon);

/** Whether a table's first row names its columns. */
const HEADER_ROW = defineDecision({
  id: 'sheet-header-row',
  ...weights.sheetHeaderRow,
  locate: ({ first }: Top) => ({ text: textOfCells(first) }),
  features: {
    onlyWords: ({ first }) => !first.some(isNumeric),
    wordsOverNumbers: ({ first, below }) => shareOf(first, isNumeric) + MORE_NUMERIC < shareOf(below, isNumeric),
    emphasised: ({ first, below }) => first.every(isEmphasised) && !below.every(isEmphasised),
    years: ({ first }) => first.slice(1).every((cell) => /^(19|20)\d\d$/.test(cell.text)) && first.length > 2,
    // Months, days or rounds, by number.
    countsFromOne: ({ first: [corner, ...across] }) =>
      !isNumeric(corner) && across.length > 2 && across.every((cell, k) => cell.text === String(k + 1)),
    // A matrix, such as rates across and terms down.
    numbersOnBothAxes: ({ first: [corner, ...across], below }) =>
      !isNumeric(corner) &&
      across.length > 1 &&
      across.every(isNumeric) &&
      below.every((cell) => cell.column !== corner.column || isNumeric(cell)),
    // A form's fields, of which the first of two may be filled in. A header may lack one name.
    labelsBeforeBlanks: ({ first, blanks }) =>
      blanks.length * 2 >= first.length ||
      (first.length === 3 && blanks.some(({ column }) => column > first[2].column)),
    loneLabel: ({ first: [label, second], below, blanks, isUpperRow }) =>
      !second &&
      !isUpperRow &&
      (blanks.length > 0 || (!label.columnSpan && below.some(({ column }) => column > label.column))),
    labelsWithColons: (top) => shareOf(top.first, hasColon) >= LEAST_SHARE_OF_LABELS && !hasRecordsBelow(top),
    labelWithColonThenValue: ({ first }) =>
      /[:：]$/.test(first[0].text) && !first.every((cell) => /[:：]$/.test(cell.text)),
    labelThenValue: ({ first, below }) =>
      isEmphasised(first[0]) && !first.every(isEmphasised) && below.some(isEmphasised),
  },
});

/** Whether a row divides a cell that spans columns in the row above: Q1 and Q2 under 2024. */
function subdivides(above: Row, row: Row): boolean {
  const starts = new Set(row.cells.filter(isFilled).map((cell) => cell.column));
  const isDivided = (cell: Cell): boolean => cell.columnSpan !== undefined && starts.has(lastColumnOf(cell));
  return above.cells.some(isDivided) && !row.cells.some(isNumeric);
}

/** The same without merges: a row with gaps, then a full row of words, then numbers. */
function fillsGaps([above, row, data]: Cell[][]): boolean {
  return data !== undefined && above.length * 2 <= row.length && !row.some(isNumeric) && data.some(isNumeric);
}

export function markHeader(all: Row[]): void {
  const rows = all.filter((row) => !row.layer).slice(0, SAMPLE_ROWS + 1);
  const [first, ...rest] = rows.map((row) => row.cells.filter((cell) => isFilled(cell) && !cell.hidden));
  const below = rest.flat();
  if (rest.length === 0 || first.length === 0) return;
  const blanks = rows[0].cells.filter((cell, i, cells) => i > 0 && !isFilled(cell) && first.includes(cells[i - 1]));
  const isUpperRow = fillsGaps([first, ...rest]);
  if (!HEADER_ROW.accepts({ first, below, blanks, isUpperRow })) return;
  let count = isUpperRow ? 2 : 1;
  for (let i = 0; i < count && i + 1 < rows.length; i++) {
    for (const cell of rows[i].cells) count = Math.max(count, i + (cell.rowSpan ?? 1));
    if (subdivides(rows[i], rows[i + 1])) count = Math.max(count, i + 2);
  }
  if (count > MOST_HEADER_ROWS || count >= rows.length) return;
  for (const row of rows.slice(0, count)) row.header = true;
}
