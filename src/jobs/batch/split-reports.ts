import { safeName } from '../inputs/archive.js';
import type { InputFile } from '../inputs/file.js';
import type { OutputFolder, StagedFile } from '../outputs/output-folder.js';
import { stage } from '../outputs/write.js';
import type { Extracted } from '../tasks/extract.js';

/** Writes each report of one file as text, in a folder named for its type. */
export async function splitReports(
  { name, path: input }: InputFile,
  { records, details = [] }: Extracted,
  output: OutputFolder,
): Promise<void> {
  const staged: StagedFile[] = [];
  for (const [i, { type, report }] of records.entries()) {
    const path = `${safeName(type ?? '') || 'unknown'}/${name}.${report}.txt`;
    staged.push({ ...(await stage([details[i].text], output.staging, path)), path });
  }
  output.publish(`reports:${name}`, staged, { path: input });
}
