// Tables whose cells are drawn, by rules or by shading.

import { type Box, heightOf, holdsPoint, widthOf } from '../../../model/geometry.js';
import { median } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { SLANTED } from '../../../model/words.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { namesTable, saysContinued, saysContinues } from '../../../text/continued.js';
import { freeWords } from '../../lines.js';
import { boxOfDraft, type Draft, type DraftCell, isFilled, keepOnly, tableOf } from '../draft.js';
import { drawingOf } from '../strokes.js';
import { cellsOfLattice } from './cells.js';
import { recut } from './hidden-rows.js';
import { isTable } from './is-table.js';
import { findLattices } from './lattice.js';
import { joinStacked } from './stacked.js';

/** Font sizes under which an empty row or column is only the space between rules. */
const SLIVER = 0.95;
const MOST_LATTICES = 500;

/** Gives back the title and the notes that share the table's frame. */
function trimFrame(draft: Draft): void {
  const rows = draft.ys.slice(1).map((): DraftCell[] => []);
  for (const cell of draft.cells) if (isFilled(cell)) for (let r = cell.top; r < cell.bottom; r++) rows[r].push(cell);
  const isOutside = (cells: DraftCell[], test: (text: string) => boolean): boolean =>
    cells.length === 1 &&
    cells[0].right - cells[0].left === draft.xs.length - 1 &&
    cells[0].lines.some((line) => test(line.text));
  const isTitle = (text: string): boolean => isCaptionStart(text) || (saysContinued(text) && namesTable(text));
  const first = Number(isOutside(rows[0], isTitle));
  let end = rows.length;
  while (end > first + 2 && isOutside(rows[end - 1], (text) => isNoteStart(text) || saysContinues(text))) end--;
  if (first === 0 && end === rows.length) return;
  keepOnly(
    draft,
    rows.map((_, r) => r >= first && r < end),
    draft.xs.slice(1).map(() => true),
  );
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

function dropSlivers(draft: Draft, size: number): void {
  const { xs, ys, cells } = draft;
  keepOnly(
    draft,
    needed(
      ys,
      cells.map((cell) => [cell.top, cell.bottom, isFilled(cell)]),
      size,
    ),
    needed(
      xs,
      cells.map((cell) => [cell.left, cell.right, isFilled(cell)]),
      size,
    ),
  );
}

/** Adds the page's ruled tables to its content. */
export function findRuledTables(page: DrawnPage, warn: Warn, isWanted = (_: Box): boolean => true): void {
  const { content } = page;
  const hasBorders =
    content.rules.some((rule) => heightOf(rule) >= widthOf(rule)) || content.shapes.some(({ kind }) => kind === 'fill');
  if (!hasBorders) return;
  const drawing = drawingOf(page);
  const lattices = findLattices(drawing);
  if (!lattices || lattices.length > MOST_LATTICES) {
    warn('limit-reached', `page ${page.number} has too many rules to look for tables among them`, page.number);
    return;
  }
  if (lattices.length === 0) return;
  const { words } = content;
  let free = freeWords(page).filter((i) => words.turn[i] !== SLANTED);
  const drafts: Draft[] = [];
  const taken = new Uint8Array(words.count);
  for (const lattice of lattices) {
    const box = boxOfDraft(lattice);
    if (!isWanted(box)) continue;
    const inside = free.filter((i) =>
      holdsPoint(box, (words.x0[i] + words.x1[i]) / 2, (words.y0[i] + words.y1[i]) / 2),
    );
    if (inside.length === 0) continue;
    const size = median(inside.map((i) => words.size[i]));
    const draft = cellsOfLattice(page, lattice, inside);
    dropSlivers(draft, size);
    trimFrame(draft);
    if (!isTable(page, draft, lattice, drawing.fills, size)) continue;
    const whole = recut(page, draft, drawing);
    if (!whole) continue;
    drafts.push(whole);
    for (const { lines } of draft.cells) for (const line of lines) for (const i of line.words) taken[i] = 1;
    free = free.filter((i) => !taken[i]);
  }
  for (const draft of joinStacked(page, drafts, free)) content.tables.push(tableOf(draft, page, drawing.fills));
}
