// What is measured once for all the pages of a document: the body's font size, which pages are slides, and whether
// the order of drawing can be trusted.
import { overlapX } from '../model/geometry.js';
import { addTo, groupBy, heaviest, inOrder, median } from '../model/numbers.js';
import type { DrawnPage, Line, PageStyle } from '../model/page.js';
import { isVisible } from '../model/words.js';
import { isFixedWidth } from './line-shape.js';
import { SIZE_STEPS } from './lines.js';

const USUAL_SIZE_POINTS = 10;
/** Fixed-width text is the body where there is this many times as much of it as of any other. */
const TYPEWRITTEN_RATIO = 5;
/** A line of this many font sizes or more is running text. Shorter ones, such as cells and labels, count for less. */
const PROSE_WIDTH = 16;
const NARROWEST_COLUMN = 10;

// Ratios of width to height.
const LANDSCAPE = 1.2;
const SCREEN = 4 / 3;
const WIDE_SCREEN = 1.58;
const WIDEST_SCREEN = 2.4;
const SAME_SHAPE = 0.02;
/** The most lines of its usual text that a slide's height would hold; a wide screen may be denser. */
const MOST_SLIDE_ROWS = 48;
const MOST_WIDE_SLIDE_ROWS = 90;
/** On paper-shaped pages, a slide's text is at least this large, and at most this long in font sizes. */
const SMALLEST_SLIDE_POINTS = 11.5;
const MOST_SLIDE_TEXT = 450;

const fillsColumn = (line: Line): boolean => line.turn === 0 && line.x1 - line.x0 >= NARROWEST_COLUMN * line.size;

/** A test for the lines of listings, which may outweigh a manual's prose. A typewritten document has none. */
export function listingTest(pages: readonly DrawnPage[]): (page: DrawnPage, line: Line) => boolean {
  let fixed = 0;
  let other = 0;
  for (const page of pages) {
    for (const line of page.content.lines ?? []) {
      if (isFixedWidth(page, line)) fixed += line.text.length;
      else if (line.layer === 'body') other += line.text.length;
    }
  }
  return fixed > 0 && fixed < TYPEWRITTEN_RATIO * other ? isFixedWidth : () => false;
}

/** The size of most of the running text, weighed by width so that Chinese counts as much as English. */
function bodySizeOf(pages: readonly DrawnPage[]): number {
  const isListing = listingTest(pages);
  const widths = new Map<number, number>();
  for (const page of pages) {
    for (const line of page.content.lines ?? []) {
      if (line.layer !== 'body' || line.turn !== 0 || isListing(page, line)) continue;
      const width = (line.x1 - line.x0) / line.size;
      addTo(widths, Math.round(line.size * SIZE_STEPS), width * Math.min(1, width / PROSE_WIDTH));
    }
  }
  return (heaviest(widths) || SIZE_STEPS * USUAL_SIZE_POINTS) / SIZE_STEPS;
}

/** The commonest font size among a page's words, and the length of them all in font sizes. */
function densityOf({ content: { words } }: DrawnPage): { size: number; length: number } {
  const widths = new Map<number, number>();
  let length = 0;
  for (let i = 0; i < words.count; i++) {
    if (!isVisible(words, i)) continue;
    const width = (words.x1[i] - words.x0[i]) / words.size[i];
    addTo(widths, Math.round(words.size[i]), width);
    length += width;
  }
  return { size: heaviest(widths) ?? 0, length };
}

/** Whether pages of one size are slides: they are landscape, and most have little text in large type. */
function areSlides(pages: readonly DrawnPage[]): boolean {
  const [{ width, height }] = pages;
  const shape = width / height;
  if (shape < LANDSCAPE || shape > WIDEST_SCREEN) return false;
  const densities = pages.map(densityOf).filter(({ length }) => length > 0);
  const size = median(densities.map((density) => density.size));
  if (shape > WIDE_SCREEN) return height / size <= MOST_WIDE_SLIDE_ROWS;
  const isSparse = size >= SMALLEST_SLIDE_POINTS && median(densities.map(({ length }) => length)) <= MOST_SLIDE_TEXT;
  return height / size <= MOST_SLIDE_ROWS && (isSparse || Math.abs(shape - SCREEN) < SAME_SHAPE);
}

/** Whether most lines of running text are followed, in drawing order, by the line under them. */
function isDrawnInOrder(pages: readonly DrawnPage[]): boolean {
  let lead = 0;
  for (const { content } of pages) {
    const drawn = inOrder(content.lines ?? [], (a, b) => a.words[0] - b.words[0]);
    for (let k = 1; k < drawn.length; k++) {
      const line = drawn[k - 1];
      const next = drawn[k];
      if (fillsColumn(line) && fillsColumn(next))
        lead += next.baseline > line.baseline && overlapX(line, next) > 0 ? 1 : -1;
    }
  }
  return lead >= 0;
}

/** Sets the `style` of each page. A few landscape pages among portrait ones hold wide tables, and are no slides. */
export function measureStyles(pages: readonly DrawnPage[]): void {
  const bodySize = bodySizeOf(pages);
  const trustsOrder = isDrawnInOrder(pages);
  for (const alike of groupBy(pages, ({ width, height }) => `${Math.round(width)} ${Math.round(height)}`).values()) {
    const style = { bodySize, trustsOrder, isSlide: 2 * alike.length >= pages.length && areSlides(alike) };
    for (const page of alike) page.content.style = style;
  }
}

/** The page's style. A module that runs before all pages are read gets it as measured on this page alone. */
export const styleOf = (page: DrawnPage): PageStyle =>
  page.content.style ?? {
    bodySize: bodySizeOf([page]),
    isSlide: areSlides([page]),
    trustsOrder: isDrawnInOrder([page]),
  };

export const isSlide = (page: DrawnPage): boolean => page.content.style?.isSlide ?? areSlides([page]);
