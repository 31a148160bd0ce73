import { z } from 'zod';
import { defineModule } from '../../model/module.js';
import { DrawnPages } from '../body-style.js';

const NUMBER = '(?:\\d{1,4}|[ivxl]{1,7})';
const PAGE_NUMBER = new RegExp(
  `^[-–—~·•|([ ]*(?:(?:page|pg?\\.|seite|página|pagina) ?|第 ?)?${NUMBER}(?: ?页)?` +
    '(?:[ ,]*(?:/|of|von|de|sur|共) ?共? ?\\d{1,4}(?: ?页)?)?(?: ?\\| ?p ?a ?g ?e)?[-–—~·•|)\\] ]*$' +
    '|^共 ?\\d+ ?页[ ,]*第 ?\\d+ ?页$',
  'i',
);
const LONGEST_PAGE_NUMBER = 30;

/** 7, - 7 -, vii, Page 7 of 9, 第 7 页 and the like. */
export const isPageNumber = (text: string): boolean =>
  text.length <= LONGEST_PAGE_NUMBER && PAGE_NUMBER.test(text.normalize('NFKC'));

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
