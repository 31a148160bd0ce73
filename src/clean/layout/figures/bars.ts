// The bars of a chart.
import { type Box, union, widthOf } from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';

const FEWEST_BARS = 3;
/** In widths of a bar. */
const BAR_GAP = 3.5;

/** A box as it stands when the page is turned so that bars that grow to the right grow upward. */
export const quarterTurned = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: y0, y0: -x1, x1: y1, y1: -x0 });

/** The groups of boxes of one width that rise from one line to at least `fewest` different heights. */
export function barSeries(boxes: readonly Box[], fewest = 2): Box[][] {
  const series = groupBy(boxes, (bar) => `${Math.round(bar.y1)} ${Math.round(widthOf(bar) / 2)}`);
  return [...series.values()].filter((bars) => new Set(bars.map((bar) => Math.round(bar.y0))).size >= fewest);
}

/** A box over each two neighbouring bars, vertical or horizontal, that are near enough to be in one chart. */
export function linksBetweenBars(shapes: readonly Box[]): Box[] {
  return [(box: Box) => box, quarterTurned].flatMap((view) => {
    const drawn = new Map(shapes.map((shape) => [view(shape), shape]));
    return barSeries([...drawn.keys()], FEWEST_BARS).flatMap((bars) =>
      bars
        .sort((a, b) => a.x0 - b.x0)
        .flatMap((bar, k) => {
          const isNear = k > 0 && bar.x0 - bars[k - 1].x1 < BAR_GAP * widthOf(bar);
          return isNear ? [union([bars[k - 1], bar].map((each) => drawn.get(each) as Box))] : [];
        }),
    );
  });
}
