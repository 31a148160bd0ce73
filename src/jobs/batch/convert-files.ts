import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputFormat } from '../../api/render.js';
import type { FoundFile } from '../inputs/find.js';
import { Journal } from '../outputs/journal.js';
import { OWN_PREFIX } from '../outputs/write.js';
import type { Converted, ConvertSettings, Target } from '../tasks/convert.js';
import { type Batch, type BatchControl, type Outcome, runBatch } from './run.js';

/** MinerU's folders are named by stem, so x.pdf and x.docx would share one. */
export const outputKeyFor =
  (format: OutputFormat) =>
  (name: string): string =>
    format === 'mineru' ? name.replace(/(?<=[^./])\.[^./]*$/, '') : name;

function resumeIn({ folder, staging }: Target, { format, writing }: ConvertSettings): Batch<'convert'>['resume'] {
  return {
    journal: new Journal(join(folder, `${OWN_PREFIX}resume`), format, staging),
    dependsOn: writing,
    isIntact: ({ outputs }) =>
      outputs.every(({ path, size }) => statSync(join(folder, path), { throwIfNoEntry: false })?.size === size),
  };
}

export function convertFiles(
  files: readonly FoundFile[],
  settings: ConvertSettings,
  control: BatchControl,
  { task = 'convert', resumes = true }: { task?: 'convert' | 'parsr'; resumes?: boolean } = {},
): AsyncIterable<Outcome<Converted>> {
  const resume = resumes && settings.target ? resumeIn(settings.target, settings) : undefined;
  return runBatch(files, { ...control, task, settings, resume });
}
