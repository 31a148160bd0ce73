// Decides whether drawn cells are a table, or a chart, a diagram, a title bar or a frame around text.

import { defineDecision } from '../../../model/decision.js';
import { areaOf, type Box, heightOf, holdsMiddleOf, holdsPoint, sharedArea, widthOf } from '../../../model/geometry.js';
import { shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line, Shape } from '../../../model/page.js';
import { isFixedWidth } from '../../line-shape.js';
import { countStrayRules, hasBars, hasWires, isAxis, pathsAt } from '../charts.js';
import { boxOfCell, boxOfDraft, type Draft, type DraftCell, isFilled, linesOfCells } from '../draft.js';
import { type Drawing, isRuledGrid } from '../drawing.js';
import weights from '../weights.json' with { type: 'json' };
import type { Lattice } from './lattice.js';

interface Grid {
  page: DrawnPage;
  drawing: Drawing;
  lattice: Lattice;
  draft: Draft;
  box: Box;
  filled: DraftCell[];
  lines: Line[];
  size: number;
  /** The curves, arrows and symbols in and around it. */
  paths: Shape[];
  /** How many rows, and how many columns, have text that starts in them. */
  rows: number;
  columns: number;
}

/** Points within which a shape ends at the edge of a cell. */
const AT_EDGE = 3;
// In font sizes.
const OVERHANG = 0.4;
const AXIS_WIDTH = 3;
const LABEL_WIDTH = 4;
const TINY_WIDTH = 8;
/** A wider grid with many paths may be a table of formulas or icons. */
const DRAWING_WIDTH = 32;
// As shares.
const OVERHANGING_LINES = 0.25;
/** Of the grid's area: a larger path is its background, and a smaller one an icon. */
const BACKGROUND_AREA = 0.85;
const ICON_AREA = 0.02;
const PICTURE_AREA = 0.25;
/** Of the grid's width. */
const PAGE_FRAME = 0.85;
/** Of the page's height, within which a single row may be the part of a table at a break. */
const PAGE_END = 0.2;
const MOSTLY = 0.6;
const SPARSE = 0.4;
const MANY_SPANS = 0.3;
const MANY_CELLS = 9;
const MOST_PANELS = 4;
/** Lines to a cell from which it holds running text. */
const LONGEST_ENTRY = 10;

/** The share of the page's width that a table of a single row must take. */
const ONE_ROW_WIDTH = { atPageEnd: 0.25, elsewhere: 0.5 };
/** Rows in a table of one column. With no more than these, it needs a bold title. */
const FEWEST_ENTRIES = 3;

function hasTextAcrossBorders({ draft, filled, lines, size }: Grid): boolean {
  const { xs, ys } = draft;
  const slack = OVERHANG * size;
  let across = 0;
  for (let c = 0; c < filled.length; c++) {
    const { top, bottom, left, right, lines: held } = filled[c];
    for (let l = 0; l < held.length; l++) {
      const { x0, y0, x1, y1 } = held[l];
      if (xs[left] - x0 > slack || x1 - xs[right] > slack || ys[top] - y0 > slack || y1 - ys[bottom] > slack) across++;
    }
  }
  return across > OVERHANGING_LINES * lines.length;
}

/** Whether curves, slopes or wedges cross the borders of cells. */
function hasPlot({ paths, draft, box }: Grid): boolean {
  const inside = paths.filter(
    (path) => holdsMiddleOf(box, path) && sharedArea(path, box) < BACKGROUND_AREA * areaOf(box),
  );
  const crosses = (edges: number[], from: number, to: number): boolean =>
    edges.some((at) => at > from + AT_EDGE && at < to - AT_EDGE);
  const isShading = (path: Box): boolean =>
    [path.x0, path.x1].every((x) => draft.xs.some((at) => Math.abs(at - x) < AT_EDGE));
  const plotted = inside.filter(
    (path) => crosses(draft.ys, path.y0, path.y1) || (!isShading(path) && crosses(draft.xs, path.x0, path.x1)),
  );
  return plotted.length > 2 || plotted.some((path) => areaOf(path) > ICON_AREA * areaOf(box));
}

/** Whether a scale of numbers runs down just outside the left edge. */
function hasAxis({ page, box, size }: Grid): boolean {
  const { count, x1, y1, turn, text } = page.content.words;
  const strip = { x0: box.x0 - AXIS_WIDTH * size, x1: box.x0, y0: box.y0 - size, y1: box.y1 + size };
  const ticks: number[] = [];
  for (let i = 0; i < count; i++) if (turn[i] === 0 && holdsPoint(strip, x1[i], y1[i])) ticks.push(i);
  return isAxis(ticks.sort((a, b) => y1[a] - y1[b]).map((i) => text[i]));
}

const isPartlyDrawn = (borders: boolean[]): boolean => borders.includes(false) && borders.includes(true);

/** Whether both a horizontal and a vertical side are drawn in part only. */
const isRagged = ({ vertical, horizontal }: Lattice): boolean =>
  [vertical, horizontal].every((all) => isPartlyDrawn(all[0]) || isPartlyDrawn(all[all.length - 1]));

/** Whether a side is drawn in part only, other than around an empty top left corner. */
const hasBrokenSide = ({ vertical, horizontal }: Lattice): boolean =>
  [vertical, horizontal].some((all) => isPartlyDrawn(all[0].slice(1)) || isPartlyDrawn(all[all.length - 1]));

/**
 * How much a grid looks like boxes and connectors that only happen to touch: its outline is broken, and it is tiny or has
 * paths or a picture in it.
 */
function brokenOutlineInDrawing({ page, lattice, box, paths, filled, size }: Grid): number {
  if (!hasBrokenSide(lattice)) return 0;
  if (2 * paths.length >= filled.length || widthOf(box) < TINY_WIDTH * size) return 1;
  if (filled.length >= MANY_CELLS) return 0;
  const isPicture = (image: Box): boolean =>
    sharedArea(image, box) > PICTURE_AREA * areaOf(box) && sharedArea(image, box) < BACKGROUND_AREA * areaOf(box);
  return paths.length > 0 || page.content.images.some(isPicture) ? 0.5 : 0;
}

/** Whether a few cells hold a drawing with more parts than lines of text, or boxes and tables of their own. */
function isPanel({ draft, drawing, box, paths, filled, lines, size }: Grid): boolean {
  if (filled.length >= MANY_CELLS) return false;
  const strays = countStrayRules(box, drawing, draft.xs);
  const isDrawing = widthOf(box) < DRAWING_WIDTH * size && paths.length + strays > lines.length;
  return isDrawing || (filled.length <= MOST_PANELS && strays > 1);
}

/**
 * Whether the grid takes most of the page, and most of its text is in a few long cells as wide as
 * itself, with no labels.
 */
function isFrameOfPage({ page, box, draft, filled, lines, size }: Grid): boolean {
  if (heightOf(box) <= MOSTLY * page.height || widthOf(box) <= MOSTLY * page.width) return false;
  const hasLabelColumn = (cell: DraftCell): boolean => draft.xs[cell.left] - box.x0 > LABEL_WIDTH * size;
  const long = filled.filter(
    (cell) =>
      cell.lines.length > LONGEST_ENTRY &&
      widthOf(boxOfCell(draft, cell)) > PAGE_FRAME * widthOf(box) &&
      !hasLabelColumn(cell),
  );
  return long.reduce((count, cell) => count + cell.lines.length, 0) > MOSTLY * lines.length;
}

const spanningShare = ({ draft }: Grid): number =>
  shareOf(draft.cells, (cell) => cell.bottom - cell.top > 1 || cell.right - cell.left > 1);
const filledShare = ({ draft, filled }: Grid): number => filled.length / draft.cells.length;

/** Share of the page's height above which no body begins. */
const LETTERHEAD_TOP = 0.03;

const gridIsTable = defineDecision({
  id: 'grid-is-table',
  ...weights.gridIsTable,
  locate: ({ page, box, lines }: Grid) => ({ page: page.number, box, text: lines[0].text }),
  rejectIf: {
    frameOfPage: isFrameOfPage,
    titleBar: ({ rows, drawing, box }) => rows === 1 && !isRuledGrid(drawing, box),
    letterhead: ({ page, draft, lines, box }) =>
      draft.ys.length === 2 && lines.length === 1 && box.y0 < LETTERHEAD_TOP * page.height,
    listing: ({ page, rows, filled, lines }) =>
      rows === filled.length && shareOf(lines, (line) => isFixedWidth(page, line)) > 0.5,
    noWords: (grid) =>
      !grid.lines.some(({ text }) => /\p{L}/u.test(text)) &&
      (grid.draft.xs.length === 2 || filledShare(grid) < SPARSE || !isRuledGrid(grid.drawing, grid.box)),
  },
  features: {
    rowsAndColumnsOfText: ({ rows, columns }) => rows > 1 && columns > 1,
    oneRowOfCells: ({ draft, box, page }) =>
      draft.ys.length === 2 &&
      draft.xs.length > 2 &&
      widthOf(box) >
        page.width *
          ONE_ROW_WIDTH[Math.min(box.y0, page.height - box.y1) < PAGE_END * page.height ? 'atPageEnd' : 'elsewhere'],
    blankForm: ({ draft, rows, columns }) =>
      Math.min(draft.xs.length, draft.ys.length) > 2 &&
      Math.min(rows, columns) === 1 &&
      draft.cells.length > 3 &&
      Math.max(rows, columns) > 1,
    oneColumnOfEntries: ({ draft, rows, lines, filled: [title] }) =>
      draft.xs.length === 2 &&
      (rows > FEWEST_ENTRIES
        ? lines.length < LONGEST_ENTRY * rows
        : rows === FEWEST_ENTRIES && title.lines.length === 1 && title.lines[0].bold),
    manyFilledCells: (grid) =>
      grid.filled.length >= MANY_CELLS &&
      filledShare(grid) > MOSTLY &&
      grid.filled.length > SPARSE * (grid.draft.xs.length - 1) * (grid.draft.ys.length - 1),
    textAcrossBorders: hasTextAcrossBorders,
    boxesOfDiagram: (grid) => isRagged(grid.lattice) && spanningShare(grid) > MANY_SPANS,
    brokenOutlineInDrawing,
    panel: isPanel,
    wires: ({ box, drawing, draft }) => hasWires(box, drawing, draft.xs.length),
    axis: hasAxis,
    plot: hasPlot,
    bars: ({ box, drawing, lines }) => hasBars(box, drawing.fills, lines),
    irregularAndMostlyEmpty: (grid) => filledShare(grid) < 0.5 && spanningShare(grid) > SPARSE,
  },
});

export function isTable(page: DrawnPage, draft: Draft, lattice: Lattice, drawing: Drawing, size: number): boolean {
  const filled = draft.cells.filter(isFilled);
  if (filled.length === 0) return false;
  const box = boxOfDraft(draft);
  return gridIsTable.accepts({
    page,
    drawing,
    lattice,
    draft,
    box,
    filled,
    lines: linesOfCells(filled),
    size,
    paths: pathsAt(page, box, size),
    rows: new Set(filled.map((cell) => cell.top)).size,
    columns: new Set(filled.map((cell) => cell.left)).size,
  });
}
