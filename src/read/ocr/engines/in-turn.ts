import { setImmediate } from 'node:timers/promises';
import { throwIfAborted } from '../../../model/errors.js';
import type { OcrLine, OcrText } from '../options.js';

/** Reads the lines one after another, letting the event loop turn between them so that an abort is seen. */
export async function readInTurn(
  lines: readonly OcrLine[],
  signal: AbortSignal | undefined,
  read: (line: OcrLine) => Promise<OcrText[]>,
): Promise<OcrText[][]> {
  const results: OcrText[][] = [];
  for (const line of lines) {
    await setImmediate();
    throwIfAborted(signal);
    results.push(await read(line));
  }
  return results;
}
