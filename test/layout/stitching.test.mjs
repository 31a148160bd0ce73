import { describe, expect, test } from 'vitest';
import {
  bodyOf,
  convertPages,
  LEADING,
  outlineOf,
  prose,
  stack,
  textsOf,
  withStrategy,
  wrap,
} from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

const FOOT = 760;
const CLASSIC = withStrategy('paragraph-stitching', 'classic');

/** A line that fills the measure and ends as given. */
function fullLine(ending) {
  let text = ending;
  while (measure(`an ${text}`) < 452) text = `an ${text}`;
  return text;
}

const atFoot = (lines) => stack(lines, { y: FOOT - LEADING * (lines.length - 1) });

/** A paragraph whose last line on the first page has this ending, and the lines at the top of the second. */
function across(ending, next, linesBefore = 4) {
  const before = [
    ...Array.from({ length: linesBefore }, (_, k) => fullLine(`word${'s'.repeat(k % 2)}`)),
    fullLine(ending),
  ];
  return [{ texts: atFoot(before) }, { texts: stack(next) }];
}

const twoLines = (start) => [
  fullLine('x').replace(/^(?:an )+/, (run) => `${start} ${run.slice(3 * Math.ceil(start.length / 3) + 3)}`),
  'at last.',
];

describe.each([
  ['a capital', across('moved to', twoLines('London')), 'moved to London'],
  ['a digit', across('rose to', twoLines('2019')), 'rose to 2019'],
  ['a bracket', across('(Weir 2020)', twoLines('and so')), '(Weir 2020) and so'],
  ['a short group', across('went on', twoLines('and on'), 2), 'went on and on'],
  ['a narrow tail', across('toward the', ['upper bridge.']), 'toward the upper bridge.'],
])('%s at the break', (_, pages, joined) => {
  test('does not stop the join', async () => {
    expect(textsOf(await convertPages(pages))).toEqual([expect.stringContaining(joined)]);
  });
  test("stops it by MinerU's rules", async () => {
    expect(textsOf(await convertPages(pages, CLASSIC))).toHaveLength(2);
  });
});

test('a citation does not hide a full stop, but does by the classic rules', async () => {
  const pages = across('was shown.[12]', twoLines('mRNA levels'));
  expect(textsOf(await convertPages(pages))).toHaveLength(2);
  expect(textsOf(await convertPages(pages, CLASSIC))).toHaveLength(1);
});

test('a real hyphen stays, but not by the classic rules', async () => {
  const pages = across('well-', twoLines('known'));
  expect(textsOf(await convertPages(pages))[0]).toContain('well-known');
  expect(textsOf(await convertPages(pages, CLASSIC))[0]).toContain('wellknown');
});

test('prose lines that begin with years are an index only by the classic rules', async () => {
  const pages = [{ texts: stack([twoLines('2019 saw')[0], '2020 did not.'], { y: 300 }) }];
  expect(outlineOf(await convertPages(pages)).map(([type]) => type)).toEqual(['paragraph']);
  expect(outlineOf(await convertPages(pages, CLASSIC)).map(([type]) => type)).toEqual(['list']);
});

test('a list does not jump a table, as it does by the classic rules', async () => {
  const rules = [
    [72, 240, 300, 240],
    [72, 260, 300, 260],
    [72, 280, 300, 280],
    [72, 240, 72, 280],
    [180, 240, 180, 280],
    [300, 240, 300, 280],
  ];
  const cells = ['Tool', 'Count', 'Awl', '2'].map((text, k) => ({
    text,
    x: 78 + 108 * (k % 2),
    y: 254 + 20 * (k >> 1),
  }));
  const pages = [
    { rules, texts: [...stack(['• Tar', '• Rope'], { y: 200 }), ...cells, ...stack(['• Oil', '• Wax'], { y: 310 })] },
  ];
  expect(outlineOf(await convertPages(pages)).map(([type]) => type)).toEqual(['list', 'table', 'list']);
  expect(outlineOf(await convertPages(pages, CLASSIC)).map(([type]) => type)).toEqual(['list', 'table']);
});

test('a join steps over a footnote, furniture and a float, and keeps both sources and its evidence', async () => {
  const text = prose(14);
  const lines = wrap(text, { indent: 15 });
  const furniture = (page) => [
    { text: 'Harbour Bulletin', x: 72, y: 40, size: 8 },
    { text: `${page}`, x: 295, y: 810, size: 8 },
  ];
  const pages = [
    {
      texts: [
        ...furniture(1),
        ...stack(lines.slice(0, 4), { y: 690 }),
        { text: '* A note at the foot.', x: 72, y: 765, size: 8 },
      ],
      rules: [[72, 753, 200, 753]],
    },
    {
      texts: [
        ...furniture(2),
        { text: 'Figure 1. The quay', x: 250, y: 215, size: 9 },
        ...stack(lines.slice(4), { y: 250 }),
      ],
      images: [[150, 80, 450, 200]],
    },
  ];
  const document = await convertPages(pages);
  expect(outlineOf(document)).toEqual([
    ['paragraph', text],
    ['footnote', '* A note at the foot.'],
    ['figure', ''],
    ['caption', 'Figure 1. The quay'],
  ]);
  const [joined] = bodyOf(document);
  expect(joined.crossPage).toBe(true);
  expect(joined.sources.map((source) => source.page)).toEqual([1, 2]);
  expect(joined.joins).toMatchObject([{ across: 'page', source: 1, evidence: { 'last line is full': 2 } }]);
});

test('a join steps over a sidebar in small type', async () => {
  const lines = wrap(prose(14), { width: 330 });
  const sidebar = stack(wrap(prose(2, 3), { width: 100, size: 8 }), { x: 60, y: 100, size: 8, leading: 10 });
  const pages = [
    { texts: stack(lines.slice(0, 5), { x: 190, y: 710 }) },
    { texts: [...sidebar, ...stack(lines.slice(5), { x: 190 })] },
  ];
  expect(textsOf(await convertPages(pages))).toEqual([prose(14), prose(2, 3)]);
});

test('a Chinese paragraph goes on in the next column, and an indented one stays apart', async () => {
  const first =
    '渡口的船夫每天清早把缆绳解开，等到对岸的集市散了才慢慢摇回来，顺路捎上几筐青菜和一两封信，天黑以前总能到家，然后把船拴在柳树下面，点起一盏小小的油灯来补他的旧渔网。';
  const second = '第二天还是这样，一年到头很少有例外的时候，只有发大水的那几天才歇着。';
  const lines = [first, second].flatMap((text) => wrap(text, { width: 150, indent: 20 }));
  const document = await convertPages([
    { texts: [...stack(lines.slice(0, 4), { y: 300 }), ...stack(lines.slice(4), { x: 250, y: 300 })] },
  ]);
  expect(textsOf(document)).toEqual([first, second]);
  expect(bodyOf(document)[0].joins).toMatchObject([{ across: 'column' }]);
  expect(bodyOf(document)[0].crossPage).toBeUndefined();
});

test('a list goes on over a page break, in the middle of an item', async () => {
  const item = wrap(prose(4), { width: 435 }).map(({ text }, k) => (k ? { text, dx: measure('2. ') } : `2. ${text}`));
  const pages = [
    { texts: atFoot(['1. Moor the boat.', item[0]]) },
    { texts: stack([...item.slice(1), '3. Pay the fee.']) },
  ];
  expect(outlineOf(await convertPages(pages))).toEqual([
    ['list', `1. Moor the boat.\n2. ${prose(4)}\n3. Pay the fee.`],
  ]);
});
