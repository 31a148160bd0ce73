// Prepares a picture of a page: evens its light, detects its lines, and brings its type to a size that suits the rest.
import { type Box, holdsMiddleOf, sharedArea } from '../../../model/geometry.js';
import { type GrayImage, resize } from '../../image/raster.js';
import { type Blob, findBlobs, glyphSizeOf, indexBoxes } from './blobs.js';
import { boxOfCore, type Core, INK_PER_CORE, scaledCore, usualThickness } from './cores.js';
import type { Detector } from './detect.js';
import { type Areas, evenLight, INK } from './light.js';

/** A page that is not yet turned or deskewed. Boxes, cores and sizes are in pixels of `image`. */
export interface Sheet extends Areas {
  original: GrayImage;
  /** Black on white, and `scale` times as large as the original. */
  image: GrayImage;
  scale: number;
  /** The usual height of a character. */
  glyph: number;
  cores: Core[];
}

/** Glyph sizes in pixels: smaller type is enlarged, so that its letters come apart, and larger is shrunk to save time. */
const SMALLEST_GLYPH = 13;
const ENLARGED_GLYPH = 18;
const LARGEST_GLYPH = 48;
const SHRUNK_GLYPH = 30;
const MOST_PIXELS = 24_000_000;
/** More pieces than any page of text has: a halftone or noise. Only the largest are kept. */
const MOST_BLOBS = 60_000;
/** The type of a page is at least this share of its long side, however fine the grain that outnumbers it. */
const SMALLEST_TYPE_SHARE = 1 / 260;

export function inkOf(image: GrayImage): Blob[] {
  const blobs = findBlobs(image, INK);
  return blobs.length > MOST_BLOBS ? blobs.sort((a, b) => b.area - a.area).slice(0, MOST_BLOBS) : blobs;
}

/** The glyph size by the ink within the cores, as far as their thickness bears it out. */
function measureGlyph(blobs: readonly Blob[], cores: readonly Core[], thickness: number): number {
  const boxes = cores.map((core) => boxOfCore(core, 0.5));
  const near = indexBoxes(boxes, 8 * thickness);
  const letters = blobs.filter((blob) => near(blob).some((i) => holdsMiddleOf(boxes[i], blob)));
  const height = INK_PER_CORE * thickness;
  return Math.max(0.6 * height, glyphSizeOf(letters, 1.5 * height) ?? height);
}

/** Undefined for a blank page. */
export async function prepareSheet(original: GrayImage, detect: Detector): Promise<Sheet | undefined> {
  const evened = { ...original, data: original.data.slice() };
  const { photographs, fills } = evenLight(evened);
  const blobs = inkOf(evened);
  const side = Math.max(original.width, original.height);
  const outside = blobs.filter((blob) => !photographs.some((box) => sharedArea(box, blob) > 0));
  const guess = glyphSizeOf(outside.length > blobs.length / 20 ? outside : blobs, Math.max(200, side / 8));
  if (!guess) return undefined;
  const cores = await detect(original, Math.max(guess, SMALLEST_TYPE_SHARE * side));
  const thickness = usualThickness(cores);
  const glyph = thickness ? measureGlyph(blobs, cores, thickness) : guess;
  const wanted = glyph < SMALLEST_GLYPH ? ENLARGED_GLYPH : glyph > LARGEST_GLYPH ? SHRUNK_GLYPH : glyph;
  const scale = Math.min(wanted / glyph, 4, Math.max(1, Math.sqrt(MOST_PIXELS / original.data.length)));
  const scaled = <Part extends Box>(part: Part): Part => ({
    ...part,
    x0: part.x0 * scale,
    y0: part.y0 * scale,
    x1: part.x1 * scale,
    y1: part.y1 * scale,
  });
  return {
    original,
    image: resize(evened, original.width * scale, original.height * scale),
    scale,
    glyph: glyph * scale,
    cores: cores.map((core) => scaledCore(core, scale)),
    photographs: photographs.map(scaled),
    fills: fills.map(scaled),
  };
}
