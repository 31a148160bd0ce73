import { once } from 'node:events';
import type { Limits } from '../jobs/pool/limits.js';
import { startWorker } from '../jobs/redis/worker.js';
import { interruption } from './batch-command.js';
import { count, EXIT, say } from './messages.js';

export async function run(flags: Limits & { redis: string }): Promise<number> {
  const worker = await startWorker(flags.redis, flags, say);
  const stopped = once(interruption(), 'abort');
  say(`docstitch is waiting for work, ${count(worker.width, 'file')} at a time`);
  await stopped;
  await worker.close();
  return EXIT.ok;
}
