// Whether a row in the margin stands clear of the body, or carries on its rows and columns.
import { overlapX, widthOf } from '../../../model/geometry.js';
import { quantile } from '../../../model/numbers.js';
import type { MarginRow } from './margin-rows.js';

// In sizes of the body's font.
const LEAST_GAP = 0.45;
/** How much wider than the body's own gaps a clear one is. */
const EXTRA_GAP = 0.35;
/** A gap this wide is clear however loosely the body is set. */
const WIDE_GAP = 2.2;
/** Two lines this wide are the page's two columns, and no cells. */
const PROSE_WIDTH = 14;
/** The rows of a table are at most this many times as far apart as the next two. */
const ROW_GAP_RATIO = 1.5;
/** Share of the page's width that a rule under a header takes. */
const LONG_RULE = 0.5;

/** The quantile of the body's gaps that counts as their usual width. */
const TIGHT_QUANTILE = 0.25;
/** A row with more than this share of recurring text is a running line. */
export const WHOLLY_RECURRING = 0.9;
/** This many shared columns make a table's row, however the rows are spaced. */
const SURE_COLUMNS = 3;

/** The space, in points, between a row and the next one toward the middle of the page. */
export const gapAfter = ({ inner, far }: MarginRow): number => (inner ? inner.near - far : Number.POSITIVE_INFINITY);

function hasRuleAfter({ page, edge, far, inner }: MarginRow): boolean {
  return page.content.rules.some((rule) => {
    const distance = edge === 'header' ? rule.y0 : page.height - rule.y1;
    return widthOf(rule) > LONG_RULE * page.width && distance > far - 2 && distance < (inner?.near ?? 0) + 2;
  });
}

/** Whether the gap after the row is wider than those between the rows further in. */
export function isSetOff(row: MarginRow, bodySize: number): boolean {
  if (gapAfter(row) <= LEAST_GAP * bodySize) return false;
  const gaps: number[] = [];
  for (let next = row.inner; next?.inner; next = next.inner) gaps.push(Math.max(0, gapAfter(next)));
  const usual = quantile(gaps, TIGHT_QUANTILE) || 0;
  const needed = Math.max(LEAST_GAP * bodySize, usual + EXTRA_GAP * bodySize);
  return gapAfter(row) > Math.min(needed, WIDE_GAP * bodySize);
}

/** Whether the row is parted from the body by space or a rule, itself or by the recurring rows after it. */
export function standsClear(row: MarginRow, bodySize: number): boolean {
  row.standsClear ??=
    isSetOff(row, bodySize) ||
    hasRuleAfter(row) ||
    (row.inner !== undefined && row.inner.recurring > 0.5 && standsClear(row.inner, bodySize));
  return row.standsClear;
}

/** How many of the row's items stand over exactly one item of `other`. */
function sharedColumns(row: MarginRow, other: MarginRow): number {
  let shared = 0;
  for (const { box } of row.items) {
    let under = 0;
    for (const next of other.items) if (overlapX(box, next.box) > 0) under++;
    if (under === 1) shared++;
  }
  return shared;
}

function sharesColumnsWithBody(row: MarginRow, bodySize: number): boolean {
  const { inner, items } = row;
  if (!inner || items.length < 2 || inner.items.length < 2) return false;
  // Two lines of one running header.
  if (inner.recurring > WHOLLY_RECURRING && (inner.inner?.items.length ?? 0) < inner.items.length) return false;
  const columns = Math.min(sharedColumns(row, inner), sharedColumns(inner, row));
  if (columns >= SURE_COLUMNS && gapAfter(row) < WIDE_GAP * bodySize) return true;
  if (inner.items.length === 2 && inner.items.every(({ box }) => widthOf(box) > PROSE_WIDTH * bodySize)) return false;
  const isEven = gapAfter(row) < ROW_GAP_RATIO * gapAfter(inner) + EXTRA_GAP * bodySize;
  return columns >= 2 && isEven && inner.inner !== undefined && sharedColumns(inner.inner, inner) >= 2;
}

/** Whether the row's items are cells in the columns of the next rows, as are a table's last row and repeated header. */
export function isTableRow(row: MarginRow, bodySize: number): boolean {
  row.isTableRow ??= sharesColumnsWithBody(row, bodySize);
  return row.isTableRow;
}
