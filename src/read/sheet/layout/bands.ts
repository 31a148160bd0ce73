// Cuts rows into bands at the empty rows that part one thing from the next.
import type { Cell } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { isRuled, type Sheet } from '../sheet.js';
import { filledCells, isEmphasised, isNumeric, lastRowOf, type Strip } from './grid.js';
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
  /** The filled columns of the band above, and how many rows of it have several cells. */
  columns: Set<number>;
  tableRows: number;
}

const SAME_TABLE = defineDecision({
  id: 'sameTable',
  ...weights.sameTable,
  locate: (_subject: Gap) => ({}),
  features: {
    sameColumns: ({ below, columns }) => below.every((cell) => columns.has(cell.column)),
    goesOnWithNumbers: ({ pairs }) => pairs.some((pair) => pair.every(isNumeric)),
    headerThenNumbers: ({ tableRows, above, below }) =>
      tableRows === 1 && !above.some(isNumeric) && below.some(isNumeric),
    newColumns: ({ below, columns }) => below.some((cell) => !columns.has(cell.column)),
    otherWidth: ({ below, columns }) => below.length < columns.size,
    lineOfText: ({ below, tableRows }) => below.length < 2 || tableRows === 0,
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

export function bandsOf(strips: Strip[], sheet: Sheet): Strip[][] {
  const bands: Strip[][] = [];
  let above: Cell[] = [];
  let columns = new Set<number>();
  let tableRows = 0;
  let reach = -1;
  for (const strip of strips) {
    const below = filledCells(strip);
    const rows = sheet.hiddenRows.shownBetween(reach, strip.row, WIDE_GAP);
    const goesOn =
      rows === 0 ||
      SAME_TABLE.weigh({ rows, above, below, pairs: pairsOf(above, below), columns, tableRows }).total > 0;
    if (bands.length === 0 || !goesOn) {
      bands.push([]);
      columns = new Set();
      tableRows = 0;
    }
    bands[bands.length - 1].push(strip);
    for (const cell of below) columns.add(cell.column);
    if (below.length > 1) tableRows++;
    if (below.length > 0) above = below;
    reach = Math.max(reach, lastRowOf(strip));
  }
  return bands;
}
