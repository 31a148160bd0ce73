import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { flatMap } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { DrawnPages } from '../body-style.js';
import { furniture, mayBeFurniture } from './furniture/decision.js';
import { type Edge, type MarginRow, marginRows } from './furniture/margin-rows.js';
import { countCopies, findSeries } from './furniture/recurrence.js';
import { labelSideMargins } from './furniture/side-margins.js';
import { freeTableEnd } from './furniture/table-ends.js';

interface Search {
  bodySize: number;
  headingSize: number;
  /** Share of the page's height. */
  margin: number;
  copies: Map<DrawnPage, number>;
}

/** Percent of the page's height. With this margin or more, a page's last two rows are searched wherever they stand. */
const USUAL_MARGIN = 30;
/** How many pages before a page, and how many after it, it is compared with. */
const PAGES_COMPARED = 8;
/** Rows whose middles are this near are at one height. */
const SAME_HEIGHT_POINTS = 6;
/** Passes over the pages: a line may be labelled because its neighbours were in the pass before. */
const ROUNDS = 2;

const middleOf = ({ near, far }: MarginRow): number => (near + far) / 2;

/** The rows of the other pages nearby that stand at the height of this one. */
function rowsAtHeightOf(row: MarginRow, nearby: MarginRow[][]): MarginRow[] {
  const middle = middleOf(row);
  const found: MarginRow[] = [];
  for (const rows of nearby) {
    for (const other of rows) {
      if (other.page === row.page || other.near > middle + SAME_HEIGHT_POINTS) break;
      if (Math.abs(middleOf(other) - middle) <= SAME_HEIGHT_POINTS) found.push(other);
    }
  }
  return found;
}

/** Labels what is proved to be furniture among the rows of one page's edge. `nearby` has those of the pages around. */
function labelRows(rows: MarginRow[], nearby: MarginRow[][], { bodySize, headingSize }: Search): void {
  const pagesNearby = nearby.length;
  let isOutermost = true;
  for (const row of rows) {
    let sameHeight: MarginRow[] | undefined;
    for (const entry of row.items) {
      if (!mayBeFurniture(entry, isOutermost)) continue;
      const { item, box, text, series } = entry;
      sameHeight ??= rowsAtHeightOf(row, nearby);
      const candidate = { item, box, text, row, series, bodySize, headingSize, pagesNearby, sameHeight, isOutermost };
      if (furniture.accepts(candidate)) item.layer = row.edge;
    }
    isOutermost &&= row.items.every(({ item }) => item.layer !== 'body');
  }
}

function labelEdge(pages: DrawnPage[], edge: Edge, search: Search): void {
  const isSearched = (row: MarginRow): boolean =>
    row.far <= search.margin * row.page.height ||
    (edge === 'footer' && !row.outer?.outer && search.margin >= USUAL_MARGIN / 100);
  const byPage = pages.map((page) => marginRows(page, edge, search.bodySize).filter(isSearched));
  findSeries(
    flatMap(byPage, (rows) => rows),
    search.copies,
  );
  const nearby = (p: number): MarginRow[][] => byPage.slice(Math.max(0, p - PAGES_COMPARED), p + PAGES_COMPARED + 1);
  for (let round = 0; round < ROUNDS; round++) {
    for (let p = 0; p < pages.length; p++) labelRows(byPage[p], nearby(p), search);
  }
  for (let p = 0; p < pages.length; p++) {
    for (const table of pages[p].content.tables) freeTableEnd(pages[p], table, edge, nearby(p));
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
      .default(USUAL_MARGIN)
      .describe("How much of the page's height is searched at each edge."),
    similaritySizePercentage: z
      .number()
      .min(0)
      .max(100)
      .default(10)
      .describe('How much larger than the body a header may be before it looks like a heading.'),
  }),
  run(document, { ignorePages, maxMarginPercentage, similaritySizePercentage }) {
    const drawn = new DrawnPages(document);
    const pages = drawn.all.filter((page) => !ignorePages.includes(page.number));
    const search = {
      bodySize: drawn.bodySize,
      margin: maxMarginPercentage / 100,
      headingSize: (1 + similaritySizePercentage / 100) * drawn.bodySize,
      copies: countCopies(pages),
    };
    labelEdge(pages, 'header', search);
    labelEdge(pages, 'footer', search);
    labelSideMargins(pages);
  },
});
