// Finds where the header of a table without a grid ends.
import { countOf, shareOf } from '../../../model/numbers.js';
import { endsWithColon, isMeasure, isNumber, isValue, startsMidSentence } from '../../../text/cell-values.js';
import { isFullBefore } from '../line-pairs.js';
import { gapDown } from '../text-rows.js';
import { type Columns, hasLabel, type PlacedRow } from './columns.js';

const MOST_TEXT_ROWS = 9;
/** Share of a row's cells, beside its label, that are numbers in a row of data. */
const DATA_SHARE = 0.4;
/** Share of the columns that a header names. */
const NAMED_SHARE = 0.6;
// In font sizes.
/** The clear space between the lines of a title: usually, and at most. */
const LINE_GAP = 0.4;
const WIDEST_LINE_GAP = 0.6;
const SAME_GAP = 0.1;

const isBold = (row: PlacedRow): boolean => row.entries.every((entry) => entry.line.bold);
const goesOn = (row: PlacedRow): boolean => startsMidSentence(row.entries[0].line.text);
const isLoneLabel = (row: PlacedRow): boolean => row.entries.length === 1 && hasLabel(row);
const isData = (row: PlacedRow): boolean =>
  shareOf(
    row.entries.slice(Number(hasLabel(row))),
    ({ line }) => isNumber(line.text) || (!line.bold && isMeasure(line.text) && row.entries.length === 2),
  ) >= DATA_SHARE;
const isLabelledData = (row: PlacedRow): boolean =>
  hasLabel(row) && !isBold(row) && (isData(row) || countOf(row.entries, ({ line }) => isNumber(line.text)) > 1);

/** Whether the first `count` text rows have text in most columns. */
function nameMostColumns({ textRows, extents }: Columns, count: number): boolean {
  const named = new Set(textRows.slice(0, count).flatMap((row) => row.entries.map((entry) => entry.left)));
  return named.size > NAMED_SHARE * (extents.length - 1);
}

/** Whether text row `r` is a lone line under a full row of titles, and starts a wrapped cell of the row after it. */
function opensFirstRow({ textRows, extents }: Columns, r: number): boolean {
  const [above, row, below] = [textRows[r - 1], textRows[r], textRows[r + 1]];
  const [{ line, left }] = row.entries;
  const next = below.entries.find((entry) => entry.left === left)?.line;
  if (r === 0 || row.entries.length > 1 || line.bold || above.entries.length < extents.length - 1) return false;
  if (!next || isValue(next.text) || gapDown(row, below) > gapDown(above, row) + SAME_GAP) return false;
  return isFullBefore(line, next, extents[left].x1 - extents[left].x0);
}

/** Counts the text rows above the first rule, or above a row of data that comes before that rule. */
function countByRule(columns: Columns, ruled: readonly boolean[], limit: number): number | undefined {
  const { textRows } = columns;
  const underRule = ruled.findIndex((has, r) => has && r > 0 && r <= limit && nameMostColumns(columns, r));
  if (underRule < 0) return undefined;
  const above = textRows.slice(0, underRule);
  // Numbers are data even in bold or without a label, if each has a title or a number of its own above it.
  const isUnderOwnTitles = (row: PlacedRow, r: number): boolean =>
    isData(row) &&
    above
      .slice(0, r)
      .some(({ entries }) => entries.length > 1 && entries.length >= row.entries.length - Number(hasLabel(row)));
  const second = above.findIndex(isUnderOwnTitles);
  if (
    second >= 0 &&
    isData(above.find((row) => row.entries.length > 1) ?? above[0]) &&
    !above.slice(0, second).some(isBold)
  )
    return 0;
  if (second >= 0 && hasLabel(above[second]) && isBold(above[second])) return second;
  const data = above.findIndex(isLabelledData);
  // A lower tier of titles may follow the rule.
  const [next, after]: (PlacedRow | undefined)[] = [textRows[underRule], textRows[underRule + 1]];
  const isTier =
    after &&
    isLabelledData(after) &&
    next.entries.length > 1 &&
    !hasLabel(next) &&
    !next.entries.some(({ line }) => isNumber(line.text));
  if (data < 0) return underRule + Number(Boolean(isTier));
  // Titles may be numbers too, such as ranges: then they are the last line of a header that is set close.
  const isClose = data === 0 ? ruled[0] && !ruled[2] : gapDown(textRows[data - 1], textRows[data]) < WIDEST_LINE_GAP;
  // Plain numbers under bold titles, and amounts of money, are data even if the first stripe begins below them.
  const areValues =
    data > 0 && (isBold(textRows[data - 1]) || textRows[data].entries.some(({ line }) => /^\p{Sc} /u.test(line.text)));
  if (data === underRule - 1 && data === textRows.findIndex(hasLabel) && isClose && !areValues) return underRule;
  return data > 0 && data !== textRows.findIndex(isData) ? data - Number(opensFirstRow(columns, data - 1)) : undefined;
}

/** Counts the text rows above the first numbers. If the table starts in bold, stops at the first plain row with a label. */
function countByContent({ textRows }: Columns, limit: number): number {
  const firstData = textRows.findIndex((row, r) => isData(row) && (r > 0 || row.entries.length > 1));
  const firstPlain = textRows.findIndex((row) => !isBold(row));
  if (firstData <= 0 || firstData > limit) return firstPlain <= limit ? Math.max(0, firstPlain) : 0;
  if (firstPlain <= 0) return firstData;
  const firstLabelled = textRows.findIndex((row, r) => r >= firstPlain && hasLabel(row));
  return Math.min(firstData, Math.max(firstPlain, firstLabelled));
}

/** Of the first `count` text rows, counts those above a second label or the title of a first section. */
function countAboveLabels(columns: Columns, count: number): number {
  const { textRows } = columns;
  const gapAbove = (r: number): number => (r > 0 ? gapDown(textRows[r - 1], textRows[r]) : 0);
  for (let r = textRows.findIndex(hasLabel) + 1; r > 0 && r < count; r++) {
    const wraps = goesOn(textRows[r]) || (isBold(textRows[r]) && gapAbove(r) < LINE_GAP);
    if (hasLabel(textRows[r]) && !wraps && nameMostColumns(columns, r)) return r;
  }
  let end = count;
  while (end > 0 && isLoneLabel(textRows[end - 1]) && !goesOn(textRows[end - 1]) && gapAbove(end - 1) > -SAME_GAP)
    end--;
  return end > 1 && opensFirstRow(columns, end - 1) ? end - 1 : end;
}

/** How many text rows the header takes. `ruled[r]` says whether a rule crosses the table above text row `r`. */
export function countHeaderTextRows(columns: Columns, ruled: readonly boolean[]): number {
  const { textRows } = columns;
  const [first] = textRows;
  const isRestOfRow = first.entries.length === 1 && goesOn(first) && !isBold(first) && !ruled[0];
  if (isRestOfRow) return 0;
  const limit = Math.min(MOST_TEXT_ROWS, textRows.length - 1);
  const count = countByRule(columns, ruled, limit) ?? countAboveLabels(columns, countByContent(columns, limit));
  // The first stripe may begin under the title of the first section.
  const last = textRows[count - 1];
  return count - Number(count > 0 && last.entries.length === 1 && endsWithColon(last.entries[0].line.text));
}
