// TIFF's directories of tags, which are also the form of EXIF.
import { type Frame, viewOf } from './frame.js';

export const Tag = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  fillOrder: 266,
  stripOffsets: 273,
  orientation: 274,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  stripByteCounts: 279,
  xResolution: 282,
  yResolution: 283,
  planarConfiguration: 284,
  faxOptions: 292,
  resolutionUnit: 296,
  predictor: 317,
  colorMap: 320,
  tileWidth: 322,
  tileLength: 323,
  tileOffsets: 324,
  tileByteCounts: 325,
  extraSamples: 338,
  jpegTables: 347,
  oldJpegOffset: 513,
  oldJpegLength: 514,
  oldJpegRestartInterval: 515,
  oldJpegQuantization: 519,
  oldJpegDcTables: 520,
  oldJpegAcTables: 521,
  chromaSubsampling: 530,
} as const;

export interface Directory {
  tags: number[];
  /** Empty if the tag is absent, or its values lie outside the file. */
  values(tag: number): number[];
}

const ENTRY_BYTES = 12;
/** By field type: byte, short, long, rational and undefined. Pixels depend on no other type. */
const VALUE_BYTES: Record<number, number> = { 1: 1, 3: 2, 4: 4, 5: 8, 7: 1 };
const MAX_VALUES = 1 << 20;
const MAX_TAGS = 512;

function readValues(view: DataView, entry: number, little: boolean): number[] {
  const size = VALUE_BYTES[view.getUint16(entry + 2, little)];
  const count = view.getUint32(entry + 4, little);
  const start = size * count <= 4 ? entry + 8 : view.getUint32(entry + 8, little);
  if (count > MAX_VALUES || start + size * count > view.byteLength) return [];
  return Array.from({ length: count }, (_, i) => {
    const at = start + i * size;
    if (size === 1) return view.getUint8(at);
    if (size === 2) return view.getUint16(at, little);
    return view.getUint32(at, little) / (size === 8 ? view.getUint32(at + 4, little) : 1);
  });
}

/** The chain of directories. It is not `whole` if it leaves the file or runs in a circle. */
export function readDirectories(bytes: Uint8Array, most: number): { directories: Directory[]; whole: boolean } {
  const view = viewOf(bytes);
  const little = bytes[0] === 0x49;
  const directories: Directory[] = [];
  const seen = new Set<number>();
  let at = bytes.length < 8 ? bytes.length : view.getUint32(4, little);
  while (at > 0 && at + 2 <= bytes.length && !seen.has(at) && directories.length < most) {
    seen.add(at);
    const count = view.getUint16(at, little);
    const end = at + 2 + count * ENTRY_BYTES;
    if (count > MAX_TAGS || end + 4 > bytes.length) break;
    const entries = new Map<number, number>();
    for (let entry = at + 2; entry < end; entry += ENTRY_BYTES) {
      if (view.getUint16(entry + 2, little) in VALUE_BYTES) entries.set(view.getUint16(entry, little), entry);
    }
    directories.push({
      tags: [...entries.keys()],
      values(tag) {
        const entry = entries.get(tag);
        return entry === undefined ? [] : readValues(view, entry, little);
      },
    });
    at = view.getUint32(end, little);
  }
  return { directories, whole: at === 0 };
}

const CENTIMETRE_UNIT = 3;
export const CENTIMETRES_AN_INCH = 2.54;

export function placementOf({ values }: Directory): Pick<Frame, 'resolution' | 'orientation'> {
  const perInch = values(Tag.resolutionUnit)[0] === CENTIMETRE_UNIT ? CENTIMETRES_AN_INCH : 1;
  const [[across], [down]] = [values(Tag.xResolution), values(Tag.yResolution)];
  return {
    orientation: values(Tag.orientation)[0],
    resolution: across > 0 && down > 0 ? [across * perInch, down * perInch] : undefined,
  };
}

export function readExif(bytes: Uint8Array): Pick<Frame, 'resolution' | 'orientation'> {
  const [first] = readDirectories(bytes, 1).directories;
  return first ? placementOf(first) : {};
}
