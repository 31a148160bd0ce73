// Finds the body cells that span: a label beside a group of rows, and a title centred across the columns.

import { middleX } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { isValue } from '../../../text/cell-values.js';
import type { DraftCell } from '../draft.js';
import { readsOn } from '../line-pairs.js';
import { coverage, type Stroke } from '../strokes.js';
import { gapDown } from '../text-rows.js';
import type { Extent } from './columns.js';
import type { DrawingOrder } from './drawing-order.js';

export interface Body {
  rows: DraftCell[][];
  /** The horizontal rules above each row. */
  rules: Stroke[][];
  extents: Extent[];
  order: DrawingOrder;
}

/** Rows `first` to `end`, the end excluded. */
type Range = [first: number, end: number];

/** The lines of one label, and the rows that they were put in. */
interface Label {
  lines: Line[];
  rows: Range;
}

/** Labels on the baseline of a row are taken for those of a group only in so many leading columns. */
const LABEL_COLUMNS = 2;
/** Share of a column's width that a rule over it runs along. */
const RULED = 0.5;
// In font sizes.
const OFF_CENTRE = 0.65;
const OFF_BASELINE = 0.25;
const LINE_GAP = 0.3;
const WIDEST_LINE_GAP = 0.8;
const TITLE_OFF_CENTRE = 1.2;

function cellIn(row: DraftCell[], c: number): DraftCell | undefined {
  for (let i = 0; i < row.length; i++) if (row[i].left <= c && row[i].right > c) return row[i];
  return undefined;
}

const middleOf = (lines: Line[]): number => (lines[0].baseline + lines[lines.length - 1].baseline) / 2;

/** The labels in column `c` of some rows. Lines of successive rows are one label if they were drawn or worded so. */
function labelsIn({ rows, order }: Body, c: number, [first, end]: Range, isRuledInside: boolean): Label[] {
  const goesOn = (above: Line, below: Line): boolean => {
    const gap = gapDown(above, below);
    if (gap > WIDEST_LINE_GAP || isValue(below.text)) return false;
    if (order.follows(above, below)) return true;
    return !order.isByCell && (isRuledInside ? gap < LINE_GAP || readsOn(above, below) : gap < 0);
  };
  const labels: Label[] = [];
  let label: Label | undefined;
  for (let r = first; r < end; r++) {
    const lines = cellIn(rows[r], c)?.lines;
    if (!lines) continue;
    if (label && goesOn(label.lines[label.lines.length - 1], lines[0])) {
      label.lines.push(...lines);
      label.rows[1] = r + 1;
    } else {
      label = { lines: lines.slice(), rows: [r, r + 1] };
      labels.push(label);
    }
  }
  return labels;
}

/** For each label, the rows that it is centred on, if these groups follow each other and fill the range. */
function centredGroups({ rows }: Body, c: number, labels: Label[], [first, end]: Range): Range[] | undefined {
  const baselinesOf = (r: number): number[] => {
    const others = rows[r].filter((cell) => cell.left !== c && cell.bottom - cell.top === 1);
    return (others.length ? others : rows[r]).flatMap((cell) => cell.lines.map((line) => line.baseline));
  };
  const groups: Range[] = [];
  let start = first;
  for (const [i, label] of labels.entries()) {
    const top = Math.min(...baselinesOf(start));
    const missAt = (stop: number): number =>
      Math.abs((top + Math.max(...baselinesOf(stop - 1))) / 2 - middleOf(label.lines));
    const limit = labels[i + 1]?.rows[0] ?? end;
    let stop = i === labels.length - 1 ? end : label.rows[1];
    while (stop < limit && missAt(stop + 1) < missAt(stop)) stop++;
    if (!(missAt(stop) < OFF_CENTRE * label.lines[0].size)) return undefined;
    groups.push([start, stop]);
    start = stop;
  }
  return groups;
}

/**
 * Makes a tall cell of each label of column `c` that stands for several of the rows in `range`.
 * `isRuledInside` says that rules part those rows, and stop short of the column.
 */
function spanLabels(body: Body, c: number, range: Range, isRuledInside: boolean): void {
  const { rows } = body;
  const [first, end] = range;
  const labels = labelsIn(body, c, range, isRuledInside);
  if (labels.length === 0 || labels.length === end - first) return;
  // Lines that each stand beside a row of their own label those rows, even if they were drawn as one text.
  const fillEveryRow =
    rows.slice(first, end).every((row) => cellIn(row, c)) &&
    !labels.some(({ lines }) => lines.length > 1 && readsOn(lines[0], lines[1]));
  if (fillEveryRow && !isRuledInside) return;
  const isOffBaseline = ({ lines: [line], rows: [r] }: Label): boolean =>
    rows[r].every(
      (cell) => cell.left === c || Math.abs(middleOf(cell.lines) - line.baseline) > OFF_BASELINE * line.size,
    );
  const isLeading =
    (c === 0 || (c < LABEL_COLUMNS && !isValue(labels[0].lines[0].text))) &&
    rows.slice(first, end).every((row) => row.length === 1 || cellIn(row, c + 1) || cellIn(row, c + 2));
  const areNames = labels.every(({ lines }) => /[\p{L}\p{N}]/u.test(lines[0].text));
  if (!areNames || !(isLeading ? 2 * labels.length <= end - first : labels.every(isOffBaseline))) return;
  const groups = isLeading && isRuledInside && labels.length === 1 ? [range] : centredGroups(body, c, labels, range);
  // A first label that stands for its own row alone may be one of labels set at the top of their groups.
  const isDrawnFirst = ([start]: Range, i: number): boolean =>
    rows[start].every((cell) => cell.left <= c || body.order.precedes(labels[i].lines[0], cell.lines[0]));
  if (!groups || (groups[0][1] === first + 1 && !groups.every(isDrawnFirst))) return;
  for (const [i, [start, stop]] of groups.entries()) {
    const { top } = rows[start][0];
    for (let r = start; r < stop; r++) rows[r] = rows[r].filter((cell) => cell.left !== c);
    rows[start].push({ top, bottom: top + stop - start, left: c, right: c + 1, lines: labels[i].lines });
  }
}

/** Widens a row's only cell over all the columns, or all but the first, if it is centred on them and flush with no cell near it. */
function spanTitle(cell: DraftCell, near: DraftCell[][], extents: Extent[]): void {
  const [line] = cell.lines;
  if (isValue(line.text) || line.x0 < extents[0].x0 + line.size) return;
  if (countOf(near, (row) => Math.abs((cellIn(row, cell.left)?.lines[0].x0 ?? 0) - line.x0) < 1) > 1) return;
  const missFrom = (c: number): number =>
    Math.abs((extents[c].x0 + extents[extents.length - 1].x1) / 2 - middleX(line));
  const left = cell.left > 0 && missFrom(1) < missFrom(0) ? 1 : 0;
  if (extents.length - left > 1 && missFrom(left) < TITLE_OFF_CENTRE * line.size)
    Object.assign(cell, { left, right: extents.length });
}

/** Gives the body's cells their spans. A row that held only a group's label is left empty. */
export function addSpans(body: Body): void {
  const { rows, rules, extents } = body;
  const isRuled = (r: number, c: number): boolean =>
    rules[r].length > 0 && coverage(rules[r], extents[c].x0, extents[c].x1) > RULED;
  for (let r = 0; r < rows.length; r++)
    if (rows[r].length === 1) spanTitle(rows[r][0], rows.slice(Math.max(0, r - 1), r + 2), extents);
  // A label alone in its row is the title of a section, unless it stands between two rows that have none.
  const lacksLabel = (r: number): boolean => rows[r]?.[0].left > 0;
  const isCentred = (r: number): boolean => lacksLabel(r - 1) && lacksLabel(r + 1);
  const titles = new Set([...rows.keys()].filter((r) => rows[r].length === 1 && !lacksLabel(r) && !isCentred(r)));
  // A group also ends where one of an earlier column does.
  const breaks = new Set<number>();
  for (let c = 0; c < extents.length; c++) {
    const isOutside = (r: number): boolean => {
      const cell = cellIn(rows[r], c);
      return rows[r].length === 0 || titles.has(r) || (cell !== undefined && cell.right - cell.left > 1);
    };
    for (let first = 0, end = 1; first < rows.length; first = end++) {
      if (isOutside(first)) continue;
      let isRuledInside = true;
      for (; end < rows.length && !isRuled(end, c) && !breaks.has(end) && !isOutside(end); end++)
        isRuledInside &&= isRuled(end, extents.length - 1);
      if (end - first > 1) spanLabels(body, c, [first, end], isRuledInside);
    }
    for (let r = 0; r < rows.length; r++) {
      const cell = cellIn(rows[r], c);
      if (cell && cell.bottom - cell.top > 1) breaks.add(r).add(r + cell.bottom - cell.top);
    }
  }
}
