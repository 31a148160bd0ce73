// Finds the tables whose cells are drawn, by rules or by shading.

import { type Box, heightOf, holdsPoint, widthOf } from '../../../model/geometry.js';
import { groupBy, median } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { SLANTED } from '../../../model/words.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { namesTable, saysContinued, saysContinues } from '../../../text/continued.js';
import { freeWords } from '../../lines.js';
import { tableOf } from '../block.js';
import { boxOfDraft, type Draft, type DraftCell, isFilled, keepOnly, linesOfDraft, sliceRows } from '../draft.js';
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
  const rows = groupBy(draft.cells.filter(isFilled), (cell) => cell.top);
  const isAcross = (r: number, test: (text: string) => boolean): boolean => {
    const [cell] = rows.get(r) ?? [];
    return cell?.right - cell?.left === draft.xs.length - 1 && cell.lines.some((line) => test(line.text));
  };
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

/** Which rows or columns to keep: those that some text needs, and empty ones with room for text. */
function needed(edges: number[], spans: [from: number, to: number, filled: boolean][], size: number): boolean[] {
  const kept = edges.slice(1).map(() => false);
  const room = (i: number): number => edges[i + 1] - edges[i];
  for (const [from, to, filled] of spans.sort((a, b) => a[1] - a[0] - (b[1] - b[0]))) {
    let widest = from;
    for (let i = from; i < to; i++) if (room(i) > room(widest)) widest = i;
    if (!kept.slice(from, to).includes(true) && (filled || room(widest) >= SLIVER * size)) kept[widest] = true;
  }
  return kept;
}

function withoutSlivers(draft: Draft, size: number): Draft {
  const rows = needed(
    draft.ys,
    draft.cells.map((cell) => [cell.top, cell.bottom, isFilled(cell)]),
    size,
  );
  const columns = needed(
    draft.xs,
    draft.cells.map((cell) => [cell.left, cell.right, isFilled(cell)]),
    size,
  );
  return keepOnly(
    draft,
    (r) => rows[r],
    (c) => columns[c],
  );
}

/** Adds the page's ruled tables to its content. */
export function findRuledTables(page: DrawnPage, warn: Warn, isWanted = (_: Box): boolean => true): void {
  const { words, rules, shapes, tables } = page.content;
  if (!rules.some((rule) => heightOf(rule) >= widthOf(rule)) && !shapes.some(({ kind }) => kind === 'fill')) return;
  const drawing = drawingOf(page);
  // Panels of shading may touch the rules of a table inside them, so what they leave is searched by the rules alone.
  const withShading = findLattices(drawing);
  const rulesAlone = drawing.fills.length ? findLattices({ ...drawing, ...drawing.ruled }) : [];
  const lattices = withShading && rulesAlone && [...withShading, ...rulesAlone];
  if (!lattices || lattices.length > MOST_LATTICES) {
    warn('too-many-rules', { page: page.number });
    return;
  }
  if (lattices.length === 0) return;
  let free = freeWords(page).filter((i) => words.turn[i] !== SLANTED);
  const drafts: Draft[] = [];
  for (const lattice of lattices) {
    const box = boxOfDraft(lattice);
    if (!isWanted(box)) continue;
    const inside = free.filter((i) =>
      holdsPoint(box, (words.x0[i] + words.x1[i]) / 2, (words.y0[i] + words.y1[i]) / 2),
    );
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
    const taken = new Set(reading.flatMap(linesOfDraft).flatMap((line) => line.words));
    free = free.filter((i) => !taken.has(i));
  }
  for (const draft of joinStacked(page, drafts, free)) tables.push(tableOf(draft, page, drawing.fills));
}
