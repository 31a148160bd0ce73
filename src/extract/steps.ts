// Long work as a generator that yields wherever it may pause, so that it can run either at once or abortably.
import { setImmediate } from 'node:timers/promises';
import { throwIfAborted } from '../model/errors.js';

export type Steps<Result> = Generator<void, Result, void>;

const MILLISECONDS_BETWEEN_PAUSES = 20;

export function runSteps<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Lets the event loop run now and then, so that the signal can fire. */
export async function runStepsUnlessAborted<Result>(
  steps: Steps<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (!signal) return runSteps(steps);
  for (let lastPause = performance.now(); ; ) {
    throwIfAborted(signal);
    const { done, value } = steps.next();
    if (performance.now() - lastPause > MILLISECONDS_BETWEEN_PAUSES) {
      await setImmediate();
      throwIfAborted(signal);
      lastPause = performance.now();
    }
    if (done) return value;
  }
}
