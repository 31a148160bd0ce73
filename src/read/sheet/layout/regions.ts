// Finds a sheet's tables, and the lines of text around them, in reading order.
import type { Cell } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { isRuled, type Sheet } from '../sheet.js';
import { columnGroupsOf } from './column-groups.js';
import { filledCells, isFilled, isNumeric, lastColumnOf, lastRowOf, type Strip } from './grid.js';
import { preambleLength } from './preamble.js';
import { rowGroupsOf } from './row-groups.js';
import weights from './weights.json' with { type: 'json' };

/** A table's rows, or one row with one filled cell. */
export type Region = { table: Strip[] } | { line: Strip };

/** Rows and columns are cut in turn, this many times at most. */
const DEEPEST_CUT = 4;
/** More lone cells than this in a row are a table's sparse rows, not its title or notes. */
const MOST_LINES = 12;
const FREE_SLOTS = 250_000;
const MOST_SLOTS_A_CELL = 200;
const PROSE_LENGTH = 40;
const FEWEST_LIST_ROWS = 3;

/** A row with one filled cell, at the top or bottom of a group of rows. */
interface Edge {
  cell: Cell;
  strip: Strip;
  /** The nearest row that has several filled cells. */
  inner: Strip;
  isAbove: boolean;
}

const readsLikeNote = ({ text }: Cell): boolean => text.length > PROSE_LENGTH || /[：。]|:(\s|$)/.test(text);

/** Whether a lone cell at a table's top or bottom is a title or note, rather than one of its rows. */
const OUTSIDE_TABLE = defineDecision({
  id: 'sheet-line-outside-table',
  ...weights.sheetLineOutsideTable,
  locate: ({ cell }: Edge) => ({ text: cell.text }),
  rejectIf: {
    reachesIntoTheTable: ({ strip, inner, isAbove }) => isAbove && lastRowOf(strip) >= inner.row,
  },
  features: {
    above: ({ isAbove }) => isAbove,
    spansTheTable: ({ cell, inner: { cells } }) =>
      cell.column <= cells[0].column && lastColumnOf(cell) >= cells[cells.length - 1].column,
    prose: ({ cell }) => readsLikeNote(cell),
    largerType: ({ cell, inner }) => (cell.style?.size ?? 0) > (inner.cells[0].style?.size ?? Number.POSITIVE_INFINITY),
    outsideTheBorders: ({ cell, inner }) => !isRuled(cell.style) && inner.cells.every((one) => one.style?.border),
    boxedBelow: ({ cell, isAbove }) => !isAbove && cell.style?.border === true,
    besideBlanks: ({ cell, strip }) =>
      strip.cells.some((other) => other !== cell && (other.style?.border || !isRuled(cell.style))),
    overLaterColumns: ({ cell, inner }) => cell.column > filledCells(inner)[0].column,
    number: ({ cell }) => isNumeric(cell),
  },
});

/** How many of `edge`, which runs from the outside inward, are no part of the table. */
function countOutside(edge: Strip[], inner: Strip, isAbove: boolean): number {
  if (edge.length > MOST_LINES && !edge.some((strip) => strip.cells.some(readsLikeNote))) return 0;
  const isOutside = (strip: Strip): boolean => {
    const [cell] = filledCells(strip);
    return cell !== undefined && OUTSIDE_TABLE.accepts({ cell, strip, inner, isAbove });
  };
  return edge.findLastIndex(isOutside) + 1;
}

/** Whether lone cells, one under another, are a column of data rather than lines of text. */
function isColumnOfData(rowGroup: Strip[]): boolean {
  const cells = rowGroup.flatMap(filledCells);
  const isEntry = (cell: Cell): boolean => cell.column === cells[0].column && !readsLikeNote(cell);
  const hasBlanks = rowGroup.some((strip) => strip.cells.length > 1 && strip.cells.every((cell) => cell.style?.border));
  return (
    (hasBlanks && cells.length > 1) ||
    (cells.length >= FEWEST_LIST_ROWS && cells.every(isEntry) && !cells[0].columnSpan)
  );
}

function* linesOf(strips: Strip[]): Iterable<Region> {
  for (const line of strips) if (line.cells.some(isFilled)) yield { line };
}

/** Writing a table costs its empty slots too, so a huge one that is nearly all empty, such as a diagonal, is halved. */
function* tablesOf(table: Strip[]): Iterable<Region> {
  const columns = new Set<number>();
  let cellCount = 0;
  for (const { cells } of table) {
    cellCount += cells.length;
    for (const cell of cells) columns.add(cell.column);
  }
  if (table.length * columns.size <= Math.max(FREE_SLOTS, cellCount * MOST_SLOTS_A_CELL)) yield { table };
  else for (const half of [table.slice(0, table.length / 2), table.slice(table.length / 2)]) yield* tablesOf(half);
}

function partsOf(body: Strip[], sheet: Sheet): Strip[][] {
  const length = preambleLength(body);
  return length > 0 ? [body.slice(0, length), body.slice(length)] : columnGroupsOf(body, sheet);
}

export function* regionsOf(strips: Strip[], sheet: Sheet, depth = 1): Iterable<Region> {
  for (const rowGroup of rowGroupsOf(strips, sheet)) {
    const hasSeveral = (strip: Strip): boolean => filledCells(strip).length > 1;
    const first = rowGroup.findIndex(hasSeveral);
    if (first < 0) {
      yield* isColumnOfData(rowGroup) ? tablesOf(rowGroup) : linesOf(rowGroup);
      continue;
    }
    const last = rowGroup.findLastIndex(hasSeveral);
    const start = countOutside(rowGroup.slice(0, first), rowGroup[first], true);
    const end = rowGroup.length - countOutside(rowGroup.slice(last + 1).reverse(), rowGroup[last], false);
    const body = rowGroup.slice(start, end);
    const parts = depth < DEEPEST_CUT ? partsOf(body, sheet) : [body];
    yield* linesOf(rowGroup.slice(0, start));
    if (parts.length === 1) yield* tablesOf(body);
    else for (const part of parts) yield* regionsOf(part, sheet, depth + 1);
    yield* linesOf(rowGroup.slice(end));
  }
}
