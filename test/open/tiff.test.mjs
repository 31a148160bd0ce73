import jpeg from 'jpeg-js';
import { expect, test } from 'vitest';
import { Tag } from '../../src/read/image/tags.js';
import { tiffFrames } from '../../src/read/image/tiff.js';

const DATA_START = 8;

/** A big-endian TIFF whose `data` begins at DATA_START. All its values are stored in four bytes. */
function tiff(data, fields) {
  const entries = Object.entries(fields).map(([name, values]) => [Tag[name], [values].flat()]);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const directoryAt = DATA_START + data.length;
  let extraAt = directoryAt + 2 + 12 * entries.length + 4;
  const listed = entries.map(([tag, values]) => {
    const entry = longs(tag * 0x10000 + 4, values.length, values.length > 1 ? extraAt : values[0]);
    if (values.length > 1) extraAt += 4 * values.length;
    return entry;
  });
  const extra = entries.flatMap(([, values]) => (values.length > 1 ? values : []));
  return Buffer.concat([
    Buffer.from('MM\0*'),
    longs(directoryAt),
    data,
    Buffer.of(0, entries.length),
    ...listed,
    longs(0, ...extra),
  ]);
}

const pixelsOf = async (bytes) => [...(await tiffFrames(bytes, () => {})[0].decode()).data];
const grey = (...levels) => levels.flatMap((level) => [level, level, level, 255]);

test.each([
  ['4 bits, white as zero', [0x0f], { bitsPerSample: 4, photometric: 0 }, grey(255, 0)],
  [
    '16 bits as differences',
    [0x10, 0x10, 0x20, 0x20],
    { bitsPerSample: 16, photometric: 1, predictor: 2 },
    grey(16, 48),
  ],
  ['PackBits', [0xff, 9], { bitsPerSample: 8, photometric: 1, compression: 32773 }, grey(9, 9)],
  [
    'RGB with alpha',
    [1, 2, 3, 4, 5, 6, 7, 8],
    { bitsPerSample: 8, photometric: 2, samplesPerPixel: 4 },
    [1, 2, 3, 4, 5, 6, 7, 8],
  ],
])('two pixels in %s', async (_, data, fields, expected) => {
  const bytes = tiff(Buffer.from(data), {
    width: 2,
    height: 1,
    stripOffsets: DATA_START,
    stripByteCounts: data.length,
    ...fields,
  });
  expect(await pixelsOf(bytes)).toEqual(expected);
});

test('old-style JPEG is read from a whole file, or from its bare tables', async () => {
  const size = { width: 16, height: 8 };
  const { data } = jpeg.encode({ ...size, data: Buffer.from(Array.from({ length: 512 }, (_, i) => i % 251)) }, 90);
  const bodyOf = (marker) => data.indexOf(Buffer.of(0xff, marker)) + 4;
  // The encoder writes its tables one after another, each after a byte that names it.
  const [luma, chroma] = [1, 66].map((offset) => DATA_START + bodyOf(0xdb) + offset);
  const [lumaDc, lumaAc, chromaDc, chromaAc] = [1, 30, 209, 238].map((offset) => DATA_START + bodyOf(0xc4) + offset);
  const scanAt = bodyOf(0xda) + 10;
  const common = {
    ...size,
    compression: 6,
    photometric: 6,
    bitsPerSample: 8,
    samplesPerPixel: 3,
    stripOffsets: DATA_START + scanAt,
    stripByteCounts: data.length - scanAt,
  };
  const tables = {
    oldJpegQuantization: [luma, chroma, chroma],
    oldJpegDcTables: [lumaDc, chromaDc, chromaDc],
    oldJpegAcTables: [lumaAc, chromaAc, chromaAc],
    chromaSubsampling: [1, 1],
  };
  for (const fields of [{ oldJpegOffset: DATA_START }, tables]) {
    expect(await pixelsOf(tiff(data, { ...common, ...fields }))).toEqual([...jpeg.decode(data).data]);
  }
});
