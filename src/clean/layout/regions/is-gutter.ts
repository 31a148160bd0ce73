// Before tables are found: tells the gutters between a page's columns and boxes from the gaps between
// a table's columns.
import { defineDecision, ramp } from '../../../model/decision.js';
import { type Box, overlapX, union, widthOf } from '../../../model/geometry.js';
import { countOf, quantile, shareOf } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { endsUnspaced } from '../../../model/text.js';
import { isValue } from '../../../text/cell-values.js';
import { tagRoleOf } from '../../line-shape.js';
import { runsOn } from '../../tables/line-pairs.js';
import weights from '../weights.json' with { type: 'json' };
import type { Gutter, Placed } from './gutters.js';
import {
  areDrawnApart,
  hasBullets,
  hasOwnFrame,
  indexAtBaseline,
  isWrapped,
  NEAR_BASELINE,
  paragraphStartsOf,
  type Side,
  type Sides,
  sharedBaselines,
  sidesOf,
} from './sides.js';

/** A side, with the running text that borders the gap. */
interface TextSide extends Side {
  /** The lines next to the gap, less those of a further column that show between the rows of this one. */
  bordering: Line[];
  /** For each of those, whether the one above runs on into it. */
  continues: boolean[];
  /** The full lines of running text among them, and the width of their column. */
  running: Line[];
  width: number;
}

export interface ColumnGap extends Sides {
  gutter: Gutter<Placed & { line: Line }>;
  left: TextSide;
  right: TextSide;
  size: number;
  /** The horizontal rules in and around its rows. */
  rules: Box[];
  /** Whether other pages have a sure gutter here. */
  isUsual: boolean;
  /** How many texts start on one baseline on both sides, if most do. */
  sharedStarts: number;
  /** How many equal rules cross the page here, if the gap lies in a low strip between two of them. */
  enclosingRules: number;
  isDrawnApart: boolean;
}

const PROSE_LINES = 3;
const LONG_PROSE_LINES = 6;
const MOST_LINES_IN_CELL = 14;
/** The first rows, in which a table's header may stand. */
const HEADER_DEPTH = 4;
/** How far prose may stand back from a gutter: in font sizes, or as a share of its width. */
const BORDER_SIZES = 4;
const BORDER_SHARE = 0.25;
// In font sizes.
const SAME_START = 0.8;
const RULE_REACH = 1.5;
/** The ends of two equal rules differ by less than this. */
const SAME_END_POINTS = 2;

/** Quantiles of a side's line widths: how far from the gap its lines may lie, and the width of its column. */
const WIDTH_QUANTILE = { reach: 0.9, column: 0.85 };
/** Shares of a side's lines or rows. */
const SHARE = { many: 0.4, majority: 0.6, most: 0.7, bulk: 0.8, nearlyAll: 0.85 };
/** In a table's header. */
const FEWEST_TITLES = 3;

/** Finds the running text on one side of a gap, whose edge on that side is at `edge`. */
function withText({ rows, near, box, size }: Side, edge: number, isLeft: boolean): TextSide {
  const distance = (line: Line): number => (isLeft ? edge - line.x1 : line.x0 - edge);
  let least = Number.POSITIVE_INFINITY;
  for (const line of near) least = Math.min(least, distance(line));
  const widths = near.map(widthOf);
  const reach = quantile(widths, WIDTH_QUANTILE.reach);
  const bordering = near.filter((line) => distance(line) <= least + reach);
  const width = quantile(bordering.length < near.length ? bordering.map(widthOf) : widths, WIDTH_QUANTILE.column);
  const continues = [false];
  const running: Line[] = [];
  for (let k = 1; k < bordering.length; k++) {
    const line = bordering[k - 1];
    continues.push(runsOn(line, bordering[k], width));
    if (continues[k] && distance(line) < least + Math.max(BORDER_SIZES * line.size, BORDER_SHARE * width))
      running.push(line);
  }
  // Chinese labels are often equally long, but have no punctuation.
  const areLabels = shareOf(running, ({ text }) => endsUnspaced(text) && !/[，。；,]/.test(text)) > SHARE.most;
  return { rows, near, box, size, bordering, continues, running: areLabels ? [] : running, width };
}

function countSharedStarts(left: TextSide, right: TextSide): number {
  const sparse = left.bordering.length <= right.bordering.length ? left : right;
  const dense = sparse === left ? right : left;
  const starts = paragraphStartsOf(sparse.bordering);
  let others: Line[] | undefined;
  const shared = countOf(starts, (line) => {
    const peer = indexAtBaseline(line, dense.bordering);
    if (peer >= 0 && !dense.continues[peer]) return true;
    others ??= paragraphStartsOf(dense.bordering);
    return indexAtBaseline(line, others, SAME_START) >= 0;
  });
  return shared >= SHARE.most * starts.length ? shared : 0;
}

function countEnclosingRules(rules: readonly Box[], gutter: Box): number {
  const across = rules.filter((rule) => rule.x0 < gutter.x0 && rule.x1 > gutter.x1);
  const top = across.findLast((rule) => rule.y0 < gutter.y0 + SAME_END_POINTS);
  const bottom = across.find((rule) => rule.y0 > gutter.y1 - SAME_END_POINTS);
  if (!top || !bottom || bottom.y0 - top.y0 >= widthOf(top)) return 0;
  const isEqual = (rule: Box): boolean => Math.abs(rule.x0 - top.x0) + Math.abs(rule.x1 - top.x1) < 2 * SAME_END_POINTS;
  return isEqual(bottom) ? countOf(across, isEqual) : 0;
}

/** Measures a gap and the text on both its sides, for `isGutter`. */
export function gapAt(
  page: DrawnPage,
  gutter: Gutter<Placed & { line: Line }>,
  allRules: readonly Box[],
  isUsual: boolean,
): ColumnGap {
  const sides = sidesOf(
    page,
    gutter.left.map(({ line }) => line),
    gutter.right.map(({ line }) => line),
  );
  const left = withText(sides.left, gutter.x0, true);
  const right = withText(sides.right, gutter.x1, false);
  const size = Math.max(left.size, right.size);
  const rules = allRules.filter(({ y0 }) => y0 > gutter.y0 - RULE_REACH * size && y0 < gutter.y1 + RULE_REACH * size);
  const sharedStarts = countSharedStarts(left, right);
  const enclosingRules = countEnclosingRules(allRules, gutter);
  // The cells of one row are drawn one after another too.
  const mayBeOneRow = enclosingRules > 1 && Math.max(left.rows.length, right.rows.length) <= MOST_LINES_IN_CELL;
  const isDrawnApart = !mayBeOneRow && areDrawnApart(sides);
  return { page, gutter, left, right, size, rules, isUsual, sharedStarts, enclosingRules, isDrawnApart };
}

const hasRunningText = (side: TextSide): boolean => side.running.length >= PROSE_LINES;

const hasLongParagraphs = ({ running, bordering }: TextSide): boolean =>
  running.length >= 2 * LONG_PROSE_LINES &&
  running.length >= (LONG_PROSE_LINES * paragraphStartsOf(bordering).length) / 2;

const isTaggedAsCells = (page: DrawnPage, { near }: Side): boolean =>
  page.content.tags.length > 0 && shareOf(near, (line) => /^T[DH]$/.test(tagRoleOf(page, line) ?? '')) > SHARE.bulk;

const hasColumns = ({ rows }: Side): boolean => shareOf(rows, (row) => row.length > 1) > SHARE.many;

/** Whether a side with several columns has rules as wide as itself, which stop at the gap. */
function hasOwnRules({ rules, gutter, size }: ColumnGap, side: Side): boolean {
  const isOwn = ({ x0, x1 }: Box): boolean =>
    x0 < side.box.x0 + size && x1 > side.box.x1 - size && (x1 < gutter.x1 || x0 > gutter.x0);
  return rules.some(isOwn) && hasColumns(side);
}

/** Whether a side has running text or rules of its own. Between most columns of a table, neither side has. */
const mayStandAlone = (gap: ColumnGap, side: TextSide): boolean => hasRunningText(side) || hasOwnRules(gap, side);

/** Whether one of the first rows is three or more bold titles, on both sides of the gap. */
function hasHeaderAcross({ left, right }: ColumnGap): boolean {
  return left.rows.slice(0, HEADER_DEPTH).some((row) => {
    if (!row[0].bold) return false;
    const rest = right.rows[indexAtBaseline(row[0], right.near)] ?? [];
    const titles = [...row, ...rest];
    const areTitles = titles.every(({ bold, text }) => bold && /^\p{L}/u.test(text));
    return rest.length > 0 && titles.length >= FEWEST_TITLES && areTitles && row[0].text !== rest[0].text;
  });
}

/** Whether the row just over the gap, beyond a rule, has three or more titles and the same gap. */
function isUnderHeader({ gutter, size }: ColumnGap): boolean {
  if (gutter.above.length < FEWEST_TITLES) return false;
  const { x0, x1, y1 } = union(gutter.above);
  const keepsGap = gutter.above.every((title) => title.x1 < gutter.x1 || title.x0 > gutter.x0);
  return gutter.y0 - y1 <= RULE_REACH * size && x0 < gutter.x0 && x1 > gutter.x1 && keepsGap;
}

/** Whether the gap parts a few lines of titles, with values on both sides just under them. */
function isInHeader({ gutter, left, right, size }: ColumnGap): boolean {
  if (Math.max(left.rows.length, right.rows.length) > LONG_PROSE_LINES || hasRunningText(right)) return false;
  const values = gutter.below.filter(({ line, y0 }) => y0 < gutter.y1 + HEADER_DEPTH * size && isValue(line.text));
  return values.length > 1 && values.some((value) => overlapX(value, right.box) > -size);
}

/** Whether a side makes sense without the other: a table with its own row labels, wrapped text, or a list. */
const standsAlone = (gap: ColumnGap, side: Side): boolean =>
  side.rows.length > 1 &&
  (hasColumns(side)
    ? shareOf(side.rows, (row) => !isValue(row[0].text)) > SHARE.most
    : isWrapped(side) || hasBullets(gap, side));

export const isGutter = defineDecision({
  id: 'gutter',
  ...weights.gutter,
  locate: ({ page, gutter, left, right }: ColumnGap) => ({
    page: page.number,
    box: gutter,
    text: `${left.near[0].text} | ${right.near[0].text}`,
  }),
  rejectIf: {
    nothingStandsAlone: (gap) =>
      !gap.isUsual && !gap.isDrawnApart && !mayStandAlone(gap, gap.left) && !mayStandAlone(gap, gap.right),
    inHeader: isInHeader,
    firstRowOfTable: (gap) => gap.enclosingRules > 1 && isUnderHeader(gap),
  },
  features: {
    usualGutter: (gap) => gap.isUsual,
    proseOnOneSide: ({ left, right }) => hasRunningText(left) || hasRunningText(right),
    proseOnBothSides: ({ left, right }) => hasRunningText(left) && hasRunningText(right),
    equalColumnsOfProse: ({ left, right, size }) =>
      hasRunningText(left) && hasRunningText(right) && Math.abs(left.width - right.width) < size,
    longParagraphsOnBothSides: ({ left, right }) => hasLongParagraphs(left) && hasLongParagraphs(right),
    bulletsOnBothSides: (gap) => gap.isDrawnApart && hasBullets(gap, gap.left) && hasBullets(gap, gap.right),
    drawnApart: (gap) => gap.isDrawnApart && sharedBaselines(gap, NEAR_BASELINE) < SHARE.nearlyAll,
    boxesDrawnApart: (gap) => gap.isDrawnApart && standsAlone(gap, gap.left) && standsAlone(gap, gap.right),
    ownFrame: (gap) => gap.isDrawnApart && hasOwnFrame(gap),
    baselinesDiffer: (gap) => sharedBaselines(gap) < SHARE.many,
    ownRules: (gap) => (Number(hasOwnRules(gap, gap.left)) + Number(hasOwnRules(gap, gap.right))) / 2,
    textsStartTogether: (gap) => gap.sharedStarts >= 2,
    manyTextsStartTogether: (gap) => ramp(gap.sharedStarts, 4, 5),
    rowsRunAcross: (gap) =>
      !hasRunningText(gap.left) && !hasRunningText(gap.right) && sharedBaselines(gap) > SHARE.nearlyAll,
    betweenTwoRules: (gap) => gap.enclosingRules > 1,
    valuesBesideLabels: (gap) =>
      shareOf(gap.right.rows, (row) => row.every((line) => isValue(line.text))) > SHARE.majority &&
      sharedBaselines(gap, NEAR_BASELINE) > SHARE.most,
    headerRunsAcross: hasHeaderAcross,
    underHeader: isUnderHeader,
    taggedAsCells: ({ page, left, right }) => isTaggedAsCells(page, left) && isTaggedAsCells(page, right),
  },
});
