import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render } from '../../src/api/render.js';
import { textOfBlock } from '../../src/model/text.js';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { frame, group, pptx, pptxParts, shape, talk } from '../support/presentation.mjs';
import { zipOf } from '../support/workbook.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/slides/${name}`, import.meta.url));
const textsOf = async (bytes) => (await convert(bytes)).blocks.map(textOfBlock);

describe.each(Object.entries({ pptx: talk(), ppt: fixture('talk.ppt'), odp: fixture('talk.odp') }))(
  'a talk saved as %s',
  (format, bytes) => {
    test('gives titles, lists, groups, tables and notes in reading order', async () => {
      const document = await convert(bytes);
      expect(document.metadata.format).toBe(format);
      expect((await render(document)).split('\n').filter(Boolean)).toEqual([
        '# Kinds of tea',
        '- Green',
        '  - 龙井',
        '- Black',
        '## Notes',
        'Pass the cups round.',
        '# Brewing',
        '1. Boil',
        '2. Pour',
        'Serve hot',
        '<table>',
        '<tr><td colspan="2">Steeping</td></tr>',
        '<tr><td>Green</td><td>2 min</td></tr>',
        '<tr><td>Black</td><td>4 min</td></tr>',
        '</table>',
      ]);
      expect(document.warnings.map((warning) => warning.code)).toEqual(['hidden-content']);
    });

    test('says where on which slide each block stands', async () => {
      const { pages, blocks } = await convert(bytes);
      const [{ page, box }] = blocks.find((block) => textOfBlock(block) === 'Serve hot').sources;
      expect(pages.map(({ kind, width }) => `${kind} ${Math.round(width)}`)).toEqual(Array(3).fill('slide 720'));
      expect([page, ...Object.values(box).map(Math.round)]).toEqual([2, 440, 100, 640, 200]);
    });

    test('gives a hidden slide when asked', async () => {
      expect(await render(await convert(bytes, { hidden: 'include', pages: '3' }))).toBe('# Spare slide\n');
    });

    test('survives damage', () => expectToSurviveDamage(bytes, `talk.${format}`));
  },
);

test('a column is read with its heading', async () => {
  const shapes = [
    shape('Cons', [380, 100, 300, 30]),
    shape('Pros', [40, 100, 300, 30]),
    shape('Dear', [380, 140, 300, 200]),
    shape('Fresh', [40, 140, 300, 200]),
  ];
  expect(await textsOf(pptx([{ shapes }]))).toEqual(['Pros', 'Fresh', 'Cons', 'Dear']);
});

test('a slide without a title is parted from the one before it', async () => {
  const slides = [{ shapes: [shape('Tea', undefined, 'type="title"')] }, { shapes: [shape('Coffee', [0, 0, 99, 99])] }];
  expect(await render(await convert(pptx(slides)))).toBe('# Tea\n\n# Slide 2\n\nCoffee\n');
});

test('a chart gives its title and its values as displayed', async () => {
  const points = (values) => values.map((value, i) => `<pt idx="${i}"><v>${value}</v></pt>`).join('');
  const series = `<ser><tx><v>Share</v></tx><cat><strRef>${points(['Green', 'Black'])}</strRef></cat><val><numRef><formatCode>0%</formatCode>${points([0.25, 0.75])}</numRef></val></ser>`;
  const slide = {
    shapes: [frame([0, 0, 300, 200], 'chart', '<c:chart r:id="r1"/>')],
    links: [['chart', '../chart.xml']],
  };
  const bytes = zipOf({
    ...pptxParts([slide]),
    'ppt/chart.xml': `<chartSpace><title><tx><p><r><t>Sales</t></r></p></tx></title>${series}</chartSpace>`,
  });
  expect(await textsOf(bytes)).toEqual(['Sales', '\tShare\nGreen\t25%\nBlack\t75%']);
});

test('a lost slide is warned of, and the others are read', async () => {
  const parts = pptxParts(['One', 'Two'].map((text) => ({ shapes: [shape(text, [0, 0, 99, 99])] })));
  const { blocks, warnings } = await convert(zipOf({ ...parts, 'ppt/slides/slide2.xml': '' }));
  expect(blocks.map(textOfBlock)).toEqual(['Two']);
  expect(warnings).toMatchObject([{ code: 'damaged-page', page: 1 }]);
});

test('a ppt whose list of slides has a record cut short is still read', async () => {
  const bytes = Buffer.from(fixture('talk.ppt'));
  const slideEntry = Buffer.from('f30314000000', 'hex');
  bytes.writeUInt32LE(2, bytes.lastIndexOf(slideEntry) + 2);

  expect(await textsOf(bytes)).not.toEqual([]);
});

test('a text box wholly under an opaque rectangle is hidden', async () => {
  const cover = (box, alpha = '') =>
    shape('<a:p/>', box).replace(
      '</p:spPr>',
      `<a:solidFill><a:srgbClr val="000000">${alpha}</a:srgbClr></a:solidFill>$&`,
    );
  const row = (k) => [50, 50 + 80 * k, 200, 40];
  const shapes = [
    ...[shape('covered', row(0)), cover(row(0)), shape('over', row(0))],
    ...[shape('tinted', row(1)), cover(row(1), '<a:alpha val="40000"/>')],
    ...[shape('partly', row(2)), cover([150, 210, 200, 40])],
    ...[shape('clear', row(3)), shape('<a:p/>', row(3))],
  ];
  expect((await render(await convert(pptx([{ shapes }])))).match(/\w+/g)).toEqual([
    'over',
    'tinted',
    'partly',
    'clear',
  ]);
});

const typed = (text, box, properties) => shape(`<a:p><a:r><a:rPr ${properties}/><a:t>${text}</a:t></a:r></a:p>`, box);

test.each([
  ['at the top', [typed('Brewing', [40, 20, 300, 40], 'sz="2800"'), shape('Boil', [40, 200, 300, 99])], ['Brewing']],
  ['of a cover', [typed('Tea', [40, 200, 600, 60], 'sz="4400"'), shape('May', [40, 300, 300, 40])], ['Tea']],
  ['alone', [typed('Tea', [40, 200, 600, 60], 'sz="3200"')], ['Tea']],
  [
    'as a first line',
    [typed('Tea', [40, 30, 600, 400], 'sz="2800"').replace('</a:p>', '$&<a:p><a:r><a:t>Boil</a:t></a:r></a:p>')],
    ['Tea'],
  ],
  [
    'beside its like',
    [typed('Pros', [40, 20, 300, 40], 'sz="2400"'), typed('Cons', [380, 20, 300, 40], 'sz="2400"')],
    [],
  ],
])('a text box that stands out is the title of a slide that has none (%s)', async (_, shapes, headings) => {
  const { blocks } = await convert(pptx([{ shapes }]));
  expect(blocks.filter(({ type }) => type === 'heading').map(textOfBlock)).toEqual(headings);
});

test.each([
  ['cards are read one by one', ['sz="1600"', 'sz="1400" b="1"', 'sz="1200"'], 'a1 a2 a3 b1 b2 b3'],
  ['a grid is read across', ['sz="1400" b="1"', 'sz="1200"', 'sz="1200"'], 'a1 b1 a2 b2 a3 b3'],
])('%s', async (_, looks, order) => {
  const shapes = looks.flatMap((look, row) =>
    ['a', 'b'].map((column, i) => typed(`${column}${row + 1}`, [40 + 340 * i, 200 + 60 * row, 300, 40], look)),
  );
  expect((await textsOf(pptx([{ shapes }]))).join(' ')).toBe(order);
});

test('numbers beside a tall shape are each read with their text', async () => {
  const rows = ['Boil', 'Pour', 'Wait'].flatMap((text, i) => [
    shape(`${i + 1}`, [300, 200 + 80 * i, 40, 40]),
    shape(text, [360, 205 + 80 * i, 300, 30]),
  ]);
  const texts = await textsOf(pptx([{ shapes: [shape('A kettle on the stove', [20, 190, 200, 300]), ...rows] }]));
  expect(texts.slice(1).join(' ')).toBe('1 Boil 2 Pour 3 Wait');
});

test('large characters in a row of boxes are one title', async () => {
  const shapes = [...'茶的种类'].map((text, i) => typed(text, [60 + 120 * i, 200, 100, 100], 'sz="7200"'));
  expect(await render(await convert(pptx([{ shapes }])))).toBe('# 茶的种类\n');
});

const orderOf = async (shapes) => (await textsOf(pptx([{ shapes }]))).join(' ');
const card = (name, x, y) => [
  typed(name, [x, y, 150, 24], 'sz="1600"'),
  typed(name.toLowerCase(), [x, y + 28, 150, 50], 'sz="1200"'),
];
const step = (number, x, y) => [shape(`${number}`, [x, y, 30, 30]), shape(`step${number}`, [x + 40, y, 150, 30])];
const panel = (box) => shape('<a:p/>', box).replace('</p:spPr>', '<a:ln><a:solidFill/></a:ln>$&');

test.each([
  [
    'a grid of cards',
    [card('A', 40, 150), card('B', 300, 150), card('C', 40, 300), card('D', 300, 300)],
    'A a B b C c D d',
  ],
  [
    'a staggered timeline',
    [
      shape('Years', [40, 90, 600, 20]),
      card('A', 40, 150),
      card('B', 240, 350),
      card('C', 440, 150),
      [40, 240, 440].map((x, i) => shape(`${2020 + i}`, [x, 280, 150, 30])),
    ],
    'Years 2020 A a 2021 B b 2022 C c',
  ],
  [
    'numbers around a circle',
    [step(1, 40, 150), step(2, 440, 150), step(3, 440, 300), step(4, 40, 300)],
    '1 step1 2 step2 3 step3 4 step4',
  ],
  [
    'a side title',
    [shape('Side', [40, 260, 99, 30]), [200, 260, 320].map((y) => shape(`y${y}`, [300, y, 99, 30]))],
    'Side y200 y260 y320',
  ],
  [
    'panels',
    [40, 360].map((x, i) => [
      panel([x, 140, 300, 300]),
      [1, 2, 3].map((n) => shape('ab'[i] + n, [x + 9, 80 + 80 * n, 200, 30])),
    ]),
    'a1 a2 a3 b1 b2 b3',
  ],
  [
    'a flipped group',
    [
      group(
        [0, 200, 600, 50],
        [0, 0, 600, 50],
        [shape('right', [0, 0, 99, 50]), shape('left', [500, 0, 99, 50])],
      ).replace('<a:xfrm>', '<a:xfrm flipH="1">'),
    ],
    'left right',
  ],
])('the order of %s', async (_, shapes, order) => {
  expect(await orderOf(shapes.flat(2).reverse())).toBe(order);
});

const arrow = shape('<a:p/>', [9, 9, 9, 9]).replace('</p:spPr>', '<a:ln><a:tailEnd type="triangle"/></a:ln>$&');
const boxesAt = (places) => places.map(([x, y]) => shape('Box', [x, y, 80, 30]));
const ROW = [40, 200, 360, 520].map((x) => [x, 200]);

test.each([
  ['in a row', boxesAt(ROW), []],
  ['that are only numbers', [shape('01', [40, 200, 40, 30]), shape('02', [40, 300, 40, 30])], [{ page: 1 }]],
  ['by the dozen', boxesAt([0, 80, 160].flatMap((down) => ROW.map(([x, y]) => [x, y + down]))), [{ page: 1 }]],
  ['with arrows', [...boxesAt(ROW), arrow, arrow, arrow], [{ code: 'doubtful-page', page: 1 }]],
  [
    'scattered',
    boxesAt([
      [40, 300],
      [200, 150],
      [360, 420],
      [520, 230],
    ]),
    [{ reason: 'slide-order-unsure' }],
  ],
])('only a diagram is flagged (boxes %s)', async (_, shapes, warnings) => {
  expect((await convert(pptx([{ shapes }]))).warnings).toMatchObject(warnings);
});

test('a text box that is copied to the foot of each slide is a footer', async () => {
  const slides = [1, 2, 3].map((n) => ({
    shapes: [shape(`Tea talk, ${n}/3`, [40, 500, 200, 20]), shape(`Source: ${n + 2020}`, [400, 500, 200, 20])],
  }));
  const { blocks } = await convert(pptx(slides));
  expect(blocks.filter(({ layer }) => layer === 'footer').map(textOfBlock)).toEqual(
    [1, 2, 3].map((n) => `Tea talk, ${n}/3`),
  );
});

test('a title that is typed on the layout is that of a slide with none', async () => {
  const parts = pptxParts([{ shapes: [shape('May', [40, 300, 300, 40])] }]);
  const name = 'ppt/slideLayouts/layout.xml';
  parts[name] = parts[name].replace('</p:spTree>', `${typed('Tea', [40, 200, 600, 60], 'sz="4400"')}$&`);
  expect(await render(await convert(zipOf(parts)))).toBe('# Tea\n\nMay\n');
});
