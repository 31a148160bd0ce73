// Lengthens a value: along its line, into a unit's cell, and down over further lines and rows.
import type { Strategy } from '../../model/profile.js';
import { bareLabel, fold } from '../../text/labels.js';
import { pageNumberIn } from '../../text/page-numbers.js';
import { hasTickBoxes } from '../../text/tick-boxes.js';
import type { Labels } from '../labels/index.js';
import { isFreeTextOnPage, isUnitAfter, type Piece, sameCell, sizeRatio } from '../layout/piece.js';
import { NEXT_LINE } from './next-line.js';
import type { Pair } from './pair.js';

/** In font sizes: the widest gap within a value's line on a page. */
const WIDEST_GAP = 2.4;
/** Pieces of one value differ in size by no more than this ratio. */
const MOST_SIZE_RATIO = 1.8;
/** From this score as a label, a piece is no part of the value before it. */
const LEAST_LABEL_SCORE = 1.2;
const LONGEST_PAGE_NUMBER = 19;

/**
 * In font sizes or rows: how much higher than the piece under a value the one under its label must be
 * to come first.
 */
const LEAST_RISE = 0.5;

/** Whether `next` is a page number, or a signature's date, that was typed at the end of another field's line. */
const standsApart = (last: Piece, { text }: Piece): boolean =>
  (text.length <= LONGEST_PAGE_NUMBER && pageNumberIn(text) !== undefined) ||
  (/^\d{4}\s*年[\d\s]+月[\d\s]+日$/.test(text) && /^\p{sc=Han}{2,}$/u.test(last.text));

/** Whether two pieces are parts of one Chinese date, as blanks between 年, 月 and 日 make them. */
const areDateParts = (last: Piece, next: Piece): boolean =>
  /^[年月日时]/.test(next.text) ? /\d$/.test(last.text) : /[年月]$/.test(last.text) && /^\d/.test(next.text);

export class Extender {
  private readonly taken: Set<Piece>;
  /** The labels whose values are below them. */
  private readonly labelsAbove: Set<Piece>;

  constructor(
    pairs: readonly Pair[],
    private readonly labels: Labels,
    private readonly allowed: ReadonlySet<Strategy>,
    private readonly visit: () => void,
  ) {
    this.taken = new Set(pairs.flatMap((pair) => [pair.label, ...pair.value]));
    this.labelsAbove = new Set(pairs.flatMap(({ label, strategies }) => (strategies[0] === 'below' ? label : [])));
  }

  private isFree(piece: Piece | undefined): piece is Piece {
    return piece !== undefined && this.labels.has(piece) && !this.taken.has(piece);
  }

  private take(pair: Pair, piece: Piece, strategy: Strategy): void {
    pair.value.push(piece);
    this.taken.add(piece);
    if (!pair.strategies.includes(strategy)) pair.strategies.push(strategy);
  }

  /** The strategy by which `next` continues `last` in the same line, if it does. */
  private strategyAlong(last: Piece, next: Piece): Strategy | undefined {
    if (last.caption || next.caption) return last.caption === next.caption ? 'same-line' : undefined;
    if (isUnitAfter(last, next)) return 'unit';
    if (/^[(（$£€¥#]$/.test(last.text) || /^[)）]$/.test(next.text)) return 'same-line';
    if (hasTickBoxes(last.text) && hasTickBoxes(next.text)) return 'choice';
    if (areDateParts(last, next)) return 'same-line';
    const isClose = isFreeTextOnPage(last)
      ? next.x0 - last.x1 < WIDEST_GAP && !(sizeRatio(last, next) > MOST_SIZE_RATIO)
      : last.row.panel.kind === 'flow' || sameCell(last, next);
    const isValue = (this.labels.get(next)?.total ?? 0) < LEAST_LABEL_SCORE;
    return isClose && isValue && !standsApart(last, next) ? 'same-line' : undefined;
  }

  /** Whether a piece is in the next block, where labels stand side by side above their values. */
  private isUnderNextLabel({ label, value }: Pair, piece: Piece): boolean {
    const next = label.right;
    return value[0].row !== label.row && next !== undefined && this.labelsAbove.has(next) && piece.x1 > next.x0;
  }

  /** Adds to a value the pieces that continue it in its last line. */
  along(pair: Pair): void {
    for (let last = pair.value.at(-1); last && this.isFree(last.right); last = last.right) {
      if (this.isUnderNextLabel(pair, last.right)) return;
      this.visit();
      const strategy = this.strategyAlong(last, last.right);
      if (!strategy || (strategy !== 'same-line' && !this.allowed.has(strategy))) return;
      this.take(pair, last.right, strategy);
    }
  }

  /** Adds to a value its further lines. */
  down(pair: Pair): void {
    const { label } = pair;
    const name = fold(bareLabel(label.text));
    let [line] = pair.value;
    for (let lines = 1; line && !(line.sharedCell && line.boxed); lines++) {
      // A value that begins beside its label may wrap to under the label.
      const wrapsUnderLabel =
        lines === 1 &&
        label.row === line.row &&
        label.below &&
        (!line.below || label.below.y0 < line.below.y0 - LEAST_RISE);
      const next = wrapsUnderLabel ? label.below : line.below;
      const strategy = next?.boxed ? 'run-on' : 'until-next-label';
      if (!this.isFree(next) || !this.allowed.has(strategy)) return;
      this.visit();
      const { total: labelScore = 0, known = false } = this.labels.get(next) ?? {};
      if (!NEXT_LINE.accepts({ label, name, line, next, lines, labelScore, known })) return;
      this.take(pair, next, strategy);
      this.along(pair);
      line = next;
    }
  }
}
