// The evidence for and against a draft being an item table.
import { defineDecision } from '../../model/decision.js';
import { countOf, shareOf } from '../../model/numbers.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, type Piece } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };
import {
  body,
  type Cells,
  type Column,
  type Draft,
  heads,
  isHeadingWord,
  isNumber,
  isSerial,
  takeTurns,
} from './draft.js';

const KINDS = ['aCommonAnswer', 'aPerson', 'anOrganisation', 'aNumberDateOrAddress'];

/** Whether every row fills the columns, in a way that labels and values by turns would not. */
function hasRowsOfItems({ columns, rows, shape }: Draft): boolean {
  const isOddOneOut = (cells: Cells): boolean =>
    cells.some(([piece], i) => i % 2 === 0 && piece !== undefined && shape(piece) <= -CLEAR_WORDING);
  const isFull = (cells: Cells): boolean =>
    countOf(cells, (cell) => cell.length > 0) >= Math.max(3, 0.7 * columns.length);
  return (
    rows.length > 1 && shareOf(rows, isFull) > 0.9 && (columns.length % 2 === 1 || shareOf(rows, isOddOneOut) >= 0.5)
  );
}

/** Answers, names or dates all down a column, under a heading that is none. */
function hasColumnOfAKind({ columns, rows, vocabulary }: Draft): boolean {
  const isOf = (kind: string, piece: Piece | undefined): boolean =>
    piece !== undefined && kind in vocabulary.wording(piece.text).evidence;
  const fills = (kind: string, { head }: Column, i: number): boolean =>
    !isOf(kind, head) && rows.slice(0, 20).every((cells) => isOf(kind, cells[i][0]));
  return rows.length > 1 && KINDS.some((kind) => columns.some((column, i) => fills(kind, column, i)));
}

/** Under a plain row of a form, the true header has words where all later rows have numbers. */
function isHeadedByFirstRow(draft: Draft): boolean {
  const [first = [], ...rest] = draft.rows.slice(0, 20);
  const words = first.flat();
  if (rest.length < 2 || words.length < 3 || heads(draft).every(isEmphasised)) return false;
  return (
    words.every((piece) => isSerial(piece.text) || draft.shape(piece) > 0) &&
    first.some((cell, i) => cell.length > 0 && rest.every((cells) => isNumber(cells[i])))
  );
}

function pairsAlong(draft: Draft, isLabel: (piece: Piece) => boolean): number {
  return shareOf(draft.rows, (cells) => {
    const [first, second] = cells.flat();
    return isLabel(first) && (!second || !isLabel(second));
  });
}

export const CLUES = defineDecision({
  id: 'items',
  ...weights.items,
  locate: (_subject: Draft) => ({}),
  features: {
    aStressedHeader: (d) => heads(d).every(isEmphasised) && shareOf(body(d), isEmphasised) < 0.5,
    aPartlyStressedHeader: (d) => heads(d).some(isEmphasised) && !heads(d).every(isEmphasised),
    wordedAsAHeader: (d) => shareOf(heads(d), (head) => d.shape(head) >= CLEAR_WORDING) >= 0.5,
    nearlyAllWordedSo: (d) => shareOf(heads(d), (head) => d.shape(head) >= 1) > 0.7,
    aValueInTheHeader: (d) =>
      heads(d).some(
        (head) => d.shape(head) <= (isEmphasised(head) || head.row.panel.kind === 'grid' ? -2 : -1) * CLEAR_WORDING,
      ),
    columnsOfTheProfile: (d) => shareOf(d.columns, ({ label }) => d.vocabulary.columns.find(label) !== undefined) > 0.5,
    numberedRows: (d) => isSerial(d.columns[0].label) && /^0*1\.?$/.test(d.rows[0]?.[0][0]?.text ?? '1'),
    aColumnOfNumbers: ({ columns, rows }) =>
      rows.length > 1 && columns.some((_, i) => shareOf(rows, (cells) => isNumber(cells[i])) > 0.7),
    aColumnOfLikeThings: hasColumnOfAKind,
    wordsOverFullRows: (d) => heads(d).every((head) => isHeadingWord(head, d)) && hasRowsOfItems(d),
    readsAsPairs: (d) =>
      !heads(d).every(isEmphasised) &&
      heads(d).every((head) => d.roles.has(head)) &&
      shareOf(body(d), (piece) => d.roles.has(piece)) > 0.8,
    labelsAndValuesByTurns: (d) => !heads(d).some(isEmphasised) && takeTurns(heads(d), d.shape),
    itsFirstRowIsTheHeader: isHeadedByFirstRow,
    threeColumnsOrMore: ({ columns }) => columns.length > 2,
    twoPlainColumns: (d) => d.columns.length === 2 && !heads(d).every(isEmphasised),
    labelsBesideUnlikeValues: (d) =>
      d.columns.length === 2 &&
      shareOf(d.rows, (cells) => isNumber(cells[1])) <= 0.5 &&
      pairsAlong(d, (piece) => d.shape(piece) >= CLEAR_WORDING) >= 0.5,
    threeRowsOrMore: ({ rows, fillers }) => rows.length + fillers > 2,
    oneRow: ({ rows, fillers }) => rows.length + fillers < 2,
    sparse: ({ rows, columns, fillers }) =>
      fillers === 0 && shareOf(rows, (cells) => countOf(cells, (cell) => cell.length > 0) * 2 > columns.length) < 0.5,
    labelsDownItsSide: (d) => pairsAlong(d, (piece) => d.shape(piece) >= CLEAR_WORDING) >= 0.6,
    keysOfTheProfileDownItsSide: (d) => pairsAlong(d, (piece) => d.vocabulary.isKnown(piece.text)) >= 0.5,
  },
});
