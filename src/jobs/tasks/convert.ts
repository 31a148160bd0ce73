import { posix } from 'node:path';
import { convertWith } from '../../api/convert.js';
import { writeFiles } from '../../api/render.js';
import type { Document } from '../../model/document.js';
import { type RecognisedPages, recognisedIn } from '../../model/recognised.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import type { OutputFile, OutputFormat, WriteOptions } from '../../write/options.js';
import type { StagedFile } from '../outputs/output-folder.js';
import { inBatches, stage } from '../outputs/write.js';
import { type FileSettings, type FileTask, fileTask } from './file-task.js';

export interface ConvertSettings extends FileSettings {
  /** Several are written from one reading of the file. */
  format: OutputFormat | OutputFormat[];
  writing: WriteOptions;
  /** The absolute path of the folder to write to. Without it, the result comes back as `printed`. */
  staging?: string;
}

export interface Converted {
  /** The input's real format. */
  format: string;
  pages: number;
  /** Absent if OCR read none. */
  recognised?: RecognisedPages;
  warnings: Warning[];
  /** Relative to the output folder, the main one first. */
  outputs: string[];
  /** The same files, until the batch has moved them into place. */
  staged?: StagedFile[];
  printed?: (string | Uint8Array)[];
}

type Write = (document: Document, name: string, format: OutputFormat, options: WriteOptions) => Promise<OutputFile[]>;

/** Several files, such as a document's tables as CSV, follow each other with an empty line between them. */
const joinForPrinting = (files: OutputFile[]): (string | Uint8Array)[] =>
  files.flatMap(({ content }, i) =>
    Array.from(inBatches(content), (piece, k) =>
      k === 0 && typeof piece === 'string' ? piece.replace(/^\ufeff/, i ? '\r\n' : '') : piece,
    ),
  );

/** A task that converts a file and writes the result too: handing a large Document to another thread takes seconds. */
export function conversionTask(write: Write): FileTask<ConvertSettings, Converted> {
  return fileTask(
    async (bytes, file, { options, format, writing, staging }, { executorFor, onProgress, beforeHeavyWork }) => {
      const document = await convertWith(
        executorFor(file, options),
        bytes,
        { ...options, onProgress },
        { beforeHeavyWork },
      );
      const written = await Promise.all(
        [format].flat().map((each) => write(document, posix.basename(file.name), each, writing)),
      );
      // Formats share their pictures.
      const files = [...new Map(written.flat().map((each) => [each.path, each])).values()];
      const { metadata, pages, warnings } = document;
      if (written.some((some) => some.length === 0)) warnings.push(makeWarning('no-table-for-csv'));
      const result = { format: metadata.format, pages: pages.length, ...recognisedIn(pages), warnings };
      if (!staging) return { ...result, outputs: [], printed: joinForPrinting(files) };
      const staged: StagedFile[] = [];
      for (const { path: inner, content } of files) {
        const path = posix.join(posix.dirname(file.name), inner);
        staged.push({ ...(await stage(content, staging, path)), path });
      }
      return { ...result, outputs: staged.map(({ path }) => path), staged };
    },
  );
}

export default conversionTask(writeFiles);
