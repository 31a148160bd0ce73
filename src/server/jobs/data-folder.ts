// The server's data on disk:
//   docstitch.json       the layout's version
//   .docstitch-lock-…    which server uses it: see lock.ts
//   jobs/ID/job.json     the job; a folder without one is an upload that was cut short
//   jobs/ID/in/N         the uploads;  out/, the results;  tmp/, results being written
// Small steps are synchronous: a trip through Node's thread pool for each made a request cost as much as its page.
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { chmod, mkdir, readdir, readFile, realpath, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { OWN_PREFIX } from '../../jobs/outputs/own-names.js';
import { syncToDisk } from '../../jobs/outputs/write.js';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { JOB_VERSION, type Job } from './job.js';
import { lockFolder } from './lock.js';

const LAYOUT_VERSION = 1;
/** 120 random bits, in the 30 hexadecimal digits that Parsr's clients expect. */
const ID_BYTES = 15;
const ID = /^[0-9a-f]{30}$/;

const LAYOUT_FILE = 'docstitch.json';
const SUBFOLDERS = ['jobs', 'workbench'];

/** Closes the data to other users. The root is left as it is if it holds anything that is not the server's. */
async function makePrivate(root: string): Promise<void> {
  const names = (await readdir(root)).filter((name) => name !== LAYOUT_FILE && !name.startsWith(OWN_PREFIX));
  const own = names.filter((name) => SUBFOLDERS.includes(name));
  for (const name of own) await chmod(join(root, name), 0o700);
  // A mounted volume is often another user's, whose mode cannot be changed.
  if (own.length === names.length) await chmod(root, 0o700).catch(() => {});
}

async function checkLayout(folder: string): Promise<void> {
  const path = join(folder, LAYOUT_FILE);
  const text = await readFile(path, 'utf8').catch(() => '');
  if (!text) return writeFile(path, `${JSON.stringify({ version: LAYOUT_VERSION })}\n`, { flush: true });
  const { version } = JSON.parse(text);
  if (version !== LAYOUT_VERSION) throw new Error(`it is of version ${version}, and this reads ${LAYOUT_VERSION}`);
}

export class DataFolder {
  private constructor(
    /** Absolute. */
    readonly root: string,
    readonly close: () => void,
  ) {}

  static async open(path: string): Promise<DataFolder> {
    try {
      await mkdir(join(path, 'jobs'), { recursive: true });
      const root = await realpath(path);
      await checkLayout(root);
      await makePrivate(root);
      return new DataFolder(root, await lockFolder(root));
    } catch (cause) {
      const reason = `the data folder ${path} cannot be used: ${messageOf(cause)}`;
      throw new DocstitchError('service-unavailable', reason, { cause });
    }
  }

  pathOf(id: string, ...steps: string[]): string {
    return join(this.root, 'jobs', id, ...steps);
  }

  /** Makes the folders of a new job, and gives its id. */
  reserve(): string {
    const id = randomBytes(ID_BYTES).toString('hex');
    for (const name of ['', 'in', 'out', 'tmp']) mkdirSync(this.pathOf(id, name));
    return id;
  }

  /** Saves a new job so that it survives a power cut, with its uploads. */
  async accept(job: Job): Promise<void> {
    const uploads = readdirSync(this.pathOf(job.id, 'in')).map((name) => this.pathOf(job.id, 'in', name));
    for (const path of [...uploads, this.pathOf(job.id, 'in')]) await syncToDisk(path);
    await this.save(job);
    for (const path of [this.pathOf(job.id), join(this.root, 'jobs')]) await syncToDisk(path);
  }

  async save(job: Job): Promise<void> {
    const temporary = this.pathOf(job.id, 'tmp', 'job.json');
    // Until the job ends, it holds its passwords.
    await writeFile(temporary, JSON.stringify(job), { mode: 0o600, flush: true });
    await rename(temporary, this.pathOf(job.id, 'job.json'));
  }

  remove(id: string): void {
    // The record first, so that a crash midway leaves no job without its files.
    rmSync(this.pathOf(id, 'job.json'), { force: true });
    rmSync(this.pathOf(id), { recursive: true, force: true, maxRetries: 3 });
  }

  /** The stored jobs, oldest first. One that cannot be read is left on disk, and told to `complain`. */
  async load(complain: (message: string) => void): Promise<Job[]> {
    const jobs: Job[] = [];
    for (const id of (await readdir(join(this.root, 'jobs'))).filter((name) => ID.test(name))) {
      try {
        const job: Job = JSON.parse(await readFile(this.pathOf(id, 'job.json'), 'utf8'));
        if (job.version !== JOB_VERSION) throw new Error(`it is of version ${job.version}`);
        jobs.push(job);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ENOENT') this.remove(id);
        else complain(`${this.pathOf(id)} is passed over: ${messageOf(error)}`);
      }
    }
    return jobs.sort((a, b) => Date.parse(a.created) - Date.parse(b.created));
  }
}
