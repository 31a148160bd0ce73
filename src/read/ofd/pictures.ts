// A picture of an OFD file as a PDF's image, for rendering.
import { warnInto } from '../../model/warnings.js';
import { startsWith } from '../container/bytes.js';
import type { Frame } from '../image/frame.js';
import { pngFrames } from '../image/png.js';
import { tiffFrames } from '../image/tiff.js';

const MOST_PIXELS = 100_000_000;
const JPEG_FRAME_MARKERS = [0xc0, 0xc1, 0xc2];
const JPEG_COLOR_SPACES: Record<number, string> = { 1: 'DeviceGray', 4: 'DeviceCMYK' };
const JBIG2_PAGE_SEGMENT = 48;

export interface PdfImage {
  /** The entries of its dictionary. */
  entries: string;
  data: Uint8Array;
  mask?: PdfImage;
}

const entriesOf = (width: number, height: number, colorSpace: string, bits = 8): string =>
  `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/${colorSpace}/BitsPerComponent ${bits}`;

export function jpegImage(data: Buffer): PdfImage | undefined {
  for (let at = 2; at + 10 < data.length; at += 2 + data.readUInt16BE(at + 2)) {
    if (!JPEG_FRAME_MARKERS.includes(data[at + 1])) continue;
    const colorSpace = JPEG_COLOR_SPACES[data[at + 9]] ?? 'DeviceRGB';
    return {
      entries: `${entriesOf(data.readUInt16BE(at + 7), data.readUInt16BE(at + 5), colorSpace)}/Filter/DCTDecode`,
      data,
    };
  }
  return undefined;
}

/** A PDF takes the segments of a sequential JBIG2 file as they are. The size is in the first that describes a page. */
function jbig2Image(file: Buffer): PdfImage | undefined {
  const data = file.subarray(file[8] & 2 ? 9 : 13);
  for (let at = 0; file[8] & 1 && at + 32 < data.length; ) {
    const flags = data[at + 4];
    // Early segments refer to others by one byte each.
    const start = at + 6 + (data[at + 5] >> 5) + (flags & 0x40 ? 4 : 1) + 4;
    if ((flags & 0x3f) === JBIG2_PAGE_SEGMENT) {
      const entries = entriesOf(data.readUInt32BE(start), data.readUInt32BE(start + 4), 'DeviceGray', 1);
      return { entries: `${entries}/Filter/JBIG2Decode`, data };
    }
    at = start + data.readUInt32BE(start - 4);
  }
  return undefined;
}

async function decodedImage(frame: Frame | undefined): Promise<PdfImage | undefined> {
  if (!frame || frame.width * frame.height > MOST_PIXELS) return undefined;
  const { width, height, data: pixels } = await frame.decode();
  const [colors, alpha] = [new Uint8Array(3 * width * height), new Uint8Array(width * height)];
  for (let i = 0; i < alpha.length; i++) {
    for (let channel = 0; channel < 3; channel++) colors[3 * i + channel] = pixels[4 * i + channel];
    alpha[i] = pixels[4 * i + 3];
  }
  const mask = alpha.some((value) => value < 255)
    ? { entries: entriesOf(width, height, 'DeviceGray'), data: alpha }
    : undefined;
  return { entries: entriesOf(width, height, 'DeviceRGB'), data: colors, mask };
}

/** Nothing if it is damaged, or is no JPEG, PNG, TIFF or JBIG2. */
export async function pdfImageOf(bytes: Buffer): Promise<PdfImage | undefined> {
  try {
    if (startsWith(bytes, '\xff\xd8')) return jpegImage(bytes);
    if (startsWith(bytes, '\x97JB2')) return jbig2Image(bytes);
    if (startsWith(bytes, '\x89PNG')) return await decodedImage(pngFrames(bytes)[0]);
    if (startsWith(bytes, 'II') || startsWith(bytes, 'MM'))
      return await decodedImage(tiffFrames(bytes, warnInto([]))[0]);
  } catch {
    // The page is drawn without it.
  }
  return undefined;
}
