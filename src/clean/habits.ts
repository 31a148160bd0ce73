// What a document does throughout, against which any one line is judged.

import type { Document } from '../model/document.js';
import { addTo, heaviest } from '../model/numbers.js';
import { type Font, isLine, type Line, type Region, type Typesetting } from '../model/page.js';
import { isUnspaced } from '../model/text.js';
import { endsSentence } from '../text/sentences.js';
import { DrawnPages, roundedSize, sameSize } from './body-style.js';
import { SIZE_STEPS } from './lines.js';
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

type Item = Region['items'][number];

/** What the lines of a document's regions add up to. A wrap is a line that breaks off in mid-sentence near the edge. */
interface Tally {
  /** For the body's lines: their number, how many are Chinese, and their width in each page's fonts. */
  lines: number;
  unspacedLines: number;
  fontWidths: Map<Font, number>;
  /** For the body's wraps: their number, how many end flush, and how many open a paragraph with each indent. */
  wraps: number;
  flushWraps: number;
  indents: Map<number, number>;
  /** For each font size, how many wraps have each distance to the next baseline, in half points. */
  pitches: Map<number, Map<number, number>>;
}

const isWrap = (line: Line, next: Line, edge: number): boolean =>
  edge - line.x1 <= WRAPPED_LINE * line.size && sameSize(line.size, next.size) && !endsSentence(line.text);

/** The indent of a wrap in whole font sizes if it opens a paragraph, as it does after a short, finished line. */
function indentOf(previous: Item, line: Line, next: Line, edge: number): number | undefined {
  const { size } = line;
  const indent = line.x0 - next.x0;
  if (!isLine(previous) || line.bulletX !== undefined || indent < -LEAST_INDENT * size) return undefined;
  if (edge - previous.x1 <= FULL_LINE * size || line.x1 - line.x0 <= PROSE_WIDTH * size || !endsSentence(previous.text))
    return undefined;
  return indent > LEAST_INDENT * size && indent < MOST_INDENT * size ? Math.round(indent) : 0;
}

function tallyPitch({ pitches }: Tally, { size, baseline }: Line, next: Line): void {
  const pitch = next.baseline - baseline;
  if (pitch < NARROWEST_LEADING * size || pitch > WIDEST_LEADING * size) return;
  const steps = Math.round(size * SIZE_STEPS);
  if (!pitches.has(steps)) pitches.set(steps, new Map());
  addTo(pitches.get(steps) as Map<number, number>, Math.round(pitch * 2));
}

function tallyBodyLine(tally: Tally, { x0, x1, text }: Line, font: Font): void {
  tally.lines++;
  if (isUnspaced(text.charCodeAt(text.length >> 1))) tally.unspacedLines++;
  addTo(tally.fontWidths, font, x1 - x0);
}

function tallyRegion(tally: Tally, { items, x1: edge }: Region, fonts: Font[], isBody: (line: Line) => boolean): void {
  for (let k = 0; k < items.length; k++) {
    const line = items[k];
    if (!isLine(line)) continue;
    if (isBody(line) && fonts[line.font]) tallyBodyLine(tally, line, fonts[line.font]);
    const next = k + 1 < items.length ? items[k + 1] : undefined;
    if (!next || !isLine(next) || !isWrap(line, next, edge)) continue;
    tallyPitch(tally, line, next);
    if (!isBody(line)) continue;
    tally.wraps++;
    if (Math.min(edge - line.x1, Math.abs(line.x1 - next.x1)) < SAME_EDGE * line.size) tally.flushWraps++;
    const indent = k > 0 ? indentOf(items[k - 1], line, next, edge) : undefined;
    if (indent !== undefined) addTo(tally.indents, indent);
  }
}

/** The commonest distance between baselines, in points, for each font size that has enough wrapped lines. */
function leadingsOf({ pitches }: Tally, bodySize: number): Map<number, number> {
  const leadings = new Map<number, number>();
  for (const [steps, counts] of pitches) {
    const size = steps / SIZE_STEPS;
    const pitch = heaviest(counts);
    if (pitch && ((counts.get(pitch) as number) >= FEWEST_SAMPLES || size === roundedSize(bodySize)))
      leadings.set(size, pitch / 2);
  }
  return leadings;
}

/** The commonest font by name, in its commonest weight and colour: headings may differ from the body in those alone. */
function bodyFontOf({ fontWidths }: Tally): Font | undefined {
  const commonest = (fonts: Font[], keyOf: (font: Font) => string): Font[] => {
    const widths = new Map<string, number>();
    for (const font of fonts) addTo(widths, keyOf(font), fontWidths.get(font));
    const key = heaviest(widths);
    return fonts.filter((font) => keyOf(font) === key);
  };
  const named = commonest([...fontWidths.keys()], ({ name }) => name);
  return commonest(named, ({ bold, italic, color }) => `${bold} ${italic} ${color}`)[0];
}

function measureTypesetting(pages: DrawnPages): Typesetting {
  const { bodySize } = pages;
  const isListing = listingTest(pages.all);
  const tally: Tally = {
    lines: 0,
    unspacedLines: 0,
    fontWidths: new Map(),
    wraps: 0,
    flushWraps: 0,
    indents: new Map(),
    pitches: new Map(),
  };
  for (const page of pages.all) {
    const isBody = (line: Line): boolean => sameSize(line.size, bodySize) && !isListing(page, line);
    for (const region of page.content.regions ?? []) tallyRegion(tally, region, page.content.fonts, isBody);
  }
  return {
    bodyFont: bodyFontOf(tally),
    justified: tally.flushWraps / tally.wraps > FLUSH_SHARE,
    isUnspaced: tally.unspacedLines / tally.lines > 0.5,
    indent: heaviest(tally.indents) ?? 0,
    leadings: leadingsOf(tally, bodySize),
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
