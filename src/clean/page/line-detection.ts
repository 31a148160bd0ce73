import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { freeWords, linesOfWords, turnedLines } from '../lines.js';
import { adaptiveLines, MOST_PIECES } from './adaptive-lines.js';
import { classicLines } from './classic-lines.js';
import { markDrawnBullets } from './drawn-bullets.js';

type Cutter = (horizontalWords: readonly number[]) => Line[];

/** Cuts the horizontal words into lines with `cut`, and adds the lines of the turned ones. */
export function linesOf(page: DrawnPage, indexes: readonly number[], cut: Cutter): Line[] {
  const { turn } = page.content.words;
  const turned: number[] = [];
  for (const i of indexes) if (turn[i] !== 0) turned.push(i);
  if (turned.length === 0) return cut(indexes);
  return cut(indexes.filter((i) => turn[i] === 0)).concat(turnedLines(page, turned));
}

function cutCells(page: DrawnPage, cut: Cutter): void {
  for (const cell of page.content.tables.flatMap((table) => table.rows.flatMap((row) => row.cells))) {
    const indexes = cell.lines?.flatMap((line) => line.words).sort((a, b) => a - b);
    if (indexes) cell.lines = linesOf(page, indexes, cut);
  }
}

const offset = z.number().min(-100).max(100).default(0);

export const lineDetection = defineModule({
  name: 'line-detection',
  description: 'Joins words into lines, and cuts them at gutters and wide gaps.',
  scope: 'page',
  needs: [],
  uses: ['visible-words', 'tables'],
  gives: ['lines'],
  options: z.object({
    modifyAvgWordsSpace: offset.describe('Points added to the widest gap in a line. Negative values cut more.'),
    modifyCommonWordsSpace: offset.describe('Points added to the usual word space, of which wider gaps are multiples.'),
    strategy: z.enum(['default', 'classic']).default('default').describe("`classic` follows Parsr's rules."),
  }),
  run(page, options, { warn }) {
    if (page.content.lines) return;
    const strategy = options.strategy === 'classic' ? classicLines : adaptiveLines;
    const inRows: Cutter = (indexes) => {
      warn('too-many-pieces', { page: page.number, limit: MOST_PIECES });
      return linesOfWords(page, indexes);
    };
    const cut: Cutter = (indexes) => strategy(page, indexes, options) ?? inRows(indexes);
    page.content.lines = linesOf(page, freeWords(page), cut);
    markDrawnBullets(page);
    // A cell has no gutters, so left to itself each of its rows is one line.
    if (options.strategy === 'classic' || options.modifyAvgWordsSpace || options.modifyCommonWordsSpace)
      cutCells(page, cut);
  },
});
