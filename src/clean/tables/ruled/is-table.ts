// Whether drawn cells are a table, or a chart, a diagram or a frame around text.

import { defineDecision } from '../../../model/decision.js';
import { areaOf, type Box, heightOf, holdsMiddleOf, holdsPoint, sharedArea, widthOf } from '../../../model/geometry.js';
import { countOf, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../../model/page.js';
import { isFixedWidth } from '../../line-shape.js';
import { hasBars, isAxis } from '../charts.js';
import { boxOfCell, boxOfDraft, type Draft, type DraftCell, isFilled } from '../draft.js';
import { isBullet, isFigureTitle, isValue } from '../values.js';
import weights from '../weights.json' with { type: 'json' };
import type { Lattice } from './lattice.js';

/** Points within which a shape ends at the edge of a cell. */
const AT_EDGE = 3;
/** Font sizes by which text may stick out of its cell. */
const OVERHANG = 0.4;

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

function hasTextAcrossBorders({ draft, filled, lines, size }: Grid): boolean {
  let across = 0;
  for (const cell of filled) {
    const box = boxOfCell(draft, cell);
    across += countOf(
      cell.lines,
      (line) => Math.max(box.x0 - line.x0, line.x1 - box.x1, box.y0 - line.y0, line.y1 - box.y1) > OVERHANG * size,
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
    edges.some((at) => at > from + AT_EDGE && at < to - AT_EDGE);
  const isShading = (path: Box): boolean =>
    [path.x0, path.x1].every((x) => draft.xs.some((at) => Math.abs(at - x) < AT_EDGE)) &&
    !crosses(draft.ys, path.y0, path.y1);
  const plotted = paths.filter(
    (path) => !isShading(path) && (crosses(draft.xs, path.x0, path.x1) || crosses(draft.ys, path.y0, path.y1)),
  );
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

/** Whether both a horizontal and a vertical side are drawn in part only. */
function isRagged({ vertical, horizontal }: Lattice): boolean {
  return [vertical, horizontal].every((all) =>
    [all[0], all[all.length - 1]].some((borders) => borders.includes(0) && borders.includes(1)),
  );
}

const spanningShare = ({ draft }: Grid): number =>
  shareOf(draft.cells, (cell) => cell.bottom - cell.top > 1 || cell.right - cell.left > 1);
const filledShare = ({ draft, filled }: Grid): number => filled.length / draft.cells.length;

const GRID_CLUES = defineDecision({
  id: 'grid',
  ...weights.grid,
  locate: (_subject: Grid) => ({}),
  features: {
    rowsAndColumnsOfText: ({ rows, columns }) => rows > 1 && columns > 1,
    oneRowOfCells: ({ draft, box, page }) =>
      draft.ys.length === 2 &&
      draft.xs.length > 2 &&
      (widthOf(box) > page.width / 2 || Math.min(box.y0, page.height - box.y1) < page.height / 5),
    blankForm: ({ draft, rows, columns }) =>
      Math.min(draft.xs.length, draft.ys.length) > 2 &&
      Math.min(rows, columns) === 1 &&
      draft.cells.length > 3 &&
      Math.max(rows, columns) > 1,
    stackOfEntriesUnderATitle: ({ draft, rows, lines, filled }) =>
      draft.xs.length === 2 &&
      (rows > 3 ? lines.length < 10 * rows : rows === 3 && filled[0].lines.length === 1 && filled[0].lines[0].bold),
    manyCellsMostWithText: (grid) =>
      grid.filled.length >= 9 &&
      filledShare(grid) > 0.6 &&
      grid.filled.length > 0.4 * (grid.draft.xs.length - 1) * (grid.draft.ys.length - 1),
    textAcrossBorders: hasTextAcrossBorders,
    boxesOfADiagram: (grid) => isRagged(grid.lattice) && spanningShare(grid) > 0.3,
    boxedListItem: ({ rows, lines }) => rows === 1 && isBullet(lines[0].text),
    axis: hasAxis,
    oneColumnOfNumbers: ({ draft, lines }) =>
      draft.xs.length === 2 && shareOf(lines, (line) => isValue(line.text)) > 0.7,
    listingShadedOrFramedLineByLine: ({ page, columns, lines }) =>
      columns === 1 && shareOf(lines, (line) => isFixedWidth(page, line)) > 0.5,
    plot: hasPlot,
    bars: ({ box, fills, lines }) => hasBars(box, fills, lines),
    scatteredNumbers: (grid) => filledShare(grid) < 0.4 && shareOf(grid.lines, (line) => isValue(line.text)) > 0.9,
    framedCaption: ({ rows, lines }) => rows === 1 && isFigureTitle(lines[0].text),
    irregularAndMostlyEmpty: (grid) => filledShare(grid) < 0.5 && spanningShare(grid) > 0.4,
    frameOfThePage: ({ page, box, filled, lines }) =>
      heightOf(box) > 0.85 * page.height && widthOf(box) > 0.85 * page.width && lines.length > 6 * filled.length,
  },
});

export function isTable(page: DrawnPage, draft: Draft, lattice: Lattice, fills: Shape[], size: number): boolean {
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
  return GRID_CLUES.score(grid) > 0;
}
