// Warnings of the modules that build lines, regions, figures and blocks.
import type { Catalogue } from './codes.js';

export const LAYOUT_WARNINGS = {
  'too-many-lines': ['limit-reached', 'page {page} has more than {limit} lines, and was read row by row'],
  'too-many-pieces': ['limit-reached', 'page {page} has more than {limit} pieces of text, and was read row by row'],
} as const satisfies Catalogue;
