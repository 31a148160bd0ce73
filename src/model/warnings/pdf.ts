// Warnings of the PDF reader.
import type { Catalogue } from './codes.js';

export const PDF_WARNINGS = {
  'pdf-cut-short': ['damaged-content', 'the PDF is cut short, so pages or text may be missing'],
  'bookmarks-damaged': ['damaged-content', 'the bookmarks could not be read'],
  'page-tree-loop': ['damaged-content', 'the list of pages contains itself; each page was read once'],
  'pdf-page-damaged': ['damaged-page', 'page {page} could not be read whole: {cause}'],
  'too-many-shapes': ['limit-reached', 'page {page} has too many drawn shapes; the last were left out'],
  'too-many-links': ['limit-reached', 'page {page} has more than {limit} links; the rest are plain text'],
  'attachments-skipped': ['skipped-content', 'attached files were not read ({names})'],
  'portfolio-member-skipped': ['skipped-content', '{name} in the portfolio was not read: {cause}'],
  'xfa-data-only': [
    'skipped-content',
    'the PDF is a dynamic XFA form; the values filled in were read, but not its other text',
  ],
  'xfa-placeholder': [
    'skipped-content',
    'the PDF is a dynamic XFA form with no values filled in; only its placeholder page was read',
  ],
  'line-cut-in-half': [
    'doubtful-page',
    'the edge of page {page} cuts a line in half, and small marks in it may be missing',
  ],
  'unnamed-glyphs': ['garbled-text', 'page {page} has characters that its fonts do not name ({fonts})'],
} as const satisfies Catalogue;
