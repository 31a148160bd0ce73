import { existsSync, statSync } from 'node:fs';
import { discover, type Survey } from '../api/discover.js';
import { parseProfile } from '../api/extract-profile.js';
import { readUserText } from '../api/input.js';
import { runBatch } from '../jobs/batch/run.js';
import { findInputs } from '../jobs/inputs/find.js';
import { deliver } from '../jobs/outputs/write.js';
import { DocstitchError } from '../model/errors.js';
import { runBatchCommand } from './batch-command.js';
import { type ReadingFlags, readingOptions } from './flags.js';

interface DiscoverFlags extends ReadingFlags {
  output?: string;
  profile?: string;
  minCount?: number;
}

/** A profile that stands at the output may hold hours of edits, so it is added to and not replaced. */
function draftedBefore(output: string | undefined): string | undefined {
  const stats = output && existsSync(output) ? statSync(output) : undefined;
  return stats?.isFile() && stats.size > 0 ? output : undefined;
}

export async function run(paths: string[], flags: DiscoverFlags): Promise<number> {
  const options = await readingOptions(flags);
  const base = flags.profile ?? draftedBefore(flags.output);
  const existing = base ? await readUserText(base, 'invalid-profile') : undefined;
  const settings = { options, profile: existing === undefined ? undefined : parseProfile(existing, base) };
  const inputs = await findInputs(paths, options);
  if (inputs.files.length === 0) throw new DocstitchError('usage', `there are no documents in ${paths.join(', ')}`);
  return runBatchCommand(inputs, flags, async (control, report) => {
    let read = 0;
    async function* surveys(): AsyncIterable<Survey> {
      const batch = { ...control, task: 'survey' as const, settings };
      for await (const outcome of runBatch(inputs.files, batch)) {
        report.add(outcome);
        if (outcome.error) continue;
        read++;
        yield outcome.result;
      }
    }
    const profile = await discover(surveys(), { existing, minCount: flags.minCount });
    report.summarize('read');
    if (read > 0) await deliver(flags.output, [profile]);
  });
}
