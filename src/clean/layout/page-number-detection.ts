import * as z from 'zod';
import { defineModule } from '../../model/module.js';
import { isPageNumber } from '../../text/page-numbers.js';
import { DrawnPages } from '../body-style.js';

export const pageNumberDetection = defineModule({
  name: 'page-number-detection',
  description: 'Tells page numbers from the other headers and footers.',
  scope: 'document',
  needs: ['furniture'],
  gives: ['page-numbers'],
  options: z.object({}),
  run(document) {
    for (const line of new DrawnPages(document).lines()) {
      if ((line.layer === 'header' || line.layer === 'footer') && isPageNumber(line.text)) line.layer = 'page-number';
    }
    for (const block of document.blocks) {
      if (block.type === 'paragraph' && block.lines?.[0].layer === 'page-number') block.layer = 'page-number';
    }
  },
});
