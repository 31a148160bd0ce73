// Some producers set the FixedPitch flag on every font.
import { expect, test } from 'vitest';
import { convert, render } from '../../src/index.ts';
import { buildPdf } from '../support/pdf.mjs';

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
