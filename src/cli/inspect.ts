import { runBatch } from '../jobs/batch/run.js';
import { findInputs } from '../jobs/inputs/find.js';
import { deliver } from '../jobs/outputs/write.js';
import { DocstitchError } from '../model/errors.js';
import { runBatchCommand } from './batch-command.js';
import { type ReadingFlags, readingOptions } from './flags.js';

export async function run(path: string, flags: ReadingFlags & { output?: string }): Promise<number> {
  const settings = { options: await readingOptions(flags) };
  const inputs = await findInputs([path], settings.options);
  if (inputs.files.length !== 1) {
    throw new DocstitchError('usage', `inspect takes one document, and this holds ${inputs.files.length}`, {
      file: path,
    });
  }
  return runBatchCommand(inputs, flags, async (control, report) => {
    for await (const outcome of runBatch(inputs.files, {
      ...control,
      task: 'inspect',
      settings,
    })) {
      report.stop();
      report.add(outcome);
      if (!outcome.error) await deliver(flags.output, [outcome.result]);
    }
  });
}
