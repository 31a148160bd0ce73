// Warns of the pages whose reading order, paragraphs, headings or furniture may be wrong, by what the
// finished blocks look like.

import * as z from 'zod';
import type { Block } from '../../model/blocks.js';
import { type Box, heightOf, holdsMiddleOf, overlapX, overlapY, union, widthOf } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf, flatMap, groupBy } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line } from '../../model/page.js';
import { endsUnspaced } from '../../model/text.js';
import type { Warn } from '../../model/warnings.js';
import { WordFlag, wordBox } from '../../model/words.js';
import { isCaptionStart } from '../../text/captions.js';
import { opensWithLabel } from '../../text/labels.js';
import { headingNumber } from '../../text/section-numbers.js';
import { endsClause, endsSentence, startsLowerCase } from '../../text/sentences.js';
import { DrawnPages, sameSize } from '../body-style.js';
import { type DrawnParagraph, isPlainParagraph, lastLine } from '../drawn-blocks.js';
import { columnOf, pageNumberAtEnd, widestGap } from '../line-shape.js';
import { isSlide, styleOf } from '../page-style.js';

// In font sizes.
const COLUMN_GAP = 4;
const PROSE_WIDTH = 15;
const FULL_LINE = 2.5;
const LONGEST_HEADING = 40;
const INLINE_HEIGHT = { least: 0.6, most: 3 };
const FEWEST_INLINE_PICTURES = 3;
const FEWEST_SCRAPS = 6;
/** In characters. */
const LONGEST_SCRAP = 16;
/** This many lines with a wide gap on one page suggest columns or a table that were read across. */
const FEWEST_JOINED_ROWS = 4;
/** The order of this many regions is doubtful, unless the file draws them in the order that was found. */
const MANY_REGIONS = 6;
const MOST_BACKWARD_STEPS = 1;
/** Share of the page's height. */
const MARGIN = 0.1;
/** On a page with more pictures, those that cut lines are not looked for. */
const MOST_PICTURES = 200;
const WORDS = /\p{L}{3}|\p{sc=Han}{2}/u;

function warnOfJoinedRows(page: DrawnPage, lines: Line[], warn: Warn): void {
  const joined = lines.filter(
    (line) =>
      widestGap(page, line) > COLUMN_GAP &&
      WORDS.test(line.text) &&
      !opensWithLabel(line.text) &&
      pageNumberAtEnd(page, line) === undefined,
  );
  if (joined.length >= FEWEST_JOINED_ROWS) warn('read-across', { page: page.number, box: union(joined) });
}

function warnOfOrder(page: DrawnPage, warn: Warn): void {
  const { regions = [] } = page.content;
  if (regions.length < MANY_REGIONS) return;
  const boxes = regions.flatMap((region) => {
    const first = region.items.find((item) => isLine(item) && item.turn === 0 && WORDS.test(item.text));
    return first && isLine(first) && !region.anchor ? [{ region, drawn: first.words[0] }] : [];
  });
  const backward = countOf(boxes, ({ drawn }, k) => k > 0 && drawn < boxes[k - 1].drawn);
  if (boxes.length >= MANY_REGIONS && (backward > MOST_BACKWARD_STEPS || !styleOf(page).trustsOrder))
    warn('order-uncertain', { page: page.number, box: union(boxes.map(({ region }) => region)) });
}

/** Whether a paragraph stops in mid-sentence at the end of a full line, and the next looks like the rest of it. */
function isBrokenOff(block: DrawnParagraph, next: Block | undefined): boolean {
  if (!isPlainParagraph(next)) return false;
  const last = lastLine(block);
  const first = next.lines[0];
  if (widthOf(last) < PROSE_WIDTH * last.size || columnOf(last).x1 - last.x1 > FULL_LINE * last.size) return false;
  if (endsSentence(last.text) || endsClause(last.text)) return false;
  return (
    startsLowerCase(first.text) ||
    (endsUnspaced(last.text) && /[，。]/.test(last.text) && sameSize(last.size, first.size))
  );
}

/** Whether a line is plainly something else that stands out: authors, a field, a row, a formula, a caption or a remark. */
function isNoHeading(page: DrawnPage, { runs, lines: [line] }: DrawnParagraph): boolean {
  return (
    runs.some((run) => run.math || run.script) ||
    widestGap(page, line) > COLUMN_GAP ||
    isCaptionStart(line.text) ||
    /@|^[(（].*[)）]$|[:：] ?\S*\d|[,，].*[,，]/.test(line.text)
  );
}

/** Whether a short paragraph that is no sentence stands out, by its number or type, from the running text after it. */
function looksLikeHeading(block: DrawnParagraph, next: Block | undefined): boolean {
  if (block.lines.length > 1 || !next) return false;
  const line = block.lines[0];
  if (
    widthOf(line) > LONGEST_HEADING * line.size ||
    endsSentence(line.text) ||
    endsClause(line.text) ||
    !WORDS.test(line.text)
  )
    return false;
  if (headingNumber(line.text)?.isSectional) return true;
  const after = next.type === 'list' ? next.items[0].lines?.[0] : isPlainParagraph(next) ? next.lines[0] : undefined;
  if (
    after?.page !== line.page ||
    after.y0 < line.y0 ||
    (widthOf(after) < PROSE_WIDTH * after.size && next.type !== 'list')
  )
    return false;
  return (line.bold && !after.bold) || (line.size > after.size && !sameSize(line.size, after.size));
}

/** The first and last of a page's lines, if they stand in its margin and end no sentence. */
function marginLinesOf({ height }: DrawnPage, lines: readonly Line[]): Line[] {
  if (lines.length === 0) return [];
  let top = lines[0];
  let bottom = top;
  for (const line of lines) {
    if (line.baseline < top.baseline) top = line;
    if (line.baseline >= bottom.baseline) bottom = line;
  }
  return (top === bottom ? [top] : [top, bottom]).filter(
    (line) => Math.min(line.y0, height - line.y1) < MARGIN * height && !endsSentence(line.text),
  );
}

/** Warns of a page's first or last line that stayed in the body, though most pages begin or end with the same words. */
function warnOfRecurringLines(outermost: Line[], pageCount: number, warn: Warn): void {
  for (const same of groupBy(outermost, ({ text }) => text.replace(/[\d\s]+/g, '')).values()) {
    if (same.length < Math.max(2, pageCount / 2)) continue;
    for (const line of same) warn('may-be-furniture', { page: line.page, box: line });
  }
}

/** Warns where a picture hides part of a line. The picture may be a scan that shows the same words. */
function warnOfCutLines(page: DrawnPage, lines: Line[], warn: Warn): void {
  const { words, images } = page.content;
  if (images.length === 0 || images.length > MOST_PICTURES) return;
  const isHidden = (i: number): boolean => i < words.count && (words.flags[i] & WordFlag.hidden) !== 0;
  const goesOnHidden = (line: Line, i: number): boolean =>
    isHidden(i) && Math.abs(words.x0[i] - line.x1) < line.size && overlapY(wordBox(words, i), line) > line.size / 2;
  for (const line of lines) {
    const next = line.words[line.words.length - 1] + 1;
    const picture = goesOnHidden(line, next) && images.find((image) => holdsMiddleOf(image, wordBox(words, next)));
    if (picture) warn('picture-cuts-text', { page: page.number, box: picture });
  }
}

/** Warns where small pictures stand in gaps between the words of lines. They are often formulas or symbols. */
function warnOfInlinePictures(page: DrawnPage, lines: Line[], warn: Warn): void {
  const { words, images } = page.content;
  if (images.length < FEWEST_INLINE_PICTURES || images.length > MOST_PICTURES) return;
  const isInGap = (image: Box, line: Line): boolean =>
    holdsMiddleOf(line, image) &&
    heightOf(image) > INLINE_HEIGHT.least * line.size &&
    heightOf(image) < INLINE_HEIGHT.most * line.size &&
    line.words.every(
      (i) => overlapX(wordBox(words, i), image) < widthOf(image) / 2 && !holdsMiddleOf(image, wordBox(words, i)),
    );
  const inline = images.filter((image) => lines.some((line) => isInGap(image, line)));
  if (inline.length >= FEWEST_INLINE_PICTURES) warn('pictures-in-text', { page: page.number, box: union(inline) });
}

/** Warns where many numbers and signs stand as paragraphs of their own: the labels of a drawing that was not found whole. */
function warnOfLooseLabels(text: Block[], warn: Warn): void {
  const isScrap = ({ lines, runs }: DrawnParagraph): boolean =>
    lines.length === 1 &&
    lines[0].text.length <= LONGEST_SCRAP &&
    !WORDS.test(lines[0].text) &&
    !/^[(（[].*[)）\]]$|\ufffd/.test(lines[0].text) &&
    !runs[0].math;
  const scraps = text.filter(isPlainParagraph).filter(isScrap);
  for (const [page, lines] of groupBy(scraps.map(lastLine), (line) => line.page))
    if (lines.length >= FEWEST_SCRAPS) warn('loose-labels', { page, box: union(lines) });
}

/** The lines of a paragraph or list. */
function runningLinesOf(block: Block): Line[] {
  if (block.type === 'list') return flatMap(block.items, (item) => item.lines ?? []);
  return isPlainParagraph(block) ? block.lines : [];
}

export const doubtDetection = defineModule({
  name: 'doubt-detection',
  description: 'Warns of the pages whose reading order, paragraphs, headings or furniture may be wrong.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['whole-paragraphs'],
  gives: ['doubts'],
  options: z.object({}),
  run(document, _options, { warn }) {
    const text: Block[] = document.blocks.filter(
      ({ layer, type }) => layer === 'body' && type !== 'figure' && type !== 'caption' && type !== 'footnote',
    );
    const byPage = groupBy(flatMap(text, runningLinesOf), (line) => line.page);
    // A numbered heading, or a slide's title, may well open every page.
    const headings = flatMap(text, (block) => (block.type === 'heading' && block.lines) || []);
    const titles = groupBy(
      headings.filter((line) => !/\d/.test(line.text)),
      (line) => line.page,
    );
    const drawn = new DrawnPages(document);
    const pages = drawn.all;
    const outermost = flatMap(pages, (page) => {
      const lines = byPage.get(page.number) ?? [];
      return marginLinesOf(page, isSlide(page) ? lines : lines.concat(titles.get(page.number) ?? []));
    });
    for (const page of pages) {
      warnOfJoinedRows(page, byPage.get(page.number) ?? [], warn);
      warnOfOrder(page, warn);
      warnOfInlinePictures(page, byPage.get(page.number) ?? [], warn);
      warnOfCutLines(page, byPage.get(page.number) ?? [], warn);
    }
    warnOfLooseLabels(text, warn);
    warnOfRecurringLines(outermost, pages.length, warn);
    text.forEach((block, k) => {
      if (!isPlainParagraph(block)) return;
      if (looksLikeHeading(block, text[k + 1]) && !isNoHeading(drawn.of(block.lines[0]), block))
        warn('may-be-heading', { page: block.lines[0].page, box: block.lines[0] });
      if (isBrokenOff(block, text[k + 1]))
        warn('sentence-broken-off', { page: lastLine(block).page, box: lastLine(block) });
    });
  },
});
