import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputFormat } from '../write/index.js';
import { type BatchControl, type Outcome, runBatch } from './batch.js';
import type { Converted, ConvertSettings } from './conversion.js';
import type { FoundFile } from './inputs.js';
import { Journal } from './journal.js';
import { OWN_PREFIX } from './output.js';

/** MinerU's folders are named by stem, so x.pdf and x.docx would share one. */
export const outputKeyFor =
  (format: OutputFormat) =>
  (name: string): string =>
    format === 'mineru' ? name.replace(/(?<=[^./])\.[^./]*$/, '') : name;

export function convertFiles(
  files: readonly FoundFile[],
  settings: ConvertSettings,
  control: BatchControl,
  task = 'convert',
): AsyncIterable<Outcome<Converted>> {
  const { target, format, writing } = settings;
  const resume = target && {
    journal: new Journal<Converted>(join(target.folder, `${OWN_PREFIX}resume`), format, target.staging),
    dependsOn: writing,
    isIntact: ({ outputs }: Converted) =>
      outputs.every(({ path, size }) => statSync(join(target.folder, path), { throwIfNoEntry: false })?.size === size),
  };
  return runBatch(files, { ...control, task, settings, resume });
}
