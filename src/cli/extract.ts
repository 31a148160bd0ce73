import { basename, dirname, join } from 'node:path';
import { loadCorrections } from '../api/corrections.js';
import { loadProfile } from '../api/extract-profile.js';
import { withCorrections } from '../jobs/batch/apply-corrections.js';
import { extractFiles, recordsOf } from '../jobs/batch/extract-files.js';
import { safeName } from '../jobs/inputs/archive.js';
import { findInputs } from '../jobs/inputs/find.js';
import { Journal } from '../jobs/outputs/journal.js';
import { deliver, OWN_PREFIX, stagingIn, writeAtomically } from '../jobs/outputs/write.js';
import type { Extracted } from '../jobs/tasks/extract.js';
import { DocstitchError } from '../model/errors.js';
import { extensionOf } from '../read/formats.js';
import { RECORD_FORMATS, type RecordFormat } from '../write/options.js';
import { runBatchCommand } from './batch-command.js';
import { ExtractReport } from './extract-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';

interface ExtractFlags extends ReadingFlags {
  output?: string;
  profile?: string;
  corrections?: string;
  per: 'report' | 'file';
  explain?: boolean;
  splitTo?: string;
}

const OTHER_EXTENSIONS: Record<string, RecordFormat> = { ndjson: 'jsonl', db: 'sqlite', sqlite3: 'sqlite' };

function formatOf(output: string | undefined): RecordFormat {
  const extension = output === undefined ? 'jsonl' : extensionOf(output);
  const format = RECORD_FORMATS.find((each) => each === extension || each === OTHER_EXTENSIONS[extension]);
  if (format) return format;
  throw new DocstitchError('usage', `-o takes a file that ends in .${RECORD_FORMATS.join(', .')}, not ${output}`);
}

function journalBeside(output: string): Journal<Extracted> {
  const folder = dirname(output);
  return new Journal(join(folder, `${OWN_PREFIX}resume-${basename(output)}`), 'extract', stagingIn(folder));
}

/** Writes each report of a file as text, in a folder named for its type. */
function reportSplitter(folder: string): (extracted: Extracted) => Promise<void> {
  const staging = stagingIn(folder);
  return async ({ records, details = [] }) => {
    for (const [i, { type, file, report }] of records.entries()) {
      const path = join(folder, safeName(type ?? '') || 'unknown', `${file}.${report}.txt`);
      await writeAtomically(path, [details[i].text], staging);
    }
  };
}

export async function run(paths: string[], flags: ExtractFlags): Promise<number> {
  const { output, per, explain, splitTo } = flags;
  const format = formatOf(output);
  const options = await readingOptions(flags);
  const profile = flags.profile ? await loadProfile(flags.profile) : undefined;
  const corrections = flags.corrections ? await loadCorrections(flags.corrections) : [];
  const inputs = await findInputs(paths, { ...options, outputs: [output, splitTo] });
  const journal = output ? journalBeside(output) : undefined;
  const split = splitTo ? reportSplitter(splitTo) : undefined;
  const settings = { options, profile, per, details: Boolean(explain || splitTo) };
  return runBatchCommand(inputs, flags, async (control, batchReport) => {
    const report = new ExtractReport(batchReport, explain);
    if (!output && process.stdout.isTTY) batchReport.stop();
    const outcomes = withCorrections(extractFiles(inputs.files, settings, control, journal), corrections, profile);
    const content = recordsOf(outcomes, format, settings, async (outcome) => {
      report.add(outcome);
      if (!outcome.error) await split?.(outcome.result);
    });
    await deliver(output, content);
    report.summarize();
  });
}
