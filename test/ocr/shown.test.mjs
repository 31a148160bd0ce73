// Of a picture in an Office file, only what the document shows is recognised.
import { expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { blankImage } from '../../src/read/image/raster.js';
import { fixedEngine, fixture, grayFixture, jpegOf } from '../support/pictures.mjs';
import { pptxParts, shape } from '../support/presentation.mjs';
import { cell, docx, p, table } from '../support/word.js';
import { DRAWING, OFFICE, relationships, xlsxParts, zipOf } from '../support/workbook.mjs';

const png = fixture('english.png');

async function expectNoTitle(file) {
  const text = (await convert(file)).blocks.map(textOfBlock).join('\n');
  expect(text).toContain('valid on every crossing');
  expect(text).not.toContain('Harbour Notice');
}

test('what is cropped off a picture is not read', async () => {
  const fill = '<a:blipFill xmlns:a="a"><a:blip r:embed="image"/><a:srcRect t="30000"/></a:blipFill>';
  await expectNoTitle(
    docx(`<w:p><w:r><w:drawing>${fill}</w:drawing></w:r></w:p>`, {}, { image: ['media/1.png', png] }),
  );
});

test('what a rectangle covers of a picture on a slide is not read', async () => {
  const filled = (box, fill) => shape('<a:p/>', box).replace('</p:spPr>', `${fill}$&`);
  const shapes = [
    filled([100, 100, 400, 200], '<a:blipFill><a:blip r:embed="r1"/></a:blipFill>').replace('name=""', 'descr="Scan"'),
    filled([90, 90, 420, 70], '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>'),
  ];
  const parts = pptxParts([{ shapes, links: [['image', '../media/1.png']] }]);
  await expectNoTitle(zipOf({ ...parts, 'ppt/media/1.png': png }));
});

const pictured = p('<w:r><w:drawing><a:blip xmlns:a="a" r:embed="image"/></w:drawing></w:r>');

test.each([
  ['english.png', ['cell-picture-unread']],
  ['encodings/grey.png', []],
])('a picture in a cell is flagged if it looks like text (%s)', async (name, reasons) => {
  const file = docx(table(2, [cell('Notice'), cell(pictured)]), {}, { image: ['media/1.png', fixture(name)] });
  expect((await convert(file)).warnings.map(({ reason }) => reason)).toEqual(reasons);
});

test('a large JPEG of text is read, whatever its proportions', async () => {
  const [notice, sheet] = [grayFixture('english.png'), blankImage(2200, 1200)];
  sheet.data.fill(255);
  for (let y = 0; y < notice.height; y++)
    sheet.data.set(notice.data.subarray(y * notice.width, (y + 1) * notice.width), (y + 200) * sheet.width + 200);
  const file = docx(p('Own text. '.repeat(30)) + pictured, {}, { image: ['media/1.jpg', jpegOf(sheet, 1)] });
  const { blocks } = await convert(file, { ocrEngine: fixedEngine('scanned') });
  expect(blocks.map(textOfBlock).join()).toContain('scanned');
});

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const emf = (characters) =>
  Buffer.concat([
    words(1, 44),
    Buffer.alloc(32),
    Buffer.from(' EMF'),
    words(84, 48),
    Buffer.alloc(36),
    words(characters),
  ]);

test.each([
  ['1.gif', Buffer.from('GIF89a\x00\x02\x00\x01', 'latin1'), ['picture-format-skipped']],
  ['icon.gif', Buffer.from('GIF89a\x10\x00\x10\x00', 'latin1'), []],
  ['1.bmp', Buffer.concat([Buffer.from('BM'), words(0, 0, 0, 40, 600, -400)]), ['picture-format-skipped']],
  [
    '1.webp',
    Buffer.concat([Buffer.from('RIFF....WEBPVP8L..../'), words(599 + (399 << 14))]),
    ['picture-format-skipped'],
  ],
  ['table.emf', emf(300), ['embedded-picture-unread']],
  ['1.svg', Buffer.from(`<svg><text x="1">${'Fares '.repeat(20)}</text></svg>`), ['embedded-picture-unread']],
  ['logo.emf', emf(8), []],
])('a picture that cannot be decoded is warned of if it may hold text (%s)', async (name, bytes, reasons) => {
  const { warnings } = await convert(docx(pictured, {}, { image: [`media/${name}`, bytes] }));
  expect(warnings.map(({ reason }) => reason)).toEqual(reasons);
});

function sheetWithPicture(name, bytes) {
  const picture = `<pic><blipFill><a:blip xmlns:a="${DRAWING}" xmlns:r="${OFFICE}" r:embed="r0"/></blipFill></pic>`;
  return zipOf({
    ...xlsxParts([{ name: 'Fares', rows: [['Ferry', 4]] }]),
    'xl/worksheets/_rels/sheet1.xml.rels': relationships([['drawing', '../drawing.xml']]),
    'xl/drawing.xml': `<wsDr><oneCellAnchor><from><col>1</col><row>3</row></from>${picture}</oneCellAnchor></wsDr>`,
    'xl/_rels/drawing.xml.rels': relationships([['image', name]]),
    [`xl/${name}`]: bytes,
  });
}

const base64 = png.toString('base64');
const MAIL = `From: a@example.com\nSubject: Notice\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n
--b\nContent-Type: text/plain\n\nSee below.
--b\nContent-Type: image/png\nContent-ID: <1>\nContent-Transfer-Encoding: base64\n\n${base64}\n--b--\n`;

test.each([
  ['a sheet', sheetWithPicture('1.png', png)],
  ['a web page', Buffer.from(`<!doctype html><html><p>See below.</p><img src="data:image/png;base64,${base64}">`)],
  ['an e-mail', Buffer.from(MAIL)],
])('a picture of text in %s is read', async (_, file) => {
  const { blocks } = await convert(file, { ocrEngine: fixedEngine('scanned') });
  expect(blocks.map(textOfBlock).join()).toContain('scanned');
  expect(blocks.some(({ image }) => image)).toBe(false);
});

test('a picture in a sheet that is not read is named by its cell', async () => {
  const { warnings } = await convert(sheetWithPicture('1.emf', emf(300)));
  expect(warnings).toMatchObject([{ page: 1, message: expect.stringContaining('Fares!B4') }]);
});

test('for extraction, a picture of text in a sheet is flagged, and the sheet stays one table', async () => {
  const { blocks, warnings } = await convert(sheetWithPicture('1.png', png), { sheetLayout: 'grid' });
  expect(blocks.map(({ type }) => type)).toEqual(['table', 'figure']);
  expect(warnings).toMatchObject([{ reason: 'embedded-picture-unread' }]);
});

test('a picture with much text among filled shapes is flagged', async () => {
  const notice = grayFixture('english.png');
  const sheet = blankImage(2 * notice.width, 3 * notice.height);
  sheet.data.fill(255);
  for (let y = 0; y < sheet.height; y++) {
    const row = notice.data.subarray((y % notice.height) * notice.width, ((y % notice.height) + 1) * notice.width);
    sheet.data.set(row, y * sheet.width);
    // A slanted band.
    const left = y * sheet.width + notice.width + Math.round((0.3 * notice.width * y) / sheet.height);
    sheet.data.fill(0, left, left + Math.round(0.6 * notice.width));
  }
  const { warnings } = await convert(docx(pictured, {}, { image: ['media/1.jpg', jpegOf(sheet, 1)] }));
  expect(warnings).toMatchObject([{ reason: 'embedded-picture-unread' }]);
});
