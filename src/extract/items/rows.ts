import { middleX, overlapX, widthOf } from '../../model/geometry.js';
import { shareOf } from '../../model/numbers.js';
import { fold } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, type Piece, type Row, textOfRow } from '../layout/piece.js';
import type { Report } from '../reports/split.js';
import { body, type Cells, type Column, type Draft, isHeadingWord, isNumber, isSerial } from './draft.js';

/** Empty lines that end a table without borders. */
const WIDEST_GAP = 2;
const TOTAL = /^(?:合计|总计|小计|(?:sub|grand)?totals?)$/;

/** A row's pieces by column; undefined if they do not keep to the columns. */
function cellsOf(row: Row, columns: Column[]): Cells | undefined {
  const cells: Cells = columns.map(() => []);
  const slack = row.panel.kind === 'page' ? 2 : 0;
  // A heading may be centred over entries that are not.
  const isBetweenOthers = ({ x0, x1 }: Piece, i: number): boolean =>
    x0 > (columns[i - 1]?.x1 ?? 0) && x1 < (columns[i + 1]?.x0 ?? Number.POSITIVE_INFINITY);
  if (slack && columns.length > 2 && row.pieces.length === columns.length && row.pieces.every(isBetweenOthers))
    return row.pieces.map((piece) => [piece]);
  let at = 0;
  for (const piece of row.pieces) {
    if (piece.x1 <= columns[0].x0 - slack && row.pieces.length > 1 && piece === row.pieces[0]) continue;
    const closeness = (i: number): number =>
      overlapX(columns[i], piece) - 0.01 * Math.abs(middleX(columns[i]) - middleX(piece));
    while (at + 1 < columns.length && closeness(at + 1) > closeness(at)) at++;
    const covers = (other: Column | undefined): boolean =>
      other !== undefined && overlapX(other, piece) > 0.5 * widthOf(other);
    const spans = covers(columns[at + 1]) || covers(columns[at - 1]);
    if (overlapX(columns[at], piece) <= -slack || (spans && !TOTAL.test(fold(piece.text)))) return undefined;
    if (cells[at].length > 0 && !slack && !piece.sharedCell) return undefined;
    cells[spans && covers(columns[at - 1]) ? at - 1 : at].push(piece);
  }
  return cells;
}

/** Whether a row that keeps to the columns is a part of the form all the same. */
function isFormRow({ pieces }: Row, draft: Draft): boolean {
  const [first] = pieces;
  if (first.delimited || pieces.some((piece) => piece.delimited && !piece.sharedCell)) return true;
  if (TOTAL.test(fold(first.text)) && first.x0 < draft.columns[1].x0) return false;
  const isLabel = (piece: Piece): boolean => draft.shape(piece) >= CLEAR_WORDING;
  const stressed = isEmphasised(draft.columns[0].head) && !body(draft).some(isEmphasised);
  if (stressed && pieces.every(isEmphasised)) return true;
  if (pieces.length > 1 && shareOf(pieces, isLabel) > 0.6 && !isNumber([first])) return true;
  const isPair =
    pieces.length === 2 && draft.columns.length > 3 && (isLabel(first) || (stressed && isEmphasised(first)));
  const isPairs =
    stressed &&
    draft.rows.length > 0 &&
    isEmphasised(first) &&
    pieces.every((piece, i) => isEmphasised(piece) === (i % 2 === 0));
  return isPair || isPairs;
}

/** Whether a row heads a table of its own: its cells are cut otherwise, or it has words where this one has numbers. */
function isOtherHeader({ pieces, panel }: Row, draft: Draft): boolean {
  const { columns, rows } = draft;
  if (!pieces.every((piece) => isHeadingWord(piece, draft))) return false;
  const columnAt = (piece: Piece): number => columns.findIndex((column) => column.x0 === piece.x0);
  const isOverNumbers = (piece: Piece): boolean =>
    shareOf(rows.slice(-20), (cells) => isNumber(cells[columnAt(piece)])) > 0.5;
  return (
    isSerial(pieces[0].text) ||
    (panel.kind === 'grid' && pieces.some((piece) => columnAt(piece) < 0 || isOverNumbers(piece)))
  );
}

/** A form's last labels and the values under them may stand right over the header of a table. */
function followsLastPairs(row: Row, draft: Draft): boolean {
  const { above } = draft.columns[0].head;
  const isWorded = row.pieces.every((piece) => isSerial(piece.text) || draft.shape(piece) > 0);
  if (draft.rows.length !== 1 || row.pieces.length < 3 || !isWorded) return false;
  const areValues = [above, ...body(draft)].every((piece) => piece && draft.roles.get(piece) === 'value');
  return areValues || isOtherHeader(row, draft);
}

/** A heading across the table, for the rows under it. */
function isBandOf({ pieces: [piece, other], panel }: Row, next: Row | undefined, draft: Draft): boolean {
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

function isFiller({ pieces }: Row, reserved: Report['reserved']): boolean {
  const filled = pieces.filter(
    (piece, i) => !/^[-—–/\\*.…\s]+$/.test(piece.text) && !(i === 0 && /^\d{1,3}$/.test(piece.text)),
  );
  return filled.every((piece) => reserved.get(piece) === 'end' || /^以下空白$/.test(fold(piece.text)));
}

export function addRows(draft: Draft, { rows, reserved }: Report, header: Row[]): void {
  const repeats = new Set(header.map((row) => fold(textOfRow(row))));
  let last = header[header.length - 1];
  for (let at = draft.end; at < rows.length; at++) {
    const row = rows[at];
    const isRepeat = row.part !== last.part && repeats.has(fold(textOfRow(row)));
    const isPageHead =
      row.part !== last.part &&
      rows.slice(at + 1, at + 8).some((next) => next.part === row.part && repeats.has(fold(textOfRow(next))));
    if (row.furniture || (isPageHead && !isRepeat)) continue;
    const isApart = row.part === last.part ? row.panel !== last.panel : row.panel.kind !== last.panel.kind;
    const { boxed } = row.pieces[0];
    if (isApart || (boxed !== last.pieces[0].boxed && row.pieces.length < 3) || (row.gap >= WIDEST_GAP && !boxed))
      break;
    if (isRepeat || (repeats.has(fold(textOfRow(row))) && draft.rows.length > 1) || isFiller(row, reserved)) {
      if (!repeats.has(fold(textOfRow(row)))) draft.fillers++;
    } else {
      const isBand = isBandOf(row, rows[at + 1], draft);
      const cells = isBand ? draft.columns.map((_, i) => (i ? [] : [...row.pieces])) : cellsOf(row, draft.columns);
      if (
        !cells ||
        (!isBand && (isFormRow(row, draft) || followsLastPairs(row, draft))) ||
        row.pieces.some((piece) => reserved.has(piece))
      )
        break;
      const previous = draft.rows.at(-1);
      const isWrapped =
        row.panel.kind === 'page' && row.gap === 0 && cells[0].length === 0 && row.pieces.length * 2 <= cells.length;
      if (previous && isWrapped) for (const [i, cell] of cells.entries()) previous[i].push(...cell);
      else if (row.pieces.length === 1 && !boxed) break;
      else draft.rows.push(cells);
    }
    for (const piece of row.pieces) draft.pieces.push(piece);
    [last, draft.end] = [row, at + 1];
  }
}
