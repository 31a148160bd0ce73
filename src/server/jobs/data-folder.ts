// The server's data on disk:
//   docstitch.json       the layout's version
//   jobs/ID/job.json     the job; a folder without one is an upload that was cut short
//   jobs/ID/in/N         the uploads;  out/, the results;  tmp/, results being written
// Small steps are synchronous: a trip through Node's thread pool for each made a request cost as much as its page.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { JOB_VERSION, type Job } from './job.js';

const LAYOUT_VERSION = 1;
/** 120 random bits, in the 30 hexadecimal digits that Parsr's clients expect. */
const ID_BYTES = 15;
const ID = /^[0-9a-f]{30}$/;

/** A socket that only its holder answers, so that the lock ends with the process, however that ends. */
async function lock(folder: string): Promise<Server> {
  const name = `docstitch-${createHash('sha256').update(folder).digest('hex').slice(0, 16)}`;
  const path = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`);
  const probe = connect(path);
  const isHeld = await once(probe, 'connect').then(Boolean, () => false);
  probe.destroy();
  if (isHeld) throw new Error('another docstitch server is using it; give this one its own with --data');
  if (process.platform !== 'win32') await rm(path, { force: true });
  const server = createServer((socket) => socket.destroy()).listen(path);
  await once(server, 'listening');
  return server.unref();
}

async function checkLayout(folder: string): Promise<void> {
  const path = join(folder, 'docstitch.json');
  const text = await readFile(path, 'utf8').catch(() => '');
  if (!text) return writeFile(path, `${JSON.stringify({ version: LAYOUT_VERSION })}\n`, { flush: true });
  const { version } = JSON.parse(text);
  if (version !== LAYOUT_VERSION) throw new Error(`it is of version ${version}, and this reads ${LAYOUT_VERSION}`);
}

export class DataFolder {
  private constructor(
    /** Absolute. */
    readonly root: string,
    private readonly held: Server,
  ) {}

  static async open(path: string): Promise<DataFolder> {
    try {
      await mkdir(join(path, 'jobs'), { recursive: true });
      const root = await realpath(path);
      await checkLayout(root);
      return new DataFolder(root, await lock(root));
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

  close(): void {
    this.held.close();
  }
}
