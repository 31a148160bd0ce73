// The files that learning uses besides those of the examples. Their number is bounded, and so is their text.
import type { ReportView } from './view.js';

const MOST_FILES = 200;
/** The sample ends with the file that brings it to this many segments, or about 2,000 pages. */
export const MOST_SEGMENTS = 200_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Some items at even steps, in their order. */
export const spreadOver = <Item>(items: readonly Item[], count: number): Item[] =>
  items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);

/** Files spread over the pile, in an order of which every beginning is spread too. It depends on their names alone. */
export const sampleOf = (files: readonly string[]): string[] =>
  spreadOver([...files].sort(), MOST_FILES)
    .map((file, i) => ({ file, turn: (i * GOLDEN_RATIO) % 1 }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ file }) => file);

export const segmentCountOf = (views: readonly ReportView[]): number =>
  views.reduce((sum, { segments }) => sum + segments.length, 0);
