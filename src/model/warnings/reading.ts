// Warnings of the readers of Office files, web pages, text and pictures.
import type { Catalogue } from './codes.js';

export const READING_WARNINGS = {} as const satisfies Catalogue;
