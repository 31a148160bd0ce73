import type { Box } from '../../model/geometry.js';
import type { Bitmap } from '../../model/page.js';

const CHANNELS = 4;
/** Each row against the one above, in place of trying five filters; and zlib's usual strategy, which suits text. */
const PNG_OPTIONS = { filterType: 2, deflateLevel: 6, deflateStrategy: 0 };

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

export async function encodePng({ width, height, data }: Bitmap): Promise<Uint8Array> {
  const { PNG } = await import('pngjs');
  const pixels = Buffer.from(data.buffer, data.byteOffset, data.length);
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data: pixels }), PNG_OPTIONS);
}
