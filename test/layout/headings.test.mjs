import { expect, test } from 'vitest';
import { render } from '../../src/index.ts';
import { textOfBlock } from '../../src/model/text.ts';
import { headingNumber } from '../../src/text/section-numbers.ts';
import { bodyOf, convertPages, outlineOf, prose, stack, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const headingsOf = (document) => bodyOf(document).filter((block) => block.type === 'heading');
const titlesOf = async (pages) => headingsOf(await convertPages(pages)).map(textOfBlock);
const paragraphAt = (y, seed = 0, style = {}) => stack(wrap(prose(4, seed), style), { y, ...style });

test("each slide's title is a heading of the first level, however it is worded or sized", async () => {
  const slide = (title, size) => ({
    width: 720,
    height: 405,
    texts: [
      { text: title, x: 40, y: 60, size },
      ...stack(['• Ropes are coiled', '• Lamps are trimmed'], { x: 60, y: 150, size: 20, leading: 30 }),
    ],
  });
  const titles = ['Reminder: tides', 'who rows at night?', 'Fares, tolls, and fines'];
  const document = await convertPages(titles.map((title, k) => slide(title, 32 - 4 * k)));
  expect(headingsOf(document).map((block) => [block.level, textOfBlock(block)])).toEqual(
    titles.map((title) => [1, title]),
  );
});

test("a contract's clause titles are headings, with their full stops, and also where they run into the text", async () => {
  const runIn = '3. Mooring Fees.';
  const texts = [
    { text: '1. Use of the Quay.', x: 72, y: 90, bold: true },
    ...paragraphAt(110),
    { text: '2. Limits of Liability.', x: 72, y: 180, bold: true },
    ...paragraphAt(200, 1),
    { text: runIn, x: 72, y: 270, bold: true },
    ...stack(wrap(prose(4, 2), { indent: measure(runIn, { bold: true }) + 4 }), { y: 270 }),
  ];
  const outline = outlineOf(await convertPages([{ texts }]));
  expect(outline.filter(([type]) => type === 'heading').map(([, text]) => text)).toEqual([
    '1. Use of the Quay.',
    '2. Limits of Liability.',
    runIn,
  ]);
  expect(outline.at(-1)).toEqual(['paragraph', prose(4, 2)]);
});

test('a heading is measured against the small print that it leads', async () => {
  const texts = [
    ...[90, 150, 210].flatMap((y, k) => paragraphAt(y, k)),
    { text: 'Harbour notices', x: 72, y: 290, size: 8.5, bold: true },
    ...paragraphAt(305, 4, { size: 7, leading: 9 }),
  ];
  expect(await titlesOf([{ texts }])).toEqual(['Harbour notices']);
});

test('a heading and its first subheading in one style are both headings', async () => {
  const texts = [
    ...paragraphAt(90),
    ...stack(['Note 2. Cargo', 'Cargo by Harbour'], { y: 160, leading: 20, bold: true }),
    ...paragraphAt(200, 1),
  ];
  expect(await titlesOf([{ texts }])).toEqual(['Note 2. Cargo', 'Cargo by Harbour']);
});

test.each([
  ['５．３ 缆绳', '1.1'],
  ['5. 3. 2 查询船期', '1.1.1'],
  ['Item 7A. Tides', 'item'],
  ['任务二：修补船帆', '任务'],
  ['Note 2 shows the tides', undefined],
])('the number of "%s" is of the kind %s', (text, kind) => {
  expect(headingNumber(text)?.kind).toBe(kind);
});

test("an item's further paragraphs and its own list stay inside it", async () => {
  const item = (marker, text, x, y) => [
    { text: marker, x, y },
    { text, x: x + 18, y },
  ];
  const texts = [
    ...paragraphAt(90),
    ...item('1.', 'Drain the hold.', 80, 160),
    ...stack(wrap(prose(3, 1), { width: 420 }), { x: 98, y: 182 }),
    ...item('•', 'Coil the ropes.', 110, 230),
    ...item('2.', 'Close the hatch.', 80, 252),
    ...paragraphAt(280, 2),
  ];
  const markdown = await render(await convertPages([{ texts }]));
  expect(markdown).toContain(
    `1. Drain the hold.\n\n   ${prose(3, 1)}\n   - Coil the ropes.\n2. Close the hatch.\n\n${prose(4, 2)}`,
  );
});

test('a program in an ordinary font is a listing, and items that end in a bracket are not', async () => {
  const program = [
    'int sum(int n) {',
    { text: 'total = add(total, n);', dx: 12 },
    { text: 'return total;', dx: 12 },
    '}',
  ];
  const items = ['ropes (of hemp);', 'lamps (of brass);', 'oars (of ash);'];
  const texts = [
    ...paragraphAt(90),
    ...stack(program, { y: 160 }),
    ...paragraphAt(240, 1),
    ...stack(items, { y: 310 }),
  ];
  const listings = outlineOf(await convertPages([{ texts }])).filter(([type]) => type === 'code');
  expect(listings).toEqual([
    ['code', expect.stringMatching(/^int sum\(int n\) \{\n +total = add\(total, n\);\n +return total;\n\}$/)],
  ]);
});

test('references in small type at the foot of a page are no footnotes', async () => {
  const references = ['[1] Tides of the estuary, 1911.', '[2] A history of ferries, 1924.'];
  const texts = [
    ...[90, 150, 210].flatMap((y, k) => paragraphAt(y, k)),
    { text: 'References', x: 72, y: 660, bold: true },
    ...stack(references, { y: 690, size: 8, leading: 10 }),
  ];
  const document = await convertPages([{ texts, rules: [[72, 676, 200, 676]] }]);
  expect(bodyOf(document).at(-1).type).toBe('list');
});

test('a large running head with its page number after a bar is no heading', async () => {
  const page = (number) => ({
    texts: [{ text: `HARBOUR NEWS|${number}`, x: 72, y: 60, size: 13 }, ...paragraphAt(110, number)],
  });
  expect(await titlesOf([41, 42, 43, 44].map(page))).toEqual([]);
});

test('an underlined line above prose is a heading', async () => {
  const title = 'Dues of the harbour, by quay';
  const texts = [...paragraphAt(90), { text: title, x: 72, y: 165 }, ...paragraphAt(185, 1)];
  expect(await titlesOf([{ texts, rules: [[72, 166.5, 72 + measure(title), 166.5]] }])).toEqual([title]);
});

test('a bold line is a heading where a few words lead from it to a list', async () => {
  const texts = [
    ...paragraphAt(90),
    { text: 'Spare gear', x: 72, y: 170, bold: true },
    { text: 'Boats carry', x: 72, y: 190 },
    ...stack(['• two oars', '• a lamp', '• a rope'], { x: 84, y: 210, leading: 14 }),
    ...paragraphAt(270, 1),
  ];
  expect(await titlesOf([{ texts }])).toEqual(['Spare gear']);
});

test('a Chinese heading may lead a sentence that begins with a term in lower case', async () => {
  const line = '渡船每天清晨从北岸出发经过灯塔和浅滩之后在正午以前到达南岸的码头然后原路返回';
  const paragraph = (first, y) => stack([first, line, '船员随后检查缆绳。'], { y, leading: 15 });
  const texts = [
    ...paragraph(line, 90),
    { text: '船期的查询', x: 72, y: 155, bold: true },
    ...paragraph(`tide${line.slice(2)}`, 177),
  ];
  expect(await titlesOf([{ texts }])).toEqual(['船期的查询']);
});

test('the colour of the body is that of most of its text, and a line in another colour is a heading', async () => {
  const texts = [{ text: 'Mooring fees', x: 72, y: 90, color: 0xcc2200 }, ...stack(wrap(prose(6)), { y: 106 })];
  expect(outlineOf(await convertPages([{ texts }]))[0]).toEqual(['heading', 'Mooring fees']);
});

test('a name with its title, over an address, is no heading', async () => {
  const texts = [
    ...stack(wrap(prose(6))),
    { text: 'Prof. Ada Ferry', x: 72, y: 200, bold: true, color: 0x2200cc },
    ...stack(['School of Navigation, North Bank Campus', 'Quay Street'], { y: 213 }),
  ];
  expect(outlineOf(await convertPages([{ texts }]))).toContainEqual(['paragraph', 'Prof. Ada Ferry']);
});

test('a sequence of headings goes on through several that are nearly sure', async () => {
  const titles = ['I. INTRODUCTION', 'II. THE CHAIN', 'III. THE SLIP', 'IV. THE BELLS'];
  const texts = titles.flatMap((text, k) => [
    { text, x: 72, y: 100 + 120 * k },
    { text: 'A. First steps', x: 72, y: 120 + 120 * k, italic: true },
    ...stack(wrap(prose(4, k)), { y: 138 + 120 * k }),
  ]);
  const outline = outlineOf(await convertPages([{ texts }]));
  for (const title of titles) expect(outline).toContainEqual(['heading', title]);
});

test('a small heading numbered 1. lies within the larger section 4.2', async () => {
  const titles = [
    ['4.2 The crossing', 14],
    ['1. Loading the carts', 11],
    ['4.3 The landing', 14],
  ];
  const texts = titles.flatMap(([text, size], k) => [
    { text, size, bold: true, x: 72, y: 100 + 100 * k },
    ...stack(wrap(prose(5, k)), { y: 120 + 100 * k }),
  ]);
  const { blocks } = await convertPages([{ texts }]);
  expect(blocks.filter(({ type }) => type === 'heading').map(({ level }) => level)).toEqual([1, 2, 1]);
});
