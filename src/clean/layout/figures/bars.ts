// The bars of a chart.
import { type Box, union, widthOf } from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';
import { keyOfBar } from '../../tables/charts.js';

const FEWEST_BARS = 3;
/** In widths of a bar. */
const BAR_GAP = 3.5;

/** A box as it stands when the page is turned so that bars that grow to the right grow upward. */
export const quarterTurned = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: y0, y0: -x1, x1: y1, y1: -x0 });

const turnedBack = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: -y1, y0: x0, x1: -y0, y1: x1 });

/** The groups of boxes of one width that rise from one line to at least `fewest` different heights. */
export function barSeries(boxes: readonly Box[], fewest = 2): Box[][] {
  const series = groupBy(boxes, (bar) => keyOfBar(bar.y1, widthOf(bar)));
  return [...series.values()].filter(
    (bars) => bars.length >= fewest && new Set(bars.map((bar) => Math.round(bar.y0))).size >= fewest,
  );
}

function linksBetweenUpright(shapes: readonly Box[]): Box[] {
  const links: Box[] = [];
  for (const bars of barSeries(shapes, FEWEST_BARS)) {
    bars.sort((a, b) => a.x0 - b.x0);
    for (let k = 1; k < bars.length; k++)
      if (bars[k].x0 - bars[k - 1].x1 < BAR_GAP * widthOf(bars[k])) links.push(union([bars[k - 1], bars[k]]));
  }
  return links;
}

/** A box over each two neighbouring bars, vertical or horizontal, that are near enough to be in one chart. */
export function linksBetweenBars(shapes: readonly Box[]): Box[] {
  if (shapes.length < FEWEST_BARS) return [];
  const links = linksBetweenUpright(shapes);
  for (const link of linksBetweenUpright(shapes.map(quarterTurned))) links.push(turnedBack(link));
  return links;
}
