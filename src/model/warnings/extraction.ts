// Warnings of extraction.
import type { Catalogue } from './codes.js';

export const EXTRACTION_WARNINGS = {} as const satisfies Catalogue;
