import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Progress } from '../../api/convert.js';
import { asDocstitchError, DocstitchError, throwIfAborted } from '../../model/errors.js';
import { type Answer, outputOf } from '../pool/answer.js';
import type { Runner, RunOptions } from '../pool/runner.js';
import type { InputOf, OutputOf, TaskName } from '../tasks/table.js';
import { CANCEL_CHANNEL, connectRedis, QUEUE_NAME, type QueuedTask } from './connection.js';

/** Enough for a few dozen machines, and little for Redis to hold. */
const TASKS_AT_ONCE = 256;
/** Events bring the news. This look is for those that a lost connection dropped. */
const RECHECK_MS = 5000;
/** An answer waits this long for a caller that died. */
const KEEP_ANSWER = { age: 24 * 60 * 60 };
const FAREWELL_MS = 1000;

export interface RedisSettings {
  timeout?: number;
  log(line: string): void;
}

interface Waiter {
  onProgress?: (progress: Progress) => void;
  wake(): void;
}

/** Runs tasks on the workers that share a Redis, through BullMQ. */
export class RedisRunner implements Runner {
  readonly width = TASKS_AT_ONCE;
  private readonly queue: Queue<QueuedTask, Answer>;
  private readonly events: QueueEvents;
  private readonly waiters = new Map<string, Waiter>();
  private readonly withdrawals = new Set<Promise<unknown>>();
  private readonly recheck = setInterval(() => {
    for (const waiter of this.waiters.values()) waiter.wake();
  }, RECHECK_MS);

  private constructor(
    private readonly redis: Redis,
    private readonly settings: RedisSettings,
  ) {
    // The connection tells of its own faults.
    this.queue = new Queue<QueuedTask, Answer>(QUEUE_NAME, { connection: redis }).on('error', () => {});
    const wake = ({ jobId }: { jobId: string }): void => this.waiters.get(jobId)?.wake();
    this.events = new QueueEvents(QUEUE_NAME, { connection: redis })
      .on('error', () => {})
      .on('completed', wake)
      .on('failed', wake)
      .on('progress', ({ jobId, data }) => this.waiters.get(jobId)?.onProgress?.(data as Progress));
  }

  static async open(url: string, settings: RedisSettings): Promise<RedisRunner> {
    const runner = new RedisRunner(await connectRedis(url, settings.log), settings);
    await runner.events.waitUntilReady();
    if ((await runner.queue.getWorkersCount().catch(() => 1)) === 0) {
      settings.log('no worker is connected yet; start one with docstitch worker --redis URL');
    }
    return runner;
  }

  isAvailable(): boolean {
    return this.redis.status === 'ready';
  }

  async run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    options: RunOptions = {},
  ): Promise<OutputOf<Name>> {
    const { signal, id = randomUUID(), timeout = this.settings.timeout } = options;
    throwIfAborted(signal);
    let leave = (): void => {};
    // Commands wait while Redis is away, and a caller that leaves must not wait with them.
    const left = new Promise<Answer>((resolve) => {
      leave = () => resolve({ code: 'aborted', reason: 'cancelled' });
    });
    signal?.addEventListener('abort', leave);
    try {
      return outputOf(
        await Promise.race([this.answerTo(name, { input, timeout }, id, options), left]),
      ) as OutputOf<Name>;
    } catch (error) {
      throw asDocstitchError(error, 'service-unavailable');
    } finally {
      signal?.removeEventListener('abort', leave);
      this.withdraw(id, signal?.aborted);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.recheck);
    const patience = new Promise((resolve) => setTimeout(resolve, FAREWELL_MS).unref());
    await Promise.race([Promise.all([...this.withdrawals, this.events.close()]), patience]);
    this.redis.disconnect();
  }

  private async answerTo(name: string, task: QueuedTask, id: string, { onProgress }: RunOptions): Promise<Answer> {
    const waiter: Waiter = { onProgress, wake() {} };
    this.waiters.set(id, waiter);
    let job: Awaited<ReturnType<typeof this.queue.getJob>>;
    while (this.waiters.get(id) === waiter) {
      const news = new Promise<void>((resolve) => (waiter.wake = resolve));
      // BullMQ keeps a job that it has under this id. It is missing again only if Redis lost its data.
      if (!job)
        await this.queue.add(name, task, { jobId: id, removeOnComplete: KEEP_ANSWER, removeOnFail: KEEP_ANSWER });
      job = await this.queue.getJob(id);
      if (job?.returnvalue) return job.returnvalue;
      if (job?.finishedOn) throw new DocstitchError('worker-died', `workers died with it: ${job.failedReason}`);
      await news;
    }
    return { code: 'aborted', reason: 'cancelled' };
  }

  /** Takes a task, with its passwords and its answer, out of Redis. */
  private withdraw(id: string, mayBeRunning = false): void {
    this.waiters.get(id)?.wake();
    this.waiters.delete(id);
    const withdrawal = this.queue
      .remove(id)
      .then(() => (mayBeRunning ? this.redis.publish(CANCEL_CHANNEL, id) : 0))
      .catch(() => {})
      .finally(() => this.withdrawals.delete(withdrawal));
    this.withdrawals.add(withdrawal);
  }
}
