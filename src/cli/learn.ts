import { parseProfile } from '../api/extract-profile.js';
import { readUserText } from '../api/input.js';
import { learnedProfileText } from '../api/learn.js';
import { learnFiles } from '../jobs/batch/learn-files.js';
import { withoutOwnTables } from '../jobs/inputs/own-tables.js';
import { identityOf } from '../jobs/outputs/output-folder.js';
import { DocstitchError } from '../model/errors.js';
import { findArguments } from './arguments.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import { readExamples, sayLearning, withoutExamples } from './examples.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { profileAt, withDestination } from './output-file.js';

interface LearnFlags extends ReadingFlags {
  examples: string;
  output?: string;
  profile?: string;
}

export async function run(paths: string[], flags: LearnFlags): Promise<number> {
  const { output } = flags;
  const options = await readingOptions(flags);
  const examples = await readExamples(flags.examples, options);
  const inputs = await withoutOwnTables(
    withoutExamples(await findArguments(paths, flags, options), flags.examples, options),
  );
  if (inputs.files.length === 0) throw new DocstitchError('usage', `there are no documents in ${paths.join(', ')}`);
  return runBatchCommand(inputs, flags, (control, report) =>
    withDestination(output, pathsRead(inputs, flags, flags.examples), report, async (destination) => {
      const base = flags.profile ?? profileAt(output);
      const existing = base ? await readUserText(base, 'invalid-profile') : undefined;
      const settings = { options, profile: existing === undefined ? undefined : parseProfile(existing, base) };
      const learned = await learnFiles(inputs.files, examples, settings, control, destination.journal);
      for (const outcome of learned.outcomes.values()) report.add(outcome);
      const text = [learnedProfileText(learned.profile, existing)];
      const addsToOutput = base && output && identityOf(base) === identityOf(output);
      await (addsToOutput ? destination.amend(text) : destination.write(text));
      report.summarize('read');
      if (!flags.quiet) sayLearning(learned, examples);
    }),
  );
}
