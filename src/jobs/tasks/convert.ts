import { join, posix } from 'node:path';
import { convertWith } from '../../api/convert.js';
import { writeFiles } from '../../api/render.js';
import type { Document } from '../../model/document.js';
import type { Warning } from '../../model/warnings.js';
import type { OutputFile, OutputFormat, WriteOptions } from '../../write/options.js';
import { inBatches, writeAtomically } from '../outputs/write.js';
import { type FileSettings, type FileTask, fileTask } from './file-task.js';

/** Absolute paths. */
export interface Target {
  folder: string;
  staging: string;
}

export interface ConvertSettings extends FileSettings {
  format: OutputFormat;
  writing: WriteOptions;
  /** Without it, the result comes back as `printed`. */
  target?: Target;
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

type Write = (document: Document, name: string, format: OutputFormat, options: WriteOptions) => Promise<OutputFile[]>;

/** Several files, such as a document's tables as CSV, follow each other with an empty line between them. */
const printable = (files: OutputFile[]): (string | Uint8Array)[] =>
  files.flatMap(({ content }, i) =>
    Array.from(inBatches(content), (piece, k) =>
      k === 0 && typeof piece === 'string' ? piece.replace(/^\ufeff/, i ? '\r\n' : '') : piece,
    ),
  );

/** A task that converts a file and writes the result too: handing a large Document to another thread takes seconds. */
export function conversionTask(write: Write): FileTask<ConvertSettings, Converted> {
  return fileTask(async (bytes, file, { format, writing, target, ...settings }, { executorFor, onProgress }) => {
    const options = { ...settings.options, name: file.name };
    const document = await convertWith(executorFor(file, options), bytes, { ...options, onProgress });
    const files = await write(document, posix.basename(file.name), format, writing);
    const { metadata, pages, warnings } = document;
    if (files.length === 0) warnings.push({ code: 'no-text', message: 'it has no table, so nothing was written' });
    const result: Converted = { format: metadata.format, pages: pages.length, warnings, outputs: [] };
    if (!target) return { ...result, printed: printable(files) };
    // The main file last, so that it never links to one that is missing.
    for (const { path: inner, content } of files.toReversed()) {
      const path = posix.join(posix.dirname(file.name), inner);
      result.outputs.push({ path, size: await writeAtomically(join(target.folder, path), content, target.staging) });
    }
    result.outputs.reverse();
    return result;
  });
}

export default conversionTask(writeFiles);
