// A process that runs one task for a Redis worker.
import { answerOf } from '../answer.js';
import type { Limits } from '../limits.js';
import { Pool } from '../pool.js';
import type { Task } from '../task.js';

export interface LoneTask {
  name: string;
  input: unknown;
  limits: Limits;
}

process.once('disconnect', () => process.exit());
process.once('message', async ({ name, input, limits }: LoneTask) => {
  const answer = await answerOf(() => new Pool({ ...limits, jobs: 1 }).run<Task<unknown>>(name, input));
  process.send?.(answer, () => process.exit());
});
