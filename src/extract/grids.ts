// Reads the ruled grid of a form as a whole. One cell says little when its label is unusual and has no style, but
// rows that all take turns between labels and values, along the row or from row to row, tell what each cell is.
import { countOf } from '../model/numbers.js';
import { UNIT } from './language/lexicon.js';
import { CLEAR_SHAPE } from './language/shape.js';
import type { Piece, Row } from './layout/piece.js';
import type { Vocabulary } from './vocabulary.js';

/** A `group` stands to the left of the pairs that it names. */
export type GridRole = 'label' | 'value' | 'group';
export type GridRoles = ReadonlyMap<Piece, GridRole>;

type Direction = 'across' | 'down';
type Roles = [Piece, GridRole][];

/** One way to read a row or two, and with `previous` all the rows above. */
interface Reading {
  /** None for a row that is not read as pairs. */
  direction?: Direction;
  roles: Roles;
  score: number;
  /** With the scores of those before it, less the changes of direction. */
  total: number;
  previous?: Reading;
}

/** No one cell counts for more than this. */
const SURE_SHAPE = 3;
const SIGNS = { label: 1, value: -1, group: 0 };
const CHANGE_OF_DIRECTION = 2;
/** What rows of one direction need to be believed. */
const LEAST_PAIRS = 3;
/** The header and first row of any table read as labels over values; a form goes on so. */
const LEAST_ROWS_OF_LABELS = 2;
const LEAST_SCORE_OF_PAIR = 1;

const isCell = (piece: Piece): boolean => piece.boxed && !piece.cell;
const hasSameColumns = (a: Piece, b: Piece): boolean => a.x0 === b.x0 && a.x1 === b.x1;

/** Label, value, label, value. An empty cell is a value too, and a unit is a part of the value before it. */
function across(pieces: Piece[], group: Piece | undefined): Roles | undefined {
  const roles: Roles = [];
  for (const piece of pieces) {
    const [last, role] = roles.at(-1) ?? [];
    const adjoins = last?.x1 === piece.x0;
    const isUnit = role === 'value' && /\d$/.test(last?.text ?? '') && UNIT.test(piece.text);
    if (!last && group && hasSameColumns(piece, group)) roles.push([piece, 'group']);
    else roles.push([piece, adjoins && (role === 'label' || isUnit) ? 'value' : 'label']);
  }
  return roles.some(([, role]) => role === 'value') ? roles : undefined;
}

/** A row of labels, and a row of values each right under one of them. */
function down({ pieces }: Row, next: Row | undefined): Roles | undefined {
  const isUnder = (value: Piece): boolean =>
    value.above?.row === pieces[0].row && value.above.y1 === value.y0 && hasSameColumns(value, value.above);
  if (!next?.pieces.every(isUnder)) return undefined;
  return [
    ...pieces.map((piece): Roles[0] => [piece, 'label']),
    ...next.pieces.map((piece): Roles[0] => [piece, 'value']),
  ];
}

function scoreOf(roles: Roles, vocabulary: Vocabulary): number {
  return roles.reduce((sum, [piece, role]) => {
    const shape = piece.marked ? SURE_SHAPE : vocabulary.shape(piece.text).total;
    return sum + SIGNS[role] * Math.max(-SURE_SHAPE, Math.min(shape, SURE_SHAPE));
  }, 0);
}

/** A datum is no label, and a label that is sure is no value. */
function isMiscast([piece, role]: Roles[0], vocabulary: Vocabulary): boolean {
  if (role !== 'label') return piece.marked || (role === 'value' && vocabulary.isKnown(piece.text));
  const { total } = vocabulary.shape(piece.text);
  return !piece.marked && total <= (/\d/.test(piece.text) ? -CLEAR_SHAPE : -2 * CLEAR_SHAPE);
}

function isBelieved(run: Reading[]): boolean {
  const labels = run.map(({ roles }) => countOf(roles, ([, role]) => role === 'label'));
  const pairs = labels.reduce((sum, count) => sum + count, 0);
  return (
    pairs >= LEAST_PAIRS &&
    countOf(labels, (count) => count > 0) >= LEAST_ROWS_OF_LABELS &&
    run.reduce((sum, { score }) => sum + score, 0) >= LEAST_SCORE_OF_PAIR * pairs
  );
}

/** The best way to read all the rows of one grid: the reading of its last row. */
function bestReading(rows: Row[], vocabulary: Vocabulary): Reading {
  // For each row, the best reading in each direction of all the rows above it.
  const best = Array.from({ length: rows.length + 1 }, () => new Map<Direction | undefined, Reading>());
  best[0].set(undefined, { roles: [], score: 0, total: 0 });
  let group: Piece | undefined;
  rows.forEach((row, at) => {
    const [first, second, third] = row.pieces;
    if (third && first.y1 > second.y1) group = first;
    for (const previous of best[at].values()) {
      const offer = (direction: Direction | undefined, roles: Roles | undefined, height: number): void => {
        if (!roles || roles.some((cast) => isMiscast(cast, vocabulary))) return;
        const score = scoreOf(roles, vocabulary);
        const total =
          previous.total + score - (direction && direction !== previous.direction ? CHANGE_OF_DIRECTION : 0);
        if (total > (best[at + height].get(direction)?.total ?? Number.NEGATIVE_INFINITY))
          best[at + height].set(direction, { direction, roles, score, total, previous });
      };
      // A heading across the grid, or a label left empty, does not break the habit.
      offer(second ? undefined : previous.direction, [], 1);
      offer('across', across(row.pieces, group), 1);
      if (second || previous.direction === 'down') offer('down', down(row, rows[at + 1]), 2);
    }
  });
  return [...best[rows.length].values()].reduce((a, b) => (b.total > a.total ? b : a));
}

/** The stretches of rows that are all cells of one grid. */
function gridsOf(rows: readonly Row[]): Row[][] {
  const grids: Row[][] = [];
  rows.forEach((row, at) => {
    if (!row.pieces.every(isCell)) return;
    const grid = grids.at(-1);
    if (grid?.at(-1) === rows[at - 1] && rows[at - 1]?.panel === row.panel) grid?.push(row);
    else grids.push([row]);
  });
  return grids;
}

/** The roles of the cells in those rows that read as pairs. Other pieces have none. */
export function readGrids(rows: readonly Row[], vocabulary: Vocabulary): GridRoles {
  const found = new Map<Piece, GridRole>();
  for (const grid of gridsOf(rows)) {
    let run: Reading[] = [];
    for (let reading = bestReading(grid, vocabulary); reading.previous; reading = reading.previous) {
      run.push(reading);
      if (reading.direction === reading.previous.direction) continue;
      if (isBelieved(run)) for (const [piece, role] of run.flatMap(({ roles }) => roles)) found.set(piece, role);
      run = [];
    }
  }
  return found;
}
