// Reads a form's grid as a whole. One cell says little when its label is unusual and has no style, but rows that all
// alternate between labels and values, along the row or from row to row, tell what each cell is.
import { countOf } from '../../model/numbers.js';
import {
  hasSameColumns,
  isAligned,
  isEmphasised,
  isInCapitals,
  isUnitAfter,
  type Piece,
  type Row,
} from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { CLEAR_WORDING } from './wording.js';

/** A `group` stands to the left of the pairs that it names. */
export type GridRole = 'label' | 'value' | 'group';
export type GridRoles = ReadonlyMap<Piece, GridRole>;

type Direction = 'across' | 'down';
type Assignment = [Piece, GridRole];

/** One way to read a row or two, and with `previous` all the rows above. */
interface GridReading {
  /** None for a row that is not read as pairs. */
  direction?: Direction;
  roles: Assignment[];
  score: number;
  /** With the scores of those before it, less the changes of direction. */
  total: number;
  previous?: GridReading;
}

/** No one cell's wording counts for more than this. */
const SURE_WORDING = 3;
/** Added for bold, shading or capitals. */
const STYLE = 1;
/** Cells with borders are likelier pairs than not. */
const RULED_CELL = 0.4;
const SIGNS = { label: 1, value: -1, group: 0 };
/** Taken off where the pairs turn from across to down, or back. */
const CHANGE_OF_DIRECTION = 2;
/** Rows of more pieces are data. */
const MOST_PIECES = 16;
/** Rows that read in one direction are accepted from this many pairs, and this mean score for each. */
const LEAST_PAIRS = 3;
const LEAST_SCORE_OF_PAIR = { across: 1, down: 1.5 };
/** One row of labels over values may be any table's header and first row; a form has more. */
const LEAST_ROWS_OF_LABELS = 2;

/** Reads a row as label, value, label, value. A unit is part of the value before it; `unanswered` gets no value. */
function alternating(pieces: Piece[], group: Piece | undefined, unanswered?: Piece): Assignment[] {
  const roles: Assignment[] = [];
  for (const piece of pieces) {
    const [last, role] = roles.at(-1) ?? [];
    const adjoins = last !== undefined && last !== unanswered && (!piece.boxed || last.x1 === piece.x0);
    if (!last && group && hasSameColumns(piece, group)) roles.push([piece, 'group']);
    else roles.push([piece, adjoins && (role === 'label' || isUnitAfter(last, piece)) ? 'value' : 'label']);
  }
  return roles;
}

/** The ways to read a row along its length. Only borders show where a value was left empty. */
function across({ pieces }: Row, group: Piece | undefined, edge: number): Assignment[][] {
  const plain = alternating(pieces, group);
  const endsInLabel = (roles: Assignment[]): boolean => roles[roles.length - 1][1] === 'label';
  const last = pieces[pieces.length - 1];
  if (last.boxed) return pieces.length === 1 || (endsInLabel(plain) && last.x1 === edge) ? [] : [plain];
  if (pieces.length === 1) return [];
  if (last.row.panel.kind === 'page' && endsInLabel(plain)) return [];
  return endsInLabel(plain) ? pieces.map((unanswered) => alternating(pieces, group, unanswered)) : [plain];
}

/** The way, if any, to read a row as labels and the next as their values, each right under its label. */
function down({ pieces }: Row, next: Row | undefined): Assignment[][] {
  const isUnder = (value: Piece): boolean =>
    value.boxed &&
    value.above?.row === pieces[0].row &&
    value.above.y1 === value.y0 &&
    hasSameColumns(value, value.above);
  if (!next || !(next.panel.kind === 'page' ? pieces.length > 2 : next.pieces.every(isUnder))) return [];
  return [
    [
      ...pieces.map((piece): Assignment => [piece, 'label']),
      ...next.pieces.map((piece): Assignment => [piece, 'value']),
    ],
  ];
}

function scoreOfRoles(roles: Assignment[], vocabulary: Vocabulary): number {
  return roles.reduce((sum, [piece, role]) => {
    const wording = piece.delimited ? SURE_WORDING : vocabulary.wording(piece.text);
    const style = isEmphasised(piece) || (isInCapitals(piece) && !/\d/.test(piece.text)) ? STYLE : 0;
    const likeness = Math.max(-SURE_WORDING, Math.min(wording, SURE_WORDING)) + style;
    return sum + SIGNS[role] * likeness + (piece.boxed ? RULED_CELL : 0);
  }, 0);
}

/** Rejects a reading that uses a number as a label, or a delimited or profile label as a value. */
function isImpossible([piece, role]: Assignment, vocabulary: Vocabulary): boolean {
  if (role !== 'label') return piece.delimited || (role === 'value' && vocabulary.isKnown(piece.text));
  const total = vocabulary.wording(piece.text);
  return !piece.delimited && total <= (/\d/.test(piece.text) || !piece.boxed ? -CLEAR_WORDING : -2 * CLEAR_WORDING);
}

function areLabelsAlike(roles: Assignment[]): boolean {
  const labels = roles.filter(([, role]) => role === 'label');
  return labels.every(([piece]) => isEmphasised(piece) === isEmphasised(labels[0][0]));
}

function isConvincing(run: GridReading[]): boolean {
  const labels = run.map(({ roles }) => countOf(roles, ([, role]) => role === 'label'));
  const pairs = labels.reduce((sum, count) => sum + count, 0);
  return (
    pairs >= LEAST_PAIRS &&
    countOf(labels, (count) => count > 0) >= LEAST_ROWS_OF_LABELS &&
    run.reduce((sum, { score }) => sum + score, 0) >= LEAST_SCORE_OF_PAIR[run[0].direction ?? 'across'] * pairs
  );
}

/**
 * Finds, by dynamic programming, the best way to read all the rows of one grid, and gives the reading
 * of its last row.
 */
function bestReading(rows: Row[], vocabulary: Vocabulary): GridReading {
  // For each row, the best reading in each direction of all the rows above it.
  const best = Array.from({ length: rows.length + 1 }, () => new Map<Direction | undefined, GridReading>());
  best[0].set(undefined, { roles: [], score: 0, total: 0 });
  const edge = rows.reduce((x, { pieces }) => Math.max(x, pieces[pieces.length - 1].x1), 0);
  let group: Piece | undefined;
  rows.forEach((row, at) => {
    const [first, second, third] = row.pieces;
    if (third && first.y1 > second.y1) group = first;
    const tall = group && first.y0 < group.y1 ? group : undefined;
    const offer = (previous: GridReading, direction: Direction | undefined, roles: Assignment[]): void => {
      if (roles.some((role) => isImpossible(role, vocabulary)) || !areLabelsAlike(roles)) return;
      const score = scoreOfRoles(roles, vocabulary);
      const total = previous.total + score - (direction && direction !== previous.direction ? CHANGE_OF_DIRECTION : 0);
      const next = best[at + (direction === 'down' && roles.at(-1)?.[1] === 'value' ? 2 : 1)];
      if (total > (next.get(direction)?.total ?? Number.NEGATIVE_INFINITY))
        next.set(direction, { direction, roles, score, total, previous });
    };
    const [along, under] = [across(row, tall, edge), down(row, rows[at + 1])];
    for (const previous of best[at].values()) {
      // A heading across the grid, or a label left empty, keeps the direction.
      offer(previous, second ? undefined : previous.direction, []);
      for (const roles of along) offer(previous, 'across', roles);
      if (second || previous.direction === 'down') for (const roles of under) offer(previous, 'down', roles);
    }
  });
  return [...best[rows.length].values()].reduce((a, b) => (b.total > a.total ? b : a));
}

const keepsColumns = ({ pieces, gap }: Row, above: Row): boolean =>
  gap < 2 && pieces.length === above.pieces.length && pieces.every((piece, i) => isAligned(piece, above.pieces[i]));

/** The stretches of rows of whole cells, of text at tab stops, or of a page's text in the same columns. */
function gridsOf(rows: readonly Row[]): Row[][] {
  const grids: Row[][] = [];
  rows.forEach((row, at) => {
    const { boxed } = row.pieces[0];
    const isCell = (piece: Piece): boolean => piece.boxed === boxed && !piece.sharedCell && (boxed || !piece.delimited);
    if (row.pieces.length > MOST_PIECES || !row.pieces.every(isCell)) return;
    const grid = grids.at(-1);
    const above = grid?.at(-1);
    const goesOn = above && above === rows[at - 1] && above.panel === row.panel && above.pieces[0].boxed === boxed;
    if (goesOn && (row.panel.kind !== 'page' || keepsColumns(row, above))) grid?.push(row);
    else grids.push([row]);
  });
  return grids;
}

/** The roles of the cells in those rows that read as pairs. Other pieces have none. */
export function readGrids(rows: readonly Row[], vocabulary: Vocabulary): GridRoles {
  const found = new Map<Piece, GridRole>();
  for (const grid of gridsOf(rows)) {
    let run: GridReading[] = [];
    for (let reading = bestReading(grid, vocabulary); reading.previous; reading = reading.previous) {
      run.push(reading);
      if (reading.direction === reading.previous.direction) continue;
      if (isConvincing(run)) for (const [piece, role] of run.flatMap(({ roles }) => roles)) found.set(piece, role);
      run = [];
    }
  }
  return found;
}
