import type { Document } from '../model/document.js';
import { asDocstitchError, messageOf, throwIfAborted } from '../model/errors.js';
import { isDrawn } from '../model/page.js';
import { openFile } from '../read/open.js';
import { isPaged } from '../read/reader.js';
import { type ConvertOptions, convert } from './convert.js';
import { bytesOf, type Input } from './input.js';

/** The longer side of a page's picture. */
const PICTURE_PIXELS = 1300;
/** Keeps the result within what a browser opens, and a string holds. */
const MOST_PICTURE_CHARACTERS = 200e6;

async function renderPages(
  document: Document,
  bytes: Uint8Array,
  options: ConvertOptions,
): Promise<Map<number, string>> {
  const pictures = new Map<number, string>();
  const pages = document.pages.filter(isDrawn);
  if (pages.length === 0) return pictures;
  const { encodePng } = await import('../read/bitmap/index.js');
  // Its warnings were given when the file was converted.
  const file = await openFile(bytes, options.name, { options, warn: () => {}, signal: options.signal });
  if (!isPaged(file)) return pictures;
  let characters = 0;
  try {
    for (const { number, width, height } of pages) {
      throwIfAborted(options.signal);
      if (characters > MOST_PICTURE_CHARACTERS) {
        const message = 'this page and the later ones are shown without their pictures; choose fewer with --pages';
        document.warnings.push({ code: 'limit-reached', message, page: number });
        break;
      }
      try {
        const bitmap = await file.renderPage(number, PICTURE_PIXELS / Math.max(width, height));
        const url = `data:image/png;base64,${Buffer.from(await encodePng(bitmap)).toString('base64')}`;
        pictures.set(number, url);
        characters += url.length;
      } catch (error) {
        document.warnings.push({ code: 'damaged-page', message: `not rendered: ${messageOf(error)}`, page: number });
      }
    }
  } finally {
    await file.close();
  }
  return pictures;
}

/** Converts a file, and gives one HTML page that shows what was found on each of its pages, and why it was joined. */
export async function inspect(input: Input, options: ConvertOptions = {}): Promise<string> {
  const named = { ...options, name: options.name ?? (typeof input === 'string' ? input : undefined) };
  try {
    const bytes = await bytesOf(input);
    const document = await convert(bytes, named);
    const pictures = await renderPages(document, bytes, named);
    const [{ jsonOf }, { reportOf }] = await Promise.all([
      import('../write/json/build.js'),
      import('../write/inspect/report.js'),
    ]);
    return reportOf(jsonOf(document, { detail: 'lines' }), pictures);
  } catch (error) {
    throw asDocstitchError(error, 'internal', named.name);
  }
}
