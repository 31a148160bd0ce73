// Finds the pieces of a page that are one title: large lines of one style, which may have other columns between them.
import { middleX, widthOf } from '../../model/geometry.js';
import { median } from '../../model/numbers.js';
import { isFreeTextOnPage, type Piece } from '../layout/piece.js';

/** A text is large if its size is this many times the body's. */
export const LARGE = 1.2;
/** In characters. */
export const SHORTEST_TITLE = 5;
/** After its first. */
const MOST_PIECES = 5;
/** In font sizes of the body: pieces that are closer were cut at a space, as a label and its value. */
const WORD_GAP = 0.7;
/** In points. */
const SAME_SIZE = 0.5;

const isAlike = (a: Piece, b: Piece): boolean => Math.abs(a.size - b.size) < SAME_SIZE && a.bold === b.bold;

/** Whether `next` is the line after `line`: close below it, and centred under it or with a first word that did not fit. */
function isNextLine(line: Piece[], next: Piece): boolean {
  const [first, last] = [line[0], line[line.length - 1]];
  const em = last.y1 - last.y0;
  const isCentred = Math.abs(middleX(next) - (first.x0 + last.x1) / 2) < em;
  const firstWord = (/^[^\s\p{sc=Han}]*/u.exec(next.text)?.[0].length ?? 0) / next.text.length;
  const wraps = next.x1 < last.x1 + em + firstWord * widthOf(next);
  return isAlike(last, next) && next.y0 - last.y1 < em && (wraps || isCentred);
}

/** The rest of the title that begins with `first`. `mayJoin` says which pieces may be part of it. */
function piecesAfter(first: Piece, mayJoin: (piece: Piece) => boolean): Piece[] {
  const rest: Piece[] = [];
  for (let line = [first]; ; ) {
    const last = line[line.length - 1];
    const beside = last.delimited || (last.right && last.right.x0 - last.x1 < WORD_GAP) ? last.right : undefined;
    const next = beside ?? line[0].below;
    if (
      !next ||
      !mayJoin(next) ||
      rest.length >= MOST_PIECES ||
      !(beside ? isAlike(last, next) : isNextLine(line, next))
    )
      return rest;
    line = beside ? [...line, next] : [next];
    rest.push(next);
  }
}

/** The pieces of each title that has several, by its first piece. Only the largest title goes on over a colon. */
export function titlesOf(pieces: readonly Piece[]): Map<Piece, Piece[]> {
  const bodySize = median(pieces.map(({ size }) => size));
  const large = pieces.filter((piece) => isFreeTextOnPage(piece) && piece.size > LARGE * bodySize);
  const largest = large.reduce(
    (most, { size, text }) => (text.length >= SHORTEST_TITLE ? Math.max(most, size) : most),
    0,
  );
  const titles = new Map<Piece, Piece[]>();
  const free = new Set(large.filter(({ delimited, size }) => !delimited || size > largest - SAME_SIZE));
  const mayJoin = (piece: Piece): boolean => /[\p{L})）]/u.test(piece.text) && free.has(piece);
  for (const first of free) {
    free.delete(first);
    const rest = piecesAfter(first, mayJoin);
    for (const piece of rest) free.delete(piece);
    if (rest.length) titles.set(first, [first, ...rest]);
  }
  return titles;
}
