import * as z from 'zod';
import type { Block, ContentsEntry, Run } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { countOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { endsWithLeader, withoutLeaders } from '../../text/leaders.js';
import { type DrawnParagraph, isPlainParagraph, lastLine, textOf } from '../drawn-blocks.js';
import { habitsOf } from '../habits.js';
import { insetOf, pageNumberAtEnd } from '../line-shape.js';

const FEWEST_ENTRIES = 3;
/** Paragraphs without a page number, such as the names of parts, that may stand between two entries. */
const MOST_BETWEEN = 2;
const MOST_LINES = 4;
/** Entries indented this many font sizes apart are on different levels. */
const LEVEL_STEP = 0.6;

/** The share of entries whose page number must be no lower than the one before. */
const RISING_SHARE = 0.8;

interface Entry {
  index: number;
  target: number;
  hasLeader: boolean;
}

/** The page number that a line ends in; 0 if it is Roman, and undefined if there is none. */
function targetOf(page: DrawnPage, line: Line, keywords: string[]): number | undefined {
  if (!/[\divxl)）]$/i.test(line.text.slice(-1))) return undefined;
  const [, keyword = '', number] = /(?:\s(\p{L}+)\.?\s?)?(\d{1,4})$/u.exec(line.text.slice(-20)) ?? [];
  if (endsWithLeader(line.text)) return Number(number ?? 0);
  return keywords.includes(keyword.toLowerCase()) ? Number(number) : pageNumberAtEnd(page, line);
}

/** Whether the entries are a table of contents: most have leaders, or their page numbers mostly rise. */
function isContents(entries: Entry[]): boolean {
  if (countOf(entries, (entry) => entry.hasLeader) > entries.length / 2) return entries.length > 1;
  const rising = countOf(entries, (entry, k) => k > 0 && entry.target >= entries[k - 1].target);
  return entries.length >= FEWEST_ENTRIES && rising >= RISING_SHARE * (entries.length - 1);
}

/** An entry's text as one plain run with its link, less the leaders. */
function runsOfEntry(block: DrawnParagraph): Run[] {
  const text = withoutLeaders(textOf(block)).replace(/ {2,}/g, ' ');
  const link = block.runs.find((run) => run.link)?.link;
  return [link ? { text, link } : { text }];
}

function labelEntries(blocks: Block[], entries: Entry[]): void {
  const [first, last] = [entries[0].index, entries[entries.length - 1].index];
  const members = blocks.slice(first, last + 1).filter(isPlainParagraph);
  const steps: number[] = [];
  for (const inset of members.map(({ lines }) => insetOf(lines[0])).sort((a, b) => a - b)) {
    if (steps.length === 0 || inset - steps[steps.length - 1] > LEVEL_STEP * members[0].lines[0].size)
      steps.push(inset);
  }
  for (let k = first; k <= last; k++) {
    const block = blocks[k];
    if (!isPlainParagraph(block)) continue;
    const { align: _, ...rest } = block;
    const depth = steps.findLastIndex((step) => step <= insetOf(block.lines[0]));
    blocks[k] = { ...rest, type: 'contents-entry', depth, runs: runsOfEntry(block) } satisfies ContentsEntry;
  }
}

export const contentsDetection = defineModule({
  name: 'table-of-contents-detection',
  description: 'Finds the entries of tables of contents.',
  scope: 'document',
  needs: ['paragraphs'],
  gives: ['contents'],
  options: z.object({
    pageKeywords: z.array(z.string()).default(['pag']).describe("Words that may stand before an entry's page number."),
  }),
  run(document, { pageKeywords }) {
    const { pages } = habitsOf(document);
    const keywords = pageKeywords.map((keyword) => keyword.toLowerCase());
    let entries: Entry[] = [];
    let between = 0;
    const close = (): void => {
      if (entries.length === 0) return;
      if (isContents(entries)) labelEntries(document.blocks, entries);
      entries = [];
    };
    document.blocks.forEach((block, index) => {
      if (block.layer !== 'body') return;
      if (!isPlainParagraph(block) || block.lines.length > MOST_LINES) {
        close();
        return;
      }
      const line = lastLine(block);
      const target = targetOf(pages.of(line), line, keywords);
      if (target === undefined) {
        if (++between > MOST_BETWEEN) close();
        return;
      }
      // Where the numbers begin again, what stood between is the title of another list, such as that of the figures.
      if (between > 0 && target < (entries.at(-1)?.target ?? 0)) close();
      between = 0;
      entries.push({ index, target, hasLeader: endsWithLeader(line.text) });
    });
    close();
  },
});
