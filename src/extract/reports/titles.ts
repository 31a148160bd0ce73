// Finds the titles of reports.
import { defineDecision, type Verdict } from '../../model/decision.js';
import { quantile } from '../../model/numbers.js';
import { ORGANISATION, TITLE_ENDING } from '../../text/form-words.js';
import { bareLabel, fold, HAN, isNumbered, languagesOf, withoutAsides } from '../../text/labels.js';
import { isAlone, isOnSheet, type Piece, piecesOf, type Row } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import weights from '../weights.json' with { type: 'json' };

export interface Title {
  piece: Piece;
  /** Of a title in two languages, the first line. */
  text: string;
  /** Its other lines. */
  more: Piece[];
  /** Index of its row. */
  at: number;
  verdict: Verdict;
}

interface Candidate {
  piece: Piece;
  text: string;
  known: boolean;
  /** Its size over that of the body; 1 if unknown. */
  scale: number;
  /** Among the first rows of a page, a sheet or the file. */
  nearTop: boolean;
  /** No text of the file is larger, but for the names of organisations. */
  isLargest: boolean;
}

const LEAST_SCORE = 5;
const LONGEST_TITLE = 90;
const TOP_ROWS = 5;

const endsAsTitle = (text: string): boolean =>
  [withoutAsides(text), ...languagesOf(text)].some((each) => TITLE_ENDING.test(fold(each)));

const isOrganisation = (text: string): boolean =>
  ORGANISATION.test(text.slice(-LONGEST_TITLE).replace(/(?<=\p{sc=Han})\s+/gu, ''));

const CLUES = defineDecision({
  id: 'titles',
  ...weights.titles,
  locate: (_subject: Candidate) => ({}),
  features: {
    inTheProfile: ({ known }) => known,
    wordedAsATitle: ({ text, known }) => known || endsAsTitle(text),
    larger: ({ scale }) => scale >= 1.12,
    muchLarger: ({ scale }) => scale >= 1.3,
    theLargestInTheMiddle: ({ isLargest, scale, piece }) =>
      isLargest && scale >= 1.3 && piece.align === 'center' && isAlone(piece),
    centred: ({ piece }) => piece.align === 'center' && (isAlone(piece) || !piece.boxed),
    boldOrAHeading: ({ piece }) => piece.bold || piece.heading,
    inCapitalsOrSpacedOut: ({ text }) => /^[^a-z\p{sc=Han}]+$|^(?:\p{sc=Han}\s+)+\p{sc=Han}$/u.test(text),
    nearTheTop: ({ nearTop }) => nearTop,
    oneCellAmongOthers: ({ piece, scale }) => !isAlone(piece) && scale < 1.12 && (piece.boxed || !piece.bold),
    aBandOfATable: ({ piece, scale }) => piece.boxed && scale < 1.12,
    aValue: ({ piece, scale }) => piece.left?.delimited === true && scale < 1.3,
    numbered: ({ text }) => isNumbered(text),
    anOrganisation: ({ text, known }) => !known && isOrganisation(text),
    notWordedAsATitle: ({ text, known }) => !known && !endsAsTitle(text),
    aSentence: ({ text, known }) => !known && /[。，；]|[a-z]\.$|\d{5}/.test(text),
  },
});

/** Whether `next` says the title again in another language. */
const translates = (title: Piece, next: Piece): boolean =>
  !next.delimited &&
  isAlone(next) &&
  HAN.test(title.text) !== HAN.test(next.text) &&
  next.align === title.align &&
  !/\d{3}/.test(next.text);

/** A title's first line, or all of it if that is only a wrapped half. */
function textOf(piece: Piece): string {
  const [first, ...rest] = piece.text.split('\n').map((line) => line.trim());
  const isWrapped = rest.length > 0 && HAN.test(first) === HAN.test(rest[0]) && !endsAsTitle(first);
  return isWrapped ? [first, rest[0]].join(HAN.test(first) ? '' : ' ') : first;
}

export function findTitles(rows: readonly Row[], vocabulary: Vocabulary): Title[] {
  const sizes = piecesOf(rows).flatMap((piece) => piece.size || []);
  const bodySize = quantile(sizes, 0.4);
  const largest = piecesOf(rows).reduce(
    (size, piece) => (piece.size > size && !isOrganisation(piece.text) ? piece.size : size),
    0,
  );
  const titles: Title[] = [];
  let top = 0;
  rows.forEach((row, at) => {
    if (row.part !== rows[top].part || (rows[top].furniture && !row.furniture)) top = at;
    const isSmallPrint = (piece: Piece): boolean => row.furniture && !(piece.size > bodySize * 1.12);
    const found = row.pieces.flatMap((piece): Title[] => {
      if (piece.delimited || piece.text.length > 2 * LONGEST_TITLE || isSmallPrint(piece)) return [];
      const scale = piece.size / bodySize || 1;
      if (row.pieces.length > 3 && scale < 1.12) return [];
      const text = textOf(piece);
      const match = vocabulary.titles.find(text);
      const known = match !== undefined && (!match.meant || scale >= 1.12);
      if (text.length > LONGEST_TITLE || fold(bareLabel(text)).length < 2 || vocabulary.endMark(text)) return [];
      const verdict = CLUES.weigh({
        piece,
        text,
        known,
        scale,
        nearTop: at - top < TOP_ROWS,
        isLargest: piece.size === largest,
      });
      return verdict.total >= LEAST_SCORE ? [{ piece, text, more: [], at, verdict }] : [];
    });
    if (found.length) titles.push(found.reduce((a, b) => (b.verdict.total > a.verdict.total ? b : a)));
  });
  return mergeLines(titles, rows, vocabulary);
}

/** Title lines with no form between them are one title: a name above it, its translation, a subtitle. */
function mergeLines(lines: Title[], rows: readonly Row[], vocabulary: Vocabulary): Title[] {
  const rank = ({ verdict: { evidence } }: Title): number =>
    Number('inTheProfile' in evidence) + Number('wordedAsATitle' in evidence);
  const outranks = (line: Title, other: Title): boolean =>
    (rank(line) - rank(other) || (rank(line) ? 0 : line.piece.size - other.piece.size + 0.1)) > 0;
  const isField = (row: Row): boolean =>
    row.pieces.length > 1 &&
    row.pieces.some((piece) => piece.delimited || piece.boxed || vocabulary.wording(piece.text).total > 1);
  const titles: Title[] = [];
  for (const line of lines) {
    const previous = titles.at(-1);
    const between = previous ? rows.slice(previous.at + 1, Math.min(line.at, previous.at + 2 + TOP_ROWS)) : [];
    const isSame =
      previous &&
      (rows[previous.at].part === rows[line.at].part || (between.length === 0 && !isOnSheet(rows[line.at]))) &&
      between.length <= TOP_ROWS &&
      between.filter(isField).length < (rank(previous) ? 1 : 3);
    if (!previous || !isSame) titles.push(line);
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
