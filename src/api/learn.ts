import { extractionSteps } from '../extract/index.js';
import { fileFinderOf } from '../extract/learn/file-names.js';
import { Learner, type Learning, type Prepared } from '../extract/learn/learner.js';
import { examplesOf } from '../extract/learn/rows.js';
import { profileToPrepare } from '../extract/learn/rules.js';
import { MOST_SEGMENTS, sampleOf, segmentCountOf } from '../extract/learn/sample.js';
import { linesOfLearned } from '../extract/learn/stored.js';
import type { ReportView } from '../extract/learn/view.js';
import { replaceOption, rewriteProfile } from '../extract/profile/edit.js';
import { runStepsUnlessAborted } from '../extract/steps.js';
import { asDocstitchError, DocstitchError } from '../model/errors.js';
import type { Examples } from '../model/learned.js';
import type { Profile } from '../model/profile.js';
import { recognisedIn } from '../model/recognised.js';
import type { Extraction } from '../model/records.js';
import { makeWarning } from '../model/warnings.js';
import { type ConvertOptions, convert } from './convert.js';
import { type ExtractOptions, withForms } from './extract.js';
import type { Input } from './input.js';
import type { Executor } from './pages.js';

export { type Column, Learner, type LearnerOptions, type Learning, type Prepared } from '../extract/learn/learner.js';

export { profileToPrepare };

export interface LearnOptions extends Omit<ExtractOptions, 'name' | 'details'> {
  /** The path of a table of rows, or its content. */
  examples: string | Examples;
}

/** A name that fits more files than this, such as report.pdf in every folder, is sought in the first so many. */
const MOST_FILES_OF_A_NAME = 20;

/** Reads a table of rows from a CSV file or a workbook. It rejects only with a `DocstitchError`. */
export async function loadExamples(
  input: Input,
  { name, encoding, passwords, locale }: Pick<ConvertOptions, 'name' | 'encoding' | 'passwords' | 'locale'> = {},
): Promise<Examples> {
  const file = name ?? (typeof input === 'string' ? input : undefined);
  // Rows that a filter hides are examples too.
  const options = { name, encoding, passwords, locale, sheetLayout: 'grid', hidden: 'include', ocr: 'off' } as const;
  try {
    return examplesOf(await convert(input, { ...options, config: { cleaner: [] } }));
  } catch (cause) {
    const { code, reason } = asDocstitchError(cause, 'invalid-records');
    const advice =
      code === 'unknown-encoding' ? `, as in --encoding "${file ?? 'rows.csv'}=gbk", or save it as a workbook` : '';
    throw new DocstitchError('invalid-records', reason + advice, { file, cause });
  }
}

/** `prepare`, with an executor that may spread the pages over other threads. */
export const prepareWith = (
  executor: Executor | undefined,
  input: Input,
  options: ExtractOptions,
): Promise<Prepared & Extraction> =>
  withForms(executor, input, options, async (document, file) => {
    const views: ReportView[] = [];
    const steps = extractionSteps(document, file, options, (record, view) => {
      views.push(view);
      return record;
    });
    return { ...(await runStepsUnlessAborted(steps, options.signal)), ...recognisedIn(document.pages), views };
  });

/** Reads a file for a `Learner`, with `profileToPrepare` as its profile. It rejects only with a `DocstitchError`. */
export const prepare = (input: Input, options: ExtractOptions = {}): Promise<Prepared> =>
  prepareWith(undefined, input, options);

/** The files of a pile that learning reads, in order: those of the examples, and a sample of the others. */
export interface ReadingPlan {
  files: string[];
  /** Is told of each file that was read, and says whether the rest are needless. */
  isEnoughAfter(file: string, prepared: Prepared): boolean;
}

export function readingPlanOf(pile: readonly string[], { cells }: Pick<Examples, 'cells'>): ReadingPlan {
  const find = fileFinderOf(pile);
  const typed = [...new Set(cells.map(({ file }) => file))];
  const named = new Set(typed.flatMap((file) => find(file).slice(0, MOST_FILES_OF_A_NAME)));
  if (named.size === 0) {
    const names = `the first row has "${typed[0]}", and ${pile.length ? `the first input is "${pile[0]}"` : 'there is no input'}`;
    throw new DocstitchError('invalid-records', `no example row names a file of the inputs: ${names}`);
  }
  let segments = 0;
  return {
    files: [...new Set([...named, ...sampleOf(pile)])],
    isEnoughAfter(file, { views }) {
      if (!named.has(file)) segments += segmentCountOf(views);
      return segments >= MOST_SEGMENTS;
    },
  };
}

/** Throws if there is nothing to learn from, since a profile of no knowledge would look like a result. */
export function refuseIfUntaught({ columns, problems: [first] }: Pick<Learning, 'columns' | 'problems'>): void {
  if (columns.some(({ found }) => found > 0)) return;
  throw new DocstitchError('invalid-records', `no example can be used; ${first?.file}: ${first?.message}`);
}

/** Learns from example rows how to fill in the same columns for the other files. A file that fails is a problem. */
export async function learn(files: readonly string[], options: LearnOptions): Promise<Learning> {
  const examples =
    typeof options.examples === 'string' ? await loadExamples(options.examples, options) : options.examples;
  const learner = new Learner();
  const profile = profileToPrepare(examples, options.profile);
  const failures: Learning['problems'] = [];
  const plan = readingPlanOf(files, examples);
  for (const file of plan.files) {
    try {
      const prepared = await prepare(file, { ...options, profile });
      learner.add(prepared);
      if (plan.isEnoughAfter(file, prepared)) break;
    } catch (error) {
      const { code, reason } = asDocstitchError(error, 'internal');
      if (code === 'aborted') throw error;
      failures.push({ file, ...makeWarning('file-not-learned', { cause: reason }) });
    }
  }
  const learning = await learner.learn(examples, { ...options, pile: files });
  learning.problems.unshift(...failures);
  refuseIfUntaught(learning);
  return learning;
}

/** The YAML of a profile with what it has learned. The rest of `existing`, and its comments, stay as they are. */
export function learnedProfileText({ learned, split }: Profile, existing = ''): string {
  const yaml = rewriteProfile(existing, split === undefined ? {} : { split });
  return replaceOption(yaml, 'learned', learned ? linesOfLearned(learned) : []);
}
