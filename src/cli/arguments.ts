// From a command's arguments to its files. Beside paths, they may be - for standard input, and wildcards that no shell expanded.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { safeName } from '../jobs/inputs/archive.js';
import type { InputFile } from '../jobs/inputs/file.js';
import { type FindOptions, findInputs, type Inputs } from '../jobs/inputs/find.js';
import { isIgnored } from '../jobs/inputs/members.js';
import { stage } from '../jobs/outputs/write.js';
import { DocstitchError } from '../model/errors.js';
import type { ReadingFlags } from './flags.js';

/** Threads read files, so standard input is kept in a private temporary one until the command ends. */
async function standardInput({ stdinName = '', redis }: ReadingFlags): Promise<InputFile> {
  if (redis) throw new DocstitchError('usage', 'the workers of --redis cannot read standard input; name a file');
  if (process.stdin.isTTY) throw new DocstitchError('usage', '- reads standard input, but nothing is piped into it');
  const chunks: Buffer[] = await process.stdin.toArray();
  const folder = mkdtempSync(join(tmpdir(), 'docstitch-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const { temporary } = await stage(chunks, folder, 'the copy of standard input');
  return { path: temporary, name: safeName(stdinName) || 'stdin' };
}

/** Only * and ? are special: brackets are common in the names of files. */
async function matchesOf(pattern: string): Promise<string[]> {
  const { glob, convertPathToPattern } = await import('tinyglobby');
  const wildcards = convertPathToPattern(pattern).replace(/\\([*?])/g, '$1');
  const matches = await glob(wildcards, {
    absolute: isAbsolute(pattern),
    caseSensitiveMatch: false,
    expandDirectories: false,
    // A folder that ** matches would bring its files a second time.
    onlyFiles: pattern.includes('**'),
  });
  const wanted = matches.filter((path) => !isIgnored(basename(path))).sort();
  // A pattern that matches nothing is reported as a missing file is.
  return wanted.length > 0 ? wanted : [pattern];
}

export async function findArguments(paths: string[], flags: ReadingFlags, options: FindOptions): Promise<Inputs> {
  const expanded: (string | InputFile)[][] = [];
  for (const path of new Set(paths)) {
    if (path === '-') expanded.push([await standardInput(flags)]);
    else expanded.push(/[*?]/.test(path) && !existsSync(path) ? await matchesOf(path) : [path]);
  }
  return findInputs(expanded.flat(), options);
}
