import { basename, dirname, join } from 'node:path';
import { type BatchControl, type Outcome, runBatch } from './batch.js';
import type { Extracted, ExtractSettings } from './extract.task.js';
import type { FoundFile } from './inputs.js';
import { Journal } from './journal.js';
import { OWN_PREFIX, stagingIn } from './output.js';

function journalBeside(output: string): Journal<Extracted> {
  const folder = dirname(output);
  return new Journal(join(folder, `${OWN_PREFIX}resume-${basename(output)}`), 'extract', stagingIn(folder));
}

/** Each file's records are kept beside `output`, if there is one, so that a later run reads only what has changed. */
export function extractFiles(
  files: readonly FoundFile[],
  settings: ExtractSettings,
  control: BatchControl,
  output?: string,
): AsyncIterable<Outcome<Extracted>> {
  const dependsOn = [settings.profile, settings.details, settings.per];
  const resume = output ? { journal: journalBeside(output), dependsOn } : undefined;
  return runBatch(files, { ...control, task: 'extract', settings, resume });
}
