// Decides whether a text row is past the end of the table above it.

import { defineDecision } from '../../../model/decision.js';
import { type Box, overlapX, widthOf } from '../../../model/geometry.js';
import { countOf, flatMap, shareOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isCaptionStart, isNoteStart, isUnitNote } from '../../../text/captions.js';
import { endsWithColon, isNumber, isValue, isYear } from '../../../text/cell-values.js';
import { isContinuationMark } from '../../../text/continued.js';
import { headingNumber } from '../../../text/section-numbers.js';
import { endsSentence, pointsAhead } from '../../../text/sentences.js';
import { areAligned } from '../line-pairs.js';
import { gapDown, isBoldRow, isSplit, sharedGaps, type TextRow, textOfRow } from '../text-rows.js';
import weights from '../weights.json' with { type: 'json' };

export type Fit = 'row' | 'spanning' | 'other';

/** A text row, and the table as far as it has been found. */
export interface NextRow {
  row: TextRow;
  /** The table's rows with several phrases, and their box. */
  table: TextRow[];
  box: Box;
  /** The last few of those. */
  recent: TextRow[];
  /** Whether the row has gaps where those have them, or else a phrase across their columns. */
  fit: Fit;
  /** How many of the last few text rows since those have such a phrase. */
  spanningAbove: number;
  /** Since then, in font sizes: the widest gap, and the widest with no rule in it. */
  widestGap: number;
  widestClearGap: number;
  /** Whether since then there was a small heading, or one rule closed the table and another opened something. */
  isClosed: boolean;
  /** Whether since then there was a lone line in bold and in larger type. */
  followsHeading: boolean;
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
export const BOLD_HEADING_SIZE = 1.1;
/** Text that is this many times smaller is a note or a footer. */
const SMALL_PRINT = 1.1;
/** Lone lines across the columns, such as the titles of sections, that may follow each other. */
const MOST_SPANNING_LINES = 2;
/** How many of the table's last rows a new one is compared with. */
export const RECENT_ROWS = 3;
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
export function bridges({ x0, x1 }: Line, { phrases }: TextRow): boolean {
  let overlapping = 0;
  for (let i = 0; i < phrases.length; i++) if (Math.min(x1, phrases[i].x1) > Math.max(x0, phrases[i].x0)) overlapping++;
  return overlapping > 1;
}

const linesUp = (a: TextRow, b: TextRow): boolean =>
  2 * sharedGaps(a, b) >= Math.min(a.phrases.length, b.phrases.length) - 1 ||
  (!a.phrases.some((phrase) => bridges(phrase, b)) && !b.phrases.some((phrase) => bridges(phrase, a)));

export function fitOf(row: TextRow, recent: TextRow[]): Fit {
  if (isSplit(row) && recent.some((other) => linesUp(other, row))) return 'row';
  return row.phrases.some((phrase) => recent.every((other) => bridges(phrase, other))) ? 'spanning' : 'other';
}

/** Whether half the row's phrases after its first stand under the table's, edge to edge or middle to middle. */
function keepsColumns({ recent, row }: NextRow): boolean {
  const above = flatMap(recent, (other) => other.phrases);
  const isUnder = (phrase: Line): boolean => above.some((other) => areAligned(phrase, other, ALIGNED * phrase.size));
  return 2 * countOf(row.phrases.slice(1), isUnder) >= row.phrases.length - 1;
}

/** Whether the row has titles where the table's last row has numbers. */
function hasTitlesUnderNumbers({ table, recent, row }: NextRow): boolean {
  const isTitle = ({ text }: Line, i: number): boolean => i === 0 || !isValue(text) || isYear(text);
  if (!isSplit(row) || !row.phrases.every(isTitle) || !hasNumbers(recent[recent.length - 1])) return false;
  // One number in a table of text, such as a telephone number, makes no column of numbers.
  if (table.length > RECENT_ROWS && countOf(table, hasNumbers) < 2) return false;
  const titles = row.phrases.slice(1);
  const numbers = flatMap(recent, ({ phrases }) => phrases.filter(({ text }) => isNumber(text)));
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

/** Whether the row is bold titles after plain rows: under a heading, between rules in other columns, or more of them. */
function hasTitlesOfAnotherTable(step: NextRow): boolean {
  const { table, row, widestGap, followsHeading, isFramed } = step;
  if (table.length < 2 || !isSplit(row) || !isBoldRow(row) || isBoldRow(table[table.length - 1])) return false;
  if (row.phrases.some(({ text }) => isValue(text))) return false;
  const isWider = widestGap > ALIGNED && table.every((other) => other.phrases.length < row.phrases.length);
  return isWider || followsHeading || (isFramed && !keepsColumns(step));
}

/** Whether, after a wide gap, the row has over twice the phrases of any before, and those are not just its header. */
function hasManyMoreColumns(step: NextRow): boolean {
  const { table, row, widestGap } = step;
  if (table.length < 2 || widestGap <= LOOSE_ROW_GAP) return false;
  const isFarWider = table.every((other) => 2 * other.phrases.length < row.phrases.length);
  return isFarWider && (table.length > RECENT_ROWS || !keepsColumns(step));
}

/** Whether the row is a full line or a sentence across the columns, even one with a stretched space in it. */
function isRunningText({ table, row, box, fit, isFramed }: NextRow): boolean {
  const last = table[table.length - 1];
  if (isFramed || (fit !== 'spanning' && row.size <= last.size)) return false;
  const text = textOfRow(row);
  if (IN_BRACKETS.test(text)) return false;
  if (fit === 'spanning') return widthOf(row) > PROSE_SHARE * widthOf(box) || endsSentence(text);
  return !hasNumbers(row) && row.phrases.some((phrase) => bridges(phrase, last) && widthOf(phrase) > widthOf(box) / 2);
}

/** It has guards only: any one of them ends the table. */
export const endsTable = defineDecision({
  id: 'ends-table',
  ...weights.endsTable,
  locate: ({ row }: NextRow) => ({ page: row.phrases[0].page, box: row, text: textOfRow(row) }),
  acceptIf: {
    caption: ({ row }) => isCaptionOrNoteRow(row),
    wideGap: ({ widestGap, widestClearGap }) => widestGap > WIDEST_RULED_GAP || widestClearGap > WIDEST_SECTION_GAP,
    heading: ({ table, row, fit }) => row.size > HEADING_SIZE ** 2 * table[table.length - 1].size && fit !== 'row',
    numberedHeading: ({ recent, row, widestGap }) =>
      widestGap > LEAD_IN_GAP && isNumberedHeading(row) && countOf(recent, hasNumbers) < 2,
    runningText: isRunningText,
    leadIn: ({ row, box, widestGap }) => widestGap > LEAD_IN_GAP && isLeadIn(row, box) && pointsAhead(textOfRow(row)),
    manySpanningLines: ({ fit, spanningAbove }) => fit === 'spanning' && spanningAbove >= MOST_SPANNING_LINES,
    headerOfAnotherTable: (step) =>
      hasTitlesUnderNumbers(step) && (repeatsHeader(step) || isSetApart(step) || step.spanningAbove > 0),
    boldTitlesOfAnotherTable: hasTitlesOfAnotherTable,
    manyMoreColumns: hasManyMoreColumns,
    otherColumnsAfterBreak: (step) =>
      step.fit === 'row' &&
      (step.isClosed || step.widestClearGap > LOOSE_ROW_GAP || (step.table.length > 2 && step.spanningAbove > 0)) &&
      !keepsColumns(step),
    smallPrint: ({ table, recent, row, widestGap }) =>
      table.length > 2 &&
      widestGap > HEADER_GAP &&
      !hasNumbers(row) &&
      recent.every(({ phrases }) => phrases.every(({ size }) => size > SMALL_PRINT * row.size)),
    noNumbersAfterWideGap: ({ fit, row, widestClearGap }) =>
      widestClearGap > WIDEST_ROW_GAP && fit === 'row' && !hasNumbers(row),
    notResumed: ({ table, row, isClosed }) =>
      isClosed &&
      isSplit(row) &&
      !(hasNumbers(row) && Math.max(row.phrases.length, table[table.length - 1].phrases.length) > 2),
  },
  features: {},
});
