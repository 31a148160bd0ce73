// Red seals, which Chinese documents have over their signatures and dates, are taken off before the text is read.
import { type Box, grown, heightOf, middleX, middleY, widthOf } from '../../../model/geometry.js';
import type { Bitmap } from '../../../model/page.js';
import { blankImage, type GrayImage, toGray, WHITE } from '../../image/raster.js';
import { findBlobs } from './blobs.js';

/** Red is looked for in square cells, this many along the page's long side. */
const CELLS = 250;
/** Levels by which red exceeds green and blue in a seal's ink. */
const LEAST_REDNESS = 45;
/** In cells: about 20 to 70 mm on A4. */
const SMALLEST_SEAL = 16;
const LARGEST_SEAL = 110;
const MOST_OBLONG = 1.7;
/** Points that are tried around a seal's rim, and the share of them that must be red. */
const RIM_POINTS = 36;
const LEAST_RIM_SHARE = 0.8;
/** A solid red disc is a logo or a chart. */
const MOST_RED_SHARE = 0.55;

const isRed = (data: Uint8Array, at: number): boolean =>
  data[at] - Math.max(data[at + 1], data[at + 2]) > LEAST_REDNESS;

/** Whether the ellipse within the box runs over red cells. */
function hasRim({ width, data }: GrayImage, box: Box): boolean {
  let red = 0;
  for (let i = 0; i < RIM_POINTS; i++) {
    const angle = (2 * Math.PI * i) / RIM_POINTS;
    const cellAt = (inset: number): number =>
      Math.floor(middleY(box) + (heightOf(box) / 2 - inset) * Math.sin(angle)) * width +
      Math.floor(middleX(box) + (widthOf(box) / 2 - inset) * Math.cos(angle));
    if (data[cellAt(0.6)] === 0 || data[cellAt(1.6)] === 0) red++;
  }
  return red >= LEAST_RIM_SHARE * RIM_POINTS;
}

/** In pixels. */
function findSeals({ width, height, data }: Bitmap): Box[] {
  const cell = Math.max(1, Math.round(Math.max(width, height) / CELLS));
  const cells = blankImage(Math.ceil(width / cell), Math.ceil(height / cell));
  const step = Math.ceil(cell / 4);
  for (let y = 0; y < height; y += step) {
    for (let x = 0; x < width; x += step)
      if (isRed(data, 4 * (y * width + x))) cells.data[Math.floor(y / cell) * cells.width + Math.floor(x / cell)] = 0;
  }
  return findBlobs(cells, WHITE)
    .filter((blob) => {
      const [short, long] = [widthOf(blob), heightOf(blob)].sort((a, b) => a - b);
      return short >= SMALLEST_SEAL && long <= Math.min(LARGEST_SEAL, MOST_OBLONG * short) && hasRim(cells, blob);
    })
    .map((blob) => grown(blob, 1))
    .map(({ x0, y0, x1, y1 }) => ({
      x0: Math.max(0, x0 * cell),
      y0: Math.max(0, y0 * cell),
      x1: Math.min(width, x1 * cell),
      y1: Math.min(height, y1 * cell),
    }));
}

/** The grey picture. Within a seal it is the red channel alone, in which the seal is as light as paper. */
export function grayWithoutStamps(bitmap: Bitmap): GrayImage {
  const gray = toGray(bitmap);
  const { width, data } = bitmap;
  for (const box of findSeals(bitmap)) {
    const pixels: number[] = [];
    for (let y = box.y0; y < box.y1; y++) for (let x = box.x0; x < box.x1; x++) pixels.push(y * width + x);
    const red = pixels.filter((i) => isRed(data, 4 * i));
    if (red.length > MOST_RED_SHARE * pixels.length) continue;
    const brightest = pixels.reduce((most, i) => Math.max(most, gray.data[i]), 0);
    // The seal's ink takes a little of the red light too, the more the redder it is.
    for (const i of pixels) {
      const redness = Math.max(0, data[4 * i] - Math.max(data[4 * i + 1], data[4 * i + 2]));
      if (redness > 0) gray.data[i] = Math.max(gray.data[i], Math.min(brightest, data[4 * i] + redness / 2));
    }
  }
  return gray;
}
