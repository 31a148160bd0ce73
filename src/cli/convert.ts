import type { OutputFormat, WriteOptions } from '../api/render.js';
import { convertFiles, outputKeyFor } from '../jobs/batch/convert-files.js';
import type { BatchControl } from '../jobs/batch/run.js';
import type { FoundFile, Inputs } from '../jobs/inputs/find.js';
import { OutputFolder } from '../jobs/outputs/output-folder.js';
import { printOut } from '../jobs/outputs/print.js';
import { isSmallPdf, mainThreadRunner } from '../jobs/pool/main-thread.js';
import { DocstitchError } from '../model/errors.js';
import { makeWarning } from '../model/warnings.js';
import { escapeInline, pairingDelimiters } from '../write/markdown/escape.js';
import { chunkSizesOf } from '../write/options.js';
import { findArguments } from './arguments.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import type { BatchReport } from './batch-report.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { withDestination } from './output-file.js';
import { formatOfResultFile, looksLikeFile } from './result-file.js';

interface ConvertFlags extends ReadingFlags, WriteOptions {
  output?: string;
  to?: OutputFormat[];
  images?: boolean;
}

type Printed = (string | Uint8Array)[];
type Print = (printed: Printed) => unknown;

/** On standard output or in one file, these formats give a file's attachments after it. */
const PRINTED_IN_TURN: OutputFormat[] = ['md', 'text', 'chunks'];

/** What stands before an attachment on standard output. A chunk names its file itself. */
function titleOf({ name }: FoundFile, format: OutputFormat): string {
  if (format === 'chunks') return '';
  return format === 'md'
    ? `\n---\n\n# ${escapeInline(name, { delimiters: pairingDelimiters(name, false) })}\n\n`
    : `\n${name}\n\n`;
}

/** A limit that the user sets must hold exactly, and a config may bring plugins and patterns: these need a thread. */
function suitsMainThread(
  { files }: Inputs,
  { timeout, memory, redis, config }: ConvertFlags,
  images?: boolean,
): boolean {
  return files.length === 1 && !(timeout || memory || redis || config || images) && isSmallPdf(files[0]);
}

function refuseWithoutFolder({ files }: Inputs, to: OutputFormat[], images?: boolean): void {
  const isOneWithAttachments =
    files[0]?.attachmentsApart && !files[0].entry && files.every(({ path }) => path === files[0].path);
  if (files.length > 1 && !isOneWithAttachments) {
    throw new DocstitchError('usage', `there are ${files.length} files; give a folder for them with -o DIR`);
  }
  const flag = images ? '--images' : (to.length > 1 || to[0] === 'mineru') && `--to ${to}`;
  if (flag) throw new DocstitchError('usage', `${flag} needs a folder: give one with -o DIR`);
}

export async function run(paths: string[], flags: ConvertFlags): Promise<number> {
  const { keepFurniture, pageMarkers, detail, maxTokens, overlap } = flags;
  const fileFormat = formatOfResultFile(paths, flags);
  const formats = flags.to ?? [fileFormat ?? 'md'];
  const outputFolder = fileFormat ? undefined : flags.output;
  const writing = { keepFurniture, pageMarkers, detail, maxTokens, overlap };
  chunkSizesOf(writing);
  const options = { ...(await readingOptions(flags)), images: flags.images || formats.includes('mineru') };
  const finding = {
    outputFolder,
    outputKey: outputKeyFor(formats),
    takesStored: true,
    withoutAttachments: !outputFolder && !PRINTED_IN_TURN.includes(formats[0]),
  };
  const inputs = await findArguments(paths, flags, { ...options, ...finding });
  if (!outputFolder) refuseWithoutFolder(inputs, formats, flags.images);
  else if (looksLikeFile(outputFolder))
    inputs.warnings.push({ ...makeWarning('output-is-a-folder'), file: outputFolder });
  const read = pathsRead(inputs, flags);
  const convertAll = async (control: BatchControl, report: BatchReport, print: Print): Promise<void> => {
    const folder = outputFolder ? new OutputFolder(outputFolder, { inputs: read, onWarning: report.warn }) : undefined;
    for await (const outcome of convertFiles(inputs.files, { options, format: formats, writing }, control, folder)) {
      if (!outputFolder) report.stop();
      report.add(outcome);
      if (outcome.error) continue;
      const { printed, warnings, recognised } = outcome.result;
      if (printed)
        await print(outcome.file === inputs.files[0] ? printed : [titleOf(outcome.file, formats[0]), ...printed]);
      report.warnOfAll(outcome.file.shown, warnings);
      report.addPages(outcome.file.shown, warnings, recognised);
    }
  };
  const work = async (control: BatchControl, report: BatchReport): Promise<void> => {
    if (!fileFormat) await convertAll(control, report, printOut);
    else {
      await withDestination(flags.output, read, report, async (destination) => {
        const parts: Printed[] = [];
        await convertAll(control, report, (printed) => parts.push(printed));
        if (!report.hasReadNothing) await destination.write(parts.flat());
      });
    }
    if (flags.output || inputs.files.length === 0) report.summarize('converted');
    else report.summarizePages();
  };
  const runner = suitsMainThread(inputs, flags, options.images) ? mainThreadRunner(flags.jobs) : undefined;
  return runBatchCommand(inputs, flags, work, runner);
}
