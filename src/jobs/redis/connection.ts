import { Redis } from 'ioredis';
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { InputOf, TaskName } from '../tasks/table.js';

/** Its number is the version of the tasks' data, so that two versions can share a Redis and never mix. */
export const QUEUE_NAME = 'docstitch-2';

// A BullMQ job holds only a task's name and id: BullMQ keeps a job's data for as long as it waits, and copies its
// result into a stream of events. The input, with its passwords, and the answer, with its records, are keys that expire.
export const inputKey = (id: string): string => `${QUEUE_NAME}:input:${id}`;
export const answerKey = (id: string): string => `${QUEUE_NAME}:answer:${id}`;
/** How long those keys outlive a caller that has died. A live one keeps renewing its inputs. */
export const LEASE_MS = 15_000;

const CONNECT_TIME_LIMIT_MS = 5000;

/** What an input's key holds, as JSON. */
export interface QueuedTask {
  input: InputOf<TaskName>;
  timeout?: number;
}

/** Fails at once if Redis is not there. A connection that is lost later is made again. */
export async function connectRedis(url: string, log: (line: string) => void): Promise<Redis> {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new DocstitchError('usage', '--redis takes a URL such as redis://localhost:6379');
  }
  // The URL itself may hold a password.
  const name = `Redis at ${new URL(url).host}`;
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_TIME_LIMIT_MS, new Error('it does not answer'));
      redis.on('error', reject).connect().then(resolve, reject);
    });
  } catch (cause) {
    redis.disconnect();
    throw new DocstitchError('service-unavailable', `${name} cannot be used: ${messageOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
  const watch = (): unknown => redis.once('reconnecting', () => log(`${name} is gone; waiting for it`));
  watch();
  return redis.on('ready', watch);
}
