// Cuts pages into regions before their tables are found, only where it is sure that no table runs across the cut.
import { type Box, middleX } from '../../../model/geometry.js';
import { flatMap, median } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { cutAtGutters, type Gutter, placeLine } from './gutters.js';
import { gapAt, isGutter } from './is-gutter.js';

export interface PageText {
  page: DrawnPage;
  /** Horizontal lines, or the phrases that they were cut into. */
  lines: readonly Line[];
  /** Whole horizontal rules, from the top. */
  rules: readonly Box[];
}

type PlacedLine = ReturnType<typeof placeLine>;

/** In font sizes. */
const NARROWEST_GUTTER = 0.6;
const LOWEST_GUTTER = 2.6;
/** So many lines of running text on both sides show a gutter to be one of the document's own. */
const SURE_PROSE_LINES = 5;
const MOST_SHARED_STARTS = 2;

/** Cuts the lines at the gutters that `parts` accepts. `size` is the usual font size of their page. */
function cut(
  lines: readonly Line[],
  size: number,
  rules: readonly Box[],
  parts: (gutter: Gutter<PlacedLine>) => boolean,
): Line[][] {
  return cutAtGutters(lines.map(placeLine), {
    size,
    minGutter: NARROWEST_GUTTER * size,
    minHeight: LOWEST_GUTTER * size,
    rules,
    trims: false,
    divide: (gutter) => (parts(gutter) ? [gutter.left, gutter.right] : undefined),
  }).map((region) => region.map(({ line }) => line));
}

/** For each page, the lines of its regions, in reading order. A second search tries the gutters that the first was sure of. */
export function findRegions(pages: readonly PageText[]): Line[][][] {
  const sure = new Set<number>();
  const found = pages.map(({ page, lines, rules }) => {
    const size = median(lines.map((line) => line.size));
    const regions = cut(lines, size, rules, (gutter) => {
      const gap = gapAt(page, gutter, rules, false);
      if (!isGutter.accepts(gap)) return false;
      const proseLines = Math.min(gap.left.running.length, gap.right.running.length);
      if (proseLines >= SURE_PROSE_LINES && gap.sharedStarts <= MOST_SHARED_STARTS)
        sure.add(Math.round(middleX(gutter)));
      return true;
    });
    return { page, size, rules, regions };
  });
  const usual = [...sure];
  return found.map(({ page, size, rules, regions }) => {
    const parts = (gutter: Gutter<PlacedLine>): boolean =>
      usual.some((x) => x > gutter.x0 && x < gutter.x1) && isGutter.accepts(gapAt(page, gutter, rules, true));
    return usual.length ? flatMap(regions, (region) => cut(region, size, rules, parts)) : regions;
  });
}
