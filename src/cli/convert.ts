import { resolve } from 'node:path';
import type { OutputFormat, WriteOptions } from '../api/render.js';
import { convertFiles, outputKeyFor } from '../jobs/batch/convert-files.js';
import type { BatchControl } from '../jobs/batch/run.js';
import { findInputs, type Inputs } from '../jobs/inputs/find.js';
import { printOut, stagingIn } from '../jobs/outputs/write.js';
import { inPlaceRunner, isSmallPdf } from '../jobs/pool/main-thread.js';
import { DocstitchError } from '../model/errors.js';
import { runBatchCommand } from './batch-command.js';
import type { BatchReport } from './batch-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';

interface ConvertFlags extends ReadingFlags, WriteOptions {
  output?: string;
  to: OutputFormat;
  images?: boolean;
}

/** A limit that the user sets must hold exactly, and a config may bring plugins and patterns: these need a thread. */
function canRunInPlace({ files }: Inputs, { timeout, memory, redis, config }: ConvertFlags, images?: boolean): boolean {
  return files.length === 1 && !(timeout || memory || redis || config || images) && isSmallPdf(files[0]);
}

export async function run(paths: string[], flags: ConvertFlags): Promise<number> {
  const { output, to: format, keepFurniture, pageMarkers, detail, maxTokens } = flags;
  const options = { ...(await readingOptions(flags)), images: flags.images || format === 'mineru' };
  const inputs = await findInputs(paths, { ...options, outputs: [output], outputKey: outputKeyFor(format) });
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
    const message = '-o names a folder, and the result is in it; for one file, redirect standard output';
    inputs.warnings.push({ file: output, code: 'ignored-option', message });
  }
  const target = output ? { folder: resolve(output), staging: stagingIn(resolve(output)) } : undefined;
  const settings = { options, format, writing: { keepFurniture, pageMarkers, detail, maxTokens }, target };
  const work = async (control: BatchControl, report: BatchReport): Promise<void> => {
    for await (const outcome of convertFiles(inputs.files, settings, control)) {
      if (!output) report.stop();
      report.add(outcome);
      if (outcome.error) continue;
      if (outcome.result.printed) await printOut(outcome.result.printed);
      for (const warning of outcome.result.warnings) report.warn(outcome.file.shown, warning);
    }
    if (output || inputs.files.length === 0) report.summarize('converted');
  };
  const runner = canRunInPlace(inputs, flags, options.images) ? inPlaceRunner(flags.jobs) : undefined;
  return runBatchCommand(inputs, flags, work, runner);
}
