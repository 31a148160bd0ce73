import { type ExtractionSettings, extractionSteps, refuseIfCutShort } from '../extract/index.js';
import { runStepsUnlessAborted } from '../extract/steps.js';
import type { Document } from '../model/document.js';
import { asDocstitchError } from '../model/errors.js';
import { recognisedIn } from '../model/recognised.js';
import type { Extraction } from '../model/records.js';
import { type ConvertOptions, convertWith } from './convert.js';
import type { Input } from './input.js';
import type { Executor } from './pages.js';

export { mergeRecords } from '../extract/fields/merge.js';
export { withoutCommonTypos } from '../extract/fields/typos.js';

/** `name` is the records' `file`. */
export interface ExtractOptions extends Omit<ConvertOptions, 'images'>, ExtractionSettings {}

/** Lines and ruled grids, and no more: cleaning for prose would run label lines together. */
const FORM_CLEANER = [
  'out-of-page-removal',
  'whitespace-removal',
  'redundancy-detection',
  'watermark-detection',
  'table-detection',
  'line-detection',
  'header-footer-detection',
];

/** The options with which a file is read for extraction. */
export function formOptions(options: ExtractOptions): ConvertOptions {
  return { ...options, sheetLayout: 'grid', defaultCleaner: FORM_CLEANER };
}

/** Reads a file as a form, and gives what `use` makes of it. Whatever fails is a coded error that names the file. */
export async function withForms<Result>(
  executor: Executor | undefined,
  input: Input,
  options: ExtractOptions,
  use: (document: Document, file: string) => Result | Promise<Result>,
): Promise<Result> {
  const file = options.name ?? (typeof input === 'string' ? input : '');
  const document = await convertWith(executor, input, formOptions(options));
  try {
    refuseIfCutShort(document);
    return await use(document, file);
  } catch (error) {
    throw asDocstitchError(error, 'internal', file);
  }
}

/** `extract`, with an executor that may spread the pages over other threads. */
export const extractWith = (
  executor: Executor | undefined,
  input: Input,
  options: ExtractOptions,
): Promise<Extraction> =>
  withForms(executor, input, options, async (document, file) => ({
    ...(await runStepsUnlessAborted(extractionSteps(document, file, options), options.signal)),
    ...recognisedIn(document.pages),
  }));

/** Splits a file into reports, and gives a record for each. It rejects only with a `DocstitchError`. */
export const extract = (input: Input, options: ExtractOptions = {}): Promise<Extraction> =>
  extractWith(undefined, input, options);
