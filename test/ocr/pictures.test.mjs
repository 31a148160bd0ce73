import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convert, DocstitchError } from '../../src/index.js';
import { readImage } from '../../src/read/image/index.js';
import { toGray, turnImage } from '../../src/read/image/raster.js';
import { MUTATIONS } from '../support/damage.mjs';
import { fixedEngine, fixture, grayFixture, jpegOf } from '../support/pictures.mjs';

const FORMATS = { png: 'png', jpg: 'jpeg', tif: 'tiff' };
const encodings = readdirSync(new URL('../fixtures/ocr/encodings', import.meta.url)).map((name) => `encodings/${name}`);
const word = grayFixture('encodings/grey.png');

const open = (bytes, name) => readImage(bytes, { format: FORMATS[name.slice(-3)], options: {}, warn() {} });

async function pixelsOf(bytes, name) {
  const file = await open(bytes, name);
  return toGray(await file.renderPage(1, file.pixelsAPoint(1)));
}

function expectAlike(actual, expected) {
  expect([actual.width, actual.height]).toEqual([expected.width, expected.height]);
  const difference = actual.data.reduce((sum, level, i) => sum + Math.abs(level - expected.data[i]), 0);
  expect(difference / actual.data.length).toBeLessThan(10);
}

describe('decoding', () => {
  test.each(encodings)('%s gives the same pixels', async (name) => {
    expectAlike(await pixelsOf(fixture(name), name), word);
  });

  // Each is how a camera held that way stores an upright scene, as the EXIF standard defines it.
  const { width, height } = word;
  test.each([
    [2, (x, y) => [width - 1 - x, y]],
    [3, (x, y) => [width - 1 - x, height - 1 - y]],
    [4, (x, y) => [x, height - 1 - y]],
    [5, (x, y) => [y, x]],
    [6, (x, y) => [width - 1 - y, x]],
    [7, (x, y) => [width - 1 - y, height - 1 - x]],
    [8, (x, y) => [y, height - 1 - x]],
  ])('EXIF orientation %i is undone', async (orientation, sceneAt) => {
    const stored = turnImage(word, orientation > 4 ? 1 : 0);
    const data = stored.data.map((_, i) => {
      const [x, y] = sceneAt(i % stored.width, Math.floor(i / stored.width));
      return word.data[y * width + x];
    });
    expectAlike(await pixelsOf(jpegOf({ ...stored, data }, orientation), 'jpg'), word);
  });

  test('a page has the size that its resolution gives', async () => {
    for (const name of ['english.png', 'two-pages-g4.tif', 'panels.jpg']) {
      const page = await (await open(fixture(name), name)).readPage(1);
      expect(page.width).toBeCloseTo((866 / 200) * 72, 0);
    }
  });

  test('a photograph with no resolution is as wide as A4', async () => {
    const photograph = jpegOf({ width: 900, height: 1200, data: new Uint8Array(900 * 1200) }, 1);
    expect((await (await open(photograph, 'jpg')).readPage(1)).width).toBeCloseTo(595, -1);
  });
});

describe('bad pictures', () => {
  const read = (bytes, name) => convert(bytes, { name, ocrEngine: fixedEngine('word') });

  test.each(['english.png', 'panels.jpg', 'encodings/rgb-lzw-strips.tif'])(
    'half of %s is a damaged file',
    async (name) => {
      const bytes = fixture(name);
      const error = await read(bytes.subarray(0, bytes.length >> 1), name).catch((thrown) => thrown);
      expect(error).toMatchObject({ code: 'damaged-file', file: name });
      expect(error.message).toMatch(/picture is (damaged|cut short)/);
    },
  );

  test('a TIFF that breaks off keeps its first pages, with a warning', async () => {
    const document = await read(fixture('two-pages-g4.tif').subarray(0, -400), 'fax.tif');
    expect(document.pages).toHaveLength(1);
    expect(document.warnings.map(({ code }) => code)).toContain('damaged-content');
  });

  test('a TIFF whose pages run in a circle ends', async () => {
    const bytes = fixture('encodings/g3.tif');
    const directory = bytes.readUInt32LE(4);
    bytes.writeUInt32LE(directory, directory + 2 + 12 * bytes.readUInt16LE(directory));
    expect((await open(bytes, 'tif')).pageCount).toBe(1);
  });

  test('too many pixels are refused from the header alone', async () => {
    const png = fixture('english.png');
    png.writeUInt32BE(50_000, 16);
    png.writeUInt32BE(40_000, 20);
    const jpeg = fixture('panels.jpg');
    const frame = jpeg.indexOf(Buffer.from([0xff, 0xc0]));
    jpeg.writeUInt16BE(40_000, frame + 5);
    jpeg.writeUInt16BE(50_000, frame + 7);
    for (const bytes of [png, jpeg]) {
      await expect(read(bytes, 'poster')).rejects.toMatchObject({
        code: 'limit-exceeded',
        message: expect.stringContaining('50000 × 40000'),
      });
    }
  });

  test('a kind of TIFF that cannot be decoded is named', async () => {
    await expect(read(fixture('cmyk.tif'), 'print.tif')).rejects.toThrow(/CMYK/);
  });

  test.each(encodings)('mutations of %s end in pixels or a coded error', async (name) => {
    const { length } = fixture(name);
    const changes = fc.array(fc.tuple(fc.nat(length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(changes, async (pairs) => {
      const bytes = fixture(name);
      for (const [at, value] of pairs) bytes[at] = value;
      const outcome = await pixelsOf(bytes, name).catch((error) => error);
      if (!(outcome instanceof DocstitchError)) expect(outcome.data).toHaveLength(outcome.width * outcome.height);
    });
    await fc.assert(property, { seed: 7, numRuns: MUTATIONS });
  });
});
