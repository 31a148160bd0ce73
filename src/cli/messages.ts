// What the commands say on standard error.
import { asDocstitchError, type ErrorCode } from '../model/errors.js';

export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

const USAGE_CODES: ErrorCode[] = ['usage', 'invalid-config', 'invalid-profile', 'invalid-records'];

/** Prints one line. Names and messages can quote a document, whose control characters must not drive the terminal. */
export function say(line: string): void {
  process.stderr.write(`${line.replace(/\p{Cc}/gu, ' ')}\n`);
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Prints the error that ended a command, and gives the exit code. */
export function reportFatal(thrown: unknown): number {
  const { code, message } = asDocstitchError(thrown, 'internal');
  say(`error: ${message} [${code}]`);
  return USAGE_CODES.includes(code) ? EXIT.usage : EXIT.failed;
}
