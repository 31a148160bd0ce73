import type { Formula } from '../model/blocks.js';
import type { Document } from '../model/document.js';
import { messageOf } from '../model/errors.js';
import { grown } from '../model/geometry.js';
import type { Bitmap, Page } from '../model/page.js';
import { firstPlace } from '../model/sources.js';
import type { Warn } from '../model/warnings.js';
import { cropBitmap, encodePng } from './bitmap/index.js';
import { turnImage } from './image/raster.js';
import type { PagedFile } from './reader.js';

const PIXELS_PER_POINT = 2;
/** In points. */
const FORMULA_MARGIN = 4;
/** A poster is rendered more coarsely. */
const MAX_SIDE_PIXELS = 5000;

/** Whether a formula has no LaTeX, or LaTeX that may be wrong. */
const isDoubtful = ({ runs, lines = [] }: Formula, page: Page | undefined): boolean =>
  !runs.every((run) => run.math) || lines.some(({ words }) => page?.content?.words.formulas?.[words[0]]?.isDoubtful);

/** Gives each figure and doubtful formula on a page its picture, cut from the rendered page. */
export async function attachImages(document: Document, file: PagedFile, warn: Warn): Promise<void> {
  const pages = new Map(document.pages.map((page) => [page.number, page]));
  let rendered: { number: number; bitmap: Bitmap } | undefined;
  for (const figure of document.blocks) {
    if (figure.type !== 'figure' && figure.type !== 'formula') continue;
    const { page: number, box } = firstPlace(figure);
    const page = pages.get(number);
    if (!page || (figure.type === 'formula' && !isDoubtful(figure, page))) continue;
    const scale = Math.min(PIXELS_PER_POINT, MAX_SIDE_PIXELS / Math.max(page.width, page.height));
    try {
      if (rendered?.number !== number)
        rendered = { number, bitmap: turnImage(await file.renderPage(number, scale), page.turn ?? 0) };
      figure.image = {
        mediaType: 'image/png',
        data: await encodePng(
          cropBitmap(rendered.bitmap, figure.type === 'formula' ? grown(box, FORMULA_MARGIN) : box, scale),
        ),
      };
    } catch (error) {
      warn('figure-not-drawn', { page: number, cause: messageOf(error) });
    }
  }
}
