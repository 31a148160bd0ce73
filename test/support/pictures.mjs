// Pictures for tests of OCR. The fixtures are short texts written for them, set in Liberation Serif and Noto Sans CJK.
import { readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { toGray } from '../../src/read/image/raster.js';

export const fixture = (name) => readFileSync(new URL(`../fixtures/ocr/${name}`, import.meta.url));

export const grayFixture = (name) => toGray(PNG.sync.read(fixture(name)));

function rgbaOf({ width, height, data }) {
  return { width, height, data: Buffer.from(Uint32Array.from(data, (level) => 0xff000000 + level * 0x10101).buffer) };
}

export const pngOf = (gray) => PNG.sync.write(rgbaOf(gray));

/** With an EXIF orientation, as a camera writes it. */
export function jpegOf(gray, orientation) {
  const { data } = jpeg.encode(rgbaOf(gray), 90);
  const exif = Buffer.from(
    `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`,
    'hex',
  );
  return Buffer.concat([data.subarray(0, 2), exif, data.subarray(2)]);
}

/** An engine that reads every line as one text, and keeps the lines that it was given. */
export function fixedEngine(text, confidence = 0.99) {
  const seen = [];
  return {
    name: 'fixed',
    seen,
    async recognize(lines) {
      seen.push(...lines);
      return lines.map((line) => [{ text, x0: 0, x1: line.width, confidence }]);
    },
  };
}
