import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPages } from '../../src/api/pages.ts';
import { pagePacker, pageUnpacker } from '../../src/jobs/pool/page-parcel.ts';
import { buildPdf } from '../support/pdf.mjs';

const MIXED = buildPdf([
  {
    texts: [
      { text: '渡口 Ferry', x: 72, y: 72, size: 16, bold: true },
      { text: 'The ferry runs from dawn.', x: 72.25, y: 100, italic: true },
    ],
  },
  { texts: [] },
  { texts: [{ text: 'The ferry rests at dusk.', x: 90, y: 72 }] },
]);

test.each([
  ['with its lines packed', true],
  ['with its lines as they are', false],
])('a page comes out of its parcel as it went in, %s', async (_, withLines) => {
  for (const [bytes, numbers] of [
    [MIXED, [1, 2, 3]],
    [readFileSync('examples/ferry.pdf'), [1, 2]],
  ]) {
    const pages = await openPages(bytes, { ocr: 'off' });
    const [pack, unpack] = [pagePacker(withLines), pageUnpacker()];
    for await (const result of pages.read(numbers)) {
      const [first] = result.page.content.lines;
      if (first) Object.assign(first, { bulletX: 60.5, layer: 'header' });
      const before = structuredClone(result);
      expect(unpack(structuredClone(pack(result)))).toStrictEqual(before);
    }
  }
});

test("what a plugin has put on a page's content arrives with it", async () => {
  const pages = await openPages(MIXED, { ocr: 'off' });
  const { value: result } = await pages.read([1]).next();
  result.page.content.stamps = ['PAID'];
  expect(pageUnpacker()(structuredClone(pagePacker(false)(result))).page.content.stamps).toEqual(['PAID']);
});
