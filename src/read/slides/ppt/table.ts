import { heightOf, widthOf } from '../../../model/geometry.js';
import type { FlowRow, FlowTable } from '../../flow/items.js';
import { firstNot } from '../../sheet/search.js';
import type { Shape } from '../slide.js';

/** A table is saved as a group of rectangles, one for each cell, and of lines for its borders. */
export function tableOf(shapes: Shape[]): FlowTable {
  const cells = shapes.filter(({ box }) => widthOf(box) > 0 && heightOf(box) > 0).sort((a, b) => a.box.x0 - b.box.x0);
  const [lefts, tops] = (['x0', 'y0'] as const).map((edge) =>
    [...new Set(cells.map(({ box }) => box[edge]))].sort((a, b) => a - b),
  );
  const rows = new Map(tops.map((top): [number, FlowRow] => [top, { cells: [] }]));
  // Neighbours may overlap by a point.
  const span = (starts: number[], from: number, to: number): number =>
    Math.max(1, firstNot(starts, (start) => start < to - 1) - firstNot(starts, (start) => start < from));
  for (const { box, items } of cells) {
    rows
      .get(box.y0)
      ?.cells.push({ items, columnSpan: span(lefts, box.x0, box.x1), rowSpan: span(tops, box.y0, box.y1) });
  }
  return { kind: 'table', rows: [...rows.values()] };
}
