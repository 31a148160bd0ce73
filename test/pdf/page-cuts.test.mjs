// A line that a browser's page break cuts in half is drawn on both pages.
import { expect, test } from 'vitest';
import { convert, render } from '../../src/index.ts';
import { buildPdf } from '../support/pdf.mjs';

const [TOP, FOOT] = [812, 30];
const at = (y, text) => `BT /F0 10 Tf 72 ${y} Td (${text}) Tj ET`;
const clipped = (y0, y1, content) => `q 30 ${y0} 535 ${y1 - y0} re W n ${content} Q`;

async function read(...contents) {
  const document = await convert(buildPdf(contents.map((content) => ({ content }))), { ocr: 'off' });
  const isCut = ({ reason }) => reason === 'line-cut-in-half';
  return { text: await render(document, 'md'), doubted: document.warnings.filter(isCut).map(({ page }) => page) };
}

test.each([
  [0.5, 1],
  [3, 2],
  [5, 2],
])('cut %d points above its baseline, a line is read once, from page %d', async (height, page) => {
  const { text, doubted } = await read(
    clipped(FOOT, TOP, `${at(400, 'Before the break.')} ${at(FOOT - height, 'Cut in two.')}`),
    // The block has a clip of its own, within the page's.
    clipped(FOOT, TOP, `${at(400, 'After the break.')} ${clipped(700, TOP, at(TOP - height, 'Cut in two.'))}`),
  );
  expect(text.match(/Cut in two/g)).toHaveLength(1);
  expect(doubted).toEqual([page]);
});

test('a line that only its own box cuts is read', async () => {
  const { text, doubted } = await read(
    clipped(FOOT, TOP, `${at(400, 'Above.')} ${clipped(60, 200, at(57, 'Label.'))}`),
  );
  expect(text).toContain('Label.');
  expect(doubted).toEqual([]);
});

test('a tall text box beside a margin is no slice of a web page', async () => {
  const { doubted } = await read(`q 230 ${FOOT} 325 700 re W n BT /F0 10 Tf 240 ${FOOT + 1} Td (Last line.) Tj ET Q`);
  expect(doubted).toEqual([]);
});
