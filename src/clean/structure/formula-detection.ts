import { z } from 'zod';
import type { Block, Formula, Run } from '../../model/blocks.js';
import { defineModule } from '../../model/module.js';
import { sourcesOfLines } from '../../model/sources.js';
import { type DrawnParagraph, goesDown, isPlainParagraph, lastLine, mergeStretches } from '../drawn-blocks.js';
import { isDisplayed, isEquationNumber, isMathematical } from '../formula-shape.js';
import { habitsOf } from '../habits.js';
import { appendAcross } from '../runs.js';

/** In font sizes, between the rows of one formula. */
const WIDEST_SPACE = 1.5;
/** A numerator or a limit may be any few characters. */
const LONGEST_SCRAP = 6;

function formulaOf(parts: DrawnParagraph[]): Formula {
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
  description: 'Keeps each displayed formula as one block, with its characters as printed.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['contents', 'captions', 'footnotes', 'code'],
  gives: ['formulas'],
  options: z.object({}),
  run(document) {
    const { pages } = habitsOf(document);
    const isPart = (block: Block): block is DrawnParagraph =>
      isPlainParagraph(block) &&
      block.lines.every(
        (line) =>
          (line.text.length <= LONGEST_SCRAP && !/\p{L}{3}|[\u4e00-\u9fff]/u.test(line.text)) ||
          isEquationNumber(line.text) ||
          isMathematical(pages.of(line), line),
      );
    document.blocks = mergeStretches(
      document.blocks,
      isPart,
      (previous, { lines: [next] }) =>
        goesDown(lastLine(previous), next) && next.y0 - lastLine(previous).y1 < WIDEST_SPACE * next.size,
      (parts) =>
        parts.some(({ lines }) => lines.some((line) => isDisplayed(pages.of(line), line))) ? [formulaOf(parts)] : parts,
    );
  },
});
