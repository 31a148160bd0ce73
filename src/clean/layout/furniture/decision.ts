// Whether a line in the margin is a header or footer. It stays in the body unless one of the `acceptIf` guards holds.
import { defineDecision } from '../../../model/decision.js';
import { overlapX } from '../../../model/geometry.js';
import { countOf, flatMap, shareOf } from '../../../model/numbers.js';
import { isLine, type Line } from '../../../model/page.js';
import { WordFlag } from '../../../model/words.js';
import { isCaptionStart, isNoteStart } from '../../../text/captions.js';
import { isContinuationNote } from '../../../text/continued.js';
import { holdsPageNumber, isPageNumber } from '../../../text/page-numbers.js';
import { sameSize } from '../../body-style.js';
import { widestGap } from '../../line-shape.js';
import { isSlide } from '../../page-style.js';
import { gapAfter, isSetOff, isTableRow, standsClear, WHOLLY_RECURRING } from './clearance.js';
import type { MarginItem, MarginRow } from './margin-rows.js';

/** A line or table in the margin, with what the pages nearby show at its height. */
export interface FurnitureCandidate extends MarginItem {
  bodySize: number;
  /** Text larger than this, in points, looks like a heading. */
  headingSize: number;
  /** The number of pages nearby, this one among them, and their other rows at this height. */
  pagesNearby: number;
  sameHeight: MarginRow[];
  /** Whether all that stands between it and the page's edge is furniture. */
  isOutermost: boolean;
}

// Shares of the page's height.
const OUTER_MARGIN = 0.075;
const INNER_MARGIN = 0.14;
const DEEPEST_MARGIN = 0.5;
const SLIDE_TITLE_ZONE = 0.3;
// In sizes of the body's font.
const CLEAR_GAP = 1;
const SMALL = 0.95;
const TINY = 0.72;
const TITLE_SIZE = 1.8;
const ALIGNED = 0.5;
/** A page number is set off from the words beside or over it by this much. */
const NUMBER_GAP = 0.8;
/** On fewer pages than this, text may recur at one height by chance. */
const BEYOND_CHANCE = 3;
const ALMOST_ALL = 0.7;
/** A running line has a left, a middle and a right part. */
const MOST_RUNNING_ITEMS = 3;
/** The pages of a series that are looked at for its clearance. */
const MOST_SAMPLES = 12;

/** A height belongs to the body if fewer than this share of the rows there recur. */
const LEAST_RUNNING_ROWS = 0.4;
/** The share of the pages nearby that must have running text, or furniture in this style, at one height. */
const LEAST_PAGES = 1 / 3;
/** More than this share of the rows at one height must be furniture for a line that stands once to count as such. */
const LEAST_ALIKE_ROWS = 0.6;

const isLabelled = ({ item }: MarginItem): boolean => item.layer !== 'body';
const isRunning = (row: MarginRow): boolean => row.recurring > 0;
const lineOf = ({ item }: MarginItem): Line | undefined => (isLine(item) ? item : undefined);
const sizeOf = (entry: MarginItem): number => lineOf(entry)?.size ?? entry.row.size;
const isWithin = ({ row }: MarginItem, share: number): boolean => row.near < share * row.page.height;
const isSmall = (c: FurnitureCandidate): boolean => sizeOf(c) < SMALL * c.bodySize;
const isWellClear = ({ row, bodySize }: FurnitureCandidate): boolean =>
  gapAfter(row) >= CLEAR_GAP * bodySize && isSetOff(row, bodySize);
const showsPageNumber = ({ text }: MarginItem): boolean => isPageNumber(text) || holdsPageNumber(text);
const looksLikeHeading = (c: FurnitureCandidate): boolean =>
  sizeOf(c) > c.headingSize || (lineOf(c)?.bold === true && !isSmall(c));

/** Whether the rows at this height, on the pages nearby, are mostly the body's. */
function isAtHeightOfBody({ sameHeight, bodySize }: FurnitureCandidate): boolean {
  const isBody = (row: MarginRow): boolean =>
    isTableRow(row, bodySize) ||
    (isRunning(row) ? row.recurring < 0.5 && !standsClear(row, bodySize) : gapAfter(row) < CLEAR_GAP * bodySize);
  return (
    sameHeight.length > 1 && (shareOf(sameHeight, isRunning) < LEAST_RUNNING_ROWS || shareOf(sameHeight, isBody) > 0.5)
  );
}

/** Whether it stands after the gap that would end a header or footer. */
const isPastGap = (c: FurnitureCandidate): boolean =>
  c.row.outer !== undefined && gapAfter(c.row.outer) >= CLEAR_GAP * c.bodySize && !isWithin(c, OUTER_MARGIN);

function isOnMostPages({ series, sameHeight, pagesNearby }: FurnitureCandidate): boolean {
  const count = 1 + countOf(sameHeight, ({ items }) => items.some((item) => item.series === series));
  return series !== undefined && count >= pagesNearby / 2;
}

/** Whether it stands on enough pages to be furniture even with body text between it and the page's edge. */
const recursThroughout = (c: FurnitureCandidate): boolean =>
  (c.series?.pageCount ?? 0) >= BEYOND_CHANCE && isWithin(c, INNER_MARGIN) && isOnMostPages(c);

/** Whether it recurs, at a height where enough of the pages nearby have running text to rule out chance. */
function recurs(c: FurnitureCandidate): boolean {
  if (!c.series || isAtHeightOfBody(c)) return false;
  const { row } = c;
  // The body has its own stock phrases, so there text must recur on most pages.
  if (isPastGap(c)) return isOnMostPages(c);
  if (row.far < OUTER_MARGIN * row.page.height) return true;
  if (!isWithin(c, DEEPEST_MARGIN)) return false;
  const running = 1 + countOf(c.sameHeight, isRunning);
  return running >= LEAST_PAGES * c.pagesNearby || (isWithin(c, INNER_MARGIN) && running >= BEYOND_CHANCE);
}

/** Whether it is set off from the body, on this page or on half of those where it recurs. */
function seriesStandsClear({ row, series, bodySize }: FurnitureCandidate): boolean {
  if (standsClear(row, bodySize)) return true;
  return shareOf(series?.items.slice(0, MOST_SAMPLES) ?? [], (each) => standsClear(each.row, bodySize)) >= 0.5;
}

/** Whether it stands on most pages, with nothing of the next row over or under it. */
function isInCorner(c: FurnitureCandidate): boolean {
  let next = c.row.inner;
  while (next && next.recurring > 0.5 && next.size < SMALL * c.bodySize) next = next.inner;
  return (
    recursThroughout(c) && c.row.items.length < 3 && (next?.items ?? []).every(({ box }) => overlapX(c.box, box) < 0)
  );
}

/** Whether it begins at the left edge of the next row, as a heading does over its passage. */
function opensPassage({ row, box, bodySize }: FurnitureCandidate): boolean {
  if (row.edge !== 'header' || !row.inner) return false;
  const isFlush = (next?: MarginRow): boolean =>
    next?.items.some((each) => Math.abs(each.box.x0 - box.x0) < ALIGNED * bodySize) ?? false;
  return isFlush(row.inner) || isFlush(row.inner.inner);
}

/** Whether it is a heading whose number only happens to rise with the pages, as "Question 3" on the third page. */
function isNumberedHeading(c: FurnitureCandidate): boolean {
  const line = lineOf(c);
  if (!line || !c.series?.hasCounter || c.row.edge !== 'header' || showsPageNumber(c) || isSmall(c)) return false;
  // A journal's pages may run to five digits.
  if (/^\d+$/.test(c.text) && c.row.items.some(isLabelled)) return false;
  if (widestGap(c.row.page, line) > NUMBER_GAP && !/^\d/.test(c.text)) return false;
  return looksLikeHeading(c) || (opensPassage(c) && c.row.items.length === 1);
}

/** Whether it is a heading close over its passage, or a large title on the first page that has it. */
function isHeading(c: FurnitureCandidate): boolean {
  if (c.row.edge !== 'header' || !looksLikeHeading(c) || showsPageNumber(c)) return false;
  if (sizeOf(c) > TITLE_SIZE * c.bodySize && c.series?.items.every(({ row }) => row.page.number >= c.row.page.number))
    return true;
  const isClose = gapAfter(c.row) < CLEAR_GAP * c.bodySize && (c.row.inner ?? c.row).recurring < 0.5;
  return isClose && opensPassage(c) && !isWithin(c, OUTER_MARGIN / 2) && c.row.items.length === 1;
}

/** Whether it is the largest text at the top of a slide, and no banner that all slides have over their titles. */
function isSlideTitle(c: FurnitureCandidate): boolean {
  if (c.row.edge !== 'header' || !isSlide(c.row.page) || isSmall(c) || isPageNumber(c.text)) return false;
  let first = c.row;
  while (first.outer) first = first.outer;
  const isBanner = (c.series?.pageCount ?? 0) >= Math.max(c.pagesNearby, BEYOND_CHANCE) && !opensPassage(c);
  for (let row: MarginRow | undefined = first; row && row.near < SLIDE_TITLE_ZONE * row.page.height; row = row.inner) {
    const outranks = (other: MarginItem): boolean =>
      (sizeOf(other) > sizeOf(c) && !sameSize(sizeOf(other), sizeOf(c))) ||
      (isBanner && other.series !== c.series && sizeOf(other) > c.headingSize);
    if (row.items.some((other) => other.item !== c.item && outranks(other))) return false;
  }
  return true;
}

function isArtifact(c: FurnitureCandidate): boolean {
  const line = lineOf(c);
  return line !== undefined && (c.row.page.content.words.flags[line.words[0]] & WordFlag.artifact) !== 0;
}

/** Whether this and the rows after it are small print in the outer margin, with a clear gap after the last. */
function isInMasthead({ row, bodySize }: Pick<FurnitureCandidate, 'row' | 'bodySize'>): boolean {
  const isSmallPrint = (each: MarginRow): boolean =>
    each.far < OUTER_MARGIN * each.page.height && each.size < SMALL * bodySize;
  let last = row;
  while (last.inner && isSmallPrint(last.inner)) last = last.inner;
  return isSmallPrint(row) && gapAfter(last) >= CLEAR_GAP * bodySize;
}

/** Whether the row is small print in the outer margin that is parted from the body, or tiny and clear of the next row. */
const isMarginPrint = (row: MarginRow, bodySize: number): boolean =>
  isInMasthead({ row, bodySize }) ||
  (row.far < OUTER_MARGIN * row.page.height && row.size < TINY * bodySize && gapAfter(row) >= row.size);

/** Whether it is small print over the body, as almost all pages nearby have in its place, whatever their words. */
function namesSection(c: FurnitureCandidate): boolean {
  if (c.row.edge !== 'header' || !c.isOutermost || !isLine(c.item) || !isMarginPrint(c.row, c.bodySize)) return false;
  const alike = countOf(c.sameHeight, (row) => sameSize(row.size, c.row.size) && isMarginPrint(row, c.bodySize));
  return 1 + alike >= Math.max(BEYOND_CHANCE, ALMOST_ALL * c.pagesNearby);
}

/** Whether its series is furniture already on several of the pages nearby, and on most of those that have it. */
function isFurnitureNearby(c: FurnitureCandidate): boolean {
  if (!c.series) return false;
  // A footer may follow the text, and so stand higher on a short page.
  const followsText = c.row.edge === 'footer' && !c.row.outer && !isWithin(c, INNER_MARGIN);
  if (!followsText && !isWithin(c, INNER_MARGIN)) return false;
  const copies = followsText
    ? c.series.items.slice(0, MOST_SAMPLES)
    : flatMap(c.sameHeight, ({ items }) => items.filter((item) => item.series === c.series));
  return countOf(copies, isLabelled) > Math.max(1, copies.length / 2);
}

/** Whether all that a page holds is its number and one line beside that. */
const headsEmptyPage = ({ inner, outer, items }: MarginRow): boolean =>
  !inner && !outer && items.length === 2 && items.some((item) => isLabelled(item) && isPageNumber(item.text));

/**
 * Whether a line that does not recur is placed like a running head that names its section: outermost
 * and well clear.
 */
const mayBeRunningHead = (c: FurnitureCandidate): boolean =>
  c.isOutermost &&
  isLine(c.item) &&
  (c.row.inner !== undefined || headsEmptyPage(c.row)) &&
  isWithin(c, INNER_MARGIN) &&
  (isWellClear(c) || isInMasthead(c)) &&
  !isAtHeightOfBody(c);

const hasStyleOf = (c: FurnitureCandidate, other: MarginItem): boolean =>
  sameSize(sizeOf(c), sizeOf(other)) && lineOf(c)?.bold === lineOf(other)?.bold;

/** Whether its row already has furniture. A line that looks like a heading must also share that furniture's style. */
function isBesideFurniture(c: FurnitureCandidate): boolean {
  const others = c.row.items.filter((other) => other.item !== c.item && isLabelled(other));
  if (isSlide(c.row.page) && c.row.edge === 'header' && !isSmall(c)) return false;
  if (!looksLikeHeading(c) || c.row.edge === 'footer') return others.length > 0;
  return sizeOf(c) <= c.headingSize && others.some((other) => hasStyleOf(c, other));
}

/** Whether the pages nearby mostly have furniture in its style at its height. */
function takesPlaceOfFurniture(c: FurnitureCandidate): boolean {
  const isAlike = (other: MarginItem): boolean =>
    isLabelled(other) && (isSmall(c) || (hasStyleOf(c, other) && !isPageNumber(other.text)));
  const alike = countOf(c.sameHeight, (row) => row.items.some(isAlike));
  return alike >= Math.max(1, LEAST_PAGES * (c.pagesNearby - 1)) && alike > LEAST_ALIKE_ROWS * c.sameHeight.length;
}

/** Whether it is a page number by its form and place alone, with no series to compare it with. */
function isLonePageNumber(c: FurnitureCandidate): boolean {
  if (!c.isOutermost || !showsPageNumber(c) || (c.pagesNearby === 1 && !c.row.inner) || isAtHeightOfBody(c))
    return false;
  // The ticks of an axis, or a row of numbers.
  if (countOf(c.row.items, showsPageNumber) > 2) return false;
  const isOuter = c.row.far < OUTER_MARGIN * c.row.page.height;
  const hasOddSize = sizeOf(c) > c.headingSize || sizeOf(c) < TINY * c.bodySize;
  if (!isOuter && (c.row.items.length > 2 || hasOddSize)) return false;
  const isAlone = c.row.items.length === 1 && !c.row.inner?.items.some(({ text }) => isPageNumber(text));
  const isClear = isAlone ? gapAfter(c.row) > NUMBER_GAP * c.bodySize : isWellClear(c);
  return isWithin(c, INNER_MARGIN) && (isClear || (isOuter && isSetOff(c.row, c.bodySize)));
}

/** Whether it is put to the decision at all. Most of the margin is plainly the body's: far in, or behind other text. */
export const mayBeFurniture = (entry: MarginItem, isOutermost: boolean): boolean =>
  entry.item.layer === 'body' &&
  (isOutermost
    ? entry.series !== undefined || isWithin(entry, INNER_MARGIN)
    : (entry.series?.pageCount ?? 0) >= BEYOND_CHANCE && isWithin(entry, INNER_MARGIN));

export const furniture = defineDecision({
  id: 'furniture',
  threshold: 1,
  weights: {},
  features: {},
  locate: ({ row, box, text }: FurnitureCandidate) => ({ page: row.page.number, box, text }),
  rejectIf: {
    captionOrNote: ({ text }) => isCaptionStart(text) || isContinuationNote(text) || isNoteStart(text),
    tableRow: (c) => isTableRow(c.row, c.bodySize) && !(c.row.recurring > WHOLLY_RECURRING && isFurnitureNearby(c)),
    // The labels along a chart's axis may recur in part on the next page.
    amongLabels: (c) =>
      c.row.items.length > MOST_RUNNING_ITEMS && c.row.recurring < WHOLLY_RECURRING && !isWithin(c, INNER_MARGIN),
    slideTitle: isSlideTitle,
    numberedHeading: isNumberedHeading,
    heading: isHeading,
  },
  acceptIf: {
    pageCounter: (c) =>
      c.series?.hasCounter === true &&
      isPageNumber(c.text) &&
      (recursThroughout(c) || (c.isOutermost && (c.series.pageCount >= BEYOND_CHANCE || recurs(c)))),
    recursClearOfBody: (c) =>
      recurs(c) &&
      (c.isOutermost || recursThroughout(c)) &&
      (seriesStandsClear(c) || isMarginPrint(c.row, c.bodySize) || isInCorner(c)),
    artifact: (c) =>
      c.isOutermost &&
      !isPastGap(c) &&
      isArtifact(c) &&
      (recurs(c) || isInMasthead(c) || (isWithin(c, INNER_MARGIN) && standsClear(c.row, c.bodySize))),
    lastLineOfEachPage: (c) =>
      c.row.edge === 'footer' &&
      !c.row.outer &&
      (c.series?.pageCount ?? 0) >= Math.max(BEYOND_CHANCE, ALMOST_ALL * c.pagesNearby) &&
      /\d/.test(c.text) &&
      !looksLikeHeading(c) &&
      (isSmall(c) || c.series?.hasCounter === true) &&
      isWellClear(c),
    furnitureNearby: isFurnitureNearby,
    namesSection,
    lonePageNumber: isLonePageNumber,
    besideFurniture: (c) => mayBeRunningHead(c) && isBesideFurniture(c),
    inPlaceOfFurniture: (c) => mayBeRunningHead(c) && takesPlaceOfFurniture(c),
  },
});
