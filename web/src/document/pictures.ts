import type { Reading } from '../../../src/server/workbench/protocol.js';
import { request } from '../lib/api.js';

const AT_ONCE = 2;
const MOST_KEPT = 40;

/** The drawn pages of one file. They are fetched a few at a time, so that pages scrolled past are never asked for. */
export class Pictures {
  private readonly kept = new Map<number, Blob>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(
    private readonly project: string,
    private readonly file: string | undefined,
    private readonly passwords: Reading['passwords'],
  ) {}

  async of(page: number, signal: AbortSignal): Promise<Blob> {
    const picture = this.kept.get(page) ?? (await this.fetch(page, signal));
    this.kept.delete(page);
    this.kept.set(page, picture);
    const [oldest] = this.kept.keys();
    if (this.kept.size > MOST_KEPT) this.kept.delete(oldest);
    return picture;
  }

  private async fetch(page: number, signal: AbortSignal): Promise<Blob> {
    while (this.running >= AT_ONCE) await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.running++;
    try {
      signal.throwIfAborted();
      const body = { file: this.file, page, passwords: this.passwords };
      return await (await request('POST', `/projects/${this.project}/picture`, body)).blob();
    } finally {
      this.running--;
      this.waiting.shift()?.();
    }
  }
}
