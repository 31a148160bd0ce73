import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { createDocument } from '../../src/model/document.ts';
import { attachImages } from '../../src/read/figure-images.ts';
import { readPdf } from '../../src/read/pdf/index.ts';
import { buildPdf } from '../support/pdf.mjs';

const warn = (_, message) => expect.unreachable(message);
const open = (page) => readPdf(buildPdf([page]), { format: 'pdf', options: {}, warn });

test.each([0, 90, 180, 270])('a figure is cut upright from a page displayed at %i degrees', async (rotate) => {
  const fills = [
    [20, 40, 60, 60, 0x0000ff],
    [20, 40, 30, 50, 0xff0000],
  ];
  const file = await open({ width: 200, height: 100, rotate, fills, texts: [{ text: 'Caption', x: 20, y: 80 }] });
  const figure = { type: 'figure', runs: [], sources: [{ page: 1, box: { x0: 20, y0: 40, x1: 60, y1: 60 } }] };
  await attachImages(
    createDocument(file.metadata, { pages: [await file.readPage(1, warn)], blocks: [figure] }),
    file,
    warn,
  );
  await file.close();

  const { width, height, data } = PNG.sync.read(figure.image.data);
  expect([width, height]).toEqual([80, 40]);
  expect([...data.subarray(0, 4), ...data.subarray(-4)]).toEqual([255, 0, 0, 255, 0, 0, 255, 255]);
});

test('a rendered page shows its form fields', async () => {
  const annots = '<< /Subtype /Widget /FT /Tx /T (a) /V (MMMM) /DA (/Helv 20 Tf 0 g) /Rect [10 10 190 40] >>';
  const file = await open({ width: 200, height: 50, annots });
  const { data } = await file.renderPage(1, 1);
  await file.close();
  expect(data.some((byte) => byte < 50)).toBe(true);
});
