// Grids that draw only some of their rows or columns: the text shows the rest.
import { union } from '../../../model/geometry.js';
import { countOf, groupBy, shareOf } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
import { findColumns, type PlacedRow, withEntries } from '../aligned/columns.js';
import { layOut } from '../aligned/layout.js';
import { groupRows } from '../aligned/rows.js';
import { boxOfCell, boxOfDraft, type Draft, type DraftCell, isFilled } from '../draft.js';
import { coverage, type Drawing, strokesBetween } from '../strokes.js';
import { attachSigns, gapDown, isSplit, phrasesOf, type TextRow, textRowsOf, withPhrases } from '../text-rows.js';
import { areTwoValues, endsWithColon, isBullet, isNumber, isValue, qualifiesValue } from '../values.js';

const FEWEST_SPLIT_LINES = 3;
/** A grid with more rows than this draws all those of plain text. */
const MOST_ROWS_IN_OUTLINE = 4;
/** Font sizes of clear space that make a blank line. */
const BLANK_LINE = 0.7;
const FULL_ROWS = 0.75;
/** Points within which a vertical rule is the frame's. */
const FRAME = 6;

function bandsIn(page: DrawnPage, cell: DraftCell): TextRow[] {
  return cell.lines.map((line) => attachSigns(page, withPhrases(line, phrasesOf(page, line))));
}

/** Whether most lines of one drawn column fall into columns of their own, with values in them. */
function hidesColumns(page: DrawnPage, draft: Draft): boolean {
  const hasPhrases = (cell: DraftCell): boolean => cell.lines.some((line) => phrasesOf(page, line).length > 1);
  return [...groupBy(draft.cells.filter(isFilled), (cell) => cell.left * draft.xs.length + cell.right).values()].some(
    (cells) => {
      if (shareOf(cells, hasPhrases) < 0.3) return false;
      const textRows = cells.flatMap((cell) => bandsIn(page, cell));
      const split = textRows.filter(
        (textRow) => isSplit(textRow) && !textRow.phrases.some(({ text }) => /[:：]$|^\p{sc=Han}$|[□☐☑☒]/u.test(text)),
      );
      if (split.length < FEWEST_SPLIT_LINES || split.length < 0.5 * textRows.length) return false;
      if (cells[0].right - cells[0].left > 1 && 2 * cells.length < draft.ys.length) return false;
      const { textRows: placed } = findColumns(page, split, union(split));
      const isRow = ({ entries }: PlacedRow): boolean =>
        entries.length > 1 && (draft.xs.length === 2 || entries.slice(1).some(({ line }) => isValue(line.text)));
      return shareOf(placed, isRow) > 0.6;
    },
  );
}

/** Whether a tall cell has a vertical rule down most of it, which rows that span the columns interrupt. */
function hasBrokenBorders(draft: Draft, { ruled }: Drawing): boolean {
  return (
    draft.ys.length - 1 <= MOST_ROWS_IN_OUTLINE &&
    draft.cells.some((cell) => {
      const { x0, y0, x1, y1 } = boxOfCell(draft, cell);
      const [line] = cell.lines;
      return (
        cell.lines.length > FEWEST_SPLIT_LINES &&
        coverage(strokesBetween(ruled.vertical, x0 + line.size, x1 - line.size), y0, y1) > 0.5
      );
    })
  );
}

const countStackedValues = ({ lines }: DraftCell): number =>
  countOf(
    lines,
    ({ text }, i) => i > 0 && areTwoValues(lines[i - 1].text, text) && !qualifiesValue(lines[i - 1].text, text),
  );

/** Whether each line of the first cell is a label, with a line of the only other cell beside it. */
const holdsPairs = (cells: DraftCell[]): boolean =>
  cells.length === 2 &&
  cells[0].lines.length === cells[1].lines.length &&
  cells[0].lines.every((line) => endsWithColon(line.text));

function hasStackedValues(cells: DraftCell[], stacks: number[], textRows: PlacedRow[]): boolean {
  const tallest = Math.max(...stacks);
  const columns = countOf(stacks, (count) => count > 0);
  const isLabelled =
    cells[0].lines.length > tallest &&
    countOf(
      textRows,
      (textRow) => textRow.entries[0].left === cells[0].left && textRow.entries.some(({ line }) => isNumber(line.text)),
    ) > tallest;
  return tallest > 1 ? columns > 1 || isLabelled : columns > 1 && isLabelled;
}

/** Whether the rows found in plain text are full enough, or far enough apart, to be more than wrapped lines. */
function areRowsOfText(rows: PlacedRow[][], columnCount: number): boolean {
  const isFull = (row: PlacedRow[]): boolean =>
    new Set(row.flatMap((textRow) => textRow.entries.map((entry) => entry.left))).size === columnCount;
  const afterBlank = countOf(
    rows,
    (row, r) => r > 0 && isFull(row) && gapDown(rows[r - 1][rows[r - 1].length - 1], row[0]) > BLANK_LINE,
  );
  const hasBullets = rows.some(([textRow]) => isBullet(textRow.entries[0].line.text[0]));
  return !hasBullets && ((columnCount > 2 && afterBlank > 1) || (rows.length > 2 && shareOf(rows, isFull) > FULL_ROWS));
}

/** The rows that the cells of one drawn row fall into, if there are several. */
function rowsWithin(page: DrawnPage, draft: Draft, cells: DraftCell[]): PlacedRow[][] | undefined {
  if (countOf(cells, (cell) => cell.lines.length > 1) < 2) return undefined;
  const stacks = cells.map(countStackedValues);
  const isOutline = draft.ys.length - 1 <= MOST_ROWS_IN_OUTLINE;
  if (!isOutline && !stacks.some(Boolean) && !holdsPairs(cells)) return undefined;
  const owners = new Map(cells.flatMap((cell) => cell.lines.map((line) => [line, cell])));
  const textRows = textRowsOf([...owners.keys()]).map((textRow) =>
    withEntries(
      textRow,
      textRow.phrases.map((line) => ({ line, left: owners.get(line)?.left ?? 0, right: owners.get(line)?.right ?? 1 })),
    ),
  );
  const hasValues = holdsPairs(cells) || hasStackedValues(cells, stacks, textRows);
  if (!hasValues && !isOutline) return undefined;
  const extents = draft.xs.slice(1).map((x1, c) => ({ x0: draft.xs[c] + textRows[0].size, x1 }));
  const rows = groupRows(page, textRows, [], extents);
  return hasValues || areRowsOfText(rows, cells.length) ? rows : undefined;
}

function addHiddenRows(page: DrawnPage, draft: Draft): void {
  const flat = groupBy(
    draft.cells.filter((cell) => cell.bottom - cell.top === 1),
    (cell) => cell.top,
  );
  const cuts = draft.ys.slice(1).map((_, r) =>
    rowsWithin(
      page,
      draft,
      (flat.get(r) ?? []).filter(isFilled).sort((a, b) => a.left - b.left),
    ),
  );
  if (!cuts.some(Boolean)) return;
  const ys: number[] = [];
  const renumbered = draft.ys.map((y, r) => {
    const number = ys.push(y) - 1;
    for (const [textRow] of cuts[r]?.slice(1) ?? []) ys.push(textRow.y0);
    return number;
  });
  draft.ys = ys;
  draft.cells = draft.cells.flatMap((cell) => {
    const rows = cell.bottom - cell.top === 1 ? cuts[cell.top] : undefined;
    const [top, bottom] = [renumbered[cell.top], renumbered[cell.bottom]];
    if (!rows) return [{ ...cell, top, bottom }];
    return rows.map((textRows, r) => ({
      ...cell,
      top: top + r,
      bottom: top + r + 1,
      lines: textRows.flatMap((textRow) =>
        textRow.entries.filter((entry) => entry.left === cell.left).map((entry) => entry.line),
      ),
    }));
  });
}

/** The whole table; undefined if no rule parts its columns, since its text then shows better than its frame where it ends. */
export function recut(page: DrawnPage, draft: Draft, drawing: Drawing): Draft | undefined {
  if (
    draft.cells.some((cell) => cell.lines.some((line) => line.turn !== 0)) ||
    !(hidesColumns(page, draft) || hasBrokenBorders(draft, drawing))
  ) {
    addHiddenRows(page, draft);
    return draft;
  }
  const { x0, y0, x1, y1 } = boxOfDraft(draft);
  if (coverage(strokesBetween(drawing.ruled.vertical, x0 + FRAME, x1 - FRAME), y0, y1) === 0) return undefined;
  const phrases = draft.cells.flatMap((cell) => bandsIn(page, cell).flatMap((textRow) => textRow.phrases));
  return layOut(page, textRowsOf(phrases), drawing, boxOfDraft(draft)).draft;
}
