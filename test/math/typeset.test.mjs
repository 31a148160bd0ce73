// Random formulas, set by several typesetters with typeset.mjs, are parsed back.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formulasIn } from '../../bench/score/formulas.mjs';
import { tally } from '../../bench/score/tally.mjs';
import { convert } from '../../src/api/convert.ts';
import { render } from '../../src/api/render.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/math/${name}`, import.meta.url));
const printed = (markdown) => formulasIn(markdown).map(({ latex, marks }) => marks?.join(' ') ?? `invalid: ${latex}`);

/** The most formulas that may be misread. */
const TYPESETTERS = { 'computer-modern': 0, txfonts: 1, palatino: 0, times: 0, typst: 0, chromium: 0, libreoffice: 0 };

test.each(Object.entries(TYPESETTERS))('formulas set by %s are right, or flagged', async (name, mostMissed) => {
  const document = await convert(fixture(`${name}.pdf`), { ocr: 'off' });
  const written = printed(await render(document));
  const { missed, wanted } = tally(printed(fixture(`${name}.md`).toString()), written);
  const doubts = document.warnings.filter(({ reason }) => reason === 'doubtful-formula');
  expect(wanted).toBe(40);
  expect(missed.length, missed.join('\n')).toBeLessThanOrEqual(mostMissed);
  expect(doubts.reduce((sum, { params }) => sum + params.count, 0)).toBe(missed.length);
  expect(written.filter((formula) => formula.startsWith('invalid'))).toEqual([]);
});

test('both engines read the same formulas', async () => {
  const read = async (engine) => render(await convert(fixture('computer-modern.pdf'), { ocr: 'off', engine }));
  expect(printed(await read('pdfium'))).toEqual(printed(await read('auto')));
});

test('prose stays whole around inline formulas', async () => {
  const { blocks } = await convert(fixture('computer-modern.pdf'), { ocr: 'off' });
  expect(blocks.map(({ type }) => type)).toEqual(Array.from({ length: 20 }, () => ['paragraph', 'formula']).flat());
});
