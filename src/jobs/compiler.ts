import { setFlagsFromString } from 'node:v8';

/** Bytes of bytecode that V8's optimizer may inline into one function. */
const INLINING_BUDGET = { usual: 920, lean: 200 };

let current: keyof typeof INLINING_BUDGET = 'usual';

/**
 * With V8's usual budget, optimizing takes as much CPU as reading a hundred pages; the lean one saves a quarter of a
 * batch's. It holds for the whole process, and V8 accepts no saved bytecode under it, so threads start under the usual.
 */
export function setInlining(budget: keyof typeof INLINING_BUDGET): void {
  if (budget !== current) setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${INLINING_BUDGET[budget]}`);
  current = budget;
}
