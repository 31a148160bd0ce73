// What the order in which a table's phrases were drawn says about its cells.
import type { Line } from '../../../model/page.js';
import type { PlacedRow } from './columns.js';

/** In font sizes: how much higher the next cell must begin, to show that the one before it was drawn whole. */
const LEAST_RISE = 1 / 3;

/**
 * Ranks a table's lines by when they were drawn. Most producers draw one cell at a time; others by
 * line or by column.
 */
export class DrawingOrder {
  /** Whether some cell was seen to be drawn whole before the cell beside it. */
  readonly isByCell: boolean = false;
  private readonly ranks = new Map<Line, number>();

  constructor(rows: readonly PlacedRow[]) {
    const entries = rows.flatMap((row) => row.entries).sort((a, b) => a.line.words[0] - b.line.words[0]);
    const columnChanges = entries.filter((entry, i) => i > 0 && entry.left !== entries[i - 1].left).length;
    // Drawn column by column, the order says nothing about rows.
    if (columnChanges < new Set(entries.map((entry) => entry.left)).size + 1) return;
    for (const [rank, { line }] of entries.entries()) this.ranks.set(line, rank);
    this.isByCell = entries.some(({ line, left }, i) => {
      const [above, next] = [entries[i - 1], entries[i + 1]];
      return (
        above?.left === left &&
        next?.left > left &&
        next.line.baseline < line.baseline - LEAST_RISE * line.size &&
        above.line.baseline < line.baseline
      );
    });
  }

  precedes(a: Line, b: Line): boolean {
    return (this.ranks.get(a) ?? 0) < (this.ranks.get(b) ?? 0);
  }

  /** Whether `b` was drawn straight after `a`. */
  follows(a: Line, b: Line): boolean {
    return (this.ranks.get(a) ?? 0) + 1 === this.ranks.get(b);
  }
}
