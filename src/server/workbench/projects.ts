import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../model/errors.js';
import { HttpError } from '../http-error.js';
import { PROJECT_FILE, Project } from './project.js';
import type { ProjectSummary } from './protocol.js';
import { PROJECT_VERSION, upToDate } from './record.js';

/** Older documents are deleted beyond this many, as they hold no edits. A pile stays until its user deletes it. */
const MOST_DOCUMENTS = 20;
const MOST_PILES = 200;

/** The workbench's projects, a folder each. */
export class Projects {
  private readonly all = new Map<string, Project>();

  private constructor(private readonly root: string) {}

  /** A project that cannot be read is left on disk, and told to `complain`. */
  static async open(root: string, complain: (message: string) => void): Promise<Projects> {
    const projects = new Projects(root);
    for (const id of await readdir(root).catch(() => [])) {
      try {
        const stored = JSON.parse(await readFile(join(root, id, PROJECT_FILE), 'utf8'));
        const record = await upToDate(stored, join(root, id));
        const project = new Project(join(root, id), { ...record, id });
        await rm(project.staging, { recursive: true, force: true });
        await mkdir(project.staging);
        if (record !== stored) await project.save();
        projects.all.set(id, project);
      } catch (error) {
        complain(`${join(root, id)} is passed over: ${messageOf(error)}`);
      }
    }
    return projects;
  }

  /** Newest first. */
  list(): ProjectSummary[] {
    return Array.from(this.all.values(), ({ summary }) => summary).sort((a, b) => b.created.localeCompare(a.created));
  }

  find(id: string): Project {
    const project = this.all.get(id);
    if (!project) throw new HttpError(404, 'not-found', 'there is no such project');
    return project;
  }

  async create(kind: ProjectSummary['kind'], name: string): Promise<Project> {
    if (kind === 'extract' && this.list().filter((other) => other.kind === kind).length >= MOST_PILES) {
      throw new HttpError(409, 'limit-exceeded', `there are ${MOST_PILES} projects already; delete one`);
    }
    const [id, created] = [randomUUID(), new Date().toISOString()];
    const project = new Project(join(this.root, id), {
      version: PROJECT_VERSION,
      id,
      kind,
      name,
      created,
      files: [],
      leftOut: [],
      keys: [],
      settings: {},
    });
    for (const part of ['in', 'tmp']) await mkdir(join(project.folder, part), { recursive: true });
    await project.save();
    this.all.set(id, project);
    return project;
  }

  async removeOldDocuments(): Promise<void> {
    const documents = this.list().filter(({ kind }) => kind === 'convert');
    for (const { id } of documents.slice(MOST_DOCUMENTS)) await this.remove(id);
  }

  async remove(id: string): Promise<void> {
    this.all.delete(id);
    await rm(join(this.root, id), { recursive: true, force: true, maxRetries: 3 });
  }
}
