import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render } from '../../src/index.ts';
import { convertPages, prose, stack, textsOf, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const PAGE_HEIGHT = 842;
const ACCOUNTS = ['Rope', 'Tar', 'Lamp oil'];

/** Cells are drawn from few values, so that many recur at one height by chance. */
const ledger = fc.record({
  rows: fc.array(fc.nat(8), { minLength: 20, maxLength: 150, size: 'max' }),
  columns: fc.integer({ min: 2, max: 4 }),
});
const section = fc.record({ sentences: fc.integer({ min: 2, max: 40 }), seed: fc.nat(2), breaks: fc.boolean() });
const printing = fc.record({
  parts: fc.array(fc.oneof(ledger, section, section), { minLength: 3, maxLength: 9 }),
  margin: fc.constantFrom(40, 57, 72, 100),
  leading: fc.constantFrom(12, 14, 20),
  heading: fc.constantFrom({ bold: true }, { size: 14 }, { size: 13, bold: true }),
  hasHeader: fc.boolean(),
  numbering: fc.constantFrom('none', 'foot', 'beside the first line'),
});

/** The body as rows of texts. A row with `breaks` begins a page. */
function rowsOf({ parts, heading }) {
  let question = 0;
  let voucher = 1000;
  return parts.flatMap(({ rows, columns, sentences, seed, breaks }) => {
    if (rows) {
      const cellsOf = (value) => [ACCOUNTS[value % 3], `V${voucher++}`, `-${value}.50`, '2024-01-02'].slice(0, columns);
      return rows.map((value) => ({ texts: cellsOf(value).map((text, k) => ({ text, x: 72 + 110 * k })) }));
    }
    question++;
    const lines = wrap(prose(sentences, seed), { width: 420 });
    return [
      { breaks, texts: [{ text: `Question ${question}`, x: 72, ...heading }] },
      ...lines.map(({ text }, k) => ({ texts: [{ text: `${text} q${question}l${k}`, x: 72 }] })),
    ];
  });
}

function print(rows, { margin, leading, hasHeader, numbering }) {
  const pages = [];
  let y = PAGE_HEIGHT;
  for (const { texts, breaks } of rows) {
    if (breaks || y > PAGE_HEIGHT - margin - 10) {
      pages.push({ texts: [] });
      y = margin + 10;
    }
    for (const text of texts) pages.at(-1).texts.push({ ...text, y });
    y += texts[0].text.startsWith('Question') ? leading + 8 : leading;
  }
  pages.forEach(({ texts }, p) => {
    if (hasHeader) texts.push({ text: 'Harbour Bulletin', x: 72, y: margin - 20, size: 8 });
    if (numbering === 'foot') texts.push({ text: `Page ${p + 1}`, x: 280, y: PAGE_HEIGHT - margin + 24, size: 8 });
    else if (numbering !== 'none') texts.push({ text: `${p + 1}`, x: 570, y: margin + 10, size: 8 });
  });
  return pages;
}

function countWords(text) {
  const counts = new Map();
  for (const word of text.split(/[\s|*#\\]+|<[^>]+>/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

test('every word of the body reaches the Markdown, and the running header does not', async () => {
  await fc.assert(
    fc.asyncProperty(printing, async (plan) => {
      const rows = rowsOf(plan);
      const pages = print(rows, plan);
      const markdown = await render(await convertPages(pages));
      const written = countWords(markdown);
      const printed = countWords(rows.flatMap(({ texts }) => texts.map(({ text }) => text)).join(' '));
      expect([...printed].filter(([word, count]) => (written.get(word) ?? 0) < count)).toEqual([]);
      if (pages.length > 2) expect(markdown).not.toMatch(/Bulletin|Page \d/);
    }),
    { seed: 13, numRuns: 80, endOnFailure: true },
  );
}, 60_000);

test('a title that recurs on slides stays, and their footer goes', async () => {
  const slides = [0, 1, 2, 3].map((seed) => ({
    width: 720,
    height: 405,
    texts: [
      { text: 'Mooring in winter', x: 30, y: 40, size: 26 },
      ...stack(wrap(prose(2, seed), { size: 18, width: 600 }), { x: 30, y: 120, size: 18, leading: 22 }),
      { text: 'Harbour School', x: 30, y: 392, size: 9 },
    ],
  }));
  expect(textsOf(await convertPages(slides))).toEqual(
    [0, 1, 2, 3].flatMap((seed) => ['Mooring in winter', prose(2, seed)]),
  );
});

test('a running head that names its section goes with the page number beside it', async () => {
  const pages = ['Tides', 'Winds', 'Fog', 'Ice'].map((name, p) => ({
    texts: [
      { text: `${p + 21}`, x: 72, y: 50, size: 9 },
      { text: name, x: 520 - measure(name, { size: 9 }), y: 50, size: 9 },
      ...stack(wrap(prose(12, p), { indent: 15 })),
    ],
  }));
  expect(textsOf(await convertPages(pages))).toEqual([0, 1, 2, 3].map((seed) => prose(12, seed)));
});

const pagesOfProse = (extras) =>
  [0, 1, 2, 3].map((p) => {
    const { texts, ...drawn } = extras(p);
    return { texts: [...texts, ...stack(wrap(prose(12, p), { indent: 15 }), { y: 200 })], ...drawn };
  });
const PROSE = [0, 1, 2, 3].map((seed) => prose(12, seed));

test('small print that names the section over every page goes, though no words recur', async () => {
  const names = ['Tides', 'Winds', 'Fog', 'Ice'];
  const pages = pagesOfProse((p) => ({ texts: [{ text: names[p], x: 280, y: 40, size: 8 }] }));
  expect(textsOf(await convertPages(pages))).toEqual(PROSE);
});

test('a bold page number of five digits goes with the running head beside it', async () => {
  const pages = pagesOfProse((p) => ({
    texts: [
      { text: 'Harbour Gazette', x: 250, y: 45 },
      { text: `${31205 + p}`, x: 500, y: 45, size: 12, bold: true },
    ],
  }));
  expect(textsOf(await convertPages(pages))).toEqual(PROSE);
});

test('a footer goes also from a page where it lines up with the rows over it', async () => {
  const row = (y, left, right) => [
    { text: left, x: 72, y },
    { text: right, x: 480, y },
  ];
  const pages = pagesOfProse((p) => ({
    texts: [
      ...(p === 3 ? [...row(772, 'Rope and tar', '14.50'), ...row(786, 'Lamp oil', '3.20')] : []),
      ...row(800, 'Harbour School', `${p + 1} / 4`),
    ],
  }));
  const markdown = await render(await convertPages(pages));
  expect(markdown).toContain('Lamp oil');
  expect(markdown).not.toMatch(/Harbour School|\/ 4/);
});

test('a header that touches a ruled table is no row of it', async () => {
  const cells = [
    ['Harbour School', 'Winter term'],
    ['Item', 'Price'],
    ['Rope', '14.50'],
    ['Tar', '3.20'],
  ];
  const grid = [...[30, 50, 70, 90, 110].map((y) => [70, y, 470, y]), ...[70, 270, 470].map((x) => [x, 30, x, 110])];
  const pages = pagesOfProse((p) => ({
    texts: cells
      .slice(0, p === 2 ? 4 : 1)
      .flatMap((row, r) => row.map((text, c) => ({ text, x: 75 + 200 * c, y: 44 + 20 * r }))),
    rules: p === 2 ? grid : [],
  }));
  const document = await convertPages(pages);
  expect(textsOf(document)).toContain('Item\tPrice\nRope\t14.50\nTar\t3.20');
  expect(document.blocks.filter(({ layer }) => layer === 'header')).toHaveLength(8);
});

test('a footer that follows the text goes also from a short page', async () => {
  const pages = pagesOfProse((p) => ({ texts: [{ text: 'Form 12-B (2024)', x: 440, y: p === 0 ? 320 : 800 }] }));
  expect(textsOf(await convertPages(pages))).toEqual(PROSE);
});

test('a running header is found when only one page is chosen', async () => {
  const pages = [0, 1, 2].map((seed) => ({
    texts: [{ text: 'Harbour Bulletin', x: 72, y: 40 }, ...stack(wrap(prose(12, seed)))],
  }));
  const document = await convertPages(pages, { pages: '2' });
  expect(document.pages.map(({ number }) => number)).toEqual([2]);
  expect(textsOf(document)).toEqual([prose(12, 1)]);
});

test('the labels of an axis stay, though some recur on the next page', async () => {
  const page = (labels, seed) => ({
    texts: [...stack(wrap(prose(6, seed))), ...labels.map((text, k) => ({ text, x: 72 + 100 * k, y: 650 }))],
  });
  const document = await convertPages([page(['Oak', 'Ash', 'Elm', 'Yew'], 0), page(['Fir', 'Ash', 'Box', 'Yew'], 1)]);
  expect(document.blocks.filter(({ layer }) => layer !== 'body')).toEqual([]);
});

test('the running head of an empty page goes with its number', async () => {
  const head = (number, text) => ({
    texts: [
      { text: `${number}`, x: 72, y: 90 },
      { text, x: 380, y: 90, italic: true },
    ],
  });
  const pages = [
    head(10, 'CHAPTER 3. TIDES'),
    { texts: stack(wrap(prose(12)), { y: 200 }) },
    head(12, 'CHAPTER 4. BELLS'),
  ];
  expect(textsOf(await convertPages(pages))).toEqual([prose(12)]);
});
