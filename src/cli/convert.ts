import type { OutputFormat, WriteOptions } from '../api/render.js';
import { convertFiles, outputKeyFor } from '../jobs/batch/convert-files.js';
import type { BatchControl } from '../jobs/batch/run.js';
import { findInputs, type Inputs } from '../jobs/inputs/find.js';
import { OutputFolder } from '../jobs/outputs/output-folder.js';
import { printOut } from '../jobs/outputs/print.js';
import { isSmallPdf, mainThreadRunner } from '../jobs/pool/main-thread.js';
import { DocstitchError } from '../model/errors.js';
import { makeWarning } from '../model/warnings.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import type { BatchReport } from './batch-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { OcrSummary } from './ocr-summary.js';

interface ConvertFlags extends ReadingFlags, WriteOptions {
  output?: string;
  to: OutputFormat;
  images?: boolean;
}

/** A limit that the user sets must hold exactly, and a config may bring plugins and patterns: these need a thread. */
function suitsMainThread(
  { files }: Inputs,
  { timeout, memory, redis, config }: ConvertFlags,
  images?: boolean,
): boolean {
  return files.length === 1 && !(timeout || memory || redis || config || images) && isSmallPdf(files[0]);
}

export async function run(paths: string[], flags: ConvertFlags): Promise<number> {
  const { output, to: format, keepFurniture, pageMarkers, detail, maxTokens } = flags;
  const options = { ...(await readingOptions(flags)), images: flags.images || format === 'mineru' };
  const inputs = await findInputs(paths, { ...options, outputFolder: output, outputKey: outputKeyFor(format) });
  if (!output && inputs.files.length > 1) {
    throw new DocstitchError('usage', `there are ${inputs.files.length} files; give a folder for them with -o DIR`);
  }
  if (!output && options.images) {
    throw new DocstitchError(
      'usage',
      `${flags.images ? '--images' : '--to mineru'} needs a folder: give one with -o DIR`,
    );
  }
  if (output?.toLowerCase().endsWith(`.${format}`)) {
    inputs.warnings.push({ ...makeWarning('output-is-a-folder'), file: output });
  }
  const settings = { options, format, writing: { keepFurniture, pageMarkers, detail, maxTokens } };
  const work = async (control: BatchControl, report: BatchReport): Promise<void> => {
    const guards = { inputs: pathsRead(inputs, flags), onWarning: report.warn };
    const folder = output ? new OutputFolder(output, guards) : undefined;
    const ocr = new OcrSummary();
    for await (const outcome of convertFiles(inputs.files, settings, control, folder)) {
      if (!output) report.stop();
      report.add(outcome);
      if (outcome.error) continue;
      if (outcome.result.recognised) ocr.add(outcome.file.shown, outcome.result.recognised);
      if (outcome.result.printed) await printOut(outcome.result.printed);
      for (const warning of outcome.result.warnings) report.warn(outcome.file.shown, warning);
    }
    if (output && ocr.line) report.say(ocr.line);
    if (output || inputs.files.length === 0) report.summarize('converted');
  };
  const runner = suitsMainThread(inputs, flags, options.images) ? mainThreadRunner(flags.jobs) : undefined;
  return runBatchCommand(inputs, flags, work, runner);
}
