// Hands lines to an engine, and judges how well they read.
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { OcrEngine, OcrLine, OcrText } from './options.js';
import type { CutLine } from './scan/cut.js';

export interface ReadLine {
  line: CutLine;
  texts: OcrText[];
}

export type Read = (images: OcrLine[]) => Promise<OcrText[][]>;

/** An engine may give a whole phrase as one text. Its words are then placed by their share of its letters. */
function splitAtSpaces(phrase: OcrText): OcrText[] {
  const columnOf = (index: number): number => phrase.x0 + ((phrase.x1 - phrase.x0) * index) / phrase.text.length;
  return [...phrase.text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    ...phrase,
    text,
    x0: columnOf(index),
    x1: columnOf(index + text.length),
    joined: index === 0 && phrase.joined,
  }));
}

/** Asks the engine for each image once only. */
export function readerOf(engine: OcrEngine, signal: AbortSignal | undefined): Read {
  const known = new Map<OcrLine, OcrText[]>();
  return async (images) => {
    const fresh = images.filter((image) => !known.has(image));
    try {
      const results = fresh.length ? await engine.recognize(fresh, signal) : [];
      if (results.length !== fresh.length)
        throw new Error(`it gave ${results.length} results for ${fresh.length} lines`);
      for (const [i, image] of fresh.entries()) known.set(image, results[i].flatMap(splitAtSpaces));
    } catch (cause) {
      if (cause instanceof DocstitchError) throw cause;
      throw new DocstitchError('ocr-unavailable', `the OCR engine ${engine.name} failed: ${messageOf(cause)}`, {
        cause,
      });
    }
    return images.map((image) => known.get(image) ?? []);
  };
}

export async function readLines(read: Read, lines: readonly CutLine[]): Promise<ReadLine[]> {
  const results = await read(lines.map(({ image }) => image));
  return lines.map((line, i) => ({ line, texts: results[i] }));
}

export const spellingOf = (texts: readonly OcrText[]): string => texts.map(({ text }) => text).join('');

/** The mean over all characters. */
export const confidenceOf = (texts: readonly OcrText[]): number =>
  texts.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (spellingOf(texts).length || 1);

/** The number of characters that are likely right, less those that are not. Of two readings, the higher is better. */
export const meritOf = (texts: readonly OcrText[]): number =>
  texts.reduce((sum, { text, confidence }) => sum + text.length * (2 * confidence ** 2 - 1), 0);
