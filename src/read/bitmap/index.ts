import type { Box, Turn } from '../../model/geometry.js';
import type { Bitmap } from '../../model/page.js';

const CHANNELS = 4;

/** Turned clockwise. A rendered page, given its page's `turn`, matches the page's boxes. */
export function turnBitmap(bitmap: Bitmap, turn: Turn): Bitmap {
  if (turn === 0) return bitmap;
  const { width, height } = bitmap;
  const from = new Uint32Array(new Uint8Array(bitmap.data).buffer);
  const to = new Uint32Array(from.length);
  // Where the first pixel goes, and how far one step right and one step down move it.
  const [first, right, down] = [
    [height - 1, height, -1],
    [width * height - 1, -1, -width],
    [(width - 1) * height, -height, 1],
  ][turn - 1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) to[first + x * right + y * down] = from[y * width + x];
  }
  const data = new Uint8Array(to.buffer);
  return turn === 2 ? { width, height, data } : { width: height, height: width, data };
}

/** The part under `box`, at least one pixel. `scale` is pixels for each unit of the box. */
export function cropBitmap(bitmap: Bitmap, box: Box, scale = 1): Bitmap {
  const left = Math.min(Math.max(Math.floor(box.x0 * scale), 0), bitmap.width - 1);
  const top = Math.min(Math.max(Math.floor(box.y0 * scale), 0), bitmap.height - 1);
  const width = Math.max(Math.min(Math.ceil(box.x1 * scale), bitmap.width) - left, 1);
  const height = Math.max(Math.min(Math.ceil(box.y1 * scale), bitmap.height) - top, 1);
  const data = new Uint8Array(width * height * CHANNELS);
  for (let y = 0; y < height; y++) {
    const start = ((top + y) * bitmap.width + left) * CHANNELS;
    data.set(bitmap.data.subarray(start, start + width * CHANNELS), y * width * CHANNELS);
  }
  return { width, height, data };
}

export async function encodePng(bitmap: Bitmap): Promise<Uint8Array> {
  const { encode } = await import('fast-png');
  return encode(bitmap);
}
