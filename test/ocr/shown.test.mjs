// Of a picture in an Office file, only what the document shows is recognised.
import { expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { blankImage } from '../../src/read/image/raster.js';
import { fixedEngine, fixture, grayFixture, jpegOf } from '../support/pictures.mjs';
import { pptxParts, shape } from '../support/presentation.mjs';
import { cell, docx, p, table } from '../support/word.js';
import { zipOf } from '../support/workbook.mjs';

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
  ['table.emf', emf(300), ['embedded-picture-unread']],
  ['logo.emf', emf(8), []],
])('a picture that cannot be decoded is warned of if it may hold text (%s)', async (name, bytes, reasons) => {
  const { warnings } = await convert(docx(pictured, {}, { image: [`media/${name}`, bytes] }));
  expect(warnings.map(({ reason }) => reason)).toEqual(reasons);
});
