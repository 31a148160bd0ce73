// Text that falls into rows and columns, and may be a table.

import type { Box } from '../../../model/geometry.js';
import { countOf, groupBy, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import type { Layout } from '../aligned/layout.js';
import { boxOfDraft, type DraftCell, linesOfDraft } from '../draft.js';
import type { Drawing } from '../drawing.js';
import type { TextRow } from '../text-rows.js';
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

export const mostly = (cells: DraftCell[], test: (text: string) => boolean): boolean =>
  shareOf(cells, (cell) => test(firstLineText(cell))) >= MOSTLY;

export function candidateOf(
  page: DrawnPage,
  drawing: Drawing,
  layout: Layout,
  region: TextRow[],
  { first, end }: Stretch,
): TableCandidate {
  const { cells, headerRows = 0 } = layout.draft;
  const body = groupBy(
    cells.filter((cell) => cell.top >= headerRows && cell.right - cell.left === 1),
    (cell) => cell.left,
  );
  return {
    ...layout,
    page,
    drawing,
    box: boxOfDraft(layout.draft),
    lines: linesOfDraft(layout.draft),
    columns: layout.extents.map((_, c) => body.get(c) ?? []),
    fullRows: countOf([...groupBy(cells, (cell) => cell.top).values()], (row) => row.length > 1),
    neighbours: [...region.slice(Math.max(0, first - CAPTION_ROWS), first), ...region.slice(end, end + 1)],
    atTop: first <= 1,
    atFoot: region.length - end <= NOTE_ROWS,
    continuesTable: false,
  };
}
