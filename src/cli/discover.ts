import { discover, type Survey } from '../api/discover.js';
import { parseProfile } from '../api/extract-profile.js';
import { readUserText } from '../api/input.js';
import { runBatch } from '../jobs/batch/run.js';
import { withoutOwnTables } from '../jobs/inputs/own-tables.js';
import { identityOf } from '../jobs/outputs/output-folder.js';
import { DocstitchError } from '../model/errors.js';
import { withoutControls } from '../write/control-characters.js';
import { findArguments } from './arguments.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { profileAt, withDestination } from './output-file.js';

interface DiscoverFlags extends ReadingFlags {
  output?: string;
  profile?: string;
  minCount?: number;
}

export async function run(paths: string[], flags: DiscoverFlags): Promise<number> {
  const { output } = flags;
  const options = await readingOptions(flags);
  const inputs = await withoutOwnTables(await findArguments(paths, flags, options));
  if (inputs.files.length === 0) throw new DocstitchError('usage', `there are no documents in ${paths.join(', ')}`);
  return runBatchCommand(inputs, flags, (control, report) =>
    withDestination(output, pathsRead(inputs, flags), report, async (destination) => {
      const base = flags.profile ?? profileAt(output);
      const existing = base ? await readUserText(base, 'invalid-profile') : undefined;
      const settings = { options, profile: existing === undefined ? undefined : parseProfile(existing, base) };
      async function* surveys(): AsyncIterable<Survey> {
        for await (const outcome of runBatch(inputs.files, { ...control, task: 'survey', settings })) {
          report.add(outcome);
          if (!outcome.error) yield outcome.result;
        }
      }
      const profile = withoutControls(await discover(surveys(), { existing, minCount: flags.minCount }));
      report.summarize('read');
      if (report.hasReadNothing) return;
      const addsToOutput = base && output && identityOf(base) === identityOf(output);
      await (addsToOutput ? destination.amend([profile]) : destination.write([profile]));
    }),
  );
}
