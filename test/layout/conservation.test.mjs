import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOfBlock } from '../../src/model/text.ts';
import { convertPages, prose, stack, wrap } from '../support/layout.mjs';

const PHRASES = [
  '1. Moor',
  '2. Pay',
  '(a) rope',
  'Table 1. Fees',
  'Figure 2',
  'har-',
  'bour',
  '渡口的船夫',
  '一、船只',
  '17',
  '4,210',
  '-3.75',
  '0.5 - 1.5',
  'x = y + 2',
  'Source: gauge',
  'Quays . . . . . . 3',
  'Page 2',
  '续表',
];

const place = { x: fc.integer({ min: -20, max: 460 }), y: fc.integer({ min: 2, max: 62 }).map((row) => row * 13) };
const style = {
  size: fc.constantFrom(6, 8, 10, 10, 10, 16),
  bold: fc.boolean(),
  mono: fc.constantFrom(false, false, false, true),
};
const phrase = fc
  .record({ text: fc.constantFrom(...PHRASES), angle: fc.constantFrom(0, 0, 0, 0, 90), ...place, ...style })
  .map((text) => ({ texts: [text] }));
const passage = fc
  .record({ seed: fc.nat(9), width: fc.constantFrom(120, 210, 450), ...place })
  .map(({ seed, width, x, y }) => ({ texts: stack(wrap(prose(3, seed), { width }), { x, y }) }));
const picture = fc.record(place).map(({ x, y }) => ({ images: [[x, y, x + 120, y + 80]] }));
const grid = fc.record({ ruled: fc.boolean(), ...place }).map(({ ruled, x, y }) => ({
  texts: [0, 1, 2, 3, 4, 5, 6, 7, 8].map((k) => ({
    text: `c${k}`,
    x: x + 4 + 50 * (k % 3),
    y: y + 14 + 20 * Math.floor(k / 3),
  })),
  rules: ruled
    ? [0, 1, 2, 3].flatMap((k) => [
        [x, y + 20 * k, x + 150, y + 20 * k],
        [x + 50 * k, y, x + 50 * k, y + 60],
      ])
    : [],
}));
const page = fc
  .array(fc.oneof(phrase, phrase, passage, picture, grid), { minLength: 1, maxLength: 12 })
  .map((parts) =>
    Object.fromEntries(['texts', 'rules', 'images'].map((key) => [key, parts.flatMap((part) => part[key] ?? [])])),
  );

const CONFIGS = [
  undefined,
  { cleaner: [] },
  { cleaner: ['table-detection', 'words-to-line', 'image-detection', 'reading-order-detection'] },
  { options: { 'table-stitching': { strategy: 'classic' } } },
  { options: { 'words-to-line-new': { strategy: 'classic' }, 'paragraph-stitching': { strategy: 'classic' } } },
];

/** Hyphens at line ends and the dots of contents entries may go, so hyphens and dots are counted apart. */
const characters = (texts) => [...texts.join('').replace(/[\s.-]/g, '')].sort().join('');

const countSignsAndPoints = (texts) => texts.join(' ').match(/-(?=\d)|(?<=\d)\.(?=\d)/g)?.length ?? 0;

function expectAllOf(read, written) {
  expect(characters(written)).toBe(characters(read));
  expect(countSignsAndPoints(written)).toBeGreaterThanOrEqual(countSignsAndPoints(read));
}

test.each(['3.75', '-375', '-3.7'])('the comparison notices that -3.75 became %s', (written) => {
  expect(() => expectAllOf(['-3.75'], [written])).toThrow();
});

const allText = (block) =>
  block.type === 'table'
    ? block.rows.flatMap((row) => row.cells.map((cell) => cell.text)).join('')
    : textOfBlock(block);

test('every character that is read stands in the blocks exactly once, whatever the modules', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(page, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...CONFIGS),
      async (pages, config) => {
        const document = await convertPages(pages, { config });
        const read = document.pages.flatMap(({ content }) => content.words.text);
        expectAllOf(read, document.blocks.map(allText));
      },
    ),
    { seed: 2026, numRuns: 300 },
  );
});
