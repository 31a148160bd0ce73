import { PDFDocument } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { blankImage } from '../../src/read/image/raster.js';
import { buildPdf, measure, stream } from '../support/pdf.mjs';
import { fixedEngine, fixture, grayFixture, pngOf } from '../support/pictures.mjs';
import { docx, p } from '../support/word.js';

const GOOD = 'Fit a 4.7 µF capacitor between the two pins of the regulator.';
const NOTICE = 'Tickets bought before the first of November remain valid on every crossing.';
const textOf = (document) => document.blocks.map(textOfBlock).join('\n');
const reasonsOf = (document) => document.warnings.map(({ reason }) => reason);

const LINE = 'The quick brown fox jumps over the lazy dog near the harbour wall';
const LETTERS = [...new Set(LINE)];
const codeOf = (letter) => (0xa1 + LETTERS.indexOf(letter)).toString(16);

/** A Type 3 font, as objects from 3 on. Its glyphs have meaningless names, and draw Helvetica's letters. */
function badFont(hasPrivateCodes) {
  const widths = LETTERS.map((letter) => measure(letter, { size: 1000 }));
  const entries = LETTERS.map((letter) => `<${codeOf(letter)}> <e0${codeOf(letter)}>`).join(' ');
  return [
    `<< /Type /Font /Subtype /Type3 /FontBBox [0 -250 1000 800] /FontMatrix [.001 0 0 .001 0 0] /FirstChar 161
      /LastChar ${160 + LETTERS.length} /Widths [${widths.join(' ')}] ${hasPrivateCodes ? '/ToUnicode 4 0 R' : ''}
      /Encoding << /Differences [161 ${LETTERS.map((_, i) => `/zq${i}`).join(' ')}] >>
      /CharProcs << ${LETTERS.map((_, i) => `/zq${i} ${5 + i} 0 R`).join(' ')} >>
      /Resources << /Font << /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>`,
    stream(`1 begincodespacerange <00> <ff> endcodespacerange ${LETTERS.length} beginbfchar ${entries} endbfchar`),
    ...LETTERS.map((letter, i) => stream(`${widths[i]} 0 d0 BT /H 1000 Tf (${letter}) Tj ET`)),
  ];
}

describe.each([
  ['does not name its glyphs', badFont(false)],
  ['gives its glyphs private codes', badFont(true)],
])('a font that %s', (_, objects) => {
  const page = {
    fonts: '/Bad 3 0 R',
    content: [700, 686, 672]
      .map((y) => `BT /Bad 12 Tf 72 ${y} Td <${[...LINE].map(codeOf).join('')}> Tj ET`)
      .join('\n'),
    texts: [{ text: GOOD, x: 72, y: 300 }],
  };

  test('is read, and the good words are kept', async () => {
    const document = await convert(buildPdf([page], { objects }));
    expect(textOf(document).replaceAll('\n', ' ')).toBe([LINE, LINE, LINE, GOOD].join(' '));
    expect(document.pages[0].engine).toBe('native+pp-ocr+tesseract');
    expect(document.warnings).toEqual([]);
  });

  test('stays unnamed, with a warning, if it reads badly', async () => {
    const document = await convert(buildPdf([page], { objects }), { ocrEngine: fixedEngine('?', 0.2) });
    expect(textOf(document)).not.toContain('?');
    expect(document.warnings.map(({ code }) => code)).toContain('garbled-text');
  });
});

test('unnamed glyphs that cannot be drawn are not taken for spaces', async () => {
  const objects = badFont(false).map((object, i) => (i > 1 ? stream('500 0 d0') : object));
  const content = `BT /Bad 12 Tf 72 700 Td <${[...LINE].map(codeOf).join('')}> Tj ET`;
  const document = await convert(
    buildPdf([{ fonts: '/Bad 3 0 R', content, texts: [{ text: GOOD, x: 72, y: 300 }] }], { objects }),
  );
  expect(textOf(document)).toContain('\ufffd'.repeat(3));
  expect(reasonsOf(document)).toContain('unnamed-glyphs');
});

async function pdfWith(png, caption = 'That is all that the notice says.') {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([595, 842]);
  page.drawText(GOOD, { x: 72, y: 700, size: 11 });
  page.drawImage(await pdf.embedPng(png), { x: 60, y: 540, width: 312, height: 119 });
  page.drawText(caption, { x: 72, y: 515, size: 11 });
  return pdf.save();
}

/** The notice, with bars drawn over all but its top. */
function chart() {
  const image = grayFixture('english.png');
  const bars = blankImage(image.width, image.height - 180);
  bars.data = bars.data.map((_, i) => ((i % image.width) % 160 < 50 ? 90 : 255));
  image.data.set(bars.data, 180 * image.width);
  return pngOf(image);
}

describe('a picture on a page that has text', () => {
  test('is read in its place if it shows text', async () => {
    const document = await convert(await pdfWith(fixture('english.png')));
    expect(textOf(document)).toMatch(new RegExp(`^${GOOD}\nHarbour Notice\n.*${NOTICE}\nThat is all`));
    expect(document.blocks.map(({ type }) => type)).not.toContain('figure');
  });

  test('is flagged if it shows text that cannot be read', async () => {
    const document = await convert(await pdfWith(fixture('english.png')), { ocrEngine: fixedEngine('xq zzv', 0.6) });
    expect(textOf(document)).not.toContain('xq');
    expect(document.warnings).toMatchObject([{ code: 'doubtful-page', reason: 'picture-text-unread', page: 1 }]);
  });

  test.each([
    ['is a chart', () => pdfWith(chart())],
    ["has a figure's caption", () => pdfWith(fixture('english.png'), 'Figure 2. The notice')],
  ])('is left alone if it %s', async (_, make) => {
    const ocrEngine = fixedEngine('label');
    expect(reasonsOf(await convert(await make(), { ocrEngine }))).toEqual([]);
    expect(ocrEngine.seen).toEqual([]);
  });
});

test('a page whose picture is too large to draw keeps its text', async () => {
  const huge = stream('', '/Subtype /Image /Width 60000 /Height 60000 /ColorSpace /DeviceGray /BitsPerComponent 8');
  const page = {
    texts: [{ text: GOOD, x: 72, y: 300 }],
    xobjects: '/Huge 3 0 R',
    content: 'q 300 0 0 200 72 100 cm /Huge Do Q',
  };
  const document = await convert(buildPdf([page], { objects: [huge] }));
  expect(textOf(document)).toContain(GOOD);
  expect(reasonsOf(document)).toEqual(['page-not-drawn']);
});

test('a heading drawn as outlines is read in its place', async () => {
  // An L, an I, an F and a T, then the same again, each a polygon of bars 2 points thick.
  const letters = [
    [0, 0, 7, 0, 7, 2, 2, 2, 2, 11, 0, 11],
    [2, 0, 4, 0, 4, 5, 4.1, 11, 2, 11],
    [0, 0, 2, 0, 2, 5, 6, 5, 6, 7, 2, 7, 2, 9, 7.5, 9, 7.5, 11, 0, 11],
    [3, 0, 5, 0, 5, 9, 8, 9, 8, 11, 0, 11, 0, 9, 3, 9],
  ];
  const pathOf = (points, i) =>
    `${points.map((value, k) => (k % 2 ? `${580 + value} ${k > 1 ? 'l' : 'm'}` : 72 + [0, 7, 14, 23][i] + value)).join(' ')} f`;
  const texts = [230, 280].map((y) => ({ text: GOOD, x: 72, y }));
  const document = await convert(buildPdf([{ texts, content: letters.map(pathOf).join('\n') }]));
  expect(textOf(document)).toBe(`${GOOD}\nLIFT\n${GOOD}`);
});

describe('a picture in a Word file', () => {
  const wordWith = (png) =>
    docx(
      `${p('Before.')}<w:p><w:r><w:drawing><a:blip xmlns:a="a" r:embed="image"/></w:drawing></w:r></w:p>${p('After.')}`,
      {},
      { image: ['media/1.png', png] },
    );

  test('has its text set after it, unless OCR is off', async () => {
    const file = wordWith(fixture('english.png'));
    const document = await convert(file);
    expect(textOf(document)).toMatch(new RegExp(`^Before.\n\nHarbour Notice\n.*${NOTICE}\nAfter.$`));
    expect(document.blocks[2].sources).toEqual(document.blocks[1].sources);
    expect(textOf(await convert(file, { ocr: 'off' }))).not.toContain('Harbour');
  });

  test('is left alone if it is a chart, or damaged', async () => {
    for (const png of [chart(), fixture('english.png').subarray(0, 900)])
      expect(textOf(await convert(wordWith(png)))).toBe('Before.\n\nAfter.');
  });
});
