import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseProfile } from '../../src/api/extract-profile.js';
import { writeRecords } from '../../src/write/records/index.js';

const profile = await parseProfile(`
version: 1
reports:
  delivery: { titles: [Delivery note] }
  "a/b: a name too long for any sheet of Excel": { titles: [Receipt] }
keys:
  buyer: { labels: [Buyer] }
  sent: { labels: [Sent], type: date }
  mass: { labels: [Mass], type: quantity }
  File: { labels: [File] }
columns:
  price: { labels: [Price], type: number }
`);

const source = { sheet: 'S', cell: 'B2' };
const field = (key, label, value, more?) => ({ key, label, value, confidence: 0.9, source, ...more });
const record = (file, type, fields, more?) => ({
  ...{ version: 1, file, folder: '', report: 1, type, occurrence: 1, title: null, format: 'xlsx' },
  ...{ fields, tables: [], warnings: [], ...more },
});
const fileOf = (one) => ({ file: one.file, records: [one] });

const items = {
  columns: [
    { key: null, label: '品名' },
    { key: 'price', label: 'Price' },
  ],
  rows: [
    ['007', '1.50'],
    ['nails', 'free'],
  ],
  sources: [source, { paragraph: 4 }],
};
const files = [
  fileOf(
    record(
      'a.xlsx',
      'delivery',
      [
        field('sent', 'Sent', '2024年3月5日', { parsed: '2024-03-05' }),
        field('buyer', 'Buyer', '=1+1'),
        field('mass', 'Mass', '6.20 kg', { parsed: 6.2, unit: 'kg' }),
        field(null, 'Note', 'fragile\u0001_x0041_'),
      ],
      { tables: [items] },
    ),
  ),
  { file: 'broken.doc', records: [], error: { code: 'damaged-file', message: 'it is cut short' } },
  fileOf(
    record(
      'b.xlsx',
      Object.keys(profile.reports)[1],
      [
        field('buyer', 'Buyer', 'Ann'),
        field('buyer', 'Buyer', 'Bo'),
        field('mass', 'Mass', '<0.01 kg', { parsed: 0.01, comparator: '<', unit: 'kg' }),
        field('File', 'File', '0042'),
      ],
      { warnings: [{ code: 'conflicting-values', message: 'buyer has two values' }] },
    ),
  ),
];

async function written(format, input = files, options = { profile }) {
  const pieces = [];
  for await (const piece of writeRecords(input, format, options)) pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces);
}

const csvRows = async (...args) => parse(await written('csv', ...args), { bom: true, columns: true });

test('JSON Lines are written before the next file is read', async () => {
  async function* failing() {
    yield files[0];
    throw new Error('read too early');
  }
  const { value } = await writeRecords(failing(), 'jsonl').next();
  expect(value).toBe(`${JSON.stringify(files[0].records[0])}\n`);
});

describe('CSV', () => {
  test('has a row for each report and each failed file', async () => {
    expect([...(await written('csv')).subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(await csvRows()).toMatchObject([
      { file: 'a.xlsx', buyer: "'=1+1", sent: '2024-03-05', mass: '6.2', mass_unit: 'kg', problems: '' },
      { file: 'broken.doc', buyer: '', problems: 'it is cut short' },
      { file: 'b.xlsx', buyer: 'Ann; Bo', mass: '<0.01 kg', File_2: '0042', problems: 'buyer has two values' },
    ]);
  });

  test('with no profile, has a column for each label however it is spaced', async () => {
    const pile = ['申 请 人', '申请人'].map((label, i) =>
      fileOf(record(`${i}.doc`, null, [field(null, label, `v${i}`)])),
    );
    expect((await csvRows(pile, {})).map((row) => row['申 请 人'])).toEqual(['v0', 'v1']);
  });

  test('names a group only where it tells two labels apart', async () => {
    const fields = [
      ['Buyer', 'Phone'],
      ['Seller', 'Phone'],
      ['Seller', 'Bank'],
    ].map(([group, label]) => field(null, label, 'x', { group }));
    const [row] = await csvRows([fileOf(record('a', null, fields))], {});
    expect(Object.keys(row).slice(-4, -1)).toEqual(['Buyer / Phone', 'Seller / Phone', 'Bank']);
  });

  test('gathers the rarest of very many labels in one column', async () => {
    const fields = Array.from({ length: 502 }, (_, i) => field(null, `L${i}`, 'x'));
    const [row] = await csvRows([fileOf(record('a', null, fields)), fileOf(record('b', null, fields.slice(-1)))], {});
    expect([row.L501, row.other_fields]).toEqual(['x', 'L499: x; L500: x']);
  });
});

test('the workbook has typed cells, frozen headers, and sheets for all that lies behind the reports', async () => {
  const bytes = await written('xlsx');
  const { SheetNames, Sheets } = XLSX.read(Buffer.from(bytes));
  const rows = (name, raw = true) => XLSX.utils.sheet_to_json(Sheets[name], { raw });
  expect(SheetNames).toEqual([
    'Table',
    'Summary',
    'delivery',
    'a_b_ a name too long for any sh',
    'Items delivery',
    'Fields',
    'Problems',
    'Files',
  ]);
  expect(rows('delivery')).toMatchObject([{ buyer: '=1+1', sent: 45356, mass: 6.2, mass_unit: 'kg' }]);
  expect(rows('delivery', false)).toMatchObject([{ sent: '2024-03-05', mass: '6.20' }]);
  expect(rows('Items delivery')).toMatchObject([
    { 品名: '007', price: 1.5, source: 'S!B2' },
    { 品名: 'nails', price: 'free', source: 'paragraph 4' },
  ]);
  expect(rows('Fields')[3]).toMatchObject({ label: 'Note', value: 'fragile\u0001_x0041_', source: 'S!B2' });
  expect(rows('Problems').map((row) => row.code)).toEqual(['damaged-file', 'conflicting-values']);
  expect(rows('Files').map((row) => row.status)).toEqual(['read', 'failed', 'read']);
  const sheet = strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']);
  expect(sheet).toContain('state="frozen"');
  expect(sheet).not.toContain('<f>');
  expect(await written('xlsx')).toEqual(bytes);
});

describe('the first sheet', () => {
  const sheetsOf = async (...args) => XLSX.read(await written('xlsx', ...args), { cellStyles: true }).Sheets;
  const fillOf = (cell) => cell?.s?.fgColor?.rgb;

  test('has the keys alone, one typed value in each cell, and a row for a file that failed', async () => {
    const { Table } = await sheetsOf();
    expect(XLSX.utils.sheet_to_json(Table, { header: 1, raw: false, defval: '' })).toEqual([
      ['file', 'type', 'buyer', 'sent', 'mass', 'File_2'],
      ['a.xlsx', 'delivery', '=1+1', '2024-03-05', '6.20 kg', ''],
      ['broken.doc', '', '', '', '', ''],
      ['b.xlsx', expect.any(String), 'Ann', '', '<0.01 kg', '0042'],
    ]);
    expect([Table.D2.v, Table.E2.v]).toEqual([45356, 6.2]);
  });

  test('colours doubtful and missing cells, and links each value to its row of Fields', async () => {
    const buyers = [
      [['Ann', 0.95]],
      [['Bo', 0.6]],
      [],
      [
        ['Cy', 0.95],
        ['Di', 0.97],
      ],
      [
        ['E d', 0.95],
        ['Ed', 0.9],
      ],
      [['', 1]],
    ];
    const pile = buyers.map((values, i) =>
      fileOf(
        record(
          `${i}.doc`,
          null,
          values.map(([value, confidence]) => field('buyer', 'Buyer', value, { confidence })),
        ),
      ),
    );
    const { Table, Fields, Summary } = await sheetsOf(pile, { profile: parseProfile('keys: { buyer: Buyer }') });
    const cells = buyers.map((_, y) => Table[`B${y + 2}`]);
    expect(cells.map((cell) => cell?.v ?? '')).toEqual(['Ann', 'Bo', '', 'Di', 'E d', '']);
    expect(cells.map(fillOf)).toEqual([undefined, 'FFE699', 'F8D7DA', 'FFE699', undefined, undefined]);
    const [, row] = /^#'Fields'!A(\d+)/.exec(Table.B5.l.Target);
    expect([Fields[`G${row}`].v, Table.B5.l.Tooltip]).toEqual(['Di', 'S!B2, confidence 0.97']);
    expect(XLSX.utils.sheet_to_json(Summary)).toEqual([{ column: 'buyer', filled: 4, doubtful: 2, missing: 1 }]);
  });

  test('has a column for units only where they differ', async () => {
    const pile = ['kg', 't'].map((unit) =>
      fileOf(record(unit, null, [field('mass', 'Mass', `2 ${unit}`, { parsed: 2, unit })])),
    );
    const { Table } = await sheetsOf(pile);
    expect(XLSX.utils.sheet_to_json(Table)).toMatchObject([
      { mass: 2, mass_unit: 'kg' },
      { mass: 2, mass_unit: 't' },
    ]);
  });

  test('can have a column for each item', async () => {
    const options = { profile, pivots: [{ item: '品名', value: 'price' }] };
    const { Table } = await sheetsOf(files, options);
    expect(XLSX.utils.sheet_to_json(Table)[0]).toMatchObject({ '007': 1.5, nails: 'free' });
    expect(Table.H2.l.Target).toMatch(/^#'Items delivery'!A3:/);
    expect((await csvRows(files, options))[0]).toMatchObject({ '007': '1.5', nails: 'free' });
  });
});

test('SQLite keeps types, and takes any label as a column name', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'records-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const query = async (sql, ...args) => {
    writeFileSync(join(folder, 'x.sqlite'), await written('sqlite', ...args));
    const database = new sqlite.Database(join(folder, 'x.sqlite'));
    const rows = database.all(sql);
    database.close();
    return rows;
  };
  expect(await query('SELECT sent, mass, File_2 FROM reports')).toEqual([
    { sent: '2024-03-05', mass: 6.2, File_2: null },
    { sent: null, mass: '<0.01 kg', File_2: '0042' },
  ]);
  const joined = 'SELECT buyer, price FROM reports JOIN items USING (file, report) WHERE row = 1';
  expect(await query(joined)).toEqual([{ buyer: '=1+1', price: 1.5 }]);
  const label = 'x"); DROP TABLE files; --';
  const [row] = await query('SELECT * FROM reports', [fileOf(record('a', null, [field(null, label, 'v')]))], {});
  expect(row[label]).toBe('v');
});

test('an empty pile gives a workbook that opens', async () => {
  expect(XLSX.read(await written('xlsx', [])).SheetNames).toEqual(['Fields', 'Problems', 'Files']);
});
