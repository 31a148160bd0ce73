// Grids that a reading of the text may replace: those drawn only by shading, and those that may be part of a table.

import type { Table } from '../../../model/blocks.js';
import { countOf, flatMap, shareOf } from '../../../model/numbers.js';
import { firstPlace } from '../../../model/sources.js';
import { isValue } from '../../../text/cell-values.js';
import { draftCellsOf, linesOfTable, textCells } from '../block.js';
import { wordMaskOf } from '../draft.js';
import { isRuledGrid } from '../drawing.js';
import { countContradictions, countFaults } from '../faults.js';
import type { TableCandidate } from './candidate.js';

/** A grid with a longer cell is a table of text, whose rows only its borders show. */
const MOST_LINES_IN_CELL = 4;
/** Share of a grid's words that the reading which replaces it must hold. */
const COVERED = 0.8;
/** Share of values among a grid's cells from which its text shows its rows well. */
const NUMERIC = 0.4;

/** Whether a grid is only one row or column, a header, or values without labels. */
const isIncomplete = ({ rows, columnCount }: Table): boolean =>
  columnCount === 1 ||
  rows.slice(1).every((row) => row.header || row.cells.every(({ text }) => !text || isValue(text)));

const isNumeric = ({ rows }: Table): boolean =>
  shareOf(flatMap(rows, textCells), ({ text }) => isValue(text)) > NUMERIC;

/** Whether a reading of the text may replace this grid: its cells are short or numeric, and it is not wholly ruled. */
export const isContestable = (table: Table): boolean =>
  table.layer === 'body' &&
  table.columnEdges !== undefined &&
  (!table.measured?.isRuled || isIncomplete(table)) &&
  (table.rows.every((row) => row.cells.every((cell) => (cell.lines?.length ?? 0) <= MOST_LINES_IN_CELL)) ||
    isNumeric(table));

export const wordsOfTable = (table: Table): number[] => flatMap(linesOfTable(table), (line) => line.words);

/** Whether a candidate has fewer faults than the grids that hold some of its words, with its other words as text. */
export function beatsGrids({ page, drawing, draft, lines, textRows }: TableCandidate, grids: Table[]): boolean {
  const own = wordMaskOf(page, lines);
  const drawn = grids.map(wordsOfTable);
  if (drawn.some((words) => countOf(words, (i) => own[i] === 1) < COVERED * words.length)) return false;
  const inGrids = new Set(drawn.flat());
  // Each phrase outside the grids is one gap from the next, or from the grid beside it.
  const asText = textRows.reduce(
    (sum, { phrases }) =>
      sum +
      Math.min(
        phrases.length - 1,
        countOf(phrases, ({ words }) => !inGrids.has(words[0])),
      ),
    0,
  );
  const ruled = grids.filter((grid) => grid.ruling === 'grid' && isRuledGrid(drawing, firstPlace(grid).box));
  const contradictions = countContradictions(page, ruled.flatMap(draftCellsOf), draft.cells);
  // A table in pieces has a fault for each further piece.
  const faults = grids.reduce((sum, grid) => sum + countFaults(page, draftCellsOf(grid)), grids.length - 1);
  // Where only shading holds numbers, a reading that tells more cells apart wins a tie.
  const isFiner =
    ruled.length === 0 &&
    grids.every(isNumeric) &&
    draft.cells.length > grids.flatMap(({ rows }) => rows.flatMap(textCells)).length;
  return countFaults(page, draft.cells, draft.headerRows) + contradictions < faults + asText + Number(isFiner);
}
