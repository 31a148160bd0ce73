// One job is one batch, as the command line would run it.

import { join, sep } from 'node:path';
import { learnedProfileText } from '../../api/learn.js';
import { convertFiles, outputKeyFor } from '../../jobs/batch/convert-files.js';
import { extractFiles, recordsOf } from '../../jobs/batch/extract-files.js';
import { learnFiles } from '../../jobs/batch/learn-files.js';
import type { BatchControl, Outcome } from '../../jobs/batch/run.js';
import { type FoundFile, findInputs } from '../../jobs/inputs/find.js';
import { withoutOwnTables } from '../../jobs/inputs/own-tables.js';
import { Journal } from '../../jobs/outputs/journal.js';
import { OutputFolder } from '../../jobs/outputs/output-folder.js';
import { type Content, writeAtomically } from '../../jobs/outputs/write.js';
import type { Extracted } from '../../jobs/tasks/extract.js';
import { asDocstitchError, DocstitchError } from '../../model/errors.js';
import type { Warning } from '../../model/warnings.js';
import {
  type ConvertRequest,
  type ExtractRequest,
  type Fault,
  type FileResult,
  isZipped,
  type Job,
  type LearnRequest,
} from './job.js';

/** What a client may know of an error: the server's own paths are none of its business. */
export function faultOf(error: unknown, folder: string): Fault {
  const { code, message } = asDocstitchError(error, 'internal');
  return { code, message: message.replaceAll(folder + sep, '') };
}

function resultOf<Result>(
  outcome: Outcome<Result>,
  folder: string,
  describe: (result: Result) => Partial<FileResult>,
): FileResult {
  const details = outcome.error ? { error: faultOf(outcome.error, folder) } : describe(outcome.result);
  return { name: outcome.file.name, warnings: [], outputs: [], ...details };
}

async function convertAll(
  job: Job,
  { options, format, writing, task }: ConvertRequest,
  files: FoundFile[],
  folder: string,
  control: BatchControl,
): Promise<void> {
  const output = new OutputFolder(join(folder, 'out'), { staging: join(folder, 'tmp') });
  for await (const outcome of convertFiles(files, { options, format, writing }, control, output, task)) {
    job.files.push(resultOf(outcome, folder, (result) => result));
  }
  job.outputs = job.files.flatMap((file) => file.outputs);
}

const asJobWarning = ({ file, ...warning }: Warning & { file: string }): Warning => ({
  ...warning,
  message: `${file}: ${warning.message}`,
});

/** Extracts the files or, for a `learn` request, only writes what was learned from them. */
async function extractAll(
  job: Job,
  request: ExtractRequest | LearnRequest,
  files: FoundFile[],
  folder: string,
  control: BatchControl,
): Promise<void> {
  const { options, profile, examples } = request;
  const given = { options, profile, per: request.kind === 'extract' ? request.per : undefined };
  const staging = join(folder, 'tmp');
  const journal = new Journal(join(folder, 'resume'), staging);
  const describe = ({ records }: Extracted): Partial<FileResult> => ({
    format: records[0].format,
    reports: records.length,
    warnings: records.flatMap((record) => record.warnings),
  });
  const note = (outcome: Outcome<Extracted>): void => void job.files.push(resultOf(outcome, folder, describe));
  const write = async (name: string, content: Content): Promise<void> => {
    await writeAtomically(join(folder, 'out', name), content, staging);
    job.outputs = [name];
  };
  try {
    const learned = examples && (await learnFiles(files, examples, given, control, journal));
    const settings = learned ? { ...given, profile: learned.profile } : given;
    if (learned) {
      job.learning = { columns: learned.columns, next: learned.next };
      // A value that was not found is a warning of its file already.
      job.warnings.push(...learned.problems.filter(({ code }) => code === 'unused-example').map(asJobWarning));
    }
    if (request.kind === 'extract') {
      const outcomes = extractFiles(files, settings, control, journal, learned?.outcomes);
      const onWarning = (file: string, warning: Warning): void =>
        void job.warnings.push(asJobWarning({ ...warning, file }));
      await write(
        `records.${request.format}`,
        recordsOf(outcomes, request.format, { ...settings, pivots: request.pivots, onWarning }, note),
      );
    } else if (learned) {
      for (const outcome of learned.outcomes.values()) note(outcome);
      await write('profile.yaml', [learnedProfileText(learned.profile, request.profileText)]);
    }
  } finally {
    await journal.close();
  }
}

/** Fills in the job's results. It throws if the job as a whole fails. `onProgress` gets a share from 0 to 1. */
export async function runJob(job: Job, folder: string, control: BatchControl): Promise<void> {
  const { request } = job;
  const uploads = job.uploads.map((name, i) => ({ name, path: join(folder, 'in', `${i}`) }));
  const outputKey = request.kind === 'convert' ? outputKeyFor([request.format]) : undefined;
  // Parsr's and MinerU's answers, and one that is a single file, have no place for them.
  const withoutAttachments =
    request.kind === 'convert' && (job.client ? job.client.api !== 'open-webui' : !isZipped(job));
  const found = await findInputs(uploads, { ...request.options, outputKey, withoutAttachments });
  const { files, skipped, warnings } = request.kind === 'convert' ? found : await withoutOwnTables(found);
  job.files = [];
  job.skipped = skipped;
  job.warnings = warnings.map(asJobWarning);
  if (files.length === 0) throw new DocstitchError('unsupported-format', 'the zip holds no documents');
  const batch = { ...control, onProgress: (done: number) => control.onProgress?.(done / files.length) };
  if (request.kind === 'convert') await convertAll(job, request, files, folder, batch);
  else await extractAll(job, request, files, folder, batch);
  if (job.files.every((file) => file.error)) job.error = job.files[0].error;
}
