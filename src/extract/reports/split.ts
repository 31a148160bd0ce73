// Splits a file's rows into reports: each section either begins one or continues the one before.
import { defineDecision } from '../../model/decision.js';
import { countOf } from '../../model/numbers.js';
import { hasContinuedMark } from '../../text/continued.js';
import { IDENTIFYING_LABEL, SIGNING_LABEL } from '../../text/form-words.js';
import { fold, withoutAsides } from '../../text/labels.js';
import { pageNumberIn, pageNumberOfFraction } from '../../text/page-numbers.js';
import { linkNeighbours } from '../layout/neighbours.js';
import { isFreeTextOnPage, isOnSheet, piecesOf, placeOf, type Row, textOfRow } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import type { Report } from './report.js';
import { HEAD_ROWS, type Section, sectionsOf } from './sections.js';
import { MUCH_LARGER, type Title } from './titles.js';

/** The place between the report so far and the next section. */
interface Boundary {
  report: Section;
  next: Section;
  /** Labels that both have, with the same value and with another. */
  restated: number;
  changed: number;
  /** The page number that the next section prints in its body. */
  page?: number;
  /** The number in the header or footer of its page, if it begins a page. This may count the pages of many reports. */
  marginPage?: number;
}

/** Rows at the end of a report among which its signatures are, and at the end of a sheet its page number. */
const CLOSING_ROWS = 5;
const FOOT_ROWS = 3;
/** A title under this share of the size of the one before is a lesser one. */
const SMALLER = 0.9;
/** A section with fewer fields than this may be only a letterhead. */
const LEAST_FIELDS = 3;
/** And so may one with fewer rows. */
const LEAST_ROWS = 3;
/** Two sections are one standard letter if they share so much of the phrasing of their first so many rows. */
const SAME_PROSE = { share: 0.3, rows: 40 };
const WORD = /\p{sc=Han}|[^\P{L}\p{sc=Han}]+/gu;

const nameOf = (title: Title | undefined): string => fold(withoutAsides(title?.text ?? ''));
const isNewSheet = ({ report, next }: Boundary): boolean =>
  isOnSheet(next.rows[0]) && next.rows[0].part !== report.rows.at(-1)?.part;
/**
 * Whether the next section's title is the report's, or stands among the first rows of a report whose
 * title was not found.
 */
function repeatsTitle({ report, next }: Boundary): boolean {
  if (!next.title || report.title) return next.title !== undefined && nameOf(next.title) === nameOf(report.title);
  return piecesOf(report.rows.slice(0, HEAD_ROWS)).some(({ text }) => fold(text) === nameOf(next.title));
}

/**
 * Whether a title is rather a section's heading: smaller than the report's title, set otherwise, or
 * not worded as one.
 */
function isLesser({ piece, known, worded, scale }: Title, earlier: Title): boolean {
  const isAsProminent = piece.size === earlier.piece.size && scale >= MUCH_LARGER;
  const isSetOtherwise = piece.size < SMALLER * earlier.piece.size || piece.align !== earlier.piece.align;
  return !known && (isSetOtherwise || !(worded || isAsProminent));
}

const hasOnlySignatures = ({ fields }: Section): boolean =>
  countOf([...fields.values()], ({ label }) => !SIGNING_LABEL.test(label)) < 2;

const endsInSignatures = ({ rows }: Section): boolean =>
  countOf(piecesOf(rows.slice(-CLOSING_ROWS)), ({ delimited, text }) => delimited && SIGNING_LABEL.test(fold(text))) >
  1;

/** Whether the next section opens with a table's header that the report has had. */
function repeatsHeader({ report, next }: Boundary): boolean {
  const headers = new Set(next.rows.slice(0, 2).flatMap((row) => (row.pieces.length > 2 ? textOfRow(row) : [])));
  return (
    headers.size > 0 &&
    report.rows.findLast((row) => row.pieces.length > 2 && headers.has(textOfRow(row))) !== undefined
  );
}

/** Whether the fields that open the report also open the next section, with values that make it another report. */
function changesOpening({ report, next }: Boundary): boolean {
  const shared = [...next.fields].filter(([name, { opening }]) => opening && report.fields.get(name)?.opening);
  const changed = shared.filter(([name, { value }]) => report.fields.get(name)?.value !== value);
  const changesIdentity = changed.some(([, { label }]) => IDENTIFYING_LABEL.test(label));
  return changesIdentity || (changed.length > 0 && changed.length * 2 >= shared.length);
}

/**
 * Whether both sections are the same running text with other words filled in. Lines that are equal in
 * both do not count.
 */
function repeatsProse({ report, next }: Boundary): boolean {
  const lines = [report, next].map(({ rows }) =>
    rows.slice(0, SAME_PROSE.rows).flatMap((row) => (row.pieces.length > 1 || row.furniture ? [] : textOfRow(row))),
  );
  const [earlier, later] = lines.map((own, side) => {
    const text = own.filter((line) => !lines[1 - side].includes(line)).join(' ');
    const words = /。|\p{Ll}{2}\.(?: |$)/u.test(text) ? (text.match(WORD) ?? []) : [];
    return new Set(words.slice(2).map((_, i) => words.slice(i, i + 3).join(' ')));
  });
  const shared = countOf([...later], (phrase) => earlier.has(phrase));
  return shared > SAME_PROSE.share * Math.max(earlier.size, later.size);
}

const REPORT_START = defineDecision({
  id: 'report-start',
  ...weights.reportStart,
  locate: ({ next }: Boundary) => placeOf(next.title?.piece ?? next.rows[0].pieces[0]),
  features: {
    otherTitle: (b) => b.next.title !== undefined && !repeatsTitle(b),
    sameTitle: repeatsTitle,
    firstTitle: ({ report, next }) => !report.title && next.title !== undefined && report.fields.size < LEAST_FIELDS,
    lesserTitle: (b) =>
      Boolean(b.report.title && b.next.title && !repeatsTitle(b) && isLesser(b.next.title, b.report.title)),
    // Two titles at the head of one page are those of one report.
    titleJustAbove: ({ report, next }) =>
      report.title !== undefined &&
      isFreeTextOnPage(report.title.piece) &&
      report.rows.length < LEAST_ROWS &&
      report.rows[0].part === next.rows[0].part,
    newSheet: isNewSheet,
    titleAfterSignatures: ({ report, next }) => Boolean(report.title && next.title) && endsInSignatures(report),
    afterEndMark: ({ next }) => next.afterEnd,
    onlySignatures: (b) => !b.next.title && !isNewSheet(b) && hasOnlySignatures(b.next),
    sameLabelsOtherValues: ({ changed }) => changed > 1,
    sameProseOtherValues: (b) => repeatsTitle(b) && b.restated + b.changed === 0 && repeatsProse(b),
    sameFieldsAgain: (b) => b.restated > 0 && b.changed === 0 && (!b.next.title || repeatsTitle(b)),
    noSharedLabels: (b) => repeatsTitle(b) && b.restated + b.changed === 0 && !isNewSheet(b),
    tableContinues: (b) => !b.next.title && b.changed === 0 && repeatsHeader(b),
    firstPage: ({ page, marginPage }) => (page ?? marginPage) === 1,
    runningTitle: (b) => repeatsTitle(b) && (b.marginPage ?? 0) > 1 && !changesOpening(b),
    laterPage: ({ page = 0 }) => page > 1,
    saysContinued: ({ next }) => next.rows.slice(0, HEAD_ROWS).some((row) => hasContinuedMark(textOfRow(row))),
  },
});

/** The number that each page prints in its header or footer. */
function marginPagesOf(rows: readonly Row[]): Map<number, number> {
  const numbers = new Map<number, number>();
  for (const row of rows.filter(({ furniture, part }) => furniture && part > 0)) {
    const number = pageNumberIn(textOfRow(row)) ?? pageNumberOfFraction(row.pieces[row.pieces.length - 1].text);
    if (number) numbers.set(row.part, number);
  }
  return numbers;
}

function boundaryOf(report: Section, next: Section, marginPages: ReadonlyMap<number, number>): Boundary {
  const shared = [...next.fields].filter(([name]) => report.fields.has(name));
  const restated = countOf(shared, ([name, { value }]) => report.fields.get(name)?.value === value);
  const places = [...next.rows.slice(0, HEAD_ROWS), ...(isOnSheet(next.rows[0]) ? next.rows.slice(-FOOT_ROWS) : [])];
  const [page] = places.flatMap((row) => (row.furniture ? [] : (pageNumberIn(textOfRow(row)) ?? [])));
  const isOnNewPart = next.rows[0].part === 0 || next.rows[0].part !== report.rows.at(-1)?.part;
  const pages = isOnNewPart ? { page, marginPage: marginPages.get(next.rows[0].part) } : {};
  return { report, next, restated, changed: shared.length - restated, ...pages };
}

function append(report: Section, next: Section): void {
  for (const row of next.rows) report.rows.push(row);
  for (const [name, field] of next.fields)
    if (!report.fields.has(name)) report.fields.set(name, { ...field, opening: field.opening && !report.title });
  report.title ??= next.title;
}

/** Gives at least one report. Each has its pieces linked to their neighbours within it. */
export function splitReports(rows: Row[], vocabulary: Vocabulary): Report[] {
  linkNeighbours(rows);
  const reserved: Report['reserved'] = new Map();
  const [first, ...sections] = sectionsOf(rows, vocabulary, reserved);
  const startOfFile = { total: REPORT_START.threshold, evidence: {} };
  if (!first) return [{ rows: [], reserved, start: startOfFile }];
  const reports: (Section & Report)[] = [{ ...first, reserved, start: startOfFile }];
  const marginPages = marginPagesOf(rows);
  for (const next of sections) {
    const report = reports[reports.length - 1];
    const boundary = boundaryOf(report, next, marginPages);
    const start = vocabulary.profile?.split === false ? undefined : REPORT_START.weigh(boundary);
    if (start && start.total >= REPORT_START.threshold) {
      reports.push({ ...next, reserved, start });
      continue;
    }
    append(report, next);
    // A later page under the cover's title shows that what stood between them, such as a page of notes, was no report.
    const cover = reports.at(-2);
    if (
      cover?.title &&
      (boundary.page ?? 0) > 1 &&
      nameOf(next.title) === nameOf(cover.title) &&
      !repeatsTitle(boundary)
    ) {
      append(cover, report);
      reports.pop();
    }
  }
  if (reports.length > 1) for (const report of reports) linkNeighbours(report.rows);
  return reports;
}
