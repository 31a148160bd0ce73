import { inflateSync } from 'node:zlib';
import { DocstitchError } from '../../model/errors.js';
import type { Bitmap } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { decodeFax } from './fax.js';
import type { Frame } from './frame.js';
import { decodeJpeg } from './jpeg.js';
import { type Directory, placementOf, readDirectories, Tag } from './tags.js';
import { jpegOfStrip, wholeJpegOf } from './tiff-jpeg.js';
import { bytesInRow, PHOTOMETRIC, pixelsOf, type SampleFormat, sampleFormatOf } from './tiff-pixels.js';
import { decodeLzw, decodePackBits } from './unpack.js';

const MAX_PAGES = 10_000;
const BIG_TIFF = 43;
/** Bits of the subfile type that mark a thumbnail or a mask. */
const NOT_A_PAGE = 0b101;
const JPEG_COMPRESSIONS = [6, 7];
const DEFLATE_COMPRESSIONS = [8, 32946];
const FAX_COMPRESSIONS = [2, 3, 4];
const LZW = 5;
const PACK_BITS = 32773;
const COMPRESSIONS = [1, LZW, PACK_BITS, ...FAX_COMPRESSIONS, ...JPEG_COMPRESSIONS, ...DEFLATE_COMPRESSIONS];
const SAMPLE_BITS = [1, 2, 4, 8, 16];
/** White is zero, black is zero, RGB and palette. */
const COLOUR_SPACES = [0, 1, 2, 3];
const MAX_BITS_A_PIXEL = 64;
const MAX_TILE_SIDE = 8192;
/** The first letter of a file that has the low byte first. */
const LITTLE_ENDIAN = 0x49;

function checkSupported({ values }: Directory, { photometric, samples, bits }: SampleFormat): void {
  const [[compression = 1], [planar]] = [Tag.compression, Tag.planarConfiguration].map(values);
  const refuse = (what: string): never => {
    throw new DocstitchError('unsupported-format', `TIFF pictures with ${what} are not read; save it as PNG`);
  };
  if (!COMPRESSIONS.includes(compression)) refuse(`compression ${compression}`);
  if (
    !COLOUR_SPACES.includes(photometric) &&
    !(photometric === PHOTOMETRIC.yCbCr && JPEG_COMPRESSIONS.includes(compression))
  ) {
    refuse(photometric === PHOTOMETRIC.cmyk ? 'CMYK colours' : `colour space ${photometric}`);
  }
  if (planar === 2 && samples > 1) refuse('separate colour planes');
  if (!SAMPLE_BITS.includes(bits) || samples * bits > MAX_BITS_A_PIXEL) refuse(`${samples * bits} bits a pixel`);
}

/** A strip or tile without its compression. */
function unpack(packed: Uint8Array, { values }: Directory, rowBytes: number, width: number, rows: number): Uint8Array {
  const [compression] = values(Tag.compression);
  if (compression === LZW) return decodeLzw(packed, rowBytes * rows);
  if (compression === PACK_BITS) return decodePackBits(packed, rowBytes * rows);
  if (DEFLATE_COMPRESSIONS.includes(compression)) {
    // Some writers fill the last strip up to the height of the others.
    const [fullRows = rows] = values(Tag.rowsPerStrip);
    return inflateSync(packed, { maxOutputLength: rowBytes * Math.max(rows, Math.min(fullRows, MAX_TILE_SIDE)) });
  }
  if (!FAX_COMPRESSIONS.includes(compression)) return packed;
  const twoDimensional = (values(Tag.faxOptions)[0] & 1) === 1;
  return decodeFax(packed, { width, rows, compression, twoDimensional, lowBitFirst: values(Tag.fillOrder)[0] === 2 });
}

/** Copies as much of a strip or tile as fits into the picture. */
function paste(part: Bitmap, picture: Bitmap, left: number, top: number): void {
  const rowBytes = Math.min(part.width, picture.width - left) * 4;
  for (let y = 0; y < Math.min(part.height, picture.height - top); y++) {
    const start = y * part.width * 4;
    picture.data.set(part.data.subarray(start, start + rowBytes), ((top + y) * picture.width + left) * 4);
  }
}

async function decodeTiff(file: Uint8Array, directory: Directory, width: number, height: number): Promise<Bitmap> {
  const format = sampleFormatOf(directory, file[0] === LITTLE_ENDIAN);
  checkSupported(directory, format);
  const { tags, values } = directory;
  const picture = { width, height, data: new Uint8Array(width * height * 4) };
  const isJpeg = JPEG_COMPRESSIONS.includes(values(Tag.compression)[0]);
  const whole = isJpeg && wholeJpegOf(file, directory);
  if (whole) {
    paste(await decodeJpeg(whole, width * height), picture, 0, 0);
    return picture;
  }
  const tiled = tags.includes(Tag.tileWidth);
  const partWidth = tiled ? Math.min(values(Tag.tileWidth)[0], MAX_TILE_SIDE) : width;
  const partHeight = Math.min(values(tiled ? Tag.tileLength : Tag.rowsPerStrip)[0] ?? height, height);
  const offsets = values(tiled ? Tag.tileOffsets : Tag.stripOffsets);
  const lengths = values(tiled ? Tag.tileByteCounts : Tag.stripByteCounts);
  if (!(partWidth >= 1 && partHeight >= 1)) throw new Error('its strips have no size');
  if (Math.ceil(width / partWidth) * Math.ceil(height / partHeight) > offsets.length)
    throw new Error('strips are missing');

  const decodePart = async (packed: Uint8Array, rows: number): Promise<Bitmap> => {
    if (isJpeg) {
      const jpeg = jpegOfStrip(packed, file, directory, partWidth, rows);
      return decodeJpeg(jpeg, partWidth * partHeight, format.photometric === PHOTOMETRIC.rgb);
    }
    const samples = unpack(packed, directory, bytesInRow(format, partWidth), partWidth, rows);
    return { width: partWidth, height: rows, data: pixelsOf(samples, format, partWidth, rows) };
  };
  for (let top = 0, i = 0; top < height; top += partHeight) {
    for (let left = 0; left < width; left += partWidth, i++) {
      if (!(offsets[i] + lengths[i] <= file.length)) throw new Error('it is cut short');
      const rows = tiled ? partHeight : Math.min(partHeight, height - top);
      paste(await decodePart(file.subarray(offsets[i], offsets[i] + lengths[i]), rows), picture, left, top);
    }
  }
  return picture;
}

export function tiffFrames(bytes: Uint8Array, warn: Warn): Frame[] {
  if (bytes[2] + bytes[3] === BIG_TIFF) throw new DocstitchError('unsupported-format', 'BigTIFF pictures are not read');
  const { directories, whole } = readDirectories(bytes, MAX_PAGES + 1);
  if (directories.length > MAX_PAGES) {
    throw new DocstitchError('limit-exceeded', `the TIFF file has more than ${MAX_PAGES} pages`);
  }
  if (!whole) warn('tiff-cut-short', { pages: directories.length });
  return directories
    .filter(({ values }, index) => index === 0 || !(values(Tag.subfileType)[0] & NOT_A_PAGE))
    .map((directory) => {
      const [[width = 0], [height = 0]] = [Tag.width, Tag.height].map(directory.values);
      return { width, height, ...placementOf(directory), decode: () => decodeTiff(bytes, directory, width, height) };
    });
}
