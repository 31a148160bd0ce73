// Warnings about configs and options, and of `inspect`.
import type { Catalogue } from './codes.js';

export const CONFIG_WARNINGS = {
  'unlisted-module': ['ignored-option', '{module} has options, but is not in the cleaner list'],
  'plugin-not-run': [
    'ignored-option',
    'the plugin {module} is not run: it needs {need}, which extraction does not make',
  ],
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
  'long-trace': ['limit-reached', 'only the first {limit} decisions are shown; choose fewer pages with --pages'],
  'too-many-page-pictures': [
    'limit-reached',
    'this page and the later ones are shown without their pictures; choose fewer with --pages',
  ],
  'page-not-rendered': ['damaged-page', 'not rendered: {cause}'],
} as const satisfies Catalogue;
