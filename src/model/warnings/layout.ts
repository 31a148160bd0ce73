// Warnings of the modules that build lines, regions, figures and blocks.
import type { Catalogue } from './codes.js';

export const LAYOUT_WARNINGS = {} as const satisfies Catalogue;
