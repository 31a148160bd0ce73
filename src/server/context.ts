import { posix } from 'node:path';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ConvertOptions } from '../api/convert.js';
import { withoutTableMerge } from '../compat/mineru/table-merge.js';
import type { Limits } from '../jobs/pool/limits.js';
import type { Runner } from '../jobs/pool/runner.js';
import type { GuardSettings } from './guards.js';
import { HttpError } from './http-error.js';
import { isFinished, type Job } from './jobs/job.js';
import type { JobDraft, JobQueue, QueueSettings } from './jobs/queue.js';
import type { Download } from './send.js';
import { receiveUpload, type Upload } from './upload.js';

export interface ServerSettings extends GuardSettings, QueueSettings, Limits {
  port: number;
  data: string;
  redis?: string;
  /** Megabytes in one request. */
  maxUpload: number;
  /** What only the operator may choose, since it names the server's files. It goes over each request's options. */
  fixedOptions: ConvertOptions;
  /** If false, no request's tables are joined. */
  tableMerge: boolean;
}

/** A request's options, under what the operator has chosen. */
export function underSettings(options: ConvertOptions, { fixedOptions, tableMerge }: ServerSettings): ConvertOptions {
  return { ...options, ...fixedOptions, config: tableMerge ? options.config : withoutTableMerge(options.config) };
}

/** What each set of routes is registered with. */
export interface ServerContext {
  settings: ServerSettings;
  /** This machine's threads. They start when first needed, also where jobs go to Redis. */
  pool: Runner;
  /** Where jobs run: the pool, or Redis. */
  runner: Runner;
  queue: JobQueue;
}

/** Makes a job of an upload. It throws if the form is wrong. */
export type Planner = (upload: Upload) => Promise<Omit<JobDraft, 'uploads'> & Partial<JobDraft>>;

export function acceptJob(
  { queue, settings }: ServerContext,
  request: FastifyRequest,
  plan: Planner,
  kept = true,
): Promise<Job> {
  return queue.submit(async (folder) => {
    const upload = await receiveUpload(request, folder, settings.maxUpload);
    const draft = await plan(upload);
    draft.request.options = underSettings(draft.request.options, settings);
    // Parsr's client sends a file's whole path as its name, and neither it nor MinerU's knows of folders.
    return { uploads: draft.client ? upload.names.map((name) => posix.basename(name)) : upload.names, ...draft };
  }, kept);
}

/** Runs a job while the client waits. It is cancelled if the client leaves, and deleted once it is answered. */
export async function runAtOnce(context: ServerContext, reply: FastifyReply, plan: Planner): Promise<Job> {
  const { queue } = context;
  const closed = new Promise((resolve) => reply.raw.once('close', resolve));
  const job = await acceptJob(context, reply.request, plan, false);
  closed.then(() => queue.remove(job));
  await queue.ended(job);
  if (!isFinished(job)) throw new HttpError(503, 'aborted', 'the server is stopping');
  return job;
}

/** One of a job's outputs. Only a path that the job lists is ever opened. */
export function downloadOf({ queue }: ServerContext, job: Job, name: string | undefined): Download {
  if (name === undefined || !job.outputs.includes(name))
    throw new HttpError(404, 'not-found', 'there is no such result');
  return { name, path: queue.data.pathOf(job.id, 'out', name) };
}

export const downloadsOf = ({ queue }: ServerContext, job: Job, names = job.outputs): Download[] =>
  names.map((name) => ({ name, path: queue.data.pathOf(job.id, 'out', name) }));
