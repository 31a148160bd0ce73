// Two engines read PDF: the built-in one, which is fast, and PDFium for the rest. See docs/pdf.md.
import { DocstitchError } from '../../model/errors.js';
import type { DrawnPage } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import type { Reader } from '../reader.js';
import type { Engine } from './engine.js';
import { type NativeEngine, openNative } from './native/engine.js';
import { Unsupported } from './native/unsupported.js';
import { buildPage } from './page/build.js';
import type { PdfiumEngine } from './pdfium/engine.js';

/** What the built-in engine gives, or why not. A coded error is final: PDFium would fare no better. */
function attempt<T>(read: () => T): T | Error {
  try {
    return read();
  } catch (error) {
    if (error instanceof DocstitchError) throw error;
    return error as Error;
  }
}

/** A whole file says where its index is after its last object. */
function isCutShort(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return file.lastIndexOf('startxref') < file.lastIndexOf(' obj');
}

export const readPdf: Reader = async (bytes, { format, options, warn, beforeHeavyWork }) => {
  const opened = attempt(() => openNative(bytes, options.passwords));
  const parsed: NativeEngine | undefined = opened instanceof Error ? undefined : opened;
  const native = options.engine === 'pdfium' ? undefined : parsed;

  let loading: Promise<PdfiumEngine> | undefined;
  const pdfium = (): Promise<PdfiumEngine> => {
    beforeHeavyWork?.();
    loading ??= import('./pdfium/engine.js').then(({ openWithPdfium }) =>
      openWithPdfium(bytes, options.passwords ?? [], parsed?.hints),
    );
    return loading;
  };

  async function close(): Promise<void> {
    // A failure to open has reached whoever asked for PDFium.
    (await loading?.catch(() => undefined))?.close();
  }

  async function readPage(number: number, warnOfPage: Warn): Promise<DrawnPage> {
    const drawn = native && attempt(() => native.draw(number - 1));
    if (drawn && !(drawn instanceof Error)) return buildPage(drawn, number, 'native', warnOfPage);
    const drawing = (await pdfium()).draw(number - 1);
    if (drawn instanceof Unsupported && drawn.isDamage) drawing.damage = drawn.message;
    return buildPage(drawing, number, 'pdfium', warnOfPage);
  }

  const first: Engine = native ?? (await pdfium());
  const { title, author, pageCount } = first;
  if (pageCount === 0) {
    await close();
    throw new DocstitchError('damaged-file', 'the PDF has no pages');
  }
  const outline = attempt(() => first.outline());
  if (outline instanceof Error) warn('bookmarks-damaged');
  if (isCutShort(bytes)) warn('pdf-cut-short');
  if (parsed?.tree.hasLoop) warn('page-tree-loop');
  return {
    metadata: { format, ...(title && { title }), ...(author && { author }) },
    outline: outline instanceof Error ? [] : outline,
    pageCount,
    readPage,
    renderPage: async (number, scale) => (await pdfium()).render(number - 1, scale),
    close,
  };
};
