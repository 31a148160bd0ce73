import type { Document } from '../model/document.js';
import { textOfBlock } from '../model/text.js';

export type OutputFormat = 'md';

export interface WriteOptions {
  /** Keeps headers, footers and page numbers in place. */
  keepFurniture?: boolean;
  /** Marks where each page begins, in Markdown and HTML. */
  pageMarkers?: boolean;
}

/** One file of a result. */
export interface OutputFile {
  /** Relative to the folder of the result, with forward slashes. */
  path: string;
  /** Text in pieces, so that a long result is never one string; or bytes. */
  content: Iterable<string> | Uint8Array;
}

/** The files of a result, the main one first. `name` is the input's file name, such as x.pdf. */
export async function writeFiles(
  document: Document,
  name: string,
  format: OutputFormat,
  _options: WriteOptions = {},
): Promise<OutputFile[]> {
  return [{ path: `${name}.${format}`, content: document.blocks.map((block) => `${textOfBlock(block)}\n\n`) }];
}
