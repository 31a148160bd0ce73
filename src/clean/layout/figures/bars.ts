// The bars of a chart.
import { type Box, widthOf } from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';

/** A box as it stands when the page is turned so that bars that grow to the right grow upward. */
export const quarterTurned = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: y0, y0: -x1, x1: y1, y1: -x0 });

/** The groups of boxes of one width that rise from one line to at least `fewest` different heights. */
export function barSeries(boxes: readonly Box[], fewest = 2): Box[][] {
  const series = groupBy(boxes, (bar) => `${Math.round(bar.y1)} ${Math.round(widthOf(bar) / 2)}`);
  return [...series.values()].filter((bars) => new Set(bars.map((bar) => Math.round(bar.y0))).size >= fewest);
}
