// Formulas as an equation editor sets them: letters in the text's italic, signs in Symbol, and the rest drawn.
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.ts';
import { render } from '../../src/api/render.ts';
import { buildPdf, compositeFont, measure, toUnicode } from '../support/pdf.mjs';

const SYMBOL = '/S << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>';
const Y = 100;
const BEFORE = 'From the last of these it follows that';
const START = 72 + measure(`${BEFORE} `);

const letter = (text, x, rise = 0) => ({ text, x: START + x, y: Y - rise, italic: /[a-z]/.test(text) });
const small = (text, x, rise) => ({ ...letter(text, x, rise), size: 6 });
const sign = (text, x, rise = 0, size = 10) => `BT /S ${size} Tf ${point(x, rise)} Td (${text}) Tj ET`;
const point = (x, rise) => `${START + x} ${842 - Y + rise}`;
const path = (points, paint) =>
  `0.5 w ${points.map(([x, y], k) => `${point(x, y)} ${k ? 'l' : 'm'}`).join(' ')} ${paint}`;
const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
const bar = (from, to, rise) => [START + from, Y - rise, START + to, Y - rise, 0.4];

/** A sentence with "y =" in it, and what `parts` draw from 16 points after the y. */
async function read({ texts, content = '', ...parts }) {
  const page = {
    ...parts,
    fonts: SYMBOL,
    content: `${sign('=', 7.5)}\n${content}`,
    texts: [{ text: BEFORE, x: 72, y: Y }, letter('y', 0), ...texts, { text: 'in every case.', x: START + 40, y: Y }],
  };
  const document = await convert(buildPdf([page]), { ocr: 'off' });
  return { markdown: (await render(document)).trim(), warnings: document.warnings.map(({ reason }) => reason) };
}

const vertical = (x) => [START + x, Y - 9, START + x, Y + 3];
const radical = [
  [16, 3],
  [18, 4],
  [20, -1],
  [23, 9],
  [31, 9],
  [31, 8.5],
  [23.4, 8.5],
  [20, -2],
  [17.7, 3.3],
];

test.each([
  [
    'a fraction',
    { texts: [letter('1', 17, 6), letter('x', 17.3, -7.5)], rules: [[START + 16, Y - 2.6, START + 23.5, Y - 2.6]] },
    '\\frac{1}{x}',
  ],
  ['bars that are rules', { texts: [letter('x', 18.5)], rules: [vertical(17), vertical(25)] }, '\\left|x\\right|'],
  [
    'a radical that is one path',
    {
      texts: [letter('x', 24.5)],
      content: path(radical, 'f'),
    },
    '\\sqrt{x}',
  ],
  [
    'a radical that is stroked in pieces and then filled',
    {
      texts: [letter('x', 23.5)],
      rules: [bar(23, 28, 8.8)],
      content: ['16.5,3 18,4', '18,4 20,-1.5', '20,-1.5 23,8.8']
        .map((line) => path(pairs(line), 'S'))
        .concat(path(pairs('16.5,3 18,4 20,-1 23,9 28,9 28,8.5 23.4,8.5 20,-2 17.7,3.3'), 'f'))
        .join('\n'),
    },
    '\\sqrt{x}',
  ],
  [
    'a radical whose stroke turns into its bar',
    { texts: [letter('x', 24)], content: `${path(pairs('18,4 20,-1'), 'S')} ${path(pairs('20,-1 23,9 29,9'), 'S')}` },
    '\\sqrt{x}',
  ],
  [
    'a slash that is a line',
    { texts: [letter('a', 16), letter('b', 25.5)], content: path(pairs('21.5,-2 25,8'), 'S') },
    'a/b',
  ],
  ['a slash with thin spaces', { texts: [letter('a', 16), letter('/', 23.5), letter('2', 29)] }, 'a/2'],
  [
    'a bevelled fraction as an exponent',
    { texts: [letter('x', 16), small('3', 21.5, 8), small('2', 26, 3)], content: path(pairs('21.5,3 29,13'), 'S') },
    'x^{\\frac{3}{2}}',
  ],
  [
    'an exponent that a fraction lifts high',
    {
      texts: [letter('e', 16), small('1', 26, 13), small('2', 26, 5)],
      rules: [bar(25.5, 29.5, 11)],
      content: sign('-', 21, 9.4, 6),
    },
    'e^{-\\frac{1}{2}}',
  ],
  [
    'a hyphen for a minus before a fraction',
    { texts: [letter('-', 16), letter('1', 22, 6), letter('x', 22.3, -7.5)], rules: [bar(21, 28.5, 2.6)] },
    '-\\frac{1}{x}',
  ],
  [
    'a subscript that Word barely lowers',
    { texts: [letter('x', 16), { ...letter('1', 21, -0.45), size: 6.6 }] },
    'x_1',
  ],
  ['a line over a Greek letter', { texts: [], content: sign('a', 16), rules: [bar(16, 22, 9)] }, '\\overline{\\alpha}'],
  ['a typed prime', { texts: [letter('x', 16), letter("'", 21.2)] }, "x'"],
  ['a small wedge for a hat', { texts: [letter('x', 16)], content: sign('\\331', 17, 9, 6) }, '\\hat{x}'],
  ['letters that spell a small word but for a capital', { texts: [letter('bE', 16)] }, 'bE'],
  [
    'an integral with a ring',
    {
      texts: [letter('x', 24)],
      content: `${sign('\\362', 17, -3, 15)} ${path(pairs('17,3 19,5.5 21,3 19,0.5 17,3'), 'S')}`,
    },
    '\\oint x',
  ],
  [
    'a sum that is a path',
    {
      texts: [small('i', 21, -11), letter('x', 30)],
      content: path(pairs('16,12 28,12 28,11 18.5,11 24,3 18,-4.5 28,-4.5 28,-6 16,-6 22.5,2.5'), 'f'),
    },
    '\\sum_{i}x',
  ],
])('%s', async (_, parts, latex) => {
  expect(await read(parts)).toEqual({ markdown: `${BEFORE} $y=${latex}$ in every case.`, warnings: [] });
});

test('a sign that is a picture is not left out silently', async () => {
  const parts = { texts: [letter('a', 16), letter('b', 30)], images: [[START + 21.5, Y - 10, START + 30, Y + 3]] };
  expect(await read(parts)).toEqual({
    markdown: `${BEFORE} y=a\ufffdb in every case.`,
    warnings: ['doubtful-formula'],
  });
});

test.each([
  ['a bar that nothing takes', { texts: [letter('2', 16), letter('3', 21)], rules: [bar(21, 26, 8.5)] }],
  ['a picture over it', { texts: [letter('a', 16), letter('b', 21)], images: [[START + 16, Y - 11, START + 26, Y]] }],
  ['an equation as a script', { texts: [letter('a', 16), small('2', 25, 4)], content: sign('=', 21.2, 4, 6) }],
])('a formula with %s is doubtful', async (_, parts) => {
  expect((await read(parts)).warnings).toEqual(['doubtful-formula']);
});

/** The Markdown of a page with "y = x" on a line of its own, and `parts` beside it. */
async function readLine({ texts, ...parts }) {
  const page = { ...parts, fonts: SYMBOL, content: sign('=', 7.5), texts: [letter('y', 0), letter('x', 16), ...texts] };
  return render(await convert(buildPdf([page]), { ocr: 'off' }));
}

test.each(['......(3)', '——(3)', '#(3)'])('the leader in %s is no part of the formula or its number', async (text) => {
  expect(await readLine({ texts: [letter(text, 40)] })).toContain('y=x \\tag{3}');
});

test("a formula does not take the number in a table's next cell", async () => {
  const rules = [-20, 60, 120].map((x) => [START + x, Y - 15, START + x, Y + 25]);
  const across = [15, -5, -25].map((rise) => bar(-20, 120, rise));
  const texts = [letter('(3)', 80), letter('1', 0, -18), letter('2', 80, -18)];
  expect(await readLine({ texts, rules: [...rules, ...across] })).toContain('| $y=x$ | (3) |');
});

test.each([
  [0.45, 'CO<sub>2</sub>'],
  [0, 'CO2'],
])('in plain text, a small digit that is %f points lower gives %s', async (drop, expected) => {
  const x = 72 + measure('We measured the CO');
  const texts = [
    { text: 'We measured the CO', x: 72, y: Y },
    { text: '2', x, y: Y + drop, size: 6.6 },
    { text: 'in the room.', x: x + 6.5, y: Y },
  ];
  expect(await render(await convert(buildPdf([{ texts }]), { ocr: 'off' }))).toContain(`the ${expected} in`);
});

test('a formula in a text box of its own is no script of the larger Chinese around it', async () => {
  const fonts = `/M ${compositeFont('CambriaMath', '3 0 R')}`;
  const texts = [
    { text: '我们把原来的信号记作', x: 72, y: Y, size: 28 },
    { text: '并把它发送出去', x: 410, y: Y, size: 28 },
    { text: '接收的一方再把它还原', x: 72, y: Y + 40, size: 28 },
  ];
  const page = { width: 800, fonts, texts };
  const box = `BT /M 18 Tf 354 ${842 - Y + 5} Td <000100020003> Tj ET`;
  const pdf = buildPdf([{ ...page, content: box }], { objects: [toUnicode(['𝑥', '=', '1'])] });
  expect(await render(await convert(pdf, { ocr: 'off' }))).toContain('记作$x=1$');
});

test('a formula that stands on the baseline with its bottom stays in its sentence', async () => {
  const page = {
    fonts: SYMBOL,
    texts: [
      { text: BEFORE, x: 72, y: Y },
      letter('y', 0, 9),
      letter('1', 17, 15),
      letter('x', 17.3, 1.5),
      { text: 'in every case.', x: START + 28, y: Y },
    ],
    content: sign('=', 7.5, 9),
    rules: [bar(16, 23.5, 11.6)],
  };
  const markdown = await render(await convert(buildPdf([page]), { ocr: 'off' }));
  expect(markdown.trim()).toBe(`${BEFORE} $y=\\frac{1}{x}$ in every case.`);
});

/** The Markdown of two lines of Chinese, of which the first ends in `parts`, from x = 172. */
async function readInChinese({ texts = [], content }) {
  const prose = [0, 20].map((drop) => ({ text: '由上面的结果可以得到', x: 72, y: Y + drop }));
  const fonts = `${SYMBOL} /M ${compositeFont('CambriaMath', '3 0 R')}`;
  const pdf = buildPdf([{ fonts, texts: [...prose, ...texts], content }], {
    objects: [toUnicode(['𝑡', '=', '𝑥', '\u0305'])],
  });
  return render(await convert(pdf, { ocr: 'off' }));
}

test("upright letters with scripts and an editor's sign are a formula in Chinese", async () => {
  const texts = [
    { text: 'R', x: 174, y: Y },
    { text: '1', x: 181.5, y: Y + 2.5, size: 6 },
    { text: '0', x: 195, y: Y },
  ];
  const content = `BT /S 10 Tf 187 ${842 - Y} Td (=) Tj ET`;
  expect(await readInChinese({ texts, content })).toContain('$\\mathsf{R}_1=0$');
});

test("the overlapping copies of Word's long bar are one line", async () => {
  const bars = [0, 5, 10].map((dx) => `BT /M 10 Tf ${174 + dx} ${843 - Y} Td <0004> Tj ET`).join('\n');
  const content = `BT /M 10 Tf 174 ${842 - Y} Td <00010003> Tj ET\n${bars}`;
  expect(await readInChinese({ content })).toContain('$\\overline{tx}$');
});

test('a Chinese name with a subscript is a part of its formula', async () => {
  const content = `BT /M 7 Tf 220 ${840 - Y} Td <0001> Tj /M 10 Tf 9 2 Td <00020003> Tj ET`;
  expect(await readInChinese({ texts: [{ text: '收益率', x: 190, y: Y }], content })).toContain('$\\text{收益率}_t=x$');
});

test('the Chinese beside each of the cases is in the formula, though it is drawn apart', async () => {
  const rises = [10, 0, -10];
  const brace = ['\\354', '\\355', '\\356'].map((piece, k) => sign(piece, 0, rises[k])).join('\n');
  const texts = [
    { text: '第一种的情形', x: START + 30, y: Y - 8 },
    { text: '第二种的情形', x: START + 30, y: Y + 8 },
    letter('a', 6, 8),
    letter('b', 6, -8),
  ];
  const markdown = await render(await convert(buildPdf([{ fonts: SYMBOL, texts, content: brace }]), { ocr: 'off' }));
  expect(markdown).toContain('\\begin{cases}a & \\text{第一种的情形} \\\\ b & \\text{第二种的情形}\\end{cases}');
});

test('a formula in an HTML table needs no entities', async () => {
  const cell = { column: 0, columnSpan: 2, text: 'a<b', runs: [{ text: 'a<b', math: true }] };
  const { metadata, pages } = await convert(buildPdf([{}]), { ocr: 'off' });
  const blocks = [{ type: 'table', layer: 'body', sources: [], columnCount: 2, rows: [{ cells: [cell] }] }];
  expect(await render({ metadata, pages, blocks, outline: [], warnings: [] })).toContain('>$a< b$</td>');
});

test('fractions of upright digits are found with no sign of mathematics near them, also one inside another', async () => {
  const digit = (text, x, y) => ({ text, x, y, size: 7 });
  const page = {
    fonts: SYMBOL,
    // Only a page with a sign of such a font is searched.
    content: 'BT /S 10 Tf 72 400 Td (=) Tj ET',
    texts: [
      { text: BEFORE, x: 72, y: Y },
      digit('3', START + 2, Y - 4.5),
      digit('1', START + 2, Y + 4),
      digit('4', START + 2, Y + 12),
      { text: 'is left over.', x: START + 12, y: Y },
    ],
    rules: [
      [START, Y - 2.6, START + 8, Y - 2.6, 0.4],
      [START + 1.5, Y + 5.5, START + 6.5, Y + 5.5, 0.4],
    ],
  };
  expect(await render(await convert(buildPdf([page]), { ocr: 'off' }))).toContain('$\\frac{3}{\\frac{1}{4}}$');
});
