// What `convert` wrote often stays in its pile, where it would be read as a second copy of its source.
import { basename, dirname, join, posix } from 'node:path';
import { Journal } from '../outputs/journal.js';
import { WRITTEN } from '../outputs/output-folder.js';
import { JOURNAL_NAME } from '../outputs/own-names.js';
import type { FoundFile } from './members.js';

/** The files that a journal in a folder above them lists as results, and whose source is among `files` too. */
export function resultsAmong(files: readonly FoundFile[]): Set<FoundFile> {
  const names = new Set(files.map(({ name }) => posix.basename(name)));
  const results = new Set<string>();
  const folders = new Set(files.length > 1 ? files.map(({ path }) => dirname(path)) : []);
  for (const folder of folders) {
    folders.add(dirname(folder));
    for (const [result, written] of Journal.entriesOf(join(folder, JOURNAL_NAME), WRITTEN)) {
      // A result's name is its formats, a colon, and the name of its source.
      if (!names.has(basename(result.slice(result.indexOf(':') + 1)))) continue;
      for (const path of Object.keys(written ?? {})) results.add(join(folder, path));
    }
  }
  return new Set(files.filter(({ path }) => results.has(path)));
}
