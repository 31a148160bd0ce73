// Finds where what was read as one table is two that stand side by side, or one list set in two columns.

import { defineDecision } from '../../model/decision.js';
import { countOf, groupBy, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { comparable } from '../../model/text.js';
import { isValue } from '../../text/cell-values.js';
import { boxOfDraft, type Draft, type DraftCell, isFilled } from './draft.js';
import type { Drawing } from './drawing.js';
import { type Stroke, strokesBetween } from './strokes.js';
import weights from './weights.json' with { type: 'json' };

/** The edge before column `column`, with two or more columns of text on each side. */
interface Divide {
  page: DrawnPage;
  draft: Draft;
  column: number;
  left: DraftCell[][];
  right: DraftCell[][];
  /** The horizontal strokes in and around the table. */
  strokes: Stroke[];
}

const FEWEST_ROWS = 3;
const MOST_COLUMNS = 40;
/** The rows in which a column's title is looked for. */
const TITLE_ROWS = 3;
const MOSTLY = 0.7;
/** Share of the rows in which a cell may span the divide, as a title or note does. */
const MOST_SPANNING = 0.1;
/** Points by which a rule may miss the end of the text that it runs along. */
const RULE_SLACK = 6;

const holdsValues = (column: DraftCell[]): boolean =>
  shareOf(column.slice(1), ({ lines }) => isValue(lines[0].text)) > MOSTLY;

const holdsLabels = (column: DraftCell[]): boolean =>
  column.length >= FEWEST_ROWS && shareOf(column, ({ lines }) => !isValue(lines[0].text)) > MOSTLY;

/** The text of a column's first cell, if that is near the top. */
const titleOf = ([first]: DraftCell[]): string =>
  first.top < TITLE_ROWS ? comparable(first.lines.map((line) => line.text).join('')) : '';

/** Whether the columns after the divide have the titles of those before it, from the `first` on. */
const titlesRecur = ({ left, right }: Divide, first: number): boolean =>
  right.length >= left.length &&
  left.every((column, c) => c < first || (titleOf(column) !== '' && titleOf(column) === titleOf(right[c])));

const linesOf = (columns: DraftCell[][]): Line[] => columns.flat().flatMap((cell) => cell.lines);

/** Whether each side is drawn row by row, and one wholly before the other. */
function areDrawnInTurn({ left, right }: Divide): boolean {
  const orderOf = (columns: DraftCell[][]): number[] =>
    columns.flatMap((cells) => cells.slice(1).map((cell) => cell.lines[0].words[0])).sort((a, b) => a - b);
  const follows = (a: number[], b: number[]): boolean => a[a.length - 1] < b[0];
  const isByRow = (side: DraftCell[][]): boolean => !follows(orderOf(side.slice(0, 1)), orderOf(side.slice(-1)));
  const [a, b] = [orderOf(left), orderOf(right)];
  return (follows(a, b) || follows(b, a)) && isByRow(left) && isByRow(right);
}

/** Whether rules run along each side, and more of them stop at the divide than cross it. */
function haveOwnRules({ left, right, strokes }: Divide): boolean {
  const [[start], [end]] = [linesOf(left.slice(0, 1)), linesOf(left.slice(-1))];
  const [[next], [last]] = [linesOf(right.slice(0, 1)), linesOf(right.slice(1, 2))];
  const before = countOf(strokes, ({ from, to }) => from < start.x0 + RULE_SLACK && to > end.x0 && to < next.x0 + 1);
  const after = countOf(strokes, ({ from, to }) => from > end.x1 - 1 && from < next.x0 + RULE_SLACK && to > last.x0);
  return (
    Math.min(before, after) >
    Math.max(
      1,
      countOf(strokes, ({ from, to }) => from < end.x0 && to > next.x1),
    )
  );
}

const partsTables = defineDecision({
  id: 'side-by-side',
  ...weights.sideBySide,
  locate: ({ page, draft, column }: Divide) => ({
    page: page.number,
    box: { ...boxOfDraft(draft), x0: draft.xs[column], x1: draft.xs[column + 1] },
  }),
  rejectIf: {
    cellsSpanIt: ({ draft, column }) =>
      countOf(draft.cells, (cell) => isFilled(cell) && cell.left < column && cell.right > column) >
      Math.max(1, MOST_SPANNING * draft.ys.length),
  },
  features: {
    labelsAfterValues: ({ left, right }) =>
      holdsLabels(left[0]) && holdsValues(left[left.length - 1]) && holdsLabels(right[0]) && right.some(holdsValues),
    allTitlesRecur: (divide) => titlesRecur(divide, 0),
    valueTitlesRecur: (divide) => divide.left.length > 2 && holdsLabels(divide.right[0]) && titlesRecur(divide, 1),
    twinColumns: ({ left, right }) =>
      left.length > 3 &&
      left.length === right.length &&
      [left, right].every((side) => holdsLabels(side[0]) && side.slice(1).every(holdsValues)),
    drawnInTurn: areDrawnInTurn,
    ownRules: haveOwnRules,
    emptyColumnBetween: ({ column, left }) => column > left[left.length - 1][0].right,
    rulesRunAcross: ({ draft: { xs }, column, strokes }) =>
      countOf(strokes, ({ from, to }) => from < xs[column - 1] + RULE_SLACK && to > xs[column + 1] - RULE_SLACK) > 2,
  },
});

/** The first column of the second of two tables side by side, if the draft holds such. */
export function findSecondTable(page: DrawnPage, draft: Draft, drawing: Drawing): number | undefined {
  const single = draft.cells.filter((cell) => isFilled(cell) && cell.right - cell.left === 1);
  const columns = [
    ...groupBy(
      single.sort((a, b) => a.left - b.left || a.top - b.top),
      (cell) => cell.left,
    ).values(),
  ];
  if (draft.ys.length <= FEWEST_ROWS || columns.length > MOST_COLUMNS) return undefined;
  const { y0, y1 } = boxOfDraft(draft);
  const strokes = strokesBetween(drawing.horizontal, y0 - RULE_SLACK, y1 + RULE_SLACK);
  for (let c = 2; c < columns.length - 1; c++) {
    const column = columns[c][0].left;
    const mayStartTable = holdsLabels(columns[c]) || titleOf(columns[c]) === titleOf(columns[0]);
    if (!mayStartTable) continue;
    if (partsTables.accepts({ page, draft, column, left: columns.slice(0, c), right: columns.slice(c), strokes }))
      return column;
  }
  return undefined;
}
