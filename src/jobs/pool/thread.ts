// What each thread of the pool runs.

import { statSync } from 'node:fs';
import type { MessagePort } from 'node:worker_threads';
import type { Progress } from '../../api/convert.js';
import { type InputOf, loadTask, type TaskName } from '../tasks/table.js';
import { type Answer, answerOf } from './answer.js';
import { type PageOffer, sharePages } from './share-pages.js';

/** Waking the main thread for every page would take a few percent of the time. */
const PROGRESS_MS = 50;

export interface Assignment {
  name: TaskName;
  input: InputOf<TaskName>;
  /** For `Notice`s. */
  port: MessagePort;
  hasPeers: boolean;
}

export interface Notice {
  progress?: Progress;
  offer?: PageOffer;
}

export default function runTask({ name, input, port, hasPeers }: Assignment): Promise<Answer> {
  return answerOf(async () => {
    const task = await loadTask(name);
    let toldAt = Number.NEGATIVE_INFINITY;
    const onProgress = (progress: Progress): void => {
      const now = performance.now();
      if (now - toldAt < PROGRESS_MS && progress.done < progress.total) return;
      toldAt = now;
      port.postMessage({ progress });
    };
    onProgress({ done: 0, total: 1 });
    return task(input, {
      onProgress,
      // Helpers read the file for themselves, and a pipe can be read only once.
      executorFor: (file, options) =>
        hasPeers && statSync(file.path).isFile() ? sharePages(port, file, options) : undefined,
    });
  });
}
