import { DocstitchError } from '../../model/errors.js';
import type { Bitmap } from '../../model/page.js';
import { type Frame, viewOf } from './frame.js';
import { CENTIMETRES_AN_INCH, readExif } from './tags.js';

const JFIF = 0xe0;
const EXIF = 0xe1;
/** Baseline, extended and progressive. */
const FRAME_HEADERS = [0xc0, 0xc1, 0xc2];
/** Lossless, hierarchical and arithmetic. */
const RARE_FRAME_HEADERS = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
/** The decoder holds 32-bit coefficients, samples and pixels for up to four components at once. */
const DECODER_BYTES_A_PIXEL = 32;

/** `isRgb` says that the three components are red, green and blue already. */
export async function decodeJpeg(bytes: Uint8Array, pixels: number, isRgb = false): Promise<Bitmap> {
  const { default: jpeg } = await import('jpeg-js');
  // Tied to the header's size, so that a second, larger frame cannot get past the pixel limit.
  const megapixels = pixels / 1e6 + 1;
  return jpeg.decode(bytes, {
    useTArray: true,
    ...(isRgb && { colorTransform: false }),
    maxResolutionInMP: megapixels,
    maxMemoryUsageInMB: megapixels * DECODER_BYTES_A_PIXEL,
  });
}

export function jpegFrames(bytes: Uint8Array): Frame[] {
  const view = viewOf(bytes);
  let resolution: Frame['resolution'];
  let exif: ReturnType<typeof readExif> = {};
  for (let at = 2; at + 16 <= bytes.length; ) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    const end = at + 2 + view.getUint16(at + 2);
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (marker === JFIF && name === 'JFIF' && bytes[at + 11] > 0) {
      const perInch = bytes[at + 11] === 2 ? CENTIMETRES_AN_INCH : 1;
      resolution = [view.getUint16(at + 12) * perInch, view.getUint16(at + 14) * perInch];
    } else if (marker === EXIF && name === 'Exif') {
      exif = readExif(bytes.subarray(at + 10, end));
    } else if (FRAME_HEADERS.includes(marker)) {
      const [height, width] = [view.getUint16(at + 5), view.getUint16(at + 7)];
      const decode = (): Promise<Bitmap> => decodeJpeg(bytes, width * height);
      return [{ width, height, ...exif, resolution: resolution ?? exif.resolution, decode }];
    } else if (RARE_FRAME_HEADERS.includes(marker)) {
      throw new DocstitchError('unsupported-format', 'lossless and arithmetic-coded JPEG pictures are not read');
    }
    at = end;
  }
  return [];
}
