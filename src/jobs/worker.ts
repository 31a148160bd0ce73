// What each thread of the pool runs.

import { statSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import type { Progress } from '../api/convert.js';
import { type Answer, answerOf } from './answer.js';
import { type PageOffer, sharePages } from './share-pages.js';
import type { Task } from './task.js';

/** Waking the main thread for every page would take a few percent of the time. */
const PROGRESS_MS = 50;

export interface Assignment {
  name: string;
  input: unknown;
  /** For `Notice`s. */
  port: MessagePort;
  hasPeers: boolean;
}

export interface Notice {
  progress?: Progress;
  offer?: PageOffer;
}

export function work(
  tasks: Record<string, () => Promise<{ default: Task }>>,
  { name, input, port, hasPeers }: Assignment,
): Promise<Answer> {
  return answerOf(async () => {
    const load = tasks[name];
    if (!load) throw new Error(`this version has no task ${name}`);
    const { default: task } = await load();
    let toldAt = Number.NEGATIVE_INFINITY;
    const onProgress = (progress: Progress): void => {
      const now = performance.now();
      if (now - toldAt < PROGRESS_MS) return;
      toldAt = now;
      port.postMessage({ progress });
    };
    onProgress({ done: 0, total: 1 });
    return task(input as never, {
      onProgress,
      // Helpers read the file for themselves, and a pipe can be read only once.
      executorFor: (file, options) =>
        hasPeers && statSync(file.path).isFile() ? sharePages(port, file, options) : undefined,
    });
  });
}
