// The evidence for and against a draft being an item table.
import { defineDecision, ramp } from '../../model/decision.js';
import { countOf, shareOf } from '../../model/numbers.js';
import { ADDRESS_LINE, isAddressLabel } from '../../text/form-words.js';
import { fold } from '../../text/labels.js';
import { CLEAR_WORDING, type WordingFeature } from '../labels/wording.js';
import { isEmphasised, isInGrid, type Piece, placeOf, textOfPieces } from '../layout/piece.js';
import weights from '../weights.json' with { type: 'json' };
import {
  alternates,
  bodyOf,
  type Cells,
  headsOf,
  isNumberCell,
  isSerial,
  mayBeHeading,
  SAMPLED_ROWS,
  type TableDraft,
} from './draft.js';

/** Shares of a table's rows, columns or cells. */
const SHARE = { half: 0.5, majority: 0.6, most: 0.7, bulk: 0.8, nearlyAll: 0.9 };
/** The wording score from which a heading is worded as a label. */
const LEAST_HEADING = 1;
/** The shares of such headings over which `wordedHeader` rises from 0 to 1. */
const WORDED_HEADER = { from: 0.25, to: 0.75 };
const LEAST_FULL_ROW = 3;
const MOST_ADDRESS_LINES = 8;

/** Address blocks side by side. */
const MOST_PARTIES = 3;
const KINDS_OF_VALUE: WordingFeature[] = ['commonAnswer', 'person', 'organisation', 'datum'];

const filledCount = (cells: Cells): number => countOf(cells, (cell) => cell.length > 0);
const hasEmphasisedHeader = (draft: TableDraft): boolean => headsOf(draft).every(isEmphasised);

/** Whether every row fills the columns, in a way that alternating labels and values would not. */
function hasFullRows({ columns, rows, wording }: TableDraft): boolean {
  const hasValueInLabelColumn = (cells: Cells): boolean =>
    cells.some(([piece], i) => i % 2 === 0 && piece !== undefined && wording(piece) <= -CLEAR_WORDING);
  const isFull = (cells: Cells): boolean => filledCount(cells) >= Math.max(LEAST_FULL_ROW, SHARE.most * columns.length);
  return (
    rows.length > 1 &&
    shareOf(rows, isFull) > SHARE.nearlyAll &&
    (columns.length % 2 === 1 || shareOf(rows, hasValueInLabelColumn) >= SHARE.half)
  );
}

/** Whether a column has only answers, names or dates, under a heading that is none. */
function hasColumnOfOneKind({ columns, rows, vocabulary }: TableDraft): boolean {
  const sample = rows.slice(0, SAMPLED_ROWS);
  return (
    rows.length > 1 &&
    KINDS_OF_VALUE.some((kind) => {
      const isOfKind = (piece: Piece | undefined): boolean =>
        piece !== undefined && vocabulary.hasFeature(piece.text, kind);
      return columns.some(({ head }, i) => !isOfKind(head) && sample.every((cells) => isOfKind(cells[i][0])));
    })
  );
}

/** Whether the first row is the true header: it has words where all later rows have numbers. */
function isFirstRowHeader(draft: TableDraft): boolean {
  const [first = [], ...rest] = draft.rows.slice(0, SAMPLED_ROWS);
  const words = first.flat();
  if (rest.length < 2 || words.length < LEAST_FULL_ROW || hasEmphasisedHeader(draft)) return false;
  return (
    words.every((piece) => isSerial(piece.text) || draft.wording(piece) > 0) &&
    first.some((cell, i) => cell.length > 0 && rest.every((cells) => isNumberCell(cells[i])))
  );
}

/** The share of the rows that open with a label and then a value. */
function shareOfPairs(draft: TableDraft, isLabel = (piece: Piece) => draft.wording(piece) >= CLEAR_WORDING): number {
  return shareOf(draft.rows, (cells) => {
    const [first, second] = cells.flat();
    return isLabel(first) && (!second || !isLabel(second));
  });
}

/** Whether it is two columns, of labels and of their various values. */
export const isListOfPairs = (draft: TableDraft): boolean =>
  draft.columns.length === 2 &&
  shareOf(draft.rows, (cells) => isNumberCell(cells[1])) <= SHARE.half &&
  shareOfPairs(draft) >= SHARE.half;

/**
 * Whether each column is one party's name and address, so that the rows are only lines that happen to
 * stand side by side.
 */
function areAddressBlocks({ columns, rows }: TableDraft): boolean {
  if (rows.length > MOST_ADDRESS_LINES) return false;
  const addresses = countOf(columns, ({ label }, i) => {
    const lines = rows.map((cells) => ADDRESS_LINE.test(textOfPieces(cells[i])));
    // A column of a table has an address in every row; a block has a name first.
    return (
      !lines[0] &&
      (lines.includes(true) ||
        (columns.length <= MOST_PARTIES &&
          isAddressLabel(fold(label)) &&
          !rows.some((cells) => isNumberCell(cells[i]))))
    );
  });
  const hasAddressLine = rows.some((cells) => cells.some((cell) => ADDRESS_LINE.test(textOfPieces(cell))));
  return addresses >= 2 && (hasAddressLine || columns.every(({ label }) => /(?:to|地址|address)$/.test(fold(label))));
}

export const ITEM_TABLE = defineDecision({
  id: 'item-table',
  ...weights.itemTable,
  locate: ({ columns }: TableDraft) => placeOf(columns[0].head, columns.map(({ label }) => label).join(' | ')),
  rejectIf: { addressBlocks: areAddressBlocks },
  features: {
    emphasisedHeader: (d) => hasEmphasisedHeader(d) && shareOf(bodyOf(d), isEmphasised) < SHARE.half,
    partlyEmphasisedHeader: (d) => headsOf(d).some(isEmphasised) && !hasEmphasisedHeader(d),
    wordedHeader: (d) =>
      ramp(
        shareOf(headsOf(d), (head) => d.wording(head) >= LEAST_HEADING),
        WORDED_HEADER.from,
        WORDED_HEADER.to,
      ),
    valueInHeader: (d) =>
      headsOf(d).some((head) => d.wording(head) <= (isEmphasised(head) || isInGrid(head) ? -2 : -1) * CLEAR_WORDING),
    columnsInProfile: (d) =>
      shareOf(d.columns, ({ label }) => d.vocabulary.columns.find(label) !== undefined) > SHARE.half,
    numberedRows: (d) => isSerial(d.columns[0].label) && /^0*1\.?$/.test(d.rows[0]?.[0][0]?.text ?? '1'),
    numericColumn: ({ columns, rows }) =>
      rows.length > 1 && columns.some((_, i) => shareOf(rows, (cells) => isNumberCell(cells[i])) > SHARE.most),
    columnOfOneKind: hasColumnOfOneKind,
    wordsOverFullRows: (d) => headsOf(d).every((head) => mayBeHeading(head, d)) && hasFullRows(d),
    readsAsPairs: (d) =>
      !hasEmphasisedHeader(d) &&
      headsOf(d).every((head) => d.roles().has(head)) &&
      shareOf(bodyOf(d), (piece) => d.roles().has(piece)) > SHARE.bulk,
    headerAlternates: (d) => !headsOf(d).some(isEmphasised) && alternates(headsOf(d), d.wording),
    firstRowIsHeader: isFirstRowHeader,
    threeColumnsOrMore: ({ columns }) => columns.length > 2,
    twoPlainColumns: (d) => d.columns.length === 2 && !hasEmphasisedHeader(d),
    listOfPairs: isListOfPairs,
    oneRow: ({ rows, fillers }) => rows.length + fillers < 2,
    sparse: ({ rows, columns, fillers }) =>
      fillers === 0 && shareOf(rows, (cells) => filledCount(cells) * 2 > columns.length) < SHARE.half,
    labelsInFirstColumn: (d) => shareOfPairs(d) >= SHARE.majority,
    keysInFirstColumn: (d) => shareOfPairs(d, (piece) => d.vocabulary.isKnown(piece.text)) >= SHARE.half,
  },
});
