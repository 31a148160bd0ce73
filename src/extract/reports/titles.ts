// Finds the titles of reports.
import { defineDecision, ramp, type Verdict } from '../../model/decision.js';
import { quantile } from '../../model/numbers.js';
import { ORGANISATION, TITLE_ENDING } from '../../text/form-words.js';
import { bareLabel, fold, HAN, isNumbered, languagesOf, withoutAsides } from '../../text/labels.js';
import {
  isAlone,
  isFreeTextOnPage,
  isOnSheet,
  type Piece,
  piecesOf,
  placeOf,
  type Row,
  textOfRow,
} from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };

interface TitleCandidate {
  piece: Piece;
  /** Of a title in two languages, the first line. */
  text: string;
  /** The profile has it. */
  known: boolean;
  /** It is known, or ends as titles do: Report, Form, 证书. */
  worded: boolean;
  /** Its size over that of the body; 1 if unknown. */
  scale: number;
  /** Among the first rows of a page, a sheet or the file. */
  nearTop: boolean;
  /** No text of the file is larger, but for the names of organisations. */
  isLargest: boolean;
  /** It opens a document that has no pages, and stands in it again. There it can be no running header. */
  recurs: boolean;
}

export interface Title extends TitleCandidate {
  /** Its other lines. */
  more: Piece[];
  /** Index of its row. */
  at: number;
  verdict: Verdict;
}

/** Sizes over that of the body. */
const LARGER = 1.12;
export const MUCH_LARGER = 1.3;
/** The share of a file's pieces that are smaller than its body. */
const BODY_QUANTILE = 0.4;
const LONGEST_TITLE = 90;
const TOP_ROWS = 5;
/** A row of more pieces has a title only in a larger size. */
const MOST_PIECES = 3;

const endsAsTitle = (text: string): boolean =>
  [withoutAsides(text), ...languagesOf(text)].some((each) => TITLE_ENDING.test(fold(each)));

export const endsAsSentence = (row: Row): boolean => /。$|[a-z]{3}\.$/.test(textOfRow(row));

const isOrganisation = (text: string): boolean =>
  ORGANISATION.test(text.slice(-LONGEST_TITLE).replace(/(?<=\p{sc=Han})\s+/gu, ''));

const TITLE = defineDecision({
  id: 'title',
  ...weights.title,
  locate: ({ piece, text }: TitleCandidate) => placeOf(piece, text),
  rejectIf: { organisation: ({ text, known }) => !known && isOrganisation(text) },
  features: {
    inProfile: ({ known }) => known,
    wordedAsTitle: ({ worded }) => worded,
    larger: ({ scale }) => ramp(scale, 1, MUCH_LARGER),
    largestAndCentred: ({ isLargest, scale, piece }) =>
      isLargest && scale >= MUCH_LARGER && piece.align === 'center' && isAlone(piece),
    centred: ({ piece }) => piece.align === 'center' && (isAlone(piece) || !piece.boxed),
    boldOrHeading: ({ piece }) => piece.bold || piece.heading,
    capitalsOrSpaced: ({ text }) => /^[^a-z\p{sc=Han}]+$|^(?:\p{sc=Han}\s+)+\p{sc=Han}$/u.test(text),
    nearTop: ({ nearTop }) => nearTop,
    openingHeadingRecurs: ({ recurs, isLargest, scale }) => recurs && isLargest && scale >= LARGER,
    oneCellAmongOthers: ({ piece, scale }) => !isAlone(piece) && scale < LARGER && (piece.boxed || !piece.bold),
    followsDelimiter: ({ piece, scale }) => piece.left?.delimited === true && scale < MUCH_LARGER,
    numbered: ({ text }) => isNumbered(text),
    sentence: ({ text, known }) => !known && /[。，；]|[a-z]\.$|\d{5}/.test(text),
  },
});

/** Whether `next` says the title again in another language. */
const translates = (title: Piece, next: Piece): boolean =>
  !next.delimited &&
  isAlone(next) &&
  HAN.test(title.text) !== HAN.test(next.text) &&
  next.align === title.align &&
  !/\d{3}/.test(next.text);

/** A cell's first line, with its second if the first is only half of a title. */
function titleTextOf(piece: Piece): string {
  const [first, ...rest] = piece.text.split('\n').map((line) => line.trim());
  const isWrapped = rest.length > 0 && HAN.test(first) === HAN.test(rest[0]) && !endsAsTitle(first);
  return isWrapped ? [first, rest[0]].join(HAN.test(first) ? '' : ' ') : first;
}

/** The lines that open a document without pages or sheets and stand in it again, with their repeats. */
function recurringOpenersOf(rows: readonly Row[]): Set<Piece> {
  const lines = rows.flatMap((row) =>
    row.furniture || row.pieces.length > 1 || isOnSheet(row) || isFreeTextOnPage(row.pieces[0]) ? [] : row.pieces,
  );
  const openers = rows
    .filter(({ furniture }) => !furniture)
    .slice(0, TOP_ROWS)
    .map(({ pieces }) => pieces[0]);
  return new Set(
    openers.flatMap((opener) => {
      const copies = lines.filter(({ text, size }) => text === opener.text && size === opener.size);
      return copies.length > 1 ? copies : [];
    }),
  );
}

export function findTitles(rows: readonly Row[], vocabulary: Vocabulary): Title[] {
  const pieces = piecesOf(rows);
  const bodySize = quantile(pieces.map((piece) => piece.size).filter(Boolean), BODY_QUANTILE);
  const largest = pieces.reduce(
    (size, piece) => (piece.size > size && !isOrganisation(piece.text) ? piece.size : size),
    0,
  );
  const recurring = recurringOpenersOf(rows);
  const lines: Title[] = [];
  let top = 0;
  rows.forEach((row, at) => {
    if (row.part !== rows[top].part || (rows[top].furniture && !row.furniture)) top = at;
    const found = row.pieces.flatMap((piece): Title[] => {
      const scale = piece.size / bodySize || 1;
      if (piece.delimited || piece.text.length > 2 * LONGEST_TITLE) return [];
      if (scale < LARGER && (row.furniture || row.pieces.length > MOST_PIECES)) return [];
      const text = titleTextOf(piece);
      if (text.length > LONGEST_TITLE || fold(bareLabel(text)).length < 2 || vocabulary.endMark(text)) return [];
      const match = vocabulary.titles.find(text);
      const known = match !== undefined && (!match.meant || scale >= LARGER);
      const place = { nearTop: at - top < TOP_ROWS, isLargest: piece.size === largest, recurs: recurring.has(piece) };
      const candidate = { piece, text, known, worded: known || endsAsTitle(text), scale, ...place };
      const verdict = TITLE.weigh(candidate);
      return verdict.total >= TITLE.threshold ? [{ ...candidate, more: [], at, verdict }] : [];
    });
    if (found.length) lines.push(found.reduce((a, b) => (b.verdict.total > a.verdict.total ? b : a)));
  });
  return mergeLines(lines, rows, vocabulary);
}

/**
 * Of two lines of one title, whether `line` names the report: it is better worded or, if neither is
 * worded, no smaller.
 */
function outranks(line: Title, other: Title): boolean {
  const lead = Number(line.known) + Number(line.worded) - Number(other.known) - Number(other.worded);
  return lead > 0 || (lead === 0 && !line.worded && line.piece.size >= other.piece.size);
}

/** Joins title lines with no form between them into one title: a name above it, its translation, a subtitle. */
function mergeLines(lines: Title[], rows: readonly Row[], vocabulary: Vocabulary): Title[] {
  const isField = ({ pieces }: Row): boolean =>
    pieces.length > 1 && pieces.some((piece) => piece.delimited || piece.boxed || vocabulary.wording(piece.text) > 1);
  const continues = (title: Title, line: Title): boolean => {
    if (line.at - title.at > TOP_ROWS + 1) return false;
    const between = rows.slice(title.at + 1, line.at);
    if (line.text === title.text && between.some(endsAsSentence)) return false;
    const isSamePart =
      rows[title.at].part === rows[line.at].part || (between.length === 0 && !isOnSheet(rows[line.at]));
    // A firm's name may have its address and telephone under it.
    return isSamePart && between.filter(isField).length <= (title.worded ? 0 : 2);
  };
  const titles: Title[] = [];
  for (const line of lines) {
    const previous = titles.at(-1);
    if (!previous || !continues(previous, line)) titles.push(line);
    else if (outranks(line, previous) && !translates(previous.piece, line.piece)) titles[titles.length - 1] = line;
    else previous.more.push(line.piece);
  }
  for (const title of titles) {
    const [next] = rows[title.at + 1]?.pieces ?? [];
    if (next && !title.more.includes(next) && translates(title.piece, next) && (next.bold || next.align))
      title.more.push(next);
  }
  return titles;
}
