// Grids that draw only some of their rows or columns: the text shows the rest.
import { union } from '../../model/geometry.js';
import { countOf, groupBy, shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { boxOfDraft, type Draft, type DraftCell, isFilled } from './draft.js';
import { attachSigns, type Band, bandsOf, gapDown, isSplit, phrasesOf } from './loose/bands.js';
import { findColumns, type PlacedBand } from './loose/columns.js';
import { layOut } from './loose/layout.js';
import { groupRows } from './loose/rows.js';
import type { Drawing } from './strokes.js';
import { isFigure, isValue } from './values.js';

const FEWEST_SPLIT_LINES = 3;
/** A grid with more rows than this draws all those of plain text. */
const MOST_ROWS_IN_OUTLINE = 4;
/** Font sizes of clear space that make a blank line. */
const BLANK_LINE = 0.7;

function bandsIn(page: DrawnPage, cell: DraftCell): Band[] {
  return cell.lines.map((line) => attachSigns(page, { ...line, phrases: phrasesOf(page, line) }));
}

/** Whether most lines of one drawn column fall into columns of their own, with values in them. */
function hidesColumns(page: DrawnPage, draft: Draft): boolean {
  return [...groupBy(draft.cells.filter(isFilled), (cell) => `${cell.left} ${cell.right}`).values()].some((cells) => {
    const bands = cells.flatMap((cell) => bandsIn(page, cell));
    const split = bands.filter(
      (band) => isSplit(band) && !band.phrases.some(({ text }) => /[:：]$|^\p{sc=Han}$|[□☐☑☒]/u.test(text)),
    );
    if (split.length < FEWEST_SPLIT_LINES || split.length < 0.5 * bands.length) return false;
    if (cells[0].right - cells[0].left > 1 && 2 * cells.length < draft.ys.length) return false;
    const { bands: placed } = findColumns(page, split, union(split));
    const isRow = ({ entries }: PlacedBand): boolean =>
      entries.length > 1 && (draft.xs.length === 2 || entries.slice(1).some(({ line }) => isValue(line.text)));
    return shareOf(placed, isRow) > 0.6;
  });
}

/** A whole number under another, and not the rest of one that its cell was too narrow for. */
const isNextValue = (line: Line, above: Line | undefined): boolean =>
  above !== undefined &&
  isValue(above.text) &&
  isValue(line.text) &&
  !/[.,\-–/~]$/.test(above.text) &&
  !/^[.,]/.test(line.text) &&
  /^[(（[]/.test(line.text) === /^[(（[]/.test(above.text) &&
  !(/[,.]\d?$|,\d\d$/.test(above.text) && above.text.length > 2 * line.text.length + 1 && above.text.length > 7);

function hidesRows(cells: DraftCell[], bands: PlacedBand[], rowCount: number): boolean {
  const stacks = cells.map(({ lines }) => countOf(lines, (line, i) => isNextValue(line, lines[i - 1])));
  const tallest = Math.max(...stacks);
  const columns = countOf(stacks, (count) => count > 0);
  const isLabelled =
    cells[0].lines.length > tallest &&
    countOf(
      bands,
      (band) => band.entries[0].left === cells[0].left && band.entries.some(({ line }) => isFigure(line.text)),
    ) > tallest;
  if (tallest > 1 ? columns > 1 || isLabelled : columns > 1 && isLabelled) return true;
  const starts = countOf(
    bands,
    (band, b) => b > 0 && band.entries.length === cells.length && gapDown(bands[b - 1], band) > BLANK_LINE,
  );
  return rowCount <= MOST_ROWS_IN_OUTLINE && cells.length > 2 && starts > 1;
}

/** The rows that the cells of one drawn row fall into, if there are several. */
function rowsWithin(page: DrawnPage, draft: Draft, cells: DraftCell[]): PlacedBand[][] | undefined {
  if (countOf(cells, (cell) => cell.lines.length > 1) < 2) return undefined;
  const owners = new Map(cells.flatMap((cell) => cell.lines.map((line) => [line, cell])));
  const bands = bandsOf([...owners.keys()]).map((band) => ({
    ...band,
    entries: band.phrases.map((line) => ({
      line,
      left: owners.get(line)?.left ?? 0,
      right: owners.get(line)?.right ?? 1,
    })),
  }));
  if (!hidesRows(cells, bands, draft.ys.length - 1)) return undefined;
  const extents = draft.xs.slice(1).map((x1, c) => ({ x0: draft.xs[c] + bands[0].size, x1 }));
  return groupRows(page, bands, [], extents);
}

function addHiddenRows(page: DrawnPage, draft: Draft): void {
  const flat = groupBy(
    draft.cells.filter((cell) => cell.bottom - cell.top === 1),
    (cell) => cell.top,
  );
  const cuts = draft.ys.slice(1).map((_, r) =>
    rowsWithin(
      page,
      draft,
      (flat.get(r) ?? []).filter(isFilled).sort((a, b) => a.left - b.left),
    ),
  );
  if (!cuts.some(Boolean)) return;
  const ys: number[] = [];
  const renumbered = draft.ys.map((y, r) => {
    const number = ys.push(y) - 1;
    for (const [band] of cuts[r]?.slice(1) ?? []) ys.push(band.y0);
    return number;
  });
  draft.ys = ys;
  draft.cells = draft.cells.flatMap((cell) => {
    const rows = cell.bottom - cell.top === 1 ? cuts[cell.top] : undefined;
    const [top, bottom] = [renumbered[cell.top], renumbered[cell.bottom]];
    if (!rows) return [{ ...cell, top, bottom }];
    return rows.map((bands, r) => ({
      ...cell,
      top: top + r,
      bottom: top + r + 1,
      lines: bands.flatMap((band) =>
        band.entries.filter((entry) => entry.left === cell.left).map((entry) => entry.line),
      ),
    }));
  });
}

export function recut(page: DrawnPage, draft: Draft, drawing: Drawing): Draft {
  if (draft.cells.some((cell) => cell.lines.some((line) => line.turn !== 0)) || !hidesColumns(page, draft)) {
    addHiddenRows(page, draft);
    return draft;
  }
  const phrases = draft.cells.flatMap((cell) => bandsIn(page, cell).flatMap((band) => band.phrases));
  return layOut(page, bandsOf(phrases), drawing, boxOfDraft(draft)).draft;
}
