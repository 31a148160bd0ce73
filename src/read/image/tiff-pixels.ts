// Turns the samples of a TIFF strip, once unpacked, into RGBA pixels.
import { type Directory, Tag } from './tags.js';

export const PHOTOMETRIC = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, cmyk: 5, yCbCr: 6 };
const HORIZONTAL_DIFFERENCING = 2;

export interface SampleFormat {
  photometric: number;
  samples: number;
  bits: number;
  isLittleEndian: boolean;
  /** Whether each sample is stored as its difference from the one to its left. */
  isDifferenced: boolean;
  hasAlpha: boolean;
  /** All the reds, then the greens, then the blues, in 16 bits. */
  palette: number[];
}

export function sampleFormatOf({ values }: Directory, isLittleEndian: boolean): SampleFormat {
  const [[samples = 1], [bits = 1]] = [Tag.samplesPerPixel, Tag.bitsPerSample].map(values);
  const [photometric = samples < 3 ? PHOTOMETRIC.whiteIsZero : PHOTOMETRIC.rgb] = values(Tag.photometric);
  return {
    photometric,
    samples,
    bits,
    isLittleEndian,
    isDifferenced: values(Tag.predictor)[0] === HORIZONTAL_DIFFERENCING,
    hasAlpha: samples > (photometric === PHOTOMETRIC.rgb ? 3 : 1) && values(Tag.extraSamples)[0] !== 0,
    palette: values(Tag.colorMap),
  };
}

export const bytesInRow = ({ samples, bits }: SampleFormat, width: number): number =>
  Math.ceil((width * samples * bits) / 8);

function readSamples(bytes: Uint8Array, format: SampleFormat, row: Uint16Array): void {
  const { bits, samples, isLittleEndian } = format;
  const largest = 2 ** bits - 1;
  const high = Number(isLittleEndian);
  for (let i = 0; i < row.length; i++) {
    if (bits === 16) row[i] = (bytes[2 * i + high] << 8) | bytes[2 * i + 1 - high];
    else row[i] = (bytes[(i * bits) >> 3] >> (8 - bits - ((i * bits) & 7))) & largest;
  }
  if (format.isDifferenced) for (let i = samples; i < row.length; i++) row[i] = (row[i] + row[i - samples]) & largest;
}

export function pixelsOf(bytes: Uint8Array, format: SampleFormat, width: number, rows: number): Uint8Array {
  const { photometric, samples, bits, palette, hasAlpha } = format;
  const pixels = new Uint8Array(width * rows * 4);
  const row = new Uint16Array(width * samples);
  const count = 2 ** bits;
  const scale = 255 / (count - 1);
  const channels = photometric === PHOTOMETRIC.rgb ? 3 : 1;
  for (let y = 0, out = 0; y < rows; y++) {
    readSamples(bytes.subarray(y * bytesInRow(format, width)), format, row);
    for (let at = 0; at < row.length; at += samples) {
      for (let channel = 0; channel < 3; channel++) {
        const sample = row[channels === 3 ? at + channel : at];
        if (photometric === PHOTOMETRIC.palette) pixels[out++] = palette[channel * count + sample] >> 8;
        else pixels[out++] = photometric === PHOTOMETRIC.whiteIsZero ? 255 - sample * scale : sample * scale;
      }
      pixels[out++] = hasAlpha ? row[at + channels] * scale : 255;
    }
  }
  return pixels;
}
