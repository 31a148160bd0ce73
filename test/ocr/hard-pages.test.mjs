import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { blankImage, resize, turnImage } from '../../src/read/image/raster.js';
import { grayFixture, pngOf } from '../support/pictures.mjs';

const [english, chinese] = ['english.png', 'chinese.png'].map(grayFixture);
const read = async (png) => (await convert(png)).blocks.map(textOfBlock).join('\n');

function cut(image, x0, y0, width, height) {
  const part = blankImage(width, height);
  for (let y = 0; y < height; y++)
    part.data.set(image.data.subarray((y0 + y) * image.width + x0).subarray(0, width), y * width);
  return part;
}

/** A white page with each [image, x, y] on it. */
function collage(width, height, ...parts) {
  const page = blankImage(width, height);
  for (const [image, x0, y0] of parts)
    for (let y = 0; y < image.height; y++) page.data.set(cut(image, 0, y, image.width, 1).data, (y0 + y) * width + x0);
  return page;
}

/** The box of the ink in the top line, which is the heading. */
function headingOf(image) {
  const isInked = (y) => cut(image, 0, y, image.width, 1).data.some((level) => level < 128);
  const rows = [...Array(image.height).keys()];
  const top = rows.find(isInked);
  const band = cut(image, 0, top, image.width, rows.find((y) => y > top && !isInked(y)) - top);
  const columns = [...band.data.keys()].filter((i) => band.data[i] < 128).map((i) => i % image.width);
  return cut(band, Math.min(...columns), 0, Math.max(...columns) - Math.min(...columns) + 1, band.height);
}

test('type 10 pixels high is read', async () => {
  expect(await read(pngOf(resize(chinese, chinese.width / 3, chinese.height / 3)))).toContain('每天上午八点开门');
});

test('a line that is upside down among upright ones is read', async () => {
  const page = collage(
    english.width,
    english.height + 80,
    [english, 0, 0],
    [turnImage(headingOf(english), 2), 300, english.height],
  );
  expect((await read(pngOf(page))).match(/Harbour Notice/g)).toHaveLength(2);
});

test('a vertical headline is read', async () => {
  const heading = headingOf(chinese);
  const step = heading.width / 7;
  const characters = [0, 1, 2, 3, 4, 5, 6].map((i) => [
    cut(heading, Math.round(i * step), 0, Math.floor(step), heading.height),
    30,
    20 + Math.round(i * step * 1.05),
  ]);
  const page = collage(chinese.width + 100, 400, [chinese, 100, 0], ...characters);
  expect((await read(pngOf(page))).match(/图书馆开放通知/g)).toHaveLength(2);
});

test('text under a red seal is read', async () => {
  const page = collage(chinese.width, 1300, [chinese, 0, 0]);
  const data = Buffer.alloc(4 * page.data.length, 255);
  page.data.forEach((level, i) => {
    const [dx, dy] = [(i % page.width) - 400, Math.floor(i / page.width) - 170];
    const radius = Math.hypot(dx, dy);
    const isSeal =
      Math.abs(radius - 130) < 7 ||
      radius < 35 ||
      (Math.abs(radius - 95) < 18 && Math.sin(30 * Math.atan2(dy, dx)) > 0);
    data.set(isSeal ? [0.88 * level, 0.16 * level, 0.2 * level] : [level, level, level], 4 * i);
  });
  expect(await read(PNG.sync.write({ ...page, data }))).toBe(await read(pngOf(page)));
});

test('noise gives no text, and a warning', async () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const grain = { width: 100, height: 70, data: new Uint8Array(7000).map(() => (random() < 0.25 ? 0 : 255)) };
  const document = await convert(pngOf(resize(grain, 500, 350)));
  expect(document.blocks.map(textOfBlock).join('')).toBe('');
  expect(document.warnings.map(({ code }) => code)).toContain('no-text');
});
