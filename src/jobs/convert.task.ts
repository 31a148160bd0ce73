import { join, posix } from 'node:path';
import { convertWith } from '../api/convert.js';
import type { Warning } from '../model/warnings.js';
import { type OutputFormat, type WriteOptions, writeFiles } from '../write/index.js';
import { type FileSettings, fileTask } from './file-task.js';
import { inBatches, writeAtomically } from './output.js';

export interface ConvertSettings extends FileSettings {
  format: OutputFormat;
  writing: WriteOptions;
  /** Absolute paths. Without them, the main file comes back as `printed`. */
  target?: { folder: string; staging: string };
}

export interface Converted {
  /** The input's real format. */
  format: string;
  pages: number;
  warnings: Warning[];
  /** Relative to the output folder, the main one first. */
  outputs: { path: string; size: number }[];
  printed?: (string | Uint8Array)[];
}

// The worker writes the output itself: handing a large Document to another thread takes seconds.
export default fileTask<ConvertSettings, Converted>(async (bytes, file, settings, context) => {
  const { format, writing, target } = settings;
  const options = { ...settings.options, name: file.name };
  const { onProgress } = context;
  const document = await convertWith(undefined, bytes, { ...options, onProgress });
  const { metadata, pages, warnings } = document;
  const result: Converted = { format: metadata.format, pages: pages.length, warnings, outputs: [] };
  const files = await writeFiles(document, posix.basename(file.name), format, writing);
  if (!target) {
    const message = `only the first of ${files.length} files is printed; -o DIR writes them all`;
    if (files.length > 1) warnings.push({ code: 'skipped-content', message });
    return { ...result, printed: [...inBatches(files[0]?.content ?? [])] };
  }
  // The main file last, so that it never links to one that is missing.
  for (const { path: inner, content } of files.toReversed()) {
    const path = posix.join(posix.dirname(file.name), inner);
    result.outputs.push({ path, size: await writeAtomically(join(target.folder, path), content, target.staging) });
  }
  result.outputs.reverse();
  return result;
});
