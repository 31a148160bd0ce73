// Decides which text rows of a table's body start a row, and which are more lines of the row above.

import { defineDecision, ramp } from '../../../model/decision.js';
import { widthOf } from '../../../model/geometry.js';
import { countOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import {
  areTwoValues,
  endsWithColon,
  isBulletSign,
  isValue,
  qualifiesValue,
  startsMidSentence,
} from '../../../text/cell-values.js';
import { endsSentence } from '../../../text/sentences.js';
import { isFullBefore, readsOn } from '../line-pairs.js';
import { cellTagOf, gapDown } from '../text-rows.js';
import weights from '../weights.json' with { type: 'json' };
import { type Extent, hasLabel, type PlacedRow } from './columns.js';
import { DrawingOrder } from './drawing-order.js';
import { GAP_TOLERANCE, isDetail, isRuledByRow, OVERLAP, type RowHabits, rowHabitsOf } from './row-habits.js';

/** A phrase, and the last line that the open row has in its column. */
interface LinePair {
  above: Line;
  below: Line;
  column: number;
  areValues: boolean;
  /** Whether the upper line fills its column, and whether the wording goes on. */
  isFull: boolean;
  readsOn: boolean;
  /** Whether the cell began with a capital, and this line does not. */
  isInSentence: boolean;
  /** Whether the file's tags put both in one cell; undefined if they say nothing. */
  isOneCell?: boolean;
}

/** A text row, and how it stands to the row that is open above it. */
interface RowContext {
  page: DrawnPage;
  habits: RowHabits;
  /** Whether nearly every row has a rule or its own shading. */
  isRuled: boolean;
  order: DrawingOrder;
  row: PlacedRow;
  next?: PlacedRow;
  gap: number;
  pairs: LinePair[];
  /** The same, with those of the next text rows that stand partly beside this one. */
  beside: LinePair[];
  /** The pair in the first column, if there is one. */
  label?: LinePair;
  /** The first and the last line of each of the open row's cells, by column. */
  open: Map<number, { first: Line; last: Line }>;
}

// In font sizes.
const BLANK_LINE = 0.95;
const CELL_GAP = 1.2;
const LINE_GAP = 0.45;
const LOOSEST_ROW_GAP = 1.5;
const LEAST_INDENT = 0.2;
/** A shorter label is not taken to wrap because it fills its column. */
const LONG_LABEL = 6;
const LONG_LATIN_LABEL = 10;

/** In font sizes: by how much a gap must be narrower than those between rows to be much narrower. */
const WIDE_TOLERANCE = 3 * GAP_TOLERANCE;
/** How many of the next text rows may stand partly beside one. */
const MOST_BESIDE = 2;
/** In cells. */
const WIDE_ROW = 5;

/** Whether the lower line is indented past both the line above it and the next row. */
const hangs = ({ above, below }: LinePair, next: PlacedRow | undefined): boolean =>
  Math.max(above.x0, next?.x0 ?? 0) < below.x0 - LEAST_INDENT * below.size;

const isDrawnApart = ({ pairs, order }: RowContext): boolean =>
  pairs.some(({ above, below }) => !order.follows(above, below));

/** Whether a sentence goes on, or a long line of Chinese is full. */
const mayWrap = ({ above, isFull, isInSentence }: LinePair): boolean =>
  isInSentence || (isFull && endsUnspaced(above.text) && widthOf(above) > LONG_LATIN_LABEL * above.size);

/** Whether a long label fills its line and has the values, or none, on the line below. */
function labelWraps({ label, pairs, row, next, open }: RowContext): boolean {
  if (!label?.isFull || pairs.length > 1 || endsWithColon(label.above.text)) return false;
  const width = widthOf(label.above) / row.size;
  if (open.size > 1 && row.entries.length > 1) return false;
  if (endsUnspaced(label.above.text) || hangs(label, next)) return width > LONG_LABEL;
  const isAlike =
    Math.abs(label.above.x0 - label.below.x0) < LEAST_INDENT * row.size && label.above.font === label.below.font;
  // Either the values stand beside the second line, or that line is a short rest under them.
  const hasValuesOnce = open.size === 1 ? row.entries.length > 1 : 2 * widthOf(label.below) < widthOf(label.above);
  return width > LONG_LATIN_LABEL && isAlike && hasValuesOnce;
}

const startsRow = defineDecision({
  id: 'starts-row',
  ...weights.startsRow,
  locate: ({ page, row }: RowContext) => ({ page: page.number, box: row, text: row.entries[0].line.text }),
  acceptIf: {
    labelUnderLabel: ({ label }) =>
      label !== undefined && endsWithColon(label.above.text) && endsWithColon(label.below.text),
    // Cells do not all wrap at once, least of all those that had room left.
    refillsWideRow: ({ pairs, open, gap }) =>
      pairs.length >= WIDE_ROW &&
      pairs.length === open.size &&
      gap > OVERLAP &&
      countOf(pairs, (pair) => !pair.isFull && !pair.readsOn) > pairs.length / 2,
  },
  features: {
    lacksUsualRule: ({ isRuled }) => isRuled,
    taggedApart: ({ pairs }) => pairs.some((pair) => pair.isOneCell === false),
    taggedTogether: ({ pairs }) => pairs.length > 0 && pairs.every((pair) => pair.isOneCell),
    drawnTogether: (step) =>
      !isDrawnApart(step) &&
      [...step.open.values()].some(({ last }) => step.order.precedes(step.row.entries[0].line, last)),
    drawnApart: (step) => step.order.isByCell && isDrawnApart(step),
    refillsEveryCell: (step) =>
      step.pairs.length > 1 && step.pairs.length === step.open.size && isDrawnApart(step) && !step.pairs.some(mayWrap),
    valuesUnderValues: ({ pairs }) =>
      ramp(
        countOf(pairs, (pair) => pair.areValues),
        0,
        2,
      ),
    bracketsUnderValues: ({ pairs, label }) =>
      label?.isFull === true &&
      pairs.length > 2 &&
      pairs.slice(1).every(({ above, below }) => qualifiesValue(above.text, below.text)),
    besideLineBefore: ({ gap }) => gap < OVERLAP,
    closerThanRows: ({ gap, habits }) => gap < habits.rowGap - GAP_TOLERANCE,
    muchCloserThanRows: ({ gap, habits: { rowGap } }) =>
      gap < Math.min(LINE_GAP, rowGap - WIDE_TOLERANCE) && rowGap < LOOSEST_ROW_GAP,
    asFarAsRows: ({ gap, habits }) => habits.isPadded && gap >= habits.rowGap - GAP_TOLERANCE,
    blankLineAbove: ({ gap }) => gap > BLANK_LINE,
    severalCellsBegin: ({ beside, gap }) =>
      gap > 0 &&
      !beside.some((pair) => pair.readsOn) &&
      countOf(beside, ({ above, below }) => gapDown(above, below) > CELL_GAP) > 1,
    sectionTitle: ({ label, row, open }) =>
      label !== undefined &&
      !label.readsOn &&
      (open.size === 1 ? endsWithColon(label.above.text) : row.entries.length === 1 && endsWithColon(label.below.text)),
    newLabel: ({ label }) => label?.readsOn === false,
    labelReadsOn: ({ label }) => label?.readsOn === true,
    labelWraps,
    noLabel: ({ row }) => !hasLabel(row),
    nextRowFinishesLabel: ({ row, next, open }) =>
      open.size > 1 &&
      row.entries.length === 1 &&
      hasLabel(row) &&
      !startsMidSentence(row.entries[0].line.text) &&
      next !== undefined &&
      (gapDown(row, next) < OVERLAP || (hasLabel(next) && startsMidSentence(next.entries[0].line.text))),
    longTextReadsOn: ({ pairs }) => pairs.some((pair) => pair.column > 0 && pair.isFull && pair.isInSentence),
    everyCellReadsOn: ({ pairs }) => pairs.length > 0 && pairs.every((pair) => pair.readsOn),
    chineseWraps: ({ pairs, row, open }) =>
      row.entries.length < open.size &&
      (pairs.length > 1 || pairs[0]?.above.text.length === 1) &&
      pairs.every(({ isFull, above }) => isFull && endsUnspaced(above.text) && !endsSentence(above.text)),
    detailOfRowAbove: ({ habits, row, pairs }) => habits.hasDetails && isDetail(row) && pairs.length === 1,
    roomLeftAbove: ({ pairs }) =>
      pairs.some((pair) => !pair.isFull && !pair.readsOn && !isBulletSign(pair.below.text[0])),
    styleChanges: ({ pairs }) =>
      pairs.some(({ above, below }) => above.bold !== below.bold || above.italic !== below.italic),
    spansChange: ({ row: { entries }, open }) =>
      open.size > 1 && entries.length === 1 && entries[0].right - entries[0].left > 1,
  },
});

function linePairsOf(
  page: DrawnPage,
  row: PlacedRow,
  open: RowContext['open'],
  extents: readonly Extent[],
): LinePair[] {
  const pairs: LinePair[] = [];
  for (let i = 0; i < row.entries.length; i++) {
    const { line: below, left: column } = row.entries[i];
    const cell = open.get(column);
    if (!cell) continue;
    const above = cell.last;
    const tagAbove = cellTagOf(page, above);
    const tagBelow = cellTagOf(page, below);
    const areValues = areTwoValues(above.text, below.text);
    const goesOn = !areValues && readsOn(above, below);
    pairs.push({
      above,
      below,
      column,
      areValues,
      isFull: !areValues && !isValue(above.text) && isFullBefore(above, below, extents[column].x1 - extents[column].x0),
      readsOn: goesOn,
      isInSentence:
        goesOn && startsMidSentence(below.text) && !startsMidSentence(cell.first.text) && above.text.includes(' '),
      isOneCell: tagAbove === undefined || tagBelow === undefined ? undefined : tagAbove === tagBelow,
    });
  }
  return pairs;
}

/** The body's text rows, row by row. `ruled[r]` says whether a rule or an edge of shading lies above text row `r`. */
export function groupRows(
  page: DrawnPage,
  textRows: readonly PlacedRow[],
  ruled: readonly boolean[],
  extents: readonly Extent[],
  order = new DrawingOrder(textRows),
): PlacedRow[][] {
  const habits = rowHabitsOf(textRows, extents.length);
  const open: RowContext['open'] = new Map();
  const stepTo = (row: PlacedRow, r: number, isRuled: boolean): RowContext => {
    const pairs = linePairsOf(page, row, open, extents);
    let beside = pairs;
    for (let k = r + 1; k < textRows.length && k <= r + MOST_BESIDE; k++)
      if (gapDown(row, textRows[k]) < OVERLAP / 2)
        beside = beside.concat(linePairsOf(page, textRows[k], open, extents));
    const label = pairs[0]?.column === 0 ? pairs[0] : undefined;
    const gap = gapDown(textRows[r - 1], row);
    return {
      page,
      habits,
      isRuled,
      order,
      row,
      next: textRows[r + 1],
      gap,
      pairs,
      beside,
      label,
      open,
    };
  };
  const group = (isRuled: boolean): PlacedRow[][] => {
    const rows: PlacedRow[][] = [];
    for (let r = 0; r < textRows.length; r++) {
      const row = textRows[r];
      if (r === 0 || ruled[r] || startsRow.accepts(stepTo(row, r, isRuled))) {
        rows.push([]);
        open.clear();
      }
      rows[rows.length - 1].push(row);
      for (const { line, left } of row.entries) open.set(left, { first: open.get(left)?.first ?? line, last: line });
    }
    return rows;
  };
  const rows = group(false);
  return isRuledByRow(rows, new Set(textRows.filter((_, r) => ruled[r]))) ? group(true) : rows;
}
