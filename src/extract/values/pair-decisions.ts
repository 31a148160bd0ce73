// The evidence for and against one piece being the value of one label.
import { defineDecision, ramp } from '../../model/decision.js';
import { middleX, overlapY, widthOf } from '../../model/geometry.js';
import type { Strategy } from '../../model/profile.js';
import { isAddressLabel, NUMERIC_LABEL, PASSAGE_LABEL } from '../../text/form-words.js';
import { fold, HAN, isNumbered } from '../../text/labels.js';
import { onlyIf } from '../features.js';
import type { Labels } from '../labels/index.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { hasSameColumns, isAlone, isFreeTextOnPage, isInGrid, type Piece, placeOf, sameCell } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };

export interface PairCandidate {
  label: Piece;
  value: Piece;
  strategy: Strategy;
  /** The label's text, folded. */
  name: string;
  labels: Labels;
  /** A piece's score as a label; 0 for none. */
  scoreOf(piece: Piece | undefined): number;
}

/** Caps on a label's score as a label, and on a value's score as a value. */
const SURE_LABEL = 5.5;
const SURE_VALUE = 3;
/** In font sizes: gaps from a label to a value beside it. */
const GAP = { close: 2, far: 12, veryFar: 24 };
/** In font sizes on a page, and in rows elsewhere: drops from a label to a value below it. */
const DROP = {
  page: { emptyLine: 1.6, emptyLineAfterDelimiter: 2.4, far: 3.5 },
  rows: { emptyLine: 1, emptyLineAfterDelimiter: 1, far: 2 },
};
/** In font sizes: how far the labels, and the values, of one list may be out of line. */
const LIST_SLACK = { label: 1, value: 1.5 };
/** In font sizes: the widest space between a paragraph's lines, and the least height that one line's pieces share. */
const LEADING = 0.8;
const SAME_LINE = 0.4;
const MOST_EMPTY_COLUMNS = 3;
/** In characters: longer texts are prose. */
const LONGEST_PHRASE = 50;
/** The share of a label's size under which text is small print. */
const SMALL_PRINT = 0.95;

const isPairOnPage = ({ label }: PairCandidate): boolean => isFreeTextOnPage(label);
const isBeside = ({ strategy }: PairCandidate): boolean => strategy === 'same-line' || strategy === 'right';
const isBelow = ({ strategy }: PairCandidate): boolean => strategy === 'below' || strategy === 'until-next-label';
const gapOf = ({ label, value }: PairCandidate): number => value.x0 - label.x1;
const dropOf = ({ label, value }: PairCandidate): number =>
  label.row.panel === value.row.panel && label.row.panel.kind !== 'flow' ? value.y0 - label.y1 : value.row.gap;
const dropsOf = (c: PairCandidate): typeof DROP.page => (isPairOnPage(c) ? DROP.page : DROP.rows);
const isValueWorded = ({ labels, value }: PairCandidate): boolean => labels.get(value)?.worded === true;
const isKnownLabel = ({ labels, label }: PairCandidate): boolean => labels.get(label)?.known === true;
const isLongOrPunctuated = ({ text }: Piece): boolean =>
  /[。；，]|[a-z][.!]$|\S\s*https?:/.test(text) || text.length > LONGEST_PHRASE;
const isBoldOrHeading = (piece: Piece): boolean => piece.bold || piece.heading;

/** Whether the label and the value are in the same two columns as a pair above or below them. */
const isListed = ({ label, value }: PairCandidate): boolean =>
  [label.above, label.below].some(
    (other) =>
      other?.right !== undefined &&
      other.right !== value &&
      Math.abs(other.x0 - label.x0) < LIST_SLACK.label &&
      Math.abs(other.right.x0 - value.x0) < LIST_SLACK.value,
  );

/**
 * Whether a value on a page is far from its label. Never in a list, nor if a profile's label and it
 * have the line alone.
 */
const isFar = (c: PairCandidate): boolean =>
  isPairOnPage(c) && gapOf(c) > GAP.far && !isListed(c) && !(isKnownLabel(c) && c.label.row.pieces.length === 2);

/** Whether a label ends a cell that has other labels, whose values are in that cell too. */
const isLastOfSeveralInCell = (label: Piece): boolean =>
  label.delimited && [label.left, label.left?.left].some((other) => other?.delimited && sameCell(other, label));

const followsDelimiterClosely = (c: PairCandidate): boolean =>
  c.strategy === 'same-line' && c.label.delimited && (!isPairOnPage(c) || gapOf(c) < GAP.close);

const BESIDE = onlyIf(isBeside, {
  sameCellOrLine: ({ strategy, label }) =>
    strategy === 'same-line' && (label.delimited || label.sharedCell !== undefined),
  nextCell: (c) => isInGrid(c.label) && gapOf(c) === 0,
  pastEmptyCell: (c) => c.label.boxed && c.value.boxed && gapOf(c) > 0,
  pastEmptyColumns: (c) => isInGrid(c.label) && !c.label.boxed && gapOf(c) > MOST_EMPTY_COLUMNS,
  cellOfOtherPairs: ({ label, value }) =>
    !sameCell(label, value) &&
    (label.sharedCell !== undefined || (value.sharedCell !== undefined && value.right?.delimited !== true)),
  lineOfParagraph: (c) => {
    const { above, text, y0 } = c.value;
    const followsLongLine = above !== undefined && y0 - above.y1 < LEADING && widthOf(above) > GAP.far;
    return isPairOnPage(c) && followsLongLine && /^[a-z]+ [a-z]+ /.test(text) && gapOf(c) > GAP.close;
  },
  far: (c) => (isFar(c) ? ramp(gapOf(c), 0, GAP.veryFar) : 0),
  inValueColumn: (c) =>
    isPairOnPage(c) &&
    !c.value.right &&
    c.scoreOf(c.label) > 2 * CLEAR_WORDING &&
    c.scoreOf(c.value) > 0 &&
    isListed(c) &&
    !(isValueWorded(c) && HAN.test(c.value.text)),
  otherTextColumn: (c) => isFar(c) && !/^\D{0,4}\d[\d\W]*$/.test(c.value.text),
  bothOverValues: ({ label, value, labels, scoreOf }) => {
    const [own, other] = [label.below, value.below];
    if (!isFreeTextOnPage(label) || label.delimited || !own || own.row !== other?.row || own === other || own.delimited)
      return false;
    const mayBeValue = !labels.get(own)?.worded && !labels.get(own)?.known && own.y0 - label.y1 < LEADING;
    return mayBeValue && scoreOf(value) > 0 && scoreOf(other) <= -CLEAR_WORDING;
  },
  offLine: (c) => isPairOnPage(c) && !c.value.row.isOverflow && overlapY(c.label, c.value) < SAME_LINE,
  onBlank: ({ label, value }) => label.beforeBlank && value.onBlank,
  pastBlank: ({ label, value }) => label.beforeBlank && !value.onBlank,
});

const BELOW = onlyIf((c: PairCandidate) => isBelow(c) && !c.label.caption, {
  below: () => true,
  cellBelow: ({ label, value }) => label.boxed && value.boxed && hasSameColumns(label, value),
  rowOverValues: ({ label, value, scoreOf }) =>
    [label.left, label.right].some(
      (other) =>
        other?.below?.row === value.row &&
        other.below !== value &&
        scoreOf(other) > CLEAR_WORDING &&
        scoreOf(other.below) < 0,
    ),
  passageLabel: ({ name }) => PASSAGE_LABEL.test(name),
  headingOverProse: ({ label, value, name }) =>
    isAlone(label) &&
    isAlone(value) &&
    !isBoldOrHeading(value) &&
    !NUMERIC_LABEL.test(name) &&
    isLongOrPunctuated(value) &&
    (isBoldOrHeading(label) || isNumbered(label.text)),
  listFollows: ({ label, value }) =>
    label.delimited && isAlone(label) && isAlone(value) && /^[(（]?1[.、)）]\D/.test(value.text),
  endsInColon: ({ label, value }) => !label.delimited && /[:：]$/.test(value.text),
  heading: (c) => {
    const isCaption = isPairOnPage(c) && !isBoldOrHeading(c.label) && dropOf(c) < 1;
    return !c.label.delimited && !c.label.boxed && isAlone(c.label) && !isLongOrPunctuated(c.value) && !isCaption;
  },
  overSeveralPieces: ({ label, value }) => isAlone(label) && !isAlone(value) && !isFreeTextOnPage(label),
  besideLabel: ({ label, value, scoreOf }) => scoreOf(value.left) > CLEAR_WORDING && label.left?.below !== value.left,
  opensOwnPair: ({ value, scoreOf }) => !isAlone(value) && scoreOf(value) > 0 && scoreOf(value.right) < -CLEAR_WORDING,
  endsLineOfPairs: ({ label, value }) =>
    isAlone(value) &&
    !value.boxed &&
    !isAlone(label) &&
    (!isFreeTextOnPage(label) || (value.row.gap > 0 && value.x0 < label.x0 - GAP.close)),
  afterEmptyLine: (c) => dropOf(c) >= dropsOf(c)[c.label.delimited ? 'emptyLineAfterDelimiter' : 'emptyLine'],
  smallPrint: (c) =>
    dropOf(c) > 0 && c.value.row.gap > 0 && isLongOrPunctuated(c.value) && c.value.size < SMALL_PRINT * c.label.size,
  farBelow: (c) => dropOf(c) >= dropsOf(c).far,
  notUnderLabel: ({ label, value }) =>
    isFreeTextOnPage(label) && value.x0 < label.x0 - GAP.close && Math.abs(middleX(label) - middleX(value)) > GAP.close,
  widerCell: ({ label, value }) =>
    label.boxed && (!value.boxed || (widthOf(value) > widthOf(label) && !isAlone(label))),
  boldValue: ({ label, value }) =>
    isBoldOrHeading(value) && isAlone(value) && (!isBoldOrHeading(label) || isAlone(label)),
  underBlank: ({ label }) => label.beforeBlank,
});

export const PAIR = defineDecision({
  id: 'pair',
  ...weights.pair,
  locate: ({ label, value }: PairCandidate) => placeOf(value, `${label.text} = ${value.text}`),
  rejectIf: {
    twoParties: (c) =>
      isBeside(c) && !followsDelimiterClosely(c) && isAddressLabel(c.name) && isAddressLabel(fold(c.value.text)),
    afterCellOfPairs: (c) => isBeside(c) && !c.value.sharedCell && isLastOfSeveralInCell(c.label),
    outsideCaptionedBox: ({ label, value }) => label.caption !== value.caption,
    // Right after a delimiter, a value may happen to be worded as a label: "Role: Supplier".
    labelOfProfile: (c) => c.labels.get(c.value)?.known === true && !followsDelimiterClosely(c),
  },
  features: {
    // A profile's label in free text more likely has a value than not. In a grid, an empty cell shows that by itself.
    inProfile: (c) =>
      isKnownLabel(c) && !isInGrid(c.label) && (isBeside(c) || isAlone(c.label) || isFreeTextOnPage(c.label)),
    underOwnCaption: ({ label, value }) => value.caption === label,
    labelScore: ({ label, scoreOf }) => Math.min(scoreOf(label), SURE_LABEL),
    valueScore: ({ value, scoreOf }) => Math.min(Math.max(0, -scoreOf(value)), SURE_VALUE) / SURE_VALUE,
    valueLikeLabel: (c) => {
      const score = Math.max(0, c.scoreOf(c.value));
      const hasNoValueOfItsOwn =
        (isBeside(c) || c.label.bold !== c.value.bold) && !c.value.right && !c.value.boxed && !c.value.beforeBlank;
      return isKnownLabel(c) && hasNoValueOfItsOwn ? Math.min(score, CLEAR_WORDING) : score;
    },
    inOrder: ({ strategy }) => strategy === 'in-order',
    twoLooseLabels: (c) => isPairOnPage(c) && !c.label.delimited && isValueWorded(c) && !isListed(c),
    nextLabel: (c) =>
      isPairOnPage(c) &&
      c.value.row.panel === c.label.row.panel &&
      c.scoreOf(c.value) > 2 &&
      isValueWorded(c) &&
      !/\s/.test(c.value.text),
    partOfBrackets: ({ label, value }) =>
      !label.delimited && !value.boxed && /^[(（][^)）]*$|^[^(（]*[)）]$/.test(value.text),
    hint: ({ value }) => !value.boxed && /^[(（](?=.*\p{L}{2})[^)）]{12,}[)）]:?$/u.test(value.text),
    rowOfData: ({ label, value, scoreOf }) =>
      !label.delimited &&
      value.row === label.row &&
      [value.right, value.right?.right].every(
        (other) => other?.row === value.row && scoreOf(other) < -CLEAR_WORDING && /\d\D{0,3}$/.test(other.text),
      ),
    digitsExpected: ({ name, value }) =>
      NUMERIC_LABEL.test(name) && /\d/.test(value.text) && !isLongOrPunctuated(value),
    digitsMissing: ({ name, value }) =>
      NUMERIC_LABEL.test(name) && (!/\d/.test(value.text) || isLongOrPunctuated(value)),
    ...BESIDE,
    ...BELOW,
  },
});
