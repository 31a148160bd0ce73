import { describe, expect, test } from 'vitest';
import { measure } from '../support/pdf.mjs';
import { convertPages, drawTable, line, page, readTables, tablesOf, textsOf } from '../support/tables.mjs';

const STOCK = [
  ['Part', 'Bin', 'Count', 'Price'],
  ['Hinge', 'A1', '120', '2.40'],
  ['Latch', 'B7', '35', '5.10'],
  ['Door stop', 'C2', '8', '1.95'],
  ['Hook', 'A4', '410', '0.35'],
];
const PROSE = [
  'The mill stood beside the river for',
  'many years before anyone thought to',
  'measure how much water went past it',
  'and when they did the answer was so',
  'small that the owners sold the wheel',
  'and bought an engine from the town',
  'which ran until the end of the war',
  'and can still be seen in the yard.',
];
const column = (lines, x, y) => ({ texts: lines.map((text, i) => ({ text, x, y: y + 12 * i })) });
const onePage = (...parts) => readTables([page(...parts)]);

describe.each(['grid', 'rows', 'three', 'none'])('a table ruled as "%s"', (ruling) => {
  test('is read cell by cell, without its caption and note', async () => {
    const parts = [
      line('Table 1. Stock in March', 90),
      drawTable(STOCK, { ruling }),
      line('Source: the stores book.', 214),
    ];
    const [table, ...others] = tablesOf(await convertPages([page(...parts)]));
    expect(others).toEqual([]);
    expect(textsOf(table)).toEqual(STOCK);
    expect(table.rows.map((row) => row.header === true)).toEqual([true, false, false, false, false]);
  });

  test('keeps wrapped cells whole, and empty ones empty', async () => {
    const rows = [...STOCK, ['Bracket for a\nCorner Shelf', '', '12', '3.00'], ['门把手\n（黄铜）', 'D1', '', '9.80']];
    const [texts] = await onePage(drawTable(rows, { ruling }));
    expect(texts.slice(-2)).toEqual([
      ['Bracket for a Corner Shelf', '', '12', '3.00'],
      ['门把手（黄铜）', 'D1', '', '9.80'],
    ]);
  });

  test('has a header of two tiers', async () => {
    const head = [
      [
        { text: 'Part', rows: 2 },
        { text: 'Held in the first half', columns: 2 },
        null,
        { text: 'Held in the second half', columns: 2 },
        null,
      ],
      [null, 'Count', 'Value', 'Count', 'Value'],
    ];
    const body = ['Hinge', 'Latch', 'Hook'].map((name, i) => [name, `1${i}0`, `2${i}.50`, `3${i}0`, `4${i}.25`]);
    const [table] = tablesOf(
      await convertPages([page(drawTable([...head, ...body], { ruling, header: 2, widths: [90, 70, 70, 70, 70] }))]),
    );
    expect(table.rows[0].cells.map(({ rowSpan, columnSpan }) => [rowSpan, columnSpan])).toEqual([
      [2, undefined],
      [undefined, 2],
      [undefined, 2],
    ]);
    expect(table.rows.filter((row) => row.header)).toHaveLength(2);
    expect(textsOf(table).slice(2)).toEqual(body);
  });

  test('keeps to its column of the page', async () => {
    const table = drawTable(STOCK, { ruling, x: 310, widths: [70, 50, 50, 50] });
    expect(await onePage(column([...PROSE, ...PROSE], 72, 100), table, column(PROSE, 310, 230))).toEqual([STOCK]);
  });

  test('is read when printed sideways among upright text', async () => {
    const { texts, rules } = drawTable(STOCK, { ruling, widths: [80, 60, 60, 60] });
    const sideways = {
      texts: texts.map((text) => ({ ...text, x: text.y, y: 760 - text.x, angle: -90 })),
      rules: rules.map(([x0, y0, x1, y1]) => [y0, 760 - x1, y1, 760 - x0]),
    };
    expect(await onePage(column([...PROSE, ...PROSE], 72, 100), sideways)).toEqual([STOCK]);
  });
});

describe('grids', () => {
  test('dashes, and rules that miss each other a little, make cells', async () => {
    const { texts, rules } = drawTable(STOCK);
    const dashes = rules.flatMap(([x0, y0, x1, y1]) =>
      y0 === y1
        ? Array.from({ length: 22 }, (_, i) => [x0 + 5 * i, y0, x0 + 5 * i + 3, y0])
        : [[x0 + (y0 % 3) * 0.4, y0 + 1, x1 + (y0 % 3) * 0.4, y1 - 1]],
    );
    const [table] = tablesOf(await convertPages([page({ texts, rules: dashes })]));
    expect([table.ruling, textsOf(table)]).toEqual(['grid', STOCK]);
  });

  test('rows that only the text shows are parted', async () => {
    const { texts, rules } = drawTable(STOCK);
    const outline = rules.filter(([, y0, , y1]) => y0 !== y1 || [100, 120, 200].includes(y0));
    expect(await onePage({ texts, rules: outline })).toEqual([STOCK]);
  });

  test('columns that only the text shows are parted', async () => {
    const { texts, rules } = drawTable(STOCK);
    const outline = rules.filter(([x0, , x1]) => x0 !== x1 || [72, 182, 512].includes(x0));
    expect(await onePage({ texts, rules: outline })).toEqual([STOCK]);
  });

  test('vertical rules that stop short of the three horizontal ones', async () => {
    const { texts, rules } = drawTable(STOCK, { ruling: 'three' });
    const short = [182, 402].flatMap((x) => [
      [x, 103.4, x, 118],
      [x, 123.2, x, 198],
    ]);
    expect(await onePage({ texts, rules: [...rules, ...short] })).toEqual([STOCK]);
  });

  test('a row without side borders does not end the table', async () => {
    const rows = [...STOCK.slice(0, 3), [{ text: 'Fittings', columns: 4 }, null, null, null], ...STOCK.slice(3)];
    const { texts, rules } = drawTable(rows);
    const [table, ...others] = await onePage({ texts, rules: rules.filter(([x0, y0, x1]) => x0 !== x1 || y0 !== 160) });
    expect([table.map((row) => row[0]), others]).toEqual([
      ['Part', 'Hinge', 'Latch', 'Fittings', 'Door stop', 'Hook'],
      [],
    ]);
  });

  test('a raised mark and a list keep their form in a cell', async () => {
    const part = drawTable([
      ['Area', 'Work'],
      ['10', '• sand\n• paint'],
    ]);
    const [table] = tablesOf(await convertPages([page(part, { texts: [{ text: '2', x: 87.2, y: 129, size: 6 }] })]));
    expect(table.rows[1].cells).toMatchObject([
      { runs: [{ text: '10' }, { text: '2', script: 'super' }] },
      { text: '• sand\n• paint' },
    ]);
  });

  test('a number too long for its cell is no new row', async () => {
    const rows = [
      ['Fund', 'Opening', 'Closing'],
      ['Repairs and\nrenewals', '12,400,310.\n55', '13,900,000.\n10'],
      ['Other', '1.00', '2.00'],
    ];
    expect((await onePage(drawTable(rows)))[0]).toHaveLength(3);
  });

  test('only the pages and areas of runConfig are searched', async () => {
    const pages = [page(drawTable(STOCK)), page(drawTable(STOCK.slice(0, 3), { ruling: 'none' }))];
    const off = { 'table-detection-2': { runConfig: [] } };
    const runConfig = [{ pages: [2], flavor: 'stream', table_areas: ['60,760,400,600'] }];
    expect(await readTables(pages, off)).toEqual([STOCK]);
    expect(await readTables(pages, { ...off, 'table-detection': { runConfig } })).toEqual([
      STOCK.slice(0, 3).map((row) => row.slice(0, 3)),
    ]);
  });
});

describe('tables without a grid', () => {
  test('stripes of shading part rows whose cells wrap', async () => {
    const rows = [
      ['Term', 'Meaning', 'Seen in'],
      ['Leat', 'A channel\nTo the wheel', 'Devon'],
      ['Race', 'Fast water', 'Kent\nSussex'],
      ['Weir', 'A low dam', 'York'],
    ];
    const fills = [
      [100, 120],
      [152, 184],
    ].map(([y0, y1]) => [72, y0, 402, y1, 0xdddddd]);
    const [texts] = await onePage(drawTable(rows, { ruling: 'none' }), { fills });
    expect(texts).toEqual(rows.map((row) => row.map((text) => text.replace('\n', ' '))));
  });

  test('currency signs and brackets stay with their amounts', async () => {
    const amounts = [
      ['Sales', '1,204', '998'],
      ['Costs', '(860', '(702'],
      ['Tax', '(44', '(39'],
      ['Profit', '300', '257'],
    ];
    const right = (text, x, y, bold) => ({ text, x: x - measure(text), y, bold });
    const texts = amounts.flatMap(([label, ...values], r) => [
      { text: label, x: 72, y: 120 + 14 * r },
      ...values.flatMap((value, c) => [
        right(value, 330 + 90 * c, 120 + 14 * r),
        { text: value[0] === '(' ? ')' : '$', x: (value[0] === '(' ? 334 : 270) + 90 * c, y: 120 + 14 * r },
      ]),
    ]);
    const [table] = await onePage({ texts: [right('2024', 330, 104, true), right('2023', 420, 104, true), ...texts] });
    expect(table.map((row) => row.map((text) => text.replaceAll(' ', '')))).toEqual([
      ['', '2024', '2023'],
      ['Sales', '$1,204', '$998'],
      ['Costs', '(860)', '(702)'],
      ['Tax', '(44)', '(39)'],
      ['Profit', '$300', '$257'],
    ]);
  });

  test('the lines under an item of an invoice are part of it', async () => {
    const items = ['Hosting', 'Backup', 'Support'].map((name, i) => [
      `${i + 1}`,
      `${name}\nAccount North\nBilled Monthly`,
      `${i + 4}.50`,
    ]);
    const [table] = await onePage(drawTable([['No.', 'Service', 'Amount'], ...items], { ruling: 'three', padding: 0 }));
    expect(table.slice(1)).toEqual(items.map((row) => row.map((text) => text.replaceAll('\n', ' '))));
  });

  test('typed dashes are a rule', async () => {
    const rows = STOCK.map((row) => row.map((text) => text.padEnd(12)).join(''));
    const texts = rows.toSpliced(1, 0, '-'.repeat(44)).map((text, i) => ({ text, x: 72, y: 100 + 12 * i, mono: true }));
    expect(await onePage({ texts })).toEqual([STOCK]);
  });

  test('two tables, one under the other, stay two', async () => {
    const second = [
      ['Month', 'Orders', 'Returns'],
      ['May', '31', '2'],
      ['June', '44', '5'],
    ];
    expect(await onePage(drawTable(STOCK, { ruling: 'none' }), drawTable(second, { ruling: 'none', y: 214 }))).toEqual([
      STOCK,
      second,
    ]);
  });
});

describe('no table', () => {
  const pairs = (rows, x) => ({
    texts: rows.flatMap(([a, b], i) => [
      { text: a, x: 72, y: 100 + 14 * i },
      { text: b, x, y: 100 + 14 * i },
    ]),
  });
  const topics = ['Before you start', 'Tools', 'Cutting the boards', 'Glue and clamps', 'Finishing', 'Care'];
  const bars = [40, 95, 60, 120, 75];

  test.each([
    ['columns of prose', [column(PROSE, 72, 100), column(PROSE, 240, 100), column(PROSE, 410, 100)]],
    [
      'a contents page',
      [
        pairs(
          topics.map((topic, i) => [topic, `${3 + 4 * i}`]),
          480,
        ),
      ],
    ],
    [
      'a numbered list',
      [
        pairs(
          topics.map((topic, i) => [`${i + 1}.`, topic]),
          100,
        ),
      ],
    ],
    [
      'text with a number on each line',
      [
        pairs(
          PROSE.map((text, i) => [`${i + 101}`, text]),
          110,
        ),
      ],
    ],
    [
      'numbered equations',
      [
        pairs(
          topics.map((_, i) => [`y = ${i + 2} x + b`, `(${i + 1})`]),
          480,
        ),
      ],
    ],
    ['boxed text under a title', [drawTable([['Take care'], [PROSE.join('\n')]], { widths: [300] })]],
    [
      'a bar chart',
      [
        { fills: bars.map((height, i) => [120 + 60 * i, 260 - height, 150 + 60 * i, 260, 0x3366cc]) },
        { texts: bars.map((height, i) => ({ text: `${height}`, x: 127 + 60 * i, y: 256 - height })) },
        { texts: [0, 1, 2, 3, 4].map((i) => ({ text: `${40 * i}`, x: 80, y: 263 - 40 * i })) },
        {
          rules: [
            ...[0, 1, 2, 3, 4].map((i) => [100, 260 - 40 * i, 420, 260 - 40 * i]),
            [100, 100, 100, 260],
            [420, 100, 420, 260],
          ],
        },
      ],
    ],
  ])('%s', async (_, parts) => {
    expect(await onePage(...parts)).toEqual([]);
  });
});

test('a page with too many rules is read as text, with a warning', async () => {
  const rules = Array.from({ length: 460 }, (_, i) => [
    [0, 4 * i, 1900, 4 * i],
    [4 * i, 0, 4 * i, 1900],
  ]).flat();
  const document = await convertPages([page({ width: 1900, height: 1900, rules }, line('Graph paper', 100))]);
  expect(document.warnings.map((warning) => warning.code)).toContain('limit-reached');
  expect(document.blocks.flatMap((block) => block.runs).map((run) => run.text)).toContain('Graph paper');
});

test('Chinese cells that wrap stay in their row where rows are not spaced', async () => {
  const rows = [
    ['类别', '名称', '数量', '说明'],
    ['甲\n类', '缆绳与木楔等\n物', '12', '每月初一检查一\n遍'],
    ['乙', '白旗', '4', '大雾时挂起'],
    ['丙', '船桨', '6', '存放在北岸'],
    ['丁', '油灯', '9', '日落后点起'],
  ];
  const table = drawTable(rows, { widths: [40, 80, 40, 90], ruling: 'three', padding: 0 });
  expect(await readTables([page(table)])).toEqual([rows.map((row) => row.map((text) => text.replace('\n', '')))]);
});
