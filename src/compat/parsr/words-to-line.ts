import * as z from 'zod';
import { freeWords, lineOfRow } from '../../clean/lines.js';
import { linesOf } from '../../clean/page/line-detection.js';
import { defineModule } from '../../model/module.js';

export const wordsToLine = defineModule({
  name: 'words-to-line',
  description: 'Joins words into lines by fixed thresholds, in the order in which they are drawn.',
  scope: 'page',
  needs: [],
  uses: ['visible-words', 'tables'],
  gives: ['lines'],
  options: z.object({
    lineHeightUncertainty: z
      .number()
      .min(0)
      .max(1)
      .default(0.2)
      .describe('Heights may differ by one height and this share of it.'),
    topUncertainty: z.number().min(0).max(1).default(0.4).describe('Tops may differ by this share of the height.'),
    maximumSpaceBetweenWords: z.number().min(0).max(10_000).default(100).describe('In points.'),
    mergeTableElements: z.boolean().default(false).describe('Has no effect, as in Parsr.'),
  }),
  run(page, options) {
    if (page.content.lines) return;
    const { x0, x1, y0, y1 } = page.content.words;
    const follows = (a: number, b: number): boolean =>
      Math.abs(y0[b] - y0[a]) <= options.topUncertainty * (y1[a] - y0[a]) &&
      Math.abs(y1[b] - y0[b] - (y1[a] - y0[a])) <= (1 + options.lineHeightUncertainty) * (y1[a] - y0[a]) &&
      x0[b] - x1[a] <= options.maximumSpaceBetweenWords;
    page.content.lines = linesOf(page, freeWords(page), (indexes) => {
      const rows: number[][] = [];
      indexes.forEach((i, k) => {
        if (k > 0 && follows(indexes[k - 1], i)) rows[rows.length - 1].push(i);
        else rows.push([i]);
      });
      return rows.map((row) => lineOfRow(page, row));
    });
  },
});
