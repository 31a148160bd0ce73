import { z } from 'zod';
import { defineDecision } from '../../model/decision.js';
import { overlapX, widthOf } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf, groupBy, shareOf } from '../../model/numbers.js';
import { type DrawnPage, isLine } from '../../model/page.js';
import { SLANTED, WordFlag } from '../../model/words.js';
import { isCaptionStart } from '../../text/captions.js';
import { isContinuationNote } from '../../text/continued.js';
import { isPageNumber } from '../../text/page-numbers.js';
import { endsSentence } from '../../text/sentences.js';
import { DrawnPages, sameSize } from '../body-style.js';
import { countCopies, countRepeats, type Edge, type MarginItem, type MarginRow, marginRows } from './margin-rows.js';
import weights from './weights.json' with { type: 'json' };

/** A row, with what the other pages show at its height. */
interface Candidate {
  row: MarginRow;
  bodySize: number;
  /** Share of its text that comes back on other pages. */
  repeated: number;
  /** How many other pages have a row at this height, and how many of those rows come back. */
  neighbours: number;
  runningNeighbours: number;
  /** Whether the pages nearby have body text there: one part of a long report begins where another has its header. */
  isLevelWithBody: boolean;
  /** The space between it and the body, in body sizes: the widest after it or the running rows that follow it. */
  clearance: number;
  pageCount: number;
  /** How much larger than the body its text may be. */
  sizeTolerance: number;
}

interface Search {
  bodySize: number;
  /** Share of the page's height. */
  margin: number;
  sizeTolerance: number;
  copies: Map<DrawnPage, number>;
}

const ENOUGH = 4;
// Shares of the page's height.
const OUTER_MARGIN = 0.075;
const INNER_MARGIN = 0.14;
/** Share of the page's width within which turned text is in the side margin. */
const SIDE_MARGIN = 0.08;
/** In body sizes. */
const CLEAR_GAP = 1.1;
const SMALL = 0.95;
const SLOT_POINTS = 4;
/** Fewer rows than this may come back at one height by chance. */
const BEYOND_CHANCE = 6;
/** On each side of a page. */
const PAGES_COMPARED = 8;
/** A line that stands once, and is this many times the size of the running text beside it, is the body's. */
const OVERRUN_SIZE = 1.4;
const NUMBER_BESIDE_TEXT = /^\d{1,4}\s*[|/·•]\s|\s[|/·•]\s*\d{1,4}$|\bpage \d+(?: of \d+)?$/i;

const some = (row: MarginRow, test: (text: string) => boolean): boolean => row.items.some(({ text }) => test(text));

function isArtifact({ page, items }: MarginRow): boolean {
  return items.every(({ item }) => isLine(item) && page.content.words.flags[item.words[0]] & WordFlag.artifact);
}

/** Cells over the cells of the next row: a table's header comes back on every page, too. */
function headsColumns({ items, inner }: MarginRow): boolean {
  if (items.length < 3 || !inner || inner.items.length < 3) return false;
  return countOf(items, ({ box }) => countOf(inner.items, (below) => overlapX(box, below.box) > 0) === 1) >= 3;
}

const CLUES = defineDecision({
  id: 'headerFooter',
  ...weights.headerFooter,
  locate: (_subject: Candidate) => ({}),
  features: {
    comesBack: (c) => c.repeated > 0.5,
    comesBackInPart: (c) => c.repeated > 0 && c.repeated <= 0.5,
    atTheHeightOfRunningRows: (c) =>
      c.runningNeighbours > 0.6 * c.neighbours &&
      (c.repeated > 0 || c.runningNeighbours >= Math.min(BEYOND_CHANCE, (c.pageCount - 1) / 2)),
    atTheHeightOfBodyText: (c) => c.isLevelWithBody || (c.neighbours > 1 && c.runningNeighbours < 0.4 * c.neighbours),
    pageNumber: (c) => some(c.row, (text) => isPageNumber(text) || NUMBER_BESIDE_TEXT.test(text)),
    cellsThatStandOnceWellInsideThePage: ({ row, repeated, pageCount }) =>
      pageCount > 1 && repeated === 0 && row.items.length > 2 && row.far > OUTER_MARGIN * row.page.height,
    taggedAsAnArtifact: (c) => isArtifact(c.row),
    clearOfTheBody: (c) => c.clearance >= CLEAR_GAP,
    closeToTheBody: (c) => c.clearance < CLEAR_GAP / 2,
    inTheOuterMargin: (c) => c.row.far < OUTER_MARGIN * c.row.page.height,
    farFromTheEdge: (c) => c.row.near > INNER_MARGIN * c.row.page.height,
    small: (c) => c.row.size < SMALL * c.bodySize,
    large: (c) => c.row.size > (1.1 + c.sizeTolerance) * c.bodySize,
    caption: (c) => some(c.row, (text) => isCaptionStart(text) || isContinuationNote(text)),
    rowOfATable: (c) => c.clearance < 2 * CLEAR_GAP && headsColumns(c.row),
    aTableSeenOnce: (c) => c.row.items.some(({ item, repeats }) => !isLine(item) && repeats === 0),
    allThereIs: (c) => c.pageCount === 1 && !c.row.inner,
  },
});

function repeatedShare({ items }: MarginRow): number {
  const width = (list: MarginRow['items']): number => list.reduce((sum, { box }) => sum + widthOf(box), 0);
  return width(items.filter((item) => item.repeats > 0)) / (width(items) || 1);
}

function clearanceOf(row: MarginRow, bodySize: number): number {
  if (!row.inner) return Number.POSITIVE_INFINITY;
  const gap = row.inner.near - row.far;
  const runsTogether = repeatedShare(row.inner) > 0.5 && repeatedShare(row) > 0;
  const isMasthead =
    row.inner.far < OUTER_MARGIN * row.page.height && Math.max(row.size, row.inner.size) < SMALL * bodySize;
  return runsTogether || isMasthead ? Math.max(gap, clearanceOf(row.inner, bodySize)) : gap;
}

/** The last line of a note that stands at the foot of several pages. */
function endsInnerText({ edge, items, inner, far, size, page }: MarginRow): boolean {
  if (edge === 'header' || !inner || items.length > 1 || inner.items.length > 1) return false;
  const [{ box, text }] = inner.items;
  const isWrapped = widthOf(box) > page.width / 2 && !endsSentence(text) && endsSentence(items[0].text);
  return isWrapped && sameSize(size, inner.size) && inner.near - far < (CLEAR_GAP / 2) * size;
}

function overrunsInto({ items }: MarginRow, { item, repeats }: MarginItem): boolean {
  if (repeats > 0 || !isLine(item) || isPageNumber(item.text)) return false;
  const running = items.filter((other) => other.repeats > 0);
  return (
    running.length > 0 && running.every((other) => isLine(other.item) && item.size > OVERRUN_SIZE * other.item.size)
  );
}

/** Labels the rows of one edge, from the edge inward, up to the first that belongs to the body. */
function labelEdge(pages: DrawnPage[], edge: Edge, { bodySize, margin, sizeTolerance, copies }: Search): void {
  const byPage = pages.map((page) => marginRows(page, edge, bodySize).filter((row) => row.far <= margin * page.height));
  const rows = byPage.flat();
  countRepeats(rows, copies);
  const slotOf = (row: MarginRow): number => Math.round((row.near + row.far) / 2 / SLOT_POINTS);
  const isRunning = (row: MarginRow): boolean => repeatedShare(row) > 0;
  const slots = new Map(
    [...groupBy(rows, slotOf)].map(([slot, all]) => [slot, { all: all.length, running: countOf(all, isRunning) }]),
  );
  const isBodyText = (row: MarginRow): boolean => !isRunning(row) && clearanceOf(row, bodySize) < CLEAR_GAP * bodySize;
  for (const [p, pageRows] of byPage.entries()) {
    const nearby = byPage.slice(Math.max(0, p - PAGES_COMPARED), p + PAGES_COMPARED + 1).flat();
    const running: MarginRow[] = [];
    for (const row of pageRows) {
      const level = nearby.filter((other) => other !== row && Math.abs(slotOf(other) - slotOf(row)) <= 1);
      const around = (count: 'all' | 'running'): number =>
        [-1, 0, 1].reduce((sum, d) => sum + (slots.get(slotOf(row) + d)?.[count] ?? 0), 0);
      const candidate: Candidate = {
        row,
        bodySize,
        repeated: repeatedShare(row),
        neighbours: around('all') - 1,
        runningNeighbours: around('running') - Number(isRunning(row)),
        isLevelWithBody: level.length > 2 && shareOf(level, isBodyText) > 0.5,
        clearance: clearanceOf(row, bodySize) / bodySize,
        pageCount: pages.length,
        sizeTolerance,
      };
      if (CLUES.score(candidate) < ENOUGH) break;
      running.push(row);
    }
    while (running.length > 0 && endsInnerText(running[running.length - 1])) running.pop();
    for (const row of running) for (const entry of row.items) if (!overrunsInto(row, entry)) entry.item.layer = edge;
  }
}

/** Turned text in a side margin, and watermarks that come back. */
function labelTurned(pages: DrawnPage[]): void {
  const turned = pages.flatMap((page) =>
    (page.content.lines ?? []).filter((line) => line.turn !== 0).map((line) => ({ page, line })),
  );
  for (const same of groupBy(turned, ({ line }) => line.text.replace(/\d+/g, '')).values()) {
    const comesBack = new Set(same.map(({ page }) => page)).size > Math.max(1, pages.length / 3);
    for (const { page, line } of same) {
      const atSide = line.x1 < SIDE_MARGIN * page.width || line.x0 > (1 - SIDE_MARGIN) * page.width;
      if (line.turn === SLANTED ? comesBack : atSide || (comesBack && page.turn)) line.layer = 'header';
    }
  }
}

export const headerFooterDetection = defineModule({
  name: 'header-footer-detection',
  description: 'Labels running headers, footers and watermarks.',
  scope: 'document',
  needs: ['lines'],
  gives: ['furniture'],
  options: z.object({
    ignorePages: z.array(z.int().min(1)).default([]).describe('Pages on which nothing is labelled.'),
    maxMarginPercentage: z
      .number()
      .min(0)
      .max(100)
      .default(30)
      .describe("How much of the page's height is searched at each edge."),
    similaritySizePercentage: z
      .number()
      .min(0)
      .max(100)
      .default(10)
      .describe('How much larger than the body a header may be before that counts against it.'),
  }),
  run(document, { ignorePages, maxMarginPercentage, similaritySizePercentage }) {
    const drawn = new DrawnPages(document);
    const pages = drawn.all.filter((page) => !ignorePages.includes(page.number));
    const search = {
      bodySize: drawn.bodySize,
      margin: maxMarginPercentage / 100,
      sizeTolerance: similaritySizePercentage / 100,
      copies: countCopies(pages),
    };
    labelEdge(pages, 'header', search);
    labelEdge(pages, 'footer', search);
    labelTurned(pages);
  },
});
