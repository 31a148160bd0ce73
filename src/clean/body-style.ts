import type { Document } from '../model/document.js';
import { addTo, heaviest } from '../model/numbers.js';
import { type DrawnPage, type Font, isDrawn, type Line } from '../model/page.js';

/** Sizes within this share of each other count as one. */
export const SAME_SIZE = 0.06;
const USUAL_SIZE_POINTS = 10;

export const roundedSize = (size: number): number => Math.round(size * 4) / 4;

export const sameSize = (a: number, b: number): boolean => Math.abs(a - b) <= SAME_SIZE * Math.max(a, b);

/** The size of most of the lines' text, weighed by width so that Chinese counts as much as English. */
export function commonSize(lines: Iterable<Line>): number {
  const widths = new Map<number, number>();
  // By quarters of a point, as whole numbers are much the fastest keys.
  for (const line of lines)
    if (line.layer === 'body') addTo(widths, Math.round(line.size * 4), (line.x1 - line.x0) / line.size);
  return (heaviest(widths) ?? 4 * USUAL_SIZE_POINTS) / 4;
}

/** A document's drawn pages, by number. */
export class DrawnPages {
  readonly all: DrawnPage[];
  private readonly byNumber: Map<number, DrawnPage>;

  constructor(document: Document) {
    this.all = document.pages.filter(isDrawn);
    this.byNumber = new Map(this.all.map((page) => [page.number, page]));
  }

  of(placed: { page: number }): DrawnPage {
    return this.byNumber.get(placed.page) as DrawnPage;
  }

  fontOf(line: Line): Font {
    return this.of(line).content.fonts[line.font];
  }

  lines(): Line[] {
    return this.all.flatMap((page) => page.content.lines ?? []);
  }
}
