// Formulas as an equation editor sets them: letters in the text's italic, signs in Symbol, and the rest drawn.
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.ts';
import { render } from '../../src/api/render.ts';
import { buildPdf, measure } from '../support/pdf.mjs';

const SYMBOL = '/S << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>';
const Y = 100;
const BEFORE = 'From the last of these it follows that';
const START = 72 + measure(`${BEFORE} `);

const letter = (text, x, rise = 0) => ({ text, x: START + x, y: Y - rise, italic: /[a-z]/.test(text) });
const sign = (text, x) => `BT /S 10 Tf ${START + x} ${842 - Y} Td (${text}) Tj ET`;
const point = (x, rise) => `${START + x} ${842 - Y + rise}`;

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
      content: `${radical.map(([x, y], k) => `${point(x, y)} ${k ? 'l' : 'm'}`).join(' ')} f`,
    },
    '\\sqrt{x}',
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
