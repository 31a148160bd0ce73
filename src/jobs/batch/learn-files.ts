// Learns from a pile's examples and a sample of its other files.
import { mergeRecords } from '../../api/extract.js';
import { Learner, type Learning, profileToPrepare, readingPlanOf, refuseIfUntaught } from '../../api/learn.js';
import type { Examples } from '../../model/learned.js';
import type { FoundFile } from '../inputs/find.js';
import type { Journal } from '../outputs/journal.js';
import type { Extracted, ExtractSettings } from '../tasks/extract.js';
import type { OutputOf } from '../tasks/table.js';
import { Resume } from './resume.js';
import { type BatchControl, type Outcome, runBatch } from './run.js';

export interface LearnedPile extends Omit<Learning, 'recordsOf'> {
  /** Of the files that were read, with the learned keys. */
  outcomes: Map<FoundFile, Outcome<Extracted>>;
}

type Read = NonNullable<OutputOf<'prepare'>['result']>;

/** With a journal, a run with more example rows reads no file again. */
export async function learnFiles(
  files: readonly FoundFile[],
  examples: Examples,
  { options, profile, details, per }: ExtractSettings,
  control: BatchControl,
  journal?: Journal,
): Promise<LearnedPile> {
  const pile = files.map(({ name }) => name);
  const plan = readingPlanOf(pile, examples);
  const learner = new Learner();
  const settings = { options, profile: profileToPrepare(examples, profile), details };
  const resume = journal && new Resume<Read>(journal.section('prepare'), settings);
  const byName = new Map(files.map((file) => [file.name, file]));
  const chosen = plan.files.flatMap((name) => byName.get(name) ?? []);
  const read: Outcome<Read>[] = [];
  for await (const outcome of runBatch(chosen, { ...control, task: 'prepare', settings, resume })) {
    read.push(outcome);
    if (outcome.error) continue;
    learner.add(outcome.result);
    if (plan.isEnoughAfter(outcome.file.name, outcome.result)) break;
  }
  if (read[0].error && read.every(({ error }) => error)) throw read[0].error;
  const { recordsOf, ...learning } = await learner.learn(examples, { profile, pile, signal: control.signal });
  refuseIfUntaught(learning);
  const completed = (outcome: Outcome<Read>): Outcome<Extracted> => {
    if (outcome.error) return outcome;
    const { views: _, ...result } = outcome.result;
    const records = recordsOf(outcome.file.name);
    const merged = per === 'file' ? [mergeRecords(records, learning.profile)] : undefined;
    return { ...outcome, result: { ...result, records, merged } };
  };
  return { ...learning, outcomes: new Map(read.map((outcome) => [outcome.file, completed(outcome)])) };
}
