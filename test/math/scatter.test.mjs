// Symbols and rules scattered at random: whatever is made of them, nothing is lost and the LaTeX parses.
import fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.ts';
import { MUTATIONS } from '../support/damage.mjs';
import { buildPdf } from '../support/pdf.mjs';

const SYMBOL = '/S << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>';
/** In the Symbol font: Greek, operators, primes, large signs and the pieces of brackets. */
const CODES = [
  ...Buffer.from('ab=+-()[]{}|,.#%&_'),
  0xa2,
  0xa3,
  0xae,
  0xb0,
  0xd6,
  0xe5,
  0xf2,
  0xe6,
  0xe8,
  0xec,
  0xed,
  0xf6,
  0xf8,
];

const place = {
  x: fc.integer({ min: 0, max: 24 }),
  y: fc.integer({ min: 0, max: 12 }),
  size: fc.constantFrom(5, 7, 10, 10, 16),
};
const scatter = fc.record({
  signs: fc.array(fc.record({ ...place, code: fc.constantFrom(...CODES) }), { minLength: 5, maxLength: 25 }),
  texts: fc.array(fc.record({ ...place, text: fc.constantFrom('x', 'lim', 'sin', '^', '~', '$', '\\', "'", '中') }), {
    maxLength: 12,
  }),
  digits: fc.array(fc.record(place), { minLength: 9, maxLength: 9 }),
  rules: fc.array(fc.record(place), { maxLength: 5 }),
});

const at = ({ x, y }) => ({ x: 100 + 3 * x, y: 100 + 3 * y });

function pageOf({ signs, texts, digits, rules }) {
  const drawn = signs.map(
    (sign) => `BT /S ${sign.size} Tf ${at(sign).x} ${842 - at(sign).y} Td <${sign.code.toString(16)}> Tj ET`,
  );
  return {
    fonts: SYMBOL,
    content: drawn.join('\n'),
    texts: [
      ...texts.map((item) => ({ ...item, ...at(item), italic: item.text === 'x' })),
      ...digits.map((item, k) => ({ ...item, ...at(item), text: String(k + 1) })),
    ],
    rules: rules.map((rule) => [at(rule).x, at(rule).y, at(rule).x + rule.size, at(rule).y, 0.4]),
  };
}

test('every digit is kept once, and every formula is valid', async () => {
  let parsed = 0;
  const holds = fc.asyncProperty(scatter, async (items) => {
    const { pages } = await convert(buildPdf([pageOf(items)]), {
      ocr: 'off',
      config: { cleaner: ['formula-recognition'] },
    });
    const { text, formulas } = pages[0].content.words;
    const written = text.map((word, i) => formulas?.[i]?.latex ?? word);
    expect(written.join('').match(/\d/g).sort().join('')).toBe('123456789');
    for (const { latex } of formulas?.filter((formula) => formula?.latex !== undefined) ?? []) {
      expect(() => katex.renderToString(latex, { displayMode: true, strict: 'ignore' }), latex).not.toThrow();
      parsed++;
    }
  });
  await fc.assert(holds, { seed: 16, numRuns: 3 * MUTATIONS, endOnFailure: true });
  expect(parsed).toBeGreaterThan(MUTATIONS);
});
