// Warnings of OCR.
import type { Catalogue } from './codes.js';

export const OCR_WARNINGS = {
  'no-text-layer': ['no-text', 'page {page} has no text layer, and OCR is off'],
  'text-only-in-margins': ['no-text', 'page {page} has text only in its margins or stamps, and OCR is off'],
  'text-layer-garbled': ['no-text', 'page {page} has a text layer that is garbage, and OCR is off'],
  'garbled-words-unread': ['garbled-text', 'page {page} has garbled words that OCR could not read'],
  'page-not-drawn': [
    'doubtful-page',
    'page {page} could not be drawn, so any text in its pictures was not read: {cause}',
  ],
  'page-without-text': ['no-text', 'no text was found on page {page}'],
  'too-many-lines-for-ocr': [
    'limit-reached',
    'page {page} has {lines} lines of text; only the longest {limit} were read',
  ],
  'ocr-unsure-of-page': [
    'low-confidence',
    'OCR is only {percent}% sure of page {page}: the picture may be poor, or in a language that was not asked for',
  ],
  'ocr-unsure-of-words': ['doubtful-page', 'OCR is unsure of {percent}% of the words that it read on page {page}'],
  'illegible-lines': [
    'doubtful-page',
    'some writing on page {page} could not be read and was left out (lines: {lines}); it may be handwriting or noise',
  ],
  'picture-text-unread': [
    'doubtful-page',
    'a picture on page {page} seems to hold text that was not read; --ocr on reads the whole page',
  ],
  'embedded-picture-unread': ['doubtful-page', 'picture {picture} seems to hold text that was not read'],
  'cell-picture-unread': [
    'doubtful-page',
    'a picture in row {row} of table {table} seems to hold text that was not read',
  ],
  'embedded-picture-unsure': ['doubtful-page', 'OCR is unsure of the text in picture {picture}'],
} as const satisfies Catalogue;
