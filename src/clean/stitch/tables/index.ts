import * as z from 'zod';
import { defineModule } from '../../../model/module.js';
import { isDrawn } from '../../../model/page.js';
import { stitchClassically } from './classic.js';
import { stitchByEvidence } from './stitch.js';

export const tableStitching = defineModule({
  name: 'table-stitching',
  description: 'Joins the parts of a table across page and column breaks.',
  scope: 'document',
  needs: ['paragraphs'],
  uses: ['captions', 'footnotes', 'headings'],
  gives: ['whole-tables'],
  options: z.object({
    enabled: z.boolean().default(true).describe('Whether to join tables at all.'),
    strategy: z
      .enum(['default', 'classic'])
      .default('default')
      .describe("Weigh the evidence, or follow MinerU's rules."),
  }),
  run(document, { enabled, strategy }) {
    if (!enabled || !document.pages.some(isDrawn)) return;
    if (strategy === 'classic') stitchClassically(document);
    else stitchByEvidence(document);
  },
});
