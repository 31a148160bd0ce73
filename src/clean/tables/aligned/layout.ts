// Lays text rows out as a table: columns, then the header, then rows and their spans.

import { type Box, union, widthOf } from '../../../model/geometry.js';
import { flatMap } from '../../../model/numbers.js';
import type { DrawnPage } from '../../../model/page.js';
import { byBaseline } from '../../lines.js';
import { type Draft, type DraftCell, draftOf, keepOnly } from '../draft.js';
import type { Drawing } from '../drawing.js';
import { coverage, type Stroke, strokesAbove } from '../strokes.js';
import type { TextRow } from '../text-rows.js';
import { type Columns, findColumns, type PlacedRow } from './columns.js';
import { DrawingOrder } from './drawing-order.js';
import { countHeaderTextRows } from './header.js';
import { groupRows } from './rows.js';
import { addSpans } from './spans.js';
import { headerCells } from './titles.js';

export interface Layout extends Columns {
  draft: Draft;
  /** Whether a rule or an edge of shading crosses the table above each text row, and last, below it. */
  ruled: boolean[];
}

/** Shares of the table's width that a rule across it, and one between two rows, run along. */
export const ACROSS = 0.85;
const BETWEEN_ROWS = 0.5;
/** How far the rules that frame a table may reach past its text: in font sizes or as a share of its width, and above it. */
const FRAME_REACH = 4;
const FRAME_SHARE = 0.3;
const FRAME_GAP = 1.2;

function cellsOfRow(textRows: readonly PlacedRow[], top: number): DraftCell[] {
  const cells: DraftCell[] = [];
  const entries =
    textRows.length === 1
      ? textRows[0].entries
      : flatMap(textRows, (row) => row.entries).sort((a, b) => a.left - b.left);
  for (let i = 0; i < entries.length; ) {
    const { line, left, right } = entries[i];
    const cell = { top, bottom: top + 1, left, right, lines: [line] };
    for (i++; i < entries.length && entries[i].left < cell.right; i++) {
      cell.right = Math.max(cell.right, entries[i].right);
      cell.lines.push(entries[i].line);
    }
    if (cell.lines.length > 1) cell.lines.sort(byBaseline);
    cells.push(cell);
  }
  return cells;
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
  const reach = Math.max(FRAME_REACH * size, FRAME_SHARE * widthOf(box));
  const isOwn = (rule: Stroke): boolean =>
    coverage([rule], box.x0, box.x1) > ACROSS &&
    rule.from > box.x0 - reach &&
    rule.to < box.x1 + reach &&
    rule.at > box.y0 - FRAME_GAP * size &&
    rule.at < box.y1 + FRAME_GAP * size;
  const rules = [above.findLast(isOwn), below.find(isOwn)].filter((rule) => rule !== undefined);
  return union([box, ...rules.map(({ at, from, to }) => ({ x0: from, x1: to, y0: at, y1: at }))]);
}

/** Whether a stroke is the underline of one of a row's phrases, or of a part of one, such as a link. */
const underlines = ({ at, from, to }: Stroke, row: TextRow | undefined): boolean =>
  row !== undefined && at < row.y1 && row.phrases.some(({ x0, x1 }) => from > x0 - 1 && to < x1 + row.size / 2);

export function layOutTable(page: DrawnPage, given: readonly TextRow[], drawing: Drawing, frame?: Box): Layout {
  const text = union(given);
  const aboveRows = (all: Stroke[]): Stroke[][] =>
    strokesAbove(given, all).map((each, r) =>
      each.filter((rule) => rule.to > text.x0 && rule.from < text.x1 && !underlines(rule, given[r - 1])),
    );
  const strokes = aboveRows(drawing.horizontal);
  const box = frame ?? frameOf(text, given[0].size, strokes[0], strokes[given.length]);
  const columns = findColumns(page, given, box);
  const { textRows, extents, xs } = columns;
  const shares = strokes.map((each) => coverage(each, text.x0, text.x1));
  const ruled = shares.map((share) => share > ACROSS);
  const headerEnd = countHeaderTextRows(columns, ruled);
  const header = headerCells(textRows.slice(0, headerEnd), strokes, extents);
  const headerRows = header.reduce((most, cell) => Math.max(most, cell.bottom), 0);
  // A rule parts rows if it is long, or covers a row's own text up to the table's right edge.
  const isUnderRule = (row: PlacedRow, r: number): boolean =>
    shares[r] > BETWEEN_ROWS ||
    strokes[r].some(
      ({ from, to }) =>
        to >= text.x1 - 1 && from > xs[0] && from < Math.min(row.x0 + 1, extents[extents.length - 1].x0),
    );
  const body = textRows.slice(headerEnd);
  const order = new DrawingOrder(body);
  const groups = groupRows(page, body, textRows.map(isUnderRule).slice(headerEnd), extents, order);
  const rows = groups.map((group, r) => cellsOfRow(group, headerRows + r));
  const rules = drawing.fills.length > 0 ? aboveRows(drawing.ruled.horizontal) : strokes;
  const startsRow = new Set(groups.map((group) => group[0]));
  addSpans({ rows, rules: rules.filter((_, r) => startsRow.has(textRows[r])), extents, order });
  const cells = header.concat(flatMap(rows, (row) => row));
  const ruling = ruled.includes(true) ? 'rows' : 'none';
  const ys = new Array<number>(headerRows + rows.length + 1).fill(0);
  const whole = draftOf(xs, ys, cells, { ruling, headerRows: headerRows || undefined });
  const draft = keepOnly(whole, (r) => r < headerRows || rows[r - headerRows].length > 0);
  draft.ys = rowEdges(draft.cells, draft.ys.length - 1, box);
  return { xs, extents, textRows, ruled, draft };
}
