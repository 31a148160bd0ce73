import type { Warn } from '../../model/warnings.js';

/** Warns of the sections of a Parsr config that have no effect here. */
export function warnOfParsrSections(config: object | undefined, warn: Warn): void {
  if (config && 'extractor' in config) warn('parsr-extractor');
  if (config && 'output' in config) warn('parsr-output');
}
