// Warnings of the module that reads formulas.
import type { Catalogue } from './codes.js';

export const MATH_WARNINGS = {} as const satisfies Catalogue;
