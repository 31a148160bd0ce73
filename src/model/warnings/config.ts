// Warnings about configs and options.
import type { Catalogue } from './codes.js';

export const CONFIG_WARNINGS = {
  'unlisted-module': ['ignored-option', '{module} has options, but is not in the cleaner list'],
  'misspelt-option': ['unknown-option', '{owner} has no option "{option}"; did you mean "{nearest}"?'],
  'no-options': ['unknown-option', '{owner} has no option "{option}"; it takes none'],
  'parsr-extractor': [
    'ignored-option',
    `Parsr's "extractor" settings are ignored: docstitch has its own PDF and OCR engines; --lang chooses the languages`,
  ],
  'parsr-output': [
    'ignored-option',
    `Parsr's "output" settings are ignored: --to chooses the format, and --keep-furniture includes the marginals`,
  ],
  'parsr-remote': ['ignored-option', 'remote does nothing, and no document is sent anywhere; plugins replace it'],
} as const satisfies Catalogue;
