// Lengthens a value: along its line, into a unit's cell, and down over further lines and rows.
import { defineDecision } from '../../model/decision.js';
import { widthOf } from '../../model/geometry.js';
import type { Strategy } from '../../model/profile.js';
import { ADDRESS_LABEL, NUMERIC_LABEL, PAGE_OF, PASSAGE_LABEL } from '../../text/form-words.js';
import { bareLabel, fold, HAN, isNumbered } from '../../text/labels.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import type { Labels } from '../labels/index.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isAlone, isUnitAfter, type Piece, sameCell } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };
import type { Pair } from './pair.js';

interface Step {
  label: Piece;
  /** The label's text, folded. */
  name: string;
  /** The first piece of the value's last line, and of the line that may follow. */
  line: Piece;
  next: Piece;
  lines: number;
  labelness: number;
}

const LEAST_SCORE = 1.5;
/** On a page, in font sizes: the widest gap within a value's line, and the width from which a line may have wrapped. */
const WIDEST_GAP = 2.4;
const FULL_LINE = 28;

const onPage = ({ next }: Step): boolean => next.row.panel.kind === 'page';
const dropOf = ({ line, next }: Step): number => (next.row.panel.kind === 'flow' ? next.row.gap : next.y0 - line.y1);
const isSentence = ({ text }: Piece): boolean => /[。；！]$|[a-z)][.;!]$/.test(text) && text.length > 8;
const isInProse = (piece: Piece): boolean =>
  isSentence(piece) || /[，。]|\S\s*https?:/.test(piece.text) || piece.text.split(' ').length > 6;
const scriptOf = ({ text }: Piece): string =>
  HAN.test(text) ? 'Chinese' : /[a-z]/.test(text) ? 'mixed case' : 'capitals';
const isUnderValue = (step: Step): boolean =>
  step.next.row.panel.kind !== 'flow' &&
  Math.abs(step.next.x0 - step.line.x0) < (onPage(step) ? 1.5 : 0.5) &&
  step.next.x0 > step.label.x0;

const CLUES = defineDecision({
  id: 'extend',
  ...weights.extend,
  locate: (_subject: Step) => ({}),
  features: {
    withinTheLabelsRows: ({ label, next }) =>
      label.row.panel.kind === 'grid' && next.y0 < label.y1 && next.x0 >= label.x1,
    underTheValue: (step) => isUnderValue(step),
    underTheLabel: ({ label, line, next }) =>
      label.row !== line.row && !label.boxed && isAlone(label) && Math.abs(next.x0 - line.x0) < 2.5,
    theLabelOfAPassage: ({ name }) => PASSAGE_LABEL.test(name),
    proseGoesOn: ({ line }) => isInProse(line) || isNumbered(line.text),
    aLineWasWrapped: (step) =>
      onPage(step) &&
      !isSentence(step.line) &&
      (widthOf(step.line) > FULL_LINE || /^[a-z]/.test(step.next.text) || /[,，、&-]$/.test(step.line.text)),
    anAddressUnderItsLabel: ({ label, line, next, name, labelness }) =>
      ADDRESS_LABEL.test(name) && next.boxed && line.x0 === label.x0 && next.x0 === line.x0 && labelness < 0,
    aDateOrNumberWasWrapped: (step) =>
      onPage(step) && /^\d+年[\d月]*\n\d*[月日][\d日]*$|^[\d-]+-\n[\d-]+$/.test(`${step.line.text}\n${step.next.text}`),
    alreadySeveralLines: ({ lines }) => lines > 1,
    aPassageGoesOn: ({ lines, next }) => lines > 1 && isSentence(next),
    shortLinesOfOneBlock: ({ label, line, next }) =>
      label.delimited &&
      !next.boxed &&
      label.row.pieces.length <= 2 &&
      isAlone(next) &&
      !isInProse(line) &&
      !isInProse(next) &&
      scriptOf(line) === scriptOf(next),
    aDatumIsComplete: ({ name, line, next }) =>
      (NUMERIC_LABEL.test(name) && /\d/.test(line.text) && (!/[A-Z]{2}/.test(line.text) || isInProse(next))) ||
      hasTickBoxes(line.text),
    aFilledBlank: ({ line, next }) => line.onBlank && !next.onBlank,
    proseAfterADatum: ({ line, next, lines }) =>
      lines === 1 && isInProse(next) && !isInProse(line) && line.text.length < 25,
    afterAnEmptyLine: (step) => dropOf(step) >= (onPage(step) ? 1.3 : 1),
    farBelow: (step) => dropOf(step) >= (onPage(step) ? 2.5 : 2),
    inAnotherStyle: ({ line, next }) => next.bold !== line.bold || next.heading || next.boxed !== line.boxed,
    ofAnotherSize: (step) =>
      Math.abs(step.next.size - step.line.size) > (onPage(step) && step.next.size % 0.5 ? 0.45 : 0.1) * step.line.size,
    setOtherwise: (step) => !onPage(step) && step.next.align !== step.line.align && !step.next.boxed,
    leftOfTheLabel: ({ label, line, next }) => next.x0 < Math.min(label.x0, line.x0) - 2.5,
    farToTheRight: (step) => onPage(step) && step.next.x0 > step.line.x0 + 5,
    theCellBelowAnother: ({ label, line, next }) => next.boxed && (next.x0 !== line.x0 || next.x0 <= label.x0),
    hasANeighbourOfItsOwn: ({ label, next }) =>
      next.left !== undefined && next.left !== label && next.left.x1 > label.x0,
    likeALabel: ({ labelness, next }) => labelness >= (next.right || next.boxed ? CLEAR_WORDING : 2.2),
    aMarkIsComplete: ({ line }) => /^[xX]$/.test(line.text),
    aCaption: (step) => onPage(step) && /^[(（][^)）]+[)）]$/.test(step.next.text),
  },
});

/** A page number, or the date of a form or signature, is often typed at the end of another field's line. */
const standsApart = (last: Piece, { text }: Piece): boolean =>
  (text.length < 20 && PAGE_OF.test(text)) ||
  (/^\d{4}\s*年[\d\s]+月[\d\s]+日$/.test(text) && /^\p{sc=Han}{2,}$/u.test(last.text));

export class Extender {
  private readonly taken: Set<Piece>;

  constructor(
    pairs: readonly Pair[],
    private readonly labels: Labels,
    private readonly allowed: ReadonlySet<Strategy>,
    private readonly visit: () => void,
  ) {
    this.taken = new Set(pairs.flatMap((pair) => [pair.label, ...pair.value]));
  }

  private isFree(piece: Piece | undefined): piece is Piece {
    return piece !== undefined && this.labels.has(piece) && !this.taken.has(piece);
  }

  private take(pair: Pair, piece: Piece, strategy: Strategy): void {
    pair.value.push(piece);
    this.taken.add(piece);
    if (!pair.strategies.includes(strategy)) pair.strategies.push(strategy);
  }

  /** How, if at all, `next` goes on from `last` in the same line. */
  private wayAlong(last: Piece, next: Piece): Strategy | undefined {
    if (isUnitAfter(last, next)) return 'unit';
    if (/^[(（$£€¥#]$/.test(last.text) || /^[)）]$/.test(next.text)) return 'same-line';
    if (hasTickBoxes(last.text) && hasTickBoxes(next.text)) return 'choice';
    const isDatePart = /^[年月日时]/.test(next.text)
      ? /\d$/.test(last.text)
      : /[年月]$/.test(last.text) && /^\d/.test(next.text);
    const { kind } = last.row.panel;
    const isClose = kind === 'flow' || sameCell(last, next) || (kind === 'page' && next.x0 - last.x1 < WIDEST_GAP);
    const isOtherSize = kind === 'page' && Math.max(next.size / last.size, last.size / next.size) > 1.8;
    const isValue = (this.labels.get(next)?.total ?? 0) < 1.2 && !isOtherSize;
    return isDatePart || (isClose && isValue && !standsApart(last, next)) ? 'same-line' : undefined;
  }

  along(pair: Pair): void {
    for (let last = pair.value.at(-1); last && this.isFree(last.right); last = last.right) {
      this.visit();
      const strategy = this.wayAlong(last, last.right);
      if (!strategy || (strategy !== 'same-line' && !this.allowed.has(strategy))) return;
      this.take(pair, last.right, strategy);
    }
  }

  down(pair: Pair): void {
    const { label } = pair;
    const name = fold(bareLabel(label.text));
    let [line] = pair.value;
    for (let lines = 1; line && !(line.sharedCell && line.boxed); lines++) {
      const under =
        lines === 1 && label.row === line.row && label.below && (!line.below || label.below.y0 < line.below.y0 - 0.5);
      const next = under ? label.below : line.below;
      const strategy = next?.boxed ? 'run-on' : 'until-next-label';
      if (!this.isFree(next) || !this.allowed.has(strategy)) return;
      this.visit();
      const labelness = this.labels.get(next)?.total ?? 0;
      if (CLUES.weigh({ label, name, line, next, lines, labelness }).total < LEAST_SCORE) return;
      this.take(pair, next, strategy);
      this.along(pair);
      line = next;
    }
  }
}
