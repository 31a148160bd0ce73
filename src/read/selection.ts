// The `pages` option, for pages, sheets and slides.
import type { Source } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { DocstitchError } from '../model/errors.js';
import { makeWarning, type Warn } from '../model/warnings.js';
import { inRange, parsePageRange } from './page-range.js';

export function pagesToRead(choice: string | undefined, pageCount: number, warn: Warn): number[] {
  const range = parsePageRange(choice);
  const numbers = Array.from({ length: pageCount }, (_, i) => i + 1).filter((number) => inRange(range, number));
  if (choice === undefined) return numbers;
  const warning = makeWarning('pages-past-the-end', { choice, last: pageCount });
  if (numbers.length === 0) throw new DocstitchError('usage', warning.message);
  if (range.flat().some((end) => Number.isFinite(end) && end > pageCount)) warn(warning);
  return numbers;
}

/** With fewer pages than this, running headers and footers are also looked for on so many pages before and after. */
const ENOUGH_PAGES = 6;
const NEIGHBOURS_A_SIDE = 2;

/** The pages around a short choice of pages. */
export function pagesAround(chosen: readonly number[], pageCount: number): number[] {
  if (chosen.length === 0 || chosen.length >= ENOUGH_PAGES) return [];
  const around = Array.from({ length: NEIGHBOURS_A_SIDE }, (_, k) => [
    chosen[0] - 1 - k,
    chosen[chosen.length - 1] + 1 + k,
  ]);
  return around.flat().filter((number) => number >= 1 && number <= pageCount);
}

/** Drops the sheets or slides that were not chosen, with their blocks. */
export function keepChosenParts(document: Document, choice: string | undefined, warn: Warn): void {
  if (choice === undefined) return;
  if (document.pages.length === 0) {
    warn('no-fixed-pages', { format: document.metadata.format });
    return;
  }
  const numbers = new Set(pagesToRead(choice, document.pages[document.pages.length - 1].number, warn));
  document.pages = document.pages.filter((page) => numbers.has(page.number));
  const names = new Set(document.pages.map((page) => page.name));
  const isChosen = (source: Source): boolean =>
    'page' in source ? numbers.has(source.page) : !('sheet' in source) || names.has(source.sheet);
  document.blocks = document.blocks.filter((block) => block.sources.length === 0 || block.sources.some(isChosen));
}
