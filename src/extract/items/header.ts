// Reads the header of an item table: one row or two, and perhaps a row of units.
import { boxOf, heightOf, overlapX } from '../../model/geometry.js';
import { countOf, shareOf } from '../../model/numbers.js';
import { PERIOD } from '../../text/form-words.js';
import { HAN } from '../../text/labels.js';
import { isCurrency, isUnit, mayBeUnit } from '../../text/units.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, isInGrid, type Piece, type Row } from '../layout/piece.js';
import type { Report } from '../reports/report.js';
import { alternates, type Column, isNumberCell, type TableDraft } from './draft.js';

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
/** Bare years in a header are at most this far apart. */
const WIDEST_YEAR_STEP = 10;

const columnOf = (head: Piece, label = head.text): Column => ({ label, ...boxOf(head), head });
/** Whether a row stands directly under another, in the same panel. */
const follows = (row: Row | undefined, above: Row): row is Row => row?.panel === above.panel && row.gap === 0;

/** The cells of a row that head columns of periods: two or more of one spelling, which as years rise or fall. */
export function periodsIn(pieces: readonly Piece[]): Piece[] {
  const periods = pieces.filter(({ text }) => PERIOD.test(text));
  const spellings = new Set(periods.map(({ text }) => text.replace(/\d+/g, '0').replace(/[a-z]+/gi, 'a')));
  const steps = periods.slice(1).map(({ text }, i) => Number(text) - Number(periods[i].text));
  const areYearsApart =
    steps.some((step) => Math.abs(step) > WIDEST_YEAR_STEP) || (steps.length > 0 && steps.every((step) => step === 0));
  const hasOtherNumbers = pieces.some((piece) => !periods.includes(piece) && isNumberCell([piece]));
  return periods.length > 1 && spellings.size === 1 && !areYearsApart && !hasOtherNumbers ? periods : [];
}

/** The columns of a header of two rows, if that is what they are: a heading spans several, or each is translated. */
function twoRowColumns(top: Piece[], under: Row, wording: Wording): Column[] | undefined {
  if (top.length * under.pieces.length > MOST_CELL_PAIRS) return undefined;
  const emphasised = isEmphasised(top[0]);
  const isHeading = (piece: Piece): boolean =>
    !piece.delimited && isEmphasised(piece) === emphasised && (emphasised || wording(piece) > -2 * CLEAR_WORDING);
  if (![...top, ...under.pieces].every(isHeading)) return undefined;
  // A heading that was not merged over its columns stands in the first of them.
  const parents = under.pieces.map(
    (piece) =>
      top.find((head) => overlapX(head, piece) > 0) ??
      (isInGrid(piece) ? top.findLast((head) => head.x0 <= piece.x0) : undefined),
  );
  const children = top.map((head) => under.pieces.filter((_, i) => parents[i] === head));
  const isTranslated = (head: Piece, i: number): boolean =>
    children[i].length === 1 && HAN.test(head.text) !== HAN.test(children[i][0].text) && wording(children[i][0]) > 0;
  const isOneHeader = children.some((list) => list.length > 1) || (top.length > 2 && top.every(isTranslated));
  // The headings of the first columns may stand in the lower row alone.
  const stubs = under.pieces.filter((piece) => piece.x1 <= top[0].x0);
  if (!isOneHeader || countOf(parents, (parent) => !parent) > stubs.length) return undefined;
  // A plain row of labels and values may stand right over a header, and span its cells by chance.
  const maySpanByChance = children.every((list) => list.length > 0) && (children[0].length > 1 || top.length === 2);
  if (!emphasised && stubs.length === 0 && (maySpanByChance || alternates(top, wording))) return undefined;
  const spanned = top.flatMap((head, i) =>
    children[i].length ? children[i].map((child) => columnOf(child, `${head.text} ${child.text}`)) : columnOf(head),
  );
  return [...stubs.map((stub) => columnOf(stub)), ...spanned];
}

/** The columns with their units, if `row` has only units and `next` has numbers under them. */
function withUnits(columns: Column[], row: Row, next: Row | undefined): Column[] | undefined {
  const cells = row.pieces.filter(({ text }) => !/^[-–—/]$/.test(text));
  const units = cells.map(({ text }) => text.replace(/^[(（[/]\s*(.+?)\s*[)）\]]?$/, '$1'));
  const isSure = (unit: string, i: number): boolean => isUnit(unit) || isCurrency(unit) || unit !== cells[i].text;
  if (!units.some(isSure) || !units.every((unit, i) => !/^\d/.test(unit) && (isSure(unit, i) || mayBeUnit(unit))))
    return undefined;
  const owners = cells.map((cell) => columns.findIndex((column) => overlapX(column, cell) > 0));
  const isOverNumber = ({ below }: Piece): boolean =>
    below !== undefined && below.row === next && /\d/.test(below.text);
  if (owners.includes(-1) || shareOf(cells, isOverNumber) < 0.5) return undefined;
  return columns.map((column, i) =>
    owners.includes(i) ? { ...column, label: `${column.label} (${units[owners.indexOf(i)]})` } : column,
  );
}

/** Adds a column with no heading, if the rows under periods begin to the left of them all. */
function withStub(columns: Column[], next: Row | undefined): Column[] {
  const [first] = next?.pieces ?? [];
  const hasStub = first && first.x1 <= columns[0].x0 && PERIOD.test(columns[0].head.text);
  return hasStub ? [{ ...boxOf(first), label: '', head: columns[0].head }, ...columns] : columns;
}

/** The header that begins in the report's row `at`, if one can. `wording` scores periods as headings. */
export function headerAt({ rows, reserved }: Report, at: number, wording: Wording): Header | undefined {
  const [row, second] = [rows[at], rows[at + 1]];
  const top = row.pieces.filter((piece, i) => i > 0 || !isInGrid(piece) || heightOf(piece) < TALL_CELL);
  if (top.length < 2 || row.furniture || top.some((piece) => piece.sharedCell || piece.caption || reserved.has(piece)))
    return undefined;
  if (top.some((piece) => piece.delimited) && !top.every((piece) => piece.delimited)) return undefined;
  if (!top.every(isEmphasised) && shareOf(top, (piece) => wording(piece) <= -2 * CLEAR_WORDING) > MOST_VALUES)
    return undefined;
  const twoRows = follows(second, row) ? twoRowColumns(top, second, wording) : undefined;
  const named = twoRows ?? top.map((head) => columnOf(head));
  const below = at + (twoRows ? 2 : 1);
  const measured = follows(rows[below], rows[below - 1]) ? withUnits(named, rows[below], rows[below + 1]) : undefined;
  const end = below + (measured ? 1 : 0);
  const own = rows.slice(at, end);
  return {
    columns: withStub(measured ?? named, rows[end]),
    rows: own,
    pieces: [...top, ...own.slice(1).flatMap(({ pieces }) => pieces)],
  };
}
