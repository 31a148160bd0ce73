import { loadCorrections } from '../api/corrections.js';
import { loadProfile } from '../api/extract-profile.js';
import { withCorrections } from '../jobs/batch/apply-corrections.js';
import { extractFiles, recordsOf } from '../jobs/batch/extract-files.js';
import { learnFiles } from '../jobs/batch/learn-files.js';
import { splitReports } from '../jobs/batch/split-reports.js';
import type { Inputs } from '../jobs/inputs/find.js';
import { isOwnTable, withoutOwnTables } from '../jobs/inputs/own-tables.js';
import { wasWritten } from '../jobs/outputs/destination.js';
import { identityOf, OutputFolder } from '../jobs/outputs/output-folder.js';
import { DocstitchError } from '../model/errors.js';
import { makeWarning } from '../model/warnings.js';
import { extensionOf } from '../read/formats.js';
import { RECORD_FORMATS, type RecordFormat } from '../write/options.js';
import { hasPivot, pivotsOf } from '../write/records/pivot.js';
import { findArguments } from './arguments.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import { readExamples, sayLearning, withoutExamples } from './examples.js';
import { ExtractReport } from './extract-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { withDestination } from './output-file.js';

interface ExtractFlags extends ReadingFlags {
  output?: string;
  examples?: string;
  profile?: string;
  corrections?: string;
  per: 'report' | 'file';
  pivot?: string[];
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

/** A folder or a shell's * also finds the table that the last run wrote to `output`, which is no input. */
async function withoutEarlierOutput(inputs: Inputs, output: string | undefined): Promise<Inputs> {
  const identity = output && identityOf(output);
  const file = identity && inputs.files.find(({ path }) => identityOf(path) === identity);
  if (!file || !(wasWritten(output) || (await isOwnTable(file)))) return inputs;
  return { ...inputs, files: inputs.files.filter((each) => each !== file) };
}

export async function run(paths: string[], flags: ExtractFlags): Promise<number> {
  const { output, per, explain, splitTo } = flags;
  const format = formatOf(output);
  const pivots = pivotsOf(flags.pivot, format);
  const unusedPivots = new Set(pivots);
  const options = await readingOptions(flags);
  const profile = flags.profile ? await loadProfile(flags.profile) : undefined;
  const corrections = flags.corrections ? await loadCorrections(flags.corrections) : [];
  const examples = flags.examples ? await readExamples(flags.examples, options) : undefined;
  const all = await findArguments(paths, flags, { ...options, outputFolder: splitTo });
  const found = flags.examples ? withoutExamples(all, flags.examples, options) : all;
  const inputs = await withoutOwnTables(await withoutEarlierOutput(found, output));
  const read = pathsRead(inputs, flags, flags.profile, flags.corrections, flags.examples);
  const given = { options, profile, per, details: Boolean(explain || splitTo) };
  return runBatchCommand(inputs, flags, (control, batchReport) =>
    withDestination(output, read, batchReport, async (destination) => {
      const { journal } = destination;
      const learned = examples && (await learnFiles(inputs.files, examples, given, control, journal));
      const settings = learned ? { ...given, profile: learned.profile } : given;
      const report = new ExtractReport(batchReport, explain, learned && 'example-not-found');
      if (!output && process.stdout.isTTY) batchReport.stop();
      const texts = splitTo ? new OutputFolder(splitTo, { inputs: read, onWarning: batchReport.warn }) : undefined;
      const extracted = extractFiles(inputs.files, settings, control, journal, learned?.outcomes);
      const corrected = withCorrections(extracted, corrections, settings.profile);
      const content = recordsOf(
        corrected,
        format,
        { ...settings, pivots, onWarning: batchReport.warn },
        async (outcome) => {
          report.add(outcome);
          for (const pivot of unusedPivots)
            if (!outcome.error && outcome.result.records.some((record) => hasPivot(record, pivot)))
              unusedPivots.delete(pivot);
          if (texts && !outcome.error) await splitReports(outcome.file, outcome.result, texts);
        },
      );
      await destination.write(content, () => batchReport.hasReadNothing).finally(() => texts?.close());
      for (const pivot of unusedPivots) batchReport.warn('--pivot', makeWarning('unused-pivot', pivot));
      report.summarize();
      if (learned && examples && !flags.quiet) sayLearning(learned, examples);
    }),
  );
}
