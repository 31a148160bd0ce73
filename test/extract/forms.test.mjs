// Forms as they come in real piles: boxes, blocks side by side, colons and units in cells of their own.
import { describe, expect, test } from 'vitest';
import { boxed, head, pairsIn, pairsOf, recordsOf, word } from '../support/forms.js';
import { buildPdf } from '../support/pdf.mjs';
import { drawTable, page } from '../support/tables.mjs';
import { cell, p, run, table } from '../support/word.js';
import { xlsx } from '../support/workbook.mjs';

const sheet = (...rows) => xlsx([{ rows }]);
const ruled = (...rows) =>
  sheet(...rows.map((row) => row.map((text) => (typeof text === 'string' ? boxed(text) : text))));
const wordTable = (...rows) => word(table(rows[0].length, ...rows.map((row) => row.map((text) => cell(p(run(text)))))));
const at = (text, x, y, style = {}) => ({ text, x, y, ...style });
const frame = (x0, y0, x1, y1) => [
  [x0, y0, x1, y0],
  [x0, y1, x1, y1],
  [x0, y0, x0, y1],
  [x1, y0, x1, y1],
];
const keyed = async (bytes, profile) =>
  (await recordsOf(bytes, profile)).flatMap(({ fields }) =>
    fields.flatMap(({ key, value }) => (key ? `${key}=${value}` : [])),
  );
const grouped = async (bytes) =>
  (await recordsOf(bytes))[0].fields.map(({ group, label, value }) => `${group}/${label}=${value}`);

describe('a value is never punctuation or another label', () => {
  test.each([
    [
      [
        ['Kiln', ':', 'North'],
        ['Glaze', ':', 'Celadon'],
        ['Cone', ':', ''],
      ],
    ],
    [
      [
        ['Kiln', ': North'],
        ['Glaze', '：Celadon'],
        ['Cone', ':'],
      ],
    ],
  ])('a colon outside its label’s cell: %j', async (rows) => {
    for (const bytes of [
      wordTable(...rows),
      sheet(...rows),
      ruled(...rows),
      buildPdf([page(drawTable(rows, { header: 0 }))]),
    ])
      expect(await pairsOf(bytes)).toEqual(['Kiln=North', 'Glaze=Celadon', 'Cone=']);
  });

  test('a label of the profile is no value, except right after a colon', async () => {
    const profile = 'keys: {kiln: Kiln, glaze: Glaze, role: Role}';
    expect(await keyed(ruled(['Kiln', 'Glaze']), profile)).toEqual(['kiln=', 'glaze=']);
    expect(await keyed(word('Role: Glaze'), profile)).toEqual(['role=Glaze']);
  });

  test.each([
    word('Kiln: North    Shelf: 4', 'Glaze: Celadon'),
    word('Kiln: North Shelf: 4', 'Glaze: Celadon'),
    word('Kiln: North', 'Shelf: 4', 'Glaze: Celadon'),
    word('Kiln\tNorth\tShelf\t4', 'Glaze\tCeladon'),
    ruled(['Kiln', 'North', 'Shelf', '4'], ['Glaze', 'Celadon', 'Shelf', '']),
  ])('an ignored label ends the value before it, and gives no field (%#)', async (bytes) => {
    expect(await pairsOf(bytes, 'keys: {kiln: Kiln, glaze: Glaze}\nignore: Shelf')).toEqual([
      'Kiln=North',
      'Glaze=Celadon',
    ]);
  });
});

describe('labels above their values', () => {
  test('in boxes that make no table', async () => {
    const boxes = [
      ['Order Date', '12 May 2031', 300, 100, 420],
      ['Order No.', 'K-204', 420, 100, 540],
      ['Glaze', 'Celadon', 200, 140, 380],
      ['Delivery Date', '19 May 2031', 380, 140, 540],
      ['Potter', 'Studio Manager', 340, 180, 540],
    ];
    const texts = boxes.flatMap(([label, value, x, y]) => [at(label, x + 4, y + 11), at(value, x + 4, y + 25)]);
    const rules = boxes.flatMap(([, , x, y, right]) => frame(x, y, right - 8, y + 32));
    expect(await pairsOf(buildPdf([{ texts, rules }]))).toEqual(boxes.map(([label, value]) => `${label}=${value}`));
  });

  test('a label of the profile, alone over a word, far from it, or in a footer', async () => {
    const bold = { bold: true };
    const pages = [1, 2].map((n) => ({
      texts: [
        ...(n === 1
          ? [
              at('Glaze', 72, 200, bold),
              at('Celadon', 72, 212),
              at('Potter:', 72, 260, bold),
              at('FEN LANE POTTERY COMPANY', 260, 260, bold),
            ]
          : [at('Handle with care.', 72, 200)]),
        at('Fired', 72, 770),
        at('12 May 2031', 110, 770),
        at(`Page ${n} of 2`, 480, 770),
      ],
    }));
    expect(await keyed(buildPdf(pages), 'keys: {glaze: Glaze, potter: Potter, fired: Fired}')).toEqual([
      'glaze=Celadon',
      'potter=FEN LANE POTTERY COMPANY',
      'fired=12 May 2031',
    ]);
  });

  test('a label of the profile that names a row or a total’s column in an item table', async () => {
    const bytes = ruled(
      ['Property', 'Result', 'Method'].map(head),
      ['Density', '2.4', 'A1'],
      ['Porosity', '3%', 'B2'],
      ['Hardness', '6', 'C3'],
      [],
      [],
      ['Month', 'Pots', 'Gross'].map(head),
      ['May', '40', '$800'],
      ['June', '10', '$200'],
      ['Total', '50', '$1,000'],
    );
    expect(await keyed(bytes, 'keys: {porosity: Porosity, gross: Gross}')).toEqual(['porosity=3%', 'gross=$1,000']);
  });
});

describe('parties side by side', () => {
  const blocks = [
    ['Fen Lane Pottery', 'Hill Farm'],
    ['4 Quarry Road', 'Unit 7'],
    ['Eastmere EM2 9QT', '12 Tow Lane'],
  ];
  const expected = ['Bill To', 'Ship To'].map((label, i) => `${label}=${blocks.map((row) => row[i]).join('\n')}`);

  test('address blocks are two values, and no table', async () => {
    const rows = [['Bill To', 'Ship To'], ...blocks];
    const texts = rows.flatMap((row, y) =>
      row.map((text, x) => at(text, 72 + 220 * x, 200 + 13 * y, { bold: y === 0 })),
    );
    for (const bytes of [
      buildPdf([{ texts }]),
      sheet(
        rows[0].map((value) => ({ value, bold: true })),
        ...blocks,
      ),
      wordTable(...rows),
      word(...rows.map((row) => row.join('\t'))),
    ]) {
      const [record] = await recordsOf(bytes);
      expect([pairsIn(record), record.tables]).toEqual([expected, []]);
    }
  });

  test('a list of senders and recipients is a table', async () => {
    const [record] = await recordsOf(
      ruled(['From', 'To'].map(head), ['Leeds', 'York'], ['York', 'Bath'], ['Bath', 'Hull']),
    );
    expect(record.tables[0].rows).toHaveLength(3);
  });

  test('each field is grouped under its own party', async () => {
    const wanted = ['买方/名称=青禾园艺', '卖方/名称=远帆文具', '买方/电话=555-0100', '卖方/电话=555-0199'];
    expect(
      await grouped(ruled(['买方', '名称：青禾园艺\n电话：555-0100', '卖方', '名称：远帆文具\n电话：555-0199'])),
    ).toEqual([0, 2, 1, 3].map((i) => wanted[i]));
    expect(
      await grouped(word('买方\t卖方', '名称：青禾园艺\t名称：远帆文具', '电话：555-0100\t电话：555-0199')),
    ).toEqual(wanted);
  });

  test('a sum in words, and in figures after a label in brackets', async () => {
    expect(await pairsOf(ruled(['合计（大写）', '伍佰圆整', '（小写）￥500.00']))).toEqual([
      '合计（大写）=伍佰圆整',
      '（小写）=￥500.00',
    ]);
    expect(await pairsOf(ruled(['合计（大写）', '伍佰圆整      （小写）￥500.00']))).toEqual([
      '合计（大写）=伍佰圆整',
      '（小写）=￥500.00',
    ]);
  });
});

describe('spaced labels and units', () => {
  test.each(['样 品 名 称：井水', '样 品 名 称    井水', '样  品  名  称：井水', '样\u3000品\u3000名\u3000称\t井水'])(
    '%s',
    async (line) => {
      for (const lines of [[line], [`编号：A-17  ${line}`], [`编号：A-17 ${line}`], [`单位：青禾园艺 ${line}`]]) {
        const pairs = await pairsOf(word(...lines));
        expect([lines, pairs.at(-1).replace(/\s/g, '')]).toEqual([lines, '样品名称=井水']);
      }
    },
  );

  test.each([3, 6, 10, 14, 22])('characters %d points apart on a page', async (gap) => {
    const spread = (label, x, y) => [...label].map((text, i) => at(text, x + i * (10 + gap), y));
    const width = 4 * (10 + gap);
    const texts = [
      ['样品名称', '井水'],
      ['委托单位', '青禾园艺'],
      ['采样地点', '东门'],
    ].flatMap(([label, value], i) => [...spread(label, 150, 200 + 24 * i), at(value, 180 + width, 200 + 24 * i)]);
    expect((await pairsOf(buildPdf([{ texts }]))).map((pair) => pair.replace(/\s/g, ''))).toEqual([
      '样品名称=井水',
      '委托单位=青禾园艺',
      '采样地点=东门',
    ]);
  });

  test.each(['%RH', 'NTU', 'µS/cm', 'lx', 'kVA', '转/分', 'dB(A)', '分贝'])(
    '%s in the next cell is a unit',
    async (unit) => {
      const pairs = await pairsOf(
        ruled(['温度', '21', '℃', '读数', '45', unit], ['地点', '东门', '', '水位', '3', unit]),
      );
      expect(pairs.map((pair) => pair.replace(' ', ''))).toEqual([
        '温度=21℃',
        `读数=45${unit}`,
        '地点=东门',
        `水位=3${unit}`,
      ]);
    },
  );
});

describe('a title on every page', () => {
  const pagesOf = (footer, fieldsOf) =>
    buildPdf(
      [1, 2, 3].map((n) => ({
        texts: [
          at('Glaze Data Sheet', 220, 110 + 7 * n, { size: 18, bold: true }),
          ...fieldsOf(n).map((text, i) => at(text, 72, 200 + 14 * i)),
          at(footer(n), 480, 770),
        ],
      })),
    );

  test.each([(n) => `Page ${n} (3)`, (n) => `Page: ${n}/3`, (n) => `${n} / 3`, (n) => `Page ${n}`])(
    'continues a report over %s',
    async (footer) => {
      const sections = (n) => [
        'Product: Celadon',
        'Issued: 2 May',
        ...(n > 1 ? [`Method: test ${n}`, `Result: ${n} mm`] : []),
      ];
      expect(await recordsOf(pagesOf(footer, sections))).toHaveLength(1);
      expect(await recordsOf(pagesOf(footer, (n) => [`Batch No: K-${n}0${n}`, `Weight: ${n} kg`]))).toHaveLength(3);
    },
  );
});

describe('headers of item tables', () => {
  const tableOf = async (bytes) => {
    const [{ tables, fields }] = await recordsOf(bytes);
    expect(fields).toEqual([]);
    return [tables[0].columns.map(({ label }) => label), ...tables[0].rows].map((row) => row.join('|'));
  };
  const csv = async (text) => tableOf(sheet(...text.split('\n').map((line) => line.split(','))));

  test.each([
    ['Kiln,2021,2022,2023', 'Kiln|2021|2022|2023'],
    [',2021,2022,2023', '|2021|2022|2023'],
    ['Kiln,2021年,2022年,2023年', 'Kiln|2021年|2022年|2023年'],
    ['Kiln,Q1 2024,Q2 2024,Q3 2024', 'Kiln|Q1 2024|Q2 2024|Q3 2024'],
    ['Kiln,2024-01,2024-02,2024-03', 'Kiln|2024-01|2024-02|2024-03'],
    ['窑,1月,2月,3月', '窑|1月|2月|3月'],
    ['Kiln,Load,Peak,Cost\n,kg,°C,$', 'Kiln|Load (kg)|Peak (°C)|Cost ($)'],
    ['Kiln,Load,Peak,Cost\n,,,$', 'Kiln|Load|Peak|Cost ($)'],
    ['Kiln,Load,Peak,Cost\n-,(kg),(°C),(EUR)', 'Kiln|Load (kg)|Peak (°C)|Cost (EUR)'],
    ['Kiln,Load,,Cost\n,Gross,Net,', 'Kiln|Load Gross|Load Net|Cost'],
    ['Kiln,Output,,\n,2021,2022,2023', 'Kiln|Output 2021|Output 2022|Output 2023'],
    [',Load,,Fuel\nKiln,Gross,Net,Cost', 'Kiln|Load Gross|Load Net|Fuel Cost'],
  ])('%j', async (header, labels) => {
    expect(await csv(`${header}\nNorth,12,13,1\nSouth,14,15,2\nEast,16,17,3`)).toEqual([
      labels,
      'North|12|13|1',
      'South|14|15|2',
      'East|16|17|3',
    ]);
  });

  test.each(['grid', 'rows', 'none'])('years, and a row of units, on a page with ruling %s', async (ruling) => {
    const body = [
      ['North', '12', '13', '1'],
      ['South', '14', '15', '2'],
      ['East', '16', '17', '3'],
    ];
    const labelsOf = async (...header) =>
      (await tableOf(buildPdf([page(drawTable([...header, ...body], { ruling, header: 0 }))]))).join(' ');
    const rows = body.map((row) => row.join('|')).join(' ');
    expect(await labelsOf(['Kiln', '2021', '2022', '2023'])).toBe(`Kiln|2021|2022|2023 ${rows}`);
    expect(await labelsOf(['Kiln', 'Load', 'Peak', 'Cost'], ['', '(kg)', '(°C)', '($)'])).toBe(
      `Kiln|Load (kg)|Peak (°C)|Cost ($) ${rows}`,
    );
  });
});

test('a value is less sure if text with no role touches it', async () => {
  const confidenceOf = async (...more) =>
    (await recordsOf(buildPdf([{ texts: [at('Batch No: 204', 72, 200), ...more] }])))[0].fields[0].confidence;
  expect(await confidenceOf()).toBeGreaterThan(0.9);
  expect(await confidenceOf(at('It was fired twice.', 72, 188))).toBeLessThan(0.8);
});

test('pairs on full lines of one cell stay apart, and the last does not take the next cell', async () => {
  const rows = [
    ['名称：青禾园艺用品有限公司\n税号：91000000MA00000A1X\n账号：', '校验区'],
    ['品名', '花盆'],
  ];
  const pairs = await pairsOf(buildPdf([page(drawTable(rows, { widths: [145, 110], header: 0 }))]));
  expect(pairs.slice(0, 3)).toEqual(['名称=青禾园艺用品有限公司', '税号=91000000MA00000A1X', '账号=']);
});

test('a pair in English over a pair in Chinese is not one label and its translation', async () => {
  const texts = [at('Cost: 600', 72, 100), at('金额：叁佰元', 72, 113)];
  expect(await pairsOf(buildPdf([{ texts }]))).toEqual(['Cost=600', '金额=叁佰元']);
});

test('pairs in the last rows of an item table are no items', async () => {
  const rows = [
    ['检查内容', '单位', '标准', '结果'],
    ['接地电阻', 'Ω', '≤4', 2.4],
    ['层门间隙', 'mm', '≤6', 2],
    ['平层精度', 'mm', '±10', 6],
    ['判定', '合格', '合计金额', 1300],
  ];
  const [record] = await recordsOf(xlsx([{ rows: rows.map((row) => row.map((value) => boxed(value))) }]));
  expect(record.tables[0].rows).toHaveLength(3);
  expect(record.fields).toContainEqual(expect.objectContaining({ label: '合计金额', value: '1300' }));
});
