// Finds the edges of the column that each region lies in. A region of a few short lines takes them from other pages.
import { overlapY } from '../../model/geometry.js';
import { countOf, flatMap, groupBy } from '../../model/numbers.js';
import { type Column, type DrawnPage, isLine, type Line, type Region } from '../../model/page.js';

// In font sizes.
const NEAR_EDGE = 3;
const SAME_EDGE = 0.3;
/** Punctuation, or a word that could not be broken, may hang out this far. */
const OVERHANG = 1.5;
const JUSTIFIED = 0.01;
const FEWEST_FULL_LINES = 4;
/** Of the page's width. */
const NARROW_SHARE = 0.2;
const MOST_KNOWN_COLUMNS = 24;

/** The shares of a column's lines that may stick out past its edge: by up to `OVERHANG`, and by more. */
const MOST_OVERHANGING = { slightly: 1 / 4, far: 1 / 15 };
/** More than this share of the lines must end together to make an edge. */
const EDGE_SHARE = 1 / 3;
/** The share of its column's width that a full line takes. */
const FULL_SHARE = 0.7;
/** In font sizes: the edges of a narrower region are never sure. */
const NARROWEST_COLUMN = 8;

/** The right edge of lines: their furthest end, unless many lines share one just inside it. */
function edgeOf(lines: Line[], size: number): number {
  if (lines.length === 1) return lines[0].x1;
  const sorted = new Float64Array(lines.length);
  for (let k = 0; k < lines.length; k++) sorted[k] = lines[k].x1;
  sorted.sort().reverse();
  for (let k = 0, end = 0; k + 2 < sorted.length && k <= MOST_OVERHANGING.slightly * sorted.length; k++) {
    if (sorted[0] - sorted[k] > OVERHANG * size && k > MOST_OVERHANGING.far * sorted.length) break;
    while (end < sorted.length && sorted[end] > sorted[k] - SAME_EDGE * size) end++;
    if (end - k > Math.max(2, EDGE_SHARE * sorted.length)) return sorted[k];
  }
  // One line that could not be broken, as for a long formula, overruns two that are justified.
  const isOverfull =
    sorted.length > 2 && sorted[0] - sorted[1] > OVERHANG * size && sorted[1] - sorted[2] < JUSTIFIED * size;
  return sorted[isOverfull ? 1 : 0];
}

/** The edges that a region's own lines show. They are `sure` if enough of the lines are full. */
function ownEdges(lines: Line[], size: number): Column & { sure: boolean } {
  let x0 = Number.POSITIVE_INFINITY;
  for (const line of lines) x0 = Math.min(x0, line.x0);
  const x1 = edgeOf(lines, size);
  const isFull = (line: Line): boolean => x1 - line.x1 < NEAR_EDGE * size && line.x1 - line.x0 > FULL_SHARE * (x1 - x0);
  return { x0, x1, sure: countOf(lines, isFull) >= FEWEST_FULL_LINES && x1 - x0 > NARROWEST_COLUMN * size };
}

/** The right edge of a region that fits no known column. If it is narrow and alone, that mirrors its left margin. */
function openEdge(page: DrawnPage, { x0, x1 }: Column, neighbours: Region[]): number {
  return neighbours.length === 0 && x1 - x0 < NARROW_SHARE * page.width ? Math.max(x1, page.width - x0) : x1;
}

/** Whether the lines are set in the `known` column, and only a few of them stick out of it. */
function isOverrun(known: Column, own: Column, lines: Line[], size: number): boolean {
  if (Math.abs(known.x0 - own.x0) > size || own.x1 < known.x1 + size) return false;
  const full = countOf(lines, ({ x1 }) => Math.abs(x1 - known.x1) < SAME_EDGE * size);
  return full > countOf(lines, ({ x1 }) => x1 > known.x1 + size);
}

/** Gives every line of the pages' regions its `column`. */
export function setColumns(pages: readonly DrawnPage[], size: number): void {
  const measured = flatMap(pages, (page) =>
    flatMap(page.content.regions ?? [], (region) => {
      const lines = region.items.filter(isLine);
      return lines.length ? [{ page, region, lines, edges: ownEdges(lines, size) }] : [];
    }),
  );
  const sure = measured.filter(({ edges }) => edges.sure);
  const known = [
    ...groupBy(sure, ({ page, edges }) =>
      [page.width, edges.x0, edges.x1].map((x) => Math.round(x / size)).join(),
    ).values(),
  ]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_KNOWN_COLUMNS)
    .map((alike) => alike[0]);
  for (const { page, region, lines, edges } of measured) {
    const neighbours = (page.content.regions as Region[]).filter(
      (other) => other !== region && overlapY(other, region) > 0,
    );
    const fits = ({ x0, x1 }: Column): boolean =>
      x0 < edges.x0 + SAME_EDGE * size &&
      x1 > edges.x1 - (edges.sure ? size : OVERHANG * size) &&
      // A page of list items shows the right edge but not the left.
      (!edges.sure || (x1 < edges.x1 + size && x0 > edges.x0 - 2 * NEAR_EDGE * size)) &&
      neighbours.every((other) => other.x1 < x0 + size || other.x0 > x1 - size);
    const like = known.find((other) => Math.abs(other.page.width - page.width) < size && fits(other.edges))?.edges;
    // A formula or an address that sticks out does not widen a column that other pages show.
    const overrun = (): Column | undefined => known.find((other) => isOverrun(other.edges, edges, lines, size))?.edges;
    const column: Column = {
      x0: Math.min(edges.x0, like?.x0 ?? edges.x0),
      x1: edges.sure ? edges.x1 : ((like ?? overrun())?.x1 ?? openEdge(page, edges, neighbours)),
    };
    if (region.anchor) column.isAside = true;
    for (const line of lines) line.column = column;
  }
}
