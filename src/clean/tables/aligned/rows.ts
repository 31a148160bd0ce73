// Which text rows of a table's body start a row, and which are more lines of the row above.

import { defineDecision } from '../../../model/decision.js';
import { countOf, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { endsSentence } from '../../../text/sentences.js';
import { isFullBefore, readsOn } from '../line-pairs.js';
import { cellTagOf, gapDown } from '../text-rows.js';
import {
  areTwoValues,
  endsWithColon,
  isBullet,
  isNumber,
  isValue,
  qualifiesValue,
  startsLowerCase,
} from '../values.js';
import weights from '../weights.json' with { type: 'json' };
import type { Extent, PlacedRow } from './columns.js';

/** How the table parts its rows. */
interface Habits {
  /** Whether nearly every row has a rule or its own shading. */
  isRuled: boolean;
  /** The clear space above a row, in font sizes, and whether lines within a row are closer than that. */
  rowGap: number;
  isPadded: boolean;
  /** Whether most rows of values have more lines of text under them, as the items of an invoice do. */
  hasDetails: boolean;
}

/** A phrase, and the last line that the open row has in its column. */
interface Stacked {
  above: Line;
  below: Line;
  column: number;
  areValues: boolean;
  /** Whether the upper line fills its column, and whether the wording goes on. */
  isFull: boolean;
  goesOn: boolean;
  /** Whether the cell began with a capital, and this line does not. */
  isInSentence: boolean;
  /** Whether the file's tags put both in one cell; undefined if they say nothing. */
  isOneCell?: boolean;
}

interface Step extends Habits {
  textRow: PlacedRow;
  next?: PlacedRow;
  gap: number;

  stacked: Stacked[];
  /** The same, with the phrases of the next text rows that stand partly beside this one. */
  beside: Stacked[];
  /** The stack in the first column, if there is one. */
  key?: Stacked;
  /** How many columns the open row has text in. */
  filled: number;
}

/** Font sizes by which gaps must differ to be of two kinds. */
const GAP_TOLERANCE = 0.12;
const WIDEST_LINE_GAP = 0.6;
const OVERLAP = -0.2;

const areValues = (stack: Stacked): boolean => stack.areValues;
const qualifies = ({ above, below }: Stacked): boolean => qualifiesValue(above.text, below.text);
const hasKey = (textRow: PlacedRow): boolean => textRow.entries[0].left === 0;
const isDetail = (textRow: PlacedRow): boolean =>
  textRow.entries.length === 1 && !hasKey(textRow) && !isValue(textRow.entries[0].line.text);
const goesOn = (stack: Stacked): boolean => stack.goesOn;

/** Whether the lower line is indented as no label after it is. */
const hangs = ({ above, below }: Stacked, next: PlacedRow | undefined): boolean =>
  below.x0 > above.x0 + 0.2 * below.size && (next?.x0 ?? 0) < below.x0 - 0.2 * below.size;

const NEW_ROW_CLUES = defineDecision({
  id: 'newRow',
  ...weights.newRow,
  locate: (_subject: Step) => ({}),
  features: {
    labelUnderLabel: ({ key }) => key !== undefined && endsWithColon(key.above.text) && endsWithColon(key.below.text),
    noRuleWhereRowsHaveOne: (step) => step.isRuled,
    taggedAsOtherCells: ({ stacked }) => stacked.some((stack) => stack.isOneCell === false),
    taggedAsOneCell: ({ stacked }) => stacked.length > 0 && stacked.every((stack) => stack.isOneCell),
    valueUnderValue: ({ stacked }) => stacked.some(areValues),
    valuesUnderValues: ({ stacked }) => countOf(stacked, areValues) > 1,
    bracketedValuesUnderAWrappedLabel: ({ key, stacked, gap }) =>
      key?.isFull === true && gap < 0.4 && stacked.length > 2 && stacked.slice(1).every(qualifies),
    aLongTextReadsOn: ({ stacked }) => stacked.some((stack) => stack.column > 0 && stack.isFull && stack.isInSentence),
    besideTheLineBefore: ({ gap }) => gap < OVERLAP,
    closerThanRowsAre: ({ gap, rowGap }) => gap < rowGap - GAP_TOLERANCE,
    muchCloserThanRowsAre: ({ gap, rowGap }) => gap < Math.min(0.45, rowGap - 3 * GAP_TOLERANCE) && rowGap < 1.5,
    asFarAsRowsAre: (step) => step.isPadded && step.gap >= step.rowGap - GAP_TOLERANCE,
    newTextsBeginInSeveralColumns: ({ beside, gap }) =>
      gap > 0 &&
      !beside.some(goesOn) &&
      countOf(beside, ({ above, below }) => below.y0 - above.y1 > 1.2 * below.size) > 1,
    blankLineAbove: ({ gap }) => gap > 0.95,
    firstColumnAgain: ({ key }) => key !== undefined && !goesOn(key),
    firstColumnReadsOn: ({ key }) => key !== undefined && goesOn(key),
    detailsOfTheRowAbove: ({ hasDetails, textRow, stacked }) => hasDetails && isDetail(textRow) && stacked.length === 1,
    figuresUnderWords: ({ stacked }) =>
      countOf(stacked, ({ above, below }) => isNumber(below.text) && /^\D+$/.test(above.text)) > 1,
    firstColumnEmpty: ({ textRow }) => !hasKey(textRow),
    everyCellReadsOn: ({ stacked }) => stacked.length > 0 && stacked.every(goesOn),
    fillsEmptyCellsOnly: ({ stacked }) => stacked.length === 0,
    aCellAboveHadRoomLeft: ({ stacked }) =>
      stacked.some((stack) => !stack.isFull && !goesOn(stack) && !isBullet(stack.below.text[0])),
    aLongLabelWraps: ({ key, stacked, textRow, next, filled }) =>
      key?.isFull === true &&
      (endsUnspaced(key.above.text) || hangs(key, next)) &&
      stacked.length === 1 &&
      key.above.x1 - key.above.x0 > 6 * textRow.size &&
      !endsWithColon(key.above.text) &&
      (filled === 1 || textRow.entries.length === 1),
    fullLinesOfChineseWrap: ({ stacked, textRow, filled }) =>
      textRow.entries.length < filled &&
      (stacked.length > 1 || stacked[0]?.above.text.length === 1) &&
      stacked.every(({ isFull, above }) => isFull && endsUnspaced(above.text) && !endsSentence(above.text)),
    theNextBandFinishesThisLabel: ({ textRow, next, filled }) =>
      filled > 1 &&
      textRow.entries.length === 1 &&
      hasKey(textRow) &&
      !startsLowerCase(textRow.entries[0].line.text) &&
      next !== undefined &&
      (next.y0 < textRow.y1 - 0.2 * textRow.size || (hasKey(next) && startsLowerCase(next.entries[0].line.text))),
    weightOfTypeChanges: ({ stacked }) =>
      stacked.some(({ above, below }) => above.bold !== below.bold || above.italic !== below.italic),
    spansChange: ({ textRow, filled }) =>
      filled > 1 && textRow.entries.length === 1 && textRow.entries[0].right - textRow.entries[0].left > 1,
  },
});

const hasValues = (textRow: PlacedRow): boolean =>
  textRow.entries.length > 1 && textRow.entries.some(({ line }) => isValue(line.text));

const opensRow = (textRow: PlacedRow): boolean =>
  textRow.entries.length > 1 &&
  hasKey(textRow) &&
  !textRow.entries.some(({ line }) => startsLowerCase(line.text) && line.text.includes(' '));

/** Whether few of the text rows that look like rows lack a rule of their own. */
function isRuledByRow(textRows: readonly PlacedRow[], ruled: readonly boolean[], isValued: boolean): boolean {
  let [strips, crowded, rowsInStrip] = [1, 0, 0];
  for (const [b, textRow] of textRows.entries()) {
    if (b > 0 && ruled[b]) [strips, rowsInStrip] = [strips + 1, 0];
    if ((isValued ? hasValues(textRow) : opensRow(textRow)) && ++rowsInStrip > 1 && hasKey(textRow)) crowded++;
  }
  return strips > 1 && crowded < (isValued ? 0.5 : 1) * strips;
}

/** Each row has one text row of values, and starts at the widest gap since the one before. */
function gapAboveValues(textRows: readonly PlacedRow[], gaps: number[]): number {
  const anchors = [...textRows.keys()].filter((b) => hasValues(textRows[b]));
  return quantile(
    anchors.slice(1).map((b, i) => quantile(gaps.slice(anchors[i], b), 1)),
    0.2,
  );
}

/** The narrowest gaps are those between lines, unless the text rows after them are whole rows. */
function gapAboveText(textRows: readonly PlacedRow[], gaps: number[], columnCount: number): number {
  const narrowest = quantile(
    gaps.filter((gap) => gap > OVERLAP),
    0.05,
  );
  const wide = gaps.filter((gap) => gap > narrowest + GAP_TOLERANCE);
  const close = textRows.slice(1).filter((_, i) => gaps[i] <= narrowest + GAP_TOLERANCE);
  const areRows = shareOf(close, (textRow) => textRow.entries.length === columnCount && opensRow(textRow)) > 0.8;
  return wide.length === 0 || areRows ? narrowest : quantile(wide, 0.3);
}

function habitsOf(textRows: readonly PlacedRow[], ruled: readonly boolean[], columnCount: number): Habits {
  const gaps = textRows.slice(1).map((textRow, i) => gapDown(textRows[i], textRow));
  const isValued = countOf(textRows, hasValues) > 2;
  const rowGap = isValued ? gapAboveValues(textRows, gaps) : gapAboveText(textRows, gaps, columnCount);
  return {
    hasDetails:
      isValued && countOf(textRows, isDetail) >= countOf(textRows, hasValues) && gaps.every((gap) => gap > OVERLAP),
    isRuled: isRuledByRow(textRows, ruled, isValued),
    rowGap,
    isPadded: rowGap > WIDEST_LINE_GAP || gaps.some((gap) => gap > OVERLAP && gap < rowGap - GAP_TOLERANCE),
  };
}

/** The body's text rows, row by row. `ruled[b]` says whether a rule or an edge of shading lies above text row `b`. */
export function groupRows(
  page: DrawnPage,
  textRows: readonly PlacedRow[],
  ruled: readonly boolean[],
  extents: readonly Extent[],
): PlacedRow[][] {
  const { isRuled, rowGap, isPadded, hasDetails } = habitsOf(textRows, ruled, extents.length);
  const rows: PlacedRow[][] = [];
  // The first and the last line of each cell of the open row.
  const firsts = new Map<number, Line>();
  const lasts = new Map<number, Line>();
  const stacksOf = ({ entries }: PlacedRow): Stacked[] => {
    const stacks: Stacked[] = [];
    for (const { line: below, left: column } of entries) {
      const above = lasts.get(column);
      if (!above) continue;
      const [tagAbove, tagBelow] = [cellTagOf(page, above), cellTagOf(page, below)];
      const isOneCell = tagAbove === undefined || tagBelow === undefined ? undefined : tagAbove === tagBelow;
      const areValues = areTwoValues(above.text, below.text);
      const isFull = !isValue(above.text) && isFullBefore(above, below, extents[column].x1 - extents[column].x0);
      const goesOn = !areValues && readsOn(above, below);
      const isInSentence = goesOn && startsLowerCase(below.text) && !startsLowerCase(firsts.get(column)?.text ?? '');
      stacks.push({
        above,
        below,
        column,
        areValues,
        isFull,
        goesOn,
        isInSentence: isInSentence && above.text.includes(' '),
        isOneCell,
      });
    }
    return stacks;
  };
  const startsRow = (textRow: PlacedRow, b: number): boolean => {
    const stacked = stacksOf(textRow);
    const level = textRows.slice(b + 1, b + 3).filter((other) => other.y0 < textRow.y1 - 0.1 * textRow.size);
    const step: Step = {
      isRuled,
      rowGap,
      isPadded,
      hasDetails,
      textRow,
      next: textRows[b + 1],
      gap: gapDown(textRows[b - 1], textRow),
      stacked,
      beside: level.length ? stacked.concat(level.flatMap(stacksOf)) : stacked,
      key: stacked[0]?.column === 0 ? stacked[0] : undefined,
      filled: lasts.size,
    };
    return NEW_ROW_CLUES.score(step) > 0;
  };
  for (const [b, textRow] of textRows.entries()) {
    if (b === 0 || ruled[b] || startsRow(textRow, b)) {
      rows.push([]);
      firsts.clear();
      lasts.clear();
    }
    rows[rows.length - 1].push(textRow);
    for (const { line, left } of textRow.entries) {
      if (!lasts.has(left)) firsts.set(left, line);
      lasts.set(left, line);
    }
  }
  return rows;
}
