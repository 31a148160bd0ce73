import type { Warn } from '../model/warnings.js';

/** The sections of a Parsr config that have no effect here, and what does their job. */
const REPLACEMENTS = {
  extractor: 'docstitch has its own PDF and OCR engines; --lang chooses the languages',
  output: '--to chooses the format, and --keep-furniture includes the marginals',
};

export function warnOfParsrSections(config: object | undefined, warn: Warn): void {
  for (const [section, replacement] of Object.entries(REPLACEMENTS)) {
    if (config && section in config)
      warn('ignored-option', `Parsr's "${section}" settings are ignored: ${replacement}`);
  }
}
