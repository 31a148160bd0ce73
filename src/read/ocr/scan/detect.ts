// Finds lines of text with PP-OCR's detection network, which marks a narrow core along the middle of each.
import { setImmediate } from 'node:timers/promises';
import { throwIfAborted } from '../../../model/errors.js';
import { blankImage, type GrayImage, resize, WHITE } from '../../image/raster.js';
import { findModelFile, holdsModel } from '../models.js';
import { loadNetwork, type Network } from '../network/index.js';
import type { OcrOptions } from '../options.js';
import { type Blob, findBlobs } from './blobs.js';
import { type Core, fitCore, scaledCore, usualThickness } from './cores.js';

/** Gives the cores of a picture's lines. `glyph` is a first guess at the height of its characters, in pixels. */
export type Detector = (picture: GrayImage, glyph: number) => Promise<Core[]>;

/** The height in pixels at which the network is shown characters. Time grows with its square. */
const SHOWN_GLYPH = 11;
/** Cores thinner than this, in the network's pixels, are of type so small that lines run together or are missed. */
const THINNEST_CORE = 4;
const GOOD_CORE = 6;
const MOST_ENLARGEMENT = 2.5;
const MOST_PIXELS = 12_000_000;
/** The network takes about 100 bytes a pixel, so a larger picture is shown in strips that overlap. */
const STRIP_PIXELS = 1_000_000;
const STRIP_OVERLAP = 64;
const LOWEST_STRIP = 4 * STRIP_OVERLAP;
/** The sides of its input are multiples of this. */
const BLOCK = 32;
/** Text that touches the edge of the input is missed. */
const MARGIN = 8;
/** The least probability of a core's pixel, and of its mean. */
const CORE_PIXEL = 0.3;
const CORE_MEAN = 0.5;
const FEWEST_CORE_PIXELS = 6;
/** It was trained on colours normalised by ImageNet's means and deviations. */
const NORMALISED = [
  [0.485, 0.229],
  [0.456, 0.224],
  [0.406, 0.225],
].map(([mean, deviation]) => Float32Array.from({ length: 256 }, (_, level) => (level / WHITE - mean) / deviation));

const roundUp = (length: number): number => Math.ceil(length / BLOCK) * BLOCK;

/** Rows of the picture with its margin, which repeats its edges, as the network's three planes. */
function inputOf(picture: GrayImage, width: number, top: number, height: number): Float32Array {
  const values = new Float32Array(NORMALISED.length * width * height);
  let at = 0;
  for (const levels of NORMALISED) {
    for (let y = top - MARGIN; y < top - MARGIN + height; y++) {
      const row = Math.min(picture.height - 1, Math.max(0, y)) * picture.width;
      for (let x = -MARGIN; x < width - MARGIN; x++)
        values[at++] = levels[picture.data[row + Math.min(picture.width - 1, Math.max(0, x))]];
    }
  }
  return values;
}

/** An image that is black where the network is sure of a core. */
async function mapOf(network: Network, picture: GrayImage, signal: AbortSignal | undefined): Promise<GrayImage> {
  const map = blankImage(roundUp(picture.width + 2 * MARGIN), roundUp(picture.height + 2 * MARGIN));
  const { width, data } = map;
  const strips = Math.ceil(map.height / Math.max(LOWEST_STRIP, STRIP_PIXELS / width));
  const step = roundUp((map.height - STRIP_OVERLAP) / strips);
  for (let top = 0; top === 0 || top + STRIP_OVERLAP < map.height; top += Math.max(BLOCK, step)) {
    await setImmediate();
    throwIfAborted(signal);
    const height = Math.min(step + STRIP_OVERLAP, map.height - top);
    const { values } = await network({ dims: [1, 3, height, width], values: inputOf(picture, width, top, height) });
    for (let i = top ? (width * STRIP_OVERLAP) / 2 : 0; i < values.length; i++)
      data[top * width + i] = WHITE * (1 - values[i]);
  }
  return map;
}

function meanProbability({ width, data }: GrayImage, { runs, area }: Blob): number {
  let sum = 0;
  for (let i = 0; i < runs.length; i += 3)
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) sum += data[runs[i] * width + x];
  return 1 - sum / area / WHITE;
}

export async function createDetector({ ocrData }: OcrOptions, signal?: AbortSignal): Promise<Detector> {
  const network = await loadNetwork(findModelFile('detection', holdsModel(ocrData, 'detection') ? ocrData : undefined));

  async function detectAt(picture: GrayImage, scale: number): Promise<Core[]> {
    const shown = resize(picture, picture.width * scale, picture.height * scale);
    const map = await mapOf(network, shown, signal);
    return findBlobs(map, WHITE * (1 - CORE_PIXEL))
      .filter((blob) => blob.area >= FEWEST_CORE_PIXELS && meanProbability(map, blob) >= CORE_MEAN)
      .map(fitCore)
      .map((core) => ({
        ...scaledCore(core, 1 / scale),
        x: ((core.x - MARGIN) * picture.width) / shown.width,
        y: ((core.y - MARGIN) * picture.height) / shown.height,
      }));
  }

  return async (picture, glyph) => {
    const largest = Math.min(MOST_ENLARGEMENT, Math.sqrt(MOST_PIXELS / picture.data.length));
    const scale = Math.min(largest, SHOWN_GLYPH / glyph);
    const cores = await detectAt(picture, scale);
    const thickness = usualThickness(cores) ?? Number.POSITIVE_INFINITY;
    const better = Math.min(largest, GOOD_CORE / thickness);
    return thickness * scale < THINNEST_CORE && better > 1.2 * scale ? detectAt(picture, better) : cores;
  };
}
