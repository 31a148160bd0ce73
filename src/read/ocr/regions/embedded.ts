// Tells which pictures in a Word or PowerPoint file hold text.
import type { Picture } from '../../../model/blocks.js';
import type { Box } from '../../../model/geometry.js';
import type { Bitmap } from '../../../model/page.js';
import { warnInto } from '../../../model/warnings.js';
import { cropBitmap, encodePng } from '../../bitmap/index.js';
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
/** The proportions of A4, Letter and Legal paper, which a scan has and a camera's picture has not. */
const PAPER_PROPORTIONS = [Math.SQRT2, 11 / 8.5, 14 / 8.5];
const PROPORTION_TOLERANCE = 0.015;

const CHANNELS = 4;
const WHOLE: Box = { x0: 0, y0: 0, x1: 1, y1: 1 };

const formatOf = ({ mediaType }: Picture): string | undefined => /^image\/(png|jpeg|tiff)$/.exec(mediaType)?.[1];

const isShapedLikePaper = (width: number, height: number): boolean =>
  PAPER_PROPORTIONS.some(
    (paper) => Math.abs(Math.max(width / height, height / width) / paper - 1) < PROPORTION_TOLERANCE,
  );

/** Paints what is covered white, and cuts off what is cropped. */
function shownPart(bitmap: Bitmap, { crop, covered }: Picture): Bitmap {
  if (!crop && !covered) return bitmap;
  const { x0, y0, x1, y1 } = crop ?? WHOLE;
  const [left, top] = [x0 * bitmap.width, y0 * bitmap.height];
  const [width, height] = [(x1 - x0) * bitmap.width, (y1 - y0) * bitmap.height];
  const data = new Uint8Array(bitmap.data);
  const column = (share: number): number => Math.round(Math.min(Math.max(left + share * width, 0), bitmap.width));
  for (const box of covered ?? []) {
    const end = Math.min(top + box.y1 * height, bitmap.height);
    for (let y = Math.max(Math.round(top + box.y0 * height), 0); y < end; y++)
      data.fill(255, CHANNELS * (y * bitmap.width + column(box.x0)), CHANNELS * (y * bitmap.width + column(box.x1)));
  }
  return cropBitmap({ ...bitmap, data }, { x0: left, y0: top, x1: left + width, y1: top + height });
}

/** The file to recognise: the picture as the document shows it. */
export async function shownBytesOf(picture: Picture): Promise<Uint8Array> {
  const format = formatOf(picture);
  if (!format || !(picture.crop || picture.covered)) return picture.data;
  const file = await readImage(picture.data, { format, options: {}, warn: warnInto([]) });
  return encodePng(shownPart(await file.renderPage(1, file.pixelsAPoint(1)), picture));
}

/** `hasOwnText` says whether the document has much text besides its pictures. A damaged picture is of kind `other`. */
export async function kindOfEmbedded(picture: Picture, hasOwnText: boolean): Promise<PictureKind> {
  const [format, { data }] = [formatOf(picture), picture];
  if (!format) return 'other';
  try {
    const warn = warnInto([]);
    const file = await readImage(data, { format, options: {}, warn });
    const page = await file.readPage(1, warn);
    const scale = file.pixelsAPoint(1);
    const [width, height] = [page.width * scale, page.height * scale];
    if (width < NARROWEST || height < LOWEST || data.length > MOST_BYTES_A_PIXEL * width * height) return 'other';
    const isLargeJpeg = format === 'jpeg' && width * height > MOST_JPEG_PIXELS;
    if (isLargeJpeg && hasOwnText && !isShapedLikePaper(width, height)) return 'other';
    const shown = toGray(shownPart(await file.renderPage(1, scale), picture));
    const shrink = Math.min(1, SURVEYED_SIDE / Math.max(shown.width, shown.height));
    return kindOfPicture(resize(shown, shown.width * shrink, shown.height * shrink), {});
  } catch {
    return 'other';
  }
}
