// What project.json holds, and how that of an earlier version is brought up to date.
import { join } from 'node:path';
import { documentsIn, type StoredFile } from './files.js';
import type { KeyIdentity, LeftOut, ProjectSummary } from './protocol.js';

export const PROJECT_VERSION = 2;

export interface ProjectRecord extends Omit<ProjectSummary, 'uploads'> {
  version: typeof PROJECT_VERSION;
  files: StoredFile[];
  leftOut: LeftOut[];
  keys: KeyIdentity[];
}

interface Version1 extends Omit<ProjectSummary, 'uploads' | 'settings'> {
  version: 1;
  /** Their names lack the dropped folder, after which the project is named. */
  uploads: [name: string, stored: string][];
  skipped: string[];
}

async function fromVersion1({ uploads, skipped, ...summary }: Version1, folder: string): Promise<ProjectRecord> {
  const top = uploads.some(([name]) => name.split('/')[0] === summary.name) ? '' : `${summary.name}/`;
  const { files, leftOut } = await documentsIn(
    uploads.map(([name, stored]) => ({ name: top + name, path: join(folder, 'in', stored) })),
    summary.kind,
  );
  return {
    ...summary,
    version: PROJECT_VERSION,
    files,
    leftOut: [...leftOut, ...skipped.map((name) => ({ name: top + name }))],
    keys: [],
    settings: {},
  };
}

/** The record itself if it is of this version. */
export async function upToDate(record: ProjectRecord | Version1, folder: string): Promise<ProjectRecord> {
  const { version } = record;
  if (version === 1) return fromVersion1(record, folder);
  if (version === PROJECT_VERSION) return record;
  throw new Error(`it is of version ${version}`);
}
