// What the commands say on standard error.

import { asDocstitchError, type ErrorCode } from '../model/errors.js';
import type { Warning } from '../model/warnings.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, interrupted: 130 } as const;

const USAGE_CODES: ErrorCode[] = ['usage', 'invalid-config', 'invalid-profile', 'invalid-records'];
const MOST_KINDS_NAMED = 12;

/** Names and messages can quote a document, whose control characters must not drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

const ignore = (): void => {};

export function say(line: string): void {
  // Nobody is left to tell if the pipe is closed, and the work is still worth finishing.
  if (!process.stderr.listeners('error').includes(ignore)) process.stderr.on('error', ignore);
  process.stderr.write(`${printable(line)}\n`);
}

export const warningLine = (file: string, { code, message }: Warning): string =>
  `warning: ${file}: ${message} [${code}]`;

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Counts things by kind, for a summary. */
export class Tally {
  private readonly counts = new Map<string, number>();
  total = 0;

  add(kind: string): void {
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
    this.total++;
  }

  toString(): string {
    const kinds = [...this.counts].sort((a, b) => b[1] - a[1]).map(([kind, number]) => `${kind} ${number}`);
    const more = kinds.length > MOST_KINDS_NAMED ? ` and ${kinds.length - MOST_KINDS_NAMED} more` : '';
    return kinds.slice(0, MOST_KINDS_NAMED).join(', ') + more;
  }
}

/** Prints the error that ended a command, and gives the exit code. */
export function reportFatal(thrown: unknown): number {
  const { code, message } = asDocstitchError(thrown, 'internal');
  if (code === 'aborted') {
    say('interrupted; run the same command again to do the rest');
    return EXIT.interrupted;
  }
  say(`error: ${message} [${code}]`);
  return USAGE_CODES.includes(code) ? EXIT.usage : EXIT.failed;
}
