import { describe, expect, test } from 'vitest';
import { textOfBlock } from '../../src/model/text.ts';
import { bodyOf, convertPages, outlineOf, prose, stack, textsOf, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const layered = (document, layer) => document.blocks.filter((block) => block.layer === layer).map(textOfBlock);

describe('reading order', () => {
  test('goes down each of three columns under a title, whatever the order of drawing', async () => {
    const parts = [0, 1, 2].map((seed) => `${prose(4, seed)} Done.`);
    const columns = parts.map((text, k) => stack(wrap(text, { width: 140, indent: 12 }), { x: 60 + 165 * k, y: 130 }));
    const title = { text: 'Harbour Notes for the Whole of the Long Winter', x: 70, y: 90, size: 20, bold: true };
    const rowByRow = columns.flat().sort((a, b) => a.y - b.y || b.x - a.x);
    expect(textsOf(await convertPages([{ texts: [...rowByRow, title] }]))).toEqual([title.text, ...parts]);
  });

  test('begins with a short title that stands over the middle column alone', async () => {
    const parts = [0, 1, 2].map((seed) => `${prose(4, seed)} Done.`);
    const columns = parts.map((text, k) => stack(wrap(text, { width: 140, indent: 12 }), { x: 60 + 165 * k, y: 112 }));
    const title = { text: 'Harbour', x: 260, y: 90, size: 20, bold: true };
    expect(textsOf(await convertPages([{ texts: [title, ...columns.flat()] }]))).toEqual(['Harbour', ...parts]);
  });

  test('keeps prose apart from a column that is mostly a picture, when drawn row by row as in a scan', async () => {
    const left = `${prose(8)} Done.`;
    const beside = [
      { text: 'Plates', x: 310, y: 100, size: 14, bold: true },
      { text: 'North', x: 310, y: 124 },
      { text: 'Figure 1. The quay', x: 310, y: 250 },
    ];
    const texts = [...stack(wrap(left, { width: 210 }), { y: 100 }), ...beside].sort((a, b) => a.y - b.y);
    const document = await convertPages([{ texts, images: [[310, 135, 510, 235]] }]);
    expect(textsOf(document).filter(Boolean)).toEqual([left, ...beside.map(({ text }) => text)]);
  });

  test('finishes both columns before a heading that opens text of full width', async () => {
    const [left, right, wide] = [prose(4), prose(4, 1), prose(5, 2)];
    const texts = [
      ...stack(wrap(left, { width: 210, indent: 12 })),
      ...stack(wrap(right, { width: 210, indent: 12 }), { x: 310 }),
      { text: 'Afterwards', x: 72, y: 230, size: 14, bold: true },
      ...stack(wrap(wide), { y: 250 }),
    ];
    expect(textsOf(await convertPages([{ texts }]))).toEqual([left, right, 'Afterwards', wide]);
  });

  test('keeps a label with its value', async () => {
    const pairs = [
      ['Vessel', 'Grey Heron'],
      ['Berth', 'North quay'],
    ];
    const texts = pairs.flatMap(([label, value], k) => [
      { text: label, x: 72, y: 100 + 20 * k },
      { text: value, x: 200, y: 100 + 20 * k },
    ]);
    expect(
      textsOf(await convertPages([{ texts }]))
        .join(' ')
        .replace(/\s+/g, ' '),
    ).toBe('Vessel Grey Heron Berth North quay');
  });
});

describe('paragraphs', () => {
  test('are parted by indents, or by space', async () => {
    const parts = [prose(4), prose(3, 1), prose(5, 2)];
    const indented = stack(parts.flatMap((text) => wrap(text, { indent: 15 })));
    const spaced = parts.flatMap((text, k) => stack(wrap(text), { y: 100 + 70 * k }));
    for (const texts of [indented, spaced]) expect(textsOf(await convertPages([{ texts }]))).toEqual(parts);
  });

  test('hang from their first line in a bibliography, even after a full stop', async () => {
    const entries = [0, 1, 2, 3].map((seed) => [
      `${prose(2, seed).slice(0, 72)}.`,
      { text: `Harbour Press, ${1901 + seed}.`, dx: 18 },
    ]);
    const texts = stack(entries.flat());
    expect(textsOf(await convertPages([{ texts }]))).toEqual(entries.map(([first, { text }]) => `${first} ${text}`));
  });

  test('are two where two captions stand side by side', async () => {
    const captions = ['Figure 1. Tides in March', 'Figure 2. Tides in June'];
    const texts = [...stack(wrap(prose(6))), ...captions.map((text, k) => ({ text, x: 72 + 240 * k, y: 200 }))];
    expect(textsOf(await convertPages([{ texts }])).slice(1)).toEqual(captions);
  });

  test('have no space between Chinese lines', async () => {
    const text = '渡口的船夫每天清早把缆绳解开，等到对岸的集市散了才慢慢摇回来，顺路捎上几筐青菜和一两封信。';
    expect(textsOf(await convertPages([{ texts: stack(wrap(text, { width: 160, indent: 20 })) }]))).toEqual([text]);
  });

  test('lose the hyphen of a broken word and keep a real one', async () => {
    const lines = [
      'The harbour has one rather well-',
      'known inn where travellers often gath-',
      'er, and a salt-water pool; the old salt-',
      'water pump stands beside the North-',
      'West gate.',
    ];
    expect(textsOf(await convertPages([{ texts: stack(lines) }]))).toEqual([
      'The harbour has one rather well-known inn where travellers often gather, and a salt-water pool; the old salt-water pump stands beside the North-West gate.',
    ]);
  });

  test('leave short centred lines apart', async () => {
    const names = ['Harbour Office', 'Second Floor', 'Closed on Feast Days'];
    const centred = stack(
      names.map((text) => ({ text, dx: 225 - measure(text) / 2 })),
      { y: 200 },
    );
    const document = await convertPages([{ texts: [...stack(wrap(prose(9))), ...centred] }]);
    expect(textsOf(document).slice(1)).toEqual(names);
  });
});

describe('furniture', () => {
  const pages = [1, 2, 3].map((number) => ({
    texts: [
      { text: 'Harbour Bulletin', x: 72, y: 40, size: 8 },
      ...stack(wrap(prose(6, number), { indent: 15 })),
      { text: `第 ${number + 10} 页`, x: 280, y: 810, size: 8 },
    ],
  }));

  test('is labelled, not deleted', async () => {
    const document = await convertPages(pages);
    expect(layered(document, 'header')).toEqual(Array(3).fill('Harbour Bulletin'));
    expect(layered(document, 'page-number')).toEqual(['第 11 页', '第 12 页', '第 13 页']);
    expect(textsOf(document)).toEqual([1, 2, 3].map((seed) => prose(6, seed)));
  });

  test('is not the top of a body that comes back whole', async () => {
    const lines = wrap(prose(50));
    const copies = [1, 2, 3, 4].map((number) => ({
      texts: [...stack(lines, { y: 72 }), { text: `Harbour notes, page ${number}`, x: 72, y: 40, size: 8 }],
    }));
    const document = await convertPages(copies);
    expect(layered(document, 'header')).toEqual([1, 2, 3, 4].map((number) => `Harbour notes, page ${number}`));
    expect(textsOf(document).join(' ')).toBe(Array(4).fill(prose(50)).join(' '));
  });

  test('is not the first line of a body that begins where a later part has its header', async () => {
    const body = (k, y) => stack(wrap(prose(12, k)), { y });
    const early = Array.from({ length: 10 }, (_, k) => ({
      texts: stack(wrap(`Log ${'abcdefghij'[k]}. ${prose(12, k)}`), { y: 80 }),
    }));
    early[3] = { texts: [{ text: 'And so the season ended.', x: 72, y: 80 }, ...body(3, 120)] };
    const late = Array.from({ length: 30 }, (_, k) => ({
      texts: [{ text: 'Accounts', x: 72, y: 80 }, ...body(k, 120 + k)],
    }));
    const document = await convertPages([...early, ...late]);
    expect(new Set(layered(document, 'header'))).toEqual(new Set(['Accounts']));
  });

  test('is not a last line at a height where two others happen to be the same', async () => {
    const endings = { 2: 'The steps are these:', 4: 'The steps are these:', 9: 'The tools are these:' };
    const pages = Array.from({ length: 14 }, (_, k) => ({
      texts: [...stack(wrap(prose(12, k)), { y: 300 }), ...(endings[k] ? [{ text: endings[k], x: 72, y: 740 }] : [])],
    }));
    expect(textsOf(await convertPages(pages))).toContain(endings[9]);
  });

  test('is not looked for on ignored pages', async () => {
    const document = await convertPages(pages, {
      config: { options: { 'header-footer-detection': { ignorePages: [1] } } },
    });
    expect(textsOf(document)[0]).toBe('Harbour Bulletin');
    expect(layered(document, 'header')).toHaveLength(2);
  });

  test('is not the numbers of steps that wrap', async () => {
    const texts = [1, 2, 3, 4, 5, 6].flatMap((step) => [
      { text: `${step}`, x: 60, y: 60 + 45 * step },
      ...stack(wrap(`then ${prose(3, step)}`), { x: 80, y: 60 + 45 * step }),
    ]);
    expect(layered(await convertPages([{ texts }]), 'page-number')).toEqual([]);
  });

  test("includes a manuscript's line numbers", async () => {
    const lines = wrap(prose(16));
    const numbers = lines.map((_, k) => ({ text: `${k + 95}`, dx: -measure(`${k + 95}`) }));
    const document = await convertPages([{ texts: [...stack(numbers, { x: 55 }), ...stack(lines)] }]);
    expect(textsOf(document)).toEqual([prose(16)]);
  });
});

test('text off the page is hidden with a warning, or included on request', async () => {
  const pages = [
    {
      texts: [
        { text: 'Shown here.', x: 72, y: 200 },
        { text: 'Pasteboard', x: -300, y: 200 },
      ],
    },
  ];
  const document = await convertPages(pages);
  expect(layered(document, 'hidden')).toEqual(['Pasteboard']);
  expect(document.warnings.map((warning) => warning.code)).toEqual(['hidden-content']);
  const included = await convertPages(pages, { hidden: 'include' });
  expect(textsOf(included)).toEqual(['Shown here.', 'Pasteboard']);
  expect(included.warnings).toEqual([]);
});

test('a word drawn twice is read once', async () => {
  const texts = [
    { text: 'Shadow', x: 72, y: 200, color: 0x888888 },
    { text: 'Shadow', x: 73.5, y: 201.5, bold: true },
  ];
  expect(outlineOf(await convertPages([{ texts }])).map(([, text]) => text)).toEqual(['Shadow']);
});

test('a link covers the words under it', async () => {
  const from = 72 + measure('See the ');
  const page = {
    texts: [{ text: 'See the tide table today.', x: 72, y: 200 }],
    links: [{ box: [from, 190, from + measure('tide table'), 204], url: 'https://example.com/' }],
  };
  expect(bodyOf(await convertPages([page]))[0].runs).toEqual([
    { text: 'See the ' },
    { text: 'tide table', link: 'https://example.com/' },
    { text: ' today.' },
  ]);
});

test('widely spaced lines of a slide are points of their own, unless their wording runs on', async () => {
  const points = [
    'Check every mooring line before the first frost',
    'Drain the pumps and cover all of the hatches',
    'Leave a spare set of keys for the care of',
    'Harbour School',
  ];
  const texts = [
    { text: 'Winter', x: 30, y: 60, size: 30 },
    ...stack(points, { x: 30, y: 120, size: 18, leading: 40 }),
  ];
  const document = await convertPages([{ width: 720, height: 405, texts }]);
  expect(textsOf(document).slice(1, 3)).toEqual(points.slice(0, 2));
  expect(textsOf(document)[3]).toBe(`${points[2]} ${points[3]}`);
});
