// Gathers a page's lines into rows. Entries are typed or written beside a form's printed labels, seldom on their
// baseline, so a line joins the row of its nearest neighbour, whatever the height of the row's other lines.
import { type Box, heightOf, middleY, overlapX, overlapY } from '../../model/geometry.js';
import type { Line } from '../../model/page.js';

/** The share of the lesser height that neighbours in a row have in common. */
const SAME_ROW = 0.5;
/** In font sizes: how far neighbours may overlap. */
const MOST_OVERLAP = 0.5;
/** How many of the latest rows, and of each one's latest lines, are tried. */
const OPEN_ROWS = 6;
const OPEN_LINES = 64;

const sharedHeight = (a: Box, b: Box): number => overlapY(a, b) / Math.min(heightOf(a), heightOf(b));

/** Lines that stand side by side, from left to right; rows from top to bottom. A turned line is a row of its own. */
export function rowsOfLines(lines: readonly Line[], bodySize: number): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => middleY(a) - middleY(b))) {
    let best: { row?: Line[]; share: number } = { share: SAME_ROW };
    for (const row of line.turn === 0 ? rows.slice(-OPEN_ROWS) : []) {
      const nearest = row.slice(-OPEN_LINES).reduce((a, b) => (overlapX(b, line) > overlapX(a, line) ? b : a));
      if (nearest.turn !== 0 || nearest.layer !== line.layer || overlapX(nearest, line) > MOST_OVERLAP * bodySize)
        continue;
      const share = sharedHeight(nearest, line);
      if (share > best.share) best = { row, share };
    }
    if (best.row) best.row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.x0 - b.x0));
}
