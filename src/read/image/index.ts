// A picture as a file of pages that hold nothing but that picture. OCR does the rest.
import { DocstitchError } from '../../model/errors.js';
import type { Turn } from '../../model/geometry.js';
import { type Bitmap, emptyContent } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { asBuffer } from '../container/bytes.js';
import type { PagedFile, ReadContext } from '../reader.js';
import type { Frame } from './frame.js';
import { jpegFrames } from './jpeg.js';
import { pngFrames } from './png.js';
import { resize, turnImage } from './raster.js';
import { tiffFrames } from './tiff.js';

export interface PictureFile extends PagedFile {
  /** The scale at which `renderPage` gives the picture's own pixels. */
  pixelsAPoint(number: number): number;
  /** As `renderPage`, but quick for a large JPEG that is wanted small. Its pixels may differ a little. */
  previewPage(number: number, scale: number): Promise<Bitmap>;
}

const MAX_PIXELS = 100_000_000;
/** A smaller JPEG is decoded sooner than PDFium starts. */
const LEAST_PIXELS_PREVIEWED = 1_000_000;
const POINTS_AN_INCH = 72;
/** Cameras and screens state 72 or 96 pixels an inch whatever they show. */
const SCREEN_RESOLUTION = 96;
const LEAST_SCANNER_RESOLUTION = 99;
const MOST_SCANNER_RESOLUTION = 2400;
const A4_WIDTH_INCHES = 8.27;

const FRAMES: Record<string, (bytes: Uint8Array, warn: Warn) => Frame[]> = {
  png: pngFrames,
  jpeg: jpegFrames,
  tiff: tiffFrames,
};

/** For orientations 1 to 8: the turn that sets the picture upright, and whether to mirror it first. */
const ORIENTATIONS: [Turn, boolean][] = [
  [0, false],
  [0, true],
  [2, false],
  [2, true],
  [3, true],
  [1, false],
  [1, true],
  [3, false],
];

const orientationOf = (frame: Frame): [Turn, boolean] => ORIENTATIONS[(frame.orientation ?? 1) - 1] ?? ORIENTATIONS[0];

/** A scanner's stated resolution is believed. Any other picture is taken to be at most as wide as A4. */
function resolutionOf({ width, height, resolution }: Frame): [number, number] {
  const [least, most] = [Math.min(...(resolution ?? [0])), Math.max(...(resolution ?? [0]))];
  const scanned = most >= LEAST_SCANNER_RESOLUTION && most <= MOST_SCANNER_RESOLUTION && 3 * least >= most;
  if (resolution && scanned) return resolution;
  const assumed = Math.max(SCREEN_RESOLUTION, Math.min(width, height) / A4_WIDTH_INCHES);
  return [assumed, assumed];
}

function sizeInPoints(frame: Frame): { width: number; height: number } {
  const [across, down] = resolutionOf(frame);
  const [width, height] = [(frame.width / across) * POINTS_AN_INCH, (frame.height / down) * POINTS_AN_INCH];
  return orientationOf(frame)[0] % 2 ? { width: height, height: width } : { width, height };
}

function checkSize({ width, height }: Frame): void {
  if (!(width >= 1 && height >= 1)) throw new DocstitchError('damaged-file', 'the picture has no width or height');
  if (width * height > MAX_PIXELS) {
    const limit = `the limit is ${MAX_PIXELS / 1e6} million`;
    throw new DocstitchError('limit-exceeded', `the picture has ${width} × ${height} pixels; ${limit}`);
  }
}

async function decodeUpright(frame: Frame, format: string): Promise<Bitmap> {
  checkSize(frame);
  try {
    return turnImage(await frame.decode(), ...orientationOf(frame));
  } catch (cause) {
    if (cause instanceof DocstitchError) throw cause;
    // A decoder that trips over its input has no cause to name.
    const detail = cause instanceof Error && cause.name === 'Error' ? ` (${cause.message})` : '';
    throw new DocstitchError('damaged-file', `the ${format.toUpperCase()} picture is damaged${detail}`, { cause });
  }
}

export const readImage = async (bytes: Uint8Array, { format, warn }: ReadContext): Promise<PictureFile> => {
  const frames = FRAMES[format](bytes, warn);
  if (frames.length === 0) {
    throw new DocstitchError(
      'damaged-file',
      `the ${format.toUpperCase()} picture is cut short, or its header is damaged`,
    );
  }
  const renderPage = async (number: number, scale: number): Promise<Bitmap> => {
    const { width, height } = sizeInPoints(frames[number - 1]);
    return resize(await decodeUpright(frames[number - 1], format), width * scale, height * scale);
  };
  return {
    metadata: { format },
    outline: [],
    pageCount: frames.length,
    async readPage(number) {
      checkSize(frames[number - 1]);
      const { width, height } = sizeInPoints(frames[number - 1]);
      const images = [{ x0: 0, y0: 0, x1: width, y1: height }];
      return { number, kind: 'page', width, height, content: { ...emptyContent(), images } };
    },
    renderPage,
    async previewPage(number, scale) {
      const frame = frames[number - 1];
      if (format !== 'jpeg' || frame.width * frame.height < LEAST_PIXELS_PREVIEWED) return renderPage(number, scale);
      const [across, down] = resolutionOf(frame).map((pixels) => (scale * POINTS_AN_INCH) / pixels);
      const { previewOfJpeg } = await import('./jpeg-preview.js');
      const preview = await previewOfJpeg(asBuffer(bytes), frame.width * across, frame.height * down);
      return turnImage(preview, ...orientationOf(frame));
    },
    pixelsAPoint: (number) => Math.max(...resolutionOf(frames[number - 1])) / POINTS_AN_INCH,
    close() {},
  };
};
