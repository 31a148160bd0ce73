import { inflateSync } from 'node:zlib';
import type { IFD } from 'utif2';
import { DocstitchError } from '../../model/errors.js';
import type { Bitmap } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import type { Frame } from './frame.js';
import { type Directory, placementOf, readDirectories, Tag } from './tags.js';

const MAX_PAGES = 10_000;
const BIG_TIFF = 43;
/** Bits of the subfile type that mark a thumbnail or a mask. */
const NOT_A_PAGE = 0b101;
const JPEG_COMPRESSIONS = [6, 7];
const DEFLATE_COMPRESSIONS = [8, 32946];
/** None, CCITT (three kinds), LZW and PackBits, and the above. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 32773, ...JPEG_COMPRESSIONS, ...DEFLATE_COMPRESSIONS];
/** White is zero, black is zero, RGB and palette. */
const COLOUR_SPACES = [0, 1, 2, 3];
const MAX_BITS_A_PIXEL = 64;
const MAX_TILE_SIDE = 8192;
const TILE_TAGS: number[] = [Tag.tileWidth, Tag.tileLength, Tag.tileOffsets, Tag.tileByteCounts];

/** The decoder gives a black page for what it does not know, so that is refused here. */
function checkSupported({ values }: Directory): void {
  const [[compression = 1], [colours = 0], [samples = 1], [bits = 1], [planar]] = [
    Tag.compression,
    Tag.photometric,
    Tag.samplesPerPixel,
    Tag.bitsPerSample,
    Tag.planarConfiguration,
  ].map(values);
  const refuse = (what: string): never => {
    throw new DocstitchError('unsupported-format', `TIFF pictures with ${what} are not read; save it as PNG`);
  };
  if (!COMPRESSIONS.includes(compression)) refuse(`compression ${compression}`);
  if (!COLOUR_SPACES.includes(colours) && !(colours === 6 && JPEG_COMPRESSIONS.includes(compression))) {
    refuse(colours === 5 ? 'CMYK colours' : `colour space ${colours}`);
  }
  if (planar === 2 && samples > 1) refuse('separate colour planes');
  if (samples * bits > MAX_BITS_A_PIXEL) refuse(`${samples * bits} bits a pixel`);
}

/** Decodes strips and tiles one by one, each as a picture of its own: the decoder prints to stdout if it sees tiles. */
async function decodeTiff(file: ArrayBuffer, directory: Directory, width: number, height: number): Promise<Bitmap> {
  checkSupported(directory);
  const { default: utif } = await import('utif2');
  const { tags, values } = directory;
  const tiled = tags.includes(Tag.tileWidth);
  const partWidth = tiled ? Math.min(values(Tag.tileWidth)[0], MAX_TILE_SIDE) : width;
  const partHeight = Math.min(values(tiled ? Tag.tileLength : Tag.rowsPerStrip)[0] ?? height, height);
  const offsets = values(tiled ? Tag.tileOffsets : Tag.stripOffsets);
  const lengths = values(tiled ? Tag.tileByteCounts : Tag.stripByteCounts);
  const shared = Object.fromEntries(
    tags.filter((tag) => !TILE_TAGS.includes(tag)).map((tag) => [`t${tag}`, values(tag)]),
  );
  if (!(partWidth >= 1 && partHeight >= 1)) throw new Error('its strips have no size');

  const data = new Uint8Array(width * height * 4);
  for (let top = 0, i = 0; top < height; top += partHeight) {
    for (let left = 0; left < width; left += partWidth, i++) {
      if (!(offsets[i] + lengths[i] <= file.byteLength)) throw new Error('it is cut short');
      if (DEFLATE_COMPRESSIONS.includes(values(Tag.compression)[0])) {
        // The decoder inflates without bound, so see first that the part is no larger than it claims.
        const maxOutputLength = (partWidth * Math.max(partHeight, 16) * MAX_BITS_A_PIXEL) / 8;
        inflateSync(new Uint8Array(file, offsets[i], lengths[i]), { maxOutputLength });
      }
      const rows = tiled ? partHeight : Math.min(partHeight, height - top);
      const part = {
        ...shared,
        [`t${Tag.width}`]: [partWidth],
        [`t${Tag.height}`]: [rows],
        [`t${Tag.rowsPerStrip}`]: [rows],
        [`t${Tag.stripOffsets}`]: [offsets[i]],
        [`t${Tag.stripByteCounts}`]: [lengths[i]],
      } as IFD;
      utif.decodeImage(file, part);
      const pixels = utif.toRGBA8(part);
      const rowBytes = Math.min(partWidth, width - left) * 4;
      for (let y = 0; y < Math.min(rows, height - top); y++) {
        data.set(pixels.subarray(y * partWidth * 4, y * partWidth * 4 + rowBytes), ((top + y) * width + left) * 4);
      }
    }
  }
  return { width, height, data };
}

export function tiffFrames(bytes: Uint8Array, warn: Warn): Frame[] {
  if (bytes[2] + bytes[3] === BIG_TIFF) throw new DocstitchError('unsupported-format', 'BigTIFF pictures are not read');
  const { directories, whole } = readDirectories(bytes, MAX_PAGES + 1);
  if (directories.length > MAX_PAGES) {
    throw new DocstitchError('limit-exceeded', `the TIFF file has more than ${MAX_PAGES} pages`);
  }
  if (!whole) warn('damaged-content', `the TIFF file breaks off after page ${directories.length}`);
  const file = new Uint8Array(bytes).buffer;
  return directories
    .filter(({ values }, index) => index === 0 || !(values(Tag.subfileType)[0] & NOT_A_PAGE))
    .map((directory) => {
      const [[width = 0], [height = 0]] = [Tag.width, Tag.height].map(directory.values);
      return { width, height, ...placementOf(directory), decode: () => decodeTiff(file, directory, width, height) };
    });
}
