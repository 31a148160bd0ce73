import { describe, expect, test } from 'vitest';
import { render } from '../../src/index.ts';
import { textOfBlock } from '../../src/model/text.ts';
import { bodyOf, convertPages, outlineOf, prose, stack, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const CHINESE =
  '渡口的船夫每天清早把缆绳解开，等到对岸的集市散了才慢慢摇回来，顺路捎上几筐青菜和一两封信，天黑以前总能到家。';

/** A page on which each heading is followed by a paragraph. */
const sections = (headings, text = prose(3)) => ({
  texts: headings.flatMap((heading, k) => [
    { x: 72, y: 90 + 90 * k, ...heading },
    ...stack(wrap(text), { y: 110 + 90 * k }),
  ]),
});

const levelsOf = (document) =>
  bodyOf(document).flatMap((block) => (block.type === 'heading' ? [[block.level, textOfBlock(block)]] : []));

describe('heading levels', () => {
  test('follow size', async () => {
    const page = sections([
      { text: 'Harbour', size: 20 },
      { text: 'Quays', size: 15 },
      { text: 'Cranes', bold: true },
      { text: 'Sheds', size: 15 },
    ]);
    expect(levelsOf(await convertPages([page]))).toEqual([
      [1, 'Harbour'],
      [2, 'Quays'],
      [3, 'Cranes'],
      [2, 'Sheds'],
    ]);
  });

  test.each([
    [['1 Quays', '1.1 Cranes', '1.1.1 Hooks', '1.2 Rails', '2 Sheds'], prose(3)],
    [['第一章 渡口', '一、船只', '（一）缆绳', '二、船夫', '第二章 集市'], CHINESE],
  ])('follow numbers where the style is one: %s', async (titles, text) => {
    const document = await convertPages([
      sections(
        titles.map((title) => ({ text: title, bold: true })),
        text,
      ),
    ]);
    expect(levelsOf(document)).toEqual([1, 2, 3, 2, 1].map((level, k) => [level, titles[k]]));
  });

  test('follow bookmarks, which also find headings in the style of the body', async () => {
    const outline = [
      { title: 'The quays', page: 1, level: 1 },
      { title: 'The cranes', page: 1, level: 2 },
    ];
    const page = sections([{ text: 'The quays' }, { text: 'The cranes' }]);
    expect(levelsOf(await convertPages([page], {}, { outline }))).toEqual([
      [1, 'The quays'],
      [2, 'The cranes'],
    ]);
    expect(levelsOf(await convertPages([page]))).toEqual([]);
  });

  test('follow the numbers where the bookmarks are a flat list', async () => {
    const titles = ['一、码头', '1．缆绳', '2．木楔', '二、仓库'];
    const outline = titles.map((title) => ({ title, page: 1, level: 1 }));
    const page = sections(
      titles.map((text) => ({ text, size: 12 })),
      CHINESE,
    );
    expect(levelsOf(await convertPages([page], {}, { outline })).map(([level]) => level)).toEqual([1, 2, 2, 1]);
  });

  test("are one for a chapter's number and the title under it, which may be a file's name", async () => {
    const texts = [
      { text: 'Chapter 4', x: 72, y: 120, size: 18, bold: true },
      { text: 'harbour.conf', x: 72, y: 170, size: 22, bold: true, mono: true },
      ...stack(wrap(prose(9)), { y: 220 }),
    ];
    expect(levelsOf(await convertPages([{ texts }]))).toEqual([[1, 'Chapter 4 harbour.conf']]);
  });

  test('are given to a few capitalised words among prose', async () => {
    const page = sections([{ text: 'Quays', bold: true }, { text: 'Care of the Cranes' }]);
    expect(levelsOf(await convertPages([page])).at(-1)).toEqual([2, 'Care of the Cranes']);
  });

  test("are not given to an author's name, or to a list of the sections to come", async () => {
    const titles = ['1.1 Quays', '1.2 Cranes', '1.3 Sheds'];
    const style = { size: 13, bold: true, leading: 26 };
    const front = [
      ...stack([{ text: 'A Harbour Clerk', ...style }, 'Faculty of Tides, University of the Coast'], { leading: 20 }),
      ...stack(wrap(prose(6)), { y: 170 }),
      ...stack(titles, { y: 280, ...style }),
      ...stack(wrap(prose(6, 1)), { y: 370 }),
    ];
    const document = await convertPages([{ texts: front }, sections(titles.map((text) => ({ text, ...style })))]);
    expect(levelsOf(document).map(([, text]) => text)).toEqual(titles);
  });

  test('are not given to a bold sentence', async () => {
    const page = sections([{ text: 'Never leave the gate open, even for a moment.', bold: true }]);
    expect(levelsOf(await convertPages([page]))).toEqual([]);
  });
});

describe('lists', () => {
  const itemsOf = async (page) =>
    bodyOf(await convertPages([page])).flatMap(
      (block) => block.items?.map(({ depth, marker, runs }) => [depth, marker, runs[0].text]) ?? [],
    );

  test('nest by indent and keep their printed markers', async () => {
    const lines = [
      '1. Moor the boat',
      { text: '(a) bow first', dx: 18 },
      { text: '• gently', dx: 36 },
      { text: '(b) then stern', dx: 18 },
      '2. Pay the fee',
    ];
    expect(await itemsOf({ texts: stack(lines) })).toEqual([
      [0, '1.', 'Moor the boat'],
      [1, '(a)', 'bow first'],
      [2, '•', 'gently'],
      [1, '(b)', 'then stern'],
      [0, '2.', 'Pay the fee'],
    ]);
  });

  test('may have drawn bullets, or none', async () => {
    const words = ['Tar and oakum', 'Rope', 'Lamp oil'];
    const texts = [...stack(wrap(prose(9))), ...stack(words, { x: 90, y: 200 })];
    const fills = [0, 1, 2].map((k) => [80, 195 + 13 * k, 84, 199 + 13 * k, 0]);
    expect(await itemsOf({ texts, fills })).toEqual(words.map((word) => [0, '•', word]));
    expect(await itemsOf({ texts })).toEqual(words.map((word) => [0, '', word]));
  });

  test('do not begin at an initial', async () => {
    expect(await itemsOf({ texts: stack(wrap(`J. Weir was here. ${prose(4)}`)) })).toEqual([]);
  });
});

test('contents are one entry a line, without their dots', async () => {
  const entries = [
    ['1 Quays', 3, 0],
    ['1.1 Cranes', 4, 14],
    ['2 Sheds', 9, 0],
  ];
  const texts = stack(
    entries.map(([title, page, dx]) => ({ text: `${title} ${'. '.repeat(40)}${page}`, dx })),
    { y: 200 },
  );
  const blocks = bodyOf(await convertPages([{ texts }]));
  expect(blocks.map((block) => [block.type, block.depth, textOfBlock(block)])).toEqual([
    ['contents-entry', 0, '1 Quays 3'],
    ['contents-entry', 1, '1.1 Cranes 4'],
    ['contents-entry', 0, '2 Sheds 9'],
  ]);
});

test('a footnote is tied to its mark', async () => {
  const sentence = 'The fee is paid at the gate.';
  const texts = [
    ...stack(wrap(prose(9))),
    { text: sentence, x: 72, y: 200 },
    { text: '4', x: 72 + measure(sentence), y: 196, size: 6 },
    { text: '4', x: 72, y: 717, size: 5 },
    { text: 'Coins only.', x: 76, y: 720, size: 8 },
  ];
  const [, citing, note] = bodyOf(await convertPages([{ texts, rules: [[72, 708, 200, 708]] }]));
  expect(note).toMatchObject({ type: 'footnote', marker: '4', runs: [{ text: 'Coins only.' }] });
  expect(citing.runs.at(-1)).toEqual({ text: '4', script: 'super', note: note.id });
});

test('small print is no footnote high on a page, and stays on its page low on it', async () => {
  const smallPrint = (y) => ({
    texts: stack(wrap(prose(3, y), { size: 8 }), { y, size: 8, leading: 10 }),
    rules: [[72, y - 12, 300, y - 12]],
  });
  const first = smallPrint(740);
  first.texts.unshift(...stack(wrap(prose(30))));
  const second = smallPrint(101);
  second.texts.push(...stack(wrap(prose(4, 2), { size: 8 }), { y: 600, size: 8, leading: 10 }));
  const document = await convertPages([first, second, { texts: stack(wrap(prose(9, 1))) }]);
  expect(bodyOf(document).map(({ type }) => type)).toEqual([
    'paragraph',
    'footnote',
    'paragraph',
    'paragraph',
    'paragraph',
  ]);
  expect((await render(document, 'md')).split('\n\n')[1]).toBe(prose(3, 740));
});

test('a plot of nothing but rules is a figure, with its scale', async () => {
  const ticks = ['30', '20', '10', '0'].map((text, k) => ({ text, x: 84, y: 213 + 40 * k, size: 8 }));
  const rules = [
    [100, 200, 100, 340],
    [100, 340, 400, 340],
    [100, 240, 250, 240],
    [250, 240, 250, 340],
  ];
  const document = await convertPages([{ texts: [...stack(wrap(prose(9))), ...ticks], rules }]);
  expect(outlineOf(document).slice(1)).toEqual([['figure', '30 20 10 0']]);
});

test('a caption and a note are tied to their figure, which takes the labels in it', async () => {
  const texts = [
    ...stack(wrap(`Figure 1 shows the tides. ${prose(6)}`)),
    { text: 'Spring', x: 120, y: 250, size: 7 },
    { text: 'Figure 1. Tides by month', x: 100, y: 335, size: 9 },
    { text: 'Source: the gauge', x: 100, y: 352, size: 8 },
  ];
  const [mention, figure, ...captions] = bodyOf(await convertPages([{ texts, images: [[100, 200, 400, 320]] }]));
  expect(mention.type).toBe('paragraph');
  expect(figure).toMatchObject({ type: 'figure', runs: [{ text: 'Spring' }] });
  expect(captions.map(({ role, target }) => [role, target])).toEqual([
    ['title', figure.id],
    ['note', figure.id],
  ]);
});

test('a displayed formula is a block of its own', async () => {
  const texts = [
    ...stack(wrap(prose(6))),
    { text: 'h = a × t + b', x: 260, y: 160, italic: true },
    { text: '(1)', x: 508, y: 160 },
    ...stack(wrap(prose(6, 1)), { y: 180 }),
  ];
  expect(outlineOf(await convertPages([{ texts }]))).toEqual([
    ['paragraph', prose(6)],
    ['formula', 'h = a × t + b (1)'],
    ['paragraph', prose(6, 1)],
  ]);
});

test('a heading that comes back as continued is a repeat', async () => {
  const pages = ['一、船只', '一、船只（续）'].map((text) => sections([{ text, bold: true, y: 200 }], CHINESE));
  const { blocks } = await convertPages(
    pages.map(({ texts }, k) => ({ texts: texts.map((text, n) => ({ ...text, y: 200 + 90 * k + 16 * n })) })),
  );
  expect(blocks.filter((block) => block.type === 'heading').map((block) => block.layer)).toEqual(['body', 'repeat']);
});
