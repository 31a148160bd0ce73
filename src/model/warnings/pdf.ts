// Warnings of the PDF reader.
import type { Catalogue } from './codes.js';

export const PDF_WARNINGS = {} as const satisfies Catalogue;
