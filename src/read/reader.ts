import type { Document, Metadata, OutlineEntry } from '../model/document.js';
import type { Box } from '../model/geometry.js';
import type { Bitmap, DrawnPage } from '../model/page.js';
import type { Warn } from '../model/warnings.js';
import type { Package } from './container/package.js';
import type { EmbeddedObject } from './flow/items.js';
import type { OcrOptions } from './ocr/options.js';

export interface ReadOptions extends OcrOptions {
  /** Tried in order on an encrypted file. */
  passwords?: readonly string[];
  /** Pages, sheets or slides to read, from 1, such as `1-5,9`. */
  pages?: string;
  /** Of plain text that has no byte-order mark. UTF-8 by default. */
  encoding?: string;
  /** For a sheet's formats that depend on the reader's locale. en-US by default. */
  locale?: string;
  /** `include` moves hidden content into the body; with `skip`, the default, it stays labelled and gets a warning. */
  hidden?: 'skip' | 'include';
  /** @internal `grid` gives each sheet as one table, for extraction, instead of cutting it into tables and paragraphs. */
  sheetLayout?: 'regions' | 'grid';
  /** @internal The caller reads the file's attachments as documents of their own, so they need no warning. */
  attachmentsApart?: boolean;
  /** @internal Only the figures are wanted, so a reader may leave out the rest. */
  picturesOnly?: boolean;
  /** Whether figures get their pictures. */
  images?: boolean;
  /** `auto` reads a PDF with the built-in engine, and with PDFium what that cannot read exactly. */
  engine?: 'auto' | 'pdfium';
}

export interface ReadContext {
  /** The real format, for `Metadata.format`. */
  format: string;
  options: ReadOptions;
  warn: Warn;
  signal?: AbortSignal;
  /** Where a reader lists the objects embedded in its file. Absent within such an object. @internal */
  objects?: EmbeddedObject[];
  /** Called before PDFium or OCR is loaded, whose time and memory only a thread's limits bound. It may throw. */
  beforeHeavyWork?: () => void;
}

/** A PDF or picture, open for reading one page at a time. */
export interface PagedFile {
  metadata: Metadata;
  outline: OutlineEntry[];
  pageCount: number;
  /** Set if `renderPage` may leave text out, so that OCR must not replace a page's own words. */
  lacksFonts?: boolean;
  /** `number` is from 1. Warnings about the page go to `warn`, so that they can travel with it. It throws if damaged. */
  readPage(number: number, warn: Warn): Promise<DrawnPage>;
  /** The page as displayed, before its `turn`, at `scale` pixels a point. */
  renderPage(number: number, scale: number): Promise<Bitmap>;
  /** Those pixels of what `renderPage` gives that are in a box, at less cost. */
  renderPart?(number: number, scale: number, pixels: Box): Promise<Bitmap>;
  close(): void | Promise<void>;
}

/**
 * Gives finished blocks, or pages of words. Hidden content is labelled, without a warning: the caller gives that.
 * An error that has no code is reported as a damaged file.
 */
export type Reader = (bytes: Uint8Array, context: ReadContext) => Promise<Document | PagedFile>;

/** A reader of a format that is made of parts, such as docx. @internal */
export type PackageReader<Opened = Document> = (parts: Package, context: ReadContext) => Promise<Opened>;

export const isPaged = (opened: Document | PagedFile): opened is PagedFile => 'readPage' in opened;
