// Finds where what was read as one table is two that stand side by side, or one list set in two columns.

import { defineDecision } from '../../model/decision.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { comparable } from '../../model/text.js';
import { isValue } from '../../text/cell-values.js';
import { boxOfDraft, type Draft, type DraftCell, isFilled } from './draft.js';
import type { Drawing } from './drawing.js';
import { type Stroke, strokesBetween } from './strokes.js';
import weights from './weights.json' with { type: 'json' };

/** The filled cells that keep to one column, from the top. */
interface TextColumn {
  cells: DraftCell[];
  /** The text of the first cell, if that is near the top. */
  title: string;
  holdsLabels: boolean;
  holdsValues: boolean;
  /** When the first and the last of the cells under the first were drawn. */
  firstDrawn: number;
  lastDrawn: number;
}

/** The edge before column `column`, with two or more columns of text on each side. */
interface Divide {
  page: DrawnPage;
  draft: Draft;
  column: number;
  left: TextColumn[];
  right: TextColumn[];
  /** The filled cells that take several columns. */
  spanning: DraftCell[];
  /** The horizontal strokes in and around the table. */
  strokes: Stroke[];
}

const FEWEST_ROWS = 3;
const FEWEST_COLUMNS = 4;
const MOST_COLUMNS = 40;
/** The rows in which a column's title is looked for. */
const TITLE_ROWS = 3;
const MOSTLY = 0.7;
/** Share of the rows in which a cell may span the divide, as a title or note does. */
const MOST_SPANNING = 0.1;
/** Points by which a rule may miss the end of the text that it runs along. */
const RULE_SLACK = 6;

function textColumnOf(cells: DraftCell[]): TextColumn {
  const [first] = cells.sort((a, b) => a.top - b.top);
  let values = 0;
  let firstDrawn = Number.POSITIVE_INFINITY;
  let lastDrawn = Number.NEGATIVE_INFINITY;
  for (let i = 1; i < cells.length; i++) {
    const { text, words } = cells[i].lines[0];
    if (isValue(text)) values++;
    firstDrawn = Math.min(firstDrawn, words[0]);
    lastDrawn = Math.max(lastDrawn, words[0]);
  }
  const labels = cells.length - values - Number(isValue(first.lines[0].text));
  return {
    cells,
    title: first.top < TITLE_ROWS ? comparable(first.lines.map((line) => line.text).join('')) : '',
    holdsLabels: cells.length >= FEWEST_ROWS && labels / cells.length > MOSTLY,
    holdsValues: values / (cells.length - 1) > MOSTLY,
    firstDrawn,
    lastDrawn,
  };
}

const holdsValues = (column: TextColumn): boolean => column.holdsValues;

/** Whether the columns after the divide have the titles of those before it, from the `first` on. */
const titlesRecur = ({ left, right }: Divide, first: number): boolean =>
  right.length >= left.length && left.every(({ title }, c) => c < first || (title !== '' && title === right[c].title));

/** Whether some columns have cells under their titles, all drawn before those of the others. */
function areDrawnBefore(some: TextColumn[], others: TextColumn[]): boolean {
  const last = Math.max(...some.map((column) => column.lastDrawn));
  const first = Math.min(...others.map((column) => column.firstDrawn));
  return last < first && Number.isFinite(first - last);
}

/** Whether each side is drawn row by row, and one wholly before the other. */
function areDrawnInTurn({ left, right }: Divide): boolean {
  const isByRow = (side: TextColumn[]): boolean => !areDrawnBefore(side.slice(0, 1), side.slice(-1));
  return (areDrawnBefore(left, right) || areDrawnBefore(right, left)) && isByRow(left) && isByRow(right);
}

/** Whether rules run along each side, and more of them stop at the divide than cross it. */
function haveOwnRules({ left, right, strokes }: Divide): boolean {
  const [start, end, next, last] = [left[0], left[left.length - 1], right[0], right[1]].map(
    ({ cells }) => cells[0].lines[0],
  );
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
    cellsSpanIt: ({ draft, column, spanning }) =>
      countOf(spanning, (cell) => cell.left < column && cell.right > column) >
      Math.max(1, MOST_SPANNING * draft.ys.length),
  },
  features: {
    labelsAfterValues: ({ left, right }) =>
      left[0].holdsLabels && left[left.length - 1].holdsValues && right[0].holdsLabels && right.some(holdsValues),
    allTitlesRecur: (divide) => titlesRecur(divide, 0),
    valueTitlesRecur: (divide) => divide.left.length > 2 && divide.right[0].holdsLabels && titlesRecur(divide, 1),
    twinColumns: ({ left, right }) =>
      left.length > 3 &&
      left.length === right.length &&
      [left, right].every((side) => side[0].holdsLabels && side.slice(1).every(holdsValues)),
    drawnInTurn: areDrawnInTurn,
    ownRules: haveOwnRules,
    emptyColumnBetween: ({ column, left }) => column > left[left.length - 1].cells[0].right,
    rulesRunAcross: ({ draft: { xs }, column, strokes }) =>
      countOf(strokes, ({ from, to }) => from < xs[column - 1] + RULE_SLACK && to > xs[column + 1] - RULE_SLACK) > 2,
  },
});

/** The first column of the second of two tables side by side, if the draft holds such. */
export function findSecondTable(page: DrawnPage, draft: Draft, drawing: Drawing): number | undefined {
  if (draft.ys.length <= FEWEST_ROWS || draft.xs.length <= FEWEST_COLUMNS) return undefined;
  const byColumn = draft.xs.map((): DraftCell[] => []);
  const spanning: DraftCell[] = [];
  for (const cell of draft.cells)
    if (isFilled(cell)) (cell.right - cell.left === 1 ? byColumn[cell.left] : spanning).push(cell);
  const used = byColumn.filter((cells) => cells.length > 0);
  if (used.length > MOST_COLUMNS) return undefined;
  const columns = used.map(textColumnOf);
  const { y0, y1 } = boxOfDraft(draft);
  const strokes = strokesBetween(drawing.horizontal, y0 - RULE_SLACK, y1 + RULE_SLACK);
  for (let c = 2; c < columns.length - 1; c++) {
    const mayStartTable = columns[c].holdsLabels || columns[c].title === columns[0].title;
    if (!mayStartTable) continue;
    const column = columns[c].cells[0].left;
    const [left, right] = [columns.slice(0, c), columns.slice(c)];
    if (partsTables.accepts({ page, draft, column, left, right, spanning, strokes })) return column;
  }
  return undefined;
}
