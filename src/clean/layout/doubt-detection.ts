// Warns of the pages whose reading order or paragraphs may be wrong, by what the finished blocks look like.
import { z } from 'zod';
import type { Block } from '../../model/blocks.js';
import { union, widthOf } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { countOf, groupBy } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line } from '../../model/page.js';
import { endsUnspaced } from '../../model/text.js';
import type { Warn } from '../../model/warnings.js';
import { endsClause, endsSentence, startsLowerCase } from '../../text/sentences.js';
import { DrawnPages, sameSize } from '../body-style.js';
import { isPlainParagraph, lastLine } from '../drawn-blocks.js';
import { columnOf, pageNumberAtEnd, widestGap } from '../line-shape.js';
import { styleOf } from '../page-style.js';

// In font sizes.
const COLUMN_GAP = 4;
const PROSE_WIDTH = 15;
const FULL_LINE = 1;
/** So many rows with a wide gap are columns or a table that were read across. */
const FEWEST_JOINED_ROWS = 4;
/** A page with so many boxes of text has no one sure order, unless the file draws them in the order that was found. */
const MANY_REGIONS = 6;
const MOST_BACKWARD_STEPS = 1;
const WORDS = /\p{L}{3}|\p{sc=Han}{2}/u;

function warnOfJoinedRows(page: DrawnPage, lines: Line[], warn: Warn): void {
  const joined = lines.filter(
    (line) => WORDS.test(line.text) && widestGap(page, line) > COLUMN_GAP && pageNumberAtEnd(page, line) === undefined,
  );
  if (joined.length >= FEWEST_JOINED_ROWS) warn('read-across', { page: page.number, box: union(joined) });
}

function warnOfOrder(page: DrawnPage, warn: Warn): void {
  const boxes = (page.content.regions ?? []).flatMap((region) => {
    const first = region.items.find((item) => isLine(item) && item.turn === 0 && WORDS.test(item.text));
    return first && isLine(first) && !region.anchor ? [{ region, drawn: first.words[0] }] : [];
  });
  const backward = countOf(boxes, ({ drawn }, k) => k > 0 && drawn < boxes[k - 1].drawn);
  if (boxes.length >= MANY_REGIONS && (backward > MOST_BACKWARD_STEPS || !styleOf(page).trustsOrder))
    warn('order-uncertain', { page: page.number, box: union(boxes.map(({ region }) => region)) });
}

/** Whether a paragraph stops in mid-sentence at the end of a full line, and the next looks like the rest of it. */
function isBrokenOff(block: Block, next: Block | undefined): boolean {
  if (!isPlainParagraph(block) || !isPlainParagraph(next)) return false;
  const [last, first] = [lastLine(block), next.lines[0]];
  if (endsSentence(last.text) || endsClause(last.text) || widthOf(last) < PROSE_WIDTH * last.size) return false;
  if (columnOf(last).x1 - last.x1 > FULL_LINE * last.size) return false;
  return (
    startsLowerCase(first.text) ||
    (endsUnspaced(last.text) && /[，。]/.test(last.text) && sameSize(last.size, first.size))
  );
}

export const doubtDetection = defineModule({
  name: 'doubt-detection',
  description: 'Warns of the pages whose reading order or paragraphs may be wrong.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['whole-paragraphs'],
  gives: ['doubts'],
  options: z.object({}),
  run(document, _options, { warn }) {
    const text = document.blocks.filter(
      ({ layer, type }) => layer === 'body' && !['figure', 'caption', 'footnote'].includes(type),
    );
    const lines = text.flatMap((block) =>
      block.type === 'list'
        ? block.items.flatMap((item) => item.lines ?? [])
        : isPlainParagraph(block)
          ? block.lines
          : [],
    );
    const byPage = groupBy(lines, (line) => line.page);
    for (const page of new DrawnPages(document).all) {
      warnOfJoinedRows(page, byPage.get(page.number) ?? [], warn);
      warnOfOrder(page, warn);
    }
    text.forEach((block, k) => {
      if (!isPlainParagraph(block) || !isBrokenOff(block, text[k + 1])) return;
      warn('sentence-broken-off', { page: lastLine(block).page, box: lastLine(block) });
    });
  },
});
