// Warnings of OCR.
import type { Catalogue } from './codes.js';

export const OCR_WARNINGS = {} as const satisfies Catalogue;
