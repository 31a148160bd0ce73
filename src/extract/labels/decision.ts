// How much a piece looks like a label, by its wording, its style and its neighbours.
import { defineDecision } from '../../model/decision.js';
import { onlyIf } from '../features.js';
import { isAligned, isAlone, isFreeTextOnPage, isUnitAfter, type Piece, placeOf, sameCell } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };
import type { GridRole } from './grids.js';
import { isClearLabel, isClearValue, type Prior } from './style.js';
import { CLEAR_WORDING } from './wording.js';

export interface LabelCandidate {
  piece: Piece;
  wording: number;
  prior: Prior;
  /** Whether it has the style that labels have here; undefined if they have none. */
  inLabelStyle: boolean | undefined;
  /** From -1, for values, to 1, for labels: the mean vote of the pieces above and below it. */
  columnVote: number;
  /** Its row is one of labels, over a row of their values. */
  isOverValues: boolean;
  /** Its place in a row of an even number of whole cells, which may be all pairs. */
  parity: 'odd' | 'even' | undefined;
  /** What it is in a grid that reads as pairs. */
  role: GridRole | undefined;
}

/** In font sizes: the widest gap across which a delimiter claims the next piece. */
const NEAR = 4;
const LONGEST_DATUM = 40;
const CLEAR_VOTE = 0.5;

const isDatum = (piece: Piece | undefined, prior: Prior): boolean =>
  isClearValue(prior(piece)) && (piece?.text.length ?? 0) < LONGEST_DATUM;

/** Whether a piece is capitalised words with no digit. On a page, up to three letters alone are taken for initials. */
const isWords = (piece: Piece): boolean =>
  /^[^a-z\d]\D+$/.test(piece.text) && !(isFreeTextOnPage(piece) && /^[A-Z]\w{0,2}\.?$/.test(piece.text));

/** Whether it and the piece to its right stand in the same two columns as a pair above or below them. */
function opensListedPair(piece: Piece, prior: Prior): boolean {
  const { right } = piece;
  if (!right || (isDatum(right.right, prior) && right.right?.row === right.row)) return false;
  return [piece.above, piece.below, piece.above?.above, piece.below?.below].some((other) => {
    const [label, value] = [prior(other), prior(other?.right)];
    if (!other?.right || label === undefined || value === undefined) return false;
    const hasAlignedDatum = isAligned(right, other.right) && isDatum(other.right, prior);
    return isAligned(piece, other) && label > 0 && !isClearLabel(value) && (isClearLabel(label) || hasAlignedDatum);
  });
}

export const LABEL = defineDecision({
  id: 'label',
  ...weights.label,
  locate: ({ piece }: LabelCandidate) => placeOf(piece),
  features: {
    wording: ({ wording }) => wording,
    delimiter: ({ piece }) => piece.delimited,
    captionOfBox: ({ piece }) => piece.caption === piece && !piece.delimited,
    underCaption: ({ piece }) => piece.caption !== undefined && piece.caption !== piece,
    ...onlyIf(({ piece }: LabelCandidate) => !piece.delimited && !piece.caption, {
      labelStyle: ({ inLabelStyle }) => inLabelStyle === true,
      valueStyle: ({ inLabelStyle }) => inLabelStyle === false,
      labelInGrid: ({ role }) => role === 'label',
      valueInGrid: ({ role }) => role === 'value',
      groupInGrid: ({ role }) => role === 'group',
    }),
    // With no delimiter, caption or place in a grid, only the neighbours can tell.
    ...onlyIf(({ piece, role }: LabelCandidate) => !piece.delimited && !role && !piece.caption, {
      mixedStylesOnPage: ({ inLabelStyle, piece }) =>
        inLabelStyle === false && isFreeTextOnPage(piece) && isWords(piece) && piece.right !== undefined,
      columnOfLabels: ({ columnVote, piece }) =>
        columnVote >= CLEAR_VOTE && (piece.boxed || piece.right !== undefined || !isFreeTextOnPage(piece)),
      columnOfValues: ({ columnVote }) => columnVote <= -CLEAR_VOTE,
      rowOverValues: ({ isOverValues }) => isOverValues,
      oddCell: ({ parity, isOverValues }) => parity === 'odd' && !isOverValues,
      evenCell: ({ parity, isOverValues }) => parity === 'even' && !isOverValues,
      followsDelimiter: ({ piece, prior }) =>
        piece.left?.delimited === true &&
        !piece.beforeBlank &&
        !(isClearLabel(prior(piece)) && isDatum(piece.right, prior)) &&
        piece.x0 - piece.left.x1 < NEAR,
      followsLabel: ({ piece, prior, isOverValues }) =>
        !isOverValues && !piece.left?.delimited && isClearLabel(prior(piece.left)),
      beforeDatum: ({ piece, prior, parity }) =>
        !parity && isDatum(piece.right, prior) && !isClearLabel(prior(piece.left)) && isWords(piece),
      opensListedPair: ({ piece, prior, parity }) =>
        !parity &&
        isWords(piece) &&
        !isClearLabel(prior(piece.left)) &&
        !isClearLabel(prior(piece.right)) &&
        opensListedPair(piece, prior),
      endsListedPair: ({ piece, prior, parity, inLabelStyle, isOverValues }) => {
        const { left } = piece;
        if (parity || inLabelStyle || isOverValues || !left || left.delimited) return false;
        const mayBeValue = !isDatum(piece.right, prior) && (prior(piece) ?? 0) < 2 * CLEAR_WORDING;
        return mayBeValue && !isClearLabel(prior(left.left)) && isWords(left) && opensListedPair(left, prior);
      },
      unitAfterNumber: ({ piece }) => isUnitAfter(piece.left, piece),
      onBlank: ({ piece }) => piece.onBlank && !isAlone(piece),
      beforeBlank: ({ piece }) => piece.beforeBlank && !piece.onBlank,
      firstInCell: ({ piece }) =>
        piece.right !== undefined && sameCell(piece, piece.right) && !piece.right.delimited && !piece.left?.delimited,
    }),
  },
});
