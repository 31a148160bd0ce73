// Text that can be read in more than one way: as a grid, as aligned text, as two tables, or as none.
import { describe, expect, test } from 'vitest';
import { measure } from '../support/pdf.mjs';
import { convertPages, drawTable, line, page, readTables, tablesOf, textsOf } from '../support/tables.mjs';

const onePage = (...parts) => readTables([page(...parts)]);
const right = (text, x, y, style) => ({ text, x: x - measure(text, style), y, ...style });

const STATEMENT = [
  ['', '2031', '2030'],
  ['Cash', '$ 4,210', '$ 3,980'],
  ['Stock', '615', '702'],
  ['Loans to growers', '(1,180)', '(960)'],
  ['Boats', '88', '91'],
  ['Sheds', '240', '255'],
  ['Total', '$ 3,973', '$ 4,068'],
];

/** A statement as browsers print it: currency signs at the left of their cells, and every other row shaded. */
function stripedStatement(y = 120) {
  const texts = STATEMENT.flatMap(([label, ...values], r) => [
    ...(label ? [{ text: label, x: 74, y: y + 14 * r }] : []),
    ...values.flatMap((value, c) => [
      ...(value[0] === '$' ? [{ text: '$', x: 330 + 100 * c, y: y + 14 * r }] : []),
      right(value.replace('$ ', ''), 410 + 100 * c, y + 14 * r, { bold: r === 0 }),
    ]),
  ]);
  const edges = [72, 326, 414, 415.5, 514];
  const fills = [1, 3, 5].flatMap((r) =>
    edges.slice(1).map((x1, c) => [edges[c], y + 14 * r - 10, x1, y + 14 * r + 4, 0xcceeff]),
  );
  const rules = [0, 5].flatMap((r) => [330, 430].map((x) => [x, y + 14 * r + 4, x + 82, y + 14 * r + 4]));
  return { texts, fills, rules };
}

describe('shading', () => {
  test('a striped statement is one table, with its header and its total', async () => {
    const [table, ...others] = tablesOf(await convertPages([page(stripedStatement())]));
    expect([textsOf(table), table.rows[0].header, others]).toEqual([STATEMENT, true, []]);
  });

  test('the sentence between two statements parts them, and stays out of both', async () => {
    const leadIn = line('The following table gives the same amounts for the other half of the firm:', 232);
    expect(await onePage(stripedStatement(), leadIn, stripedStatement(256))).toEqual([STATEMENT, STATEMENT]);
  });

  test('heat-mapped values keep their labels and titles', async () => {
    const rows = [['Plot', 'May', 'June'], ...['Low', 'Mid', 'High'].map((name, r) => [name, `0.${r}1`, `0.${r}7`])];
    const fills = [1, 2, 3].flatMap((r) =>
      [1, 2].map((c) => [72 + 110 * c, 100 + 20 * r, 182 + 110 * c, 120 + 20 * r, 0x884400 + 0x1020 * (r + 3 * c)]),
    );
    expect(await onePage(drawTable(rows, { ruling: 'none' }), { fills })).toEqual([rows]);
  });

  test('a title bar is no table', async () => {
    const fills = [
      [40, 40, 440, 70, 0x3366cc],
      [440, 40, 560, 70, 0xcc3333],
    ];
    expect(await onePage({ fills }, line('Harvest plan', 60), line('Draft', 60, { x: 460 }))).toEqual([]);
  });
});

describe('side by side', () => {
  const fruit = [['Fruit', 'Crates'], ...['Pear', 'Plum', 'Lemon', 'Quince'].map((name, r) => [name, `${12 + r}`])];
  const more = [['Fruit', 'Crates'], ...['Lime', 'Date', 'Sloe', 'Medlar'].map((name, r) => [name, `${41 - r}`])];
  const teams = [['Team', 'Days'], ...['Hill', 'Lane', 'Ford', 'Mill'].map((name, r) => [name, `${9 - r}`])];
  const at = (rows, x, ruling) => drawTable(rows, { x, ruling, widths: [100, 60] });

  test('two tables with their own rules stay two', async () => {
    expect(await onePage(at(fruit, 72, 'three'), at(teams, 260, 'three'))).toEqual([fruit, teams]);
  });

  test('a list set in two columns is one table', async () => {
    expect(await onePage(at(fruit, 72, 'none'), at(more, 260, 'none'))).toEqual([[...fruit, ...more.slice(1)]]);
  });

  test('one grid with its titles twice stays as it is drawn', async () => {
    const rows = fruit.map((row, r) => [...row, ...more[r]]);
    expect(await onePage(drawTable(rows))).toEqual([rows]);
  });
});

describe('labels and titles', () => {
  const trial = (labels) => [
    ['Field', 'Feed', 'Height', 'Yield'],
    ...labels.map((label, r) => [label, ['None', 'Dung', 'Lime'][r % 3], `6${r}.5`, `4${r}0`]),
  ];

  test('a label centred on a group of rows spans them', async () => {
    const rows = trial(['', 'East', '', '', 'West', '']);
    const [table] = tablesOf(await convertPages([page(drawTable(rows, { ruling: 'three' }))]));
    expect(textsOf(table)).toEqual(trial(['East', '', '', 'West', '', '']));
    expect(table.rows[1].cells[0].rowSpan).toBe(3);
  });

  test('a label at the top of its group stays in its row', async () => {
    const rows = trial(['East', '', '', 'West', '', '']);
    expect(await onePage(drawTable(rows, { ruling: 'three' }))).toEqual([rows]);
  });

  test('slanted titles head their columns', async () => {
    const titles = ['Sown early', 'Thinned', 'Lifted'];
    const rows = ['Beet', 'Leek', 'Kale', 'Swede'].map((name, r) => [name, `1${r}`, `2${r}`, `3${r}`]);
    const texts = titles.map((text, c) => ({ text, x: 160 + 40 * c, y: 196, angle: -45 }));
    const body = drawTable(rows, { y: 200, ruling: 'rows', header: 0, widths: [80, 40, 40, 40] });
    expect(await onePage({ texts }, body)).toEqual([[['', ...titles], ...rows]]);
  });

  test('cells that were drawn one by one keep their lines, however they are worded', async () => {
    const rows = [
      ['Tool', 'Kept In', 'Count'],
      ['Spade\nFork', 'North Shed\nTop Rack', 'two'],
      ['Hoe', 'Barn', 'one'],
      ['Rake', 'Loft', 'six'],
    ];
    const table = drawTable(rows, { ruling: 'three', padding: 0 });
    expect(await onePage(table)).toEqual([rows.map((row) => row.map((text) => text.replace('\n', ' ')))]);
  });

  test('leader dots are no part of a label', async () => {
    const rows = STATEMENT.slice(1).map(([label, ...values]) => [`${label} . . . . . . . .`, ...values]);
    expect(await onePage(drawTable(rows, { ruling: 'rows', header: 0, widths: [180, 80, 80] }))).toEqual([
      STATEMENT.slice(1),
    ]);
  });
});

test('the items of an invoice are a table of their own, between its boxes', async () => {
  const items = [
    ['项目名称', '单位', '数量', '金额'],
    ['复印纸', '箱', '4', '400.00'],
    ['签字笔', '盒', '5', '100.00'],
    ['文件夹', '个', '2', '18.00'],
  ];
  const side = (text, x) => [...text].map((character, i) => ({ text: character, x, y: 114 + 12 * i }));
  const rules = [
    ...[100, 146, 250, 280].map((y) => [72, y, 512, y]),
    ...[72, 512].map((x) => [x, 100, x, 280]),
    ...[92, 292, 312].map((x) => [x, 100, x, 146]),
    [180, 250, 180, 280],
  ];
  const tables = await onePage(
    { rules, texts: [...side('购买方', 77), ...side('销售方', 297)] },
    line('名称：青禾园艺', 126, { x: 98 }),
    line('名称：远帆文具', 126, { x: 318 }),
    drawTable(items, { y: 148, ruling: 'none' }),
    line('价税合计', 270, { x: 80 }),
    line('伍佰壹拾捌圆整', 270, { x: 186 }),
  );
  expect(tables).toEqual([
    [['购买方', '名称：青禾园艺', '销售方', '名称：远帆文具']],
    items,
    [['价税合计', '伍佰壹拾捌圆整']],
  ]);
});

test('numbered lines of code on stripes are no table', async () => {
  const code = [
    'low   = clamp(a,   0, 10);',
    'mid   = clamp(b,  10, 20);',
    'high  = clamp(c,  20, 30);',
    'top   = clamp(d,  30, 40);',
  ];
  const texts = code.flatMap((text, i) => [
    { text: `${i + 1}.`, x: 72, y: 110 + 14 * i, mono: true },
    { text, x: 100, y: 110 + 14 * i, mono: true },
  ]);
  const fills = [0, 2].map((i) => [70, 100 + 14 * i, 400, 114 + 14 * i, 0xeeeeee]);
  expect(await onePage({ texts, fills })).toEqual([]);
});

describe('doubt', () => {
  const doubtsOf = async (...parts) =>
    (await convertPages([page(...parts)])).warnings.filter(({ code }) => code === 'doubtful-page');

  test('a sound table raises none', async () => {
    expect(await doubtsOf(stripedStatement())).toEqual([]);
  });

  test('cells that hold several values are marked, with their box', async () => {
    const rows = [
      ['Plot', 'Counts', 'Owner'],
      ['Low', '12      40      7', 'Ann'],
      ['Mid', 'none were taken that year', 'Bo'],
      ['High', 'the gate was shut all May', 'Cy'],
      ['Top', '3   9     15         2', 'Di'],
    ];
    const doubts = await doubtsOf(drawTable(rows, { widths: [80, 140, 80] }));
    expect(doubts).toMatchObject([{ reason: 'table-fits-badly', page: 1, box: { x0: 72, y0: 100 } }]);
  });
});
