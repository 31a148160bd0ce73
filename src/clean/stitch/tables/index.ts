import { z } from 'zod';
import { defineModule } from '../../../model/module.js';
import { isDrawn } from '../../../model/page.js';
import type { Warn } from '../../../model/warnings.js';
import { stitchClassically } from './classic.js';
import { stitchByEvidence } from './continues.js';

/** MinerU's switch, read as MinerU reads it: a value that it does not know turns merging off. */
function isEnabledByEnvironment(warn: Warn): boolean {
  const value = process.env.MINERU_TABLE_MERGE_ENABLE;
  if (value === undefined || /^(?:true|1|yes)$/i.test(value)) return true;
  if (!/^(?:false|0|no)$/i.test(value)) {
    warn('ignored-option', `MINERU_TABLE_MERGE_ENABLE is "${value}", neither true nor false, so tables are not joined`);
  }
  return false;
}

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
  run(document, { enabled, strategy }, { warn }) {
    if (!enabled || !document.pages.some(isDrawn) || !isEnabledByEnvironment(warn)) return;
    if (strategy === 'classic') stitchClassically(document);
    else stitchByEvidence(document);
  },
});
