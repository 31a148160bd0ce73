import { heightOf, overlapX, overlapY } from '../../model/geometry.js';
import { groupBy } from '../../model/numbers.js';
import { type Piece, piecesOf, type Row, sameCell } from './piece.js';

/** How many rows away a neighbour is looked for. */
const ROWS_BESIDE = 3;
const ROWS_BELOW = 8;
/** In font sizes: how far right of a label its value may begin, if that is on the line above or below. */
const INDENT = 12;
/** Share of the lesser height that two pieces on a page have in common to stand side by side. */
const SIDE_BY_SIDE = 0.25;

/**
 * In font sizes: how far a neighbour on a page may overlap a piece, and how far above its line an
 * entry may be typed.
 */
const OVERLAP = 0.5;
const ABOVE_LINE = 0.6;

/** Index of the first piece of a row that ends past `x`. */
function firstPast(pieces: Piece[], x: number): number {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (pieces[middle].x1 > x) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The piece to the right: the next in its row, unless one of a nearby row stands between, such as a tall cell. */
function rightOf(piece: Piece, next: Piece | undefined, rows: Row[], at: number): Piece | undefined {
  if (piece.row.panel.kind === 'flow' || (next && sameCell(piece, next))) return next;
  if (!next && rows[at + 1]?.isOverflow) return rows[at + 1].pieces[0];
  let best = next;
  for (const row of rows.slice(Math.max(0, at - ROWS_BESIDE), at + ROWS_BESIDE + 1)) {
    const other = row === piece.row ? undefined : row.pieces[firstPast(row.pieces, piece.x1)];
    if (!other || other.x0 < piece.x1 - (row.panel.kind === 'page' ? OVERLAP : 0)) continue;
    const isBeside = overlapY(piece, other) > SIDE_BY_SIDE * Math.min(heightOf(piece), heightOf(other));
    // Typing on a printed form often rides above the line.
    const ridesAbove =
      piece.delimited &&
      row.panel.kind === 'page' &&
      other === row.pieces[0] &&
      !other.delimited &&
      other.y0 < piece.y0 &&
      overlapY(piece, other) > -ABOVE_LINE &&
      other.x0 - piece.x1 < INDENT &&
      piece.above?.delimited !== true;
    if ((isBeside || ridesAbove) && (!best || other.x1 <= best.x0)) best = other;
  }
  return best;
}

function belowOf(piece: Piece, rows: Row[], at: number): Piece | undefined {
  const reach = piece.row.panel.kind === 'flow' ? 1 : ROWS_BELOW;
  for (const { pieces } of rows.slice(at + 1, at + 1 + reach)) {
    const other = pieces[firstPast(pieces, piece.x0)];
    if (!other || other === piece.right) continue;
    // The text under a label that ends its line may be indented past it.
    const isIndented =
      piece.delimited &&
      !piece.right &&
      pieces.length === 1 &&
      other.y0 - piece.y1 < 1 &&
      overlapX(piece, other) > -INDENT;
    if (overlapX(piece, other) > 0 || (isIndented && piece.row.panel.kind === 'page')) return other;
  }
  return undefined;
}

/** Links each piece to those beside, above and below it, among the given rows alone. */
export function linkNeighbours(all: readonly Row[]): void {
  for (const piece of piecesOf(all)) [piece.left, piece.above] = [undefined, undefined];
  for (const rows of groupBy(all, (row) => row.panel).values()) {
    rows.forEach((row, at) => {
      row.pieces.forEach((piece, i) => {
        const right = rightOf(piece, row.pieces[i + 1], rows, at);
        piece.right = right;
        if (right && (!right.left || right.row === row || right.left.x1 < piece.x1)) right.left = piece;
        const below = belowOf(piece, rows, at);
        piece.below = below;
        if (below && (!below.above || below.above.y1 < piece.y1)) below.above = piece;
      });
    });
  }
}
