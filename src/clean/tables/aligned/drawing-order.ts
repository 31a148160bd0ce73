// What the order in which a table's phrases were drawn says about its cells.
import { countOf, flatMap } from '../../../model/numbers.js';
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
    const entries = flatMap(rows, (row) => row.entries).sort((a, b) => a.line.words[0] - b.line.words[0]);
    const columnChanges = countOf(entries, (entry, i) => i > 0 && entry.left !== entries[i - 1].left);
    // Drawn column by column, the order says nothing about rows.
    if (columnChanges < new Set(entries.map((entry) => entry.left)).size + 1) return;
    for (let rank = 0; rank < entries.length; rank++) this.ranks.set(entries[rank].line, rank);
    this.isByCell = entries.some(({ line, left }, i) => {
      if (i === 0 || i === entries.length - 1) return false;
      const above = entries[i - 1];
      const next = entries[i + 1];
      return (
        above.left === left &&
        next.left > left &&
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
