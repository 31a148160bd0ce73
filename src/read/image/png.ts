import { inflateSync } from 'node:zlib';
import type { Bitmap } from '../../model/page.js';
import { type Frame, viewOf } from './frame.js';
import { readExif } from './tags.js';

const SIGNATURE_BYTES = 8;
const HEADER_BYTES = 13;
const METRES_AN_INCH = 0.0254;
/** Four 16-bit samples, and a filter byte at worst. */
const MOST_BYTES_A_PIXEL = 9;

interface Chunk {
  type: string;
  body: Uint8Array;
  end: number;
}

function readChunks(bytes: Uint8Array): Chunk[] {
  const chunks: Chunk[] = [];
  const view = viewOf(bytes);
  for (let at = SIGNATURE_BYTES; at + 12 <= bytes.length && chunks.at(-1)?.type !== 'IEND'; ) {
    const end = at + 12 + view.getUint32(at);
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    chunks.push({ type, body: bytes.subarray(at + 8, end - 4), end });
    at = end;
  }
  return chunks;
}

async function decodePng(bytes: Uint8Array, chunks: Chunk[], pixels: number): Promise<Bitmap> {
  const last = chunks[chunks.length - 1];
  if (last.type !== 'IEND') throw new Error('it is cut short');
  // The decoder inflates an interlaced picture without bound, so see first that it is no larger than it claims.
  if (chunks[0].body[HEADER_BYTES - 1]) {
    const packed = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ body }) => body));
    inflateSync(packed, { maxOutputLength: pixels * MOST_BYTES_A_PIXEL });
  }
  const { PNG } = await import('pngjs');
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes.buffer, bytes.byteOffset, last.end));
  return { width, height, data };
}

export function pngFrames(bytes: Uint8Array): Frame[] {
  const chunks = readChunks(bytes);
  const bodiesOf = (wanted: string): Uint8Array[] =>
    chunks.filter(({ type }) => type === wanted).map(({ body }) => body);
  const [headers, [physical], [exif]] = ['IHDR', 'pHYs', 'eXIf'].map(bodiesOf);
  if (headers.length !== 1 || headers[0].length !== HEADER_BYTES) return [];
  const [width, height] = [0, 4].map((at) => viewOf(headers[0]).getUint32(at));
  const frame: Frame = {
    width,
    height,
    ...(exif && readExif(exif)),
    decode: () => decodePng(bytes, chunks, width * height),
  };
  if (physical?.[8] === 1) {
    frame.resolution = [viewOf(physical).getUint32(0) * METRES_AN_INCH, viewOf(physical).getUint32(4) * METRES_AN_INCH];
  }
  return [frame];
}
