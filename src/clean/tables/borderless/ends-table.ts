// Decides whether a text row is past the end of the table above it.

import { defineDecision } from '../../../model/decision.js';
import { type Box, overlapX, widthOf } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isCaptionStart, isNoteStart, isUnitNote } from '../../../text/captions.js';
import { endsWithColon, isNumber, isValue, isYear } from '../../../text/cell-values.js';
import { isContinuationMark } from '../../../text/continued.js';
import { headingNumber } from '../../../text/section-numbers.js';
import { endsSentence, pointsAhead } from '../../../text/sentences.js';
import { areAligned } from '../line-pairs.js';
import { gapDown, isBoldRow, isSplit, sharedGaps, type TextRow, textOfRow } from '../text-rows.js';
import weights from '../weights.json' with { type: 'json' };

/** A text row, and the table as far as it has been found. */
export interface NextRow {
  row: TextRow;
  /** The table's rows with several phrases, and their box. */
  table: TextRow[];
  box: Box;
  /** The text rows since the last of those. */
  between: TextRow[];
  /** Since then, in font sizes: the widest gap, and the widest with no rule in it. */
  widestGap: number;
  widestClearGap: number;
  /** Whether since then there was a small heading, or one rule closed the table and another opened something. */
  isClosed: boolean;
  /** Whether the row has a rule close above it and one below. */
  isFramed: boolean;
}

// In font sizes.
const LOOSE_ROW_GAP = 1.8;
export const WIDEST_ROW_GAP = 2.6;
/** The widest gap within a table, without a rule in it and with one. Financial statements space out their sections. */
const WIDEST_SECTION_GAP = 5;
const WIDEST_RULED_GAP = 6;
/** The gap above another table's header: at least, and beyond the usual gap between rows. */
const HEADER_GAP = 0.9;
const EXTRA_GAP = 0.45;
const ALIGNED = 1.2;
const LEAD_IN_WIDTH = 28;
const LEAD_IN_GAP = 0.75;
/** Text that is this many times the size of the rows is no part of them. */
export const HEADING_SIZE = 1.25;
/** Text that is this many times smaller is a note or a footer. */
const SMALL_PRINT = 1.1;
/** Lone lines across the columns, such as the titles of sections, that may follow each other. */
const MOST_SPANNING_LINES = 2;
/** How many of the table's last rows a new one is compared with. */
const RECENT_ROWS = 3;
/** Share of the table's width from which a lone line is running text. */
export const PROSE_SHARE = 0.85;

/** A row with more phrases is never a caption. */
const MOST_CAPTION_PHRASES = 3;
/** The share of the table's width that a sentence which introduces another takes at least. */
const LEAD_IN_SHARE = 1 / 3;

/** A note on units, such as (in millions), which belongs to the header. */
const IN_BRACKETS = /^[(（].*[)）]$/;

export const hasNumbers = (row: TextRow): boolean => row.phrases.some((phrase, i) => i > 0 && isNumber(phrase.text));

export function isCaptionOrNoteRow(row: TextRow): boolean {
  const count = row.phrases.length;
  if (count > MOST_CAPTION_PHRASES || (count > 2 && hasNumbers(row))) return false;
  const text = textOfRow(row);
  if (isUnitNote(row.phrases[count - 1].text)) return true;
  return isCaptionStart(text) || isNoteStart(text) || (count < MOST_CAPTION_PHRASES && isContinuationMark(text));
}

export const isNumberedHeading = (row: TextRow): boolean =>
  !isSplit(row) &&
  row.phrases[0].bold &&
  headingNumber(row.phrases[0].text) !== undefined &&
  /\p{L}{2}/u.test(row.phrases[0].text);

/** Whether a row is a long sentence that ends in a colon, such as introduces a table. */
export const isLeadIn = (row: TextRow, box: Box): boolean =>
  !isSplit(row) &&
  endsWithColon(row.phrases[0].text) &&
  widthOf(row) > Math.max(LEAD_IN_WIDTH * row.size, LEAD_IN_SHARE * widthOf(box));

/** Whether a phrase reaches over a whole gap of a row. */
export const bridges = (phrase: Line, row: TextRow): boolean =>
  countOf(row.phrases, (other) => overlapX(phrase, other) > 0) > 1;

const linesUp = (a: TextRow, b: TextRow): boolean =>
  2 * sharedGaps(a, b) >= Math.min(a.phrases.length, b.phrases.length) - 1 ||
  (!a.phrases.some((phrase) => bridges(phrase, b)) && !b.phrases.some((phrase) => bridges(phrase, a)));

/** Whether the text row has gaps where the table's last rows have them. */
export const isRowOf = (table: TextRow[], row: TextRow): boolean =>
  isSplit(row) && table.slice(-RECENT_ROWS).some((other) => linesUp(other, row));

const spansColumns = (table: TextRow[], row: TextRow): boolean =>
  !isRowOf(table, row) &&
  row.phrases.some((phrase) => table.slice(-RECENT_ROWS).every((other) => bridges(phrase, other)));

const countSpanning = ({ table, between }: NextRow): number => countOf(between, (row) => spansColumns(table, row));

/** Whether half the row's phrases after its first stand under the table's, edge to edge or middle to middle. */
function keepsColumns({ table, row }: NextRow): boolean {
  const recent = table.slice(-RECENT_ROWS).flatMap((other) => other.phrases);
  const isUnder = (phrase: Line): boolean => recent.some((other) => areAligned(phrase, other, ALIGNED * phrase.size));
  return 2 * countOf(row.phrases.slice(1), isUnder) >= row.phrases.length - 1;
}

/** Whether the row has titles where the table's last row has numbers. */
function hasTitlesUnderNumbers({ table, row }: NextRow): boolean {
  const titles = row.phrases.slice(1);
  if (
    !isSplit(row) ||
    !hasNumbers(table[table.length - 1]) ||
    titles.some(({ text }) => isValue(text) && !isYear(text))
  )
    return false;
  const numbers = table.slice(-RECENT_ROWS).flatMap(({ phrases }) => phrases.filter(({ text }) => isNumber(text)));
  return shareOf(titles, (title) => numbers.some((number) => overlapX(title, number) > -title.size)) >= 0.5;
}

/** Whether the gap above the row is clearly wider than those between the table's last rows. */
function isSetApart({ table, widestGap }: NextRow): boolean {
  const recent = table.slice(-2 * RECENT_ROWS);
  const usualGap = Math.min(1, ...recent.slice(1).map((row, i) => gapDown(recent[i], row)));
  return widestGap > Math.max(HEADER_GAP, usualGap + EXTRA_GAP);
}

function repeatsHeader({ table, row }: NextRow): boolean {
  const endOf = ({ phrases }: TextRow): string =>
    phrases
      .slice(phrases.length > 2 ? -2 : 0)
      .map(({ text }) => text)
      .join();
  return table.slice(0, 2).some((header) => endOf(header) === endOf(row));
}

/** Whether the row is a full line or a sentence across the columns, even one with a stretched space in it. */
function isRunningText({ table, row, box, isFramed }: NextRow): boolean {
  const text = textOfRow(row);
  if (isFramed || IN_BRACKETS.test(text)) return false;
  if (spansColumns(table, row)) return widthOf(row) > PROSE_SHARE * widthOf(box) || endsSentence(text);
  const last = table[table.length - 1];
  return (
    row.size > last.size &&
    !hasNumbers(row) &&
    row.phrases.some((phrase) => bridges(phrase, last) && widthOf(phrase) > widthOf(box) / 2)
  );
}

/** It has guards only: any one of them ends the table. */
export const endsTable = defineDecision({
  id: 'ends-table',
  ...weights.endsTable,
  locate: ({ row }: NextRow) => ({ page: row.phrases[0].page, box: row, text: textOfRow(row) }),
  acceptIf: {
    caption: ({ row }) => isCaptionOrNoteRow(row),
    wideGap: ({ widestGap, widestClearGap }) => widestGap > WIDEST_RULED_GAP || widestClearGap > WIDEST_SECTION_GAP,
    heading: ({ table, row }) => row.size > HEADING_SIZE ** 2 * table[table.length - 1].size && !isRowOf(table, row),
    numberedHeading: ({ table, row, widestGap }) =>
      widestGap > LEAD_IN_GAP && isNumberedHeading(row) && countOf(table.slice(-RECENT_ROWS), hasNumbers) < 2,
    runningText: isRunningText,
    leadIn: ({ row, box, widestGap }) => widestGap > LEAD_IN_GAP && isLeadIn(row, box) && pointsAhead(textOfRow(row)),
    manySpanningLines: (step) => spansColumns(step.table, step.row) && countSpanning(step) >= MOST_SPANNING_LINES,
    headerOfAnotherTable: (step) =>
      hasTitlesUnderNumbers(step) && (repeatsHeader(step) || isSetApart(step) || countSpanning(step) > 0),
    boldTitlesOfWiderTable: ({ table, row, widestGap }) =>
      table.length > 1 &&
      widestGap > ALIGNED &&
      row.phrases.length > 2 &&
      isBoldRow(row) &&
      !row.phrases.some(({ text }) => isValue(text)) &&
      !isBoldRow(table[table.length - 1]) &&
      table.every((other) => other.phrases.length < row.phrases.length),
    otherColumnsAfterBreak: (step) =>
      isRowOf(step.table, step.row) &&
      (step.isClosed || step.widestClearGap > LOOSE_ROW_GAP || (step.table.length > 2 && countSpanning(step) > 0)) &&
      !keepsColumns(step),
    smallPrint: ({ table, row, widestGap }) =>
      table.length > 2 &&
      widestGap > HEADER_GAP &&
      !hasNumbers(row) &&
      table.slice(-RECENT_ROWS).every(({ phrases }) => phrases.every(({ size }) => size > SMALL_PRINT * row.size)),
    noNumbersAfterWideGap: ({ table, row, widestClearGap }) =>
      widestClearGap > WIDEST_ROW_GAP && isRowOf(table, row) && !hasNumbers(row),
    notResumed: ({ table, row, isClosed }) =>
      isClosed &&
      isSplit(row) &&
      !(hasNumbers(row) && Math.max(row.phrases.length, table[table.length - 1].phrases.length) > 2),
  },
  features: {},
});
