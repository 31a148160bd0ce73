// Cuts a file's rows wherever a report may begin: at a title's letterhead, at a new sheet, and after an end mark.
import { IDENTIFYING_LABEL, ORGANISATION, SIGNING_LABEL } from '../../text/form-words.js';
import { bareLabel, fold } from '../../text/labels.js';
import { pageNumberIn } from '../../text/page-numbers.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isInGrid, isOnSheet, type Piece, type Row, textOfRow } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from './report.js';
import { endsAsSentence, findTitles, type Title } from './titles.js';

/** The rows from one place where a report may begin to the next. */
export interface Section {
  rows: Row[];
  title?: Title;
  afterEnd: boolean;
  /** The first field of each key or label, folded, and whether it is among the section's opening rows. */
  fields: Map<string, { label: string; value: string; opening: boolean }>;
}

/** Rows of letterhead and fields above a title, at most. */
export const HEAD_ROWS = 8;
/** Rows of a section whose fields are compared with another's. */
const COMPARED_ROWS = 300;
/** Rows at its start, among which a report says what it is about. */
const OPENING_ROWS = 16;
/** Rows of signatures or of a closing passage that an end mark keeps with it, at most. */
const MOST_CLOSING_ROWS = 50;

/** In the row of a field above a title, and in that of an end mark. */
const MOST_PIECES = { headField: 4, endMark: 3 };
const REFERENCE_CODE = /^[A-Z\d/-]*\d{3}[A-Z\d/-]*$/;

const delimitedLabelsOf = (row: Row): string[] =>
  row.pieces.flatMap((piece) => (piece.delimited ? fold(piece.text) : []));

/** A rough reading of the fields, good enough to tell whether two sections have the same. */
function fieldsOf(rows: Row[], vocabulary: Vocabulary): Section['fields'] {
  const fields: Section['fields'] = new Map();
  const isLabel = (piece: Piece): boolean => piece.delimited || vocabulary.wording(piece.text) >= CLEAR_WORDING;
  for (const [at, row] of rows.slice(0, COMPARED_ROWS).entries()) {
    const hasPageNumber = pageNumberIn(textOfRow(row)) !== undefined;
    row.pieces.forEach((piece, i) => {
      const next = row.pieces[i + 1];
      if (!next || !isLabel(piece) || isLabel(next)) return;
      const label = fold(bareLabel(piece.text));
      if (hasPageNumber && /page|页/.test(label + fold(next.text))) return;
      const name = vocabulary.keyOf(piece.text, null)?.name ?? label;
      if (!fields.has(name)) fields.set(name, { label, value: fold(next.text), opening: at < OPENING_ROWS });
    });
  }
  return fields;
}

/** Whether a row is a line of the file's first letterhead, or a firm's name in bold. */
function isLetterhead(row: Row, letterhead: ReadonlySet<string>): boolean {
  const [{ boxed, bold }] = row.pieces;
  const text = textOfRow(row);
  return (
    letterhead.has(fold(text)) || (delimitedLabelsOf(row).length === 0 && !boxed && bold && ORGANISATION.test(text))
  );
}

/** Whether a row gives a report's number or the like, set apart from the rows above it. */
function isHeadField(row: Row, letterhead: ReadonlySet<string>): boolean {
  const [first, second, third] = row.pieces;
  const labels = delimitedLabelsOf(row);
  const isReference =
    first.delimited &&
    !third &&
    REFERENCE_CODE.test(second?.text ?? '') &&
    (first.align === 'right' || isInGrid(first));
  const identifies = isReference || labels.some((label) => letterhead.has(label) || IDENTIFYING_LABEL.test(label));
  return (
    row.pieces.length <= MOST_PIECES.headField &&
    identifies &&
    (row.gap > 0 || first.align === 'right' || letterhead.has(labels[0]))
  );
}

/** The first row of the letterhead and fields that stand above a title. `floor` is the first that may be. */
function headStart(rows: readonly Row[], title: Title, floor: number, letterhead: ReadonlySet<string>): number {
  let start = title.at;
  for (let at = title.at - 1; at >= Math.max(floor, title.at - HEAD_ROWS); at--) {
    const row = rows[at];
    if (delimitedLabelsOf(row).some((label) => SIGNING_LABEL.test(label) && !letterhead.has(label))) break;
    const adjoins = at === start - 1 && row.part === rows[title.at].part;
    if (isLetterhead(row, letterhead) || (adjoins && (isHeadField(row, letterhead) || row.furniture))) start = at;
  }
  return start;
}

/**
 * Where a title repeats the file's first: the start of as many lines above it as that has, if they are
 * set apart or name a firm.
 */
function likeHeadStart(rows: readonly Row[], title: Title, first: Title, floor: number): number {
  const start = title.at - first.at;
  if (title.text !== first.text || first.at > HEAD_ROWS || start <= floor) return title.at;
  const isAlike = ({ pieces, part }: Row, i: number): boolean =>
    part === rows[title.at].part &&
    pieces.length === rows[i].pieces.length &&
    (['size', 'bold', 'align', 'boxed', 'delimited'] as const).every(
      (name) => pieces[0][name] === rows[i].pieces[0][name],
    );
  const isApart = rows[start].gap > 0 || [rows[0], rows[start]].every((row) => ORGANISATION.test(textOfRow(row)));
  return isApart && rows.slice(start, title.at).every(isAlike) ? start : title.at;
}

/** The first row of the title's page or sheet, unless what stands between them ends the report before. */
function partStart(rows: readonly Row[], title: Title, floor: number): number | undefined {
  const { part } = rows[title.at];
  let at = title.at;
  while (at > floor && rows[at - 1].part === part) at--;
  if (at > 0 && rows[at - 1].part === part) return undefined;
  const between = rows.slice(at, title.at);
  const isSigned = between.flatMap(delimitedLabelsOf).some((label) => /(?:人|员|by)$/.test(label));
  const hasSentence = between.some(endsAsSentence);
  const endsEarlierReport = between.length > HEAD_ROWS || isSigned || hasSentence;
  return isOnSheet(rows[title.at]) || (part > 0 && !endsEarlierReport) ? at : undefined;
}

/** For each end mark, the index of the first row after it and after the signatures or passage that go with it. */
function endsOf(rows: readonly Row[], vocabulary: Vocabulary, reserved: Report['reserved']): number[] {
  return rows.flatMap((row, at) => {
    const [first] = row.pieces;
    const mark =
      row.pieces.length <= MOST_PIECES.endMark && !row.furniture ? vocabulary.endMark(textOfRow(row)) : undefined;
    if (!mark) return [];
    const opensPassage = mark === 'opening' || first.delimited;
    if (!opensPassage) for (const piece of row.pieces) reserved.set(piece, 'end');
    // In a table, the mark only fills the rows that are left.
    if (!opensPassage && first.boxed && rows[at + 1]?.panel === row.panel && rows[at + 1].pieces[0].boxed) return [];
    const goesWithMark = (next: Row): boolean => {
      const { delimited, text, align, bold, boxed } = next.pieces[0];
      if (delimited) return SIGNING_LABEL.test(fold(text));
      return opensPassage && next.pieces.length === 1 && next.gap === 0 && !align && !bold && boxed === first.boxed;
    };
    let end = at + 1;
    while (end < rows.length && end - at < MOST_CLOSING_ROWS && goesWithMark(rows[end])) end++;
    return [end];
  });
}

/** Cuts the rows into sections, and adds the pieces of titles and end marks to `reserved`. */
export function sectionsOf(rows: Row[], vocabulary: Vocabulary, reserved: Report['reserved']): Section[] {
  const titles = findTitles(rows, vocabulary);
  const ends = new Set(endsOf(rows, vocabulary, reserved));
  const head = rows.slice(0, Math.min(titles[0]?.at ?? 0, HEAD_ROWS));
  const letterhead = new Set(head.flatMap((row) => [fold(textOfRow(row)), ...delimitedLabelsOf(row)]).filter(Boolean));
  const starts = new Map<number, Title | undefined>([0, ...ends].map((at) => [at, undefined]));
  rows.forEach((row, at) => {
    if (at > 0 && isOnSheet(row) && row.part !== rows[at - 1].part) starts.set(at, undefined);
  });
  titles.forEach((title, i) => {
    let floor = title.at;
    const earliest = i > 0 ? titles[i - 1].at + 1 : 0;
    while (floor > earliest && !starts.has(floor)) floor--;
    const followsStart = starts.has(floor) && !starts.get(floor) && title.at - floor <= HEAD_ROWS;
    const above = Math.min(headStart(rows, title, floor, letterhead), likeHeadStart(rows, title, titles[0], floor));
    starts.set(followsStart ? floor : (partStart(rows, title, floor) ?? above), title);
    for (const piece of [title.piece, ...title.more]) reserved.set(piece, 'title');
  });
  const places = [...starts.keys()].filter((at) => at < rows.length).sort((a, b) => a - b);
  return places.map((at, i) => {
    const own = rows.slice(at, places[i + 1]);
    return { rows: own, title: starts.get(at), afterEnd: ends.has(at), fields: fieldsOf(own, vocabulary) };
  });
}
