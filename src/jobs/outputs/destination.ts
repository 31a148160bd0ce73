// Where a command with one result puts it: standard output, or the file that -o names.

import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { makeWarning } from '../../model/warnings.js';
import { Journal } from './journal.js';
import { OutputFolder, type OutputFolderOptions, WRITTEN } from './output-folder.js';
import { JOURNAL_NAME } from './own-names.js';
import { printOut } from './print.js';
import { type Content, piecesOf, stage, writeAtomically, writeError } from './write.js';

export interface Destination {
  /** Standard output and devices have none. */
  readonly journal?: Journal;
  /** Throws if it is one of the inputs. */
  refuseInputs(): void;
  /** `isWorthless` is asked once the content is complete. If so, a file that exists is left as it is. */
  write(content: Content, isWorthless?: () => boolean): Promise<void>;
  /** Writes content that was made from the file's own and loses none of it. The file stays the user's. */
  amend(content: Content): Promise<void>;
  close(): Promise<void>;
}

type Options = Pick<OutputFolderOptions, 'inputs' | 'onWarning'>;

const RESULT = 'output';

const journalNameOf = (path: string): string => `${JOURNAL_NAME}-${basename(path)}`;

function streamDestination(write: (content: Content) => Promise<void>): Destination {
  return { refuseInputs() {}, write, amend: write, async close() {} };
}

function fileDestination(path: string, options: Options): Destination {
  const name = basename(path);
  const folder = new OutputFolder(dirname(path), { ...options, journalName: journalNameOf(path) });
  return {
    journal: folder.journal,
    refuseInputs: () => folder.refuseInput(path),
    async write(content, isWorthless) {
      const staged = await stage(content, folder.staging, path);
      if (existsSync(path) && isWorthless?.()) options.onWarning?.(path, makeWarning('earlier-output-left'));
      else folder.publish(RESULT, [{ ...staged, path: name }]);
    },
    amend: (content) => writeAtomically(path, content, folder.staging),
    close: () => folder.close(),
  };
}

/** A symbolic link is written through, and a device or pipe is written to: neither is replaced. */
export function openDestination(path: string | undefined, options: Options): Destination {
  if (path === undefined) return streamDestination(printOut);
  if (!existsSync(path)) return fileDestination(path, options);
  const stats = statSync(path);
  if (stats.isFile() || stats.isDirectory()) {
    return fileDestination(lstatSync(path).isSymbolicLink() ? realpathSync(path) : path, options);
  }
  return streamDestination((content) =>
    writeFile(path, piecesOf(content)).catch((error) => Promise.reject(writeError(error, path))),
  );
}

/** Whether an earlier run wrote to the name of this existing file, whatever has become of the content. */
export function wasWritten(path: string): boolean {
  const real = realpathSync(path);
  return Journal.entriesOf(join(dirname(real), journalNameOf(real)), WRITTEN).has(RESULT);
}
