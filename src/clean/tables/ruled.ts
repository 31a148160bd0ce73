// Tables whose cells are drawn, by rules or by shading.

import { type Clue, weigh } from '../../model/evidence.js';
import { areaOf, type Box, heightOf, holdsMiddleOf, holdsPoint, sharedArea, widthOf } from '../../model/geometry.js';
import { countOf, median, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { SLANTED } from '../../model/words.js';
import { freeWords } from '../lines.js';
import { isCaptionStart, isNoteStart } from '../phrases.js';
import { hasBars, isAxis } from './charts.js';
import { namesTable, saysContinued, saysContinues } from './continuation.js';
import { boxOfCell, boxOfDraft, type Draft, type DraftCell, isFilled, keepOnly, tableOf } from './draft.js';
import { findLattices, type Lattice } from './lattice.js';
import { recut } from './recut.js';
import { joinStacked } from './stacked.js';
import { drawingOf } from './strokes.js';
import { isBullet, isFigureTitle, isValue } from './values.js';
import { cellsOfLattice } from './walls.js';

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

interface Grid {
  page: DrawnPage;
  fills: Shape[];
  lattice: Lattice;
  draft: Draft;
  box: Box;
  filled: DraftCell[];
  lines: Line[];
  size: number;
  /** How many rows, and how many columns, have text that starts in them. */
  rows: number;
  columns: number;
}

function hasTextAcrossWalls({ draft, filled, lines, size }: Grid): boolean {
  let across = 0;
  for (const cell of filled) {
    const box = boxOfCell(draft, cell);
    across += countOf(
      cell.lines,
      (line) => Math.max(box.x0 - line.x0, line.x1 - box.x1, box.y0 - line.y0, line.y1 - box.y1) > 0.4 * size,
    );
  }
  return across > 0.25 * lines.length;
}

/** Curves, slopes or wedges that are larger than a cell's icon or diagonal. */
function hasPlot({ page, draft, box }: Grid): boolean {
  const paths = page.content.shapes.filter(
    (shape) => shape.kind === 'path' && holdsMiddleOf(box, shape) && sharedArea(shape, box) < 0.85 * areaOf(box),
  );
  const crosses = (edges: number[], from: number, to: number): boolean =>
    edges.some((at) => at > from + 3 && at < to - 3);
  const plotted = paths.filter((path) => crosses(draft.xs, path.x0, path.x1) || crosses(draft.ys, path.y0, path.y1));
  return plotted.length > 2 || plotted.some((path) => areaOf(path) > 0.02 * areaOf(box));
}

/** Whether a scale of numbers runs down just outside its left edge. */
function hasAxis({ page, box, size }: Grid): boolean {
  const { words } = page.content;
  const strip = { x0: box.x0 - 3 * size, x1: box.x0, y0: box.y0 - size, y1: box.y1 + size };
  const ticks: number[] = [];
  for (let i = 0; i < words.count; i++)
    if (words.turn[i] === 0 && holdsPoint(strip, words.x1[i], words.y1[i])) ticks.push(i);
  return isAxis(ticks.sort((a, b) => words.y1[a] - words.y1[b]).map((i) => words.text[i]));
}

/** Whether both a level and an upright side are drawn in part only. */
function isRagged({ upright, level }: Lattice): boolean {
  return [upright, level].every((all) =>
    [all[0], all[all.length - 1]].some((walls) => walls.includes(0) && walls.includes(1)),
  );
}

const spanningShare = ({ draft }: Grid): number =>
  shareOf(draft.cells, (cell) => cell.bottom - cell.top > 1 || cell.right - cell.left > 1);
const filledShare = ({ draft, filled }: Grid): number => filled.length / draft.cells.length;

const GRID_CLUES: Clue<Grid>[] = [
  { name: 'rows and columns of text', weight: 2, holds: ({ rows, columns }) => rows > 1 && columns > 1 },
  {
    name: 'one row of cells',
    weight: 1,
    holds: ({ draft, box, page }) =>
      draft.ys.length === 2 &&
      draft.xs.length > 2 &&
      (widthOf(box) > page.width / 2 || Math.min(box.y0, page.height - box.y1) < page.height / 5),
  },
  {
    name: 'blank form',
    weight: 1,
    holds: ({ draft, rows, columns }) =>
      Math.min(draft.xs.length, draft.ys.length) > 2 &&
      Math.min(rows, columns) === 1 &&
      draft.cells.length > 3 &&
      Math.max(rows, columns) > 1,
  },
  {
    name: 'stack of entries under a title',
    weight: 1,
    holds: ({ draft, rows, lines, filled }) =>
      draft.xs.length === 2 &&
      (rows > 3 ? lines.length < 10 * rows : rows === 3 && filled[0].lines.length === 1 && filled[0].lines[0].bold),
  },
  {
    name: 'many cells, most with text',
    weight: 2,
    holds: (grid) =>
      grid.filled.length >= 9 &&
      filledShare(grid) > 0.6 &&
      grid.filled.length > 0.4 * (grid.draft.xs.length - 1) * (grid.draft.ys.length - 1),
  },
  { name: 'text across walls', weight: -3, holds: hasTextAcrossWalls },
  {
    name: 'boxes of a diagram',
    weight: -3,
    holds: (grid) => isRagged(grid.lattice) && spanningShare(grid) > 0.3,
  },
  { name: 'boxed list item', weight: -2, holds: ({ rows, lines }) => rows === 1 && isBullet(lines[0].text) },
  { name: 'axis', weight: -3, holds: hasAxis },
  {
    name: 'one column of numbers',
    weight: -4,
    holds: ({ draft, lines }) => draft.xs.length === 2 && shareOf(lines, (line) => isValue(line.text)) > 0.7,
  },
  { name: 'plot', weight: -2, holds: hasPlot },
  { name: 'bars', weight: -3.5, holds: ({ box, fills, lines }) => hasBars(box, fills, lines) },
  {
    name: 'scattered numbers',
    weight: -2,
    holds: (grid) => filledShare(grid) < 0.4 && shareOf(grid.lines, (line) => isValue(line.text)) > 0.9,
  },
  {
    name: 'framed caption',
    weight: -2,
    holds: ({ rows, lines }) => rows === 1 && isFigureTitle(lines[0].text),
  },
  {
    name: 'irregular and mostly empty',
    weight: -2,
    holds: (grid) => filledShare(grid) < 0.5 && spanningShare(grid) > 0.4,
  },
  {
    name: 'frame of the page',
    weight: -3,
    holds: ({ page, box, filled, lines }) =>
      heightOf(box) > 0.85 * page.height && widthOf(box) > 0.85 * page.width && lines.length > 6 * filled.length,
  },
];

function judge(page: DrawnPage, draft: Draft, lattice: Lattice, fills: Shape[], size: number): boolean {
  const filled = draft.cells.filter(isFilled);
  if (filled.length === 0) return false;
  const grid: Grid = {
    page,
    fills,
    lattice,
    draft,
    box: boxOfDraft(draft),
    filled,
    lines: filled.flatMap((cell) => cell.lines),
    size,
    rows: new Set(filled.map((cell) => cell.top)).size,
    columns: new Set(filled.map((cell) => cell.left)).size,
  };
  return weigh(GRID_CLUES, grid).total > 0;
}

/** Adds the page's ruled tables to its content. */
export function findRuledTables(page: DrawnPage, warn: Warn, isWanted = (_: Box): boolean => true): void {
  const { content } = page;
  if (
    countOf(content.rules, (rule) => heightOf(rule) >= widthOf(rule)) +
      countOf(content.shapes, (shape) => shape.kind === 'fill') ===
    0
  )
    return;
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
    if (!judge(page, draft, lattice, drawing.fills, size)) continue;
    const whole = recut(page, draft, drawing);
    if (!whole) continue;
    drafts.push(whole);
    for (const { lines } of draft.cells) for (const line of lines) for (const i of line.words) taken[i] = 1;
    free = free.filter((i) => !taken[i]);
  }
  for (const draft of joinStacked(page, drafts, free)) content.tables.push(tableOf(draft, page, drawing.fills));
}
