// Warnings of the modules that find and join tables.
import type { Catalogue } from './codes.js';

export const TABLES_WARNINGS = {} as const satisfies Catalogue;
