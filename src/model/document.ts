import type { Block } from './blocks.js';
import type { Page } from './page.js';
import type { Warning } from './warnings.js';

export interface Metadata {
  /** The real format, whatever the file's name says: pdf, docx, xls… */
  format: string;
  /** The file's name, without its folder. */
  name?: string;
  title?: string;
  author?: string;
}

/** A bookmark of a PDF. */
export interface OutlineEntry {
  title: string;
  /** From 1. */
  level: number;
  page?: number;
}

export interface Document {
  metadata: Metadata;
  /** In order, and only those asked for. A flowing document, such as Word's, has none. */
  pages: Page[];
  outline: OutlineEntry[];
  /** In reading order. */
  blocks: Block[];
  warnings: Warning[];
  /** Set if it was read back from its JSON form, which has finished blocks and no words. */
  isStored?: true;
}

export function createDocument(metadata: Metadata, parts: Partial<Document> = {}): Document {
  return { metadata, pages: [], outline: [], blocks: [], warnings: [], ...parts };
}
