// Gives each label the piece where its value begins. All candidates are weighed, and the best are taken first.
import type { Strategy } from '../../model/profile.js';
import { TOTAL_LABEL } from '../../text/form-words.js';
import { bareLabel, fold } from '../../text/labels.js';
import { isUnit } from '../../text/units.js';
import type { Labels } from '../labels/index.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isAlone, isInGrid, type Piece, type Row, sameCell } from '../layout/piece.js';
import type { Pair } from './pair.js';
import { PAIR, type PairCandidate } from './pair-decisions.js';

/** A piece with no value is an empty field from this score as a label. */
const EMPTY_FIELD = 2.5;
/** In font sizes: the least gap between the last of several labels on a page and the first of their values. */
const GAP_BEFORE_VALUES = 2;
/** What a form prints around the blanks of a date. */
const DATE_BLANKS = /^[年月日]\s+[年月日\s]+$/;

/** Pairs several labels in a row with as many values after them, or in the next row. */
function valuesInOrder(row: Row, next: Row | undefined, scoreOf: PairCandidate['scoreOf']): Map<Piece, Piece> {
  const isLabel = (piece: Piece): boolean => scoreOf(piece) > CLEAR_WORDING;
  const count = row.pieces.findLastIndex(isLabel) + 1;
  const [labels, rest] = [row.pieces.slice(0, count), row.pieces.slice(count)];
  if (count < 2 || !labels.every(isLabel)) return new Map();
  const isOnPage = row.panel.kind === 'page';
  const values = rest.length || !next || next.gap > 0 || isOnPage ? rest : next.pieces;
  const standApart =
    labels.every((label) => label.delimited) &&
    rest.every((piece) => piece.x0 - labels[count - 1].x1 > GAP_BEFORE_VALUES);
  const fits =
    (!isOnPage || standApart) &&
    values.length === count &&
    !values.some((value) => isLabel(value) || isUnit(value.text));
  return new Map(fits ? labels.map((label, i) => [label, values[i]]) : []);
}

/** The piece to the right of a label. After a total, a count is skipped if a sum of money follows it. */
function pastCount({ text, right }: Piece): Piece | undefined {
  const sum = right?.right;
  const hasCount = sum && /^[\d,]+$/.test(right.text) && /^\p{Sc} ?[\d,.]+$/u.test(sum.text) && !sum.right;
  return hasCount && TOTAL_LABEL.test(fold(text)) ? sum : right;
}

/** For each piece that may be a label: the piece beside it, the one below it, and the one in its order. */
function* candidatesOf(rows: readonly Row[], labels: Labels): Iterable<PairCandidate> {
  const scoreOf = (piece: Piece | undefined): number => (piece && labels.get(piece)?.total) ?? 0;
  const body = rows.filter((row) => !row.furniture);
  const nextRows = new Map(body.map((row, at) => [row, body[at + 1]]));
  const captioned = [...labels.keys()].filter((piece) => piece.caption && piece.caption !== piece);
  const firstUnder = new Map(captioned.reverse().map((piece) => [piece.caption, piece]));
  for (const row of rows) {
    const next = nextRows.get(row);
    const ordered = valuesInOrder(row, next, scoreOf);
    for (const label of row.pieces) {
      const isSure = label.delimited || labels.get(label)?.known;
      if (scoreOf(label) <= 0 || DATE_BLANKS.test(label.text) || (row.furniture && !isSure)) continue;
      const right = ordered.get(label)?.row === row ? undefined : pastCount(label);
      const isInLine =
        right && (isInGrid(label) ? sameCell(label, right) : label.delimited || row.panel.kind === 'flow');
      const underCaption = label.caption === label ? firstUnder.get(label) : undefined;
      const below =
        underCaption ?? label.below ?? (isAlone(label) && next?.panel !== row.panel ? next?.pieces[0] : undefined);
      const options: [Piece | undefined, Strategy][] = [
        [right, isInLine ? 'same-line' : 'right'],
        [below, isAlone(label) && !label.boxed ? 'until-next-label' : 'below'],
        [ordered.get(label), 'in-order'],
      ];
      const name = fold(bareLabel(label.text));
      for (const [value, strategy] of options) {
        if (value && labels.has(value) && !value.delimited) yield { label, value, strategy, name, labels, scoreOf };
      }
    }
  }
}

/** Whether it is a heading across a table, over several cells. */
const isSubheading = (piece: Piece): boolean =>
  piece.boxed && isAlone(piece) && piece.below?.right !== undefined && piece.below.right.x1 <= piece.x1;

/** Whether a piece that got no value is a label all the same. */
const isEmptyField = (label: Piece, score: number): boolean =>
  label.delimited ||
  (score >= EMPTY_FIELD && !label.row.furniture && !isSubheading(label) && (label.boxed || !isAlone(label)));

/** The pairs in reading order, empty ones too, each with the first piece of its value. */
export function pairUp(
  rows: readonly Row[],
  labels: Labels,
  allowed: ReadonlySet<Strategy>,
  visit: () => void,
): Pair[] {
  const accepted: Pair[] = [];
  for (const candidate of candidatesOf(rows, labels)) {
    const { label, value, strategy } = candidate;
    if (!allowed.has(strategy) || (label.beforeBlank && !label.delimited && !allowed.has('blank'))) continue;
    visit();
    const verdict = PAIR.weigh(candidate);
    if (verdict.total >= PAIR.threshold) accepted.push({ label, value: [value], strategies: [strategy], verdict });
  }
  const pairs = new Map<Piece, Pair>();
  const values = new Set<Piece>();
  for (const pair of accepted.sort((a, b) => b.verdict.total - a.verdict.total)) {
    if ([pair.label, pair.value[0]].some((piece) => pairs.has(piece) || values.has(piece))) continue;
    pairs.set(pair.label, pair);
    values.add(pair.value[0]);
  }
  return [...labels].flatMap(([label, verdict]) => {
    const isEmpty = !values.has(label) && isEmptyField(label, verdict.total);
    return pairs.get(label) ?? (isEmpty ? { label, value: [], strategies: [], verdict } : []);
  });
}
