// Cuts rows into groups at the empty rows that part one thing from the next.

import type { Cell } from '../../../model/blocks.js';
import { isEmphasised } from '../../../model/cells.js';
import { defineDecision } from '../../../model/decision.js';
import { isRuled, type Sheet } from '../sheet.js';
import { filledCells, isNumeric, lastRowOf, type Strip, textOfCells } from './grid.js';
import weights from './weights.json' with { type: 'json' };

/** Wider gaps, in rows, all count alike. */
const WIDE_GAP = 4;

/** Empty rows, with the filled cells of the rows on either side. */
interface Gap {
  rows: number;
  above: Cell[];
  below: Cell[];
  /** Cells that face each other across the gap. */
  pairs: [above: Cell, below: Cell][];
  /** The filled columns of the group above, and how many rows of it have several cells. */
  columns: Set<number>;
  tableRows: number;
}

/** Whether the rows after some empty rows belong to the table above them. */
const TABLE_CONTINUES = defineDecision({
  id: 'sheet-table-continues',
  ...weights.sheetTableContinues,
  locate: ({ below }: Gap) => ({ text: textOfCells(below) }),
  rejectIf: {
    lineOfText: ({ below, tableRows }) => below.length < 2 || tableRows === 0,
  },
  features: {
    sameColumns: ({ below, columns }) => below.every((cell) => columns.has(cell.column)),
    numbersOnBothSides: ({ pairs }) => pairs.some((pair) => pair.every(isNumeric)),
    headerThenNumbers: ({ tableRows, above, below }) =>
      tableRows === 1 && !above.some(isNumeric) && below.some(isNumeric),
    newColumns: ({ below, columns }) => below.some((cell) => !columns.has(cell.column)),
    fewerColumns: ({ below, columns }) => below.length < columns.size,
    wordsUnderNumbers: ({ pairs, below }) => !below.some(isNumeric) && pairs.some(([above]) => isNumeric(above)),
    emphasisedLikeAHeader: ({ above, below }) => below.every(isEmphasised) && !above.every(isEmphasised),
    bordersStop: ({ above, below }) => [above, below].some((cells) => cells.every((cell) => isRuled(cell.style))),
    severalEmptyRows: ({ rows }) => rows > 1,
    wideGap: ({ rows }) => rows >= WIDE_GAP,
  },
});

function pairsOf(above: Cell[], below: Cell[]): Gap['pairs'] {
  const byColumn = new Map(above.map((cell) => [cell.column, cell]));
  return below.flatMap((cell): Gap['pairs'] => {
    const facing = byColumn.get(cell.column);
    return facing ? [[facing, cell]] : [];
  });
}

export function rowGroupsOf(strips: Strip[], sheet: Sheet): Strip[][] {
  const groups: Strip[][] = [];
  let above: Cell[] = [];
  let columns = new Set<number>();
  let tableRows = 0;
  let reach = -1;
  for (const strip of strips) {
    const below = filledCells(strip);
    const rows = sheet.hiddenRows.shownBetween(reach, strip.row, WIDE_GAP);
    const goesOn =
      rows === 0 || TABLE_CONTINUES.accepts({ rows, above, below, pairs: pairsOf(above, below), columns, tableRows });
    if (groups.length === 0 || !goesOn) {
      groups.push([]);
      columns = new Set();
      tableRows = 0;
    }
    groups[groups.length - 1].push(strip);
    for (const cell of below) columns.add(cell.column);
    if (below.length > 1) tableRows++;
    if (below.length > 0) above = below;
    reach = Math.max(reach, lastRowOf(strip));
  }
  return groups;
}
