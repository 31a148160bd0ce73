// Where a table begins and ends, and where its rows and the lines of its cells do.
import { expect, test } from 'vitest';
import { bodyOf, convertPages, outlineOf, prose, stack, wrap } from '../support/layout.mjs';

const set = (rows, xs, y, pitch = 14) =>
  rows.flatMap((row, r) =>
    row.map((text, c) => ({ text, x: xs[c], y: y + pitch * r, bold: r === 0 })).filter(({ text }) => text),
  );
const grid = (xs, ys) => [...ys.map((y) => [xs[0], y, xs.at(-1), y]), ...xs.map((x) => [x, ys[0], x, ys.at(-1)])];
const tablesOf = (document) =>
  bodyOf(document)
    .filter(({ type }) => type === 'table')
    .map(({ rows }) =>
      rows.filter(({ layer }) => layer !== 'repeat').map(({ cells }) => cells.map(({ text }) => text)),
    );

test('a telephone number does not make a header of the row after it', async () => {
  const rows = [
    ['Need', 'Where'],
    ['Tickets', 'North kiosk'],
    ['Freight', 'South shed'],
    ['Lost goods', 'Office'],
    ['Bookings', '555-0100'],
  ];
  const texts = [
    ...set(rows, [72, 200], 100),
    { text: 'Help', x: 72, y: 180 },
    { text: 'Any deckhand', x: 200, y: 180 },
  ];
  expect(tablesOf(await convertPages([{ texts }]))).toEqual([[...rows, ['Help', 'Any deckhand']]]);
});

test('the two halves of a list are joined, though other text stands under each', async () => {
  const half = (names) => [['Boat', 'Tons'], ...names.map((name, k) => [name, `${k + 3}`])];
  const [left, right] = [half(['Heron', 'Otter', 'Pike']), half(['Swan', 'Tern', 'Vole'])];
  const ys = [88, 104, 118, 132, 146];
  const texts = [
    ...set(left, [76, 204], 100),
    ...set(right, [316, 444], 100),
    ...stack(wrap(prose(5), { width: 210 }), { y: 180 }),
    ...stack(wrap(prose(5, 1), { width: 210 }), { x: 312, y: 180 }),
  ];
  const rules = [...grid([72, 200, 282], ys), ...grid([312, 440, 522], ys)];
  expect(tablesOf(await convertPages([{ texts, rules }]))).toEqual([[...left, ...right.slice(1)]]);
});

test('a title between two ruled tables is no part of the second', async () => {
  const rows = [
    ['Item', 'Spring', 'Autumn'],
    ['Carts', '614', '296'],
    ['People', '2,395', '1,480'],
    ['Sheep', '75', '310'],
  ];
  const texts = [
    ...set(rows, [72, 300, 400], 100),
    { text: 'South bank', x: 72, y: 166, size: 12 },
    ...set(rows, [72, 300, 400], 186),
  ];
  const rules = [89, 103, 147, 175, 189, 233].map((y) => [72, y, 440, y]);
  const document = await convertPages([{ texts, rules }]);
  expect(tablesOf(document)).toEqual([rows, rows]);
  expect(outlineOf(document)[1][1]).toBe('South bank');
});

test('short lines of Chinese in a wide cell stay apart', async () => {
  const texts = [
    ...set(
      [
        ['项目', '内容'],
        ['检修', '铁链和滑轮'],
        ['', '甲板栏杆'],
        ['清洁', '船舱'],
      ],
      [76, 154],
      100,
      16,
    ),
  ];
  const [table] = tablesOf(await convertPages([{ texts, rules: grid([72, 150, 350], [88, 104, 136, 152]) }]));
  expect(table[1]).toEqual(['检修', '铁链和滑轮\n甲板栏杆']);
});

test('rows of many cells stay apart within one stripe', async () => {
  const names = ['Heron', 'Otter', 'Pike', 'Swan', 'Tern', 'Vole', 'Wren', 'Crane', 'Dace', 'Egret', 'Finch', 'Grebe'];
  const rows = [
    ['Boat', 'Kind of vessel', 'Home bank', 'Owned by', 'Licensed'],
    ...names.map((name) => [name, 'Skiff', 'North', 'Club', 'Yes']),
  ];
  const rules = rows.map((_, r) => [72, 103 + 14 * r, 520, 103 + 14 * r]).filter((_, r) => r !== 1 && r !== 2);
  expect(tablesOf(await convertPages([{ texts: set(rows, [72, 160, 260, 360, 460], 100), rules }]))).toEqual([rows]);
});

test('two short labels in one cell, each beside its value, are two rows', async () => {
  const rows = [
    ['名称', '北岸渡口'],
    ['住所', '码头街十二号'],
    ['邮政编码', '100062'],
    ['负责人', '摆渡人'],
  ];
  const texts = set(rows, [76, 224], 100, 16);
  expect(tablesOf(await convertPages([{ texts, rules: grid([72, 220, 420], [88, 104, 136, 152]) }]))).toEqual([rows]);
});

test('the first amounts are no header, though the first stripe begins below them', async () => {
  const rows = [
    ['', '2031', '2030'],
    ['Fares', '$ 2,825', '$ 2,843'],
    ['Moorings', '931', '645'],
    ['Freight', '228', '60'],
    ['Total', '3,984', '3,548'],
  ];
  const fills = [2, 4].map((r) => [70, 90 + 13 * r, 460, 103 + 13 * r, 0xeeeeee]);
  expect(tablesOf(await convertPages([{ texts: set(rows, [72, 300, 400], 100, 13), fills }]))).toEqual([
    [['2031', '2030'], ...rows.slice(1)],
  ]);
});

test('a label between two of the loosely set rows that it stands for has a column of its own', async () => {
  const rows = [
    ['Boat', 'Trips', 'Tons'],
    ...['Heron', 'Otter', 'Pike', 'Swan', 'Tern', 'Vole', 'Wren', 'Dace'].map((name, k) => [
      name,
      `${k + 11}`,
      `${k}.5`,
    ]),
  ];
  const labels = [
    { text: 'North', x: 72, y: 160 },
    { text: 'South', x: 72, y: 256 },
  ];
  const rules = [86, 108, 204, 300].map((y) => [70, y, 400, y]);
  const [table] = tablesOf(await convertPages([{ texts: [...set(rows, [140, 250, 350], 100, 24), ...labels], rules }]));
  expect([table[1], table[5]]).toEqual([
    ['North', ...rows[1]],
    ['South', ...rows[5]],
  ]);
});
