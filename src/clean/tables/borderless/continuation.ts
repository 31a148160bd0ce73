// Finds the candidates that go on from a table across a break, or into one. It needs only a little plain data on each.

import { isSlide } from '../../page-style.js';
import type { Extent } from '../aligned/columns.js';
import weights from '../weights.json' with { type: 'json' };
import type { TableCandidate } from './candidate.js';

/** All that the search of other pages needs to know of a candidate. */
export interface CandidateSummary extends Pick<TableCandidate, 'atTop' | 'atFoot' | 'extents'> {
  page: number;
  isOnSlide: boolean;
  /** As a table on its own. */
  score: number;
}

/** The share of a table's columns by which its next part may differ in number. */
const MISSING_COLUMNS = 1 / 3;

export function summaryOf({ page, atTop, atFoot, extents }: TableCandidate, score: number): CandidateSummary {
  return { page: page.number, isOnSlide: isSlide(page), atTop, atFoot, extents, score };
}

/** Whether `after` could be more rows of `before`: each column overlaps just one of the other's. */
function goesOnFrom(before: CandidateSummary, after: CandidateSummary): boolean {
  if (!before.atFoot || !after.atTop || after.page - before.page > Number(!after.isOnSlide)) return false;
  const [few, many] = [before.extents, after.extents].sort((a, b) => a.length - b.length);
  if (many.length - few.length > Math.max(1, MISSING_COLUMNS * before.extents.length)) return false;
  return [0, many[0].x0 - few[0].x0].some((shift) => {
    const under = ({ x0, x1 }: Extent): Extent[] =>
      many.filter((other) => other.x0 < x1 + shift && other.x1 > x0 + shift);
    const matches = few.map(under);
    return matches.every((found) => found.length === 1) && new Set(matches.flat()).size === few.length;
  });
}

/** For each of a document's candidates, in reading order, whether it lines up with a table before or after it. */
export function findContinuations(all: readonly CandidateSummary[]): boolean[] {
  const {
    threshold,
    weights: { continuesTable },
  } = weights.textIsTable;
  let followsTable = false;
  return all.map((each, i) => {
    const continues =
      (followsTable && goesOnFrom(all[i - 1], each)) ||
      (i + 1 < all.length && all[i + 1].score >= threshold && goesOnFrom(each, all[i + 1]));
    followsTable = each.score + (continues ? continuesTable : 0) >= threshold;
    return continues;
  });
}
