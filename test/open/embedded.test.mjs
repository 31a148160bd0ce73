// The fixtures are a text and a slide with the workbook costs.xlsx in them, saved by LibreOffice.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert, extract, render } from '../../src/index.js';
import { compound } from '../support/carriers.mjs';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { cell, docx, p, table } from '../support/word.js';

const OFF = { ocr: 'off' };
const WORKBOOK = readFileSync('test/fixtures/embedded/costs.xlsx');
const OBJECT = p('<w:r><w:object><o:OLEObject r:id="package"/></w:object></w:r>');
const holding = (bytes, body = p('Before.') + OBJECT + p('After.')) =>
  docx(body, {}, { package: ['embeddings/a.bin', bytes] });
const TABLE = '| Trade | Days |\n| --- | --- |\n| Thatcher | 9 |\n| Mason | 4 |';

test.each(['doc', 'odt', 'pptx', 'ppt', 'odp'])('a workbook in %s is a table in its place', async (extension) => {
  const document = await convert(`test/fixtures/embedded/costs.${extension}`, OFF);
  expect(await render(document)).toContain(`Before.\n\n${TABLE}\n\nAfter.`);
  expect(document.warnings).toEqual([]);
});

test('in docx, it may be wrapped for OLE or stand in a cell, and its cells point to its place', async () => {
  for (const bytes of [WORKBOOK, compound({ Package: WORKBOOK })]) {
    const document = await convert(holding(bytes), OFF);
    expect(await render(document)).toBe(`Before.\n\n${TABLE}\n\nAfter.\n`);
    expect(document.blocks[1].rows[1].cells[0].sources).toEqual([{ paragraph: 2 }]);
  }
  const nested = await convert(holding(WORKBOOK, table(2, [cell('Costs'), cell(OBJECT)])), OFF);
  expect(nested.blocks[0].rows[0].cells[1].text).toContain('Thatcher\t9');
  expect(JSON.stringify((await extract(holding(WORKBOOK), OFF)).records)).toContain('Thatcher');
});

test('in rtf, it takes the place of its preview', async () => {
  const data = `0105000002000000${compound({ Package: WORKBOOK }).toString('hex')}`;
  const rtf = String.raw`{\rtf1 Before.\par{\object\objemb{\*\objdata ${data}}{\result{\pict\wmetafile8 00}}}\par After.\par}`;
  expect(await render(await convert(Buffer.from(rtf), OFF))).toBe(`Before.\n\n${TABLE}\n\nAfter.\n`);
});

test('any other object, and a damaged one, gets a warning', async () => {
  for (const bytes of [compound({ 'Equation Native': 'x' }), WORKBOOK.subarray(0, 40)]) {
    expect((await convert(holding(bytes), OFF)).warnings).toMatchObject([{ reason: 'embedded-object-skipped' }]);
  }
});

test('survives damage', () => expectToSurviveDamage(holding(WORKBOOK), 'a.docx', OFF));
