// Item tables: a header over rows of like things. They are found first, so that their cells do not become pairs.
import { type Clue, type Verdict, weigh } from '../model/evidence.js';
import { type Box, boxOf, middleX, overlapX, widthOf } from '../model/geometry.js';
import { countOf, shareOf } from '../model/numbers.js';
import { type GridRoles, readGrids } from './grids.js';
import { fold } from './language/fold.js';
import { SERIAL_HEADING } from './language/lexicon.js';
import { CLEAR_SHAPE } from './language/shape.js';
import { type Piece, type Row, textOfRow } from './layout/piece.js';
import type { Report } from './split.js';
import type { Vocabulary } from './vocabulary.js';

interface Column extends Box {
  label: string;
  head: Piece;
}

/** A row of a table: for each column, the pieces in it. */
type Cells = Piece[][];

export interface FoundTable {
  columns: Column[];
  rows: Cells[];
  /** Its headers and filler rows too. */
  pieces: Piece[];
  verdict: Verdict;
}

interface Draft extends Omit<FoundTable, 'verdict'> {
  fillers: number;
  /** Index of the row after it. */
  end: number;
  shape(piece: Piece): number;
  vocabulary: Vocabulary;
  roles: GridRoles;
}

const LEAST_SCORE = 3;
/** Empty lines that end a table without borders. */
const WIDEST_GAP = 2;
const TOTAL = /^(?:合计|总计|小计|(?:sub|grand)?totals?)$/;

const isStressed = (piece: Piece): boolean => piece.bold || piece.shaded;
const heads = ({ columns }: Draft): Piece[] => columns.map((column) => column.head);
const body = ({ rows }: Draft): Piece[] => rows.slice(0, 20).flat(2);
const isNumber = (cell: Piece[]): boolean => cell.length > 0 && /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u.test(cell[0].text);

const isSerial = (text: string): boolean => text === '#' || SERIAL_HEADING.test(fold(text));
const isHeadingWord = (piece: Piece, { shape }: Draft): boolean =>
  isSerial(piece.text) || (!/\d/.test(piece.text) && shape(piece) > -2 * CLEAR_SHAPE);

/** Whether every row fills the columns, in a way that labels and values by turns would not. */
function hasRowsOfItems({ columns, rows, shape }: Draft): boolean {
  const isOddOneOut = (cells: Cells): boolean =>
    cells.some(([piece], i) => i % 2 === 0 && piece !== undefined && shape(piece) <= -CLEAR_SHAPE);
  const isFull = (cells: Cells): boolean =>
    countOf(cells, (cell) => cell.length > 0) >= Math.max(3, 0.7 * columns.length);
  return (
    rows.length > 1 && shareOf(rows, isFull) > 0.9 && (columns.length % 2 === 1 || shareOf(rows, isOddOneOut) >= 0.5)
  );
}

function pairsAlong(draft: Draft, isLabel: (piece: Piece) => boolean): number {
  return shareOf(draft.rows, (cells) => {
    const [first, second] = cells.flat();
    return isLabel(first) && (!second || !isLabel(second));
  });
}

const CLUES: Clue<Draft>[] = [
  {
    name: 'a stressed header',
    weight: 3,
    holds: (d) => heads(d).every(isStressed) && shareOf(body(d), isStressed) < 0.5,
  },
  {
    name: 'a partly stressed header',
    weight: -4,
    holds: (d) => heads(d).some(isStressed) && !heads(d).every(isStressed),
  },
  {
    name: 'worded as a header',
    weight: 1.5,
    holds: (d) => shareOf(heads(d), (head) => d.shape(head) >= CLEAR_SHAPE) >= 0.5,
  },
  { name: 'nearly all worded so', weight: 1.5, holds: (d) => shareOf(heads(d), (head) => d.shape(head) >= 1) > 0.7 },
  {
    name: 'a value in the header',
    weight: -3,
    holds: (d) =>
      heads(d).some(
        (head) => d.shape(head) <= (isStressed(head) || head.row.panel.kind === 'grid' ? -2 : -1) * CLEAR_SHAPE,
      ),
  },
  {
    name: 'columns of the profile',
    weight: 5,
    holds: (d) => shareOf(d.columns, ({ label }) => d.vocabulary.columns.find(label) !== undefined) > 0.5,
  },
  {
    name: 'numbered rows',
    weight: 4,
    holds: (d) => isSerial(d.columns[0].label) && /^0*1\.?$/.test(d.rows[0]?.[0][0]?.text ?? '1'),
  },
  {
    name: 'a column of numbers',
    weight: 1.5,
    holds: ({ columns, rows }) =>
      rows.length > 1 && columns.some((_, i) => shareOf(rows, (cells) => isNumber(cells[i])) > 0.7),
  },
  {
    name: 'words over full rows',
    weight: 2,
    holds: (d) =>
      heads(d).every((head) => (head.boxed || head.row.panel.kind === 'grid') && isHeadingWord(head, d)) &&
      hasRowsOfItems(d),
  },
  {
    name: 'reads as pairs',
    weight: -5,
    holds: (d) => heads(d).every((head) => d.roles.has(head)) && shareOf(body(d), (piece) => d.roles.has(piece)) > 0.8,
  },
  { name: 'three columns or more', weight: 1, holds: ({ columns }) => columns.length > 2 },
  { name: 'two plain columns', weight: -2, holds: (d) => d.columns.length === 2 && !heads(d).every(isStressed) },
  { name: 'three rows or more', weight: 0.5, holds: ({ rows, fillers }) => rows.length + fillers > 2 },
  { name: 'one row', weight: -5, holds: ({ rows, fillers }) => rows.length + fillers < 2 },
  {
    name: 'sparse',
    weight: -3,
    holds: ({ rows, columns, fillers }) =>
      fillers === 0 && shareOf(rows, (cells) => countOf(cells, (cell) => cell.length > 0) * 2 > columns.length) < 0.5,
  },
  {
    name: 'labels down its side',
    weight: -3,
    holds: (d) => pairsAlong(d, (piece) => d.shape(piece) >= CLEAR_SHAPE) >= 0.6,
  },
  {
    name: 'keys of the profile down its side',
    weight: -3,
    holds: (d) => pairsAlong(d, (piece) => d.vocabulary.isKnown(piece.text)) >= 0.5,
  },
];

const columnOf = (head: Piece, label = head.text): Column => ({ label, ...boxOf(head), head });

/** The columns of a header of two rows, if that is what they are: some heading of the first spans several of the second. */
function flattened(top: Piece[], under: Row | undefined, shape: Draft['shape']): Column[] | undefined {
  if (!under || under.panel !== top[0].row.panel || under.gap > 0 || top.length * under.pieces.length > 10_000)
    return undefined;
  const isHeading = (piece: Piece): boolean =>
    !piece.marked && isStressed(piece) === isStressed(top[0]) && (isStressed(piece) || shape(piece) > -2 * CLEAR_SHAPE);
  if (![...top, ...under.pieces].every(isHeading)) return undefined;
  const parentOf = (piece: Piece): Piece | undefined =>
    top.find((head) => overlapX(head, piece) > 0) ??
    (piece.row.panel.kind === 'grid' ? top.findLast((head) => head.x0 <= piece.x0) : undefined);
  const children = top.map((head) => under.pieces.filter((piece) => parentOf(piece) === head));
  if (!children.some((list) => list.length > 1) || children.flat().length < under.pieces.length) return undefined;
  // A plain row of labels and values may stand right over a header, and span its cells by chance.
  if (!isStressed(top[0]) && children.every((list) => list.length > 0) && children[0].length > 1) return undefined;
  return top.flatMap((head, i) =>
    children[i].length ? children[i].map((child) => columnOf(child, `${head.text} ${child.text}`)) : columnOf(head),
  );
}

/** A row's pieces by column; undefined if they do not keep to the columns. */
function cellsOf(row: Row, columns: Column[]): Cells | undefined {
  const cells: Cells = columns.map(() => []);
  const slack = row.panel.kind === 'page' ? 2 : 0;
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
    if (cells[at].length > 0 && !slack && !piece.cell) return undefined;
    cells[spans && covers(columns[at - 1]) ? at - 1 : at].push(piece);
  }
  return cells;
}

/** Whether a row that keeps to the columns is a part of the form all the same. */
function isFormRow({ pieces }: Row, draft: Draft): boolean {
  const [first] = pieces;
  if (first.marked || pieces.some((piece) => piece.marked && !piece.cell)) return true;
  if (TOTAL.test(fold(first.text)) && first.x0 < draft.columns[1].x0) return false;
  const isLabel = (piece: Piece): boolean => draft.shape(piece) >= CLEAR_SHAPE;
  const stressed = isStressed(draft.columns[0].head) && !body(draft).some(isStressed);
  if (stressed && pieces.every(isStressed)) return true;
  if (pieces.length > 1 && shareOf(pieces, isLabel) > 0.6) return true;
  const isPair = pieces.length === 2 && draft.columns.length > 3 && (isLabel(first) || (stressed && isStressed(first)));
  const isPairs =
    stressed &&
    draft.rows.length > 0 &&
    isStressed(first) &&
    pieces.every((piece, i) => isStressed(piece) === (i % 2 === 0));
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

/** A heading across the table, for the rows under it. */
function isBandOf({ pieces: [piece, other], panel }: Row, next: Row | undefined, draft: Draft): boolean {
  if (other || !piece.boxed || piece.marked || next?.panel !== panel || next.pieces.length < 2) return false;
  const isFullRow = next.pieces.length * 2 > draft.columns.length && !next.pieces.some(isStressed);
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

function addRows(draft: Draft, { rows, reserved }: Report, header: Row[]): void {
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
      if (!cells || (!isBand && isFormRow(row, draft)) || row.pieces.some((piece) => reserved.has(piece))) break;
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

function draftAt(report: Report, at: number, vocabulary: Vocabulary, roles: GridRoles): Draft | undefined {
  const row = report.rows[at];
  const shape = (piece: Piece): number => vocabulary.shape(piece.text).total;
  // A tall first cell names the whole table.
  const top = row.pieces.filter((piece, i) => i > 0 || row.panel.kind !== 'grid' || piece.y1 - piece.y0 < 3);
  if (top.length < 2 || row.furniture || top.some((piece) => piece.cell || report.reserved.has(piece)))
    return undefined;
  if (top.some((piece) => piece.marked) && !top.every((piece) => piece.marked)) return undefined;
  if (!top.every(isStressed) && shareOf(top, (piece) => shape(piece) <= -2 * CLEAR_SHAPE) > 0.3) return undefined;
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
    const verdict = weigh(CLUES, draft);
    if (verdict.total >= LEAST_SCORE)
      tables.push({ columns: draft.columns, rows: draft.rows, pieces: draft.pieces, verdict });
    refusals = verdict.total >= LEAST_SCORE ? 0 : refusals + 1;
    // Each try reads all the rows below, so a long list with no header is not tried from every row.
    if (refusals === 0 || (refusals > 20 && draft.rows.length > 50)) at = draft.end - 1;
  }
  return tables;
}
