// Free of the writers, so that the command's help can name the formats without loading them.
import { DocstitchError } from '../model/errors.js';

export const OUTPUT_FORMATS = ['md', 'json', 'html', 'text', 'csv', 'chunks', 'parsr', 'mineru'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export const RECORD_FORMATS = ['jsonl', 'csv', 'xlsx', 'sqlite'] as const;
export type RecordFormat = (typeof RECORD_FORMATS)[number];

export const DETAILS = ['blocks', 'lines', 'words'] as const;

export interface WriteOptions {
  /** Keeps headers, footers and page numbers in place. */
  keepFurniture?: boolean;
  /** Marks where each page begins, in Markdown, HTML and text. */
  pageMarkers?: boolean;
  /** How far JSON goes into the text of a page. By default `blocks`, and `lines` where it was read by OCR. */
  detail?: (typeof DETAILS)[number];
  /** The most tokens in a chunk. 512 by default. */
  maxTokens?: number;
  /** How many tokens of a chunk's end the next one of its section repeats. None by default. */
  overlap?: number;
  /** The tokenizer of your embedding model, for chunks. By default, an estimate. */
  countTokens?: (text: string) => number;
}

const DEFAULT_MAX_TOKENS = 512;
const LEAST_MAX_TOKENS = 16;

/** Throws a usage error for sizes that leave a chunk no room. */
export function chunkSizesOf(options: WriteOptions): { maxTokens: number; overlap: number } {
  const [maxTokens, overlap] = [options.maxTokens ?? DEFAULT_MAX_TOKENS, options.overlap ?? 0];
  if (!(maxTokens >= LEAST_MAX_TOKENS)) {
    throw new DocstitchError('usage', `a chunk needs at least ${LEAST_MAX_TOKENS} tokens`);
  }
  if (!(overlap >= 0 && overlap <= maxTokens / 2)) {
    throw new DocstitchError('usage', `the overlap can be at most half of a chunk's ${maxTokens} tokens`);
  }
  return { maxTokens, overlap };
}

/** One file of a result. */
export interface OutputFile {
  /** Relative to the folder of the result, with forward slashes. */
  path: string;
  /** Text in pieces, so that a long result is never one string; or bytes. The pieces can be read once. */
  content: Iterable<string> | Uint8Array;
}
