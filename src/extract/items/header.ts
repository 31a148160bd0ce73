// Reads the header of an item table, of one row or two.
import { boxOf, heightOf, overlapX } from '../../model/geometry.js';
import { shareOf } from '../../model/numbers.js';
import { HAN } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, isInGrid, type Piece, type Row } from '../layout/piece.js';
import type { Report } from '../reports/report.js';
import { alternates, type Column, type TableDraft } from './draft.js';

export interface Header {
  columns: Column[];
  rows: Row[];
  pieces: Piece[];
}

type Wording = TableDraft['wording'];

/** A first cell of this many rows names the whole table, and heads no column. */
const TALL_CELL = 3;
/** The share of a plain header's cells that may be worded as values. */
const MOST_VALUES = 0.3;
/** Headers with more cells above times cells below are not read as two rows, which takes that many steps. */
const MOST_CELL_PAIRS = 10_000;

const columnOf = (head: Piece, label = head.text): Column => ({ label, ...boxOf(head), head });

/** The columns of a header of two rows, if that is what they are: a heading spans several, or each is translated. */
function twoRowColumns(top: Piece[], under: Row | undefined, wording: Wording): Column[] | undefined {
  if (!under || under.panel !== top[0].row.panel || under.gap > 0 || top.length * under.pieces.length > MOST_CELL_PAIRS)
    return undefined;
  const emphasised = isEmphasised(top[0]);
  const isHeading = (piece: Piece): boolean =>
    !piece.delimited && isEmphasised(piece) === emphasised && (emphasised || wording(piece) > -2 * CLEAR_WORDING);
  if (![...top, ...under.pieces].every(isHeading)) return undefined;
  const parents = under.pieces.map(
    (piece) =>
      top.find((head) => overlapX(head, piece) > 0) ??
      (isInGrid(piece) ? top.findLast((head) => head.x0 <= piece.x0) : undefined),
  );
  const children = top.map((head) => under.pieces.filter((_, i) => parents[i] === head));
  const isTranslated = (head: Piece, i: number): boolean =>
    children[i].length === 1 && HAN.test(head.text) !== HAN.test(children[i][0].text) && wording(children[i][0]) > 0;
  const isOneHeader = children.some((list) => list.length > 1) || (top.length > 2 && top.every(isTranslated));
  if (!isOneHeader || parents.includes(undefined)) return undefined;
  // A plain row of labels and values may stand right over a header, and span its cells by chance.
  const maySpanByChance = children.every((list) => list.length > 0) && (children[0].length > 1 || top.length === 2);
  if (!emphasised && (maySpanByChance || alternates(top, wording))) return undefined;
  return top.flatMap((head, i) =>
    children[i].length ? children[i].map((child) => columnOf(child, `${head.text} ${child.text}`)) : columnOf(head),
  );
}

/** The header that begins in the report's row `at`, if one can. */
export function headerAt({ rows, reserved }: Report, at: number, wording: Wording): Header | undefined {
  const row = rows[at];
  const top = row.pieces.filter((piece, i) => i > 0 || !isInGrid(piece) || heightOf(piece) < TALL_CELL);
  if (top.length < 2 || row.furniture || top.some((piece) => piece.sharedCell || piece.caption || reserved.has(piece)))
    return undefined;
  if (top.some((piece) => piece.delimited) && !top.every((piece) => piece.delimited)) return undefined;
  if (!top.every(isEmphasised) && shareOf(top, (piece) => wording(piece) <= -2 * CLEAR_WORDING) > MOST_VALUES)
    return undefined;
  const columns = twoRowColumns(top, rows[at + 1], wording);
  return columns
    ? { columns, rows: [row, rows[at + 1]], pieces: [...top, ...rows[at + 1].pieces] }
    : { columns: top.map((head) => columnOf(head)), rows: [row], pieces: top };
}
