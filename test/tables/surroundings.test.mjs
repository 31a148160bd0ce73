// Tables among drawings, panels and other tables, and drawings that only look like tables.
import { describe, expect, test } from 'vitest';
import { textOfBlock } from '../../src/model/text.js';
import { convertPages, drawTable, line, page, readTables } from '../support/tables.mjs';

const HEIGHT = 842;
const onePage = (...parts) => readTables([page(...parts)]);
const frame = (x0, y0, x1, y1) => [
  [x0, y0, x1, y0],
  [x0, y1, x1, y1],
  [x0, y0, x0, y1],
  [x1, y0, x1, y1],
];
const arrowHead = (x, y) => `${x} ${HEIGHT - y} m ${x - 3} ${HEIGHT - y + 6} l ${x + 3} ${HEIGHT - y + 6} l f`;
const PARTS = [
  ['Part', 'Kept in', 'Made of'],
  ['Hinge', 'North shed', 'Brass'],
  ['Latch', 'Cellar', 'Steel'],
  ['Knob', 'Loft', 'Oak'],
];

describe('drawings', () => {
  test('boxes that arrows join are no table', async () => {
    const rules = [
      ...frame(100, 100, 180, 120),
      ...frame(180, 120, 260, 140),
      [140, 120, 140, 140],
      [140, 140, 180, 140],
    ];
    const texts = [
      { text: 'Sort', x: 110, y: 114 },
      { text: 'Wash', x: 190, y: 134 },
      { text: 'then', x: 146, y: 134 },
    ];
    expect(await onePage({ rules, texts, content: arrowHead(140, 128) })).toEqual([]);
  });

  test('a table of ticks over a watermark is read', async () => {
    const perks = ['Parking', 'Locker', 'Sauna', 'Towels', 'Coaching', 'Guest pass', 'Lunch', 'Massage'];
    const rows = [
      ['Perk', 'Basic', 'Full'],
      ...perks.map((perk, r) => [perk, r < 3 ? 'at weekends' : '', 'every day']),
    ];
    expect(await onePage(drawTable(rows, { ruling: 'none' }), { images: [[90, 130, 340, 250]] })).toEqual([rows]);
  });
});

describe('panels', () => {
  test('a table that nearly touches the foot of its panel is read on its own', async () => {
    const panel = {
      rules: [...frame(60, 60, 420, 204), [60, 80, 420, 80]],
      texts: [
        { text: 'Spare parts', x: 66, y: 74 },
        { text: 'These are all kept for the doors of the old mill.', x: 72, y: 102 },
      ],
    };
    expect(await onePage(panel, drawTable(PARTS, { y: 120 }))).toEqual([PARTS]);
  });

  test('the middle columns of cells that are each a box stay in their table', async () => {
    const rows = PARTS.map((row, r) => [...row, r ? `${r} kg` : 'Weight']);
    const rules = rows.flatMap((row, r) =>
      row.flatMap((_, c) => frame(73 + 110 * c, 101 + 20 * r, 181 + 110 * c, 119 + 20 * r)),
    );
    expect(await onePage(drawTable(rows, { ruling: 'none' }), { rules })).toEqual([rows]);
  });
});

describe('a table without a grid ends', () => {
  test('at a small heading over bold titles', async () => {
    const tools = [['Tool', 'Used for', 'Owner'], ...PARTS.slice(1)];
    const heading = line('Tools', 194, { size: 11.5, bold: true });
    const [first, second] = [drawTable(PARTS, { ruling: 'rows' }), drawTable(tools, { ruling: 'rows', y: 200 })];
    expect(await onePage(first, heading, second)).toEqual([PARTS, tools]);
  });

  test('before a ruled row of many more columns', async () => {
    const facts = ['Name:Status', 'Access:Read only', 'Address:0x02', 'Reset:0x00'].map((fact) => fact.split(/(?<=:)/));
    const bits = [
      ['Bit', '5', '4', '3', '2', '1', '0'],
      ['Field', 'Busy', 'Full', 'Idle', 'Lost', 'Odd', 'Set'],
    ];
    const register = drawTable(bits, { ruling: 'rows', y: 200, widths: bits[0].map(() => 55), header: 0 });
    expect((await onePage(drawTable(facts, { ruling: 'none', header: 0 }), register)).at(-1)).toEqual(bits);
  });
});

describe('at a page break', () => {
  test('names in lower case do not make one row of two', async () => {
    const rows = ['dry run', 'log file', 'max depth', 'no cache', 'out dir', 'time limit'].map((name, r) => [
      name,
      r % 2 ? 'string' : 'switch',
    ]);
    const [head, widths] = [
      ['Option', 'Type'],
      [52, 40],
    ];
    const pages = [
      drawTable([head, ...rows.slice(0, 3)], { y: 690, widths }),
      drawTable(rows.slice(3), { y: 72, widths, header: 0 }),
    ];
    expect(await readTables(pages.map((part) => page(part)))).toEqual([[head, ...rows]]);
  });

  test('the titles of two tables are not joined', async () => {
    const titles = ['mill.txt with 25000 records in all', 'barn.txt with 60000 records in all'];
    const document = await convertPages([
      page(line(titles[0], 680), drawTable(PARTS, { y: 690 })),
      page(drawTable(PARTS.slice(1), { y: 72, header: 0 }), line(titles[1], 160), drawTable(PARTS, { y: 170 })),
    ]);
    expect(document.blocks.filter((block) => block.type !== 'table').map(textOfBlock)).toEqual(titles);
  });
});
