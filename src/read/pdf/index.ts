// Two engines read PDF: the built-in one, which is fast, and PDFium for the rest. See docs/pdf.md.
import { createDocument, type Metadata } from '../../model/document.js';
import { DocstitchError } from '../../model/errors.js';
import type { DrawnPage } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { extensionOf, formatByName } from '../formats.js';
import type { ReadContext, Reader } from '../reader.js';
import { cannotStart, type Engine } from './engine.js';
import type { Attachment } from './native/attachments.js';
import { HEADER_REACH, type NativeEngine, openNative } from './native/engine.js';
import { Unsupported } from './native/unsupported.js';
import { buildPage } from './page/build.js';
import type { PdfiumEngine } from './pdfium/engine.js';
import { joinMembers, type Member, type PdfPages } from './portfolio.js';

const MAX_PORTFOLIO_BYTES = 1024 * 2 ** 20;
const NAMED_ATTACHMENTS = 10;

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

function parse(bytes: Uint8Array, { options }: ReadContext): NativeEngine | undefined {
  const opened = attempt(() => openNative(bytes, options.passwords));
  return opened instanceof Error ? undefined : opened;
}

const metadataOf = ({ title, author }: Engine, format: string): Metadata => ({
  format,
  ...(title && { title }),
  ...(author && { author }),
});

async function openPages(
  bytes: Uint8Array,
  parsed: NativeEngine | undefined,
  { format, options, warn, beforeHeavyWork }: ReadContext,
): Promise<PdfPages> {
  const native = options.engine === 'pdfium' ? undefined : parsed;

  let loading: Promise<PdfiumEngine> | undefined;
  const pdfium = (): Promise<PdfiumEngine> => {
    beforeHeavyWork?.();
    loading ??= import('./pdfium/engine.js').then(
      ({ openWithPdfium }) => openWithPdfium(bytes, options.passwords ?? [], parsed?.hints),
      (error) => Promise.reject(cannotStart(error)),
    );
    return loading;
  };

  async function close(): Promise<void> {
    // A failure to open has reached whoever asked for PDFium.
    (await loading?.catch(() => undefined))?.close();
  }

  async function readPage(number: number, warnOfPage: Warn, shownAs = number): Promise<DrawnPage> {
    const drawn = native && attempt(() => native.draw(number - 1));
    if (drawn && !(drawn instanceof Error)) return buildPage(drawn, shownAs, 'native', warnOfPage);
    const drawing = (await pdfium()).draw(number - 1);
    if (drawn instanceof Unsupported && drawn.isDamage) drawing.damage = drawn.message;
    return buildPage(drawing, shownAs, 'pdfium', warnOfPage);
  }

  const first: Engine = native ?? (await pdfium());
  const { pageCount } = first;
  if (pageCount === 0) {
    await close();
    throw new DocstitchError('damaged-file', 'the PDF has no pages');
  }
  const outline = attempt(() => first.outline());
  if (outline instanceof Error) warn('bookmarks-damaged');
  if (isCutShort(bytes)) warn('pdf-cut-short');
  if (parsed?.tree.hasLoop) warn('page-tree-loop');
  return {
    metadata: metadataOf(first, format),
    outline: outline instanceof Error ? [] : outline,
    pageCount,
    readPage,
    renderPage: async (number, scale) => (await pdfium()).render(number - 1, scale),
    renderPart: async (number, scale, pixels) => (await pdfium()).render(number - 1, scale, pixels),
    close,
  };
}

const isPdf = (bytes: Buffer): boolean => bytes.subarray(0, HEADER_REACH).includes('%PDF-');

/** What a portfolio holds besides its PDFs, which are its pages. Any other PDF has none. */
export function otherFilesOfPortfolio(bytes: Uint8Array): { name: string; read(): Buffer }[] {
  const parsed = openNative(bytes, []);
  const others = parsed.isPortfolio ? parsed.attachments().filter(({ name }) => extensionOf(name) !== 'pdf') : [];
  // Only a file whose name says nothing is unpacked to tell what it is.
  return others
    .filter((each) => formatByName(each.name) || !isPdf(each.bytes()))
    .map(({ name, bytes: read }) => ({ name, read }));
}

/** The PDFs in a portfolio. Any other file in it, and a PDF that does not open, gets a warning. */
async function openMembers(attachments: Attachment[], context: ReadContext): Promise<Member[]> {
  const members: Member[] = [];
  let room = MAX_PORTFOLIO_BYTES;
  for (const { name, bytes: unpack } of attachments) {
    try {
      if (room < 0)
        throw new DocstitchError('limit-exceeded', `the portfolio holds over ${MAX_PORTFOLIO_BYTES / 2 ** 20} MB`);
      const bytes = unpack();
      room -= bytes.length;
      if (isPdf(bytes)) members.push({ name, file: await openPages(bytes, parse(bytes, context), context) });
      else if (!context.options.attachmentsApart || extensionOf(name) === 'pdf')
        context.warn('attachments-skipped', { names: name });
    } catch (error) {
      // Such as the error by which `beforeHeavyWork` moves the work to another thread.
      if (!(error instanceof DocstitchError || error instanceof Unsupported)) throw error;
      context.warn('portfolio-member-skipped', { name, cause: error.message });
    }
  }
  return members;
}

export const readPdf: Reader = async (bytes, context) => {
  const { format, warn } = context;
  const parsed = parse(bytes, context);
  if (!parsed) return openPages(bytes, parsed, context);

  const xfa = attempt(() => parsed.dynamicXfa());
  if (xfa) {
    const blocks = xfa instanceof Error ? [] : (await import('./xfa.js')).readXfaData(xfa);
    warn(blocks.length > 0 ? 'xfa-data-only' : 'xfa-placeholder');
    if (blocks.length > 0) return createDocument(metadataOf(parsed, format), { blocks });
  }

  const listed = attempt(() => parsed.attachments());
  const attachments = listed instanceof Error ? [] : listed;
  if (parsed.isPortfolio) {
    const members = await openMembers(attachments, context);
    if (members.length > 0) return joinMembers(members, metadataOf(parsed, format));
  } else if (attachments.length > 0) {
    warn('attachments-skipped', {
      names: attachments
        .slice(0, NAMED_ATTACHMENTS)
        .map(({ name }) => name)
        .join(', '),
    });
  }
  return openPages(bytes, parsed, context);
};
