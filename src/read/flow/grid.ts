// Puts a table's cells on a grid, whichever way its format describes merges.
import { DocstitchError } from '../../model/errors.js';
import { type FlowCell, type FlowItem, type FlowRow, pushAll } from './items.js';

/** Edges closer than this, in twips, are one edge that rounding has split. */
const SAME_EDGE = 30;
const MOST_COLUMNS = 16_384;
export const DEEPEST_NESTING = 64;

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

const spanOf = (span: number | undefined): number => (span && span > 1 ? Math.floor(Math.min(span, MOST_COLUMNS)) : 1);

function place(rows: readonly FlowRow[]): PlacedCell[][] {
  const columns = columnsOfEdges(rows);
  /** The latest cell to begin in each column. */
  const above = new Map<number, PlacedCell>();
  return rows.map(({ cells, edges, indent }, row) => {
    const placed: PlacedCell[] = [];
    const columnOfEdge = (index: number): number | undefined => edges && columns.get(edges[index]);
    // Rows that only begin at different margins still begin in one column, unless a whole cell fits in between.
    let column = indent ?? 0;
    let previous: PlacedCell | undefined;
    cells.forEach((cell: FlowCell, index) => {
      if (index === 0 && (above.get(0)?.end ?? Number.POSITIVE_INFINITY) <= (columnOfEdge(0) ?? 0))
        column = columnOfEdge(0) ?? 0;
      for (let over = above.get(column); over && over.endRow > row; over = above.get(column)) column = over.end;
      const end = Math.max(column + 1, columnOfEdge(index + 1) ?? column + spanOf(cell.columnSpan));
      const over = above.get(column);
      if (cell.continues === 'left' && previous) {
        previous.end = Math.max(previous.end, end);
        pushAll(previous.items, cell.items);
      } else if (cell.continues === 'above' && over?.endRow === row && over.end >= end) {
        over.endRow++;
        pushAll(over.items, cell.items);
        previous = over;
      } else {
        const endRow = Math.min(rows.length, row + spanOf(cell.rowSpan));
        previous = { items: [...cell.items], fill: cell.fill, column, end, row, endRow };
        placed.push(previous);
        above.set(column, previous);
      }
      column = end;
    });
    return placed;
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
  for (const cell of cells) {
    cell.column = renumbered.get(cell.column) ?? 0;
    cell.end = renumbered.get(cell.end) ?? columnCount;
  }
  return { placed, columnCount };
}
