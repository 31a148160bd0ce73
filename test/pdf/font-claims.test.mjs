// What a font says of itself and its glyphs, where producers say too much.
import { expect, test } from 'vitest';
import { convert, render } from '../../src/index.ts';
import { buildPdf, stream } from '../support/pdf.mjs';
import { glyphRun, withGlyphs } from '../support/pdf-samples.mjs';

async function read(widthOf) {
  const widths = Array.from({ length: 96 }, (_, k) => widthOf(String.fromCharCode(32 + k))).join(' ');
  const descriptor = '<< /Type /FontDescriptor /FontName /Harbour /Flags 33 >>';
  const font = `<< /Type /Font /Subtype /TrueType /BaseFont /Harbour /Encoding /WinAnsiEncoding /FirstChar 32 /LastChar 127 /Widths [${widths}] /FontDescriptor ${descriptor} >>`;
  const page = {
    texts: [{ text: 'The ferry leaves the north bank at dawn, and returns when the lamps are lit.', x: 72, y: 100 }],
    fonts: `/H ${font}`,
    content: 'BT /H 10 Tf 72 600 Td (mind the chain) Tj ET',
  };
  return render(await convert(buildPdf([page]), { ocr: 'off' }), 'md');
}

test('a font that claims a fixed pitch sets code only if its letters are of one width', async () => {
  expect(await read(() => 600)).toContain('```\nmind the chain');
  expect(await read((letter) => ('it '.includes(letter) ? 280 : 560))).toContain('\n\nmind the chain');
});

test.each([
  ['its radical', ['⼈人', '民', '币'], '人民币'],
  ['its compatibility form', ['不\uf967', '是'], '不是'],
  ['every kind of space', ['up', '\t\r \u00a0', 'to'], 'up to'],
])('a glyph that is listed with %s is one character', async (_, glyphs, expected) => {
  const bytes = withGlyphs(glyphs, `BT /X 10 Tf 72 700 Td ${glyphRun(glyphs.length)} Tj ET`);
  expect((await render(await convert(bytes, { ocr: 'off' }), 'md')).trim()).toBe(expected);
});

test('a glyph that is mapped to a tab is a space, and not the sign of its code', async () => {
  const map = stream('begincmap 1 beginbfrange <21><21><0009> endbfrange endcmap');
  const fonts = '/H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 3 0 R >>';
  const bytes = buildPdf([{ fonts, content: 'BT /H 10 Tf 72 700 Td (up!to) Tj ET' }], { objects: [map] });
  expect((await render(await convert(bytes, { ocr: 'off' }), 'md')).trim()).toBe('up to');
});
