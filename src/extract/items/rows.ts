// Gathers the rows under a header, across pages and sheets, until one no longer belongs to the table.
import { middleX, overlapX, widthOf } from '../../model/geometry.js';
import { countOf, shareOf } from '../../model/numbers.js';
import { TOTAL_LABEL } from '../../text/form-words.js';
import { fold } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, type Piece, type Row, textOfRow } from '../layout/piece.js';
import type { Report } from '../reports/report.js';
import type { Steps } from '../steps.js';
import {
  bodyOf,
  type Cells,
  type Column,
  isNumberCell,
  isSerial,
  mayBeHeading,
  SAMPLED_ROWS,
  type TableDraft,
} from './draft.js';

/** Empty lines that end a table without borders. */
const WIDEST_GAP = 2;
/** In font sizes: how far from its heading an entry on a page may stand. */
const PAGE_SLACK = 2;
/** Between columns that it overlaps equally, a piece goes to the one whose middle is nearer. */
const MIDDLE_TIEBREAK = 0.01;
/** Rows at the top of a page among which a repeated header is sought. */
const PAGE_HEAD_ROWS = 8;
/** A row with a greater share of labels is part of the form. */
const MOST_LABELS = 0.6;
/** A row with this many numbers is an item. */
const LEAST_NUMBERS = 3;

/** A row with fewer pieces may be one label and its value. */
const LEAST_CELLS = 3;

const isTotal = (piece: Piece): boolean => TOTAL_LABEL.test(fold(piece.text));
const hasDigit = ({ text }: Piece): boolean => /\d/.test(text);
const covers = (piece: Piece, column: Column | undefined): boolean =>
  column !== undefined && overlapX(column, piece) > widthOf(column) / 2;

/** A row's pieces by column; undefined if they do not keep to the columns. */
function cellsOf({ pieces, panel }: Row, columns: Column[]): Cells | undefined {
  const cells: Cells = columns.map(() => []);
  const slack = panel.kind === 'page' ? PAGE_SLACK : 0;
  // A heading may be centred over entries that are not.
  const isBetweenOthers = ({ x0, x1 }: Piece, i: number): boolean =>
    x0 > (columns[i - 1]?.x1 ?? 0) && x1 < (columns[i + 1]?.x0 ?? Number.POSITIVE_INFINITY);
  if (slack && columns.length > 2 && pieces.length === columns.length && pieces.every(isBetweenOthers))
    return pieces.map((piece) => [piece]);
  const closeness = (piece: Piece, column: Column): number =>
    overlapX(column, piece) - MIDDLE_TIEBREAK * Math.abs(middleX(column) - middleX(piece));
  // An item's long name may run into the next column.
  const isWideName = (piece: Piece): boolean =>
    piece === pieces[0] &&
    !covers(piece, columns[2]) &&
    countOf(pieces, (each) => isNumberCell([each])) >= LEAST_NUMBERS;
  let at = 0;
  for (const piece of pieces) {
    const isLeftOfTable = piece.x1 <= columns[0].x0 - slack && pieces.length > 1 && piece === pieces[0];
    if (isLeftOfTable) continue;
    while (at + 1 < columns.length && closeness(piece, columns[at + 1]) > closeness(piece, columns[at])) at++;
    const spans = covers(piece, columns[at + 1]) || covers(piece, columns[at - 1]);
    if (overlapX(columns[at], piece) <= -slack || (spans && !isTotal(piece) && !isWideName(piece))) return undefined;
    if (cells[at].length > 0 && !slack && !piece.sharedCell) return undefined;
    cells[covers(piece, columns[at - 1]) ? at - 1 : at].push(piece);
  }
  return cells;
}

/** Whether a row that keeps to the columns is labels and values of the form all the same. */
function isFormRow({ pieces }: Row, draft: TableDraft): boolean {
  const [first] = pieces;
  if (first.delimited || pieces.some((piece) => piece.delimited && !piece.sharedCell)) return true;
  if (isTotal(first) && first.x0 < draft.columns[1].x0) return false;
  const isLabel = (piece: Piece): boolean => draft.wording(piece) >= CLEAR_WORDING;
  if (pieces.length > 1 && !isNumberCell([first]) && shareOf(pieces, isLabel) > MOST_LABELS) return true;
  const isPairAcrossTable = pieces.length === 2 && draft.columns.length > LEAST_CELLS;
  if (isPairAcrossTable && isLabel(first)) return true;
  // Where only the header is emphasised, emphasis in a row marks labels.
  if (!isEmphasised(first) || !isEmphasised(draft.columns[0].head) || bodyOf(draft).some(isEmphasised)) return false;
  const alternates = draft.rows.length > 0 && pieces.every((piece, i) => isEmphasised(piece) === (i % 2 === 0));
  return isPairAcrossTable || alternates || pieces.every(isEmphasised);
}

/** Whether a row is pairs at the foot of the table's grid: its second label stands in a column of figures. */
function isFootOfForm({ pieces }: Row, cells: Cells, draft: TableDraft): boolean {
  const [first, , label] = pieces;
  if (!label || draft.rows.length < 2 || isTotal(first) || hasDigit(first) || hasDigit(label)) return false;
  const x = cells.findIndex((cell) => cell.includes(label));
  const isUnderFigures = draft.rows.slice(-SAMPLED_ROWS).every((row) => row[x]?.some(hasDigit));
  return isUnderFigures && draft.wording(label) >= CLEAR_WORDING;
}

/** Whether a row heads a table of its own: its cells are cut otherwise, or it has words where this one has numbers. */
function isOtherHeader({ pieces, panel }: Row, draft: TableDraft): boolean {
  const { columns, rows } = draft;
  if (!pieces.every((piece) => mayBeHeading(piece, draft))) return false;
  const columnAt = (piece: Piece): number => columns.findIndex((column) => column.x0 === piece.x0);
  const isUnderNumbers = (piece: Piece): boolean =>
    shareOf(rows.slice(-SAMPLED_ROWS), (cells) => isNumberCell(cells[columnAt(piece)])) > 0.5;
  return (
    isSerial(pieces[0].text) ||
    (panel.kind === 'grid' && pieces.some((piece) => columnAt(piece) < 0 || isUnderNumbers(piece)))
  );
}

/** Whether a row is a table's header, and the draft so far only a form's last labels with their values under them. */
function isHeaderAfterPairs(row: Row, draft: TableDraft): boolean {
  if (draft.rows.length !== 1 || row.pieces.length < LEAST_CELLS) return false;
  if (!row.pieces.every((piece) => isSerial(piece.text) || draft.wording(piece) > 0)) return false;
  const { above } = draft.columns[0].head;
  const areValues = [above, ...bodyOf(draft)].every((piece) => piece && draft.roles().get(piece) === 'value');
  return areValues || isOtherHeader(row, draft);
}

/** Whether a row is one cell across the table, which heads the rows under it. */
function isSubheading({ pieces: [piece, other], panel }: Row, next: Row | undefined, draft: TableDraft): boolean {
  if (other || !piece.boxed || piece.delimited || next?.panel !== panel || next.pieces.length < 2) return false;
  const isFullRow = next.pieces.length * 2 > draft.columns.length && !next.pieces.some(isEmphasised);
  return (
    isFullRow &&
    overlapX(piece, draft.columns[1]) > 0 &&
    cellsOf(next, draft.columns) !== undefined &&
    !isFormRow(next, draft) &&
    !isOtherHeader(next, draft)
  );
}

/** Whether a row has only strokes, a serial number or an end mark. */
const isFiller = ({ pieces }: Row, reserved: Report['reserved']): boolean =>
  pieces.every(
    (piece, i) =>
      /^[-—–/\\*.…\s]+$/.test(piece.text) ||
      (i === 0 && /^\d{1,3}$/.test(piece.text)) ||
      reserved.get(piece) === 'end' ||
      fold(piece.text) === '以下空白',
  );

/** Whether a row is too far from the table's last one, or in another kind of layout. */
function isApart(row: Row, last: Row): boolean {
  const { boxed } = row.pieces[0];
  const isOtherPanel = row.part === last.part ? row.panel !== last.panel : row.panel.kind !== last.panel.kind;
  return (
    isOtherPanel ||
    (boxed !== last.pieces[0].boxed && row.pieces.length < LEAST_CELLS) ||
    (row.gap >= WIDEST_GAP && !boxed)
  );
}

/** Adds a row to the draft, as a new one or as the wrapped lines of the last. False if it ends the table. */
function addRow(draft: TableDraft, row: Row, next: Row | undefined): boolean {
  const { pieces } = row;
  if (isSubheading(row, next, draft)) {
    draft.rows.push(draft.columns.map((_, i) => (i ? [] : [...pieces])));
    return true;
  }
  const cells = cellsOf(row, draft.columns);
  if (!cells || isFormRow(row, draft) || isFootOfForm(row, cells, draft) || isHeaderAfterPairs(row, draft))
    return false;
  const previous = draft.rows.at(-1);
  const isWrapped =
    row.panel.kind === 'page' && row.gap === 0 && cells[0].length === 0 && pieces.length * 2 <= cells.length;
  if (previous && isWrapped) for (const [i, cell] of cells.entries()) previous[i].push(...cell);
  else if (pieces.length === 1 && !pieces[0].boxed) return false;
  else draft.rows.push(cells);
  return true;
}

export function* addRows(draft: TableDraft, { rows, reserved }: Report, header: Row[]): Steps<void> {
  const headerTexts = new Set(header.map((row) => fold(textOfRow(row))));
  const firstTexts = new Set(header.map((row) => fold(row.pieces[0].text)));
  const isHeader = (row: Row): boolean =>
    firstTexts.has(fold(row.pieces[0].text)) && headerTexts.has(fold(textOfRow(row)));
  let last = header[header.length - 1];
  for (let at = draft.end; at < rows.length; at++) {
    const row = rows[at];
    const isOnNewPart = row.part !== last.part;
    const isAboveRepeatedHeader =
      isOnNewPart &&
      !isHeader(row) &&
      rows.slice(at + 1, at + PAGE_HEAD_ROWS).some((next) => next.part === row.part && isHeader(next));
    if (row.furniture || isAboveRepeatedHeader) continue;
    if (isApart(row, last)) break;
    const isRepeatedHeader = (isOnNewPart || draft.rows.length > 1) && isHeader(row);
    if (!isRepeatedHeader) {
      if (isFiller(row, reserved)) draft.fillers++;
      else if (row.pieces.some((piece) => reserved.has(piece)) || !addRow(draft, row, rows[at + 1])) break;
    }
    for (const piece of row.pieces) draft.pieces.push(piece);
    [last, draft.end] = [row, at + 1];
    yield;
  }
}
