// The levels of a PDF's headings. Headings that look and are numbered alike form a class; each heading closes the
// open sections down to its own class, or to the first that outranks it.
import type { Heading } from '../../../model/blocks.js';
import type { Document } from '../../../model/document.js';
import { addTo, groupBy, heaviest } from '../../../model/numbers.js';
import type { Line } from '../../../model/page.js';
import { firstPlace } from '../../../model/sources.js';
import { textOfRuns } from '../../../model/text.js';
import { CUSTOMARY_ORDERS, headingNumber } from '../../../text/section-numbers.js';
import { isContentsTitle } from '../../../text/titles.js';
import { sameSize } from '../../body-style.js';
import { isPlainParagraph } from '../../drawn-blocks.js';
import { habitsOf } from '../../habits.js';
import { tagRoleOf } from '../../line-shape.js';
import { isSlide } from '../../page-style.js';
import { bookmarkFinder } from './bookmarks.js';
import { type HeadingStyle, keyOfStyle, styleOfLine } from './style.js';

const DEEPEST_LEVEL = 6;
/** Sizes that differ by more than this share are of different levels. */
const SIZE_STEP = 0.03;

interface Entry {
  heading: Heading;
  style: HeadingStyle;
  /** Its kind of number. */
  kind?: string;
  /** Whether it is the first heading of a slide. */
  opensSlide: boolean;
  /** True if this unnumbered heading borrowed `kind` from headings in the same style. */
  isBorrowed: boolean;
  isContentsTitle: boolean;
  /** The level that a bookmark or a tag states. */
  bookmarked?: number;
  tagged?: number;
}

const emphasis = ({ bold, capitals, italic }: HeadingStyle): number =>
  2 * Number(bold) + Number(capitals) - Number(italic);

/** Compares as `compare` does, by the kinds of number alone; undefined if they do not tell. */
function byNumber(a: Entry, b: Entry): number | undefined {
  if (!a.kind || !b.kind) return undefined;
  // 1.1 is a second level whatever its look; but 1 or (a) may begin again at any depth.
  if (a.kind === b.kind) return a.kind.length > 2 || sameSize(a.style.size, b.style.size) ? 0 : undefined;
  const order = CUSTOMARY_ORDERS.find((kinds) => kinds.includes(a.kind as string) && kinds.includes(b.kind as string));
  const step = order && order.indexOf(a.kind) - order.indexOf(b.kind);
  // A plain 1. that is smaller than the open 1.1 numbers the points within it.
  return step && step > 0 && b.kind === '1' && b.style.size < a.style.size ? undefined : step;
}

/** Negative if the open heading `a` outranks the new heading `b`, zero if they are of one level. */
function compare(a: Entry, b: Entry): number {
  if (a.opensSlide || b.opensSlide) return Number(b.opensSlide) - Number(a.opensSlide);
  const numbered = byNumber(a, b);
  // Bookmarks that were added by hand are often a flat list.
  if (a.bookmarked && b.bookmarked)
    return a.bookmarked - b.bookmarked || (a.isBorrowed || b.isBorrowed ? 0 : (numbered ?? 0));
  const tagged = a.tagged && b.tagged ? a.tagged - b.tagged : undefined;
  const stated = a.isBorrowed || b.isBorrowed ? (tagged ?? numbered) : (numbered ?? tagged);
  if (stated !== undefined) return stated;
  if (Math.abs(a.style.size - b.style.size) > SIZE_STEP * a.style.size) return b.style.size - a.style.size;
  const stronger = emphasis(b.style) - emphasis(a.style);
  if (stronger) return stronger;
  const centred = Number(b.heading.align === 'center') - Number(a.heading.align === 'center');
  return centred || (a.kind === b.kind && a.style.color === b.style.color ? 0 : -1);
}

/** Gives unnumbered headings, such as References, the kind of number of the outermost headings in the same style. */
function borrowNumbers(entries: Entry[]): void {
  for (const alike of groupBy(entries, (entry) => keyOfStyle(entry.style)).values()) {
    const kinds = new Map<string, number>();
    for (const { kind } of alike) if (kind) addTo(kinds, kind);
    const unnumbered = alike.filter((entry) => !entry.kind);
    if (unnumbered.length === 0 || kinds.size === 0) continue;
    const isOutermost = entries.every((entry) => !entry.kind || entry.style.size <= alike[0].style.size);
    const kind = kinds.size === 1 ? heaviest(kinds) : isOutermost ? alike.find((entry) => entry.kind)?.kind : undefined;
    if (kind) for (const entry of unnumbered) Object.assign(entry, { kind, isBorrowed: true });
  }
}

/** Whether a heading is a line of the cover or a contents page's title. Later sections never nest under those. */
function isFrontMatter({ heading, kind, isContentsTitle }: Entry, next: Entry, hasCover: boolean): boolean {
  const { page } = firstPlace(heading);
  const isOnCover = hasCover && page === 1 && !kind && firstPlace(next.heading).page > 1;
  return isOnCover || isContentsTitle;
}

export function setHeadingLevels(document: Document): void {
  const { pages } = habitsOf(document);
  const findBookmark = bookmarkFinder(document.outline, { once: true });
  let previousPage = 0;
  const headings = document.blocks.filter(
    (block): block is Heading => block.type === 'heading' && block.lines !== undefined && block.layer === 'body',
  );
  const entries = headings.map((heading): Entry => {
    const line = heading.lines?.at(-1) as Line;
    const text = textOfRuns(heading.runs);
    const number = headingNumber(text);
    const opensSlide = line.page !== previousPage && isSlide(pages.of(line));
    previousPage = line.page;
    return {
      heading,
      opensSlide,
      style: styleOfLine(pages, line),
      kind: number?.kind,
      isBorrowed: false,
      isContentsTitle: isContentsTitle(text),
      bookmarked: findBookmark(text, text.slice(number?.text.length ?? 0), line.page)?.level,
      tagged: Number(/^H(\d)$/.exec(tagRoleOf(pages.of(line), line) ?? '')?.[1]) || undefined,
    };
  });
  borrowNumbers(entries);
  const hasCover = !document.blocks.some(
    (block) => isPlainParagraph(block) && block.lines[0].page === 1 && block.lines.length > 2,
  );
  const open: Entry[] = [];
  for (const entry of entries) {
    while (open.length > 1 && isFrontMatter(open[open.length - 1], entry, hasCover)) open.pop();
    if (open.length === 1 && open[0].isContentsTitle) open.pop();
    const peer = open.findLastIndex((other) => compare(other, entry) === 0);
    open.length = peer >= 0 ? peer : open.findLastIndex((other) => compare(other, entry) < 0) + 1;
    entry.heading.level = Math.min(DEEPEST_LEVEL, open.push(entry));
  }
}
