// Cuts pages into regions before their tables are found, only where it is sure that no table runs across the cut.
import { type Box, middleX } from '../../../model/geometry.js';
import { median } from '../../../model/numbers.js';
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

function cut(
  { lines, rules }: PageText,
  items: PlacedLine[],
  parts: (gutter: Gutter<PlacedLine>) => boolean,
): PlacedLine[][] {
  const size = median(lines.map((line) => line.size));
  return cutAtGutters(items, {
    size,
    minGutter: NARROWEST_GUTTER * size,
    rules,
    divide: (gutter) =>
      gutter.y1 - gutter.y0 > LOWEST_GUTTER * size && parts(gutter) ? [gutter.left, gutter.right] : undefined,
  });
}

/** For each page, the lines of its regions, in reading order. A second search tries the gutters that the first was sure of. */
export function findRegions(pages: readonly PageText[]): Line[][][] {
  const sure = new Set<number>();
  const found = pages.map((text) =>
    cut(text, text.lines.map(placeLine), (gutter) => {
      const gap = gapAt(text.page, gutter, text.rules, false);
      if (!isGutter.accepts(gap)) return false;
      const proseLines = Math.min(gap.left.running.length, gap.right.running.length);
      if (proseLines >= SURE_PROSE_LINES && gap.sharedStarts <= MOST_SHARED_STARTS)
        sure.add(Math.round(middleX(gutter)));
      return true;
    }),
  );
  const usual = [...sure];
  return pages.map((text, p) => {
    const parts = (gutter: Gutter<PlacedLine>): boolean =>
      usual.some((x) => x > gutter.x0 && x < gutter.x1) && isGutter.accepts(gapAt(text.page, gutter, text.rules, true));
    const regions = usual.length ? found[p].flatMap((region) => cut(text, region, parts)) : found[p];
    return regions.map((region) => region.map(({ line }) => line));
  });
}
