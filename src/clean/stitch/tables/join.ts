// Makes one table of two.

import type { Cell, Join, Row, Table } from '../../../model/blocks.js';
import { defineDecision } from '../../../model/decision.js';
import { widthOf } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import { firstPlace, lastPlace } from '../../../model/sources.js';
import { comparable, endsUnspaced } from '../../../model/text.js';
import { endsSentence } from '../../../text/sentences.js';
import { appendAcross } from '../../runs.js';
import { isFullBefore, readsOn } from '../../tables/line-pairs.js';
import { areTwoValues, isNumber, kindOf } from '../../tables/values.js';
import { joinWrapped, seamBetween } from '../../wrapping.js';
import { type Alignment, remap } from './columns.js';
import weights from './weights.json' with { type: 'json' };

const MOST_HEADER_ROWS = 6;
/** How many rows before a break show the table's habits. */
export const RECENT_ROWS = 40;

export const textCells = (row: Row): Cell[] => row.cells.filter((cell) => cell.text);
export const keyOfRow = (row: Row): string => comparable(row.cells.map((cell) => cell.text).join(''));
export const recentRows = (table: Table): Row[] =>
  table.rows.slice(-RECENT_ROWS).filter((row) => !row.layer && !row.header);

/** The number of leading rows, from `count` up, that no span leaves. */
export function coveringSpans(rows: readonly Row[], count: number): number {
  let end = count;
  for (let r = 0; r < end; r++) for (const cell of rows[r].cells) end = Math.max(end, r + (cell.rowSpan ?? 1));
  return end;
}

/** How many of the rows that `after` starts with repeat the header of `before`. A row of data never does. */
export function countRepeatedRows(before: Table, after: Table): number {
  const heads = before.rows.slice(0, MOST_HEADER_ROWS);
  const keys = heads.map(keyOfRow);
  const start = keys.indexOf(keyOfRow(after.rows[0]));
  if (start < 0) return 0;
  const mayBeHeader = (r: number): boolean => {
    const cells = textCells(heads[r]);
    if (heads[r].header) return true;
    if (cells.some((cell) => isNumber(cell.text))) return false;
    return r === 0 || cells.every((cell) => cell.style?.bold) || heads[r - 1].cells.some((cell) => cell.columnSpan);
  };
  let count = 0;
  while (count < after.rows.length && keys[start + count] === keyOfRow(after.rows[count]) && mayBeHeader(start + count))
    count++;
  if (!keys.slice(start, start + count).some(Boolean)) return 0;
  while (coveringSpans(after.rows, count) > count) count--;
  return count;
}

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
interface Seam {
  row: Row;
  last: Row;
  earlier: Row[];
  /** The cells with text that have text above them too. */
  pairs: [above: Cell, below: Cell][];
  /** Columns that nearly every row has text in. */
  required: number[];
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
  return isFullBefore(last, first, widthOf(lastPlace({ sources: above.sources }).box) - 1.2 * last.size);
}

const SPLIT_ROW_CLUES = defineDecision({
  id: 'splitRow',
  ...weights.splitRow,
  locate: (_subject: Seam) => ({}),
  features: {
    requiredCellsAreEmpty: ({ row, required }) => required.some((c) => !hasTextIn(row, c)),
    firstRequiredCellIsEmpty: ({ row, required }) => required.length > 0 && !hasTextIn(row, required[0]),
    rowAboveLacksRequiredCells: ({ last, required }) => required.some((c) => !hasTextIn(last, c)),
    oneCellGoesOnTheOthersAreEmpty: ({ row, pairs }) =>
      textCells(row).length === 1 && pairs.length === 1 && pairs[0][1].column > 0,
    firstRequiredCellIsNew: ({ row, last, required }) =>
      required.length > 0 && hasTextIn(row, required[0]) && !hasTextIn(last, required[0]),
    longTextsStopAtTheEndOfALine: ({ pairs }) =>
      pairs.length > 1 &&
      pairs.every((pair) => mayWrap(pair) && kindOf(pair[0].text) === 'text' && pair[0].text.length > 8) &&
      pairs.some(([above]) => (above.lines?.length ?? 0) > 2),
    wordingGoesOn: ({ pairs }) => pairs.some(wordingGoesOn),
    everyTextWraps: ({ pairs }) => pairs.every((pair) => mayWrap(pair) || wordingGoesOn(pair)),
    valueUnderValue: ({ pairs }) =>
      pairs.some(
        (pair) =>
          areTwoValues(pair[0].text, pair[1].text) && !(mayWrap(pair) && pair[0].text.length > 2 * pair[1].text.length),
      ),
    firstCellIsComplete: ({ pairs, required }) =>
      pairs.some((pair) => pair[1].column === required[0] && !mayWrap(pair) && !wordingGoesOn(pair)),
    likeTheCellsAbove: ({ pairs }) =>
      pairs.some(
        ([above, below]) =>
          kindOf(above.text) === 'code' &&
          kindOf(below.text) === 'code' &&
          Math.abs(above.text.length - below.text.length) < 2,
      ),
    weightOfTypeChanges: ({ pairs }) =>
      pairs.some(([above, below]) => above.lines?.at(-1)?.bold !== below.lines?.[0].bold),
    spansChange: ({ pairs }) => pairs.some(([above, below]) => above.columnSpan !== below.columnSpan),
    loneLabel: ({ row, pairs }) =>
      textCells(row).length === 1 &&
      textCells(row)[0].column === 0 &&
      !pairs.some((pair) => wordingGoesOn(pair) || (mayWrap(pair) && endsUnspaced(pair[0].text))),
  },
});
const SPLIT_ROW_WEIGHT = 3;

function seamOf(before: Table, rows: Row[], foot: Map<number, Cell>): Seam | undefined {
  const earlier = recentRows(before);
  const last = earlier.pop();
  if (!last) return undefined;
  const [row] = rows;
  const others = [...earlier, ...rows.slice(1, RECENT_ROWS)];
  const grouping = new Set(
    [...others, last].flatMap(({ cells }) => cells.filter((cell) => cell.rowSpan).map((cell) => cell.column)),
  );
  const full = others.filter((each) => textCells(each).length > 1);
  const sample = full.length ? full : [last];
  const required = Array.from({ length: before.columnCount }, (_, c) => c).filter(
    (c) => !grouping.has(c) && shareOf(sample, (each) => hasTextIn(each, c)) > 0.85,
  );
  const pairs = textCells(row).flatMap((below): [Cell, Cell][] => {
    const above = foot.get(below.column);
    return above?.text ? [[above, below]] : [];
  });
  return { row, last, earlier, pairs, required, grouping };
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
function mendSeam(before: Table, rows: Row[]): Row[] {
  const foot = cellsAtFoot(before);
  const seam = rows.length ? seamOf(before, rows, foot) : undefined;
  if (!seam) return rows;
  const { row, last, grouping } = seam;
  const fellowOf = (cell: Cell): Cell | undefined => {
    const above = foot.get(cell.column);
    return above?.columnSpan === cell.columnSpan ? above : undefined;
  };
  const isVacant = (column: number): boolean =>
    [...foot.values()].every((cell) => column < cell.column || column >= cell.column + (cell.columnSpan ?? 1));
  const canMerge = row.cells.every(
    (cell) =>
      fellowOf(cell) ||
      (!cell.rowSpan && !cell.text) ||
      (before.ruling !== 'grid' && !cell.columnSpan && isVacant(cell.column)),
  );
  if (canMerge && SPLIT_ROW_CLUES.score(seam) >= SPLIT_ROW_WEIGHT) {
    for (const cell of row.cells) {
      const above = fellowOf(cell);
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
    const above = fellowOf(cell);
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

export interface Joining {
  alignment: Alignment;
  /** How many of the later table's rows repeat the header. */
  repeated: number;
  evidence: Join['evidence'];
  /** Whether to mend a row or spans that the break cut. */
  mend: boolean;
}

/** Adds the rows of `after` to `before`. */
export function joinTables(before: Table, after: Table, { alignment, repeated, evidence, mend }: Joining): void {
  if (alignment.edges.length - 1 !== before.columnCount) remap(before.rows, alignment.before);
  remap(after.rows, alignment.after);
  before.columnCount = alignment.edges.length - 1;
  before.columnEdges = alignment.edges;
  const [repeats, rows] = [after.rows.slice(0, repeated), after.rows.slice(repeated)];
  if (!before.rows[0].header && repeated > 0) for (const row of before.rows.slice(0, repeated)) row.header = true;
  for (const row of repeats) Object.assign(row, { header: true, layer: 'repeat' });
  for (const row of rows) delete row.header;
  for (const row of [...repeats, ...(mend ? mendSeam(before, rows) : rows)]) before.rows.push(row);
  const across = firstPlace(after).page === lastPlace(before).page ? 'column' : 'page';
  before.joins ??= [];
  before.joins.push({ across, source: before.sources.length, evidence });
  before.sources.push(...after.sources);
  if (across === 'page') before.crossPage = true;
}
