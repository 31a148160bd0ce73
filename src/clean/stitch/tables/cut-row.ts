// Mends the row, and the spans, that a break has cut.

import type { Block, Cell, Row, Table } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { widthOf } from '../../../model/geometry.js';
import { countOf, flatMap } from '../../../model/numbers.js';
import { firstPlace, lastPlace } from '../../../model/sources.js';
import { textOfRuns } from '../../../model/text.js';
import { areTwoValues, isValue, startsMidSentence } from '../../../text/cell-values.js';
import { endsOpen, endsSentence } from '../../../text/sentences.js';
import { appendAcross } from '../../runs.js';
import { textCells } from '../../tables/block.js';
import { areAligned, isFullBefore, readsOn } from '../../tables/line-pairs.js';
import { joinWrapped, seamBetween } from '../../wrapping.js';
import { recordJoin } from '../joins.js';
import weights from './weights.json' with { type: 'json' };

/** How many rows before a break show the table's habits. */
export const RECENT_ROWS = 40;
/** Share of the rows that have text in a required column. */
const REQUIRED = 0.85;
/** In font sizes: the padding of a cell's two sides, and how well its lines align. */
const PADDING = 1.2;
const ALIGNED = 0.3;

/** In points. */
const SAME_SIZE = 0.1;

export const recentRows = (table: Table): Row[] =>
  table.rows.slice(-RECENT_ROWS).filter((row) => !row.layer && !row.header);

/** The cells that reach the foot of a table, by column, each with the number of rows that it spans. */
function cellsAtFoot(table: Table): Map<number, Cell> {
  const foot = new Map<number, Cell>();
  let covered = 0;
  for (let r = table.rows.length - 1, depth = 1; r >= 0 && covered < table.columnCount; r--) {
    if (table.rows[r].layer) continue;
    for (const cell of table.rows[r].cells) {
      if ((cell.rowSpan ?? 1) < depth) continue;
      foot.set(cell.column, cell);
      covered += cell.columnSpan ?? 1;
    }
    depth++;
    // Without a grid, empty slots have no cell, and the search would never end early.
    if (table.ruling !== 'grid' && depth > RECENT_ROWS) break;
  }
  return foot;
}

/** The first row after a break, and what stands above it. */
interface RowBreak {
  row: Row;
  last: Row;
  /** The cells with text that have text above them too. */
  pairs: [above: Cell, below: Cell][];
  /** Columns that nearly every row has text in. */
  required: number[];
  /** Columns whose cells mostly start in lower case, as names in code do. There that is no sign of a cut sentence. */
  lowerCase: Set<number>;
  /** Columns whose cells span rows. */
  grouping: Set<number>;
}

const hasTextIn = (row: Row, column: number): boolean =>
  row.cells.some((cell) => cell.text && cell.column <= column && column < cell.column + (cell.columnSpan ?? 1));

function wordingGoesOn([above, below]: [Cell, Cell]): boolean {
  const [last, first] = [above.lines?.at(-1), below.lines?.[0]];
  return last !== undefined && first !== undefined && !endsSentence(last.text) && readsOn(last, first);
}

/** Whether the cell above ends in a full line and in mid-sentence. */
function mayWrap([above, below]: [Cell, Cell]): boolean {
  const [last, first] = [above.lines?.at(-1), below.lines?.[0]];
  if (!last || !first || !above.sources || endsSentence(last.text)) return false;
  return isFullBefore(last, first, widthOf(lastPlace({ sources: above.sources }).box) - PADDING * last.size);
}

const rowWasCut = defineDecision({
  id: 'row-was-cut',
  ...weights.rowWasCut,
  locate: ({ row: { sources = [] } }: RowBreak) => firstPlace({ sources }),
  features: {
    requiredCellsAreEmpty: ({ row, required }) => required.some((c) => !hasTextIn(row, c)),
    firstRequiredCellIsEmpty: ({ row, required }) => required.length > 0 && !hasTextIn(row, required[0]),
    oneCellGoesOnTheOthersAreEmpty: ({ row, pairs }) =>
      textCells(row).length === 1 && pairs.length === 1 && pairs[0][1].column > 0,
    wordingGoesOn: ({ pairs, lowerCase }) =>
      pairs.some((pair) => wordingGoesOn(pair) && (!lowerCase.has(pair[1].column) || endsOpen(pair[0].text))),
    everyTextWraps: ({ pairs }) => pairs.every((pair) => mayWrap(pair) || wordingGoesOn(pair)),
    valueUnderValue: ({ pairs }) =>
      pairs.some(
        (pair) =>
          areTwoValues(pair[0].text, pair[1].text) && !(mayWrap(pair) && pair[0].text.length > 2 * pair[1].text.length),
      ),
    firstCellIsComplete: ({ pairs, required }) =>
      pairs.some((pair) => pair[1].column === required[0] && !mayWrap(pair) && !wordingGoesOn(pair)),
    weightOfTypeChanges: ({ pairs }) =>
      pairs.some(([above, below]) => above.lines?.at(-1)?.bold !== below.lines?.[0].bold),
  },
});

function rowBreakOf(before: Table, rows: Row[], foot: Map<number, Cell>): RowBreak | undefined {
  const earlier = recentRows(before);
  const last = earlier.pop();
  if (!last) return undefined;
  const [row] = rows;
  const others = [...earlier, ...rows.slice(1, RECENT_ROWS)];
  const grouping = new Set<number>();
  for (const cell of flatMap([...others, last], ({ cells }) => cells)) if (cell.rowSpan) grouping.add(cell.column);
  const full = others.map(textCells).filter((cells) => cells.length > 1);
  const sample = full.length ? full : [textCells(last)];
  const texts = new Array<number>(before.columnCount).fill(0);
  const smallStarts = texts.slice();
  for (const { column, columnSpan = 1, text } of flatMap(sample, (cells) => cells)) {
    for (let c = column; c < column + columnSpan; c++) texts[c]++;
    if (startsMidSentence(text)) smallStarts[column]++;
  }
  const columns = texts.map((_, c) => c);
  const required = columns.filter((c) => !grouping.has(c) && texts[c] / sample.length > REQUIRED);
  const lowerCase = new Set(columns.filter((c) => smallStarts[c] > Math.max(1, REQUIRED * texts[c])));
  const pairs = textCells(row).flatMap((below): [Cell, Cell][] => {
    const above = foot.get(below.column);
    return above?.text ? [[above, below]] : [];
  });
  return { row, last, pairs, required, lowerCase, grouping };
}

/** Adds `below` to the cell above it, which then reaches `rows` further down. */
function absorb(above: Cell, below: Cell, rows: number): void {
  if (below.lines) {
    if (above.runs || below.runs) {
      above.runs ??= [{ text: above.text }];
      appendAcross(
        above.runs,
        below.runs ?? [{ text: below.text }],
        above.text ? seamBetween(above.text, below.text) : 'none',
      );
    }
    above.lines = [...(above.lines ?? []), ...below.lines];
    above.text = joinWrapped(above.text, below.text);
  }
  above.sources = [...(above.sources ?? []), ...(below.sources ?? [])];
  if (rows > 0) above.rowSpan = (above.rowSpan ?? 1) + rows;
}

/** Mends the row or the spans that the break cut, and returns the rows that are still to be added. */
export function mendCutRow(before: Table, rows: Row[]): Row[] {
  const foot = cellsAtFoot(before);
  const rowBreak = rows.length ? rowBreakOf(before, rows, foot) : undefined;
  if (!rowBreak) return rows;
  const { row, last, grouping } = rowBreak;
  const cellAbove = (cell: Cell): Cell | undefined => {
    const above = foot.get(cell.column);
    return above?.columnSpan === cell.columnSpan ? above : undefined;
  };
  const isVacant = (column: number): boolean =>
    [...foot.values()].every((cell) => column < cell.column || column >= cell.column + (cell.columnSpan ?? 1));
  const canMerge = row.cells.every(
    (cell) =>
      cellAbove(cell) ||
      (!cell.rowSpan && !cell.text) ||
      (before.ruling !== 'grid' && !cell.columnSpan && isVacant(cell.column)),
  );
  if (canMerge && rowWasCut.accepts(rowBreak)) {
    for (const cell of row.cells) {
      const above = cellAbove(cell);
      if (above) absorb(above, cell, (cell.rowSpan ?? 1) - 1);
      else if (cell.text)
        last.cells.splice(
          countOf(last.cells, (each) => each.column < cell.column),
          0,
          cell,
        );
    }
    last.sources = [...(last.sources ?? []), ...(row.sources ?? [])];
    return rows.slice(1);
  }
  row.cells = row.cells.filter((cell) => {
    const above = cellAbove(cell);
    const spansOn =
      above?.text &&
      (cell.text
        ? above.rowSpan && cell.rowSpan && wordingGoesOn([above, cell])
        : above.rowSpan || cell.rowSpan || (grouping.has(cell.column) && cell.column === 0));
    if (above && spansOn) absorb(above, cell, cell.rowSpan ?? 1);
    return !spansOn;
  });
  return rows;
}

/** Adds a paragraph to the cell of the table's last row that it goes on from: in its column, type and wording. */
export function absorbLastLines(table: Table, block: Block): boolean {
  const row = table.rows[table.rows.length - 1];
  if ((block.type !== 'paragraph' && block.type !== 'heading') || !block.lines || row.header) return false;
  const { lines, runs, sources } = block;
  const rest: Cell = { column: 0, text: textOfRuns(runs), lines, sources };
  const above = textCells(row).find((cell) => {
    const [last, { box }] = [cell.lines?.at(-1), lastPlace({ sources: cell.sources ?? [] })];
    if (!last || isValue(cell.text) || Math.abs(last.size - lines[0].size) > SAME_SIZE || last.bold !== lines[0].bold)
      return false;
    const isInColumn =
      lines.every(({ x0, x1 }) => x0 > box.x0 - 1 && x1 < box.x1 + 1) &&
      areAligned(last, lines[0], ALIGNED * last.size);
    // A paragraph or heading of the next page may well line up with the first column.
    return isInColumn && (wordingGoesOn([cell, rest]) || (cell.column > 0 && mayWrap([cell, rest])));
  });
  if (!above) return false;
  absorb(above, rest, 0);
  row.sources = [...(row.sources ?? []), ...sources];
  recordJoin(table, block, { 'cell goes on': 1 });
  return true;
}
