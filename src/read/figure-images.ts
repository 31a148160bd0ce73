import type { Document } from '../model/document.js';
import { messageOf } from '../model/errors.js';
import type { Bitmap } from '../model/page.js';
import { firstPlace } from '../model/sources.js';
import type { Warn } from '../model/warnings.js';
import { cropBitmap, encodePng } from './bitmap/index.js';
import { turnImage } from './image/raster.js';
import type { PagedFile } from './reader.js';

const PIXELS_PER_POINT = 2;
/** A poster is rendered more coarsely. */
const MAX_SIDE_PIXELS = 5000;

/** Gives each figure on a page its picture, cut from the rendered page. */
export async function attachImages(document: Document, file: PagedFile, warn: Warn): Promise<void> {
  const pages = new Map(document.pages.map((page) => [page.number, page]));
  let rendered: { number: number; bitmap: Bitmap } | undefined;
  for (const figure of document.blocks) {
    if (figure.type !== 'figure') continue;
    const { page: number, box } = firstPlace(figure);
    const page = pages.get(number);
    if (!page) continue;
    const scale = Math.min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / Math.max(page.width, page.height));
    try {
      if (rendered?.number !== number)
        rendered = { number, bitmap: turnImage(await file.renderPage(number, scale), page.turn ?? 0) };
      figure.image = { mediaType: 'image/png', data: await encodePng(cropBitmap(rendered.bitmap, box, scale)) };
    } catch (error) {
      warn('figure-not-drawn', { page: number, cause: messageOf(error) });
    }
  }
}
