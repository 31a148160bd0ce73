// Lines that end on purpose, or only seem to: forms, labels, options, captions, and text beside a picture.
import { expect, test } from 'vitest';
import { convertPages, outlineOf, prose, stack, textsOf, wrap } from '../support/layout.mjs';

const body = stack(wrap(prose(6)), { y: 100 });
const tabbed = (rows, y) => rows.flatMap((row, k) => row.map((text, c) => ({ text, x: 72 + 250 * c, y: y + 13 * k })));
const FORM = [
  ['Berth No.: 14', 'Date of Issue: 2 April'],
  ['Holder: Rowing Club', 'Vessel: Skiff, 6 m long'],
  ['Serial No.: U-10592', 'Fee: 40'],
];

test.each([
  ['alone', []],
  ['under prose', body],
])('the rows of a form %s each begin a paragraph', async (_, above) => {
  const document = await convertPages([{ texts: [...above, ...tabbed(FORM, 200)] }]);
  const outline = outlineOf(document);
  const holders = FORM.map(([field]) => outline.find(([, text]) => text.startsWith(field)));
  expect(holders.map((block) => block?.[0])).toEqual(['paragraph', 'paragraph', 'paragraph']);
});

test('lines that each open with a label stay apart, though they are equally long', async () => {
  const lines = [
    '买入：预期未来六个月内涨幅超过一成；',
    '持有：预期未来六个月内涨幅不足一成；',
    '卖出：预期未来六个月内跌幅超过一成。',
  ];
  expect(textsOf(await convertPages([{ texts: stack(lines) }]))).toEqual(lines);
});

test.each([
  ['a row of tick boxes', ['□适用 ☑不适用']],
  ['an address', ['Harbour Office,', '12 Quay Street', 'Larkfield', 'Northshire']],
])('%s is no list', async (_, lines) => {
  const document = await convertPages([{ texts: [...body, ...stack(lines, { y: 200 })] }]);
  expect(outlineOf(document).map(([type]) => type)).not.toContain('list');
});

test('a lead-in is no item of the unmarked list under it', async () => {
  const texts = [...body, ...stack(['Bring these:', 'Rope', 'Lantern', 'Oilskins'], { y: 200 })];
  const [, leadIn, [type]] = outlineOf(await convertPages([{ texts }]));
  expect([leadIn, type]).toEqual([['paragraph', 'Bring these:'], 'list']);
});

test('a caption in two languages is two captions', async () => {
  const lines = ['图6 渡船在枯水期和丰水期的每日航次对比', 'Fig. 6 Crossings a day at low and high water'];
  expect(textsOf(await convertPages([{ texts: stack(lines) }]))).toEqual(lines);
});

test('text that is wrapped round a picture is one paragraph, without the caption beside it', async () => {
  const narrow = wrap(prose(8), { width: 250 }).slice(0, 7);
  const lines = [
    ...narrow,
    { text: 'and so the long day goes on until the last of the boats has come home to the north bank.' },
  ];
  const caption = { text: 'Figure 1: The quay', x: 335, y: 178, size: 8 };
  const document = await convertPages([{ texts: [...stack(lines), caption], images: [[335, 90, 520, 165]] }]);
  expect(textsOf(document)).toContain(lines.map(({ text }) => text).join(' '));
  expect(textsOf(document)).toContain(caption.text);
});

test('centred labels side by side are read one after the other', async () => {
  const centred = (lines, middle) => lines.map((text, k) => ({ text, x: middle - 5 * text.length, y: 220 + 13 * k }));
  const [left, right] = [centred(['渡口', '每天清早开航'], 150), centred(['码头仓库在北岸', '日落关门'], 350)];
  const document = await convertPages([{ texts: [...body, left[0], right[0], left[1], right[1]] }]);
  expect(textsOf(document).slice(1).join('')).toBe('渡口每天清早开航码头仓库在北岸日落关门');
});

test('pictures in the gaps of lines make the page doubtful', async () => {
  const ys = [200, 213, 226];
  const texts = ys.flatMap((y) => [
    { text: '设渡船的速度为', x: 72, y },
    { text: '，则过河所需的时间可以算出。', x: 156, y },
  ]);
  const { warnings } = await convertPages([{ texts, images: ys.map((y) => [143, y - 9, 155, y + 2]) }]);
  expect(warnings.map(({ reason }) => reason)).toContain('pictures-in-text');
});

test('the hyphen before a participle stays, though neither part stands elsewhere', async () => {
  const lines = [`${prose(1)} The harbour also keeps one medium-`, 'sized tug for the winter.'];
  expect(textsOf(await convertPages([{ texts: stack(lines) }]))[0]).toContain('medium-sized');
});

test('a caption under two charts stays with the wide chart that it names', async () => {
  const small = (text, x, y) => ({ text, x, y, size: 9 });
  const texts = [
    small('Figure 1: Carts', 72, 100),
    small('Figure 2: People', 320, 100),
    small('Source: the ledger', 72, 232),
    small('Source: the porter', 320, 232),
    small('Figure 3: Tides', 110, 246),
  ];
  const images = [
    [72, 106, 280, 220],
    [320, 106, 520, 220],
    [110, 258, 480, 380],
  ];
  const captions = textsOf(await convertPages([{ texts, images }])).filter((text) => text.startsWith('Figure'));
  expect(captions).toEqual(['Figure 1: Carts', 'Figure 2: People', 'Figure 3: Tides']);
});

test('a picture that an item leads up to stays before the next item, across a page break', async () => {
  const pages = [
    { texts: [...body, ...stack(['1. Moor the boat.', '2. Lift the chain, as shown here:'], { y: 740 })] },
    { texts: stack(['3. Oil the links.'], { y: 240 }), images: [[72, 80, 300, 220]] },
  ];
  expect(outlineOf(await convertPages(pages)).map(([type]) => type)).toEqual(['paragraph', 'list', 'figure', 'list']);
});

test('many loose numbers make the page doubtful', async () => {
  const labels = ['10.5', '83', 'R2', '40', 'C1', '71.6'].map((text, k) => ({ text, x: 80 + 60 * k, y: 250 + 50 * k }));
  const { warnings } = await convertPages([{ texts: [...body, ...labels] }]);
  expect(warnings.map(({ reason }) => reason)).toContain('loose-labels');
});

test('each of two charts side by side keeps its own source note', async () => {
  const small = (text, x, y) => ({ text, x, y, size: 9 });
  const [left, right] = [
    ['Figure 1: Carts', 'Source: the ledger'],
    ['Figure 2: People', 'Source: the porter'],
  ];
  const texts = [0, 1].flatMap((k) => [small(left[k], 72, 200 + 140 * k), small(right[k], 303, 200 + 140 * k)]);
  const document = await convertPages([
    {
      texts: [...body, ...texts],
      images: [
        [72, 206, 285, 320],
        [303, 206, 520, 320],
      ],
    },
  ]);
  expect(textsOf(document).slice(1).filter(Boolean)).toEqual([...left, ...right]);
});

test('the unit over a chart is not joined to the text on the next page', async () => {
  const next = '本期渡船的航次比上期多了一成，票价没有变动。';
  const pages = [
    {
      texts: [
        ...stack(['渡口每天清早开航，日落以后停航，枯水期也是这样。'], { y: 560 }),
        { text: '单位：元', x: 480, y: 590 },
      ],
      images: [[72, 600, 520, 770]],
    },
    { texts: stack([next]) },
  ];
  expect(textsOf(await convertPages(pages))).toContain(next);
});
