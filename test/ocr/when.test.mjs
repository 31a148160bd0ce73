import { PDFDocument } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { buildPdf } from '../support/pdf.mjs';
import { fixedEngine, fixture } from '../support/pictures.mjs';

const SENTENCE = 'The tide tables are posted by the gate.';

/** A PDF whose page is a scan, with text drawn over it at the given heights from its foot. */
async function scanWith(...texts) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([312, 160]);
  page.drawImage(await pdf.embedPng(fixture('english.png')), { y: 30, width: 312, height: 119 });
  for (const [text, y] of texts) page.drawText(text, { x: 20, y, size: 8 });
  return pdf.save();
}

/** Rows of small filled triangles, which stand for letters drawn as outlines. */
const outlines = Array.from({ length: 80 }, (_, i) => {
  const [x, y] = [72 + (i % 40) * 7, 500 + Math.floor(i / 40) * 14];
  return `${x} ${y} m ${x + 6} ${y} l ${x + 1} ${y + 8} l f`;
}).join('\n');

const pageWith = (text, extra) => buildPdf([{ texts: [{ text, x: 72, y: 300 }], ...extra }]);

const NEEDING = {
  'a scan': () => scanWith(),
  'a scan with a stamped page number': () => scanWith(['Page 1 of 3', 6]),
  'text drawn as outlines': () => buildPdf([{ content: outlines }]),
};
const NOT_NEEDING = {
  'plain text': () => pageWith(SENTENCE),
  'accents and symbols': () => pageWith('Café crème à 3 € — 15% off, #1 & only $4'),
  'a scan under its own text': () => scanWith(...[60, 75, 90, 105].map((y) => [SENTENCE, y])),
  'text beside a chart': () => pageWith(SENTENCE, { content: outlines }),
};

async function run(make, ocr) {
  const document = await convert(await make(), { ocr, ocrEngine: fixedEngine('a line that was recognised') });
  return { engine: document.pages[0].engine, codes: document.warnings.map(({ code }) => code) };
}

describe.each(Object.entries(NEEDING))('%s', (_, make) => {
  test('is recognised', async () => {
    expect(await run(make)).toEqual({ engine: 'fixed', codes: [] });
  });

  test('gets a warning when OCR is off', async () => {
    const { engine, codes } = await run(make, 'off');
    expect(engine).not.toBe('fixed');
    expect(codes).toContain('no-text');
  });
});

test.each(Object.entries(NOT_NEEDING))('%s is recognised only when OCR is forced', async (_, make) => {
  expect(await run(make)).toEqual({ engine: 'native', codes: [] });
  expect((await run(make, 'on')).engine).toBe('fixed');
});

test('the words of a scanned PDF stand where they do on its page', async () => {
  const { words } = (await convert(await scanWith())).pages[0].content;
  expect(words.text[0]).toBe('Harbour');
  expect(Math.abs(words.x0[0] - 20)).toBeLessThan(2);
  expect(Math.abs(words.y1[0] - 50)).toBeLessThan(3);
});

test('only the garbled words of a page are recognised', async () => {
  const garbled = { text: 'ÖÐÎÄ±àÂë´íÎó ÕâÊÇÒ»¸ö²âÊÔ ÖÐÎÄ±àÂë´íÎó', x: 72, y: 200, bold: true };
  const pdf = buildPdf([{ texts: [garbled, { text: 'Fit a 4.7 µF capacitor.', x: 72, y: 300 }] }]);
  const engine = fixedEngine('recognised');
  const { words } = (await convert(pdf, { ocrEngine: engine })).pages[0].content;
  expect(words.text.toSorted()).toEqual(['4.7', 'Fit', 'a', 'capacitor.', 'recognised', 'µF']);
  expect(engine.seen).toHaveLength(1);
});

test('a stamp on a scan keeps its own text', async () => {
  const { words } = (await convert(await scanWith(['No. 4.7µ', 6]), { ocrEngine: fixedEngine('line') })).pages[0]
    .content;
  expect(words.text).toEqual([...new Array(5).fill('line'), 'No.', '4.7µ']);
});
