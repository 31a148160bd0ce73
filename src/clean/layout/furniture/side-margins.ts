// Furniture away from the top and bottom edges: text in a side margin, and watermarks.
import { flatMap, groupBy } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { SLANTED } from '../../../model/words.js';

/** Share of the page's width within which text is in the side margin. */
const SIDE_MARGIN = 0.08;
/** Horizontal text must also recur, so it may stand further in. */
const TAB_MARGIN = 0.12;
/** Share of the pages on which text must stand to recur. */
const RECURRING_SHARE = 1 / 3;
/** A thumb tab at a page's side stands this many of its font sizes from all other text. */
const TAB_CLEARANCE = 1;

const isAtSide = ({ width }: DrawnPage, line: Line, margin = line.turn ? SIDE_MARGIN : TAB_MARGIN): boolean =>
  line.x1 < margin * width || line.x0 > (1 - margin) * width;

/**
 * The horizontal lines in the side margins, if no other text comes near them, as it does near a
 * table's first column.
 */
function thumbTabsOf(page: DrawnPage): Line[] {
  const { lines = [] } = page.content;
  const isUprightBody = (line: Line): boolean => line.turn === 0 && line.layer === 'body';
  const atSide = lines.filter((line) => isAtSide(page, line) && isUprightBody(line));
  if (atSide.length === 0) return [];
  const others = lines.filter((line) => !isAtSide(page, line) && isUprightBody(line));
  if (others.length === 0) return [];
  const left = others.reduce((least, line) => Math.min(least, line.x0), page.width);
  const right = others.reduce((most, line) => Math.max(most, line.x1), 0);
  const tabs = atSide.filter(({ x0, x1, size }) => Math.max(left - x1, x0 - right) > TAB_CLEARANCE * size);
  if (tabs.length === 0) return [];
  const baselines = new Set(others.map((line) => Math.round(line.baseline)));
  const areCells = atSide.filter((line) => baselines.has(Math.round(line.baseline))).length > atSide.length / 2;
  return areCells ? [] : tabs;
}

/** Labels turned text in a side margin, and the watermarks and side tabs that recur. */
export function labelSideMargins(pages: readonly DrawnPage[]): void {
  const found = flatMap(pages, (page) =>
    [...(page.content.lines ?? []).filter((line) => line.turn !== 0), ...thumbTabsOf(page)].map((line) => ({
      page,
      line,
    })),
  );
  const keyOf = ({ line }: { line: Line }): string =>
    line.turn ? line.text.replace(/\d+/g, '') : `${Math.round(line.y0 / line.size)} ${line.text}`;
  for (const same of groupBy(found, keyOf).values()) {
    const recurs = new Set(same.map(({ page }) => page)).size > Math.max(1, RECURRING_SHARE * pages.length);
    for (const { page, line } of same) {
      const isSideways = line.turn !== 0 && line.turn !== SLANTED;
      if (isSideways ? isAtSide(page, line) || (recurs && page.turn) : recurs) line.layer = 'header';
    }
  }
}
