import type { Cell, Row, Table } from '../model/blocks.js';

/** A table as it is seen: no repeated or hidden rows, no hidden cells, and no columns of only those. */
export interface Grid {
  columnCount: number;
  rows: Row[];
}

export function gridOf(table: Table): Grid {
  const rows = table.rows.filter((row) => !row.layer);
  let columnCount = table.columnCount;
  let anyHidden = false;
  for (const row of rows) {
    for (const cell of row.cells) {
      anyHidden ||= cell.hidden === true;
      columnCount = Math.max(columnCount, cell.column + (cell.columnSpan ?? 1));
    }
  }
  return anyHidden ? withoutHiddenCells({ columnCount, rows }) : { columnCount, rows };
}

function withoutHiddenCells({ columnCount, rows }: Grid): Grid {
  const [hidden, shown] = [new Set<number>(), new Set<number>()];
  for (const row of rows) for (const cell of row.cells) (cell.hidden ? hidden : shown).add(cell.column);
  const keptBefore = [0];
  for (let x = 0; x < columnCount; x++) keptBefore.push(keptBefore[x] + (shown.has(x) || !hidden.has(x) ? 1 : 0));
  const moved = (cell: Cell): Cell => {
    const column = keptBefore[cell.column];
    if (!cell.columnSpan) return { ...cell, column };
    return { ...cell, column, columnSpan: keptBefore[cell.column + cell.columnSpan] - column };
  };
  return {
    columnCount: keptBefore[columnCount],
    rows: rows.map((row) => ({ ...row, cells: row.cells.filter((cell) => !cell.hidden).map(moved) })),
  };
}

/** A value for each column of a row, where slots without a cell of their own are empty. */
export function fieldsOf(grid: Grid, row: Row, textOf: (cell: Cell) => string): string[] {
  const fields = new Array<string>(grid.columnCount).fill('');
  for (const cell of row.cells) fields[cell.column] = textOf(cell);
  return fields;
}

/** Each row's cells from left to right, with an empty cell in every slot that nothing covers. */
export function* filledRows(grid: Grid): Generator<Cell[]> {
  const coveredUntil = new Uint32Array(grid.columnCount);
  for (const [y, row] of grid.rows.entries()) {
    const slots = new Array<Cell | undefined>(grid.columnCount);
    for (const cell of row.cells) slots[cell.column] = cell;
    const cells: Cell[] = [];
    for (let column = 0; column < grid.columnCount; column++) {
      const cell = slots[column] ?? (coveredUntil[column] > y ? undefined : { column, text: '' });
      if (!cell) continue;
      cells.push(cell);
      if (cell.rowSpan || cell.columnSpan) {
        coveredUntil.fill(y + (cell.rowSpan ?? 1), column, column + (cell.columnSpan ?? 1));
      }
    }
    yield cells;
  }
}
