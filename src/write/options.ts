export interface WriteOptions {
  /** Keeps headers, footers and page numbers in place. */
  keepFurniture?: boolean;
  /** Marks where each page begins, in Markdown, HTML and text. */
  pageMarkers?: boolean;
}

/** One file of a result. */
export interface OutputFile {
  /** Relative to the folder of the result, with forward slashes. */
  path: string;
  /** Text in pieces, so that a long result is never one string; or bytes. The pieces can be read once. */
  content: Iterable<string> | Uint8Array;
}
