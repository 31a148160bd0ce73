// Warnings of the modules that build lines, regions, figures and blocks.
import type { Catalogue } from './codes.js';

export const LAYOUT_WARNINGS = {
  'too-many-lines': ['limit-reached', 'page {page} has more than {limit} lines, and was read row by row'],
  'too-many-pieces': ['limit-reached', 'page {page} has more than {limit} pieces of text, and was read row by row'],
  'read-across': ['doubtful-page', 'text that stands side by side on page {page} was read across, row by row'],
  'order-uncertain': ['doubtful-page', 'page {page} has many boxes of text, which may be meant in another order'],
  'sentence-broken-off': ['doubtful-page', 'a paragraph on page {page} ends in mid-sentence, and may go on in another'],
  'may-be-heading': ['doubtful-page', 'a line on page {page} that was left as a paragraph may be a heading'],
  'loose-labels': [
    'doubtful-page',
    'page {page} has many loose numbers or signs, which may belong to a chart, drawing or table',
  ],
  'pictures-in-text': [
    'doubtful-page',
    'page {page} has formulas or symbols that are pictures within its lines, and these were left out',
  ],
  'picture-cuts-text': [
    'doubtful-page',
    'a picture on page {page} covers part of some lines, and that part was left out',
  ],
  'may-be-furniture': ['doubtful-page', 'a line that was left in the body of page {page} may be a header or footer'],
} as const satisfies Catalogue;
