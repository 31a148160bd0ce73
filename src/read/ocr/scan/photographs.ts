// Photographs are told by their texture. Print, even in shadow or on a tint, leaves most of any patch one even tone.
import { type Box, grown, heightOf, union, widthOf } from '../../../model/geometry.js';
import type { GrayImage } from '../../image/raster.js';
import { cluster } from './blobs.js';
import { countIn, histogramOf, levelAt } from './tones.js';

/** A patch is a few characters wide: this share of the page's long side, but no fewer pixels than the second. */
const PATCH_SHARE = 1 / 40;
const SMALLEST_PATCH = 40;
/** Grey levels that count as one tone, and the share of a printed patch that has its paper's. */
const TONE_RANGE = 24;
const LEAST_PAPER_SHARE = 0.33;
const FEWEST_PATCHES = 6;

function tonesIn({ width, data }: GrayImage, { x0, y0, x1, y1 }: Box): Uint32Array {
  return histogramOf(
    Array.from({ length: y1 - y0 }, (_, y) => data.subarray((y0 + y) * width + x0, (y0 + y) * width + x1)),
  );
}

function isTextured(image: GrayImage, patch: Box): boolean {
  const tones = tonesIn(image, patch);
  const shareNear = (level: number): number =>
    countIn(tones, level - TONE_RANGE / 2, level + TONE_RANGE / 2) / (widthOf(patch) * heightOf(patch));
  return [0.2, 0.5, 0.8].every((share) => shareNear(levelAt(tones, share)) < LEAST_PAPER_SHARE);
}

/** Moves each side of the box outwards, by at most `reach`, until it meets paper. */
function fitToEdges(image: GrayImage, rough: Box, paper: number, reach: number): Box {
  const box = { ...rough };
  const isPicture = (strip: Box): boolean => levelAt(tonesIn(image, strip), 0.5) < paper - TONE_RANGE;
  for (let step = 0; step < reach; step++) {
    if (box.x0 > 0 && isPicture({ ...box, x0: box.x0 - 1, x1: box.x0 })) box.x0--;
    if (box.y0 > 0 && isPicture({ ...box, y0: box.y0 - 1, y1: box.y0 })) box.y0--;
    if (box.x1 < image.width && isPicture({ ...box, x0: box.x1, x1: box.x1 + 1 })) box.x1++;
    if (box.y1 < image.height && isPicture({ ...box, y0: box.y1, y1: box.y1 + 1 })) box.y1++;
  }
  return box;
}

/** `paper` is the grey level of the page. */
export function findTexturedAreas(image: GrayImage, paper: number): Box[] {
  const side = 2 * Math.round(Math.max(SMALLEST_PATCH, PATCH_SHARE * Math.max(image.width, image.height)) / 2);
  const textured: Box[] = [];
  for (let y0 = 0; y0 + side <= image.height; y0 += side) {
    for (let x0 = 0; x0 + side <= image.width; x0 += side) {
      const patch = { x0, y0, x1: x0 + side, y1: y0 + side };
      if (isTextured(image, patch)) textured.push(patch);
    }
  }
  return cluster(
    textured,
    side,
    (patch) => patch,
    () => true,
  )
    .filter((patches) => patches.length >= FEWEST_PATCHES)
    .map(union)
    .filter((box) => Math.min(widthOf(box), heightOf(box)) > side)
    .map((box) => fitToEdges(image, grown(box, -side / 2), paper, 2 * side));
}
