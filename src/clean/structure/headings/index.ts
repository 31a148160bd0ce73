import * as z from 'zod';
import type { OutlineEntry } from '../../../model/document.js';
import { defineModule } from '../../../model/module.js';
import { groupBy } from '../../../model/numbers.js';
import { retyped } from '../../drawn-blocks.js';
import { habitsOf } from '../../habits.js';
import { bookmarkFinder } from './bookmarks.js';
import { findCandidates, type HeadingCandidate } from './candidates.js';
import { HEADING } from './decision.js';
import { labelContinued, withWholeTitles } from './mend.js';
import { chooseHeadings } from './peers.js';
import { withRunInTitlesParted, withTitleLinesParted } from './split.js';

/** Paragraphs whose scores differ by less than this are equally likely. */
const RIVAL_MARGIN = 1.5;

/** Marks each bookmark's target. A contents list has the same words, so only the best-scoring paragraphs count. */
function markBookmarked(candidates: HeadingCandidate[], outline: OutlineEntry[]): void {
  if (outline.length === 0) return;
  const findBookmark = bookmarkFinder(outline);
  for (const [bookmark, rivals] of groupBy(candidates, (c) => findBookmark(c.text, c.title, c.page.number))) {
    if (!bookmark) continue;
    for (const rival of rivals) rival.isBookmarked = true;
    const scores = rivals.map((rival) => (rivals.length > 1 ? HEADING.score(rival) : 0));
    const best = scores.reduce((most, score) => Math.max(most, score));
    rivals.forEach((rival, k) => {
      rival.isBookmarked = scores[k] >= best - RIVAL_MARGIN;
    });
  }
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
    const habits = habitsOf(document);
    document.blocks = withTitleLinesParted(document.blocks, habits);
    const candidates = findCandidates(document.blocks, habits);
    markBookmarked(candidates, document.outline);
    for (const c of candidates) c.score = HEADING.score(c);
    for (const { index, block } of chooseHeadings(candidates))
      document.blocks[index] = retyped(block, { type: 'heading', level: 1 });
    document.blocks = withRunInTitlesParted(withWholeTitles(document.blocks, habits), habits);
    labelContinued(document.blocks);
  },
});
