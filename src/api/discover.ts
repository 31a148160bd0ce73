import { type Survey, surveyOf } from '../extract/discover/survey.js';
import { type ExtractOptions, withForms } from './extract.js';
import type { Input } from './input.js';
import type { Executor } from './pages.js';

export { type DiscoverOptions, discover } from '../extract/discover/index.js';
export type { Survey };

/** `survey`, with an executor that may spread the pages over other threads. */
export const surveyWith = (executor: Executor | undefined, input: Input, options: ExtractOptions): Promise<Survey> =>
  withForms(executor, input, options, (document) => surveyOf(document, options.profile));

/** The titles and labels of one file, for `discover`. It rejects only with a `DocstitchError`. */
export const survey = (input: Input, options: ExtractOptions = {}): Promise<Survey> =>
  surveyWith(undefined, input, options);
