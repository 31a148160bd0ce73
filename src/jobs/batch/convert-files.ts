import { resolve } from 'node:path';
import type { OutputFormat } from '../../write/options.js';
import type { InputFile } from '../inputs/file.js';
import type { FoundFile } from '../inputs/find.js';
import type { OutputFolder } from '../outputs/output-folder.js';
import type { Converted, ConvertSettings } from '../tasks/convert.js';
import { Resume } from './resume.js';
import { type BatchControl, type Outcome, runBatch } from './run.js';

/** MinerU's folders are named by stem, so x.pdf and x.docx would share one. */
export const outputKeyFor =
  (formats: readonly OutputFormat[]) =>
  (name: string): string =>
    formats.includes('mineru') ? name.replace(/(?<=[^./])\.[^./]*$/, '') : name;

/** Converts into `output`, which it closes at the end. Without one, each outcome has its text. */
export async function* convertFiles(
  files: readonly FoundFile[],
  settings: Omit<ConvertSettings, 'staging'>,
  control: BatchControl,
  output?: OutputFolder,
  task: 'convert' | 'parsr' = 'convert',
): AsyncIterable<Outcome<Converted>> {
  if (!output) return yield* runBatch(files, { ...control, task, settings });
  const section = String(settings.format);
  const resultName = (file: InputFile): string => `${section}:${file.name}`;
  try {
    yield* runBatch(files, {
      ...control,
      task,
      settings: { ...settings, staging: resolve(output.staging) },
      resume: new Resume(output.journal.section(section), settings, (file) => output.isIntact(resultName(file))),
      finish(file, { staged = [], ...result }, stamp) {
        // The main file last, so that it never links to one that is missing.
        output.publish(resultName(file), staged.toReversed(), { path: file.path, stamp });
        return result;
      },
    });
  } finally {
    await output.close();
  }
}
