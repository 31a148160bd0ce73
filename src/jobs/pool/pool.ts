import { createRequire } from 'node:module';
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { DocstitchError, messageOf, throwIfAborted } from '../../model/errors.js';
import type { InputOf, OutputOf, TaskName } from '../tasks/table.js';
import { type Answer, outputOf } from './answer.js';
import {
  DEFAULT_MEMORY_MB,
  type Limits,
  MemoryWatch,
  memoryError,
  STALL_SECONDS,
  threadsOf,
  timeoutError,
} from './limits.js';
import type { Runner, RunOptions } from './runner.js';
import { type PageOffer, RECALLED, TAKEN } from './share-pages.js';
import type { Assignment, Notice } from './thread.js';
import { tune } from './v8-flags.js';

const CHECK_EVERY_MS = 50;
/** As on Node 20. Node 24 allows four times as much, which a conversion fills with garbage. */
const YOUNG_GENERATION_MB = 48;
/** A helper starts cold, so it pays only where this much reading is left. */
const WORTH_HELP_MS = 400;
/** The first pages are slow while code warms up, and say little about the rest. */
const WARM_UP_MS = 200;
const FASTEST_PAGE_MS = 0.5;

/** A task that holds a thread. */
interface Running {
  /** Aborting it ends the thread, and its reason becomes the task's error. */
  stop: AbortController;
  port: MessagePort;
  timeout?: number;
  /** When its time began to count. */
  since?: number;
  offer?: PageOffer & { since: number };
  /** The task whose pages this one reads. */
  owner?: Running;
}

/** Runs tasks on threads that start when needed. A thread that hangs, dies or runs out of memory costs one task. */
export class Pool implements Runner {
  readonly width: number;
  private readonly memory: MemoryWatch;
  private readonly threads: Piscina<Assignment, Answer>;
  private readonly running = new Set<Running>();
  private readonly waiting = new Set<() => void>();
  private readonly checker = setInterval(() => this.checkTasks(), CHECK_EVERY_MS).unref();

  constructor(private readonly limits: Limits = {}) {
    const require = createRequire(import.meta.url);
    this.width = threadsOf(limits);
    this.memory = new MemoryWatch(limits);
    this.threads = new (require('piscina') as typeof Piscina)({
      filename: require.resolve('#dist/thread.js'),
      minThreads: 0,
      maxThreads: this.width,
      idleTimeout: Infinity,
      // Blocking between tasks would also stop what a thread keeps running, such as an OCR engine.
      atomics: 'disabled',
      recordTiming: false,
      resourceLimits: {
        maxOldGenerationSizeMb: limits.memory ?? DEFAULT_MEMORY_MB,
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
      },
    });
    // A thread that dies while idle is replaced, and no task is the worse for it.
    this.threads.on('error', () => {});
  }

  run<Name extends TaskName>(name: Name, input: InputOf<Name>, options: RunOptions = {}): Promise<OutputOf<Name>> {
    return new Promise((resolve, reject) => {
      const { signal } = options;
      throwIfAborted(signal);
      const start = (): void => {
        this.waiting.delete(start);
        signal?.removeEventListener('abort', leave);
        resolve(this.execute(name, input, options) as Promise<OutputOf<Name>>);
      };
      const leave = (): void => {
        this.waiting.delete(start);
        reject(cancelled());
      };
      if (this.running.size < this.width) return start();
      this.waiting.add(start);
      signal?.addEventListener('abort', leave);
      for (const { offer } of this.running) if (offer) Atomics.store(offer.shared, RECALLED, 1);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.checker);
    this.waiting.clear();
    await this.threads.destroy();
    tune(false);
  }

  private async execute(
    name: TaskName,
    input: InputOf<TaskName>,
    { signal, onProgress, timeout = this.limits.timeout }: RunOptions,
    help?: { owner: Running; port: MessagePort },
  ): Promise<unknown> {
    const { port1, port2 } = new MessageChannel();
    const task: Running = { stop: new AbortController(), port: port1, timeout, owner: help?.owner };
    const cancel = (): void => task.stop.abort(cancelled());
    this.running.add(task);
    if (this.running.size > this.threads.threads.length) tune(false);
    signal?.addEventListener('abort', cancel);
    port1.on('message', ({ progress, offer }: Notice) => {
      if (!timeout || task.since === undefined) task.since = performance.now();
      if ([...this.running].every(({ since }) => since !== undefined)) tune(true);
      if (offer) task.offer = { ...offer, since: performance.now() };
      if (progress) onProgress?.(progress);
    });
    try {
      const answer = await this.threads.run(
        { name, input, port: port2, hasPeers: this.width > 1 },
        { signal: task.stop.signal, transferList: help ? [port2, help.port] : [port2] },
      );
      // The answer comes by another port, and may overtake the last notices.
      for (let left = receiveMessageOnPort(port1); left; left = receiveMessageOnPort(port1)) {
        const { progress }: Notice = left.message;
        if (progress) onProgress?.(progress);
      }
      return outputOf(answer);
    } catch (error) {
      for (const other of this.running) if (other.owner === task) other.stop.abort(cancelled());
      throw task.stop.signal.reason ?? this.explain(error);
    } finally {
      port1.close();
      signal?.removeEventListener('abort', cancel);
      this.running.delete(task);
      this.waiting.values().next().value?.();
    }
  }

  private explain(error: unknown): DocstitchError {
    if (error instanceof DocstitchError) return error;
    if ((error as NodeJS.ErrnoException)?.code === 'ERR_WORKER_OUT_OF_MEMORY') return memoryError(this.limits);
    return new DocstitchError('worker-died', `its worker stopped: ${messageOf(error)}`, { cause: error });
  }

  /** Ends the tasks that are past a limit, and lends idle threads to the others. */
  private checkTasks(): void {
    const now = performance.now();
    const tasks = [...this.running].filter((task) => !task.owner);
    for (const task of tasks) {
      const seconds = (now - (task.since ?? now)) / 1000;
      if (seconds > (task.timeout ?? STALL_SECONDS)) task.stop.abort(timeoutError(task));
      else if (this.running.size < this.width) this.sendHelp(task, now);
    }
    // V8 limits only a thread's heap. Memory outside it has no known owner: the oldest task is the likeliest.
    if (tasks.length && this.memory.isOverrun()) tasks[0].stop.abort(memoryError(this.limits));
  }

  /** Starts a helper on the pages of `owner`, if enough of them are left. */
  private sendHelp(owner: Running, now: number): void {
    const { offer } = owner;
    if (!offer) return;
    const taken = Math.max(1, Atomics.load(offer.shared, TAKEN));
    const pageMs = now - offer.since < WARM_UP_MS ? FASTEST_PAGE_MS : (now - offer.since) / taken;
    if (pageMs * (offer.numbers.length - taken) < WORTH_HELP_MS) return;
    const { port1, port2 } = new MessageChannel();
    Atomics.store(offer.shared, RECALLED, 0);
    owner.port.postMessage(port1, [port1]);
    this.execute('help-with-pages', { offer, owner: port2 }, {}, { owner, port: port2 }).catch((error) => {
      if (this.running.has(owner)) owner.stop.abort(error);
    });
  }
}

const cancelled = (): DocstitchError => new DocstitchError('aborted', 'cancelled');
