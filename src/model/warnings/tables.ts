// Warnings of the modules that find and join tables.
import type { Catalogue } from './codes.js';

export const TABLES_WARNINGS = {
  'too-many-rules': ['limit-reached', 'page {page} has too many rules to look for tables among them'],
  'too-many-phrases': ['limit-reached', 'page {page} is too crowded to look for tables without a grid'],
  'table-fits-badly': [
    'doubtful-page',
    'a table on page {page} has cells that may be merged or cut in the wrong places',
  ],
  'table-may-be-text': ['doubtful-page', 'a table on page {page} may be text that only lines up'],
  'text-may-be-table': ['doubtful-page', 'text that lines up on page {page} may be a table'],
} as const satisfies Catalogue;
