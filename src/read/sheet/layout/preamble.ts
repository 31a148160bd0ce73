// Exports and forms often put a title and labelled values, such as an account and a period, right above the header.

import type { Cell } from '../../../model/blocks.js';
import { isEmphasised } from '../../../model/cells.js';
import { isRuled } from '../sheet.js';
import { filledCells, hasColon, isNumeric, lastColumnOf, lastRowOf, type Strip } from './grid.js';

const MOST_PREAMBLE_ROWS = 12;
const MOST_PREAMBLE_CELLS = 2;
const FEWEST_HEADER_CELLS = 4;

/** Cells that span columns. So many in a row are the groups of a header. */
const FEWEST_GROUPS = 3;

const shownCells = (strip: Strip): Cell[] => filledCells(strip).filter(({ hidden }) => !hidden);

/** Two words far apart are more likely the upper row of a header, each over its group of columns. */
function isPreambleRow(strip: Strip, header: Strip): boolean {
  const cells = filledCells(strip);
  if (lastRowOf(strip) >= header.row) return false;
  const [first, second] = cells;
  const hasRules = cells.some((cell) => isRuled(cell.style));
  if (!second) return !hasRules;
  const isPair = first.column === header.cells[0].column && second.column === first.column + 1 && !second.columnSpan;
  // Within borders, only their looks tell a label and its value from the table under them.
  if (hasRules)
    return isPair && isEmphasised(first) && !isEmphasised(second) && filledCells(header).every(isEmphasised);
  return isPair || cells.some(hasColon);
}

/** Before a wide row of words with numbers under it. */
function lengthBeforePlainHeader(table: Strip[]): number {
  const count = table
    .slice(0, MOST_PREAMBLE_ROWS + 1)
    .findIndex((strip) => filledCells(strip).length > MOST_PREAMBLE_CELLS);
  const [header, data] = [table[count], table[count + 1]];
  if (count <= 0 || !data) return 0;
  const names = filledCells(header);
  const isHeader = names.length >= FEWEST_HEADER_CELLS && !names.some(isNumeric) && data.cells.some(isNumeric);
  const before = table.slice(0, count);
  const hasPairs = before.some((strip) => filledCells(strip).length > 1);
  return isHeader && hasPairs && before.every((strip) => isPreambleRow(strip, header)) ? count : 0;
}

/** Whether a row over `names` groups their columns: it has only words or only numbers, and some over the later columns. */
function isUpperHeaderRow(strip: Strip, names: Cell[]): boolean {
  const later = shownCells(strip).filter(({ column }) => column > names[0].column);
  if (later.filter(({ columnSpan = 1 }) => columnSpan > 1).length >= FEWEST_GROUPS && !later.every(hasColon))
    return true;
  const isUniform = later.every(isNumeric) || !later.some(isNumeric);
  return isUniform && !strip.cells.some(hasColon) && later.some((cell) => lastColumnOf(cell) > names[1].column);
}

/** Before a wide row of bold or filled words, and the rows that group its columns. */
function lengthBeforeStyledHeader(table: Strip[]): number {
  const isName = (cell: Cell): boolean => isEmphasised(cell) && !isNumeric(cell) && !hasColon(cell);
  const top = table.slice(0, Math.min(MOST_PREAMBLE_ROWS + 1, table.length - 1));
  let count = top.map(shownCells).findIndex((cells) => cells.length >= FEWEST_HEADER_CELLS && cells.every(isName));
  if (count <= 0) return 0;
  const names = shownCells(table[count]);
  while (count > 0 && isUpperHeaderRow(table[count - 1], names)) count--;
  const isFields = (strip: Strip): boolean =>
    lastRowOf(strip) < table[count].row && (shownCells(strip).length * 2 <= names.length || strip.cells.some(hasColon));
  return table.slice(0, count).every(isFields) ? count : 0;
}

/** How many of a table's first rows stand before its header. */
export const preambleLength = (table: Strip[]): number =>
  lengthBeforePlainHeader(table) || lengthBeforeStyledHeader(table);
