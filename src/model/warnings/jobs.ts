// Warnings about a run's inputs, outputs and pages.
import type { Catalogue } from './codes.js';

export const JOBS_WARNINGS = {} as const satisfies Catalogue;
