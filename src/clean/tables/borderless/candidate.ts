// Text that falls into rows and columns, and may be a table.

import type { Box } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { captionKind } from '../../../text/captions.js';
import { isMeasure, isValue } from '../../../text/cell-values.js';
import type { Layout } from '../aligned/layout.js';
import { boxOfDraft, type DraftCell, linesOfDraft } from '../draft.js';
import type { Drawing } from '../drawing.js';
import { type TextRow, textOfRow } from '../text-rows.js';
import type { Stretch } from './stretches.js';

export interface TableCandidate extends Layout {
  page: DrawnPage;
  drawing: Drawing;
  box: Box;
  lines: Line[];
  /** The cells below the header that keep to one column, by column. */
  columns: DraftCell[][];
  /** How many rows have more than one cell. */
  fullRows: number;
  /** The text rows just above it and just below. */
  neighbours: TextRow[];
  /** How many columns after the first hold values. */
  valueColumns: number;
  /** What the captions among its neighbours name. */
  captions: ReturnType<typeof captionKind>[];
  /** Whether it opens its region, and whether it ends it. */
  atTop: boolean;
  atFoot: boolean;
  /** Whether it lines up with a table across a break. */
  continuesTable: boolean;
}

/** The text rows above a table that may be its caption, and below it that may be its notes. */
const CAPTION_ROWS = 3;
const NOTE_ROWS = 4;
const MOSTLY = 0.7;

export const firstLineText = (cell: DraftCell): string => cell.lines[0].text;

/** Whether the first lines of most of the cells pass a test. It stops when too many have failed. */
export function mostly(cells: DraftCell[], test: (text: string) => boolean): boolean {
  let passing = cells.length;
  for (let i = 0; i < cells.length; i++)
    if (!test(cells[i].lines[0].text) && --passing / cells.length < MOSTLY) return false;
  return passing > 0;
}

const holdsValues = (cells: DraftCell[]): boolean =>
  cells.length > 1 && mostly(cells, (text) => isValue(text) || isMeasure(text));

export function candidateOf(
  page: DrawnPage,
  drawing: Drawing,
  { xs, extents, textRows, ruled, draft }: Layout,
  region: TextRow[],
  { first, end }: Stretch,
): TableCandidate {
  const { cells, headerRows = 0 } = draft;
  const columns = extents.map((): DraftCell[] => []);
  const cellsInRow = draft.ys.map(() => 0);
  for (let i = 0; i < cells.length; i++) {
    const { top, left, right } = cells[i];
    cellsInRow[top]++;
    if (top >= headerRows && right - left === 1) columns[left].push(cells[i]);
  }
  const neighbours = region.slice(Math.max(0, first - CAPTION_ROWS), first).concat(region.slice(end, end + 1));
  return {
    xs,
    extents,
    textRows,
    ruled,
    draft,
    page,
    drawing,
    box: boxOfDraft(draft),
    lines: linesOfDraft(draft),
    columns,
    fullRows: countOf(cellsInRow, (count) => count > 1),
    neighbours,
    valueColumns: countOf(columns, (column, c) => c > 0 && holdsValues(column)),
    captions: neighbours.map((row) => captionKind(textOfRow(row))),
    atTop: first <= 1,
    atFoot: region.length - end <= NOTE_ROWS,
    continuesTable: false,
  };
}
