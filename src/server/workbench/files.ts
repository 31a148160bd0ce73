// A project's documents: each has an id and the path under which it was dropped. Its name follows from the paths.

import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { type InputFile, readSource } from '../../jobs/inputs/file.js';
import { type FoundFile, findInputs, type Inputs } from '../../jobs/inputs/find.js';
import { withoutOwnTables } from '../../jobs/inputs/own-tables.js';
import { stampOf } from '../../jobs/stamp.js';
import { extensionOf } from '../../read/formats.js';
import type { LeftOut, ProjectSummary } from './protocol.js';

export interface StoredFile {
  id: string;
  /** It begins with the folder that was dropped. A zip counts as a folder. */
  path: string;
  /** The name of its upload in the project's folder `in`, and its place there if that is a zip. */
  stored: string;
  entry?: InputFile['entry'];
  attachmentsApart?: boolean;
  /** Empty if its bytes cannot be read. */
  stamp: string;
}

export interface ProjectFile extends FoundFile {
  id: string;
  stamp: string;
}

export interface Documents {
  files: StoredFile[];
  leftOut: LeftOut[];
}

async function inputsOf(upload: InputFile): Promise<Inputs> {
  const { files, skipped, warnings } = await findInputs([upload]);
  // An attachment's name already begins with that of its e-mail.
  const inZip = (name: string): string => (extensionOf(upload.name) === 'zip' ? `${upload.name}/${name}` : name);
  return {
    files: files.map((file) => (file.entry === undefined ? file : { ...file, name: inZip(file.name) })),
    skipped: skipped.map(inZip),
    warnings,
  };
}

/** The documents among some uploads, those in zips and e-mails too, each with a new id. */
export async function documentsIn(uploads: readonly InputFile[], kind: ProjectSummary['kind']): Promise<Documents> {
  const each: Inputs[] = [];
  for (const upload of uploads) each.push(await inputsOf(upload));
  const all: Inputs = {
    files: each.flatMap(({ files }) => files),
    skipped: each.flatMap(({ skipped }) => skipped),
    warnings: each.flatMap(({ warnings }) => warnings),
  };
  const inputs = kind === 'extract' ? await withoutOwnTables(all) : all;
  const files: StoredFile[] = [];
  for (const file of inputs.files) {
    const stamp = await readSource(file).then(stampOf, () => '');
    const { entry, attachmentsApart } = file;
    files.push({ id: randomUUID(), path: file.name, stored: basename(file.path), entry, attachmentsApart, stamp });
  }
  const warned = inputs.warnings.map(({ file, ...warning }) => ({ name: file, warning }));
  return { files, leftOut: [...warned, ...all.skipped.map((name) => ({ name }))] };
}

/** A path's first folder, with its slash; empty if it has none. */
export const topFolderOf = (path: string): string => path.slice(0, path.indexOf('/') + 1);

/** The folder that holds all the files, if there is one. */
export function rootOf(files: readonly { path: string }[]): string {
  const top = topFolderOf(files[0]?.path ?? '');
  return files.every(({ path }) => path.startsWith(top)) ? top : '';
}

/** Folders are listed one level at a time, and a zip all at once. */
const sortKeyOf = (path: string): string =>
  path.replace(/^.*?(?:\.zip\/|$)/is, (outside) => outside.replaceAll('/', '\0'));

/** The files with the names, and in the order, that the command line gives them. `folder` holds the uploads. */
export function namedFiles(files: readonly StoredFile[], folder: string): ProjectFile[] {
  const root = rootOf(files);
  return files
    .map((file) => ({ ...file, sortKey: sortKeyOf(file.path) }))
    .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
    .map(({ id, path, stored, entry, attachmentsApart, stamp }) => {
      const name = path.slice(root.length);
      return { id, name, shown: name, path: join(folder, stored), entry, attachmentsApart, stamp };
    });
}
