// Tells which pictures in an Office file, web page or message hold text.
import type { Picture } from '../../../model/blocks.js';
import { type Box, heightOf, widthOf } from '../../../model/geometry.js';
import type { Bitmap } from '../../../model/page.js';
import { warnInto } from '../../../model/warnings.js';
import { cropBitmap, encodePng } from '../../bitmap/index.js';
import { readImage } from '../../image/index.js';
import { toGray } from '../../image/raster.js';
import { charactersInMetafile, undecodedHeaderOf } from '../../image/undecoded.js';
import { kindOfPicture, type PictureKind } from './survey.js';

/** Pixels. */
const NARROWEST = 320;
const LOWEST = 60;
const SURVEYED_SIDE = 1100;
/** A metafile that draws fewer characters is a logo or a small formula. */
const LEAST_METAFILE_TEXT = 80;
/** About this many Chinese characters, or twice as many letters, as an annotated screenshot has. */
const MUCH_TEXT = 200;

const CHANNELS = 4;
const WHOLE: Box = { x0: 0, y0: 0, x1: 1, y1: 1 };

const formatOf = ({ mediaType }: Picture): string | undefined => /^image\/(png|jpeg|tiff)$/.exec(mediaType)?.[1];

const isLargeEnough = (width: number, height: number): boolean => width >= NARROWEST && height >= LOWEST;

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

/** The format of a picture that is large enough to hold text, but cannot be decoded. */
export function undecodedFormatOf({ data }: Picture): string | undefined {
  const header = undecodedHeaderOf(data);
  return header && isLargeEnough(header.width, header.height) ? header.format : undefined;
}

/** A damaged picture is of kind `other`. A metafile cannot be drawn, so one with much text is `mixed`. */
export async function kindOfEmbedded(picture: Picture): Promise<PictureKind> {
  const [format, { data, crop = WHOLE }] = [formatOf(picture), picture];
  if (!format) return charactersInMetafile(data) >= LEAST_METAFILE_TEXT ? 'mixed' : 'other';
  try {
    const warn = warnInto([]);
    const file = await readImage(data, { format, options: {}, warn });
    const page = await file.readPage(1, warn);
    const scale = file.pixelsAPoint(1);
    const [width, height] = [page.width * scale, page.height * scale];
    if (!isLargeEnough(width, height)) return 'other';
    const shrink = Math.min(1, SURVEYED_SIDE / Math.max(width * widthOf(crop), height * heightOf(crop)));
    return kindOfPicture(toGray(shownPart(await file.previewPage(1, scale * shrink), picture)), {}, MUCH_TEXT);
  } catch {
    return 'other';
  }
}
