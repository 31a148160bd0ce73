// Tells which pictures in a Word or PowerPoint file hold text.
import type { Picture } from '../../../model/blocks.js';
import { warnInto } from '../../../model/warnings.js';
import { readImage } from '../../image/index.js';
import { resize, toGray } from '../../image/raster.js';
import { kindOfPicture, type PictureKind } from './survey.js';

/** Pixels. */
const NARROWEST = 320;
const LOWEST = 60;
const SURVEYED_SIDE = 1100;
/** Text on plain paper takes fewer bytes a pixel than this, in any format. */
const MOST_BYTES_A_PIXEL = 1;
/** A larger JPEG takes seconds to decode, and in a document with text of its own it is nearly always a photograph. */
const MOST_JPEG_PIXELS = 2_500_000;

/** `hasOwnText` says whether the document has much text besides its pictures. A damaged picture is of kind `other`. */
export async function kindOfEmbedded({ mediaType, data }: Picture, hasOwnText: boolean): Promise<PictureKind> {
  const format = /^image\/(png|jpeg|tiff)$/.exec(mediaType)?.[1];
  if (!format) return 'other';
  try {
    const warn = warnInto([]);
    const file = await readImage(data, { format, options: {}, warn });
    const page = await file.readPage(1, warn);
    const scale = file.pixelsAPoint(1);
    const [width, height] = [page.width * scale, page.height * scale];
    if (width < NARROWEST || height < LOWEST || data.length > MOST_BYTES_A_PIXEL * width * height) return 'other';
    if (format === 'jpeg' && hasOwnText && width * height > MOST_JPEG_PIXELS) return 'other';
    const shrink = Math.min(1, SURVEYED_SIDE / Math.max(width, height));
    return kindOfPicture(resize(toGray(await file.renderPage(1, scale)), width * shrink, height * shrink), {});
  } catch {
    return 'other';
  }
}
