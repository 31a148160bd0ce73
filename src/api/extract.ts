import { type ExtractionSettings, extractFrom } from '../extract/index.js';
import type { Document } from '../model/document.js';
import type { Extraction } from '../model/records.js';
import { type ConvertOptions, convert } from './convert.js';
import type { Input } from './input.js';
import { builtInModules } from './modules.js';

export { mergeRecords } from '../extract/merge.js';

/** `name` is the records' `file`. */
export interface ExtractOptions extends Omit<ConvertOptions, 'images'>, ExtractionSettings {}

/** Lines and ruled grids, and no more: cleaning for prose would run label lines together. */
const FORM_CLEANER = [
  'out-of-page-removal',
  'whitespace-removal',
  'redundancy-detection',
  'table-detection',
  'words-to-line-new',
];

export function readForms(input: Input, options: ExtractOptions): Promise<Document> {
  const cleaner = FORM_CLEANER.filter((name) => builtInModules.some((module) => module.name === name));
  return convert(input, { ...options, config: { cleaner, ...options.config } });
}

export const fileNameOf = (input: Input, { name }: ExtractOptions): string =>
  name ?? (typeof input === 'string' ? input : '');

/** Splits a file into reports, and gives a record for each. It rejects only with a `DocstitchError`. */
export async function extract(input: Input, options: ExtractOptions = {}): Promise<Extraction> {
  return extractFrom(await readForms(input, options), fileNameOf(input, options), options);
}
