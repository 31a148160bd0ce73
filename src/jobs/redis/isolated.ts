// A process that runs one task for a Redis worker.
import { answerOf } from '../pool/answer.js';
import type { Limits } from '../pool/limits.js';
import { Pool } from '../pool/pool.js';
import type { InputOf, TaskName } from '../tasks/table.js';

export interface IsolatedTask {
  name: TaskName;
  input: InputOf<TaskName>;
  limits: Limits;
}

process.once('disconnect', () => process.exit());
process.once('message', async ({ name, input, limits }: IsolatedTask) => {
  const answer = await answerOf(() => new Pool({ ...limits, jobs: 1 }).run(name, input));
  process.send?.(answer, () => process.exit());
});
