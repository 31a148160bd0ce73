// What a document does throughout, against which any one line is judged.

import type { Document } from '../model/document.js';
import { addTo, groupBy, heaviest, shareOf } from '../model/numbers.js';
import { type DrawnPage, isLine, type Line, type Region, type Typesetting } from '../model/page.js';
import { isUnspaced } from '../model/text.js';
import { endsSentence } from '../text/sentences.js';
import { DrawnPages, roundedSize, sameSize } from './body-style.js';
import { listingTest } from './page-style.js';
import { Hyphenation } from './wrapping.js';

// In font sizes.
/** From baseline to baseline. The first is the default, for a document that has no wrapped lines to measure. */
const USUAL_LEADING = 1.25;
const NARROWEST_LEADING = 0.8;
const WIDEST_LEADING = 3.2;
/** A line that ends this near its column's edge fills it; one that ends within the second may have been wrapped. */
const FULL_LINE = 2.5;
const WRAPPED_LINE = 5;
const SAME_EDGE = 0.25;
const LEAST_INDENT = 0.6;
const MOST_INDENT = 5;
const PROSE_WIDTH = 10;

const FEWEST_SAMPLES = 3;
/** A document is justified if more than this share of its wrapped lines end flush. */
const FLUSH_SHARE = 0.7;

export interface Habits extends Typesetting {
  pages: DrawnPages;
  hyphenation: Hyphenation;
  bodySize: number;
  /** From baseline to baseline within a paragraph of this size, in points. */
  leading(size: number): number;
}

/** A line that breaks off in mid-sentence near its region's right edge, with its neighbours. */
interface Wrap {
  previous: Region['items'][number] | undefined;
  line: Line;
  next: Line;
  edge: number;
}

function wrapsIn({ items, x1: edge }: Region): Wrap[] {
  return items.flatMap((line, k) => {
    const next = items[k + 1];
    if (!next || !isLine(line) || !isLine(next) || !sameSize(line.size, next.size)) return [];
    return edge - line.x1 > WRAPPED_LINE * line.size || endsSentence(line.text)
      ? []
      : [{ previous: items[k - 1], line, next, edge }];
  });
}

function commonest<Value>(values: Value[]): { value?: Value; count: number } {
  const counts = new Map<Value, number>();
  for (const value of values) addTo(counts, value);
  const value = heaviest(counts);
  return { value, count: counts.get(value as Value) ?? 0 };
}

/** The commonest distance between baselines, in points, for each font size that has enough wrapped lines. */
function leadingsOf(wraps: Wrap[], bodySize: number): Map<number, number> {
  const pitchOf = ({ line, next }: Wrap): number => next.baseline - line.baseline;
  const usable = wraps.filter(
    (wrap) => pitchOf(wrap) >= NARROWEST_LEADING * wrap.line.size && pitchOf(wrap) <= WIDEST_LEADING * wrap.line.size,
  );
  const leadings = new Map<number, number>();
  for (const [size, alike] of groupBy(usable, ({ line }) => roundedSize(line.size))) {
    const { value, count } = commonest(alike.map((wrap) => Math.round(pitchOf(wrap) * 2) / 2));
    if (value && (count >= FEWEST_SAMPLES || size === roundedSize(bodySize))) leadings.set(size, value);
  }
  return leadings;
}

/**
 * The line's indent in whole font sizes if it opens a paragraph, as it does after a short, finished
 * line. Else none.
 */
function indentOf({ previous, line, next, edge }: Wrap): number[] {
  const { size } = line;
  const indent = line.x0 - next.x0;
  if (!previous || !isLine(previous) || line.bulletX !== undefined || indent < -LEAST_INDENT * size) return [];
  if (edge - previous.x1 <= FULL_LINE * size || !endsSentence(previous.text) || line.x1 - line.x0 <= PROSE_WIDTH * size)
    return [];
  return [indent > LEAST_INDENT * size && indent < MOST_INDENT * size ? Math.round(indent) : 0];
}

const isFlush = ({ line, next, edge }: Wrap): boolean =>
  Math.min(edge - line.x1, Math.abs(line.x1 - next.x1)) < SAME_EDGE * line.size;

function measureTypesetting(pages: DrawnPages): Typesetting {
  const { bodySize } = pages;
  const isListing = listingTest(pages.all);
  const isBody = (line: Line): boolean => sameSize(line.size, bodySize) && !isListing(pages.of(line), line);
  const regions = pages.all.flatMap((page: DrawnPage) => page.content.regions ?? []);
  const body = regions
    .flatMap(({ items }) => items.filter(isLine))
    .filter((line) => isBody(line) && pages.fontOf(line));
  const wraps = regions.flatMap(wrapsIn);
  const bodyWraps = wraps.filter(({ line }) => isBody(line));
  const widths = new Map<string, number>();
  for (const line of body) addTo(widths, pages.fontOf(line).name, line.x1 - line.x0);
  const fontName = heaviest(widths);
  const sample = body.find((line) => pages.fontOf(line).name === fontName);
  return {
    bodyFont: sample && pages.fontOf(sample),
    justified: shareOf(bodyWraps, isFlush) > FLUSH_SHARE,
    isUnspaced: shareOf(body, ({ text }) => isUnspaced(text.charCodeAt(text.length >> 1))) > 0.5,
    indent: commonest(bodyWraps.flatMap(indentOf)).value ?? 0,
    leadings: leadingsOf(wraps, bodySize),
    spelling: {},
  };
}

/**
 * The document's habits. The first call, once the reading order is known, measures them and keeps them
 * with the pages.
 */
export function habitsOf(document: Document): Habits {
  const pages = new DrawnPages(document);
  const typesetting = pages.all[0]?.content.typesetting ?? measureTypesetting(pages);
  for (const { content } of pages.all) content.typesetting = typesetting;
  const { bodySize } = pages;
  const { bodyFont, justified, isUnspaced, indent, leadings, spelling } = typesetting;
  const usual = Math.max(USUAL_LEADING, (leadings.get(roundedSize(bodySize)) ?? 0) / bodySize);
  return {
    bodyFont,
    justified,
    isUnspaced,
    indent,
    leadings,
    spelling,
    pages,
    bodySize,
    hyphenation: new Hyphenation(() => pages.lines(), spelling),
    leading: (size) => leadings.get(roundedSize(size)) ?? size * usual,
  };
}
