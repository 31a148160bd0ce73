// Measures how a table parts its rows: by rules, or by how much space.
import { countOf, flatMap, quantile, shareOf } from '../../../model/numbers.js';
import { isValue, startsMidSentence } from '../../../text/cell-values.js';
import { gapDown } from '../text-rows.js';
import { hasLabel, type PlacedRow } from './columns.js';

export interface RowHabits {
  /** The clear space above a row, in font sizes, and whether lines within a row are closer than that. */
  rowGap: number;
  isPadded: boolean;
  /** Whether most rows of values have more lines of text under them, as the items of an invoice do. */
  hasDetails: boolean;
}

// In font sizes.
/** By how much gaps must differ to be of two kinds. */
export const GAP_TOLERANCE = 0.12;
/** The gap below which two text rows stand partly beside each other. */
export const OVERLAP = -0.2;
const WIDEST_LINE_GAP = 0.6;
// Quantiles of the gaps: they pass over a few odd ones.
const NARROWEST = 0.05;
const USUAL_ROW = 0.2;
const USUAL_WIDE = 0.3;
const NEARLY_ALL = 0.8;

export const isDetail = (row: PlacedRow): boolean =>
  row.entries.length === 1 && !hasLabel(row) && !isValue(row.entries[0].line.text);

const hasValues = ({ entries }: PlacedRow): boolean =>
  entries.length > 1 && entries.some(({ line }) => isValue(line.text));

const startsMidText = (text: string): boolean => startsMidSentence(text) && text.includes(' ');

const opensRow = (row: PlacedRow): boolean =>
  row.entries.length > 1 && hasLabel(row) && !row.entries.some(({ line }) => startsMidText(line.text));

/** Whether rules part the rows one by one: few of the rows that were found without their help lack a rule. */
export function isRuledByRow(rows: readonly PlacedRow[][], ruled: ReadonlySet<PlacedRow>): boolean {
  const strips = 1 + countOf(rows, ([first], r) => r > 0 && ruled.has(first));
  if (strips === 1) return false;
  const isWhole = (row: PlacedRow[]): boolean => {
    const entries = flatMap(row, (textRow) => textRow.entries);
    const columns = new Set(entries.map((entry) => entry.left));
    return columns.size > 1 && (columns.has(0) || columns.has(1)) && !startsMidText(entries[0].line.text);
  };
  let [unruled, wholeInStrip] = [0, 0];
  for (const row of rows) {
    if (ruled.has(row[0])) wholeInStrip = 0;
    if ((isWhole(row) || row.some(hasValues)) && ++wholeInStrip > 1) unruled++;
  }
  return unruled < strips / 2;
}

/** The usual gap above a row that has one text row of values, its anchor: the widest gap since the anchor before. */
function gapAboveValues(anchors: number[], gaps: number[]): number {
  return quantile(
    anchors.slice(1).map((r, i) => quantile(gaps.slice(anchors[i], r), 1)),
    USUAL_ROW,
  );
}

/** The usual gap above a row of words: wider than the narrowest gaps, unless whole rows follow those. */
function gapAboveText(rows: readonly PlacedRow[], gaps: number[], columnCount: number): number {
  const narrowest = quantile(
    gaps.filter((gap) => gap > OVERLAP),
    NARROWEST,
  );
  const wide = gaps.filter((gap) => gap > narrowest + GAP_TOLERANCE);
  const close = rows.slice(1).filter((_, i) => gaps[i] <= narrowest + GAP_TOLERANCE);
  const areRows = shareOf(close, (row) => row.entries.length === columnCount && opensRow(row)) > NEARLY_ALL;
  return wide.length === 0 || areRows ? narrowest : quantile(wide, USUAL_WIDE);
}

export function rowHabitsOf(rows: readonly PlacedRow[], columnCount: number): RowHabits {
  const gaps = rows.slice(1).map((row, i) => gapDown(rows[i], row));
  const anchors = rows.map((_, r) => r).filter((r) => hasValues(rows[r]));
  const isValued = anchors.length > 2;
  const rowGap = isValued ? gapAboveValues(anchors, gaps) : gapAboveText(rows, gaps, columnCount);
  return {
    hasDetails: isValued && countOf(rows, isDetail) >= anchors.length && gaps.every((gap) => gap > OVERLAP),
    rowGap,
    isPadded: rowGap > WIDEST_LINE_GAP || gaps.some((gap) => gap > OVERLAP && gap < rowGap - GAP_TOLERANCE),
  };
}
