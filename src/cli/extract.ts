import { join } from 'node:path';
import { loadProfile } from '../api/extract-profile.js';
import type { Outcome } from '../jobs/batch.js';
import type { Extracted } from '../jobs/extract.task.js';
import { extractFiles } from '../jobs/extract-files.js';
import { findInputs } from '../jobs/inputs.js';
import { deliver, stagingIn, writeAtomically } from '../jobs/output.js';
import { runBatchCommand } from './batch-command.js';
import { ExtractReport } from './extract-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';

interface ExtractFlags extends ReadingFlags {
  output?: string;
  profile?: string;
  per: 'report' | 'file';
  explain?: boolean;
  splitTo?: string;
}

/** Writes each report of a file as text, in a folder named for its type. */
function reportSplitter(folder: string): (extracted: Extracted) => Promise<void> {
  const staging = stagingIn(folder);
  return async ({ records, details = [] }) => {
    for (const [i, { type, file, report }] of records.entries()) {
      const typeFolder = (type ?? 'unknown').replace(/[<>:"/\\|?*\p{Cc}]|^\.|[. ]$/gu, '_');
      await writeAtomically(join(folder, typeFolder, `${file}.${report}.txt`), [details[i].text], staging);
    }
  };
}

async function* jsonLines(outcomes: AsyncIterable<Outcome<Extracted>>): AsyncIterable<string> {
  for await (const each of outcomes) {
    if (!each.error) yield (each.result.merged ?? each.result.records).map((r) => `${JSON.stringify(r)}\n`).join('');
  }
}

export async function run(paths: string[], flags: ExtractFlags): Promise<number> {
  const { output, per, explain, splitTo } = flags;
  const options = await readingOptions(flags);
  const profile = flags.profile ? await loadProfile(flags.profile) : undefined;
  const inputs = await findInputs(paths, { ...options, outputs: [output, splitTo] });
  const split = splitTo ? reportSplitter(splitTo) : undefined;
  const settings = { options, profile, per, details: Boolean(explain || splitTo) };
  return runBatchCommand(inputs, flags, async (control, batchReport) => {
    const report = new ExtractReport(batchReport, explain);
    async function* outcomes(): AsyncIterable<Outcome<Extracted>> {
      for await (const outcome of extractFiles(inputs.files, settings, control, output)) {
        report.add(outcome);
        if (!outcome.error) await split?.(outcome.result);
        yield outcome;
      }
    }
    if (!output && process.stdout.isTTY) batchReport.stop();
    await deliver(output, jsonLines(outcomes()));
    report.summarize();
  });
}
