// What each thread of the pool runs.
import type { MessagePort } from 'node:worker_threads';
import type { Progress } from '../api/convert.js';
import { asDocstitchError, type ErrorCode } from '../model/errors.js';
import { type PageOffer, sharePages } from './share-pages.js';
import { loadTask } from './task.js';

export interface Assignment {
  name: string;
  input: unknown;
  /** For `Notice`s. */
  port: MessagePort;
  hasPeers: boolean;
}

/** An empty one says that the task is loaded and begins. */
export interface Notice {
  progress?: Progress;
  offer?: PageOffer;
}

/** Errors lose their code on the way between threads, so they travel as data. */
export type Answer = { output: unknown } | { code: ErrorCode; reason: string };

export default async function work({ name, input, port, hasPeers }: Assignment): Promise<Answer> {
  try {
    const task = await loadTask(name);
    port.postMessage({});
    const output = await task(input, {
      onProgress: (progress) => port.postMessage({ progress }),
      executorFor: (file, options) => (hasPeers ? sharePages(port, file, options) : undefined),
    });
    return { output };
  } catch (thrown) {
    const { code, reason } = asDocstitchError(thrown, 'internal');
    return { code, reason };
  }
}
