// Exports often put a few labelled values, such as an account and a period, right above the header.
import { isRuled } from '../sheet.js';
import { filledCells, isEmphasised, isNumeric, lastRowOf, type Strip } from './grid.js';

const MOST_PREAMBLE_ROWS = 12;
const MOST_PREAMBLE_CELLS = 2;
const FEWEST_HEADER_CELLS = 4;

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
  return isPair || cells.some((cell) => /[:：]/.test(cell.text));
}

/** How many of a table's first rows stand before its header: a wide row of words, with numbers under it. */
export function preambleLength(table: Strip[]): number {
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
