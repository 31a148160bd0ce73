// Finds the style, if any, that sets a report's labels apart from its values: bold, shading or
// capitals, or their absence.
import { groupBy, shareOf } from '../../model/numbers.js';
import { isAlone, isInCapitals, type Piece } from '../layout/piece.js';
import { CLEAR_WORDING } from './wording.js';

/** A piece's score as a label by its wording and delimiter alone; undefined for no piece, or for one that is taken. */
export type Prior = (piece: Piece | undefined) => number | undefined;

/** By how much the mean vote of the pieces in a style must differ from that of the rest. */
const LEAST_LEAD = 0.3;
/** A style that fewer pieces than this share have, or lack, sets nothing apart. */
const LEAST_MINORITY = 0.12;
/** A style also sets nothing apart if more than this share of the values beside its labels have it too. */
const MOST_SHARED = 0.7;

/** `bias` is added to a style's lead, as labels are usually the bold or shaded ones. Capitals get none. */
const STYLES: { has(piece: Piece): boolean; bias: number }[] = [
  { has: (piece) => piece.bold, bias: 0.6 },
  { has: (piece) => piece.shaded, bias: 0.6 },
  { has: isInCapitals, bias: 0 },
];

export const isClearLabel = (prior: number | undefined): boolean => prior !== undefined && prior >= CLEAR_WORDING;
export const isClearValue = (prior: number | undefined): boolean => prior !== undefined && prior <= -CLEAR_WORDING;

/** 1 for a clear label, -1 for a clear value, and otherwise 0. */
export const voteOf = (prior: number | undefined): number => Number(isClearLabel(prior)) - Number(isClearValue(prior));

/** Positive if the pieces with the style are the labels, and negative if they are the values. */
function leadOf({ has, bias }: (typeof STYLES)[number], pieces: Piece[], prior: Prior): number {
  const all = new Set(pieces);
  const voters = pieces.filter((piece) => piece.boxed || !isAlone(piece));
  const [having, lacking] = [voters.filter(has), voters.filter((piece) => !has(piece))];
  const valuesBeside = having.flatMap((piece) =>
    isClearLabel(prior(piece)) && piece.right && all.has(piece.right) && !isClearLabel(prior(piece.right))
      ? piece.right
      : [],
  );
  const isShared = valuesBeside.length > 1 && shareOf(valuesBeside, has) > MOST_SHARED;
  if (isShared || Math.min(having.length, lacking.length) <= LEAST_MINORITY * voters.length) return 0;
  const vote = (piece: Piece): number => (piece.left?.delimited && !piece.delimited ? -1 : voteOf(prior(piece)));
  // Two abstentions are added, so that a few pieces prove little.
  const meanVote = (some: Piece[]): number => some.reduce((sum, piece) => sum + vote(piece), 0) / (some.length + 2);
  const lead = bias + meanVote(having) - meanVote(lacking);
  return bias ? lead : Math.max(0, lead - LEAST_LEAD);
}

/** For each piece whose style says something, whether it is that of labels. Cells and free text are judged apart. */
export function findLabelStyle(pieces: Piece[], prior: Prior): Map<Piece, boolean> {
  const inLabelStyle = new Map<Piece, boolean>();
  const worded = pieces.filter((piece) => /\p{L}/u.test(piece.text));
  for (const group of groupBy(worded, (piece) => piece.boxed).values()) {
    const leads = STYLES.map((style) => ({ has: style.has, lead: leadOf(style, group, prior) }));
    const { has, lead } = leads.reduce((a, b) => (Math.abs(b.lead) > Math.abs(a.lead) ? b : a));
    if (Math.abs(lead) < LEAST_LEAD) continue;
    for (const piece of group) {
      const isLabel = has(piece) === lead > 0;
      // Lacking the values' style makes no piece a label, and no style makes a lone line a value.
      if ((has(piece) || lead > 0) && (piece.boxed || !isAlone(piece) || isLabel)) inLabelStyle.set(piece, isLabel);
    }
  }
  return inLabelStyle;
}
