// Rows between tall delimiters: matrices, binomial coefficients and cases.
import { type Box, heightOf, holdsMiddleOf, middleY, overlapY } from '../../model/geometry.js';
import { signOf } from '../../text/math-signs.js';
import { isEquationNumber } from '../formula-shape.js';
import { type Atom, construct, isTall, largestSize, printedText, SCRIPT_SIZE } from './atom.js';
import type { Field } from './field.js';
import { joinRows, latexOfRow } from './latex.js';
import { axisOf, linesOf } from './rows.js';
import { isPunctuation } from './spacing.js';

// Distances are in font sizes.
const SAME_EXTENT = 0.15;
const OVERHANG = 0.35;
const COLUMN_GAP = 0.45;
/** The widest gap between the columns of cases, and how far those may reach. */
const CASES_GAP = 5;
const CASES_REACH = 45;
/** The rows of a binomial coefficient are further apart than those of a matrix. */
const BINOMIAL_PITCH = [1.3, 1.42];
const LEAST_CASES_HEIGHT = 1.5;
const LIMIT_SIZE = 0.75;

const ENVIRONMENTS: Record<string, string> = {
  '()': 'pmatrix',
  '[]': 'bmatrix',
  '{}': 'Bmatrix',
  '||': 'vmatrix',
  '‖‖': 'Vmatrix',
  '{': 'cases',
  '}': 'rcases',
};

/** One of the two is missing beside cases. */
export interface Fence {
  left?: Atom;
  right?: Atom;
}

export function fencesOf(field: Field): Fence[] {
  const fences: Fence[] = [];
  const open: Atom[] = [];
  const alone: Atom[] = [];
  for (const atom of field
    .all()
    .filter(isTall)
    .sort((a, b) => a.x0 - b.x0)) {
    const isPartner = (left: Atom): boolean =>
      Math.abs(left.y0 - atom.y0) + Math.abs(left.y1 - atom.y1) < 2 * SAME_EXTENT * atom.size &&
      (atom.role === 'bar' ? left.text === atom.text : (left.text === '{') === (atom.text === '}'));
    const at = atom.role === 'open' ? -1 : open.findLastIndex(isPartner);
    if (at >= 0) fences.push({ left: open.splice(at, 1)[0], right: atom });
    else (atom.role === 'close' ? alone : open).push(atom);
  }
  for (const atom of [...open, ...alone]) {
    if (heightOf(atom) < LEAST_CASES_HEIGHT * atom.size) continue;
    if (atom.text === '{') fences.push({ left: atom });
    else if (atom.text === '}') fences.push({ right: atom });
  }
  return fences;
}

/** The atoms in a fence's box, and the scripts that hang out of it. */
function atomsIn(field: Field, box: Box, size: number): Atom[] {
  const near = field.within({ ...box, y0: box.y0 - OVERHANG * size, y1: box.y1 + OVERHANG * size });
  const inside = near.filter((atom) => holdsMiddleOf(box, atom));
  const scriptSize = SCRIPT_SIZE * largestSize(inside);
  const hangsOut = (atom: Atom): boolean =>
    atom.size < scriptSize && overlapY(atom, box) > -0.1 * size && atom.kind !== 'foreign';
  return near.filter((atom) => holdsMiddleOf(box, atom) || hangsOut(atom));
}

/** The rows beside a lone brace, less the text that goes on after them on the brace's own axis. */
function casesBeside(field: Field, brace: Atom, side: -1 | 1): Atom[] {
  const far = brace.middle + side * CASES_REACH * brace.size;
  const area = { x0: Math.min(brace.middle, far), x1: Math.max(brace.middle, far), y0: brace.y0, y1: brace.y1 };
  let near: Atom[] = [];
  let lastColumn = 0;
  let edge = side > 0 ? brace.x1 : -brace.x0;
  const start = (atom: Atom): number => (side > 0 ? atom.x0 : -atom.x1);
  const beside = atomsIn(field, area, brace.size).filter((atom) => atom !== brace);
  for (const atom of field.drawnWith(brace, beside).sort((a, b) => start(a) - start(b))) {
    if (start(atom) - edge > CASES_GAP * brace.size) break;
    if (start(atom) - edge > COLUMN_GAP * brace.size) lastColumn = near.length;
    near.push(atom);
    edge = Math.max(edge, start(atom) + atom.x1 - atom.x0);
  }
  if (isEquationNumber(printedText(near.slice(lastColumn)))) near = near.slice(0, lastColumn);
  const offAxis = linesOf(near)
    .filter((line) => Math.abs(axisOf(line) - brace.axis) > 0.3 * brace.size && !line.every(isPunctuation))
    .flat();
  if (offAxis.length === 0) return [];
  const [first, last] = [Math.min(...offAxis.map((atom) => atom.first)), Math.max(...offAxis.map((atom) => atom.last))];
  const [x0, x1] = [Math.min(...offAxis.map((atom) => atom.x0)), Math.max(...offAxis.map((atom) => atom.reach))];
  return near.filter(
    (atom) => (atom.middle > x0 && atom.middle < x1) || (side > 0 ? atom.first <= last : atom.first >= first),
  );
}

/** Where columns begin: at each gap that runs through all the rows. */
function columnStarts(lines: readonly Atom[][], size: number): number[] {
  const starts: number[] = [];
  let edge = Number.NEGATIVE_INFINITY;
  for (const atom of lines.flat().sort((a, b) => a.x0 - b.x0)) {
    if (atom.x0 - edge > COLUMN_GAP * size) starts.push(atom.x0);
    edge = Math.max(edge, atom.reach);
  }
  return starts;
}

function cellsOf(lines: readonly Atom[][], size: number): string[][] {
  const starts = columnStarts(lines, size);
  // Columns that were aligned with typed spaces have no gap in common, but each row has as many gaps.
  const ownStarts = lines.map((line) => columnStarts([line], size));
  const isRagged = ownStarts[0].length > starts.length && ownStarts.every((own) => own.length === ownStarts[0].length);
  return lines.map((line, row) =>
    (isRagged ? ownStarts[row] : starts).map((x0, k, all) =>
      latexOfRow(line.filter((atom) => atom.x0 >= x0 && !(atom.x0 >= all[k + 1]))),
    ),
  );
}

function latexOfMatrix({ left, right }: Fence, lines: readonly Atom[][], size: number): string {
  const cells = cellsOf(lines, size);
  const delimiters = (left?.text ?? '') + (right?.text ?? '');
  if (delimiters === '()' && lines.length === 2 && cells[0].length === 1 && left?.use === 'math') {
    const pitch = (axisOf(lines[1]) - axisOf(lines[0])) / size;
    if (size < SCRIPT_SIZE * left.size || (pitch > BINOMIAL_PITCH[0] && pitch < BINOMIAL_PITCH[1]))
      return `\\binom{${cells[0][0]}}{${cells[1][0]}}`;
  }
  const name = ENVIRONMENTS[delimiters] ?? 'matrix';
  const rows = cells.map((row) => row.join(' & ').replace(/(?: & )+$/, ''));
  const body = `\\begin{${name}}${joinRows(rows)}\\end{${name}}`;
  const [opening, closing] = [left, right].map((atom) => signOf(atom?.text ?? '')?.latex ?? '.');
  return name === 'matrix' ? `\\left${opening}${body}\\right${closing}` : body;
}

/** Makes a construct of a fence that holds several rows. One row stays as it is, with its delimiters. */
export function readFence(field: Field, fence: Fence, rulesIn: (box: Box) => Box[]): void {
  const { left, right } = fence;
  const delimiters = [left, right].filter((atom) => atom !== undefined);
  if (!delimiters.every((atom) => field.has(atom))) return;
  const [first] = delimiters;
  const between = left && right && { x0: left.middle, x1: right.middle, y0: left.y0, y1: left.y1 };
  const inside = between
    ? atomsIn(field, between, first.size).filter((atom) => !delimiters.includes(atom))
    : casesBeside(field, first, left ? 1 : -1);
  const lines = inside.length > 1 ? linesOf(inside) : [];
  if (lines.length < 2) return;
  const size = largestSize(inside);
  const parts = [...delimiters, ...inside];
  const matrix = construct(
    parts,
    {
      latex: latexOfMatrix(fence, lines, size),
      text: printedText([...(left ? [left] : []), ...lines.flat(), ...(right ? [right] : [])]),
      axis: middleY(first),
      size: Math.max(size, Math.min(first.size, field.bodySize)),
      isCentred: true,
      holdsMath: true,
    },
    between && rulesIn(between),
  );
  // Rows that lie closer than a line's height are scripts that found no base.
  matrix.isBroken ||= lines.some((line, k) => k > 0 && axisOf(line) - axisOf(lines[k - 1]) < 0.5 * size);
  // So is a row that is all in the size of scripts.
  matrix.isBroken ||= lines.some((line) => line.every((atom) => !atom.isCentred && atom.size < LIMIT_SIZE * size));
  field.replace(parts, matrix);
}
