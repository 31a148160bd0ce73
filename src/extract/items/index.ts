// Item tables: a header over rows of like things. They are found first, so that their cells do not become pairs.
import { boxOf, overlapX } from '../../model/geometry.js';
import { shareOf } from '../../model/numbers.js';
import { HAN } from '../../text/labels.js';
import { type GridRoles, readGrids } from '../labels/grids.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, type Piece, type Row } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from '../reports/split.js';
import { CLUES } from './decision.js';
import { type Column, type Draft, type FoundTable, heads, takeTurns } from './draft.js';
import { addRows } from './rows.js';

export type { FoundTable };

const LEAST_SCORE = 3;

const columnOf = (head: Piece, label = head.text): Column => ({ label, ...boxOf(head), head });

/** The columns of a header of two rows, if that is what they are: a heading spans several, or each is translated. */
function flattened(top: Piece[], under: Row | undefined, shape: Draft['shape']): Column[] | undefined {
  if (!under || under.panel !== top[0].row.panel || under.gap > 0 || top.length * under.pieces.length > 10_000)
    return undefined;
  const isHeading = (piece: Piece): boolean =>
    !piece.delimited &&
    isEmphasised(piece) === isEmphasised(top[0]) &&
    (isEmphasised(piece) || shape(piece) > -2 * CLEAR_WORDING);
  if (![...top, ...under.pieces].every(isHeading)) return undefined;
  const parentOf = (piece: Piece): Piece | undefined =>
    top.find((head) => overlapX(head, piece) > 0) ??
    (piece.row.panel.kind === 'grid' ? top.findLast((head) => head.x0 <= piece.x0) : undefined);
  const children = top.map((head) => under.pieces.filter((piece) => parentOf(piece) === head));
  const isTranslated = (head: Piece, i: number): boolean =>
    children[i].length === 1 && HAN.test(head.text) !== HAN.test(children[i][0].text) && shape(children[i][0]) > 0;
  const isOneHeader = children.some((list) => list.length > 1) || (top.length > 2 && top.every(isTranslated));
  if (!isOneHeader || children.flat().length < under.pieces.length) return undefined;
  // A plain row of labels and values may stand right over a header, and span its cells by chance.
  const isPlainSpan = children.every((list) => list.length > 0) && (children[0].length > 1 || top.length === 2);
  if (!isEmphasised(top[0]) && (isPlainSpan || takeTurns(top, shape))) return undefined;
  return top.flatMap((head, i) =>
    children[i].length ? children[i].map((child) => columnOf(child, `${head.text} ${child.text}`)) : columnOf(head),
  );
}

function draftAt(report: Report, at: number, vocabulary: Vocabulary, roles: GridRoles): Draft | undefined {
  const row = report.rows[at];
  const shape = (piece: Piece): number => vocabulary.wording(piece.text).total;
  // A tall first cell names the whole table.
  const top = row.pieces.filter((piece, i) => i > 0 || row.panel.kind !== 'grid' || piece.y1 - piece.y0 < 3);
  if (top.length < 2 || row.furniture || top.some((piece) => piece.sharedCell || report.reserved.has(piece)))
    return undefined;
  if (top.some((piece) => piece.delimited) && !top.every((piece) => piece.delimited)) return undefined;
  if (!top.every(isEmphasised) && shareOf(top, (piece) => shape(piece) <= -2 * CLEAR_WORDING) > 0.3) return undefined;
  const twoRows = flattened(top, report.rows[at + 1], shape);
  const header = report.rows.slice(at, at + (twoRows ? 2 : 1));
  const pieces = [...top, ...(header[1]?.pieces ?? [])];
  const columns = twoRows ?? top.map((head) => columnOf(head));
  const draft: Draft = { columns, rows: [], pieces, fillers: 0, end: at + header.length, shape, vocabulary, roles };
  addRows(draft, report, header);
  return draft;
}

export function findItemTables(report: Report, vocabulary: Vocabulary): FoundTable[] {
  const tables: FoundTable[] = [];
  const roles = readGrids(report.rows, vocabulary);
  let refusals = 0;
  for (let at = 0; at < report.rows.length; at++) {
    const draft = draftAt(report, at, vocabulary, roles);
    if (!draft || draft.rows.length + draft.fillers === 0) continue;
    const verdict = CLUES.weigh(draft);
    if (verdict.total >= LEAST_SCORE)
      tables.push({ columns: draft.columns, rows: draft.rows, pieces: draft.pieces, verdict });
    // Headings such as Item and Details, over a list of pairs, are no labels themselves.
    else if ('labelsBesideUnlikeValues' in verdict.evidence && heads(draft).every(isEmphasised))
      tables.push({ columns: draft.columns, rows: [], pieces: heads(draft), verdict });
    refusals = verdict.total >= LEAST_SCORE ? 0 : refusals + 1;
    // Each try reads all the rows below, so a long list with no header is not tried from every row.
    if (refusals === 0 || (refusals > 20 && draft.rows.length > 50)) at = draft.end - 1;
  }
  return tables;
}
