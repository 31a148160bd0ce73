// Lines from horizontal words. Words that are drawn one after another and nearly touch make pieces; then each wide gap
// between two pieces is judged by what stands above and below it, since a gutter goes on and a word space does not.

import type { Box } from '../../model/geometry.js';
import { inOrder } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import type { Words } from '../../model/words.js';
import { isCaptionStart } from '../../text/captions.js';
import { readMarker } from '../../text/markers.js';
import { sameSize } from '../body-style.js';
import { gapBetween, lineOfRow, shareLine } from '../lines.js';

/** Points added to the gaps that words may bridge. */
export interface Spacing {
  modifyAvgWordsSpace: number;
  modifyCommonWordsSpace: number;
}

// Gaps and reaches, in font sizes.
const TOUCHING_GAP = 0.1;
const WORD_SPACE = 0.4;
const MARKER_WIDTH = 2;
/** The furthest that the lines of one text box are apart. */
const BOX_PITCH = 3;
/** No gutter is narrower, unless the drawing order shows it. */
const SURE_GAP = 0.6;
/** The widest gap that is bridged with no support from the lines around it, in sure gaps. */
const LONE_GAPS = 3;
const WIDEST_MARKER_GAP = 3.5;
const WIDEST_JUSTIFIED_GAP = 6;
/** The widest gap between pieces that were not drawn one after the other. */
const WIDEST_UNRELATED_GAP = 1;
const NEIGHBOUR_REACH = 1.9;
const GUTTER_REACH = 7;
const ALIGNED = 0.15;
/** Lines that must begin or end at a gap, besides its own, to make it a gutter. */
const GUTTER_LINES = 2;
/** A first letter this many times the size of the text beside it is a drop cap. */
const DROP_CAP_RATIO = 1.9;
/** The words that a marker or a caption's label may take. */
const FIRST_WORDS = 3;
/** These bound the search on a page of scattered glyphs and rules. */
const MOST_NEIGHBOURS = 120;
const MOST_RULES = 2000;
export const MOST_PIECES = 20_000;

/** In font sizes: how far above or below a piece's middle its neighbour's may be. */
const SAME_LINE_REACH = 0.7;
/** In font sizes: how far neighbours may overlap, and within which two pieces start together. */
const MOST_OVERLAP = 0.5;
/** In font sizes: pieces that are nearer in height are not in different lines. */
const LEAST_PITCH = 0.5;

interface Piece extends Box {
  /** Its words, in drawing order. */
  words: number[];
  /** Its largest word. */
  main: number;
  size: number;
  /** Its place in drawing order. */
  drawn: number;
  middle: number;
  /** Its neighbours in drawing order, and in its line. */
  drawnBefore?: Piece;
  drawnAfter?: Piece;
  next?: Piece;
  previous?: Piece;
}

/** The widest gap, in points, that is always a word space. */
function sureGap(size: number, spacing: Spacing): number {
  return Math.max(TOUCHING_GAP * size, SURE_GAP * size + spacing.modifyCommonWordsSpace + spacing.modifyAvgWordsSpace);
}

/** Whether a word that is a piece of its own is a drop cap, beside text of this size. */
const isDropCap = (words: Words, i: number, textSize: number): boolean =>
  words.size[i] > DROP_CAP_RATIO * textSize && words.text[i].length === 1;

function piecesOf(words: Words, indexes: readonly number[], spacing: Spacing): Piece[] {
  const pieces: Piece[] = [];
  let drawnBefore: Piece | undefined;
  for (let end = 0; end < indexes.length; ) {
    const start = end++;
    let main = indexes[start];
    let x0 = words.x0[main];
    let x1 = words.x1[main];
    for (; end < indexes.length; end++) {
      const last = indexes[end - 1];
      const i = indexes[end];
      const size = words.size[i];
      const isSecond = end === start + 1;
      const goesOn =
        shareLine(words, main, i) &&
        gapBetween(words, last, i) <= sureGap(Math.max(size, words.size[last]), spacing) &&
        !(isSecond && isDropCap(words, last, size));
      if (!goesOn) break;
      if (words.x0[i] < x0) x0 = words.x0[i];
      if (words.x1[i] > x1) x1 = words.x1[i];
      if (size > words.size[main] && (isSecond || size < DROP_CAP_RATIO * words.size[main])) main = i;
    }
    const piece: Piece = {
      x0,
      y0: words.y0[main],
      x1,
      y1: words.y1[main],
      words: indexes.slice(start, end),
      main,
      size: words.size[main],
      drawn: pieces.length,
      middle: (words.y0[main] + words.y1[main]) / 2,
      drawnBefore,
      drawnAfter: undefined,
      next: undefined,
      previous: undefined,
    };
    if (drawnBefore) drawnBefore.drawnAfter = piece;
    pieces.push(piece);
    drawnBefore = piece;
  }
  return pieces;
}

/** The nearest piece to the right of `pieces[at]` in its line. For a drop cap, the topmost of the lines beside it. */
function rightNeighbour(words: Words, pieces: readonly Piece[], at: number): Piece | undefined {
  const piece = pieces[at];
  let nearest: Piece | undefined;
  for (let step = -1; step <= 1; step += 2) {
    for (let k = at + step; k >= 0 && k < pieces.length && Math.abs(k - at) <= MOST_NEIGHBOURS; k += step) {
      const other = pieces[k];
      if (Math.abs(other.middle - piece.middle) > SAME_LINE_REACH * piece.size) break;
      if (
        other.x0 <= piece.x0 ||
        other.x0 < piece.x1 - MOST_OVERLAP * piece.size ||
        !shareLine(words, piece.main, other.main)
      )
        continue;
      const tie = nearest && Math.abs(other.x0 - nearest.x0) < MOST_OVERLAP * other.size;
      if (!nearest || (tie ? other.middle < nearest.middle : other.x0 < nearest.x0)) nearest = other;
    }
  }
  return nearest;
}

/** How many lines near the gap after `pieces[at]` keep to its edges, and whether the next line runs across it. */
function surroundings(
  pieces: readonly Piece[],
  at: number,
  right: Piece,
): { starts: number; ends: number; crossed: boolean } {
  const left = pieces[at];
  const { size } = left;
  const found = { starts: 0, ends: 0, crossed: false };
  let edge = right.x0;
  for (let step = -1; step <= 1; step += 2) {
    for (let k = at + step; k >= 0 && k < pieces.length && Math.abs(k - at) <= MOST_NEIGHBOURS; k += step) {
      const other = pieces[k];
      const distance = Math.abs(other.middle - left.middle);
      if (distance > GUTTER_REACH * size) break;
      if (distance < LEAST_PITCH * size) continue;
      if (other.x0 < edge - ALIGNED * size && other.x1 > Math.max(left.x1, edge - SURE_GAP * size) + ALIGNED * size) {
        // The right piece may be an indented first line, and this one show where its column begins.
        const isFurtherOut = edge === right.x0 && found.starts === 0 && other.x0 > left.x1 + SURE_GAP * size;
        found.crossed ||= !isFurtherOut && distance < NEIGHBOUR_REACH * size;
        if (!isFurtherOut) break;
        edge = other.x0;
        continue;
      }
      if (Math.abs(other.x0 - edge) < ALIGNED * size) found.starts++;
      if (Math.abs(other.x1 - left.x1) < ALIGNED * size) found.ends++;
    }
  }
  return found;
}

/** The piece's first words, without spaces. */
function textOf(words: Words, piece: Piece): string {
  let text = '';
  for (let k = 0; k < piece.words.length && k < FIRST_WORDS; k++) text += words.text[piece.words[k]];
  return text;
}

const startOf = (piece: Piece): Piece => (piece.previous ? startOf(piece.previous) : piece);

function isMarker(words: Words, piece: Piece): boolean {
  if (piece.words.length > FIRST_WORDS || piece.previous) return false;
  const text = textOf(words, piece);
  return text === 'o' || readMarker(text)?.text === text;
}

function hasRuleBetween({ content: { rules } }: DrawnPage, left: Piece, right: Piece): boolean {
  if (rules.length > MOST_RULES) return false;
  return rules.some((rule) => rule.x0 >= left.x1 && rule.x1 <= right.x0 && rule.y0 <= left.y0 && rule.y1 >= left.y1);
}

function isStacked(above: Piece, below: Piece): boolean {
  const pitch = (below.middle - above.middle) / above.size;
  return pitch > LEAST_PITCH && pitch < BOX_PITCH;
}

/** Whether the piece is drawn just before or after one that stands under or over it and passes the test. */
const isInBox = (piece: Piece, test: (other: Piece) => boolean, { drawnBefore, drawnAfter } = piece): boolean =>
  (drawnBefore !== undefined && isStacked(drawnBefore, piece) && test(drawnBefore)) ||
  (drawnAfter !== undefined && isStacked(piece, drawnAfter) && test(drawnAfter));

/** Whether, by the drawing order, `left` ends a line of one column or text box and `right` begins a line of another. */
function areInTwoBoxes(left: Piece, right: Piece): boolean {
  const opensRow = !left.drawnBefore || Math.abs(left.drawnBefore.middle - left.middle) > left.size / 2;
  // A list's markers may be drawn together, before its items.
  if (Math.abs(left.drawn - right.drawn) <= 2 || (opensRow && left.x1 - left.x0 < MARKER_WIDTH * left.size))
    return false;
  return isInBox(left, ({ x1 }) => x1 <= right.x0) && isInBox(right, ({ x0 }) => x0 >= left.x1);
}

/** Whether a wide gap follows a list's marker, or is a word space by what stands over and under it. */
function isWideSpace(words: Words, pieces: readonly Piece[], at: number, right: Piece, slack: number): boolean {
  const left = pieces[at];
  const size = Math.max(left.size, right.size);
  const gap = right.x0 - left.x1;
  const isRelated = Math.abs(left.drawn - right.drawn) <= 1;
  if (isMarker(words, left) && (isRelated || !/^\d/.test(words.text[right.words[0]])))
    return gap < WIDEST_MARKER_GAP * size + slack;
  if (!isRelated && gap >= WIDEST_UNRELATED_GAP * size + slack) return false;
  const { starts, ends, crossed } = surroundings(pieces, at, right);
  if (starts >= GUTTER_LINES || ends > GUTTER_LINES) return false;
  return !isRelated || (crossed && starts === 0) || gap < LONE_GAPS * SURE_GAP * size + slack;
}

/** Whether the gap between `pieces[at]` and `right` lies within one line. */
function bridges(page: DrawnPage, pieces: readonly Piece[], at: number, right: Piece, spacing: Spacing): boolean {
  const left = pieces[at];
  const size = Math.max(left.size, right.size);
  const smaller = Math.min(left.size, right.size);
  const gap = right.x0 - left.x1;
  const { words } = page.content;
  const followsDropCap = left.words.length === 1 && isDropCap(words, left.main, right.size);
  if (size > DROP_CAP_RATIO * smaller && gap > (followsDropCap ? 1 : SURE_GAP) * smaller) return false;
  if (gap > WORD_SPACE * size && areInTwoBoxes(left, right)) return false;
  if (gap <= sureGap(size, spacing)) return true;
  const slack = LONE_GAPS * spacing.modifyCommonWordsSpace + spacing.modifyAvgWordsSpace;
  return (
    gap <= WIDEST_JUSTIFIED_GAP * size + slack &&
    isWideSpace(words, pieces, at, right, slack) &&
    !hasRuleBetween(page, left, right) &&
    !(
      isCaptionStart(textOf(words, right)) &&
      (!sameSize(size, smaller) || isCaptionStart(textOf(words, startOf(left))))
    )
  );
}

/** Joins the words into lines; undefined for a page of more than `MOST_PIECES`. */
export function adaptiveLines(page: DrawnPage, indexes: readonly number[], spacing: Spacing): Line[] | undefined {
  const { words } = page.content;
  const drawn = piecesOf(words, indexes, spacing);
  if (drawn.length > MOST_PIECES) return undefined;
  const pieces = inOrder(drawn, (a, b) => a.middle - b.middle);
  const gaps: { at: number; left: Piece; right: Piece }[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const right = rightNeighbour(words, pieces, at);
    if (right) gaps.push({ at, left: pieces[at], right });
  }
  // From the left, so that a piece knows whether it begins its line.
  for (const { at, left, right } of gaps.sort((a, b) => a.left.x0 - b.left.x0)) {
    if ((right.previous && right.previous.x1 >= left.x1) || !bridges(page, pieces, at, right, spacing)) continue;
    if (right.previous) right.previous.next = undefined;
    left.next = right;
    right.previous = left;
  }
  const lines: Line[] = [];
  for (const first of pieces) {
    if (first.previous) continue;
    for (let piece = first.next; piece; piece = piece.next) for (const i of piece.words) first.words.push(i);
    lines.push(lineOfRow(page, first.words));
  }
  return lines;
}
