// Font sizes, and a document's drawn pages with the size of their running text.

import type { Document } from '../model/document.js';
import { flatMap } from '../model/numbers.js';
import { type DrawnPage, type Font, isDrawn, type Line } from '../model/page.js';
import { SIZE_STEPS } from './lines.js';
import { styleOf } from './page-style.js';

/** Sizes within this share of each other count as one. */
const SAME_SIZE = 0.06;

/** A font size to the nearest quarter of a point. */
export const roundedSize = (size: number): number => Math.round(size * SIZE_STEPS) / SIZE_STEPS;

export const sameSize = (a: number, b: number): boolean => Math.abs(a - b) <= SAME_SIZE * Math.max(a, b);

/** A document's drawn pages, by number. */
export class DrawnPages {
  readonly all: DrawnPage[];
  private readonly byNumber: Map<number, DrawnPage>;

  constructor(document: Document) {
    this.all = document.pages.filter(isDrawn);
    this.byNumber = new Map(this.all.map((page) => [page.number, page]));
  }

  /** The font size of running text, in points; 0 if no page is drawn. */
  get bodySize(): number {
    return this.all.length ? styleOf(this.all[0]).bodySize : 0;
  }

  of(placed: { page: number }): DrawnPage {
    return this.byNumber.get(placed.page) as DrawnPage;
  }

  fontOf(line: Line): Font {
    return this.of(line).content.fonts[line.font];
  }

  lines(): Line[] {
    return flatMap(this.all, (page) => page.content.lines ?? []);
  }
}
