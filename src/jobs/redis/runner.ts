import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Progress } from '../../api/convert.js';
import { asDocstitchError, DocstitchError, throwIfAborted } from '../../model/errors.js';
import { type Answer, outputOf } from '../pool/answer.js';
import type { Runner, RunOptions } from '../pool/runner.js';
import type { InputOf, OutputOf, TaskName } from '../tasks/table.js';
import { answerKey, connectRedis, inputKey, LEASE_MS, QUEUE_NAME, type QueuedTask } from './connection.js';

/** Enough for a few dozen machines, and little for Redis to hold. */
const TASKS_AT_ONCE = 256;
/** How often a caller renews its lease, and looks for an answer whose event a lost connection dropped. */
const RECHECK_MS = LEASE_MS / 5;
/** The record that a task killed its workers waits this long for its caller. */
const KEEP_FAILURE = { age: 60 * 60 };
/** How long closing waits for Redis. */
const CLOSE_WAIT_MS = 1000;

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
  private readonly queue: Queue;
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
    this.queue = new Queue(QUEUE_NAME, { connection: redis }).on('error', () => {});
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
    const { signal, timeout = this.settings.timeout } = options;
    throwIfAborted(signal);
    const id = randomUUID();
    const answer = this.answerTo(name, { input, timeout }, id, options);
    let leave = (): void => {};
    // Commands wait while Redis is away, and a caller that leaves must not wait with them.
    const left = new Promise<Answer>((resolve) => {
      leave = () => resolve({ code: 'aborted', reason: 'cancelled' });
    });
    signal?.addEventListener('abort', leave);
    try {
      return outputOf(await Promise.race([answer, left])) as OutputOf<Name>;
    } catch (error) {
      throw asDocstitchError(error, 'service-unavailable');
    } finally {
      signal?.removeEventListener('abort', leave);
      this.withdraw(id, answer);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.recheck);
    const patience = new Promise((resolve) => setTimeout(resolve, CLOSE_WAIT_MS).unref());
    await Promise.race([Promise.all([...this.withdrawals, this.events.close()]), patience]);
    this.redis.disconnect();
  }

  private async answerTo(name: string, task: QueuedTask, id: string, { onProgress }: RunOptions): Promise<Answer> {
    const waiter: Waiter = { onProgress, wake() {} };
    this.waiters.set(id, waiter);
    const input = JSON.stringify(task);
    while (this.waiters.get(id) === waiter) {
      const news = new Promise<void>((resolve) => (waiter.wake = resolve));
      // In this order: a worker stores its answer before its job is removed.
      const [job, answer] = [await this.queue.getJob(id), await this.redis.get(answerKey(id))];
      if (answer) return JSON.parse(answer);
      if (job?.finishedOn) throw new DocstitchError('worker-died', `workers died with it: ${job.failedReason}`);
      await this.redis.set(inputKey(id), input, 'PX', LEASE_MS);
      // It is missing at first, and again if its lease ran out or Redis lost its data.
      if (!job) await this.queue.add(name, {}, { jobId: id, removeOnComplete: true, removeOnFail: KEEP_FAILURE });
      await news;
    }
    return { code: 'aborted', reason: 'cancelled' };
  }

  /** Takes a task out of Redis, once `polling` can no longer put it back. A worker that holds it then stops. */
  private withdraw(id: string, polling: Promise<unknown>): void {
    this.waiters.get(id)?.wake();
    this.waiters.delete(id);
    const withdrawal = Promise.allSettled([polling])
      .then(() => Promise.all([this.redis.del(inputKey(id), answerKey(id)), this.queue.remove(id)]))
      .catch(() => {})
      .finally(() => this.withdrawals.delete(withdrawal));
    this.withdrawals.add(withdrawal);
  }
}
