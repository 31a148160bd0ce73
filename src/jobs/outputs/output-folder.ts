// Puts results into a user's folder, and destroys nothing of the user's. A file is docstitch's to replace or remove only
// while its content has the stamp that the journal noted when it was written. Any other is moved aside first, and
// so is the result of another input of the same name.
import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, posix, relative, resolve } from 'node:path';
import { DocstitchError } from '../../model/errors.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import { stampOfFile } from '../stamp.js';
import { Journal, type JournalSection } from './journal.js';
import { JOURNAL_NAME } from './own-names.js';
import { stagingIn } from './staging.js';
import { inheritMode, type Staged, writeError } from './write.js';

export interface StagedFile extends Staged {
  /** In the output folder, with forward slashes. */
  path: string;
}

export interface OutputFolderOptions {
  /** By default, a folder of this process's own, in the output folder. */
  staging?: string;
  journalName?: string;
  /** Files that the run reads, and that no result may replace. */
  inputs?: readonly string[];
  onWarning?: (file: string, warning: Warning) => void;
}

/** The journal's section of results. */
export const WRITTEN = 'written';

/** The stamp of each file of one result, by its path. */
type Written = Record<string, string>;

/** The input that a result was made from. With either its path or its stamp the same, it is the same input. */
export interface Origin {
  path: string;
  stamp?: string;
}

/** SQLite keeps a database's latest changes in these, and would apply them to whatever file has the database's name. */
const DATABASE_LOGS = ['-wal', '-journal'];
const DATABASE_INDEX = '-shm';

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** The same for every path that leads to one file, whatever its links and letter case. Nothing if there is no file. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network disks number no files.
    return ino ? `${dev}:${ino}` : path;
  } catch {
    return undefined;
  }
}

/** Renames x.xlsx to x.backup.xlsx, or x.backup-2.xlsx if that is taken, and gives the new name. */
function moveAside(path: string): string {
  const extension = extname(path);
  const stem = path.slice(0, path.length - extension.length);
  let backup = `${stem}.backup${extension}`;
  for (let number = 2; entryAt(backup); number++) backup = `${stem}.backup-${number}${extension}`;
  for (const ending of ['', ...DATABASE_LOGS, DATABASE_INDEX]) {
    if (entryAt(path + ending)) renameSync(path + ending, backup + ending);
  }
  return basename(backup);
}

export class OutputFolder {
  readonly staging: string;
  readonly journal: Journal;
  private readonly section: JournalSection<Written>;
  /** By result. Paths are relative to the folder, which may move with its inputs. */
  private readonly origins: JournalSection<Origin>;
  /** By result, such as one input in one format. */
  private readonly results = new Map<string, Written>();
  /** By path, the results that have it. Two formats can share a picture. */
  private readonly users = new Map<string, Set<string>>();
  private inputs?: Set<string | undefined>;

  constructor(
    readonly folder: string,
    private readonly options: OutputFolderOptions = {},
  ) {
    this.staging = options.staging ?? stagingIn(folder);
    this.journal = new Journal(join(folder, options.journalName ?? JOURNAL_NAME), this.staging);
    this.section = this.journal.section(WRITTEN);
    this.origins = this.journal.section('origin');
    for (const result of this.section.names()) this.remember(result, this.section.get(result) ?? {});
  }

  /** Whether all of a result's files are as they were written. */
  isIntact(result: string): boolean {
    const written = this.results.get(result);
    return (
      !!written && Object.entries(written).every(([path, stamp]) => stampOfFile(join(this.folder, path)) === stamp)
    );
  }

  /** Moves a result's files into place, in order, and removes those that it had before and has no more. */
  publish(result: string, files: readonly StagedFile[], input?: Origin): void {
    const origin = input && { ...input, path: relative(this.folder, input.path) };
    const written = { ...this.results.get(result) };
    const paths = new Set(files.map(({ path }) => path));
    try {
      for (const path of paths) this.refuseInput(join(this.folder, path));
      for (const path of Object.keys(written).filter((each) => !paths.has(each))) {
        this.removeStale(path, origin);
        this.users.get(path)?.delete(result);
        delete written[path];
      }
      for (const file of files) {
        this.place(file, origin);
        written[file.path] = file.stamp;
      }
    } catch (error) {
      for (const { temporary } of files) rmSync(temporary, { force: true });
      throw error;
    } finally {
      if (Object.keys(written).length > 0 || files.length === 0) {
        this.remember(result, written);
        this.section.set(result, written);
        if (origin) this.origins.set(result, origin);
      }
    }
  }

  /** Throws if `path` is one of the run's inputs. */
  refuseInput(path: string): void {
    if (!this.isInput(path)) return;
    throw new DocstitchError('usage', `the output ${path} is also an input; choose another with -o`);
  }

  close(): Promise<void> {
    return this.journal.close();
  }

  private remember(result: string, written: Written): void {
    this.results.set(result, written);
    for (const path of Object.keys(written))
      this.users.set(path, (this.users.get(path) ?? new Set<string>()).add(result));
  }

  private isInput(path: string): boolean {
    const identity = identityOf(path);
    if (identity === undefined) return false;
    this.inputs ??= new Set(this.options.inputs?.map(identityOf));
    return this.inputs.has(identity);
  }

  /** Whether the file at `path` is as docstitch wrote it, or else is the same as its `replacement`. */
  private isExpendable(path: string, replacement?: string): boolean {
    const full = join(this.folder, path);
    if (!entryAt(full)?.isFile() || DATABASE_LOGS.some((ending) => entryAt(full + ending)?.size)) return false;
    const stamp = stampOfFile(full);
    const known = Array.from(this.users.get(path) ?? [], (result) => this.results.get(result)?.[path]);
    return stamp !== undefined && [replacement, ...known].includes(stamp);
  }

  /** Moves the file at `path` aside if an input other than `origin` gave it, and says whether it did. */
  private keepOfNamesake(path: string, origin: Origin | undefined, replacement?: string): boolean {
    if (!origin) return false;
    const other = Array.from(this.users.get(path) ?? [])
      .filter((result) => this.results.get(result)?.[path] !== replacement)
      .map((result) => ({ earlier: this.origins.get(result), stamp: this.results.get(result)?.[path] }))
      .find(
        ({ earlier, stamp }) =>
          earlier &&
          earlier.path !== origin.path &&
          (!origin.stamp || earlier.stamp !== origin.stamp) &&
          stamp === stampOfFile(join(this.folder, path)),
      )?.earlier;
    if (!other) return false;
    const full = join(this.folder, path);
    const [input, backup] = [resolve(this.folder, other.path), moveAside(full)];
    this.options.onWarning?.(full, makeWarning('namesake-output-kept', { input, backup }));
    return true;
  }

  private place(file: StagedFile, origin?: Origin): void {
    const full = join(this.folder, file.path);
    try {
      mkdirSync(dirname(full), { recursive: true });
      const earlier = entryAt(full);
      if (earlier) inheritMode(file, full);
      const isKept = this.keepOfNamesake(file.path, origin, file.stamp);
      // A folder stays, and the rename fails.
      if (!isKept && earlier?.size && !earlier.isDirectory() && !this.isExpendable(file.path, file.stamp)) {
        const reason = this.users.get(file.path)?.size ? 'edited-output-kept' : 'foreign-output-kept';
        const backup = moveAside(full);
        this.options.onWarning?.(full, makeWarning(reason, { backup }));
      }
      renameSync(file.temporary, full);
    } catch (error) {
      throw writeError(error, full);
    }
  }

  /** Removes a file that only this result had, with the folders that it leaves empty. An edited one stays. */
  private removeStale(path: string, origin?: Origin): void {
    const full = join(this.folder, path);
    try {
      if (this.users.get(path)?.size !== 1 || this.isInput(full) || !this.isExpendable(path)) return;
      if (this.keepOfNamesake(path, origin)) return;
      rmSync(full);
      for (let inner = posix.dirname(path); inner !== '.'; inner = posix.dirname(inner)) {
        if (readdirSync(join(this.folder, inner)).length > 0) break;
        rmdirSync(join(this.folder, inner));
      }
    } catch (error) {
      throw writeError(error, full);
    }
  }
}
