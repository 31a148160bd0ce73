// Joins the parts of a sheet that was too wide for its paper, and so goes on to the right on later pages.

import type { Block, Row, Table } from '../../../model/blocks.js';
import { shareOf } from '../../../model/numbers.js';
import { firstPlace, lastPlace } from '../../../model/sources.js';
import { isValue } from '../../../text/cell-values.js';
import { textCells } from '../../tables/block.js';
import { recordJoin } from '../joins.js';

const FEWEST_ROWS = 3;
/** Points by which a row may stand higher or lower on another page. */
const SAME_HEIGHT = 1.5;
const MOSTLY = 0.7;

const topOf = ({ sources = [] }: Row): number => firstPlace({ sources }).box.y0;
const firstColumnOf = ({ rows }: Table): string[] =>
  rows.map(({ cells: [cell] }) => (cell?.column === 0 ? cell.text : ''));

/** The first column of `right` that is new, if it has more columns of the same rows: 1 if it repeats their labels. */
function firstNewColumn(left: Table, right: Table): number | undefined {
  const { rows } = right;
  if (
    rows.length < FEWEST_ROWS ||
    rows.length !== left.rows.length ||
    firstPlace(right).page !== lastPlace(left).page + 1
  )
    return undefined;
  // The first row's top is that of a frame, which may differ.
  if (rows.some((row, r) => r > 0 && Math.abs(topOf(row) - topOf(left.rows[r])) > SAME_HEIGHT)) return undefined;
  const titlesOf = (table: Table): string[] =>
    table.rows
      .filter((row, r) => r === 0 || row.header)
      .flatMap((row) =>
        textCells(row)
          .filter((cell) => cell.column > 0)
          .map((cell) => cell.text),
      );
  const known = new Set(titlesOf(left));
  if (titlesOf(right).some((title) => known.has(title))) return undefined;
  const [labels, texts] = [firstColumnOf(left), firstColumnOf(right)];
  const repeatsLabels = texts.every((text, r) => text === labels[r]);
  if (repeatsLabels) return rows.every(({ cells }) => cells[0]?.column > 0 || !cells[0]?.columnSpan) ? 1 : undefined;
  const holdsValues = (column: string[]): boolean =>
    shareOf(column.slice(1), (text) => !text || isValue(text)) > MOSTLY;
  return holdsValues(texts) && !holdsValues(labels) ? 0 : undefined;
}

/** Adds to each table the columns of those that follow it directly and go on with its rows. Returns those tables. */
export function joinWideTables(blocks: readonly Block[]): Table[] {
  const joined: Table[] = [];
  let left: Table | undefined;
  for (const block of blocks) {
    const right = block.type === 'table' ? block : undefined;
    const first = left && right && firstNewColumn(left, right);
    if (!left || !right || first === undefined) {
      left = right;
      continue;
    }
    for (const [r, { cells, sources = [] }] of right.rows.entries()) {
      const row = left.rows[r];
      for (const cell of cells)
        if (cell.column >= first) row.cells.push({ ...cell, column: left.columnCount + cell.column - first });
      row.sources = [...(row.sources ?? []), ...sources];
    }
    left.columnCount += right.columnCount - first;
    recordJoin(left, right, { 'same rows': 1 });
    delete left.columnEdges;
    joined.push(right);
  }
  return joined;
}
