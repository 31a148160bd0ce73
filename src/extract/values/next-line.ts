// Whether the piece under a value's last line is its next line.
import { defineDecision } from '../../model/decision.js';
import { widthOf } from '../../model/geometry.js';
import { isAddressLabel, NUMERIC_LABEL, PASSAGE_LABEL } from '../../text/form-words.js';
import { HAN, isNumbered } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isAligned, isAlone, isFreeTextOnPage, isInGrid, type Piece, placeOf } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };

interface LineCandidate {
  label: Piece;
  /** The label's text, folded. */
  name: string;
  /** The first piece of the value's last line, and of the line that may follow. */
  line: Piece;
  next: Piece;
  /** How many lines the value has so far. */
  lines: number;
  /** The score of `next` as a label. */
  labelScore: number;
  /** It is a label of the profile. */
  known: boolean;
}

/** In font sizes: the width from which a line may have wrapped. */
const FULL_LINE = 28;
/** In font sizes on a page, and in rows or columns elsewhere. */
const DISTANCES = {
  page: { aligned: 1.5, emptyLine: 1.2, far: 2.5 },
  rows: { aligned: 0.5, emptyLine: 1, far: 2 },
};
/** In font sizes: how far a line may begin from the one above it. */
const INDENT = { usual: 2.5, far: 5 };
/** The share by which sizes differ between styles. OCR only estimates a size, from the height of the ink. */
const OTHER_SIZE = { typeset: 0.1, recognised: 0.45 };
/** In characters. */
const SHORTEST_SENTENCE = 9;
const LONGEST_DATUM = 24;
/** In words: longer lines are prose. */
const LONGEST_PHRASE = 6;
/** With nothing beside it, a line needs this score to be a label. */
const LONE_LABEL = 2.2;

const distancesOf = ({ next }: LineCandidate): typeof DISTANCES.page =>
  DISTANCES[isFreeTextOnPage(next) ? 'page' : 'rows'];
const dropOf = ({ line, next }: LineCandidate): number =>
  next.row.panel.kind === 'flow' ? next.row.gap : next.y0 - line.y1;
const isSentence = ({ text }: Piece): boolean =>
  /[。；！]$|[a-z)][.;!]$/.test(text) && text.length >= SHORTEST_SENTENCE;
const isMoreThanPhrase = (piece: Piece): boolean =>
  isSentence(piece) || /[，。]|\S\s*https?:/.test(piece.text) || piece.text.split(' ').length > LONGEST_PHRASE;
const scriptOf = ({ text }: Piece): string =>
  HAN.test(text) ? 'Chinese' : /[a-z]/.test(text) ? 'mixed case' : 'capitals';

const isUnderValue = (c: LineCandidate): boolean =>
  c.next.row.panel.kind !== 'flow' &&
  Math.abs(c.next.x0 - c.line.x0) < distancesOf(c).aligned &&
  c.next.x0 > c.label.x0;

/** Whether the line is alone in the column of a value that stands beside its label, where no label would be. */
const isAloneInValueColumn = (c: LineCandidate): boolean =>
  isFreeTextOnPage(c.next) &&
  isAlone(c.next) &&
  isUnderValue(c) &&
  c.next.x0 > c.label.x1 &&
  c.label.row.pieces.length === 2;

export const NEXT_LINE = defineDecision({
  id: 'next-line',
  ...weights.nextLine,
  locate: ({ label, next }: LineCandidate) => placeOf(next, `${label.text} += ${next.text}`),
  rejectIf: {
    labelOfProfile: ({ known }) => known,
    outsideCaptionedBox: ({ label, next }) => label.caption !== next.caption,
  },
  acceptIf: { underOwnCaption: ({ label, next }) => next.caption === label },
  features: {
    besideTallLabel: ({ label, next }) => isInGrid(label) && next.y0 < label.y1 && next.x0 >= label.x1,
    underValue: isUnderValue,
    underLabel: ({ label, line, next }) =>
      label.row !== line.row && !label.boxed && isAlone(label) && Math.abs(next.x0 - line.x0) < INDENT.usual,
    passageLabel: ({ name }) => PASSAGE_LABEL.test(name),
    proseContinues: ({ line }) => isMoreThanPhrase(line) || isNumbered(line.text),
    wrappedLine: ({ line, next }) =>
      isFreeTextOnPage(next) &&
      !isSentence(line) &&
      (widthOf(line) > FULL_LINE || /^[a-z]/.test(next.text) || /[,，、&-]$/.test(line.text)),
    addressUnderLabel: ({ label, line, next, name, labelScore }) =>
      isAddressLabel(name) &&
      !isAlone(label) &&
      label.row !== line.row &&
      isAligned(label, line) &&
      isAligned(line, next) &&
      labelScore < CLEAR_WORDING,
    wrappedNumber: ({ line, next }) =>
      isFreeTextOnPage(next) && /^\d+年[\d月]*\n\d*[月日][\d日]*$|^[\d-]+-\n[\d-]+$/.test(`${line.text}\n${next.text}`),
    severalLines: ({ lines }) => lines > 1,
    passageContinues: ({ lines, next }) => lines > 1 && isSentence(next),
    blockOfShortLines: ({ label, line, next }) =>
      label.delimited &&
      label.row.pieces.length <= 2 &&
      !next.boxed &&
      isAlone(next) &&
      !isMoreThanPhrase(line) &&
      !isMoreThanPhrase(next) &&
      scriptOf(line) === scriptOf(next),
    datumComplete: ({ name, line, next }) =>
      (NUMERIC_LABEL.test(name) && /\d/.test(line.text) && (!/[A-Z]{2}/.test(line.text) || isMoreThanPhrase(next))) ||
      hasTickBoxes(line.text),
    proseAfterDatum: ({ line, next, lines }) =>
      lines === 1 && isMoreThanPhrase(next) && !isMoreThanPhrase(line) && line.text.length <= LONGEST_DATUM,
    afterEmptyLine: (c) => dropOf(c) >= distancesOf(c).emptyLine,
    farBelow: (c) => dropOf(c) >= distancesOf(c).far,
    otherStyle: ({ line, next }) => next.bold !== line.bold || next.heading || next.boxed !== line.boxed,
    otherSize: ({ line, next }) =>
      Math.abs(next.size - line.size) > OTHER_SIZE[next.certainty < 1 ? 'recognised' : 'typeset'] * line.size,
    otherAlignment: ({ line, next }) => !isFreeTextOnPage(next) && next.align !== line.align && !next.boxed,
    leftOfLabel: ({ label, line, next }) => next.x0 < Math.min(label.x0, line.x0) - INDENT.usual,
    farRight: ({ line, next }) => isFreeTextOnPage(next) && next.x0 > line.x0 + INDENT.far,
    otherColumnOfCells: ({ label, line, next }) => next.boxed && (next.x0 !== line.x0 || next.x0 <= label.x0),
    hasOwnLabel: ({ label, next }) => next.left !== undefined && next.left !== label && next.left.x1 > label.x0,
    likeLabel: (c) =>
      c.labelScore >= (c.next.right || c.next.boxed ? CLEAR_WORDING : LONE_LABEL) && !isAloneInValueColumn(c),
    caption: ({ next }) => isFreeTextOnPage(next) && /^[(（][^)）]+[)）]$/.test(next.text),
  },
});
