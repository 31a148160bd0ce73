// Cuts the rows of a grid that draws only groups of rows: the text shows the rest.
import { widthOf } from '../../../model/geometry.js';
import { countOf, flatMap, groupBy, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsWithColon, isBulletSign, isNumber } from '../../../text/cell-values.js';
import { type PlacedRow, withEntries } from '../aligned/columns.js';
import { groupRows } from '../aligned/rows.js';
import { SPARE_WIDTH } from '../cell-text.js';
import { type Draft, type DraftCell, draftOf, inRows, isFilled } from '../draft.js';
import { countStackedValues } from '../faults.js';
import { gapDown, textRowsOf } from '../text-rows.js';

/** A grid with more rows than this draws all those of plain text. */
const MOST_ROWS_IN_OUTLINE = 4;
/** Font sizes of clear space that make a blank line. */
const BLANK_LINE = 0.7;
/** Share of rows with text in every column from which they are more than wrapped lines. */
const FULL_ROWS = 0.75;

/**
 * Whether each line of the first cell is a label, with a line of the only other cell beside it. Labels end in colons,
 * or are Chinese that leaves much of its cell empty.
 */
function holdsPairs({ xs }: Draft, cells: DraftCell[]): boolean {
  const [{ lines, left, right }] = cells;
  if (cells.length !== 2 || lines.length !== cells[1].lines.length) return false;
  const isShortLabel = (line: Line, k: number): boolean =>
    /^\p{sc=Han}{2,}$/u.test(line.text) &&
    xs[right] - xs[left] - widthOf(line) > SPARE_WIDTH * line.size &&
    Math.abs(line.baseline - cells[1].lines[k].baseline) < line.size / 4;
  return lines.every((line) => endsWithColon(line.text)) || (xs.length === 3 && lines.every(isShortLabel));
}

/** Whether other cells were drawn between the first two lines of each cell, as they are between rows. */
const isDrawnByRow = (cells: DraftCell[]): boolean =>
  cells.every(({ lines: [first, second] }) => !second || second.words[0] > Math.max(...first.words) + 1);

/** Whether values are stacked in several columns, or each beside a label of its own; a stack of two needs both. */
function hasRowsOfValues(cells: DraftCell[], stacks: number[], textRows: PlacedRow[]): boolean {
  const tallest = Math.max(...stacks);
  const columns = countOf(stacks, (count) => count > 0);
  const isLabelledRow = ({ entries }: PlacedRow): boolean =>
    entries[0].left === cells[0].left && entries.some(({ line }) => isNumber(line.text));
  const isLabelled = cells[0].lines.length > tallest && countOf(textRows, isLabelledRow) > tallest;
  return tallest > 1 ? columns > 1 || isLabelled : columns > 1 && isLabelled;
}

/** Whether the rows found in plain text are full enough, or far enough apart, to be more than wrapped lines. */
function areRowsOfText(rows: PlacedRow[][], columnCount: number, fewest: number): boolean {
  const isFull = (row: PlacedRow[]): boolean =>
    new Set(row.flatMap(({ entries }) => entries.map((entry) => entry.left))).size === columnCount;
  const afterBlank = countOf(
    rows,
    (row, r) => r > 0 && isFull(row) && gapDown(rows[r - 1][rows[r - 1].length - 1], row[0]) > BLANK_LINE,
  );
  const hasBullets = rows.some(([first]) =>
    first.entries.some(({ line: { text } }) => isBulletSign(text[0]) || /^[-–] ?\p{L}/u.test(text)),
  );
  return (
    !hasBullets && ((columnCount > 2 && afterBlank > 1) || (rows.length >= fewest && shareOf(rows, isFull) > FULL_ROWS))
  );
}

/** The rows that the filled cells of one drawn row fall into, if there are several. */
function rowsWithin(page: DrawnPage, draft: Draft, cells: DraftCell[]): PlacedRow[][] | undefined {
  const stacks = cells.map(countStackedValues);
  const isOutline = draft.ys.length - 1 <= MOST_ROWS_IN_OUTLINE;
  const hasPairs = holdsPairs(draft, cells);
  const isByRow = isDrawnByRow(cells) && (cells[0].top > 0 || stacks.some(Boolean));
  if (!isOutline && !isByRow && !stacks.some(Boolean) && !hasPairs) return undefined;
  const owners = new Map(flatMap(cells, (cell) => cell.lines.map((line) => [line, cell] as const)));
  const textRows = textRowsOf([...owners.keys()]).map((row) =>
    withEntries(
      row,
      row.phrases.map((line) => ({ line, left: owners.get(line)?.left ?? 0, right: owners.get(line)?.right ?? 1 })),
    ),
  );
  const hasValues = hasPairs || (isByRow && stacks.some(Boolean)) || hasRowsOfValues(cells, stacks, textRows);
  if (!hasValues && !isOutline && !isByRow) return undefined;
  const extents = draft.xs.slice(1).map((x1, c) => ({ x0: draft.xs[c] + textRows[0].size, x1 }));
  if (hasPairs && textRows.length === cells[0].lines.length) return textRows.map((row) => [row]);
  const rows = groupRows(page, textRows, [], extents);
  return hasValues || areRowsOfText(rows, cells.length, isByRow ? 2 : 3) ? rows : undefined;
}

/** The draft with each drawn row cut into the rows that its text shows. */
export function withHiddenRows(page: DrawnPage, draft: Draft): Draft {
  const isFlat = (cell: DraftCell): boolean => cell.bottom - cell.top === 1;
  const wrapped = draft.ys.map(() => 0);
  for (const cell of draft.cells) if (cell.lines.length > 1 && isFlat(cell)) wrapped[cell.top]++;
  // Only a row with several cells of several lines can hide rows.
  const suspect = draft.cells.filter((cell) => wrapped[cell.top] > 1 && isFlat(cell) && isFilled(cell));
  const cuts = draft.ys.map((): PlacedRow[][] | undefined => undefined);
  for (const [top, cells] of groupBy(suspect, (cell) => cell.top))
    cuts[top] = rowsWithin(
      page,
      draft,
      cells.sort((a, b) => a.left - b.left),
    );
  if (!cuts.some(Boolean)) return draft;
  const ys: number[] = [];
  const renumbered = draft.ys.map((y, r) => {
    const number = ys.push(y) - 1;
    for (const [first] of cuts[r]?.slice(1) ?? []) ys.push(first.y0);
    return number;
  });
  const cells = flatMap(draft.cells, (cell) => {
    const rows = isFlat(cell) ? cuts[cell.top] : undefined;
    const [top, bottom] = [renumbered[cell.top], renumbered[cell.bottom]];
    if (!rows) return [inRows(cell, top, bottom)];
    const linesIn = (row: PlacedRow[]): Line[] =>
      flatMap(row, ({ entries }) => entries.filter(({ left }) => left === cell.left).map(({ line }) => line));
    const parts = rows.map((row, r) => inRows(cell, top + r, top + r + 1, linesIn(row)));
    // A single line below the first of the rows is centred on them, and labels them all.
    return cell.lines.length === 1 && !isFilled(parts[0]) && !isNumber(cell.lines[0].text)
      ? [inRows(cell, top, bottom)]
      : parts;
  });
  return draftOf(draft.xs, ys, cells, draft);
}
