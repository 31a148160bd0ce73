import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render } from '../../src/api/render.js';
import { sourcesOfCell } from '../../src/model/sources.js';
import { xlsx } from '../support/workbook.mjs';

const blocksOf = async (sheet, options) => (await convert(xlsx([sheet]), options)).blocks;
const outlineOf = async (rows, more) =>
  (await blocksOf({ rows, ...more })).map((block) => `${block.type} ${block.sources[0].cell}`);
const headersOf = async (rows, more) => (await blocksOf({ rows, ...more }))[0].rows.filter((row) => row.header).length;
const bold = (value) => ({ value, bold: true });
const boxed = (value) => ({ value, border: true });
const PRICES = [
  ['Item', 'Price'],
  ['Tea', 4],
  ['Cup', 9],
];

test('a title and a note stand apart from their table', async () => {
  const rows = [[bold('Prices')], ['Spring 2024'], ...PRICES, ['Source: the shop']];
  expect(await outlineOf(rows)).toEqual(['heading A1', 'paragraph A2', 'table A3:B5', 'paragraph A6']);
});

test('labelled values above the header are no header, but groups of columns are', async () => {
  const table = [
    ['Item', 'Origin', 'Net', 'Gross'],
    ['Tea', 'Assam', 4, 5],
  ];
  expect(await outlineOf([['Account', 'A-7'], ['Period', 'March'], ...table])).toEqual(['table A1:B2', 'table A3:D4']);
  expect(await headersOf([['Goods', null, 'Price'], ...table])).toBe(2);
});

test('an empty row parts two tables, but not the rows of one', async () => {
  expect(await outlineOf([...PRICES, [], ...PRICES])).toEqual(['table A1:B3', 'table A5:B7']);
  expect(await outlineOf([...PRICES, [], ['Pot', 30]])).toEqual(['table A1:B5']);
});

test('an empty column parts two tables, but not labels from their values', async () => {
  expect(await outlineOf(PRICES.map((row) => [...row, null, ...row]))).toEqual(['table A1:B3', 'table D1:E3']);
  expect(await outlineOf(PRICES.map(([label, value]) => [label, null, value]))).toEqual(['table A1:C3']);
});

test('a long diagonal is not one vast table', async () => {
  const rows = Array.from({ length: 600 }, (_, i) => [...Array(i).fill(null), 1, 2]);
  expect((await blocksOf({ rows })).map((table) => table.rows.length)).toEqual([300, 300]);
});

test('the blanks of a form belong to it', async () => {
  const [table] = await blocksOf({ rows: [['Name', null, 'Phone', null].map((text) => boxed(text ?? undefined))] });
  expect(table.rows[0].cells.map((cell) => cell.text)).toEqual(['Name', '', 'Phone', '']);
});

test('a header may have several rows, and a form has none', async () => {
  const grouped = [
    ['Item', 'Price', null],
    [null, 'Net', 'Gross'],
    ['Tea', 4, 5],
  ];
  expect(await headersOf(grouped, { merges: ['A1:A2', 'B1:C1'] })).toBe(2);
  expect(
    await headersOf([
      ['Name:', 'Lin'],
      ['City:', 'Xiamen'],
    ]),
  ).toBe(0);
  expect(
    await headersOf([
      [bold('Name'), 'Lin'],
      [bold('City'), 'Xiamen'],
    ]),
  ).toBe(0);
  expect(await headersOf(PRICES.slice(1))).toBe(0);
});

test('text centred across cells spans them', async () => {
  const across = (value) => ({ value, align: 'centerContinuous' });
  const [table] = await blocksOf({
    rows: [
      ['Item', across('Price'), across()],
      ['Tea', 4, 5],
    ],
  });
  expect(table.rows[0].cells[1].columnSpan).toBe(2);
});

test('a span counts only the rows that show, and begins in the first of them', async () => {
  const sheet = {
    rows: [
      ['Tea', 1],
      [null, 2],
      [null, 3],
    ],
    merges: ['A1:A3'],
    rowAttributes: { 1: 'hidden="1"' },
  };
  expect((await blocksOf(sheet))[0].rows[1].cells[0]).toMatchObject({ text: 'Tea', rowSpan: 2 });
  expect((await blocksOf(sheet, { hidden: 'include' }))[0].rows[0].cells[0]).toMatchObject({ text: 'Tea', rowSpan: 3 });
});

test('in any sheet, every cell comes out once, with its address, and no two overlap', async () => {
  const address = (row, column) => `${'ABCDEFGHIJ'[column]}${row + 1}`;
  const kinds = fc.array(
    fc.array(fc.constantFrom('none', 'none', 'text', 'bold', 'boxed', 'blank'), { maxLength: 7 }),
    { maxLength: 10 },
  );
  const merge = fc
    .tuple(fc.nat(8), fc.nat(6), fc.nat(2), fc.nat(2))
    .map(([row, column, down, across]) => `${address(row, column)}:${address(row + down, column + across)}`);
  const holds = fc.asyncProperty(kinds, fc.array(merge, { maxLength: 4 }), async (grid, merges) => {
    const cellOf = (kind, text) => ({ text, bold: bold(text), boxed: boxed(text), blank: boxed() })[kind];
    const rows = grid.map((cells, row) => cells.map((kind, column) => cellOf(kind, address(row, column))));
    const found = [];
    for (const block of await blocksOf({ rows, merges })) {
      if (block.type !== 'table') found.push([block.runs[0].text, block.sources[0].cell.split(':')[0]]);
      const slots = [];
      block.rows?.forEach((row, y) => {
        for (const cell of row.cells) {
          const { text, column, rowSpan = 1, columnSpan = 1 } = cell;
          if (text) found.push([text, sourcesOfCell(block, row, cell)[0].cell]);
          for (let i = 0; i < rowSpan * columnSpan; i++)
            slots.push(`${y + (i % rowSpan)} ${column + Math.floor(i / rowSpan)}`);
          expect(y + rowSpan <= block.rows.length && column + columnSpan <= block.columnCount).toBe(true);
        }
      });
      expect(new Set(slots).size).toBe(slots.length);
    }
    const written = rows
      .flat()
      .map((cell) => cell?.value ?? cell)
      .filter((text) => typeof text === 'string');
    expect(found.sort()).toEqual(written.sort().map((text) => [text, text]));
  });
  await fc.assert(holds, { seed: 2, numRuns: 300 });
});

test('boxed labels and values above a header are a table of their own', async () => {
  const label = (value) => ({ value, border: true, bold: true });
  const boxed = (value) => ({ value, border: true });
  const rows = [
    [label('Order'), boxed('A-7')],
    [label('Buyer'), boxed('Tea house')],
    ['Item', 'Grade', 'Boxes', 'Price'].map(label),
    ['Green', 'First', 4, 12].map(boxed),
  ];
  const { blocks } = await convert(xlsx([{ rows }]));
  expect(blocks.map((block) => block.rows.map((row) => Boolean(row.header)))).toEqual([
    [false, false],
    [true, false],
  ]);
});

test.each([
  ['labels before blanks', [['Name', '', 'Town', ''].map(boxed), ['Post', '', 'Phone', ''].map(boxed)], 0],
  ['questions', [[{ value: 'How many?', bold: true, border: true }, boxed('')], ['How old?', ''].map(boxed)], 0],
  ['a header that lacks a name', [['No', '', 'Item', 'Note'].map(boxed), ['A', 'x', 'Tea', 'Dry'].map(boxed)], 1],
  [
    'a survey',
    [
      ['Q1: age', 'Q2: town'],
      [30, 'Hull'],
      [41, 'Leeds'],
    ],
    1,
  ],
  [
    'a matrix',
    [
      ['Term', 0.01, 0.02],
      [5, 105, 110],
    ],
    1,
  ],
  ['names over blanks', [['Date', 'Item'].map(boxed), ['', ''].map(boxed)], 1],
  [
    'a colon in one of many names',
    [
      ['Year', 'Sales', 'Of which: tea', 'Costs', 'Tax'],
      [2024, 9, 5, 4, 1],
    ],
    1,
  ],
])('the header rows of %s', async (_, rows, count) => {
  expect(await headersOf(rows)).toBe(count);
});

test("a form's fields are parted from the bold header right under them", async () => {
  const names = ['Date', 'Item', 'Net', 'Tax'].map((value) => ({ value, bold: true, border: true }));
  const fields = [['By: Ann', '', 'Date: May', ''].map(boxed)];
  expect(await outlineOf([...fields, names, ['1 May', 'Tea', 4, 1].map(boxed)])).toEqual([
    'table A1:D1',
    'table A2:D3',
  ]);
});

test("a form's first row is no header in Markdown", async () => {
  const rows = [
    ['Name:', 'Ann'],
    ['Town:', 'Hull'],
  ];
  expect(await render(await convert(xlsx([{ rows }])))).toContain('|  |  |\n| --- | --- |\n| Name: | Ann |');
});

test('columns numbered from one have a header, and a first row of other numbers has none', async () => {
  const body = [
    ['Tea', 4, 6, 7],
    ['Cup', 8, 9, 10],
  ];
  expect(await headersOf([['Month', 1, 2, 3], ...body])).toBe(1);
  expect(await headersOf([['Jug', 5, 2, 3], ...body])).toBe(0);
});
