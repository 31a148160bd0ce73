import * as z from 'zod';
import type { Block, Formula, Run } from '../../model/blocks.js';
import { union } from '../../model/geometry.js';
import { defineModule } from '../../model/module.js';
import { flatMap } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { sourcesOfLines } from '../../model/sources.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { formulaOfLine, isDisplayed, isEquationNumber, isMathematical, isRecognised } from '../formula-shape.js';
import { habitsOf } from '../habits.js';
import { appendAcross, paragraphOf, type TextHabits } from '../runs.js';

/** In font sizes, between the rows of one formula. */
const WIDEST_SPACE = 1.5;
/** A numerator or a limit may be any few characters. */
const LONGEST_SCRAP = 6;
/** Fewer characters on a line of their own are a label. */
const SHORTEST_DISPLAY = 3;

function parsedBlock(page: DrawnPage, line: Line): Formula {
  const { latex, box = line } = formulaOfLine(page, line) ?? {};
  const runs: Run[] = [latex === undefined ? { text: line.text } : { text: latex, math: true }];
  return { type: 'formula', layer: 'body', sources: [{ page: line.page, box }], runs, lines: [line], size: line.size };
}

/** The paragraph, with a block of its own for each line that is a displayed formula. */
function withDisplaysApart(paragraph: DrawnParagraph, page: DrawnPage, habits: TextHabits): Block[] {
  const { lines } = paragraph;
  const isLone = (line: Line): boolean =>
    formulaOfLine(page, line) !== undefined && line.text.length >= SHORTEST_DISPLAY;
  const hasNoText = lines.every(isLone);
  const isApart = (line: Line): boolean => hasNoText || (isLone(line) && isDisplayed(page, line));
  if (!lines.some(isApart)) return [paragraph];
  const groups: Line[][] = [];
  for (const [k, line] of lines.entries()) {
    if (k === 0 || isApart(line) || isApart(lines[k - 1])) groups.push([line]);
    else groups[groups.length - 1].push(line);
  }
  return groups.map((group) => (isApart(group[0]) ? parsedBlock(page, group[0]) : paragraphOf(page, group, habits)));
}

/** A formula that was not parsed, as in a scan. */
function printedBlock(parts: DrawnParagraph[]): Formula {
  const lines = parts.flatMap((part) => part.lines);
  const runs: Run[] = [];
  // Every variable is italic, which says nothing.
  for (const part of parts)
    appendAcross(
      runs,
      part.runs.map(({ text, script }) => (script ? { text, script } : { text })),
      'space',
    );
  return { type: 'formula', layer: 'body', sources: sourcesOfLines(lines), runs, lines, size: lines[0].size };
}

export const formulaDetection = defineModule({
  name: 'formula-detection',
  description: 'Makes each displayed formula a block: its LaTeX if it was parsed, and else its characters as printed.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes', 'code'],
  gives: ['formulas'],
  options: z.object({}),
  run(document, _options, { warn }) {
    const habits = habitsOf(document);
    const pageOf = (line: Line): DrawnPage => habits.pages.of(line);
    const blocks = flatMap(document.blocks, (block) =>
      isPlainParagraph(block) && pageOf(block.lines[0]).content.words.formulas
        ? withDisplaysApart(block, pageOf(block.lines[0]), habits)
        : [block],
    );
    const pagesWithDisplay = new Set<number>();
    for (const { lines } of blocks.filter(isPlainParagraph))
      if (lines.some((line) => isDisplayed(pageOf(line), line))) pagesWithDisplay.add(lines[0].page);
    const isPart = (block: Block): block is DrawnParagraph =>
      isPlainParagraph(block) &&
      pagesWithDisplay.has(block.lines[0].page) &&
      !block.runs.some((run) => run.math) &&
      block.lines.every(
        (line) =>
          (line.text.length <= LONGEST_SCRAP && !/\p{L}{3}|[\u4e00-\u9fff]/u.test(line.text)) ||
          isEquationNumber(line.text) ||
          isMathematical(pageOf(line), line),
      );

    function merged(parts: DrawnParagraph[]): Block[] {
      const lines = parts.flatMap((part) => part.lines);
      if (!lines.some((line) => isDisplayed(pageOf(line), line))) return parts;
      // One line of a font's own characters is right as it stands.
      if (lines.length > 1 || isRecognised(pageOf(lines[0]), lines[0]))
        warn('unparsed-formula', { page: lines[0].page, box: union(lines) });
      return [printedBlock(parts)];
    }

    document.blocks = mergeStretches(
      blocks,
      isPart,
      (previous, { lines: [next] }) =>
        goesDown(lastLine(previous), next) && next.y0 - lastLine(previous).y1 < WIDEST_SPACE * next.size,
      merged,
    );
  },
});
