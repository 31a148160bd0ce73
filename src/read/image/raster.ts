// Grey pictures, and the geometry done on them.
import type { Turn } from '../../model/geometry.js';
import type { Bitmap } from '../../model/page.js';

/** Pixels row by row, one byte each, from 0 for black to 255 for white. */
export interface GrayImage {
  width: number;
  height: number;
  data: Uint8Array;
}

export const WHITE = 255;

export const blankImage = (width: number, height: number, level = WHITE): GrayImage => ({
  width,
  height,
  data: new Uint8Array(width * height).fill(level),
});

/** What is transparent becomes white paper. */
export function toGray({ width, height, data }: Bitmap): GrayImage {
  const gray = new Uint8Array(width * height);
  for (let i = 0, at = 0; i < gray.length; i++, at += 4) {
    const level = (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2]) >> 8;
    const alpha = data[at + 3];
    gray[i] = alpha === 255 ? level : WHITE - ((WHITE - level) * alpha) / 255;
  }
  return { width, height, data: gray };
}

/** The image with white margins at each side, and above and below. */
export function padded(image: GrayImage, side: number, top: number, bottom = top): GrayImage {
  const whole = blankImage(image.width + 2 * side, image.height + top + bottom);
  for (let y = 0; y < image.height; y++) {
    whole.data.set(image.data.subarray(y * image.width, (y + 1) * image.width), (y + top) * whole.width + side);
  }
  return whole;
}

const channelsOf = ({ width, height, data }: GrayImage | Bitmap): number => data.length / (width * height);

/** A grey image or a bitmap, mirrored from left to right if asked, and then turned clockwise. */
export function turnImage(image: GrayImage | Bitmap, turn: Turn, mirrored = false): GrayImage | Bitmap {
  if (turn === 0 && !mirrored) return image;
  const { width, height, data } = image;
  // Where the first pixel goes, and how far one step right and one step down move it.
  const [first, right, down] = [
    [0, 1, width],
    [height - 1, height, -1],
    [width * height - 1, -1, -width],
    [(width - 1) * height, -height, 1],
  ][turn];
  const [start, step] = mirrored ? [first + (width - 1) * right, -right] : [first, right];
  const turned = new Uint8Array(data.length);
  const [from, to] =
    channelsOf(image) === 1
      ? [data, turned]
      : [new Uint32Array(new Uint8Array(data).buffer), new Uint32Array(turned.buffer)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) to[start + x * step + y * down] = from[y * width + x];
  }
  return turn % 2 ? { width: height, height: width, data: turned } : { width, height, data: turned };
}

/** The Catmull-Rom kernel, which keeps thin strokes sharper than a linear one does. */
function cubic(distance: number): number {
  const d = Math.abs(distance);
  if (d < 1) return (1.5 * d - 2.5) * d * d + 1;
  return d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
}

/** Stretches or shrinks each row to `length` pixels and writes it as a column, so that two calls resize both ways. */
function resampleRows(image: GrayImage | Bitmap, length: number): GrayImage | Bitmap {
  const { width, height, data } = image;
  const channels = channelsOf(image);
  const step = width / length;
  const spread = Math.max(1, step);
  const taps = Math.ceil(4 * spread);
  const offsets = new Int32Array(length * taps);
  const weights = new Float32Array(length * taps);
  for (let x = 0; x < length; x++) {
    const centre = (x + 0.5) * step - 0.5;
    const first = Math.floor(centre - 2 * spread) + 1;
    let total = 0;
    for (let t = 0; t < taps; t++) total += cubic((first + t - centre) / spread);
    for (let t = 0; t < taps; t++) {
      offsets[x * taps + t] = Math.min(width - 1, Math.max(0, first + t)) * channels;
      weights[x * taps + t] = cubic((first + t - centre) / spread) / total;
    }
  }
  const result = new Uint8ClampedArray(length * height * channels);
  for (let y = 0; y < height; y++) {
    for (let c = 0; c < channels; c++) {
      const row = y * width * channels + c;
      for (let x = 0, k = 0; x < length; x++) {
        let sum = 0;
        for (let t = 0; t < taps; t++, k++) sum += weights[k] * data[row + offsets[k]];
        result[(x * height + y) * channels + c] = sum;
      }
    }
  }
  return { width: height, height: length, data: new Uint8Array(result.buffer) };
}

/** A grey image or a bitmap at another size, rounded to whole pixels. */
export function resize(image: GrayImage | Bitmap, width: number, height: number): GrayImage | Bitmap {
  const [columns, rows] = [Math.max(1, Math.round(width)), Math.max(1, Math.round(height))];
  if (columns === image.width && rows === image.height) return image;
  return resampleRows(resampleRows(image, columns), rows);
}

const PHASES = 32;
const PHASE_WEIGHTS = Float32Array.from({ length: 4 * PHASES }, (_, i) => cubic((i % 4) - 1 - (i >> 2) / PHASES));

/** The image turned anticlockwise about its middle, by radians, on a white sheet that is large enough for it. */
export function rotate(image: GrayImage, angle: number): GrayImage {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const width = Math.ceil(image.width * cos + image.height * Math.abs(sin));
  const height = Math.ceil(image.height * cos + image.width * Math.abs(sin));
  const { data, width: stride, height: rows } = padded(image, 3, 3);
  const result = new Uint8ClampedArray(width * height).fill(WHITE);
  const w = PHASE_WEIGHTS;
  for (let y = 0; y < height; y++) {
    let u = (stride - 1 - (width - 1) * cos) / 2 - (y - (height - 1) / 2) * sin;
    let v = (rows - 1 - (width - 1) * sin) / 2 + (y - (height - 1) / 2) * cos;
    for (let x = 0; x < width; x++, u += cos, v += sin) {
      if (u < 1 || v < 1 || u >= stride - 2 || v >= rows - 2) continue;
      const nearest = (v | 0) * stride + (u | 0);
      if ((data[nearest] & data[nearest + 1] & data[nearest + stride] & data[nearest + stride + 1]) === WHITE) continue;
      const i = (((u - (u | 0)) * PHASES) | 0) * 4;
      const j = (((v - (v | 0)) * PHASES) | 0) * 4;
      let sum = 0;
      for (let t = 0, at = nearest - stride - 1; t < 4; t++, at += stride) {
        sum +=
          w[j + t] * (w[i] * data[at] + w[i + 1] * data[at + 1] + w[i + 2] * data[at + 2] + w[i + 3] * data[at + 3]);
      }
      result[y * width + x] = sum;
    }
  }
  return { width, height, data: new Uint8Array(result.buffer) };
}
