// Lays out a sheet as one grid, in which hidden rows take no room.
import type { Block, Cell, CellSource, Table, TextBlock } from '../../model/blocks.js';
import { groupBy } from '../../model/numbers.js';
import { textOfRuns } from '../../model/text.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Steps } from '../steps.js';
import { addCell, type CellPlace } from './cells.js';
import type { Panel, Row } from './piece.js';

/** Columns and rows count from 1. */
const boxOfCell = (cell: Cell, column: number, row: number): CellPlace['box'] => ({
  x0: column,
  y0: row,
  x1: column + (cell.columnSpan ?? 1),
  y1: row + (cell.rowSpan ?? 1),
});

/** A text box, tick box or comment, as a cell at the place where it is anchored. */
function anchoredPlace({ runs, size, align, sources }: TextBlock, table: Table): CellPlace {
  const [, letters = 'A', row = '1'] = /([A-Z]+)(\d+)/.exec((sources[0] as CellSource).cell) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
  const cell = { column: column - 1, text: textOfRuns(runs), runs, style: { size, align }, sources };
  return { table, tableRow: { cells: [cell] }, cell, box: boxOfCell(cell, column, Number(row)) };
}

function placesOf(block: Block, name: string): CellPlace[] {
  if (block.layer !== 'body' || block.type === 'list') return [];
  if (block.type !== 'table') {
    const { layer, sources } = block;
    return [
      anchoredPlace(block, { type: 'table', layer, sources, columnCount: 1, rows: [], sheet: { name, columns: [] } }),
    ];
  }
  return block.rows.flatMap((tableRow, y) =>
    (tableRow.layer ? [] : tableRow.cells).map((cell) => {
      const box = boxOfCell(cell, block.sheet?.columns[cell.column] ?? cell.column + 1, tableRow.sheetRow ?? y + 1);
      return { table: block, tableRow, cell, box };
    }),
  );
}

export function* layOutSheet(name: string, blocks: Block[], part: number, vocabulary: Vocabulary): Steps<Row[]> {
  const panel: Panel = { kind: 'grid' };
  const tableRows = blocks.flatMap((block) => (block.type === 'table' ? block.rows : []));
  const hiddenRows = tableRows.flatMap((row) => (row.layer ? (row.sheetRow ?? []) : []));
  const places = blocks.flatMap((block) => placesOf(block, name));
  const rows: Row[] = [];
  let hiddenAbove = 0;
  for (const [number, inRow] of [...groupBy(places, ({ box }) => box.y0)].sort(([a], [b]) => a - b)) {
    while (hiddenRows[hiddenAbove] < number) hiddenAbove++;
    const row: Row = { pieces: [], panel, part, gap: 0, furniture: false };
    for (const place of inRow.sort((a, b) => a.box.x0 - b.box.x0)) {
      place.box.y0 -= hiddenAbove;
      place.box.y1 -= hiddenAbove;
      addCell(row, place, vocabulary);
    }
    const bottom = rows.at(-1)?.pieces.reduce((y, piece) => Math.max(y, piece.y1), 0) ?? number;
    row.gap = Math.max(0, number - hiddenAbove - bottom);
    if (row.pieces.length) rows.push(row);
    yield;
  }
  return rows;
}
