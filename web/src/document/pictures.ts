import type { Reading } from '../../../src/server/workbench/protocol.js';
import { request } from '../lib/api.js';

const AT_ONCE = 2;
const MOST_KEPT = 40;

/** The drawn pages of one file. They are fetched a few at a time, so that pages scrolled past are never asked for. */
export class Pictures {
  private readonly kept = new Map<string, Blob>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(
    private readonly project: string,
    private readonly file: string,
    private readonly passwords: Reading['passwords'],
  ) {}

  /** A sharp picture has twice the pixels each way. */
  async of(page: number, isSharp: boolean, signal: AbortSignal): Promise<Blob> {
    const key = `${page} ${isSharp}`;
    const picture = this.kept.get(key) ?? (await this.fetch(page, isSharp, signal));
    this.kept.delete(key);
    this.kept.set(key, picture);
    const [oldest] = this.kept.keys();
    if (this.kept.size > MOST_KEPT) this.kept.delete(oldest);
    return picture;
  }

  private async fetch(page: number, isSharp: boolean, signal: AbortSignal): Promise<Blob> {
    while (this.running >= AT_ONCE) await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.running++;
    try {
      signal.throwIfAborted();
      const body = { file: this.file, page, isSharp, passwords: this.passwords };
      return await (await request('POST', `/projects/${this.project}/picture`, body)).blob();
    } finally {
      this.running--;
      this.waiting.shift()?.();
    }
  }
}
