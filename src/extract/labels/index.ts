// How much each piece of a report looks like a label: by its wording, its style and its place.
import { defineDecision, sumOf, type Verdict } from '../../model/decision.js';
import { groupBy, shareOf } from '../../model/numbers.js';
import type { FoundTable } from '../items/index.js';
import {
  isAligned,
  isAlone,
  isInCapitals,
  isUnitAfter,
  type Piece,
  piecesOf,
  type Row,
  sameCell,
} from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from '../reports/split.js';
import weights from '../weights.json' with { type: 'json' };
import { type GridRole, readGrids } from './grids.js';
import { CLEAR_WORDING } from './wording.js';

/** The verdict on each piece that may be a label or a value. */
export type Labels = ReadonlyMap<Piece, Verdict>;

const DELIMITER = 5;
/** By how much more of the pieces in a style than of the rest must be labels, for it to be the labels' style. */
const LEAST_HABIT = 0.3;
/** A style that fewer pieces than this share have, or lack, sets nothing apart. */
const LEAST_MINORITY = 0.12;
const ROWS_OF_COLUMN = 3;
/** In font sizes. */
const NEAR = 4;

const TRAITS: { has(piece: Piece): boolean; presumed: number }[] = [
  { has: (piece) => piece.bold, presumed: 0.6 },
  { has: (piece) => piece.shaded, presumed: 0.6 },
  { has: isInCapitals, presumed: 0 },
];

interface Setting {
  piece: Piece;
  /** The total by wording and delimiter alone; undefined for no piece, or one that is taken. */
  prior(piece: Piece | undefined): number | undefined;
  /** Whether it has the style that labels have here; undefined if they have none. */
  styled: boolean | undefined;
  /** From -1, for values, to 1, for labels: what stands above and below it. */
  column: number;
  headsValues: boolean;
  /** Its place, in a row of cells that can be all pairs. */
  turn: 'label' | 'value' | undefined;
  /** What it is in a grid that reads as pairs. */
  role: GridRole | undefined;
}

const isClear = (prior: number | undefined): boolean => prior !== undefined && prior >= CLEAR_WORDING;
const vote = (prior: number): number => (Math.abs(prior) >= CLEAR_WORDING ? Math.sign(prior) : 0);

const isDatum = (piece: Piece | undefined, prior: Setting['prior']): boolean =>
  (prior(piece) ?? 0) <= -CLEAR_WORDING && (piece?.text.length ?? 0) < 40;
/** On a page, a few letters alone are more often initials or a stray mark.  */
const isWords = ({ text, row }: Piece): boolean =>
  /^[^a-z\d]\D+$/.test(text) && !(row.panel.kind === 'page' && /^[A-Z]\w{0,2}\.?$/.test(text));

/** Whether it and the piece to its right stand in the same two columns as a pair above or below them. */
function standsInList(piece: Piece, prior: Setting['prior']): boolean {
  const { right } = piece;
  if (!right || (isDatum(right.right, prior) && right.right?.row === right.row)) return false;
  return [piece.above, piece.below, piece.above?.above, piece.below?.below].some(
    (other) =>
      other?.right &&
      isAligned(piece, other) &&
      (prior(other) ?? -1) > 0 &&
      (prior(other.right) ?? 9) < CLEAR_WORDING &&
      (isClear(prior(other)) ||
        (isAligned(right, other.right) && isDatum(other.right, prior) && !isDatum(other, prior))),
  );
}

const STYLE_CLUES = defineDecision({
  id: 'style',
  ...weights.style,
  locate: (_subject: Setting) => ({}),
  features: {
    inTheStyleOfLabels: ({ styled }) => styled === true,
    notInTheStyleOfLabels: ({ styled }) => styled === false,
  },
});

const GRID_CLUES = defineDecision({
  id: 'grid',
  ...weights.grid,
  locate: (_subject: Setting) => ({}),
  features: {
    aLabelsPlaceInTheGrid: ({ role }) => role === 'label',
    aValuesPlaceInTheGrid: ({ role }) => role === 'value',
    namesAGroupOfPairs: ({ role }) => role === 'group',
  },
});

/** For a piece of which only its neighbours can tell. */
const NEIGHBOUR_CLUES = defineDecision({
  id: 'neighbour',
  ...weights.neighbour,
  locate: (_subject: Setting) => ({}),
  features: {
    printedFormsMixStyles: ({ styled, piece }) =>
      styled === false && piece.row.panel.kind === 'page' && isWords(piece) && piece.right !== undefined,
    inAColumnOfLabels: ({ column, piece }) =>
      column >= 0.5 && (piece.boxed || piece.right !== undefined || piece.row.panel.kind !== 'page'),
    inAColumnOfValues: ({ column }) => column <= -0.5,
    inARowOfLabelsOverValues: ({ headsValues }) => headsValues,
    aCellWhereLabelsCome: ({ turn, headsValues }) => turn === 'label' && !headsValues,
    aCellWhereValuesCome: ({ turn, headsValues }) => turn === 'value' && !headsValues,
    followsADelimiter: ({ piece, prior }) =>
      piece.left?.delimited === true &&
      !piece.beforeBlank &&
      !(isClear(prior(piece)) && isDatum(piece.right, prior)) &&
      piece.x0 - piece.left.x1 < NEAR,
    followsALabel: ({ piece, prior, headsValues }) =>
      !headsValues && !piece.left?.delimited && isClear(prior(piece.left)),
    beforeADatum: ({ piece, prior, turn }) =>
      !turn && isDatum(piece.right, prior) && !isClear(prior(piece.left)) && isWords(piece),
    inAListOfPairs: ({ piece, prior, turn }) =>
      !turn &&
      isWords(piece) &&
      !isClear(prior(piece.left)) &&
      !isClear(prior(piece.right)) &&
      standsInList(piece, prior),
    endsAPairInAList: ({ piece, prior, turn, styled, headsValues }) =>
      !turn &&
      !styled &&
      !headsValues &&
      piece.left !== undefined &&
      !isDatum(piece.right, prior) &&
      (prior(piece) ?? 0) < 2 * CLEAR_WORDING &&
      !piece.left.delimited &&
      !isClear(prior(piece.left.left)) &&
      isWords(piece.left) &&
      standsInList(piece.left, prior),
    aUnit: ({ piece }) => isUnitAfter(piece.left, piece),
    onABlank: ({ piece }) => piece.onBlank && !isAlone(piece),
    beforeABlank: ({ piece }) => piece.beforeBlank && !piece.onBlank,
    headsItsCell: ({ piece }) =>
      piece.right !== undefined && sameCell(piece, piece.right) && !piece.right.delimited && !piece.left?.delimited,
  },
});

/** Of each piece, whether it is in the style that sets labels apart among pieces of its kind. */
function styleOf(pieces: Piece[], prior: (piece: Piece) => number): Map<Piece, boolean> {
  const styled = new Map<Piece, boolean>();
  const voteOf = (piece: Piece): number => (piece.left?.delimited && !piece.delimited ? -1 : vote(prior(piece)));
  const mean = (some: Piece[]): number => some.reduce((sum, piece) => sum + voteOf(piece), 0) / (some.length + 2);
  const worded = pieces.filter((piece) => /\p{L}/u.test(piece.text));
  for (const kind of groupBy(worded, (piece) => piece.boxed).values()) {
    const kindOf = new Set(kind);
    const voters = kind.filter((piece) => piece.boxed || !isAlone(piece));
    const [best] = TRAITS.map(({ has, presumed }) => {
      const [having, lacking] = [voters.filter(has), voters.filter((piece) => !has(piece))];
      const beside = having.flatMap((piece) =>
        isClear(prior(piece)) && piece.right && kindOf.has(piece.right) && !isClear(prior(piece.right))
          ? piece.right
          : [],
      );
      const isShared = beside.length > 1 && shareOf(beside, has) > 0.7;
      const isMixed = Math.min(having.length, lacking.length) > LEAST_MINORITY * voters.length && !isShared;
      const lead = isMixed ? presumed + mean(having) - mean(lacking) : 0;
      return { has, lead: presumed ? lead : Math.max(0, lead - LEAST_HABIT) };
    }).sort((a, b) => Math.abs(b.lead) - Math.abs(a.lead));
    if (Math.abs(best.lead) < LEAST_HABIT) continue;
    for (const piece of kind) {
      // Prose is plain too, so plainness alone makes no label.
      if ((best.has(piece) || best.lead > 0) && (piece.boxed || !isAlone(piece) || best.has(piece) === best.lead > 0))
        styled.set(piece, best.has(piece) === best.lead > 0);
    }
  }
  return styled;
}

function columnVote(piece: Piece, prior: Setting['prior']): number {
  if (isAlone(piece) || piece.sharedCell || piece.left?.delimited) return 0;
  let [sum, count] = [0, 0];
  for (const side of ['above', 'below'] as const) {
    let other = piece[side];
    for (let step = 0; other && step < ROWS_OF_COLUMN && isAligned(piece, other); step++, other = other[side]) {
      if (isAlone(other) && !other.boxed) continue;
      if (other.row.gap > 1 && side === 'below') break;
      sum += vote(prior(other) ?? 0);
      count++;
    }
  }
  return sum / Math.max(count, 2);
}

function headsValues({ pieces }: Row, prior: Setting['prior']): boolean {
  if (pieces.length < 2) return false;
  const own = pieces.map((piece) => prior(piece) ?? -9);
  const under = pieces.map((piece) => prior(piece.below));
  const clear = own.filter(isClear).length;
  if (own.some((total) => total <= -CLEAR_WORDING) || under.some(isClear)) return false;
  const isOverData =
    pieces.length > 3 && shareOf(under, (total) => total !== undefined && total <= -CLEAR_WORDING) > 0.6;
  if (isOverData || clear * 2 < pieces.length) return isOverData;
  return under.some((total) => total !== undefined && total <= -CLEAR_WORDING) || clear === pieces.length;
}

/** The cells of `tables` are left out. */
export function findLabels(report: Report, vocabulary: Vocabulary, tables: readonly FoundTable[] = []): Labels {
  const items = new Set(tables.flatMap((table) => table.pieces));
  const pieces = piecesOf(report.rows).filter((piece) => !items.has(piece) && !report.reserved.has(piece));
  const priors = new Map(
    pieces.map((piece) => [piece, vocabulary.wording(piece.text).total + (piece.delimited ? DELIMITER : 0)]),
  );
  const prior = (piece: Piece | undefined): number | undefined => piece && priors.get(piece);
  const styles = styleOf(pieces, (piece) => prior(piece) ?? 0);
  const roles = readGrids(
    report.rows.filter((row) => row.pieces.every((piece) => priors.has(piece))),
    vocabulary,
  );
  const labels = new Map<Piece, Verdict>();
  for (const [row, own] of groupBy(pieces, (piece) => piece.row)) {
    const isStyledOver =
      own.length > 1 &&
      own.every(
        (piece) =>
          styles.get(piece) &&
          (piece.bold || piece.shaded) &&
          !(piece.below && styles.get(piece.below) && piece.below.y0 === piece.y1),
      );
    const isOverRow = shareOf(own, ({ below, y1, boxed }) => (below ? below.y0 - y1 < 1.6 : boxed)) >= 0.5;
    const heads = isOverRow && (isStyledOver || headsValues(row, prior));
    const isPairs = own.length % 2 === 0 && own.every((piece) => piece.boxed && !piece.sharedCell);
    own.forEach((piece, i) => {
      const shape = vocabulary.wording(piece.text);
      const turn = isPairs ? (['label', 'value'] as const)[i % 2] : undefined;
      const setting = {
        piece,
        prior,
        styled: styles.get(piece),
        column: columnVote(piece, prior),
        headsValues: heads,
        turn,
        role: roles.get(piece),
      };
      const place = piece.delimited
        ? { total: DELIMITER, evidence: { 'ends in a delimiter': DELIMITER } }
        : sumOf(STYLE_CLUES.weigh(setting), (setting.role ? GRID_CLUES : NEIGHBOUR_CLUES).weigh(setting));
      labels.set(piece, { total: shape.total + place.total, evidence: { ...shape.evidence, ...place.evidence } });
    });
  }
  return labels;
}
