// Grids that a reading of the text may replace: those drawn only by shading, and those that may be part of a table.

import type { Table } from '../../../model/blocks.js';
import { countOf } from '../../../model/numbers.js';
import { firstPlace } from '../../../model/sources.js';
import { draftCellsOf, linesOfTable } from '../block.js';
import { type Drawing, isRuledGrid } from '../drawing.js';
import { countFaults, countFaultsAsText } from '../misfit.js';
import { withPhrases } from '../text-rows.js';
import { isValue } from '../values.js';
import type { Candidate } from './candidate.js';

/** A grid with a longer cell is a table of text, whose rows only its borders show. */
const MOST_LINES_IN_CELL = 4;
/** Share of a grid's words that the reading which replaces it must hold. */
const COVERED = 0.8;

/** Whether a grid is only one row or column, a header, or values without labels. */
const isIncomplete = ({ rows, columnCount }: Table): boolean =>
  columnCount === 1 ||
  rows.slice(1).every((row) => row.header || row.cells.every(({ text }) => !text || isValue(text)));

export const isContestable = (table: Table, drawing: Drawing): boolean =>
  table.layer === 'body' &&
  table.columnEdges !== undefined &&
  table.rows.every((row) => row.cells.every((cell) => (cell.lines?.length ?? 0) <= MOST_LINES_IN_CELL)) &&
  (table.ruling !== 'grid' || isIncomplete(table) || !isRuledGrid(drawing, firstPlace(table).box));

export const wordsOfTable = (table: Table): number[] => linesOfTable(table).flatMap((line) => line.words);

/** Whether a candidate has fewer faults than the grids that hold some of its words, with its other words as text. */
export function beatsGrids({ page, draft, lines, textRows }: Candidate, grids: Table[]): boolean {
  const own = new Set(lines.flatMap((line) => line.words));
  const drawn = grids.map(wordsOfTable);
  if (drawn.some((words) => countOf(words, (i) => own.has(i)) < COVERED * words.length)) return false;
  const inGrids = new Set(drawn.flat());
  // What is left of a row beside a grid is cut off from it, which counts as one more gap.
  const rest = textRows.flatMap((row) => {
    const outside = row.phrases.filter((phrase) => !inGrids.has(phrase.words[0]));
    return outside.length ? [withPhrases(row, row.phrases.slice(0, outside.length + 1))] : [];
  });
  const faults = grids.reduce((sum, grid) => sum + countFaults(page, draftCellsOf(grid)), grids.length - 1);
  return countFaults(page, draft.cells, draft.headerRows) < faults + countFaultsAsText(rest);
}
