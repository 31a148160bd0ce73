// The files that learning needs, kept in memory so that a new example makes none be read again.
import { Learner, type Prepared, readingPlanOf } from '../../api/learn.js';
import { fileFinderOf } from '../../extract/learn/file-names.js';
import { MOST_SEGMENTS, sampleOf, segmentCountOf } from '../../extract/learn/sample.js';
import { Resume } from '../../jobs/batch/resume.js';
import { type BatchControl, type Outcome, runBatch } from '../../jobs/batch/run.js';
import type { Extracted, ExtractSettings } from '../../jobs/tasks/extract.js';
import type { Profile } from '../../model/profile.js';
import type { ProjectFile } from './files.js';
import type { Opened } from './requests.js';

export type Read = Outcome<Extracted & Prepared>;

export interface Need {
  /** With which the files are read. */
  profile: Profile;
  /** The files that the examples name, as typed. */
  named: string[];
}

export class HeldFiles {
  /** It has every file that is held and could be read. */
  learner = new Learner();
  /** By name. */
  readonly reads = new Map<string, Read>();
  private readonly versions = new Map<string, string>();
  private settings = '';

  /** Reads what is missing of the named files and of the pile's sample, and forgets all else. */
  async update(
    opened: Opened,
    { profile, named }: Need,
    control: BatchControl,
    onRead?: (read: Read) => void,
  ): Promise<void> {
    const { project, files, options } = opened;
    const current = JSON.stringify([{ ...options, passwords: undefined }, profile]);
    if (current !== this.settings) {
      this.reads.clear();
      [this.learner, this.settings] = [new Learner(), current];
    }
    // A file that failed is tried again with other passwords.
    const versionOf = ({ id, stamp, encoding }: ProjectFile, { error }: Read): string =>
      JSON.stringify([id, stamp, encoding, error && options.passwords]);
    const byName = new Map(files.map((file) => [file.name, file]));
    const wantedNow = this.planner([...byName.keys()], named);
    this.forget(
      (name, read) => !byName.has(name) || this.versions.get(name) !== versionOf(byName.get(name) as ProjectFile, read),
    );
    const wanted = wantedNow();
    this.forget((name) => !wanted.has(name));
    const missing = [...wanted].flatMap((name) => (this.reads.has(name) ? [] : (byName.get(name) ?? [])));
    if (missing.length === 0) return;
    const journal = project.openJournal();
    try {
      const settings: ExtractSettings = { options, profile };
      const resume = new Resume<Extracted & Prepared>(journal.section('prepare'), settings);
      for await (const read of runBatch(missing, { ...control, task: 'prepare', settings, resume })) {
        if (!wantedNow().has(read.file.name)) break;
        this.reads.set(read.file.name, read);
        this.versions.set(read.file.name, versionOf(read.file as ProjectFile, read));
        if (!read.error) this.learner.add(read.result);
        onRead?.(read);
      }
    } finally {
      await journal.close();
    }
  }

  /** The result for a file that is held and could be read. */
  resultOf(name: string): Extracted | undefined {
    const read = this.reads.get(name);
    return read && !read.error ? read.result : undefined;
  }

  /** Gives the files to hold, in the order to read them. The sample ends where what is held of it has text enough. */
  private planner(pile: string[], named: string[]): () => Set<string> {
    const find = fileFinderOf(pile);
    const cells = [...new Set(named)].filter((file) => find(file).length > 0).map((file) => ({ file, key: '' }));
    const candidates = new Set(cells.flatMap(({ file }) => find(file)));
    const exemplars = cells.length ? readingPlanOf(pile, { cells }).files.filter((file) => candidates.has(file)) : [];
    const sample = sampleOf(pile);
    return () => {
      const wanted = new Set(exemplars);
      for (let i = 0, segments = 0; i < sample.length && segments < MOST_SEGMENTS; i++) {
        const read = this.reads.get(sample[i]);
        segments += read && !read.error ? segmentCountOf(read.result.views) : 0;
        wanted.add(sample[i]);
      }
      return wanted;
    };
  }

  private forget(isOld: (name: string, read: Read) => boolean): void {
    for (const [name, read] of this.reads) {
      if (!isOld(name, read)) continue;
      this.reads.delete(name);
      this.learner.remove(name);
    }
  }
}
