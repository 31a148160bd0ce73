import { runBatch } from '../jobs/batch/run.js';
import { DocstitchError } from '../model/errors.js';
import { withoutControls } from '../write/control-characters.js';
import { findArguments } from './arguments.js';
import { pathsRead, runBatchCommand } from './batch-command.js';
import { type ReadingFlags, readingOptions } from './flags.js';
import { withDestination } from './output-file.js';

export async function run(path: string, flags: ReadingFlags & { output?: string }): Promise<number> {
  const settings = { options: await readingOptions(flags) };
  const inputs = await findArguments([path], flags, { ...settings.options, withoutAttachments: true });
  if (inputs.files.length !== 1) {
    throw new DocstitchError('usage', `inspect takes one document, and this holds ${inputs.files.length}`, {
      file: path,
    });
  }
  return runBatchCommand(inputs, flags, (control, report) =>
    withDestination(flags.output, pathsRead(inputs, flags), report, async (destination) => {
      for await (const outcome of runBatch(inputs.files, { ...control, task: 'inspect', settings })) {
        report.stop();
        report.add(outcome);
        if (!outcome.error) await destination.write([withoutControls(outcome.result)]);
      }
    }),
  );
}
