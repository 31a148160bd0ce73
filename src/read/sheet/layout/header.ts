// Tells whether a table's first rows name its columns.
import type { Cell, Row } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { shareOf } from '../../../model/numbers.js';
import { isEmphasised, isFilled, isNumeric, lastColumnOf, textOfCells } from './grid.js';
import weights from './weights.json' with { type: 'json' };

const MOST_HEADER_ROWS = 4;
/** Rows under the first that are compared with it. */
const SAMPLE_ROWS = 5;
/** By how much the share of numbers below must exceed that in the first row. */
const MORE_NUMERIC = 0.2;

/** The filled cells of the first row, and of some rows below it. */
interface Top {
  first: Cell[];
  below: Cell[];
}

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
    labelsWithColons: ({ first }) => first.some((cell) => /：|:(\s|$)/.test(cell.text)),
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
  if (below.length === 0 || first.length === 0 || !HEADER_ROW.accepts({ first, below })) return;
  let count = fillsGaps([first, ...rest]) ? 2 : 1;
  for (let i = 0; i < count && i + 1 < rows.length; i++) {
    for (const cell of rows[i].cells) count = Math.max(count, i + (cell.rowSpan ?? 1));
    if (subdivides(rows[i], rows[i + 1])) count = Math.max(count, i + 2);
  }
  if (count > MOST_HEADER_ROWS || count >= rows.length) return;
  for (const row of rows.slice(0, count)) row.header = true;
}
