// Text under opaque shapes is hidden where the file gives both places, and otherwise warned of.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { textOfBlock } from '../../src/model/text.js';
import { correction, whitePoints } from './unseen-samples.mjs';

const saved = (name) => readFileSync(new URL(`../fixtures/unseen/${name}`, import.meta.url));

async function resultOf(bytes, options) {
  const { blocks, warnings } = await convert(bytes, options);
  const texts = blocks.filter(({ layer }) => layer === 'body').map((block) => textOfBlock(block).trim());
  return { blocks, texts, doubts: warnings.filter(({ code }) => code === 'doubtful-page') };
}

test.each(['docx', 'doc', 'rtf', 'odt'])(
  'in %s, a covered box is hidden and a bar over text is warned of',
  async (format) => {
    const bytes = format === 'docx' ? correction() : saved(`correction.${format}`);
    const { blocks, texts, doubts } = await resultOf(bytes);
    expect(texts.toSorted()).toEqual(['Due: 300', 'Paid', 'Payee: Ann Lee']);
    const [{ paragraph }] = blocks.find((block) => textOfBlock(block).includes('Payee')).sources;
    expect(doubts).toMatchObject([{ reason: 'text-under-shape', params: { paragraphs: `${paragraph}` } }]);
    expect((await resultOf(bytes, { hidden: 'include' })).texts).toContain('Due: 9,999');
  },
);

test.each(['pptx', 'ppt', 'odp'])('in %s, text that is covered or inherits white is hidden', async (format) => {
  const bytes = format === 'pptx' ? whitePoints() : saved(`white-points.${format}`);
  expect((await resultOf(bytes)).texts).toEqual(['Title']);
  expect((await resultOf(bytes, { hidden: 'include' })).texts.join()).toMatch(/Point.*Covered/);
});

const FILL = 'position:absolute;inset:0;background:#000';
const AT = 'position:absolute;left:10px;top:10px;width:90px;height:20px';
const filled = (style) => `<p>To <span style="position:relative">Ann<span style="${style}"></span></span></p>`;
const placed = (text, cover) => `<div style="${text}">Ann</div><div style="${cover};background:white"></div>`;

test.each([
  ['a box that fills its container', filled(FILL), 'hidden'],
  [
    'one of full width and height',
    filled('position:absolute;top:0;left:0;width:100%;height:100%;background:red'),
    'hidden',
  ],
  ['an ::after', `<style>b{position:relative} b::after{content:'';${FILL}}</style>To <b>Ann</b>`, 'hidden'],
  ['a box with the same place and size', placed(AT, AT), 'hidden'],
  ['a box over text of no stated size', placed('position:absolute;left:10px;top:10px', AT), 'warned of'],
  ['a box over running text', placed('', AT), 'warned of'],
  ['a box that is shifted up', placed('', 'position:relative;top:-20px;width:90px;height:20px'), 'warned of'],
  ['a transformed box', filled(`${FILL};transform:scaleX(.5)`), 'warned of'],
  ['a box that fills the page', placed('', FILL), 'warned of'],
  ['a box behind it', filled(`${FILL};z-index:-1`), 'kept'],
  ['a translucent box', filled(`${FILL};opacity:.5`), 'kept'],
  ['an underline', filled('position:absolute;left:0;bottom:0;width:100%;height:2px;background:red'), 'kept'],
  ['a box elsewhere', placed(AT, AT.replace('top:10', 'top:90')), 'kept'],
  ['a box with a lower z-index', placed(`${AT};z-index:2`, AT), 'kept'],
])('in HTML, text and %s', async (_, body, outcome) => {
  const { texts, doubts } = await resultOf(Buffer.from(`<html><body>${body}</body></html>`));
  expect(texts.join().includes('Ann')).toBe(outcome !== 'hidden');
  expect(doubts.map(({ reason }) => reason)).toEqual(outcome === 'warned of' ? ['text-under-box'] : []);
});
