import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Progress } from '../../api/convert.js';
import { type Answer, answerOf } from '../pool/answer.js';
import type { Limits } from '../pool/limits.js';
import { Pool } from '../pool/pool.js';
import type { TaskName } from '../tasks/table.js';
import { answerKey, connectRedis, inputKey, LEASE_MS, QUEUE_NAME, type QueuedTask } from './connection.js';
import type { IsolatedTask } from './isolated.js';

/** A dead worker's tasks go to another after about the sum of these. Tasks run on threads, so locks are renewed. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2500;
/** A task fails after this many workers have died while holding it. */
const MOST_STALLS = 3;
const PROGRESS_MS = 250;
/** How often a worker asks whether its task is still wanted. */
const WANTED_CHECK_MS = 500;

type QueuedJob = Job<unknown, void, TaskName>;

/** Retries a task whose worker died. It may be the cause, so it runs in a process of its own, where it harms no other. */
function runIsolated(name: TaskName, data: QueuedTask, limits: Limits, signal: AbortSignal): Promise<Answer> {
  const child = fork(createRequire(import.meta.url).resolve('#dist/isolated.js'), { signal });
  const task: IsolatedTask = {
    name,
    input: data.input,
    limits: { memory: limits.memory, timeout: data.timeout ?? limits.timeout },
  };
  child.on('error', () => {}).send(task);
  return new Promise((resolve) => {
    child.once('message', (answer) => resolve(answer as Answer));
    child.once('close', (code, killedBy) =>
      resolve({ code: 'worker-died', reason: `two workers died with it, the last with ${killedBy ?? `code ${code}`}` }),
    );
  });
}

function progressReporter(job: QueuedJob): (progress: Progress) => void {
  let reported = -Infinity;
  return (progress) => {
    if (performance.now() - reported < PROGRESS_MS) return;
    reported = performance.now();
    job.updateProgress({ ...progress }).catch(() => {});
  };
}

/** Runs a job's task and stores its answer, unless its input's key goes: then its caller has left or died. */
async function serve(
  redis: Redis,
  id: string,
  run: (task: QueuedTask, signal: AbortSignal) => Promise<Answer>,
): Promise<void> {
  const input = await redis.get(inputKey(id));
  if (input === null) return;
  const stop = new AbortController();
  const check = async (): Promise<void> => {
    if (!(await redis.exists(inputKey(id)))) stop.abort();
  };
  const timer = setInterval(() => check().catch(() => {}), WANTED_CHECK_MS);
  const answer = await run(JSON.parse(input), stop.signal).finally(() => clearInterval(timer));
  await check();
  if (!stop.signal.aborted) await redis.set(answerKey(id), JSON.stringify(answer), 'PX', LEASE_MS);
}

/** Takes tasks from Redis until it is closed. Closing waits for the tasks that it holds. */
export async function startWorker(
  url: string,
  limits: Limits,
  log: (line: string) => void,
): Promise<{ width: number; close(): Promise<void> }> {
  const redis = await connectRedis(url, log);
  const pool = new Pool(limits);
  const work = (job: QueuedJob): Promise<void> =>
    serve(redis, job.id as string, (task, signal) => {
      if (job.stalledCounter > 0) return runIsolated(job.name, task, limits, signal);
      const options = { signal, timeout: task.timeout, onProgress: progressReporter(job) };
      return answerOf(() => pool.run(job.name, task.input, options));
    });
  const worker = new Worker<unknown, void, TaskName>(QUEUE_NAME, work, {
    connection: redis,
    concurrency: pool.width,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MOST_STALLS,
  }).on('error', (error) => {
    if (redis.status === 'ready') log(error.message);
  });
  await worker.waitUntilReady();
  return {
    width: pool.width,
    async close() {
      await worker.close(redis.status !== 'ready');
      await pool.close();
      redis.disconnect();
    },
  };
}
