// A stretch of text rows, laid out as rows and columns of cells.

import { type Box, union } from '../../../model/geometry.js';
import type { DrawnPage } from '../../../model/page.js';
import type { Draft, DraftCell } from '../draft.js';
import { readsOn } from '../line-pairs.js';
import { strokesAbove } from '../loose/zones.js';
import { coverage, type Drawing, type Stroke } from '../strokes.js';
import type { TextRow } from '../text-rows.js';
import { isValue } from '../values.js';
import { type Columns, type Extent, findColumns, type PlacedRow } from './columns.js';
import { countHeaderTextRows } from './header.js';
import { groupRows } from './rows.js';
import { headerCells } from './titles.js';

export interface Layout extends Columns {
  draft: Draft;
  /** Whether a rule or an edge of shading crosses the table above each text row, and last, below it. */
  ruled: boolean[];
}

/** Shares of the table's width that a rule under its header, and one between two rows, run along. */
const ACROSS = 0.85;
const BETWEEN_ROWS = 0.5;

const MOST_LABEL_COLUMNS = 2;
/** The clear space between the lines of a label, in font sizes: usually, and at most. */
const LINE_GAP = 0.3;
const WIDEST_LINE_GAP = 0.8;

function goesOn(above: DraftCell, below: DraftCell, widestGap: number): boolean {
  const [last, first] = [above.lines[above.lines.length - 1], below.lines[0]];
  return readsOn(last, first) || (!isValue(first.text) && first.y0 - last.y1 < widestGap * first.size);
}

function cellsOfRow(textRows: readonly PlacedRow[], top: number): DraftCell[] {
  const cells: DraftCell[] = [];
  for (const { line, left, right } of textRows.flatMap((textRow) => textRow.entries).sort((a, b) => a.left - b.left)) {
    const cell = cells.at(-1);
    if (cell && cell.right > left) {
      cell.right = Math.max(cell.right, right);
      cell.lines.push(line);
    } else cells.push({ top, bottom: top + 1, left, right, lines: [line] });
  }
  for (const cell of cells) cell.lines.sort((a, b) => a.baseline - b.baseline);
  return cells;
}

/** Makes one tall cell of a label whose rows are parted by rules that stop short of it. */
function spanGroups(rows: DraftCell[][], rulesAbove: Stroke[][], extents: Extent[]): void {
  const isRuled = (r: number, c: number): boolean =>
    coverage(rulesAbove[r], extents[c].x0, extents[c].x1) > BETWEEN_ROWS;
  const last = extents.length - 1;
  for (let c = 0; c < Math.min(MOST_LABEL_COLUMNS, last); c++) {
    for (let first = 0, end = 1; first < rows.length; first = end++) {
      while (end < rows.length && !isRuled(end, c) && isRuled(end, last)) end++;
      const group = rows.slice(first, end);
      const labels = group.flatMap((row) => row.filter((cell) => cell.left <= c && cell.right > c));
      const isSpannedBeside = rows[first].some((cell) => cell.bottom - cell.top === group.length);
      const isOneLabel = labels.every(
        (cell, i) =>
          cell.right - cell.left === 1 &&
          (i === 0 || goesOn(labels[i - 1], cell, isSpannedBeside ? WIDEST_LINE_GAP : LINE_GAP)),
      );
      if (
        group.length < 2 ||
        labels.length === 0 ||
        !isOneLabel ||
        (end < rows.length && !isRuled(end, c)) ||
        (first > 0 && !isRuled(first, c))
      )
        continue;
      const top = labels[0].top - group.findIndex((row) => row.includes(labels[0]));
      for (let r = first; r < end; r++) rows[r] = rows[r].filter((cell) => !labels.includes(cell));
      rows[first].push({
        top,
        bottom: top + group.length,
        left: c,
        right: c + 1,
        lines: labels.flatMap((cell) => cell.lines),
      });
    }
  }
}

/** The edges of the rows: midway between the text of each and the next. */
function rowEdges(cells: readonly DraftCell[], count: number, box: Box): number[] {
  const tops = new Array<number>(count).fill(box.y1);
  const bottoms = new Array<number>(count).fill(box.y0);
  for (const { top, bottom, lines } of cells) {
    tops[top] = Math.min(tops[top], lines[0].y0);
    bottoms[bottom - 1] = Math.max(bottoms[bottom - 1], lines[lines.length - 1].y1);
  }
  const ys = [box.y0];
  for (let r = 1; r < count; r++) ys.push(Math.max(ys[r - 1], (bottoms[r - 1] + tops[r]) / 2));
  return [...ys, box.y1];
}

/** The box of the text, grown to the rules that open and close the table. */
function frameOf(box: Box, size: number, above: Stroke[], below: Stroke[]): Box {
  const reach = Math.max(4 * size, 0.3 * (box.x1 - box.x0));
  const isOwn = (rule: Stroke): boolean =>
    coverage([rule], box.x0, box.x1) > ACROSS &&
    rule.from > box.x0 - reach &&
    rule.to < box.x1 + reach &&
    rule.at > box.y0 - 1.2 * size &&
    rule.at < box.y1 + 1.2 * size;
  const rules = [above.findLast(isOwn), below.find(isOwn)].filter((rule) => rule !== undefined);
  return union([box, ...rules.map(({ at, from, to }) => ({ x0: from, x1: to, y0: at, y1: at }))]);
}

export function layOut(page: DrawnPage, given: readonly TextRow[], drawing: Drawing, frame?: Box): Layout {
  const text = union(given);
  const strokes = strokesAbove(given, drawing.horizontal).map((each) =>
    each.filter(({ from, to }) => to > text.x0 && from < text.x1),
  );
  const box = frame ?? frameOf(text, given[0].size, strokes[0], strokes[given.length]);
  const columns = findColumns(page, given, box);
  const { textRows, extents, xs } = columns;
  const shares = strokes.map((each) => coverage(each, text.x0, text.x1));
  const ruled = shares.map((share) => share > ACROSS);
  const headerTextRows = countHeaderTextRows(columns, ruled);
  const cells = headerCells(textRows.slice(0, headerTextRows), strokes, extents);
  const headerRows = cells.reduce((most, cell) => Math.max(most, cell.bottom), 0);
  const isUnderRule = (textRow: PlacedRow, b: number): boolean =>
    shares[b] > BETWEEN_ROWS ||
    (!ruled[b] &&
      strokes[b].some(
        ({ from, to }) =>
          to >= text.x1 - 1 && from > xs[0] && from <= textRow.x0 + 1 && from < extents[extents.length - 1].x0,
      ));
  const rows = groupRows(
    page,
    textRows.slice(headerTextRows),
    textRows.map(isUnderRule).slice(headerTextRows),
    extents,
  );
  const body = rows.map((row, r) => cellsOfRow(row, headerRows + r));
  const numbers = new Map(textRows.map((textRow, b) => [textRow, b]));
  spanGroups(
    body,
    rows.map(([textRow]) => strokes[numbers.get(textRow) ?? 0]),
    extents,
  );
  cells.push(...body.flat());
  const ys = rowEdges(cells, headerRows + rows.length, box);
  const ruling = ruled.includes(true) ? 'rows' : 'none';
  return { xs, extents, textRows, ruled, draft: { xs, ys, cells, ruling, headerRows: headerRows || undefined } };
}
