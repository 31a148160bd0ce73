// A project on disk:
//   project.json       what it is, its settings, and the identities of its files and keys
//   in/NAME            the uploads, under names of our own;  tmp/, files being written
//   profile.yaml, corrections.json   as the command line reads them
//   resume             the journal of its last extraction

import { existsSync } from 'node:fs';
import { readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseCorrectionsAs, textOfCorrections } from '../../api/corrections.js';
import { parseProfile } from '../../api/extract-profile.js';
import { Journal } from '../../jobs/outputs/journal.js';
import { syncToDisk, writeAtomically } from '../../jobs/outputs/write.js';
import { stampOf } from '../../jobs/stamp.js';
import { HttpError } from '../http-error.js';
import { afterChange, projectCorrectionSchema, withIdentities } from './corrections.js';
import { Drops } from './drops.js';
import { documentsIn, namedFiles, type ProjectFile, type StoredFile } from './files.js';
import { followRenames, withAllKeys } from './keys.js';
import { place } from './placement.js';
import type {
  CorrectionChange,
  DropResult,
  KeyIdentity,
  LeftOut,
  ProfileState,
  ProjectCorrection,
  ProjectSummary,
  SameName,
  Settings,
} from './protocol.js';
import type { ProjectRecord } from './record.js';
import { oneAtATime } from './turns.js';

export const PROJECT_FILE = 'project.json';
const PROFILE_FILE = 'profile.yaml';
const CORRECTIONS_FILE = 'corrections.json';

export interface ProfileEdit {
  revision: string;
  yaml: string;
  keys?: KeyIdentity[];
}

export class Project {
  readonly staging: string;
  readonly drops: Drops;
  /** No change is made to a file that another is about to replace. */
  private readonly inTurn = oneAtATime();
  private named?: ProjectFile[];

  constructor(
    readonly folder: string,
    private record: ProjectRecord,
  ) {
    this.staging = join(folder, 'tmp');
    this.drops = new Drops(this.staging);
  }

  get summary(): ProjectSummary {
    const { id, kind, name, created, files, settings } = this.record;
    return { id, kind, name, created, uploads: files.length, settings };
  }

  get files(): ProjectFile[] {
    this.named ??= namedFiles(this.record.files, join(this.folder, 'in'));
    return this.named;
  }

  get leftOut(): LeftOut[] {
    return this.record.leftOut;
  }

  /** The caller closes it. */
  openJournal(): Journal {
    return new Journal(join(this.folder, 'resume'), this.staging);
  }

  async save(change: Partial<ProjectRecord> = {}): Promise<void> {
    const record = { ...this.record, ...change };
    await this.write(PROJECT_FILE, JSON.stringify(record));
    this.record = record;
    this.named = undefined;
  }

  setSettings(settings: Settings): Promise<void> {
    return this.inTurn(() => this.save({ settings }));
  }

  /** Takes in a drop's files. If it answers with `sameNames`, nothing has changed and the drop stays open. */
  accept(dropId: string, sameName?: SameName): Promise<DropResult> {
    return this.inTurn(async () => {
      const { folder, uploads, skipped } = this.drops.find(dropId);
      const dropped = await documentsIn(uploads, this.record.kind);
      const { files, result } = place(this.record.files, dropped.files, sameName);
      if (!files) return result;
      for (const stored of new Set(dropped.files.map((file) => file.stored))) {
        await rename(join(folder, stored), join(this.folder, 'in', stored));
      }
      await syncToDisk(join(this.folder, 'in'));
      const leftOut = [...this.record.leftOut, ...dropped.leftOut, ...skipped.map((name) => ({ name }))];
      await this.setFiles(files, [...new Map(leftOut.map((each) => [JSON.stringify(each), each])).values()]);
      await this.drops.discard(dropId);
      return result;
    });
  }

  /** Their corrections go with them. */
  removeFiles(ids: readonly string[]): Promise<void> {
    const isKept = (id = ''): boolean => !ids.includes(id);
    return this.inTurn(async () => {
      await this.writeCorrections((await this.corrections()).filter(({ fileId }) => isKept(fileId)));
      await this.setFiles(
        this.record.files.filter(({ id }) => isKept(id)),
        this.record.leftOut,
      );
    });
  }

  async profile(): Promise<ProfileState> {
    const yaml = (await this.read(PROFILE_FILE)) ?? '';
    const profile = parseProfile(yaml, PROFILE_FILE);
    const keys = withAllKeys(this.record.keys, profile);
    return { revision: stampOf(yaml + JSON.stringify(keys)), yaml, profile, keys };
  }

  /** Only a valid profile is stored, and only in place of the revision that was edited. */
  setProfile({ revision, yaml, keys }: ProfileEdit): Promise<ProfileState> {
    const profile = parseProfile(yaml);
    return this.inTurn(async () => {
      const now = await this.profile();
      if (revision !== now.revision) throw new HttpError(409, 'edit-conflict', 'the profile was changed elsewhere');
      await this.renaming(async () => {
        await this.save({ keys: withAllKeys(keys ?? followRenames(now.keys, now.profile, profile), profile) });
        await this.write(PROFILE_FILE, yaml);
      });
      return this.profile();
    });
  }

  async corrections(): Promise<ProjectCorrection[]> {
    const text = await this.read(CORRECTIONS_FILE);
    return text === undefined
      ? []
      : this.identified(parseCorrectionsAs(projectCorrectionSchema, text, CORRECTIONS_FILE));
  }

  changeCorrections({ withdraw, make }: CorrectionChange): Promise<void> {
    return this.inTurn(async () => {
      const change = { withdraw: await this.identified(withdraw), make: await this.identified(make) };
      await this.writeCorrections(afterChange(await this.corrections(), change));
    });
  }

  private async identified(corrections: ProjectCorrection[]): Promise<ProjectCorrection[]> {
    return withIdentities(corrections, this.files, (await this.profile()).keys);
  }

  /** Stores the corrections' ids before files or keys get other names, and those names afterwards. */
  private async renaming(change: () => Promise<void>): Promise<void> {
    await this.writeCorrections(await this.corrections());
    await change();
    await this.writeCorrections(await this.corrections());
  }

  /** Also deletes the uploads that no file is in any more. */
  private async setFiles(files: StoredFile[], leftOut: LeftOut[]): Promise<void> {
    await this.renaming(() => this.save({ files, leftOut }));
    const used = new Set(files.map(({ stored }) => stored));
    const folder = join(this.folder, 'in');
    for (const name of await readdir(folder)) if (!used.has(name)) await rm(join(folder, name), { force: true });
  }

  private async writeCorrections(corrections: ProjectCorrection[]): Promise<void> {
    const [text, stored = textOfCorrections([])] = [textOfCorrections(corrections), await this.read(CORRECTIONS_FILE)];
    if (text !== stored) await this.write(CORRECTIONS_FILE, text);
  }

  private async read(name: string): Promise<string | undefined> {
    const path = join(this.folder, name);
    return existsSync(path) ? new TextDecoder().decode(await readFile(path)) : undefined;
  }

  private async write(name: string, text: string): Promise<void> {
    await writeAtomically(join(this.folder, name), [text], this.staging, { durable: true });
  }
}
