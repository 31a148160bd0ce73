import type { OutlineEntry } from '../../../model/document.js';
import { DocstitchError } from '../../../model/errors.js';
import type { Box } from '../../../model/geometry.js';
import type { Bitmap } from '../../../model/page.js';
import type { Engine, Hints } from '../engine.js';
import { oneLine } from '../page/characters.js';
import { concealCoveredText } from '../page/covered-text.js';
import { Drawing } from '../page/drawing.js';
import { type View, viewOf } from '../page/matrix.js';
import { passwordBytes } from '../passwords.js';
import { discardLibrary, type Library, loadLibrary } from './library.js';
import { largestImage, MAX_PROBED_PIXELS, ObjectWalker } from './objects.js';
import { readAnnotations, readOutline, readTags } from './structure.js';

const LoadError = { format: 3, password: 4, security: 5 } as const;
/** With annotations, and red before blue. */
const RENDER_FLAGS = 0x01 | 0x10;
const MAX_PIXELS = 150_000_000;
/** PDFium has no limit of its own on what a stream unpacks to. */
const MAX_PAGE_BYTES = 512 * 2 ** 20;
/** For the bitmap, and a picture decoded whole. */
const MAX_RENDER_BYTES = 2 * MAX_PAGE_BYTES;
/** Above A0 at 600 to the inch. A picture is decoded row by row, so its size costs time rather than memory. */
const MAX_IMAGE_PIXELS = 600_000_000;

/** The longer side of a page that is rendered to see whether its white text shows. */
const PROBE_PIXELS = 1200;
/** Of 255, in each channel. */
const UNIFORM_SPREAD = 8;

const NO_HINTS: Hints = { hiddenLayers: new Set(), unitOf: () => 1 };

function isUniform({ width, height, data }: Bitmap, box: Box, scale: number): boolean {
  const [x0, x1] = [Math.max(0, Math.floor(box.x0 * scale)), Math.min(width, Math.ceil(box.x1 * scale))];
  const [y0, y1] = [Math.max(0, Math.floor(box.y0 * scale)), Math.min(height, Math.ceil(box.y1 * scale))];
  const first = 4 * (y0 * width + x0);
  for (let y = y0; y < y1; y++) {
    for (let at = 4 * (y * width + x0); at < 4 * (y * width + x1); at++)
      if (Math.abs(data[at] - data[first + (at & 3)]) > UNIFORM_SPREAD) return false;
  }
  return true;
}

export class PdfiumEngine implements Engine {
  readonly name = 'pdfium';
  readonly pageCount: number;
  readonly title: string;
  readonly author: string;
  private readonly library: Library;
  private readonly hints: Hints;
  private readonly data: number;
  private readonly document: number;
  private readonly formInfo: number;
  private readonly form: number;

  constructor(library: Library, data: number, document: number, hints: Hints) {
    const { calls } = library;
    const info = (key: string): string =>
      library.withString(key, (name) =>
        oneLine(library.text((buffer, length) => calls.FPDF_GetMetaText(document, name, buffer, length))),
      );
    this.library = library;
    this.hints = hints;
    this.data = data;
    this.document = document;
    this.pageCount = calls.FPDF_GetPageCount(document);
    this.title = info('Title');
    this.author = info('Author');
    this.formInfo = calls.PDFiumExt_OpenFormFillInfo();
    this.form = calls.PDFiumExt_InitFormFillEnvironment(document, this.formInfo);
  }

  outline(): OutlineEntry[] {
    return readOutline(this.library, this.document);
  }

  draw(index: number): Drawing {
    const { library } = this;
    const read = (page: number): Drawing => {
      const drawing = new Drawing(this.viewOf(page, index));
      new ObjectWalker(library, this.document, page, drawing, readTags(library, page), this.hints.hiddenLayers).walk();
      drawing.altText = undefined;
      if (this.hints.annotate) this.hints.annotate(index, drawing);
      else readAnnotations(library, this.document, this.form, page, drawing);
      concealCoveredText(drawing, this.blankTest(page, drawing.view));
      return drawing;
    };
    return library.within(MAX_PAGE_BYTES, () => this.withPage(index, read));
  }

  /** With `part`, only those pixels of the page's picture. */
  render(index: number, scale: number, part?: Box): Bitmap {
    const paint = (page: number): Bitmap => {
      if (largestImage(this.library, page) > MAX_IMAGE_PIXELS)
        throw new DocstitchError('limit-exceeded', `a picture on it has over ${MAX_IMAGE_PIXELS / 1e6} million pixels`);
      return this.paint(page, this.viewOf(page, index), scale, part);
    };
    return this.library.within(MAX_RENDER_BYTES, () => this.withPage(index, paint));
  }

  close(): void {
    const { calls } = this.library;
    calls.PDFiumExt_ExitFormFillEnvironment(this.form);
    calls.PDFiumExt_CloseFormFillInfo(this.formInfo);
    calls.FPDF_CloseDocument(this.document);
    calls.free(this.data);
  }

  private paint(page: number, view: View, scale: number, part?: Box): Bitmap {
    const { library } = this;
    const { calls } = library;
    const pageWidth = Math.max(1, Math.round(view.width * scale));
    const pageHeight = Math.max(1, Math.round(view.height * scale));
    const { x0, y0, x1, y1 } = part ?? { x0: 0, y0: 0, x1: pageWidth, y1: pageHeight };
    const width = x1 - x0;
    const height = y1 - y0;
    const bitmap = width * height <= MAX_PIXELS && calls.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw new DocstitchError('limit-exceeded', `a picture of ${width} by ${height} pixels is too large`);
    calls.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    calls.FPDF_RenderPageBitmap(bitmap, page, -x0, -y0, pageWidth, pageHeight, 0, RENDER_FLAGS);
    calls.FPDF_FFLDraw(this.form, bitmap, page, -x0, -y0, pageWidth, pageHeight, 0, RENDER_FLAGS);
    const data = new Uint8Array(library.bytes(calls.FPDFBitmap_GetBuffer(bitmap), width * height * 4));
    calls.FPDFBitmap_Destroy(bitmap);
    return { width, height, data };
  }

  /** Gives a test of whether a box is of one colour. The page is rendered when it is first asked. */
  private blankTest(page: number, view: View): (box: Box) => boolean {
    const scale = PROBE_PIXELS / Math.max(view.width, view.height);
    let bitmap: Bitmap | false | undefined;
    return (box) => {
      bitmap ??= largestImage(this.library, page) <= MAX_PROBED_PIXELS && this.paint(page, view, scale);
      return bitmap && isUniform(bitmap, box, scale);
    };
  }

  private viewOf(page: number, index: number): View {
    const { calls, out } = this.library;
    calls.FPDF_GetPageBoundingBox(page, out);
    const [x0, y1, x1, y0] = this.library.floats;
    return viewOf({ x0, y0, x1, y1 }, calls.FPDFPage_GetRotation(page), this.hints.unitOf(index));
  }

  private withPage<T>(index: number, use: (page: number) => T): T {
    const { calls } = this.library;
    let page = 0;
    try {
      page = calls.FPDF_LoadPage(this.document, index);
      if (!page) throw new DocstitchError('damaged-file', 'it is missing from the file');
      calls.FORM_OnAfterLoadPage(page, this.form);
      return use(page);
    } catch (error) {
      if (error instanceof DocstitchError) throw error;
      discardLibrary();
      throw new DocstitchError('damaged-file', 'PDFium failed on it, or ran out of memory', { cause: error });
    } finally {
      if (page) calls.FORM_OnBeforeClosePage(page, this.form);
      calls.FPDF_ClosePage(page);
    }
  }
}

export async function openWithPdfium(
  bytes: Uint8Array,
  passwords: readonly string[],
  hints = NO_HINTS,
): Promise<PdfiumEngine> {
  const library = await loadLibrary();
  const { calls } = library;
  const data = library.copyIn(bytes);
  for (const password of ['', ...passwords].flatMap(passwordBytes)) {
    const engine = library.within(MAX_PAGE_BYTES, () => {
      const document = library.withString(password, (text) => calls.FPDF_LoadMemDocument(data, bytes.length, text));
      return document && new PdfiumEngine(library, data, document, hints);
    });
    if (engine) return engine;
    if (calls.FPDF_GetLastError() !== LoadError.password) break;
  }
  const error = calls.FPDF_GetLastError();
  calls.free(data);
  if (error === LoadError.format && hints.catalogId) {
    const trailer = Buffer.from(`\nendstream\nendobj\ntrailer\n<< /Root ${hints.catalogId} 0 R >>\n`);
    return openWithPdfium(Buffer.concat([bytes, trailer]), passwords, { ...hints, catalogId: undefined });
  }
  if (error === LoadError.security)
    throw new DocstitchError(
      'unsupported-encryption',
      'the PDF is encrypted by a certificate or a plug-in, not a password',
    );
  if (error !== LoadError.password) throw new DocstitchError('damaged-file', 'the PDF is cut short or damaged');
  if (passwords.length > 0)
    throw new DocstitchError('wrong-password', 'the PDF is encrypted, and no password given opens it');
  throw new DocstitchError('password-required', 'the PDF is encrypted and needs a password');
}
