// A project on disk:
//   project.json       what it is, and the names of its uploads
//   in/NAME            the uploads, under names of our own;  tmp/, files being written
//   profile.yaml, corrections.json   as the command line reads them
//   resume             the journal of its last extraction

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseCorrections, textOfCorrections } from '../../api/corrections.js';
import { parseProfile } from '../../api/extract-profile.js';
import { type FoundFile, findInputs, type Inputs } from '../../jobs/inputs/find.js';
import { withoutOwnTables } from '../../jobs/inputs/own-tables.js';
import { syncToDisk, writeAtomically } from '../../jobs/outputs/write.js';
import type { Correction } from '../../model/corrections.js';
import { HttpError } from '../http-error.js';
import type { Upload } from '../upload.js';
import type { ProfileState, ProjectSummary } from './protocol.js';

export const PROJECT_VERSION = 1;
export const PROJECT_FILE = 'project.json';
const PROFILE_FILE = 'profile.yaml';
const CORRECTIONS_FILE = 'corrections.json';

export interface ProjectRecord extends Omit<ProjectSummary, 'uploads'> {
  version: typeof PROJECT_VERSION;
  uploads: [name: string, stored: string][];
  /** Files of its folders that were not uploaded, as they are no documents. */
  skipped: string[];
}

export class Project {
  private found?: Promise<Inputs>;
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    readonly folder: string,
    private record: ProjectRecord,
  ) {}

  get summary(): ProjectSummary {
    const { id, kind, name, created, uploads } = this.record;
    return { id, kind, name, created, uploads: uploads.length };
  }

  get staging(): string {
    return join(this.folder, 'tmp');
  }

  private inputs(): Promise<Inputs> {
    const uploads = this.record.uploads.map(([name, stored]) => ({ name, path: join(this.folder, 'in', stored) }));
    this.found ??= findInputs(uploads.sort((a, b) => (a.name < b.name ? -1 : 1))).then((inputs) =>
      this.record.kind === 'extract' ? withoutOwnTables(inputs) : inputs,
    );
    return this.found;
  }

  /** Its documents by name, those in zips among them. */
  async files(): Promise<FoundFile[]> {
    return (await this.inputs()).files;
  }

  /** What is not read, a line each. */
  async leftOut(): Promise<string[]> {
    const { skipped, warnings } = await this.inputs();
    return [...warnings.map(({ file, message }) => `${file}: ${message}`), ...this.record.skipped, ...skipped];
  }

  /** The document of that name, or else the first. */
  async file(name?: string): Promise<FoundFile> {
    const file = (await this.files()).find((each) => name === undefined || each.name === name);
    if (!file) throw new HttpError(404, 'not-found', 'the project has no such document');
    return file;
  }

  /** `receive` fills a folder. An upload replaces an earlier one of its name. */
  async addUploads(receive: (folder: string) => Promise<Upload>): Promise<void> {
    const inbox = await mkdtemp(join(this.staging, 'upload-'));
    try {
      const { names, fields } = await receive(inbox);
      const skipped = fields.get('skipped')?.[0].split(/\r?\n/).filter(Boolean) ?? [];
      await this.inTurn(async () => {
        const uploads = new Map(this.record.uploads);
        const replaced: string[] = [];
        for (const [i, name] of names.entries()) {
          const [stored, earlier] = [randomUUID(), uploads.get(name)];
          await syncToDisk(join(inbox, `${i}`));
          await rename(join(inbox, `${i}`), join(this.folder, 'in', stored));
          uploads.set(name, stored);
          if (earlier) replaced.push(earlier);
        }
        await syncToDisk(join(this.folder, 'in'));
        await this.save({
          ...this.record,
          uploads: [...uploads],
          skipped: [...new Set([...this.record.skipped, ...skipped])],
        });
        for (const stored of replaced) await rm(join(this.folder, 'in', stored), { force: true });
      });
    } finally {
      await rm(inbox, { recursive: true, force: true });
    }
  }

  async save(record = this.record): Promise<void> {
    await this.write(PROJECT_FILE, JSON.stringify(record));
    this.record = record;
    this.found = undefined;
  }

  async profile(): Promise<ProfileState> {
    const yaml = (await this.read(PROFILE_FILE)) ?? '';
    return { yaml, profile: parseProfile(yaml, PROFILE_FILE) };
  }

  /** Only a valid profile is stored. */
  async setProfile(yaml: string): Promise<ProfileState> {
    const profile = parseProfile(yaml);
    await this.inTurn(() => this.write(PROFILE_FILE, yaml));
    return { yaml, profile };
  }

  async corrections(): Promise<Correction[]> {
    const text = await this.read(CORRECTIONS_FILE);
    return text === undefined ? [] : parseCorrections(text, CORRECTIONS_FILE);
  }

  changeCorrections(change: (corrections: Correction[]) => Correction[]): Promise<void> {
    return this.inTurn(async () => this.write(CORRECTIONS_FILE, textOfCorrections(change(await this.corrections()))));
  }

  private async read(name: string): Promise<string | undefined> {
    const path = join(this.folder, name);
    return existsSync(path) ? new TextDecoder().decode(await readFile(path)) : undefined;
  }

  private async write(name: string, text: string): Promise<void> {
    await writeAtomically(join(this.folder, name), [text], this.staging, { durable: true });
  }

  /** One change at a time, so that none is made to a file that another is about to replace. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.lastChange.then(change);
    this.lastChange = done.catch(() => {});
    return done;
  }
}
