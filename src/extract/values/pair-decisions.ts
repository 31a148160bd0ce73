// The evidence for and against one piece being the value of one label.
import { defineDecision, sumOf, type Verdict } from '../../model/decision.js';
import { middleX, overlapY, widthOf } from '../../model/geometry.js';
import type { Strategy } from '../../model/profile.js';
import { NUMERIC_LABEL, PASSAGE_LABEL } from '../../text/form-words.js';
import { HAN, isNumbered } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isAlone, type Piece, sameCell } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };

export interface Candidate {
  label: Piece;
  value: Piece;
  strategy: Strategy;
  /** The label's text, folded. */
  name: string;
  labelness(piece: Piece | undefined): number;
  isWorded(piece: Piece): boolean;
}

/** Past these, more likeness to a label, or to a value, says no more. */
const SURE_LABEL = 5.5;
const SURE_VALUE = 3;

const onPage = ({ label }: Candidate): boolean => label.row.panel.kind === 'page';
const gapOf = ({ label, value }: Candidate): number => value.x0 - label.x1;
const dropOf = ({ label, value }: Candidate): number =>
  label.row.panel === value.row.panel && label.row.panel.kind !== 'flow' ? value.y0 - label.y1 : value.row.gap;
/** Its value is in one column with that of the label above or below it. */
const isListed = ({ label, value }: Candidate): boolean =>
  [label.above, label.below].some(
    (other) =>
      other?.right !== undefined &&
      other.right !== value &&
      Math.abs(other.x0 - label.x0) < 1 &&
      Math.abs(other.right.x0 - value.x0) < 1.5,
  );
const isProse = ({ text }: Piece): boolean => /[。；，]|[a-z][.!]$|\S\s*https?:/.test(text) || text.length > 50;
const isBoldOrHeading = (piece: Piece): boolean => piece.bold || piece.heading;

const ANY_CLUES = defineDecision({
  id: 'any',
  ...weights.any,
  locate: (_subject: Candidate) => ({}),
  features: {
    twoLooseLabels: (c) => onPage(c) && !c.label.delimited && c.isWorded(c.value) && !isListed(c),
    theNextLabel: (c) =>
      onPage(c) &&
      c.value.row.panel === c.label.row.panel &&
      c.labelness(c.value) > 2 &&
      c.isWorded(c.value) &&
      !/\s/.test(c.value.text),
    partOfAnAside: ({ label, value }) =>
      !label.delimited && !value.boxed && /^[(（][^)）]*$|^[^(（]*[)）]$/.test(value.text),
    aHint: ({ value }) => !value.boxed && /^[(（](?=.*\p{L}{2})[^)）]{12,}[)）]:?$/u.test(value.text),
    aStamp: (c) =>
      onPage(c) &&
      c.value.size > 1.6 * c.label.size &&
      /^\d{7,}$/.test(c.value.text) &&
      (!NUMERIC_LABEL.test(c.name) || c.value.size > 2.6 * c.label.size),
    oneOfARowOfData: ({ label, value, labelness }) =>
      !label.delimited &&
      [value.right, value.right?.right].every(
        (other) => other?.row === value.row && labelness(other) < -CLEAR_WORDING && /\d\D{0,3}$/.test(other.text),
      ) &&
      value.row === label.row,
    digitsAsExpected: ({ name, value }) => NUMERIC_LABEL.test(name) && /\d/.test(value.text) && !isProse(value),
    noDigitsAsExpected: ({ name, value }) => NUMERIC_LABEL.test(name) && (!/\d/.test(value.text) || isProse(value)),
  },
});

const BESIDE_CLUES = defineDecision({
  id: 'beside',
  ...weights.beside,
  locate: (_subject: Candidate) => ({}),
  features: {
    inItsCellOrLine: ({ strategy, label }) =>
      strategy === 'same-line' && (label.delimited || label.sharedCell !== undefined),
    theNextCell: (c) => c.label.row.panel.kind === 'grid' && gapOf(c) === 0,
    pastAnEmptyCell: (c) => c.label.boxed && c.value.boxed && gapOf(c) > 0,
    pastEmptyColumns: (c) => c.label.row.panel.kind === 'grid' && !c.label.boxed && gapOf(c) > 3,
    inACellOfOtherPairs: ({ label, value }) =>
      !sameCell(label, value) &&
      (label.sharedCell !== undefined || (value.sharedCell !== undefined && value.right?.delimited !== true)),
    aLineOfAParagraph: (c) =>
      onPage(c) &&
      /^[a-z]+ [a-z]+ /.test(c.value.text) &&
      c.value.above !== undefined &&
      c.value.y0 - c.value.above.y1 < 0.8 &&
      widthOf(c.value.above) > 12 &&
      gapOf(c) > 2,
    far: (c) => onPage(c) && gapOf(c) > 12 && !isListed(c),
    inTheColumnOfValues: (c) =>
      onPage(c) &&
      !c.value.right &&
      c.labelness(c.label) > 2 * CLEAR_WORDING &&
      c.labelness(c.value) > 0 &&
      isListed(c) &&
      !(c.isWorded(c.value) && HAN.test(c.value.text)),
    wordsOfAnotherColumn: (c) => onPage(c) && gapOf(c) > 12 && !isListed(c) && !/^\D{0,4}\d[\d\W]*$/.test(c.value.text),
    veryFar: (c) => onPage(c) && gapOf(c) > 24,
    offItsLine: (c) => onPage(c) && !c.value.row.isOverflow && overlapY(c.label, c.value) < 0.4,
    onItsBlank: ({ label, value }) => label.beforeBlank && value.onBlank,
    pastItsBlank: ({ label, value }) => label.beforeBlank && !value.onBlank,
  },
});

const BELOW_CLUES = defineDecision({
  id: 'below',
  ...weights.below,
  locate: (_subject: Candidate) => ({}),
  features: {
    below: () => true,

    theCellBelow: (c) => c.label.boxed && c.value.boxed && c.label.x0 === c.value.x0 && c.label.x1 === c.value.x1,
    inARowOfLabelsOverValues: ({ label, value, labelness }) =>
      [label.left, label.right].some(
        (other) =>
          other?.below?.row === value.row &&
          other.below !== value &&
          labelness(other) > CLEAR_WORDING &&
          labelness(other.below) < 0,
      ),
    theLabelOfAPassage: ({ name }) => PASSAGE_LABEL.test(name),
    aHeadingOverProse: ({ label, value, name }) =>
      isAlone(label) &&
      isAlone(value) &&
      !isBoldOrHeading(value) &&
      !NUMERIC_LABEL.test(name) &&
      isProse(value) &&
      (isBoldOrHeading(label) || isNumbered(label.text)),
    aListFollows: ({ label, value }) =>
      label.delimited && isAlone(label) && isAlone(value) && /^[(（]?1[.、)）]\D/.test(value.text),
    leadsInToWhatFollows: ({ label, value }) => !label.delimited && /[:：]$/.test(value.text),
    aHeading: (c) =>
      !c.label.delimited &&
      !c.label.boxed &&
      isAlone(c.label) &&
      !isProse(c.value) &&
      !(onPage(c) && !isBoldOrHeading(c.label) && dropOf(c) < 1),
    overARowOfSeveral: ({ label, value }) =>
      isAlone(label) && value.row.pieces.length > 1 && label.row.panel.kind !== 'page',
    besideALabel: ({ label, value, labelness }) =>
      labelness(value.left) > CLEAR_WORDING && label.left?.below !== value.left,
    aLabelOnItsOwnLine: ({ value, labelness }) =>
      !isAlone(value) && labelness(value) > 0 && labelness(value.right) < -CLEAR_WORDING,
    endsALineOfPairs: ({ label, value }) =>
      isAlone(value) &&
      !value.boxed &&
      label.row.pieces.length > 1 &&
      (label.row.panel.kind !== 'page' || (value.row.gap > 0 && value.x0 < label.x0 - 2)),
    afterAnEmptyLine: (c) => dropOf(c) >= (onPage(c) ? (c.label.delimited ? 2.4 : 1.6) : 1),
    smallPrint: (c) => dropOf(c) > 0 && c.value.row.gap > 0 && isProse(c.value) && c.value.size < 0.95 * c.label.size,
    farBelow: (c) => dropOf(c) >= (onPage(c) ? 3.5 : 2),
    notUnderIt: (c) => onPage(c) && c.value.x0 < c.label.x0 - 2 && Math.abs(middleX(c.label) - middleX(c.value)) > 2,
    aWiderCell: ({ label, value }) =>
      label.boxed && (!value.boxed || (widthOf(value) > widthOf(label) && !isAlone(label))),
    moreStressed: ({ label, value }) =>
      isBoldOrHeading(value) && isAlone(value) && (!isBoldOrHeading(label) || isAlone(label)),
    setOtherwise: ({ label, value }) =>
      !value.boxed &&
      isAlone(value) &&
      value.align !== undefined &&
      value.align !== label.align &&
      label.row.panel.kind !== 'page',
    pastItsBlank: ({ label }) => label.beforeBlank,
  },
});

export function judge(candidate: Candidate): Verdict {
  const { label, value, strategy, labelness } = candidate;
  const placed =
    strategy === 'same-line' || strategy === 'right' ? [BESIDE_CLUES] : strategy === 'in-order' ? [] : [BELOW_CLUES];
  const verdict = sumOf(ANY_CLUES.weigh(candidate), ...placed.map((decision) => decision.weigh(candidate)));
  const asValue = -labelness(value);
  const likeness = {
    label: Math.min(labelness(label), SURE_LABEL),
    value: asValue > 0 ? Math.min(asValue, SURE_VALUE) / 3 : asValue * 1.3,
    ...(strategy === 'in-order' && { 'in order': -1.5 }),
  };
  const total = Object.values(likeness).reduce((sum, weight) => sum + weight, verdict.total);
  return { total, evidence: { ...likeness, ...verdict.evidence } };
}
