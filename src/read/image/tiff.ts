import { inflateSync } from 'node:zlib';
import type { IFD } from 'utif2';
import { DocstitchError } from '../../model/errors.js';
import type { Bitmap } from '../../model/page.js';
import type { Warn } from '../../model/warnings.js';
import { decodeFax } from './fax.js';
import type { Frame } from './frame.js';
import { decodeLzw } from './lzw.js';
import { type Directory, placementOf, readDirectories, Tag } from './tags.js';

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
const BYTE_ORDER_BYTES = 2;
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

/** A strip or tile without its compression; undefined for the kinds that are left to the decoder. */
function unpack(packed: Uint8Array, { values }: Directory, width: number, rows: number): Uint8Array | undefined {
  const [[compression], [samples = 1], [bits = 1]] = [Tag.compression, Tag.samplesPerPixel, Tag.bitsPerSample].map(
    values,
  );
  const rowBytes = Math.ceil((width * samples * bits) / 8);
  if (compression === LZW) return decodeLzw(packed, rowBytes * rows);
  if (DEFLATE_COMPRESSIONS.includes(compression)) {
    // Some writers fill the last strip up to the height of the others.
    const [fullRows = rows] = values(Tag.rowsPerStrip);
    return inflateSync(packed, { maxOutputLength: rowBytes * Math.max(rows, Math.min(fullRows, MAX_TILE_SIDE)) });
  }
  if (!FAX_COMPRESSIONS.includes(compression)) return undefined;
  const twoDimensional = (values(Tag.faxOptions)[0] & 1) === 1;
  return decodeFax(packed, { width, rows, compression, twoDimensional, lowBitFirst: values(Tag.fillOrder)[0] === 2 });
}

/** Decodes strips and tiles one by one, each as a picture of its own: the decoder prints to stdout if it sees tiles. */
async function decodeTiff(file: ArrayBuffer, directory: Directory, width: number, height: number): Promise<Bitmap> {
  checkSupported(directory);
  const { default: utif } = await import('utif2');
  const { tags, values } = directory;
  const bytes = new Uint8Array(file);
  const tiled = tags.includes(Tag.tileWidth);
  const partWidth = tiled ? Math.min(values(Tag.tileWidth)[0], MAX_TILE_SIDE) : width;
  const partHeight = Math.min(values(tiled ? Tag.tileLength : Tag.rowsPerStrip)[0] ?? height, height);
  const offsets = values(tiled ? Tag.tileOffsets : Tag.stripOffsets);
  const lengths = values(tiled ? Tag.tileByteCounts : Tag.stripByteCounts);
  const shared = Object.fromEntries(
    tags.filter((tag) => !TILE_TAGS.includes(tag)).map((tag) => [`t${tag}`, values(tag)]),
  );
  if (!(partWidth >= 1 && partHeight >= 1)) throw new Error('its strips have no size');

  if (Math.ceil(width / partWidth) * Math.ceil(height / partHeight) > offsets.length)
    throw new Error('strips are missing');
  const data = new Uint8Array(width * height * 4);
  for (let top = 0, i = 0; top < height; top += partHeight) {
    for (let left = 0; left < width; left += partWidth, i++) {
      if (!(offsets[i] + lengths[i] <= file.byteLength)) throw new Error('it is cut short');
      const rows = tiled ? partHeight : Math.min(partHeight, height - top);
      const packed = bytes.subarray(offsets[i], offsets[i] + lengths[i]);
      const plain = unpack(packed, directory, partWidth, rows);
      const part = {
        ...shared,
        [`t${Tag.width}`]: [partWidth],
        [`t${Tag.height}`]: [rows],
        [`t${Tag.rowsPerStrip}`]: [rows],
        [`t${Tag.stripOffsets}`]: [plain ? BYTE_ORDER_BYTES : offsets[i]],
        [`t${Tag.stripByteCounts}`]: [(plain ?? packed).length],
        ...(plain && { [`t${Tag.compression}`]: [1] }),
      } as IFD;
      utif.decodeImage(
        plain ? new Uint8Array(Buffer.concat([bytes.subarray(0, BYTE_ORDER_BYTES), plain])).buffer : file,
        part,
      );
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
  if (!whole) warn('tiff-cut-short', { pages: directories.length });
  const file = new Uint8Array(bytes).buffer;
  return directories
    .filter(({ values }, index) => index === 0 || !(values(Tag.subfileType)[0] & NOT_A_PAGE))
    .map((directory) => {
      const [[width = 0], [height = 0]] = [Tag.width, Tag.height].map(directory.values);
      return { width, height, ...placementOf(directory), decode: () => decodeTiff(file, directory, width, height) };
    });
}
