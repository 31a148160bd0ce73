// Free of the writers, so that the command's help can name the formats without loading them.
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
  /** The tokenizer of your embedding model, for chunks. By default, an estimate. */
  countTokens?: (text: string) => number;
}

/** One file of a result. */
export interface OutputFile {
  /** Relative to the folder of the result, with forward slashes. */
  path: string;
  /** Text in pieces, so that a long result is never one string; or bytes. The pieces can be read once. */
  content: Iterable<string> | Uint8Array;
}
