import * as z from 'zod';
import type { Block, Table } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { flatMap, groupBy } from '../../model/numbers.js';
import { type DrawnPage, isLine, type Line, type Region } from '../../model/page.js';
import type { Marker } from '../../text/markers.js';
import { isPlainParagraph } from '../drawn-blocks.js';
import { withFurniture } from '../finish.js';
import { type Habits, habitsOf } from '../habits.js';
import { isCentred, markerOf } from '../line-shape.js';
import { paragraphOf, runsOfLines } from '../runs.js';
import { textOfLines } from '../wrapping.js';
import { setColumns } from './column-edges.js';
import { cutIntoParagraphs } from './paragraph-breaks.js';

/** Gives a table's cells their links, and decides their hyphens again: neither was known when the cells were read. */
function refineCells(page: DrawnPage, table: Table, habits: Habits): void {
  const { words, links } = page.content;
  for (const { cells } of table.rows) {
    for (const cell of cells) {
      const { lines } = cell;
      if (!lines?.length) continue;
      const isHyphenated = lines.length > 1 && lines.some((line) => line.text.endsWith('-'));
      if (isHyphenated && cell.text === textOfLines(lines)) cell.text = textOfLines(lines, habits.hyphenation);
      const isLinked = links.length > 0 && lines.some((line) => line.words.some((i) => words.link[i] >= 0));
      if (isLinked && !cell.runs && !cell.blocks) cell.runs = runsOfLines(page, lines, habits);
    }
  }
}

function blocksOf(page: DrawnPage, { items }: Region, habits: Habits, cut: (lines: Line[]) => Line[][]): Block[] {
  const blocks: Block[] = [];
  let stack: Line[] = [];
  const endStack = (): void => {
    for (const lines of stack.length ? cut(stack) : []) {
      const paragraph = paragraphOf(page, lines, habits);
      if (lines.every(isCentred)) paragraph.align = 'center';
      blocks.push(paragraph);
    }
    stack = [];
  };
  for (const item of items) {
    if (isLine(item)) {
      stack.push(item);
      continue;
    }
    endStack();
    if (item.type === 'table') refineCells(page, item, habits);
    blocks.push(item);
  }
  endStack();
  return blocks;
}

/**
 * The blocks of a page's regions. Those of an aside go before or after the block, or the list, that
 * holds its anchor.
 */
function bodyOf(page: DrawnPage, blocksIn: (region: Region) => Block[]): Block[] {
  const asides = groupBy(page.content.regions ?? [], ({ anchor }) => anchor?.line);
  const blocks = flatMap(asides.get(undefined) ?? [], blocksIn);
  if (asides.size < 2) return blocks;
  const isItem = (block?: Block): boolean => isPlainParagraph(block) && markerOf(page, block.lines[0]) !== undefined;
  const waiting: Region[] = [];
  return blocks.flatMap((block, k) => {
    const beside = isPlainParagraph(block) ? block.lines.flatMap((line) => asides.get(line) ?? []) : [];
    const before = beside.filter(({ anchor }) => anchor?.isBefore);
    waiting.push(...beside.filter((aside) => !before.includes(aside)));
    const after = isItem(block) && isItem(blocks[k + 1]) ? [] : waiting.splice(0);
    return [...before.flatMap(blocksIn), block, ...after.flatMap(blocksIn)];
  });
}

export const linesToParagraph = defineModule({
  name: 'lines-to-paragraph',
  description: "Joins the lines of each column into paragraphs, and gathers the pages' blocks in reading order.",
  scope: 'document',
  needs: ['lines', 'reading-order'],
  uses: ['links'],
  gives: ['paragraphs'],
  options: z.object({
    tolerance: z
      .number()
      .min(0)
      .max(10)
      .default(0.25)
      .describe('Extra space between two lines, as a share of the usual leading, that speaks for a new paragraph.'),
  }),
  run(document, { tolerance }) {
    const habits = habitsOf(document);
    const seen = new Map<string, Marker>();
    setColumns(habits.pages.all, habits.bodySize);
    for (const page of habits.pages.all) {
      if (page.content.gathered) continue;
      const cut = (lines: Line[]): Line[][] => cutIntoParagraphs(page, lines, habits, tolerance, seen);
      const body = bodyOf(page, (region) => blocksOf(page, region, habits, cut));
      for (const block of withFurniture(page, body)) document.blocks.push(block);
    }
  },
});
