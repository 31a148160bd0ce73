import type { OutlineEntry } from '../../model/document.js';
import { DocstitchError, messageOf } from '../../model/errors.js';
import type { Drawing } from './page/drawing.js';

/** An open PDF. An engine only reports what is drawn; `page/` makes words of it, so that engines agree. */
export interface Engine {
  name: 'native' | 'pdfium';
  pageCount: number;
  title: string;
  author: string;
  outline(): OutlineEntry[];
  /** `index` is from 0. */
  draw(index: number): Drawing;
}

/** The fault is the machine's or the installation's, so it must not be reported as a damaged file. */
export const cannotStart = (cause: unknown): DocstitchError =>
  new DocstitchError(
    cause instanceof RangeError ? 'out-of-memory' : 'internal',
    `PDFium could not start: ${messageOf(cause)}`,
    { cause },
  );

/** How deep forms, bookmarks, tags and other trees are followed. */
export const MAX_DEPTH = 64;
export const MAX_BOOKMARKS = 100_000;

/** What the built-in engine can tell PDFium, which has no call for it. */
export interface Hints {
  /** The object number that a lost trailer would give. */
  catalogId?: number;
  hiddenLayers: Set<string>;
  /** A page's UserUnit. */
  unitOf(index: number): number;
  /** Adds a page's annotations to its drawing. PDFium cannot give the text of their appearances. */
  annotate?(index: number, drawing: Drawing): void;
}
