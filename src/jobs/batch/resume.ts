// Keeps each file's result in a journal, so that a batch that is run again does only the rest.
import { readFileSync, statSync } from 'node:fs';
import type { InputFile } from '../inputs/file.js';
import type { JournalSection } from '../outputs/journal.js';
import { stampOf } from '../stamp.js';
import type { FileSettings } from '../tasks/file-task.js';
import { buildId } from '../version.js';

interface Entry<Result> {
  /** Stamps of the build with the options, and of the input's bytes. */
  settings: string;
  input: string;
  /** The file or zip that it was read from, and its time of change. */
  path: string;
  modified?: number;
  result: Result;
}

function modifiedAt(path: string): number | undefined {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return undefined;
  }
}

export class Resume<Result> {
  private readonly stamp: string;
  private readonly confirmed = new Set<string>();

  /** `settings` has all that a result depends on. `isIntact` says whether what an earlier run wrote for a file is still there. */
  constructor(
    private readonly entries: JournalSection<Entry<Result>>,
    { options, ...others }: FileSettings,
    private readonly isIntact: (file: InputFile) => boolean = () => true,
  ) {
    const plugins = options.config?.plugins?.map((url) => stampOf(readFileSync(new URL(url))));
    // A result does not depend on which password opened the file, and none may be stored. Nor on other files' encodings.
    const relevant = { ...options, passwords: undefined, encodingRules: undefined };
    this.stamp = stampOf(JSON.stringify([buildId(), relevant, plugins, others]));
  }

  /** What an earlier run got with these settings. It holds if the input's stamp is still the same. */
  find(file: InputFile): Entry<Result> | undefined {
    const entry = this.entries.get(file.name);
    return entry?.settings === this.stampFor(file) && this.isIntact(file) ? entry : undefined;
  }

  /** Notes a file's result. `earlier` is its entry, if that still holds. */
  record(file: InputFile, input: string, result: Result, earlier?: Entry<Result>): void {
    const [{ name, path }, modified] = [file, modifiedAt(file.path)];
    this.confirmed.add(name);
    if (earlier?.path === path && earlier.modified === modified) return;
    this.entries.set(name, { settings: this.stampFor(file), input, path, modified, result });
  }

  forget(file: InputFile): void {
    this.entries.delete(file.name);
  }

  /** Forgets the inputs that were deleted or changed, so that their values do not outlive them. */
  forgetStale(): void {
    for (const name of this.entries.names().filter((each) => !this.confirmed.has(each))) {
      const entry = this.entries.get(name);
      if (entry?.modified === undefined || entry.modified !== modifiedAt(entry.path)) this.entries.delete(name);
    }
  }

  private stampFor({ encoding = '', attachmentsApart }: InputFile): string {
    return this.stamp + encoding + (attachmentsApart ? '+' : '');
  }
}
