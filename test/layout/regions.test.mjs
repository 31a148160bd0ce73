import { describe, expect, test } from 'vitest';
import { render } from '../../src/index.ts';
import { bodyOf, convertPages, prose, stack, textsOf, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const SLIDE = { width: 720, height: 405 };
const read = async (...pages) => textsOf(await convertPages(pages));
const doubtsOf = ({ warnings }) => warnings.filter(({ code }) => code === 'doubtful-page');

describe('text that stands side by side', () => {
  test("is read a box at a time, row by row, in a slide's grid", async () => {
    const boxes = [0, 1, 2, 3].map((seed) => prose(1, seed));
    const texts = boxes.flatMap((text, k) =>
      stack(wrap(text, { width: 200, size: 16 }), {
        x: 60 + 330 * (k % 2),
        y: 130 + 120 * (k >> 1),
        size: 16,
        leading: 19,
      }),
    );
    const title = { text: 'Duties', x: 500, y: 50, size: 28 };
    expect(await read({ ...SLIDE, texts: [...texts, title] })).toEqual(['Duties', ...boxes]);
  });

  test('has each side heading before its paragraph, though all the headings are drawn first', async () => {
    const names = ['Barrels', 'Hinges', 'Lamps'];
    const texts = [
      ...names.map((text, k) => ({ text, x: 50, y: 100 + 80 * k, bold: true })),
      ...names.flatMap((_, k) => stack(wrap(prose(4, k), { width: 380 }), { x: 150, y: 100 + 80 * k })),
    ];
    expect(await read({ texts })).toEqual(names.flatMap((name, k) => [name, prose(4, k)]));
  });

  test('has a margin note after the paragraph that it is drawn in the middle of', async () => {
    const lines = stack(wrap(prose(8), { width: 360 }));
    const note = stack(['See also the notes', 'on winter tides'], { x: 460, y: 128, size: 8, leading: 10 });
    const texts = [...lines.slice(0, 3), ...note, ...lines.slice(3)];
    expect(await read({ texts })).toEqual([prose(8), 'See also the notes on winter tides']);
  });

  test('keeps each figure with its label on tiles', async () => {
    const tiles = [
      ['2.5', 'tonnes of rope'],
      ['1st', 'ferry of the year'],
    ];
    const texts = tiles.flatMap(([figure, label], k) => [
      { text: figure, x: 100 + 160 * k, y: 260, size: 40 },
      { text: label, x: 100 + 160 * k, y: 280 },
    ]);
    expect((await read({ texts: [...stack(wrap(prose(6))), ...texts] })).slice(1).join(' ')).toBe(
      tiles.flat().join(' '),
    );
  });

  test('keeps a vertical banner whole and out of the lines', async () => {
    const banner = stack([...'港口年报'], { x: 90, y: 113 });
    expect(await read({ texts: [...banner, ...stack(wrap(prose(9), { width: 380 }), { x: 130 })] })).toEqual([
      prose(9),
      '港口年报',
    ]);
  });

  test('is two lists, and no table, when each is drawn on its own', async () => {
    const lists = [
      ['Rope', 'Tar', 'Oil', 'Nails'],
      ['Oars', 'Sails', 'Hooks', 'Nets'],
    ];
    const texts = lists.flatMap((items, k) =>
      stack(
        items.map((item) => `• ${item}`),
        { x: 72 + 220 * k },
      ),
    );
    const items = bodyOf(await convertPages([{ texts }])).flatMap((block) => block.items ?? []);
    expect(items.map(({ runs }) => runs[0].text)).toEqual(lists.flat());
  });
});

describe('a paragraph stays whole', () => {
  test('beside numbers on every fifth line', async () => {
    const lines = stack(wrap(prose(30)));
    const numbers = lines.flatMap(({ y }, k) =>
      k % 5 === 4 ? [{ text: `${k + 1}`, x: 55 - measure(`${k + 1}`), y }] : [],
    );
    expect(await read({ texts: [...lines, ...numbers] })).toEqual([prose(30)]);
  });

  test('across a sidebar with a heading of its own', async () => {
    const lines = wrap(prose(14));
    const sidebar = [
      { text: 'Did you know', x: 72, y: 700, size: 14, bold: true },
      ...stack(wrap(prose(3, 2)), { y: 720 }),
    ];
    const cut = lines.findIndex(({ text }, k) => k > 2 && /^[a-z]/.test(text));
    const pages = [
      { texts: [...stack(lines.slice(0, cut), { y: 600 }), ...sidebar] },
      { texts: stack(lines.slice(cut)) },
    ];
    expect(await read(...pages)).toEqual([prose(14), 'Did you know', prose(3, 2)]);
  });

  test('where a Chinese line has more space under it', async () => {
    const text =
      '渡口的船夫每天清早把缆绳解开，等到对岸的集市散了才慢慢摇回来，顺路捎上几筐青菜和一两封信，到了傍晚再把船系好，回家吃饭。';
    const texts = stack(wrap(text, { width: 200 })).map((line, k) => ({ ...line, y: line.y + (k > 1 ? 12 : 0) }));
    expect(await read({ texts })).toEqual([text]);
  });

  test('but is never joined across slides', async () => {
    const lines = wrap(prose(4), { size: 18, width: 600 });
    const slides = [lines.slice(0, 2), lines.slice(2)].map((part) => ({
      ...SLIDE,
      texts: stack(part, { y: 300, size: 18, leading: 22 }),
    }));
    expect(await read(...slides)).toHaveLength(2);
  });
});

describe('a figure', () => {
  const intro = stack(wrap(prose(6)));

  test('gives each value with the name of its own bar, as a quotation after a marker', async () => {
    const bars = Object.entries({ North: 40, South: 95, East: 70, West: 20 }).map(([name, value], k) => ({
      name,
      value,
      x: 120 + 60 * k,
    }));
    const texts = [
      ...intro,
      ...bars.toReversed().map(({ value, x }) => ({ text: `${value}`, x: x + 10, y: 346 - value, size: 8 })),
      ...bars.map(({ name, x }) => ({ text: name, x: x + 5, y: 362, size: 8 })),
    ];
    const fills = bars.map(({ value, x }) => [x, 350 - value, x + 30, 350, 0x3366aa]);
    const markdown = await render(await convertPages([{ texts, fills }]));
    expect(markdown).toContain('<!-- figure -->\n\n> North 40  \n> South 95  \n> East 70  \n> West 20');
  });

  test('keeps its marker under a picture that lies across the page as a watermark', async () => {
    const texts = [...stack(wrap(prose(20))), ...stack(wrap(prose(20, 1)), { y: 480 })];
    const images = [
      [100, 120, 500, 640],
      [200, 310, 400, 440],
    ];
    const figures = (await convertPages([{ texts, images }])).blocks.filter(({ type }) => type === 'figure');
    expect(figures).toMatchObject([{ sources: [{ box: { x0: 200, y0: 310, x1: 400, y1: 440 } }] }]);
  });

  test('is made of a row of fields under the numbers of their bits, if no table has taken it', async () => {
    const bits = Object.entries({ 15: 150, 8: 290, 7: 312, 0: 444 }).map(([text, x]) => ({
      text,
      x,
      y: 247,
      size: 8,
    }));
    const names = Object.entries({ Opcode: 210, Address: 360 }).map(([text, x]) => ({ text, x, y: 263, size: 8 }));
    const rules = [...[250, 270].map((y) => [150, y, 450, y]), ...[150, 300, 450].map((x) => [x, 250, x, 270])];
    const config = { cleaner: ['line-detection', 'drawing-detection'] };
    const markdown = await render(await convertPages([{ texts: [...intro, ...bits, ...names], rules }], { config }));
    expect(markdown).toMatch(/<!-- figure -->\n\n> .*Opcode.*> Address/s);
  });

  test('that recurs in the margin is furniture', async () => {
    const pages = [0, 1, 2].map((seed) => ({ texts: stack(wrap(prose(6, seed))), images: [[440, 20, 540, 60]] }));
    const { blocks } = await convertPages(pages);
    expect(blocks.filter(({ type }) => type === 'figure').map(({ layer }) => layer)).toEqual(Array(3).fill('header'));
  });

  test.each([
    ['A ferry at dusk', '<!-- figure -->\n\n> *A ferry at dusk*\n'],
    ['C:\\Users\\clerk\\ferry.png', '<!-- figure -->\n'],
    ['A boat Description automatically generated', '<!-- figure -->\n'],
  ])('with the alternative text %j is written as %j', async (description, expected) => {
    const document = await convertPages([{ images: [[72, 100, 300, 300]] }]);
    document.blocks[0].description = description;
    expect(await render(document)).toBe(expected);
  });
});

describe('a page is doubtful', () => {
  test('when it has many boxes that are drawn in another order than they are read', async () => {
    const boxes = [0, 1, 2, 3, 4, 5].map((k) => stack(wrap(prose(3, k), { width: 100 }), { x: 30 + 135 * k, y: 100 }));
    const document = await convertPages([{ width: 842, height: 1100, texts: boxes.toReversed().flat() }]);
    expect(doubtsOf(document)).toMatchObject([{ reason: 'order-uncertain', page: 1, box: { x0: 30 } }]);
  });

  test('when a line that recurs at its top is too close to the body to be proved a header', async () => {
    const pages = [0, 1, 2].map((seed) => ({
      texts: stack(['Harbour Bulletin', ...wrap(prose(12, seed))], { y: 70 }),
    }));
    const document = await convertPages(pages);
    expect(textsOf(document)[0]).toContain('Harbour Bulletin');
    expect(doubtsOf(document).map(({ reason, page }) => [reason, page])).toEqual(
      [1, 2, 3].map((page) => ['may-be-furniture', page]),
    );
  });

  test('but not when it is plain prose', async () => {
    expect(doubtsOf(await convertPages([{ texts: stack(wrap(prose(12))) }]))).toEqual([]);
  });
});

test('a picture over the ends of some lines makes the page doubtful', async () => {
  const content = 'q 150 0 0 60 400 700 cm /Picture Do Q';
  const { warnings } = await convertPages([{ texts: stack(wrap(prose(9))), content }]);
  expect(warnings).toContainEqual(
    expect.objectContaining({ code: 'doubtful-page', reason: 'picture-cuts-text', page: 1 }),
  );
});
