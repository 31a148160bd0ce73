// Warnings about configs and options.
import type { Catalogue } from './codes.js';

export const CONFIG_WARNINGS = {
  'unlisted-module': ['ignored-option', '{module} has options, but is not in the cleaner list'],
  'misspelt-option': ['unknown-option', '{owner} has no option "{option}"; did you mean "{nearest}"?'],
  'no-options': ['unknown-option', '{owner} has no option "{option}"; it takes none'],
} as const satisfies Catalogue;
