// Measures each short paragraph that might be a heading, in its surroundings.
import type { Block } from '../../../model/blocks.js';
import { groupBy } from '../../../model/numbers.js';
import type { DrawnPage, Line } from '../../../model/page.js';
import { firstPlace, lastPlace } from '../../../model/sources.js';
import { type HeadingNumber, headingNumber } from '../../../text/section-numbers.js';
import { sameSize } from '../../body-style.js';
import { bodyNeighbour, type DrawnParagraph, isPlainParagraph, lastLine, textOf } from '../../drawn-blocks.js';
import type { Habits } from '../../habits.js';
import { isSlide } from '../../page-style.js';
import { type HeadingStyle, styleOfLine } from './style.js';

/** A longer paragraph is a candidate only if it is as large as a title, in body sizes. */
const MOST_LINES = 4;
const TITLE_SIZE = 1.5;
const MOST_CHARACTERS = 250;
/** A first line this short, in characters, is a number; the last line shows the style. */
const NUMBER_CHARACTERS = 3;
/** In font sizes: a single line that is longer is prose. */
const PROSE_WIDTH = 26;
/** The share of a slide's height in which its title usually begins. */
const TITLE_ZONE = 0.25;
/** Text that is this many times as large as the title zone's, and as any other on the slide, is the title. */
const LOW_TITLE_RATIO = 1.3;
/** Underlines are not looked for on a page with more rules. */
const MOST_RULES = 2000;
/** In font sizes: how far below its line an underline may lie. */
const UNDERLINE_DROP = 0.1;

export interface HeadingCandidate {
  /** In the document's blocks. */
  index: number;
  block: DrawnParagraph;
  page: DrawnPage;
  habits: Habits;
  text: string;
  number?: HeadingNumber;
  /** The text after its number. */
  title: string;
  style: HeadingStyle;
  isUnderlined: boolean;
  /** The body's blocks before and after it, and the one after that. */
  before?: Block;
  after?: Block;
  afterNext?: Block;
  /** The first line of the prose that follows it, if prose does. */
  prose?: Line;
  /** Its font size over that of the prose that follows it, or else of the body. */
  sizeRatio: number;
  /** Space above and below, beyond the body's leading, in body sizes; undefined at a column or page break. */
  spaceAbove?: number;
  spaceBelow?: number;
  isBookmarked: boolean;
  /** Whether it is the title of its slide, or the largest text of the document's first page. */
  isPageTitle: boolean;
  /** By its own evidence. */
  score: number;
  // What its peers show.
  adjoinsHeading: boolean;
  isAmongItems: boolean;
  isListed: boolean;
  /** The share of headings among the candidates in its style, if there are enough of those. */
  peerShare?: number;
}

/** The length of a paragraph, in font sizes. */
export const textLengthOf = ({ lines }: DrawnParagraph): number =>
  lines.reduce((sum, line) => sum + (line.x1 - line.x0) / line.size, 0);

export const isProseParagraph = (block: Block | undefined): block is DrawnParagraph =>
  isPlainParagraph(block) && (block.lines.length > 1 || textLengthOf(block) > PROSE_WIDTH);

function spaceBetween(upper: Block | undefined, lower: Block | undefined, habits: Habits): number | undefined {
  if (!upper || !lower) return undefined;
  const a = lastPlace(upper);
  const b = firstPlace(lower);
  if (a.page !== b.page || b.box.y0 < a.box.y0) return undefined;
  return (b.box.y0 - a.box.y1 + habits.bodySize - habits.leading(habits.bodySize)) / habits.bodySize;
}

/** A style's size over the body's; or over that of the prose after it, if that has its own size, as in a sidebar. */
function sizeRatioOf(style: HeadingStyle, prose: Line | undefined, { bodySize, bodyFont }: Habits): number {
  const isBodyStyle = sameSize(style.size, bodySize) && style.font === bodyFont?.name && !style.bold;
  const isLocal = prose && !isBodyStyle && !sameSize(prose.size, bodySize) && prose.size < TITLE_SIZE * bodySize;
  return style.size / (isLocal && !prose.bold ? prose.size : bodySize);
}

function isUnderlined({ lines, runs }: DrawnParagraph, page: DrawnPage): boolean {
  const { rules } = page.content;
  if (rules.length === 0 || rules.length >= MOST_RULES || runs[0].link) return false;
  const { x0, x1, y1, baseline, size } = lines[0];
  for (const rule of rules) {
    if (rule.y0 <= baseline || rule.y1 >= y1 + UNDERLINE_DROP * size) continue;
    // The underline may leave out the number.
    if (Math.abs(rule.x1 - x1) < size && Math.abs(rule.x0 - x0 - size) < 2 * size) return true;
  }
  return false;
}

function candidateAt(blocks: readonly Block[], index: number, habits: Habits): HeadingCandidate | undefined {
  const block = blocks[index];
  if (!isPlainParagraph(block)) return undefined;
  const first = block.lines[0];
  if (first.turn !== 0 || (block.lines.length > MOST_LINES && first.size < TITLE_SIZE * habits.bodySize))
    return undefined;
  const text = textOf(block);
  if (text.length > MOST_CHARACTERS) return undefined;
  const style = styleOfLine(habits.pages, first.text.length <= NUMBER_CHARACTERS ? lastLine(block) : first);
  const before = bodyNeighbour(blocks, index, -1);
  const after = bodyNeighbour(blocks, index, 1);
  const prose = isProseParagraph(after) ? after.lines[0] : undefined;
  const number = headingNumber(text);
  const page = habits.pages.of(first);
  return {
    index,
    block,
    page,
    habits,
    text,
    number,
    title: (number ? text.slice(number.text.length) : text).trim(),
    style,
    isUnderlined: isUnderlined(block, page),
    before,
    after,
    afterNext: after && bodyNeighbour(blocks, blocks.indexOf(after, index), 1),
    prose,
    sizeRatio: sizeRatioOf(style, prose, habits),
    spaceAbove: spaceBetween(before, block, habits),
    spaceBelow: spaceBetween(block, after, habits),
    isBookmarked: false,
    isPageTitle: false,
    score: Number.NEGATIVE_INFINITY,
    adjoinsHeading: false,
    isAmongItems: false,
    isListed: false,
    peerShare: undefined,
  };
}

const topOf = ({ block }: HeadingCandidate): number => block.lines[0].y0;
const largestFirst = (a: HeadingCandidate, b: HeadingCandidate): number =>
  sameSize(a.style.size, b.style.size) ? topOf(a) - topOf(b) : b.style.size - a.style.size;

/**
 * A slide's title: the largest text near the top or, on a slide that opens a part, text lower down
 * that is far larger.
 */
function titleOfSlide(ranked: HeadingCandidate[]): HeadingCandidate | undefined {
  const [largest, second] = ranked;
  const top = ranked.find((c) => topOf(c) < TITLE_ZONE * c.page.height);
  if (top && top.style.size * LOW_TITLE_RATIO > largest.style.size) return top;
  if (top && top.style.size > top.habits.bodySize) return top;
  return !second || largest.style.size > LOW_TITLE_RATIO * second.style.size ? largest : undefined;
}

function markPageTitles(candidates: HeadingCandidate[]): void {
  const onTitledPages = candidates.filter(({ page }) => page.number === 1 || isSlide(page));
  for (const [page, onPage] of groupBy(onTitledPages, (c) => c.page)) {
    const ranked = onPage.filter((c) => /\p{L}.?\p{L}/u.test(c.text)).sort(largestFirst);
    if (ranked.length === 0) continue;
    const title = isSlide(page) ? titleOfSlide(ranked) : ranked[0];
    if (title && (isSlide(page) || title.style.size > LOW_TITLE_RATIO * title.habits.bodySize))
      title.isPageTitle = true;
  }
}

export function findCandidates(blocks: readonly Block[], habits: Habits): HeadingCandidate[] {
  const candidates = blocks.map((_, index) => candidateAt(blocks, index, habits)).filter((c) => c !== undefined);
  markPageTitles(candidates);
  return candidates;
}
