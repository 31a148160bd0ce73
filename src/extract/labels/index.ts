// Scores each piece of a report as a label.
import type { Verdict } from '../../model/decision.js';
import { countOf, groupBy, shareOf } from '../../model/numbers.js';
import type { FoundTable } from '../items/draft.js';
import { isAligned, isAlone, isEmphasised, type Piece, piecesOf, type Row } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from '../reports/report.js';
import weights from '../weights.json' with { type: 'json' };
import { LABEL } from './decision.js';
import { readGrids } from './grids.js';
import { findLabelStyle, isClearLabel, isClearValue, type Prior, voteOf } from './style.js';

export interface LabelVerdict extends Verdict {
  /** The profile has it. */
  known: boolean;
  /** The profile wants no field of it. */
  ignored: boolean;
  /** It ends in a noun that names fields, such as Date or 名称. */
  worded: boolean;
}

/** The verdict on each piece that may be a label or a value. */
export type Labels = ReadonlyMap<Piece, LabelVerdict>;

/** How many rows up and down vote on a piece. */
const VOTING_ROWS = 3;
/** In rows or font sizes: the widest gap between a row of labels and their values. */
const WIDEST_DROP = 1.6;
/** A row longer than `LONG_ROW` is a row of labels, whatever its wording, if this share of it is over data. */
const OVER_DATA = 0.6;

/** In pieces. */
const LONG_ROW = 3;

/** From -1 to 1: how far the pieces above and below this one are clear values, or clear labels. */
function columnVote(piece: Piece, prior: Prior): number {
  if (isAlone(piece) || piece.sharedCell || piece.left?.delimited) return 0;
  let [sum, count] = [0, 0];
  for (const side of ['above', 'below'] as const) {
    let other = piece[side];
    for (let step = 0; other && step < VOTING_ROWS && isAligned(piece, other); step++, other = other[side]) {
      if (isAlone(other) && !other.boxed) continue;
      if (other.row.gap > 1 && side === 'below') break;
      sum += voteOf(prior(other));
      count++;
    }
  }
  return sum / Math.max(count, 2);
}

/** Whether a row is worded as labels, and what is under it as values. */
function isWordedOverValues({ pieces }: Row, prior: Prior): boolean {
  const [own, under] = [pieces.map(prior), pieces.map((piece) => prior(piece.below))];
  if (pieces.length < 2 || own.some((score) => score === undefined || isClearValue(score))) return false;
  if (under.some(isClearLabel)) return false;
  if (pieces.length > LONG_ROW && shareOf(under, isClearValue) > OVER_DATA) return true;
  const labels = countOf(own, isClearLabel);
  return labels * 2 >= pieces.length && (under.some(isClearValue) || labels === pieces.length);
}

/** Whether a row is all in the labels' emphasis, and the cells right under it are not. */
const isStyledOverValues = (pieces: Piece[], styles: ReadonlyMap<Piece, boolean>): boolean =>
  pieces.length > 1 &&
  pieces.every(
    (piece) => styles.get(piece) && isEmphasised(piece) && !(piece.below?.y0 === piece.y1 && styles.get(piece.below)),
  );

/** Titles, end marks and the cells of `tables` are left out. */
export function findLabels(report: Report, vocabulary: Vocabulary, tables: readonly FoundTable[] = []): Labels {
  const items = new Set(tables.flatMap((table) => table.pieces));
  const pieces = piecesOf(report.rows).filter((piece) => !items.has(piece) && !report.reserved.has(piece));
  const { delimiter } = weights.label.weights;
  const priors = new Map(
    pieces.map((piece) => [piece, vocabulary.wording(piece.text) + (piece.delimited ? delimiter : 0)]),
  );
  const prior: Prior = (piece) => piece && priors.get(piece);
  const styles = findLabelStyle(pieces, prior);
  const freeRows = report.rows.filter((row) => row.pieces.every((piece) => priors.has(piece)));
  const roles = readGrids(freeRows, vocabulary);
  const labels = new Map<Piece, LabelVerdict>();
  for (const [row, own] of groupBy(pieces, (piece) => piece.row)) {
    const hasRowBelow = shareOf(own, ({ below, y1, boxed }) => (below ? below.y0 - y1 < WIDEST_DROP : boxed)) >= 0.5;
    const isOverValues = hasRowBelow && (isStyledOverValues(own, styles) || isWordedOverValues(row, prior));
    const mayBePairs = own.length % 2 === 0 && own.every((piece) => piece.boxed && !piece.sharedCell);
    own.forEach((piece, i) => {
      const wording = vocabulary.wordingVerdict(piece.text);
      const { total, evidence } = LABEL.weigh({
        piece,
        wording: wording.total,
        prior,
        inLabelStyle: styles.get(piece),
        columnVote: columnVote(piece, prior),
        isOverValues,
        parity: mayBePairs ? (['odd', 'even'] as const)[i % 2] : undefined,
        role: roles.get(piece),
      });
      const { wording: _, ...placed } = evidence;
      labels.set(piece, {
        total,
        evidence: { ...wording.evidence, ...placed },
        known: vocabulary.isKnown(piece.text),
        ignored: vocabulary.isIgnored(piece.text),
        worded: vocabulary.hasFeature(piece.text, 'endsInFieldNoun'),
      });
    });
  }
  return labels;
}
