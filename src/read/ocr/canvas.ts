// A page drawn as a picture, from which parts are cut to be read.
import { type Box, grown, overlapX, overlapY } from '../../model/geometry.js';
import type { DrawnPage } from '../../model/page.js';
import { SLANTED, type Word, WordFlag, type Words, wordAt } from '../../model/words.js';
import type { PictureFile } from '../image/index.js';
import { blankImage, type GrayImage, toGray, turnImage } from '../image/raster.js';
import type { PagedFile } from '../reader.js';
import { grayWithoutStamps } from './scan/stamps.js';
import { histogramOf, levelAt } from './scan/tones.js';

/** A part of a page, turned as the page's words are. */
export interface Canvas {
  image: GrayImage;
  /** Pixels a point. */
  scale: number;
  /** Of its top left corner on the page, in points. */
  x: number;
  y: number;
}

/** Pixels a point: a PDF is drawn at 220 to the inch. */
const READING_SCALE = 220 / 72;
/** A larger picture is shrunk to this first: more than A2 at that resolution. */
const MOST_PIXELS = 20_000_000;

export const listWords = (words: Words): Word[] => words.text.map((_, i) => wordAt(words, i));

/** Whether the word is drawn within its box. A slanted word's box is mostly other things. */
export const fillsItsBox = ({ flags = 0, turn }: Word): boolean =>
  !(flags & (WordFlag.hidden | WordFlag.watermark | WordFlag.drawn)) && turn !== SLANTED;

const limited = (scale: number, { width, height }: DrawnPage): number =>
  Math.min(scale, Math.sqrt(MOST_PIXELS / (width * height)));

/** A picture file is drawn with its own pixels, whatever the scale that is wanted. */
export async function drawPage(
  file: PagedFile | PictureFile,
  page: DrawnPage,
  wanted = READING_SCALE,
  grayOf = grayWithoutStamps,
): Promise<Canvas> {
  const own = 'pixelsAPoint' in file ? file.pixelsAPoint(page.number) : wanted;
  const image = turnImage(grayOf(await file.renderPage(page.number, limited(own, page))), page.turn ?? 0);
  return { image, scale: image.width / page.width, x: 0, y: 0 };
}

/** At least the part of a page that is in a box, in plain grey. */
export async function drawPart(file: PagedFile, page: DrawnPage, box: Box, wanted: number): Promise<Canvas> {
  if (!file.renderPart || page.turn) return drawPage(file, page, wanted, toGray);
  const asked = limited(wanted, page);
  const [width, height] = [page.width, page.height].map((side) => Math.max(1, Math.round(side * asked)));
  const scale = width / page.width;
  const x0 = Math.max(0, Math.min(width - 1, Math.floor(box.x0 * scale)));
  const y0 = Math.max(0, Math.min(height - 1, Math.floor(box.y0 * scale)));
  const x1 = Math.max(x0 + 1, Math.min(width, Math.ceil(box.x1 * scale)));
  const y1 = Math.max(y0 + 1, Math.min(height, Math.ceil(box.y1 * scale)));
  const image = toGray(await file.renderPart(page.number, asked, { x0, y0, x1, y1 }));
  return { image, scale, x: x0 / scale, y: y0 / scale };
}

/** The pixels under a box of the page, as far as the canvas has them. */
export function pixelsOf({ image, scale, x, y }: Canvas, box: Box): Box {
  const within = (value: number, most: number): number => Math.max(0, Math.min(most, Math.round(value * scale)));
  const [x0, x1] = [box.x0, box.x1].map((value) => within(value - x, image.width));
  const [y0, y1] = [box.y0, box.y1].map((value) => within(value - y, image.height));
  return { x0, y0, x1, y1 };
}

export const rowsIn = ({ width, data }: GrayImage, { x0, y0, x1, y1 }: Box): Uint8Array[] =>
  Array.from({ length: y1 - y0 }, (_, y) => data.subarray((y0 + y) * width + x0, (y0 + y) * width + x1));

/** A copy. */
export function crop(canvas: Canvas, box: Box): Canvas {
  const pixels = pixelsOf(canvas, box);
  const image = blankImage(pixels.x1 - pixels.x0, pixels.y1 - pixels.y0);
  for (const [y, row] of rowsIn(canvas.image, pixels).entries()) image.data.set(row, y * image.width);
  const { scale } = canvas;
  return { image, scale, x: canvas.x + pixels.x0 / scale, y: canvas.y + pixels.y0 / scale };
}

/** Paints over the boxes, in place, each with the tone of the paper around it. */
export function erase(canvas: Canvas, boxes: readonly Box[]): Canvas {
  const { image, scale, x, y } = canvas;
  const whole = { x0: x, y0: y, x1: x + image.width / scale, y1: y + image.height / scale };
  for (const box of boxes) {
    if (overlapX(box, whole) <= 0 || overlapY(box, whole) <= 0) continue;
    const paper = levelAt(histogramOf(rowsIn(image, pixelsOf(canvas, grown(box, 2)))), 0.5);
    for (const row of rowsIn(image, pixelsOf(canvas, grown(box, 0.5)))) row.fill(paper);
  }
  return canvas;
}
