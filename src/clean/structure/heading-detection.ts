import { z } from 'zod';
import type { Block } from '../../model/blocks.js';
import type { OutlineEntry } from '../../model/document.js';
import { defineModule } from '../../model/module.js';
import { groupBy } from '../../model/numbers.js';
import { firstPlace, lastPlace, sourcesOfLines } from '../../model/sources.js';
import { comparable } from '../../model/text.js';
import { headingNumber, isNumberAlone } from '../../text/section-numbers.js';
import { bodyNeighbour, goesDown, isPlainParagraph, lastLine, textOf } from '../drawn-blocks.js';
import { type Habits, habitsOf } from '../habits.js';
import { roleOf } from '../line-shape.js';
import { appendAcross } from '../runs.js';
import { bookmarkFinder } from './bookmarks.js';
import { type Candidate, HEADING_CLUES } from './heading-clues.js';
import { chooseHeadings, LEAST_HOPE } from './heading-peers.js';
import { styleOfLine } from './heading-style.js';

/** Unless it is as large as a document's title, in body sizes. */
const MOST_LINES = 4;
const TITLE_SIZE = 1.5;
/** A chapter's number: its least size in body sizes, and its greatest distance from the title in its own. */
const NUMBER_SIZE = 1.3;
const NUMBER_GAP = 3;
const MOST_CHARACTERS = 250;
/** Paragraphs whose evidence differs by less than this are equally likely. */
const RIVAL_MARGIN = 1.5;
const CONTINUED = /\s*[(（]\s*(?:续|continued|cont['’.]?d\.?|cont\.)\s*[)）]$/i;

/** Reports repeat the open headings at the top of each page, marked as continued. */
function labelContinued(blocks: Block[]): void {
  if (!blocks.some((block) => block.type === 'heading' && block.lines && CONTINUED.test(block.lines[0].text))) return;
  const seen = new Set<string>();
  for (const block of blocks) {
    if ((block.type !== 'heading' && block.type !== 'paragraph') || block.layer !== 'body' || block.lines?.length !== 1)
      continue;
    const [{ text }] = block.lines;
    const stem = comparable(text.replace(CONTINUED, ''));
    if (CONTINUED.test(text) && seen.has(stem)) block.layer = 'repeat';
    else if (stem) seen.add(stem);
  }
}

/** Of the paragraphs that say what a bookmark says, as a contents list does too, only the likeliest is its target. */
function creditBookmarks(candidates: Candidate[], outline: OutlineEntry[]): void {
  const findBookmark = bookmarkFinder(outline);
  for (const [bookmark, rivals] of groupBy(candidates, (c) => findBookmark(c.text, c.block.lines[0].page))) {
    if (!bookmark) continue;
    for (const rival of rivals) rival.score = HEADING_CLUES.score(rival);
    const best = rivals.reduce((most, c) => Math.max(most, c.score), Number.NEGATIVE_INFINITY);
    for (const rival of rivals.filter((c) => c.score > best - RIVAL_MARGIN)) {
      rival.isBookmarked = true;
      rival.score = HEADING_CLUES.score(rival);
    }
  }
}

function spaceBetween(upper: Block | undefined, lower: Block | undefined, habits: Habits): number | undefined {
  if (!upper || !lower) return undefined;
  const [a, b] = [lastPlace(upper), firstPlace(lower)];
  if (a.page !== b.page || b.box.y0 < a.box.y0) return undefined;
  return (b.box.y0 - a.box.y1 + habits.bodySize - habits.leading(habits.bodySize)) / habits.bodySize;
}

/** A chapter's number that stands large and alone above its title becomes part of that. */
function numbersHeading(block: Block, next: Block | undefined, bodySize: number): boolean {
  if ((block.type !== 'heading' && !isPlainParagraph(block)) || block.lines?.length !== 1) return false;
  const [line] = block.lines;
  if (next?.type !== 'heading' || !next.lines || !isNumberAlone(line.text) || headingNumber(next.lines[0].text))
    return false;
  if (
    line.size < NUMBER_SIZE * bodySize ||
    !goesDown(line, next.lines[0]) ||
    next.lines[0].y0 - line.y1 > NUMBER_GAP * line.size
  )
    return false;
  appendAcross(block.runs, next.runs, 'space');
  next.runs = block.runs;
  next.lines = [line, ...next.lines];
  next.sources = sourcesOfLines(next.lines);
  return true;
}

export const headingDetection = defineModule({
  name: 'heading-detection',
  description: 'Finds headings by their style, number, spacing, bookmark and tag.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes', 'code', 'formulas'],
  gives: ['headings'],
  options: z.object({}),
  run(document) {
    const { blocks } = document;
    const habits = habitsOf(document);

    const candidates: Candidate[] = [];
    blocks.forEach((block, index) => {
      if (!isPlainParagraph(block) || block.lines[0].turn !== 0) return;
      if (block.lines.length > MOST_LINES && block.lines[0].size < TITLE_SIZE * habits.bodySize) return;
      const text = textOf(block);
      if (text.length > MOST_CHARACTERS) return;
      const line = block.lines.length > 1 && block.lines[0].text.length < 4 ? lastLine(block) : block.lines[0];
      const [before, after] = [bodyNeighbour(blocks, index, -1), bodyNeighbour(blocks, index, 1)];
      const candidate: Candidate = {
        index,
        block,
        text,
        style: styleOfLine(habits.pages, line),
        habits,
        number: headingNumber(text),
        before,
        after,
        spaceAbove: spaceBetween(before, block, habits),
        spaceBelow: spaceBetween(block, after, habits),
        isBookmarked: false,
        role: roleOf(habits.pages.of(line), line),
        score: 0,
      };
      candidate.score = HEADING_CLUES.score(candidate);
      candidates.push(candidate);
    });
    creditBookmarks(candidates, document.outline);
    for (const { index, block } of chooseHeadings(candidates, habits))
      blocks[index] = { ...block, type: 'heading', level: 1 };
    document.blocks = blocks.filter((block, index) => !numbersHeading(block, blocks[index + 1], habits.bodySize));
    labelContinued(document.blocks);
  },
});
