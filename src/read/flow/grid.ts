// Puts a table's cells on a grid, whichever way its format describes merges.
import { DocstitchError } from '../../model/errors.js';
import { type FlowItem, type FlowRow, pushAll } from './items.js';

/** Edges closer than this, in twips, are one edge that rounding has split. */
const SAME_EDGE = 30;
const LONGEST_SPAN = 65_534;
const MOST_SPANNED = 2_000_000;
/** Places on the grid where no cell begins. Writers visit each. */
const MOST_VACANT = 20_000_000;
const DEEPEST_NESTING = 64;

export function checkNesting(depth: number): void {
  if (depth <= DEEPEST_NESTING) return;
  throw new DocstitchError('limit-exceeded', `tables or text boxes are nested more than ${DEEPEST_NESTING} deep`);
}

/** `end` and `endRow` are excluded. */
export interface PlacedCell {
  items: FlowItem[];
  fill?: number;
  column: number;
  end: number;
  row: number;
  endRow: number;
}

function columnsOfEdges(rows: readonly FlowRow[]): Map<number, number> {
  const columns = new Map<number, number>();
  let column = -1;
  let previous = Number.NEGATIVE_INFINITY;
  for (const edge of [...new Set(rows.flatMap((row) => row.edges ?? []))].sort((a, b) => a - b)) {
    if (edge - previous > SAME_EDGE) {
      column++;
      previous = edge;
    }
    columns.set(edge, column);
  }
  return columns;
}

const spanOf = (span: number | undefined): number => (span && span > 1 ? Math.floor(Math.min(span, LONGEST_SPAN)) : 1);

/** `above` holds the cells that cover the row before, from left to right. Gives those that cover this row, likewise. */
function placeRow(
  { cells, edges, indent }: FlowRow,
  row: number,
  above: PlacedCell[],
  columns: Map<number, number>,
): PlacedCell[] {
  const columnOfEdge = (index: number): number | undefined => edges && columns.get(edges[index]);
  const spanning = above.filter((cell) => cell.endRow > row);
  const ending = new Map(above.filter((cell) => cell.endRow === row).map((cell) => [cell.column, cell]));
  const covering: PlacedCell[] = [];
  // A row that only has another margin still begins in the first column, unless a whole cell fits before it.
  const margin = columnOfEdge(0) ?? 0;
  let column = indent ?? (above[0] && (margin >= above[0].end || above[0].column > 0) ? margin : 0);
  let passed = 0;
  cells.forEach((cell, index) => {
    const previous = covering.at(-1);
    const endFrom = (start: number): number =>
      Math.min(
        Math.max(start + 1, columnOfEdge(index + 1) ?? start + spanOf(cell.columnSpan)),
        spanning[passed]?.column ?? Number.POSITIVE_INFINITY,
      );
    if (cell.continues === 'left' && previous && (previous.row === row || column < previous.end)) {
      column = endFrom(column);
      if (previous.row === row) previous.end = column;
      pushAll(previous.items, cell.items);
      return;
    }
    column = Math.max(column, previous?.end ?? 0);
    for (; spanning[passed]?.column <= column; passed++) {
      covering.push(spanning[passed]);
      column = Math.max(column, spanning[passed].end);
    }
    const end = endFrom(column);
    const over = cell.continues === 'above' ? ending.get(column) : undefined;
    const placed = over && over.end >= end ? over : { items: [], fill: cell.fill, column, end, row, endRow: row };
    placed.endRow += spanOf(cell.rowSpan);
    pushAll(placed.items, cell.items);
    covering.push(placed);
    column = end;
  });
  return covering.concat(spanning.slice(passed));
}

function place(rows: readonly FlowRow[]): PlacedCell[][] {
  const columns = columnsOfEdges(rows);
  let covering: PlacedCell[] = [];
  let spanned = 0;
  return rows.map((each, row) => {
    covering = placeRow(each, row, covering, columns);
    spanned += Math.max(0, covering.length - each.cells.length);
    if (spanned > MOST_SPANNED)
      throw new DocstitchError('limit-exceeded', `a table's row spans cover more than ${MOST_SPANNED} cells`);
    for (const cell of covering) cell.endRow = Math.min(cell.endRow, rows.length);
    return covering.filter((cell) => cell.row === row);
  });
}

/** Each row's cells, on a grid that has only the columns in which some cell begins. */
export function placeCells(rows: readonly FlowRow[]): { placed: PlacedCell[][]; columnCount: number } {
  const placed = place(rows);
  const cells = placed.flat();
  const starts = new Set(cells.map((cell) => cell.column));
  const renumbered = new Map<number, number>();
  let columnCount = 0;
  for (const edge of [...new Set([...starts, ...cells.map((cell) => cell.end)])].sort((a, b) => a - b)) {
    renumbered.set(edge, columnCount);
    if (starts.has(edge)) columnCount++;
  }
  if (rows.length * columnCount - cells.length > MOST_VACANT)
    throw new DocstitchError(
      'limit-exceeded',
      `a table's ${rows.length} rows are cut at ${columnCount} different places`,
    );
  for (const cell of cells) {
    cell.column = renumbered.get(cell.column) ?? 0;
    cell.end = renumbered.get(cell.end) ?? columnCount;
  }
  return { placed, columnCount };
}
