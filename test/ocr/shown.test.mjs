// Of a picture in an Office file, only what the document shows is recognised.
import { expect, test } from 'vitest';
import { convert } from '../../src/index.js';
import { textOfBlock } from '../../src/model/text.js';
import { fixture } from '../support/pictures.mjs';
import { pptxParts, shape } from '../support/presentation.mjs';
import { docx } from '../support/word.js';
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
