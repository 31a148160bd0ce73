// Warnings of the module that reads formulas.
import type { Catalogue } from './codes.js';

export const MATH_WARNINGS = {
  'doubtful-formula': [
    'doubtful-page',
    'page {page} has formulas that may be misread or are not given as LaTeX ({count})',
  ],
  'unparsed-formula': [
    'doubtful-page',
    'page {page} has a formula that is given as its printed characters, not as LaTeX',
  ],
  'too-many-words-for-formulas': [
    'limit-reached',
    'page {page} has more than {limit} words, so its formulas are plain text',
  ],
} as const satisfies Catalogue;
