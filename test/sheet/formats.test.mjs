import { readFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render } from '../../src/api/render.js';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { formWorkbook, relationships, xlsx, xlsxParts, zipOf } from '../support/workbook.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/sheet/${name}`, import.meta.url));
const FORMS = { xlsx: formWorkbook(), xls: fixture('form.xls'), ods: fixture('form.ods') };
const textsOf = (table) => table.rows.map((row) => row.cells.map((cell) => cell.text));
const codesOf = (document) => document.warnings.map((warning) => warning.code);

describe.each(Object.entries(FORMS))('a form saved as %s', (format, bytes) => {
  test('shows what Excel shows', async () => {
    const document = await convert(bytes);
    expect(document.metadata.format).toBe(format);
    expect((await render(document, 'md', { keepFurniture: true })).split('\n').filter(Boolean)).toEqual([
      '# Order',
      'Tea & Co',
      '## 茶叶 Tea order',
      '| Item | Price | Due |',
      '| --- | --- | --- |',
      '| 龙井 | 7.70 | 2024年3月5日 |',
      '| Assam[^1] | 12% |  |',
      'Signed by',
      'Keep dry',
      '[^1]: Second flush',
    ]);
    expect(codesOf(document)).toEqual(['hidden-content']);
  });

  test('keeps raw values, styles and addresses', async () => {
    const { blocks } = await convert(bytes);
    const [title, table] = ['heading', 'table'].map((type) => blocks.find((block) => block.type === type));
    expect(title).toMatchObject({ size: 16, align: 'center', sources: [{ sheet: 'Order', cell: 'A1:C1' }] });
    expect(table.sheet).toEqual({ name: 'Order', columns: [1, 2, 3, 4] });
    expect(table.rows.map((row) => `${row.sheetRow} ${row.layer ?? ''}`.trim())).toEqual([
      '2',
      '3',
      '4 hidden',
      '5',
      '6 hidden',
    ]);
    expect(table.rows[0].cells[0].style).toMatchObject({ bold: true, fill: 0xffff00, border: true });
    expect(table.rows[1].cells.map((cell) => cell.raw)).toEqual([undefined, 7.7, '2024-03-05', 5]);
    expect(table.rows[1].cells[3].hidden).toBe(true);
  });

  test('gives hidden rows, columns and sheets when asked', async () => {
    const document = await convert(bytes, { hidden: 'include' });
    const markdown = await render(document);
    for (const text of ['| Withdrawn | 1 | 2 | 3 |', 'Squashed', 'Cost', '# Old', 'Last year'])
      expect(markdown).toContain(text);
    expect(document.warnings).toEqual([]);
  });

  test('survives damage', () => expectToSurviveDamage(bytes, `form.${format}`));
});

function savedAs(bookType, rows, options) {
  const sheet = utils.aoa_to_sheet(rows);
  return write(utils.book_new(sheet, 'Sheet1'), { type: 'buffer', bookType, ...options });
}

describe.each(
  Object.entries({
    xlsb: 'xlsb',
    biff2: 'xls',
    biff3: 'xls',
    biff4: 'xls',
    biff5: 'xls',
    biff8: 'xls',
    xlml: 'spreadsheetml',
  }),
)('%s', (bookType, format) => {
  const rows = [
    ['Item', 'Price', 'Stocked'],
    ['Sencha', { t: 'n', v: 7.7, z: '0.00' }, true],
    ['Assam', -1200, false],
  ];

  test('gives text, numbers and booleans', async () => {
    const { metadata, blocks, warnings } = await convert(savedAs(bookType, rows), { name: 'prices.xls' });
    expect(metadata.format).toBe(format);
    expect(textsOf(blocks[0])).toEqual([rows[0], ['Sencha', '7.70', 'TRUE'], ['Assam', '-1200', 'FALSE']]);
    expect(warnings).toEqual([]);
  });

  test('survives damage', () => expectToSurviveDamage(savedAs(bookType, rows), 'prices.xls'));
});

test('shared strings that go on over several xls records are whole', async () => {
  const rows = Array.from({ length: 300 }, (_, i) => [`plain ${i} `.repeat(9).trim(), `宽字符${i}`.repeat(11)]);
  expect(textsOf((await convert(savedAs('biff8', rows, { bookSST: true }))).blocks[0])).toEqual(rows);
});

describe('xlsx', () => {
  const sheetOf = (data) => zipOf({ ...xlsxParts([{ rows: [] }]), 'xl/worksheets/sheet1.xml': data });

  test('cells may have prefixes, inline text and no addresses', async () => {
    const inline = (content) => `<x:c t="inlineStr"><x:is>${content}</x:is></x:c>`;
    const squared = '<x:r><x:t>m</x:t></x:r><x:r><x:rPr><x:vertAlign val="superscript"/></x:rPr><x:t>2</x:t></x:r>';
    const { blocks } = await convert(
      sheetOf(
        `<x:worksheet><x:row>${inline('<x:t>東京_x000D_\nA &amp; B</x:t><x:rPh><x:t>トウキョウ</x:t></x:rPh>')}${inline(squared)}</x:row>` +
          '<x:row><x:c t="e"><x:f>1/0</x:f><x:v>#DIV/0!</x:v></x:c><x:c><x:f>1+2</x:f><x:v>3</x:v></x:c></x:row></x:worksheet>',
      ),
    );
    expect(textsOf(blocks[0])).toEqual([
      ['東京\nA & B', 'm2'],
      ['#DIV/0!', '3'],
    ]);
    expect(blocks[0].rows[0].cells[1].runs[1]).toEqual({ text: '2', script: 'super' });
  });

  test('ticks in a symbol font are ticks', async () => {
    const tick = (letter) => `<r><rPr><rFont val="Wingdings 2"/></rPr><t>${letter}</t></r>`;
    const choice = `t="inlineStr"><is>${tick('R')}<r><t>Pass </t></r>${tick('£')}<r><t>Fail</t></r></is>`;
    const { blocks } = await convert(xlsx([{ rows: [[{ xml: choice }, { value: 'R', font: 'Wingdings 2' }]] }]));
    expect(textsOf(blocks[0])).toEqual([['☑Pass ☐Fail', '☑']]);
  });

  test('a cell in an XML comment is not read', async () => {
    const bytes = sheetOf('<worksheet><row><c r="A1"><v>1</v></c><!-- <c r="B1"><v>2</v></c> --></row></worksheet>');
    expect(await render(await convert(bytes))).toBe('# Sheet1\n\n1\n');
  });

  test('a formula without a saved result is warned of', async () => {
    const { warnings } = await convert(xlsx([{ rows: [[1, { xml: '><f>A1*2</f><v></v>' }]] }]));
    expect(warnings).toMatchObject([{ code: 'skipped-content', message: expect.stringContaining('(B1)') }]);
  });

  test('links and tick boxes are read', async () => {
    const box = (label, row, state) =>
      `<v:shape><v:textbox><div>${label}<br></div></v:textbox><x:ClientData ObjectType="Checkbox"><x:Anchor>0, 0, ${row}, 0</x:Anchor>${state}</x:ClientData></v:shape>`;
    const bytes = zipOf({
      ...xlsxParts([{ rows: [['Shop']], after: '<hyperlinks><hyperlink ref="A1" r:id="r0"/></hyperlinks>' }]),
      'xl/worksheets/_rels/sheet1.xml.rels': relationships([
        ['hyperlink', 'https://example.com/'],
        ['vmlDrawing', '../boxes.vml'],
      ]),
      'xl/boxes.vml': `<xml>${box('Unpaid', 3, '')}${box('Paid', 2, '<x:Checked>1</x:Checked>')}</xml>`,
    });
    expect(await render(await convert(bytes))).toBe('# Sheet1\n\n[Shop](https://example.com/)\n\n☑ Paid\n\n☐ Unpaid\n');
  });

  test('a sheet that claims every cell costs only its real ones', async () => {
    const { blocks } = await convert(
      sheetOf(
        '<worksheet><dimension ref="A1:XFD1048576"/><row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row><mergeCell ref="A1:XFD1048575"/></worksheet>',
      ),
    );
    expect(blocks.map((block) => block.sources[0].cell)).toEqual(['A1:XFD1048575', 'XFD1048576']);
  });
});

describe('ods', () => {
  function withRow(row) {
    const parts = unzipSync(FORMS.ods);
    return zipOf({ ...parts, 'content.xml': strFromU8(parts['content.xml']).replace('</table:table>', `${row}$&`) });
  }
  const repeated = (rows, columns, content) =>
    `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}">${content}</table:table-cell></table:table-row>`;

  test('repeated cells are each there, and repeated blanks cost nothing', async () => {
    const bytes = withRow(repeated(2, 3, '<text:p>same</text:p>') + repeated(1_000_000, 16_384, ''));
    expect((await render(await convert(bytes))).match(/same/g)).toHaveLength(6);
  });

  test('text repeated over the whole sheet is refused', async () => {
    await expect(convert(withRow(repeated(1_000_000, 16_384, '<text:p>x</text:p>')))).rejects.toMatchObject({
      code: 'limit-exceeded',
    });
  });
});

describe('delimited text', () => {
  const ROWS = [
    ['Item', 'Price'],
    ['Tea, green', '1,5'],
    ['Cup', '007'],
  ];
  const read = (text, name = 'list.csv') => convert(Buffer.from(text), { name });

  test.each([
    ['commas', 'Item,Price\n"Tea, green","1,5"\nCup,007\n'],
    ['semicolons and a byte-order mark', '\ufeffItem;Price\r\nTea, green;1,5\r\nCup;007'],
    ['tabs', 'Item\tPrice\rTea, green\t1,5\rCup\t007'],
    ['a stated separator', 'sep=^\nItem^Price\nTea, green^1,5\nCup^007'],
    ['spaces, spare separators and empty rows', 'Item, Price,\n,,\n"Tea, green", "1,5",\n\nCup, ="007",\n\n'],
  ])('with %s', async (_, text) => {
    expect((await read(text)).blocks.map(textsOf)).toEqual([ROWS]);
  });

  test('a title above the header is no header', async () => {
    const [title, table] = (await read('Price list\nItem,Price\nCup,7\n')).blocks;
    expect(title.runs).toEqual([{ text: 'Price list' }]);
    expect(table.rows.map((row) => row.header)).toEqual([true, undefined]);
  });

  test('a quote that is never closed loses nothing', async () => {
    const document = await read('a,b\n"1,2\n3,4\n');
    expect(textsOf(document.blocks[0])).toEqual([
      ['a', 'b'],
      ['"1', '2'],
      ['3', '4'],
    ]);
    expect(codesOf(document)).toEqual(['damaged-content']);
  });

  test('another encoding is asked for, not guessed', async () => {
    const gbk = Buffer.from('b2e82c310d0a', 'hex');
    await expect(convert(gbk, { name: 'a.csv' })).rejects.toThrow('name its encoding');
    expect(textsOf((await convert(gbk, { name: 'a.csv', encoding: 'gbk' })).blocks[0])).toEqual([['茶', '1']]);
  });

  test('survives damage', () =>
    expectToSurviveDamage(Buffer.from('Item,Price\n"Tea, green",15\n'.repeat(40)), 'a.csv'));
});
