// Splits a file's rows into reports.
import { defineDecision, type Verdict } from '../../model/decision.js';
import { countOf } from '../../model/numbers.js';
import { IDENTIFYING_LABEL, ORGANISATION, PAGE_OF, SIGNING_LABEL } from '../../text/form-words.js';
import { bareLabel, fold, withoutAsides } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { linkNeighbours } from '../layout/neighbours.js';
import { isOnSheet, type Piece, piecesOf, type Row, textOfRow } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };
import { findTitles, type Title } from './titles.js';

export interface Report {
  rows: Row[];
  title?: Title;
  /** Pieces that are neither labels nor values: titles and end marks. */
  reserved: Map<Piece, 'title' | 'end'>;
  /** Why it begins where it does. */
  start: Verdict;
}

/** Rows from one place where a report may begin to the next. */
interface Section {
  rows: Row[];
  title?: Title;
  afterEnd: boolean;
  /** The first field of each key or label, folded. */
  fields: Map<string, { label: string; value: string }>;
}

interface Seam {
  report: Section;
  next: Section;
  /** Labels that both have, with the same value and with another. */
  restated: number;
  changed: number;
  /** The page number that the next section prints in its body. */
  page?: number;
}

/** Rows of letterhead and fields above a title, at most. */
const HEAD_ROWS = 8;
/** Rows at the end of a report among which its signatures are. */
const CLOSING_ROWS = 5;
/** Rows of a section whose fields are compared with another's. */
const COMPARED_ROWS = 300;
const LEAST_SCORE = 1;
const CODE = /^[A-Z\d/-]*\d{3}[A-Z\d/-]*$/;
const CONTINUED = /[(（]\s*续[表页上]?\s*\d?[)）]|[续附]页|\bcont(?:inued|'d|\.)/i;

const nameOf = (title: Title | undefined): string => fold(withoutAsides(title?.text ?? ''));
const isNewSheet = ({ report, next }: Seam): boolean =>
  isOnSheet(next.rows[0]) && next.rows[0].part !== report.rows.at(-1)?.part;
const hasSameTitle = ({ report, next }: Pick<Seam, 'report' | 'next'>): boolean =>
  nameOf(next.title) === nameOf(report.title);

const CLUES = defineDecision({
  id: 'split',
  ...weights.split,
  locate: (_subject: Seam) => ({}),
  features: {
    anotherTitle: (seam) => seam.next.title !== undefined && !hasSameTitle(seam),
    theSameTitleAgain: (seam) => seam.next.title !== undefined && hasSameTitle(seam),
    theFirstTitle: ({ report, next }) => !report.title && next.title !== undefined && report.fields.size < 3,
    aDoubtfulTitle: ({ report, next }) =>
      report.title !== undefined && next.title !== undefined && isLesser(next.title, report.title),
    aNewSheet: isNewSheet,
    aTitleAfterSignatures: ({ report, next }) =>
      report.title !== undefined && next.title !== undefined && isSigned(report),
    afterAnEndMark: ({ next }) => next.afterEnd,
    onlyAClosing: (seam) => !seam.next.title && !isNewSheet(seam) && isClosing(seam.next),
    theSameLabelsWithOtherValues: ({ changed }) => changed > 1,
    restatesTheSameFields: (seam) =>
      seam.restated > 0 && seam.changed === 0 && (!seam.next.title || hasSameTitle(seam)),
    noneOfTheSameLabels: (seam) =>
      seam.next.title !== undefined && hasSameTitle(seam) && seam.restated + seam.changed === 0 && !isNewSheet(seam),
    aTableGoesOn: (seam) => !seam.next.title && seam.changed === 0 && repeatsRow(seam),
    aFirstPage: ({ page }) => page === 1,
    aLaterPage: ({ page = 0 }) => page > 1,
    saysThatItContinues: ({ next }) => next.rows.slice(0, HEAD_ROWS).some((row) => CONTINUED.test(textOfRow(row))),
  },
});

/** A section's heading can look much like a title, but less so than the title above it. */
function isLesser(title: Title, earlier: Title): boolean {
  const { evidence } = title.verdict;
  if ('inTheProfile' in evidence || nameOf(title) === nameOf(earlier)) return false;
  return (
    title.piece.size < 0.9 * earlier.piece.size ||
    title.piece.align !== earlier.piece.align ||
    (!('wordedAsATitle' in evidence) && (title.piece.size !== earlier.piece.size || !('muchLarger' in evidence)))
  );
}

const isClosing = ({ fields }: Section): boolean =>
  countOf([...fields.values()], ({ label }) => !SIGNING_LABEL.test(label)) < 2;

const isSigned = ({ rows }: Section): boolean =>
  countOf(piecesOf(rows.slice(-CLOSING_ROWS)), ({ delimited, text }) => delimited && SIGNING_LABEL.test(fold(text))) >
  1;

function repeatsRow({ report, next }: Seam): boolean {
  const heads = new Set(next.rows.slice(0, 2).flatMap((row) => (row.pieces.length > 2 ? textOfRow(row) : [])));
  return (
    heads.size > 0 && report.rows.findLast((row) => row.pieces.length > 2 && heads.has(textOfRow(row))) !== undefined
  );
}

function fieldsOf(rows: Row[], vocabulary: Vocabulary): Section['fields'] {
  const fields: Section['fields'] = new Map();
  const isLabel = (piece: Piece): boolean => piece.delimited || vocabulary.wording(piece.text).total >= CLEAR_WORDING;
  for (const row of rows.slice(0, COMPARED_ROWS)) {
    if (PAGE_OF.test(textOfRow(row))) continue;
    row.pieces.forEach((piece, i) => {
      const next = row.pieces[i + 1];
      if (!next || !isLabel(piece) || isLabel(next)) return;
      const label = fold(bareLabel(piece.text));
      const name = vocabulary.keyOf(piece.text, null)?.name ?? label;
      if (!fields.has(name)) fields.set(name, { label, value: fold(next.text) });
    });
  }
  return fields;
}

/** The first row of the letterhead and fields that stand above a title. `floor` is the first that may be. */
function headStart(rows: readonly Row[], title: Title, floor: number, letterhead: ReadonlySet<string>): number {
  const labelsOf = (row: Row): string[] => row.pieces.flatMap((piece) => (piece.delimited ? fold(piece.text) : []));
  const isLetterhead = (row: Row): boolean =>
    letterhead.has(fold(textOfRow(row))) ||
    (labelsOf(row).length === 0 && !row.pieces[0].boxed && row.pieces[0].bold && ORGANISATION.test(textOfRow(row)));
  const isReference = ({ pieces: [label, value, other] }: Row): boolean =>
    label.delimited &&
    !other &&
    CODE.test(value?.text ?? '') &&
    (label.align === 'right' || label.row.panel.kind === 'grid');
  const isHeadField = (row: Row): boolean =>
    row.pieces.length <= 4 &&
    (isReference(row) || labelsOf(row).some((label) => letterhead.has(label) || IDENTIFYING_LABEL.test(label))) &&
    (row.gap > 0 || row.pieces[0].align === 'right' || letterhead.has(labelsOf(row)[0]));
  let start = title.at;
  for (let at = title.at - 1; at >= Math.max(floor, title.at - HEAD_ROWS); at--) {
    const row = rows[at];
    if (labelsOf(row).some((label) => SIGNING_LABEL.test(label) && !letterhead.has(label))) break;
    const isOnItsPage = row.part === rows[title.at].part;
    if (isLetterhead(row) || (at === start - 1 && isOnItsPage && (isHeadField(row) || row.furniture))) start = at;
  }
  return start;
}

/** The first row of the title's page or sheet, if only a head stands between them. */
function partStart(rows: readonly Row[], title: Title, floor: number): number | undefined {
  const { part } = rows[title.at];
  let at = title.at;
  while (at > floor && rows[at - 1].part === part) at--;
  if (at > 0 && rows[at - 1].part === part) return undefined;
  const head = rows.slice(at, title.at);
  const hasSignature = head.some((row) =>
    row.pieces.some((piece) => piece.delimited && /(?:人|员|by)$/.test(fold(piece.text))),
  );
  const isTail =
    head.length > HEAD_ROWS || hasSignature || head.some((row) => /[。]$|[a-z]{3}\.$/.test(textOfRow(row)));
  return isOnSheet(rows[title.at]) || (part > 0 && !isTail) ? at : undefined;
}

/** For each end mark, the index of the row after the last that it closes. */
function endsOf(rows: readonly Row[], vocabulary: Vocabulary, reserved: Report['reserved']): number[] {
  return rows.flatMap((row, at) => {
    const [first] = row.pieces;
    const mark = row.pieces.length <= 3 && !row.furniture ? vocabulary.endMark(textOfRow(row)) : undefined;
    if (!mark) return [];
    const opens = mark === 'opening' || first.delimited;
    if (!opens) for (const piece of row.pieces) reserved.set(piece, 'end');
    // In a table, the mark only fills the rows that are left.
    if (!opens && first.boxed && rows[at + 1]?.panel === row.panel && rows[at + 1].pieces[0].boxed) return [];
    const goesOn = (next: Row): boolean => {
      const { delimited, text, align, bold, boxed } = next.pieces[0];
      if (delimited) return SIGNING_LABEL.test(fold(text));
      return opens && next.pieces.length === 1 && next.gap === 0 && !align && !bold && boxed === first.boxed;
    };
    let end = at + 1;
    while (end < rows.length && end - at < 50 && goesOn(rows[end])) end++;
    return [end];
  });
}

function sectionsOf(rows: Row[], vocabulary: Vocabulary, reserved: Report['reserved']): Section[] {
  const titles = findTitles(rows, vocabulary);
  const ends = endsOf(rows, vocabulary, reserved);
  const head = rows.slice(0, Math.min(titles[0]?.at ?? 0, HEAD_ROWS));
  const letterhead = new Set(
    head.flatMap((row) => [
      fold(textOfRow(row)),
      ...row.pieces.flatMap((piece) => (piece.delimited ? fold(piece.text) : [])),
    ]),
  );
  letterhead.delete('');
  const starts = new Map<number, Title | undefined>([0, ...ends].map((at) => [at, undefined]));
  rows.forEach((row, at) => {
    if (at > 0 && isOnSheet(row) && row.part !== rows[at - 1].part) starts.set(at, undefined);
  });
  titles.forEach((title, i) => {
    let floor = title.at;
    const earliest = i > 0 ? titles[i - 1].at + 1 : 0;
    while (floor > earliest && !starts.has(floor)) floor--;
    const isClose = starts.has(floor) && !starts.get(floor) && floor >= earliest && title.at - floor <= HEAD_ROWS;
    const start = isClose ? floor : (partStart(rows, title, floor) ?? headStart(rows, title, floor, letterhead));
    starts.set(start, title);
    for (const piece of [title.piece, ...title.more]) reserved.set(piece, 'title');
  });
  const places = [...starts.keys()].filter((at) => at < rows.length).sort((a, b) => a - b);
  const afterEnd = new Set(ends);
  return places.map((at, i) => {
    const own = rows.slice(at, places[i + 1]);
    return { rows: own, title: starts.get(at), afterEnd: afterEnd.has(at), fields: fieldsOf(own, vocabulary) };
  });
}

function seamOf(report: Section, next: Section): Seam {
  const shared = [...next.fields].filter(([name]) => report.fields.has(name));
  const restated = countOf(shared, ([name, { value }]) => report.fields.get(name)?.value === value);
  // A page's footer counts the pages of the file, which may hold many reports; its head counts those of the report.
  const places = isOnSheet(next.rows[0])
    ? [...next.rows.slice(0, HEAD_ROWS), ...next.rows.slice(-3)]
    : next.rows.slice(0, HEAD_ROWS);
  const [page] = places.flatMap((row) =>
    row.furniture ? [] : (PAGE_OF.exec(textOfRow(row))?.slice(1).find(Boolean) ?? []),
  );
  const isOnNewPart = next.rows[0].part === 0 || next.rows[0].part !== report.rows.at(-1)?.part;
  return {
    report,
    next,
    restated,
    changed: shared.length - restated,
    page: page && isOnNewPart ? Number(page) : undefined,
  };
}

function append(report: Section, next: Section): void {
  for (const row of next.rows) report.rows.push(row);
  for (const [name, field] of next.fields) if (!report.fields.has(name)) report.fields.set(name, field);
  report.title ??= next.title;
}

/** Gives at least one report. Each has its pieces linked to their neighbours within it. */
export function splitReports(rows: Row[], vocabulary: Vocabulary): Report[] {
  linkNeighbours(rows);
  const reserved: Report['reserved'] = new Map();
  const reports: (Section & Report)[] = [];
  for (const next of sectionsOf(rows, vocabulary, reserved)) {
    const report = reports.at(-1);
    const start = report ? CLUES.weigh(seamOf(report, next)) : { total: LEAST_SCORE, evidence: {} };
    if (!report || (start.total >= LEAST_SCORE && vocabulary.profile?.split !== false)) {
      reports.push({ ...next, reserved, start });
      continue;
    }
    append(report, next);
    // A later page under the cover's title shows that what stood between them, such as a page of notes, was no report.
    const cover = reports.at(-2);
    if (
      cover?.title &&
      'aLaterPage' in start.evidence &&
      nameOf(next.title) === nameOf(cover.title) &&
      !hasSameTitle({ report, next })
    ) {
      append(cover, report);
      reports.pop();
    }
  }
  if (reports.length > 1) for (const report of reports) linkNeighbours(report.rows);
  return reports.length ? reports : [{ rows: [], reserved, start: { total: LEAST_SCORE, evidence: {} } }];
}
