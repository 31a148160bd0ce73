import type { Source } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import type { Box } from '../model/geometry.js';
import { isDrawn, type PageContent } from '../model/page.js';

/** Two decimals: finer than any glyph is placed, and free of the noise of 32-bit floats. */
export const rounded = (value: number): number => Math.round(value * 100) / 100;

export const roundedBox = ({ x0, y0, x1, y1 }: Box): Box => ({
  x0: rounded(x0),
  y0: rounded(y0),
  x1: rounded(x1),
  y1: rounded(y1),
});

export const roundedSources = (sources: readonly Source[]): Source[] =>
  sources.map((source) => ('page' in source ? { page: source.page, box: roundedBox(source.box) } : source));

/** The words and fonts that lines point into, by page number. */
export const contentsByPage = (document: Document): Map<number, PageContent> =>
  new Map(document.pages.filter(isDrawn).map((page) => [page.number, page.content]));
