// Gives each label the piece where its value begins. All candidates are weighed, and the best are taken first.

import type { Strategy } from '../../model/profile.js';
import { UNIT } from '../../text/form-words.js';
import { bareLabel, fold } from '../../text/labels.js';
import type { Labels } from '../labels/index.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isAlone, type Piece, type Row, sameCell } from '../layout/piece.js';
import type { Pair } from './pair.js';
import { type Candidate, judge } from './pair-decisions.js';

const LEAST_SCORE = 2.2;
/** A piece with no value is an empty field from this likeness to a label. */
const EMPTY_FIELD = 2.5;
/** What a form prints around the blanks of a date. */
const DATE_PART = /^[年月日]\s+[年月日\s]+$/;

/** Several labels in a row, and then as many values: the first label has the first value. */
function inOrder(row: Row, next: Row | undefined, labelness: Candidate['labelness']): Map<Piece, Piece> {
  const isLabel = (piece: Piece): boolean => labelness(piece) > CLEAR_WORDING;
  const count = row.pieces.findLastIndex(isLabel) + 1;
  const [labels, rest] = [row.pieces.slice(0, count), row.pieces.slice(count)];
  const values = rest.length || !next || next.gap > 0 || row.panel.kind === 'page' ? rest : next.pieces;
  const fits =
    count > 1 &&
    (row.panel.kind !== 'page' ||
      (labels.every((label) => label.delimited) && rest.every((piece) => piece.x0 - labels[count - 1].x1 > 2))) &&
    values.length === count &&
    labels.every(isLabel) &&
    !values.some((value) => isLabel(value) || UNIT.test(value.text));
  return new Map(fits ? labels.map((label, i) => [label, values[i]]) : []);
}

function* candidatesOf(rows: readonly Row[], labels: Labels): Iterable<Candidate> {
  const labelness = (piece: Piece | undefined): number => (piece && labels.get(piece)?.total) ?? 0;
  const isWorded = (piece: Piece): boolean => labels.get(piece)?.evidence.endsAsLabelsDo !== undefined;
  const body = rows.filter((row) => !row.furniture);
  const nextRows = new Map(body.map((row, at) => [row, body[at + 1]]));
  for (const row of rows) {
    const next = nextRows.get(row);
    const ordered = inOrder(row, next, labelness);
    for (const label of row.pieces) {
      if (labelness(label) <= 0 || DATE_PART.test(label.text) || (row.furniture && !label.delimited)) continue;
      const { right } = label;
      const isInLine =
        right !== undefined &&
        (row.panel.kind === 'grid' ? sameCell(label, right) : label.delimited || row.panel.kind === 'flow');
      const isOwnOrder = ordered.get(label)?.row === row;
      const below = label.below ?? (isAlone(label) && next?.panel !== row.panel ? next?.pieces[0] : undefined);
      const options: [Piece | undefined, Strategy][] = [
        [isOwnOrder ? undefined : right, isInLine ? 'same-line' : 'right'],
        [below, isAlone(label) && !label.boxed ? 'until-next-label' : 'below'],
        [ordered.get(label), 'in-order'],
      ];
      const name = fold(bareLabel(label.text));
      for (const [value, strategy] of options) {
        if (value && labels.has(value) && !value.delimited) yield { label, value, strategy, name, labelness, isWorded };
      }
    }
  }
}

/** A heading across a grid. */
const isBand = (piece: Piece): boolean =>
  piece.boxed &&
  !piece.delimited &&
  isAlone(piece) &&
  piece.below?.right !== undefined &&
  piece.below.right.x1 <= piece.x1;

/** The pairs in reading order, empty ones too, each with the first piece of its value. */
export function pairUp(
  rows: readonly Row[],
  labels: Labels,
  allowed: ReadonlySet<Strategy>,
  visit: () => void,
): Pair[] {
  const weighed: Pair[] = [];
  for (const candidate of candidatesOf(rows, labels)) {
    const { label, value, strategy } = candidate;
    if (!allowed.has(strategy) || (label.beforeBlank && !label.delimited && !allowed.has('blank'))) continue;
    visit();
    const verdict = judge(candidate);
    if (verdict.total >= LEAST_SCORE) weighed.push({ label, value: [value], strategies: [strategy], verdict });
  }
  const pairs = new Map<Piece, Pair>();
  const values = new Set<Piece>();
  for (const pair of weighed.sort((a, b) => b.verdict.total - a.verdict.total)) {
    if ([pair.label, pair.value[0]].some((piece) => pairs.has(piece) || values.has(piece))) continue;
    pairs.set(pair.label, pair);
    values.add(pair.value[0]);
  }
  return [...labels].flatMap(([label, verdict]) => {
    const isEmpty =
      !values.has(label) &&
      !isBand(label) &&
      (label.delimited || (verdict.total >= EMPTY_FIELD && !label.row.furniture && (label.boxed || !isAlone(label))));
    return pairs.get(label) ?? (isEmpty ? { label, value: [], strategies: [], verdict } : []);
  });
}
