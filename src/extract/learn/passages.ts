// Joins the lines of running text that a page wrapped, and cuts long text into clauses, so that a value in a sentence
// has the same surroundings wherever the lines happen to break.
import type { Source } from '../../model/blocks.js';
import { heightOf } from '../../model/geometry.js';
import { quantile } from '../../model/numbers.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { isNumbered } from '../../text/labels.js';
import { isFreeTextOnPage, type Piece, piecesOf, type Row } from '../layout/piece.js';
import { titlesOf } from './titles.js';

/** A printed line, or the part of it that a clause covers. */
export interface Line {
  /** Offset in the clause's text. */
  start: number;
  source: Source;
  /** The source's box is that of this text alone, and not of a cell around it. */
  isTight?: boolean;
}

export interface Clause {
  text: string;
  lines: Line[];
  /** What stands between it and the next clause of the same paragraph. */
  joint?: string;
}

/** One piece, or the pieces that are the lines of one paragraph or title. */
export interface Passage {
  pieces: Piece[];
  clauses: Clause[];
}

/** In font sizes: the least width of a wrapped line, and how far from the right margin it may end. */
const LEAST_WRAPPED_WIDTH = 22;
const MARGIN_SLACK = { unspaced: 2, spaced: 5 };
/** In font sizes: how far right of a line's start the next line of its paragraph may begin. */
const MOST_HANGING_INDENT = 3;
/** The right margin is where this share of the wide lines have ended. */
const MARGIN_QUANTILE = 0.8;
/** In characters: a paragraph is cut into clauses from this length, and no clause is longer than the second. */
const LONG_PARAGRAPH = 36;
const LONGEST_CLAUSE = 200;
/** In characters: a title is not cut up to this length. */
const LONGEST_TITLE = 300;
const CLAUSE_END = /[。；！？][”）)]?\s*|，\s*|(?<=\p{Ll}{4}|[\d)])[.;!?]\s+(?=\p{Lu}\p{Ll})/gu;

/** What takes the place of a line break in running text. */
export const spaceBetween = (before: string, after: string): string =>
  endsUnspaced(before) || startsUnspaced(after) ? '' : ' ';

/** A Chinese name of two characters is spaced out to the width of three. */
const SPACED_NAME = /(?<!\p{sc=Han})(\p{sc=Han}) +(\p{sc=Han})(?!\p{sc=Han})/gu;
/** In font sizes of the name. */
const WIDEST_NAME_GAP = 1.4;

/** Whether the gap between two pieces of a line is that within such a name. */
function splitsName(piece: Piece, next: Piece | undefined): boolean {
  if (!next || !isFreeTextOnPage(piece) || piece.delimited || next.delimited) return false;
  return (
    /(?<!\p{sc=Han})\p{sc=Han}$/u.test(piece.text.replace(SPACED_NAME, '$1$2')) &&
    /^\p{sc=Han}(?!\p{sc=Han})/u.test(next.text) &&
    next.x0 - piece.x1 < WIDEST_NAME_GAP * heightOf(piece)
  );
}

function wrapsInto(piece: Piece, row: Row | undefined, margin: number): boolean {
  const next = row?.pieces[0];
  if (!next || row.pieces.length > 1 || next.delimited || piece.delimited || piece !== piece.row.pieces.at(-1))
    return false;
  const lineStart = piece.row.pieces[0].x0;
  const slack = endsUnspaced(piece.text) ? MARGIN_SLACK.unspaced : MARGIN_SLACK.spaced;
  return (
    isFreeTextOnPage(piece) &&
    row.panel === piece.row.panel &&
    row.gap <= 1 &&
    piece.x1 - lineStart >= LEAST_WRAPPED_WIDTH &&
    piece.x1 >= margin - slack &&
    next.x0 - piece.x0 < MOST_HANGING_INDENT &&
    Math.abs(next.size - piece.size) < 1 &&
    !/[。.!！]$/.test(piece.text) &&
    !isNumbered(next.text)
  );
}

/** Where the clauses of a paragraph end. */
function clauseEnds(text: string): number[] {
  if (text.length < LONG_PARAGRAPH) return [text.length];
  const marks = [...text.matchAll(CLAUSE_END)].map((match) => match.index + match[0].length);
  const ends: number[] = [];
  let start = 0;
  for (const end of new Set([...marks, text.length])) {
    while (end - start > LONGEST_CLAUSE) {
      const room = text.slice(start, start + LONGEST_CLAUSE);
      start += Math.max(room.lastIndexOf(', ') + 2, room.lastIndexOf('、') + 1, LONGEST_CLAUSE / 2);
      start += Math.max(0, text.slice(start - 1, Math.min(end, start + LONGEST_CLAUSE / 2)).search(/[\s\p{sc=Han}]/u));
      ends.push(start);
    }
    if (end > start) ends.push(end);
    start = end;
  }
  return ends;
}

/** The part of a line from `from` to `to`, which are shares of its length. */
function partOfLine(line: Line, start: number, from: number, to: number): Line {
  if (!line.isTight || !('page' in line.source) || to - from === 1) return { ...line, start };
  const { page, box } = line.source;
  const [x0, x1] = [from, to].map((share) => Math.round(10 * (box.x0 + share * (box.x1 - box.x0))) / 10);
  return { ...line, start, source: { page, box: { ...box, x0, x1 } } };
}

function clausesOf(text: string, lines: Line[]): Clause[] {
  let [start, first] = [0, 0];
  return clauseEnds(text).map((end) => {
    const whole = text.slice(start, end);
    const own: Line[] = [];
    while (lines[first + 1]?.start <= start) first++;
    for (let i = first; lines[i]?.start < end; i++) {
      const [from, to] = [lines[i].start, lines[i + 1]?.start ?? text.length];
      const shareAt = (offset: number): number => Math.min(1, Math.max(0, (offset - from) / (to - from)));
      own.push(partOfLine(lines[i], Math.max(0, from - start), shareAt(start), shareAt(end)));
    }
    start = end;
    const trimmed = whole.trimEnd();
    return { text: trimmed, lines: own, joint: end < text.length ? whole.slice(trimmed.length) : undefined };
  });
}

function clausesOfPieces(pieces: Piece[], isTitle: boolean): Clause[] {
  if (!isFreeTextOnPage(pieces[0])) {
    const { text, source } = pieces[0];
    return text.split('\n').flatMap((line) => (line.trim() ? clausesOf(line.trim(), [{ start: 0, source }]) : []));
  }
  let text = '';
  const lines = pieces.map((piece, i): Line => {
    if (pieces[i - 1]?.delimited) text += endsUnspaced(text) ? '：' : ': ';
    else if (text) text += spaceBetween(text, piece.text);
    const start = text.length;
    text += piece.text.replace(SPACED_NAME, '$1$2');
    return { start, source: piece.source, isTight: true };
  });
  return isTitle && text.length <= LONGEST_TITLE ? [{ text, lines }] : clausesOf(text, lines);
}

export function passagesOf(rows: readonly Row[]): Passage[] {
  const wide = piecesOf(rows).filter((piece) => isFreeTextOnPage(piece) && piece.x1 - piece.x0 >= LEAST_WRAPPED_WIDTH);
  const margin = quantile(
    wide.map((piece) => piece.x1),
    MARGIN_QUANTILE,
  );
  const groups: Piece[][] = [];
  const titles = titlesOf(piecesOf(rows));
  const inTitles = new Set([...titles.values()].flat());
  let goesOn = false;
  rows.forEach((row, y) => {
    for (const [x, piece] of row.pieces.entries()) {
      const isInTitle = inTitles.has(piece);
      if (titles.has(piece)) groups.push(titles.get(piece) as Piece[]);
      else if (goesOn && !isInTitle) groups[groups.length - 1].push(piece);
      else if (!isInTitle) groups.push([piece]);
      goesOn = !isInTitle && (splitsName(piece, row.pieces[x + 1]) || wrapsInto(piece, rows[y + 1], margin));
    }
  });
  return groups
    .map((pieces) => ({ pieces, clauses: clausesOfPieces(pieces, titles.has(pieces[0])) }))
    .filter(({ clauses }) => clauses.length);
}
