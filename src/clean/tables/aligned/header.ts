// Where the header of a table without a grid ends.
import { countOf, shareOf } from '../../../model/numbers.js';
import { isFullBefore } from '../line-pairs.js';
import { gapDown } from '../text-rows.js';
import { isNumber, isValue, startsLowerCase } from '../values.js';
import type { Columns, PlacedRow } from './columns.js';

const MOST_TEXT_ROWS = 9;
/** Share of a text row's cells, beside its label, that are figures in a row of data. */
const DATA_SHARE = 0.4;
/** Share of the columns that a header names. */
const NAMED_SHARE = 0.6;
/** The clear space between the lines of a title, in font sizes: usually, and at most. */
const LINE_GAP = 0.4;
const WIDEST_LINE_GAP = 0.6;

const hasLabel = (textRow: PlacedRow): boolean => textRow.entries[0].left === 0;
const isBold = (textRow: PlacedRow): boolean => textRow.entries.every((entry) => entry.line.bold);
const goesOn = (textRow: PlacedRow): boolean => startsLowerCase(textRow.entries[0].line.text);
const isData = (textRow: PlacedRow): boolean =>
  shareOf(textRow.entries.slice(Number(hasLabel(textRow))), ({ line }) => isNumber(line.text)) >= DATA_SHARE;
const isRow = (textRow: PlacedRow): boolean =>
  hasLabel(textRow) &&
  !isBold(textRow) &&
  (isData(textRow) || countOf(textRow.entries, ({ line }) => isNumber(line.text)) > 1);

function namesMostColumns({ textRows, extents }: Columns, count: number): boolean {
  const named = new Set(textRows.slice(0, count).flatMap((textRow) => textRow.entries.map((entry) => entry.left)));
  return named.size > NAMED_SHARE * (extents.length - 1);
}

/** Whether a lone line under a full row of titles is the start of a wrapped cell of the row after it. */
function opensFirstRow({ textRows, extents }: Columns, b: number): boolean {
  const [{ line, left }, ...others] = textRows[b].entries;
  const next = textRows[b + 1].entries.find((entry) => entry.left === left);
  const isLoneUnderTitles =
    b > 0 && others.length === 0 && !line.bold && textRows[b - 1].entries.length >= extents.length - 1;
  if (!isLoneUnderTitles || !next || isValue(next.line.text)) return false;
  const isNearerRow = gapDown(textRows[b], textRows[b + 1]) <= gapDown(textRows[b - 1], textRows[b]) + 0.1;
  return isNearerRow && isFullBefore(line, next.line, extents[left].x1 - extents[left].x0);
}

/** The text rows down to the first rule, or to a row of data above that rule. */
function endByRule(columns: Columns, ruled: readonly boolean[], limit: number): number | undefined {
  const { textRows } = columns;
  const underRule = ruled.findIndex((has, b) => has && b > 0 && b <= limit && namesMostColumns(columns, b));
  if (underRule < 0) return undefined;
  const row = textRows.slice(0, underRule).findIndex(isRow);
  if (row < 0) return underRule;
  // Titles may be figures too, such as ranges: then they are the last line of a header that is set close.
  const isSetClose = row === 0 ? ruled[0] && !ruled[2] : gapDown(textRows[row - 1], textRows[row]) < WIDEST_LINE_GAP;
  if (row === underRule - 1 && row === textRows.findIndex(hasLabel) && isSetClose) return underRule;
  return row > 0 && row !== textRows.findIndex(isData) ? row - Number(opensFirstRow(columns, row - 1)) : undefined;
}

/** The text rows above the first figures; no more than are bold, if the first is, but for titles under those. */
function endByContent({ textRows }: Columns, limit: number): number {
  const firstData = textRows.findIndex(isData);
  const firstPlain = textRows.findIndex((textRow) => !isBold(textRow));
  if (firstData <= 0 || firstData > limit) return firstPlain <= limit ? Math.max(0, firstPlain) : 0;
  if (firstPlain <= 0) return firstData;
  return Math.min(
    firstData,
    Math.max(
      firstPlain,
      textRows.findIndex((textRow, b) => b >= firstPlain && hasLabel(textRow)),
    ),
  );
}

/** Of `count` text rows, those above a second label or the title of a first section. */
function endAboveLabels(columns: Columns, count: number): number {
  const { textRows } = columns;
  const stub = textRows.findIndex(hasLabel);
  for (let b = stub + 1; b > 0 && b < count; b++) {
    const wraps = goesOn(textRows[b]) || (isBold(textRows[b]) && gapDown(textRows[b - 1], textRows[b]) < LINE_GAP);
    if (hasLabel(textRows[b]) && !wraps && namesMostColumns(columns, b)) return b;
  }
  const isSectionTitle = (b: number): boolean =>
    textRows[b].entries.length === 1 &&
    hasLabel(textRows[b]) &&
    !goesOn(textRows[b]) &&
    gapDown(textRows[b - 1], textRows[b]) > -0.1;
  let end = count;
  while (end > 1 && isSectionTitle(end - 1)) end--;
  return end > 1 && opensFirstRow(columns, end - 1) ? end - 1 : end;
}

/** How many text rows the header takes. `ruled[b]` says whether a rule crosses the table above text row `b`. */
export function countHeaderTextRows(columns: Columns, ruled: readonly boolean[]): number {
  const [first] = columns.textRows;
  const isRestOfRow = first.entries.length === 1 && goesOn(first) && !isBold(first) && !ruled[0];
  if (isRestOfRow) return 0;
  const limit = Math.min(MOST_TEXT_ROWS, columns.textRows.length - 1);
  return endByRule(columns, ruled, limit) ?? endAboveLabels(columns, endByContent(columns, limit));
}
