import type { Runner } from '../../jobs/pool/runner.js';
import { DocstitchError, messageOf } from '../../model/errors.js';
import { HttpError } from '../http-error.js';
import type { DataFolder } from './data-folder.js';
import { isFinished, JOB_VERSION, type Job } from './job.js';
import { faultOf, runJob } from './run-job.js';

/** A job fails once the server has died this often while running it, since it is the likely cause. */
const MOST_ATTEMPTS = 5;
const MOST_SWEEP_SECONDS = 60;

export interface QueueSettings {
  /** Jobs that may be unfinished at once, uploads included. */
  maxQueue: number;
  /** Seconds for which a finished job is kept. */
  expire: number;
  log(line: string): void;
}

/** What a route knows of a job, once its uploads are stored. */
export type JobDraft = Pick<Job, 'request' | 'uploads' | 'client'>;

/** All the server's jobs. They take turns on the runner file by file, so that a large one holds up no small one. */
export class JobQueue {
  onFinished: (job: Job) => void = () => {};
  private readonly jobs = new Map<string, Job>();
  private readonly active = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private readonly sweeper: NodeJS.Timeout;
  private uploading = 0;

  constructor(
    readonly data: DataFolder,
    private readonly runner: Runner,
    readonly settings: QueueSettings,
  ) {
    this.sweeper = setInterval(() => this.sweep(), 1000 * Math.min(settings.expire, MOST_SWEEP_SECONDS)).unref();
  }

  /** Takes up the jobs that an earlier server left. */
  async resume(): Promise<void> {
    for (const job of await this.data.load(this.settings.log)) {
      this.jobs.set(job.id, job);
      if (!isFinished(job)) this.start(Object.assign(job, { status: 'queued' }), true);
    }
  }

  /** Makes a job of what `receive` stores in the folder that it is given. A `kept` job outlives the server. */
  async submit(receive: (folder: string) => Promise<JobDraft>, kept: boolean): Promise<Job> {
    if (this.active.size + this.uploading >= this.settings.maxQueue) {
      throw new HttpError(429, 'queue-full', `the queue is full, at ${this.settings.maxQueue} jobs; try again shortly`);
    }
    this.uploading++;
    let id: string | undefined;
    try {
      id = this.data.reserve();
      const draft = await receive(this.data.pathOf(id, 'in'));
      const created = new Date().toISOString();
      const results = { files: [], skipped: [], warnings: [], outputs: [] };
      const job: Job = {
        version: JOB_VERSION,
        id,
        status: 'queued',
        progress: 0,
        created,
        attempts: 0,
        ...draft,
        ...results,
      };
      if (kept) await this.data.accept(job);
      this.jobs.set(id, job);
      this.start(job, kept);
      return job;
    } catch (error) {
      if (id) this.data.remove(id);
      throw error;
    } finally {
      this.uploading--;
    }
  }

  /** With `api`, only a job that was made through that project's routes. */
  find(id: string, api?: 'parsr' | 'mineru'): Job {
    const job = this.jobs.get(id);
    if (job && !this.hasExpired(job) && (!api || api === job.client?.api)) return job;
    throw new HttpError(404, 'not-found', 'there is no such job; it may have expired or been deleted');
  }

  /** Resolves when the job has finished or been cancelled. */
  async ended(job: Job): Promise<void> {
    await this.active.get(job.id)?.ended;
  }

  /** Cancels a job if it is unfinished, and deletes all its files. */
  async remove(job: Job): Promise<void> {
    this.jobs.delete(job.id);
    this.active.get(job.id)?.stop.abort();
    await this.ended(job);
    try {
      this.data.remove(job.id);
    } catch (error) {
      this.settings.log(`a job is not deleted: ${messageOf(error)}`);
    }
  }

  expiryOf({ finished }: Job): Date | undefined {
    return finished ? new Date(Date.parse(finished) + 1000 * this.settings.expire) : undefined;
  }

  count(status: 'queued' | 'running'): number {
    return [...this.active.keys()].filter((id) => this.jobs.get(id)?.status === status).length;
  }

  /** Stops work, and leaves the unfinished jobs for the next server. */
  async close(): Promise<void> {
    clearInterval(this.sweeper);
    const active = [...this.active.values()];
    for (const { stop } of active) stop.abort();
    await Promise.all(active.map(({ ended }) => ended));
  }

  private hasExpired(job: Job): boolean {
    return (this.expiryOf(job)?.getTime() ?? Infinity) <= Date.now();
  }

  private async sweep(): Promise<void> {
    for (const job of this.jobs.values()) if (this.hasExpired(job)) await this.remove(job);
  }

  private start(job: Job, kept: boolean): void {
    const stop = new AbortController();
    const ended = this.work(job, kept, stop.signal).finally(() => this.active.delete(job.id));
    this.active.set(job.id, { stop, ended });
  }

  private async work(job: Job, kept: boolean, signal: AbortSignal): Promise<void> {
    const folder = this.data.pathOf(job.id);
    let saved = Promise.resolve();
    const save = (state: Job): Promise<void> => {
      const complain = (error: unknown): void => this.settings.log(`a job is not saved: ${messageOf(error)}`);
      if (kept) saved = saved.then(() => this.data.save(state)).catch(complain);
      return saved;
    };
    const onProgress = (share: number): void => {
      job.progress = Math.max(job.progress, Math.floor(100 * share) / 100);
      if (job.status !== 'queued' || signal.aborted) return;
      save(Object.assign(job, { status: 'running', started: new Date().toISOString(), attempts: job.attempts + 1 }));
    };
    try {
      if (job.attempts >= MOST_ATTEMPTS) {
        throw new DocstitchError('worker-died', `the server died ${job.attempts} times while it ran this job`);
      }
      await runJob(job, folder, { runner: this.runner, signal, onProgress });
    } catch (error) {
      // An orderly stop is not held against the job.
      if (signal.aborted) return save({ ...job, attempts: 0 });
      job.error = faultOf(error, folder);
    }
    job.request.options.passwords = undefined;
    const end = { status: job.error ? 'failed' : 'done', progress: 1, finished: new Date().toISOString() } as const;
    await save({ ...job, ...end });
    this.onFinished(Object.assign(job, end));
  }
}
