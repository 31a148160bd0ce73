// Finds the tables whose cells are drawn, by rules or by shading.

import { type Box, heightOf, holdsPoint, widthOf } from '../../../model/geometry.js';
import { flatMap, median } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { SLANTED, type Words } from '../../../model/words.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { namesTable, saysContinued, saysContinues } from '../../../text/continued.js';
import { freeWords } from '../../lines.js';
import { tableOf } from '../block.js';
import {
  boxOfDraft,
  type Draft,
  type DraftCell,
  isFilled,
  keepOnly,
  linesOfDraft,
  sliceRows,
  wordMaskOf,
} from '../draft.js';
import { drawingOf } from '../drawing.js';
import { cellsOfLattice } from './cells.js';
import { withHiddenRows } from './hidden-rows.js';
import { isTable } from './is-table.js';
import { findLattices } from './lattice.js';
import { bestReading } from './readings.js';
import { joinStacked } from './stacked.js';

/** Font sizes under which an empty row or column is only the space between rules. */
const SLIVER = 0.95;
const BODY_LINES = 10;
/** How many times the size of a grid's text a heading is. */
const HEADING_SIZE = 1.15;
const MOST_LATTICES = 500;

/** Leaves out the title and the notes that share the table's frame. */
function withoutCaptions(draft: Draft): Draft {
  const across = draft.cells.filter((cell) => cell.right - cell.left === draft.xs.length - 1);
  if (across.length === 0) return draft;
  const isAcross = (r: number, test: (text: string) => boolean): boolean =>
    across.some((cell) => cell.top === r && cell.lines.some((line) => test(line.text)));
  const first = Number(isAcross(0, (text) => isCaptionStart(text) || (saysContinued(text) && namesTable(text))));
  let end = draft.ys.length - 1;
  while (end > first + 2 && isAcross(end - 1, (text) => isNoteStart(text) || saysContinues(text))) end--;
  return keepOnly(draft, (r) => r >= first && r < end);
}

/** Cuts a grid at each full-width cell of running text under headings: there its rules only frame the page's body. */
function withoutBodyText(draft: Draft, size: number): Draft[] {
  const isBody = ({ left, right, lines }: DraftCell): boolean =>
    right - left === draft.xs.length - 1 &&
    lines.length > BODY_LINES &&
    lines.some((line) => line.size > HEADING_SIZE * size && line.text.length > 2);
  const bodies = draft.cells.filter(isBody).sort((a, b) => a.top - b.top);
  if (bodies.length === 0) return [draft];
  const starts = [0, ...bodies.map((cell) => cell.bottom)];
  return starts
    .map((first, i) => sliceRows(draft, first, bodies[i]?.top ?? draft.ys.length))
    .filter((part) => part.xs.length > 2);
}

/** Where a cell starts and ends. */
type Axis = [from: (cell: DraftCell) => number, to: (cell: DraftCell) => number];
const ROWS: Axis = [(cell) => cell.top, (cell) => cell.bottom];
const COLUMNS: Axis = [(cell) => cell.left, (cell) => cell.right];

/** Which rows or columns to keep: those that some text needs, and empty ones with room for text. */
function needed(edges: number[], cells: DraftCell[], [from, to]: Axis, size: number): boolean[] {
  const kept = edges.slice(1).map(() => false);
  const room = (i: number): number => edges[i + 1] - edges[i];
  const spanning: DraftCell[] = [];
  const needs = (cell: DraftCell, i: number): boolean => isFilled(cell) || room(i) >= SLIVER * size;
  for (let c = 0; c < cells.length; c++) {
    const i = from(cells[c]);
    if (to(cells[c]) - i > 1) spanning.push(cells[c]);
    else kept[i] ||= needs(cells[c], i);
  }
  for (const cell of spanning.sort((a, b) => to(a) - from(a) - (to(b) - from(b)))) {
    if (kept.slice(from(cell), to(cell)).includes(true)) continue;
    let widest = from(cell);
    for (let i = widest; i < to(cell); i++) if (room(i) > room(widest)) widest = i;
    kept[widest] = needs(cell, widest);
  }
  return kept;
}

function withoutSlivers(draft: Draft, size: number): Draft {
  const rows = needed(draft.ys, draft.cells, ROWS, size);
  const columns = needed(draft.xs, draft.cells, COLUMNS, size);
  return keepOnly(
    draft,
    (r) => rows[r],
    (c) => columns[c],
  );
}

/** Those of the words whose middles lie in a box. */
function wordsInside(box: Box, indexes: readonly number[], { x0, y0, x1, y1 }: Words): number[] {
  const inside: number[] = [];
  for (let k = 0; k < indexes.length; k++) {
    const i = indexes[k];
    if (holdsPoint(box, (x0[i] + x1[i]) / 2, (y0[i] + y1[i]) / 2)) inside.push(i);
  }
  return inside;
}

/** Adds the page's ruled tables to its content. */
export function findRuledTables(page: DrawnPage, warn: Warn, isWanted = (_: Box): boolean => true): void {
  const { words, rules, shapes, tables } = page.content;
  if (!rules.some((rule) => heightOf(rule) >= widthOf(rule)) && !shapes.some(({ kind }) => kind === 'fill')) return;
  const drawing = drawingOf(page);
  // Panels of shading may touch the rules of a table inside them, so what they leave is searched by the rules alone.
  const withShading = findLattices(drawing, drawing.ruled);
  const rulesAlone = drawing.fills.length ? findLattices(drawing.ruled, drawing.ruled) : [];
  const lattices = withShading && rulesAlone && [...withShading, ...rulesAlone];
  if (!lattices || lattices.length > MOST_LATTICES) {
    warn('too-many-rules', { page: page.number });
    return;
  }
  if (lattices.length === 0) return;
  let free = freeWords(page);
  if (words.turn.includes(SLANTED)) free = free.filter((i) => words.turn[i] !== SLANTED);
  const drafts: Draft[] = [];
  for (const lattice of lattices) {
    const box = boxOfDraft(lattice);
    if (!isWanted(box)) continue;
    const inside = wordsInside(box, free, words);
    if (inside.length === 0) continue;
    const size = median(inside.map((i) => words.size[i]));
    const parts = withoutBodyText(withoutSlivers(cellsOfLattice(page, lattice, inside), size), size).map(
      withoutCaptions,
    );
    const reading = parts.flatMap((drawn) => {
      // A frame with a single row is judged by the rows that its text shows.
      const judged = drawn.ys.length === 2 ? withHiddenRows(page, drawn) : drawn;
      return isTable(page, judged, lattice, drawing, size) ? bestReading(page, drawn, drawing) : [];
    });
    if (reading.length === 0) continue;
    drafts.push(...reading);
    const taken = wordMaskOf(page, flatMap(reading, linesOfDraft));
    free = free.filter((i) => !taken[i]);
  }
  for (const draft of joinStacked(page, drafts, free)) tables.push(tableOf(draft, page, drawing));
}
