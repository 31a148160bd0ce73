import { asDocstitchError, DocstitchError, type ErrorCode } from '../../model/errors.js';

/** How a task ended. Errors lose their code on the way between threads and machines, so they travel as data. */
export type Answer = { output: unknown } | { code: ErrorCode; reason: string };

export async function answerOf(work: () => Promise<unknown>): Promise<Answer> {
  try {
    return { output: (await work()) ?? null };
  } catch (thrown) {
    const { code, reason } = asDocstitchError(thrown, 'internal');
    return { code, reason };
  }
}

export function outputOf(answer: Answer): unknown {
  if ('output' in answer) return answer.output;
  throw new DocstitchError(answer.code, answer.reason);
}
