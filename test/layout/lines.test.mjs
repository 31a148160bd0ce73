import { describe, expect, test } from 'vitest';
import { convertPages, prose, stack, wrap } from '../support/layout.mjs';
import { measure } from '../support/pdf.mjs';

/** Words on one baseline with the given gaps between them, in points. */
function row(words, gaps, y = 100) {
  let x = 20;
  return words.map((text, k) => {
    const word = { text, x, y };
    x += measure(text) + (gaps[k] ?? 0);
    return word;
  });
}

async function linesOf(texts, options = {}, name = 'words-to-line-new') {
  const document = await convertPages([{ texts }], { config: { cleaner: [[name, options]] } });
  return document.pages[0].content.lines.map((line) => line.text);
}

describe.each([
  ['a distant word', ['aa', 'bb', 'cc'], [3, 200], ['aa bb', 'cc'], ['aa bb cc']],
  ['evenly spaced cells', ['aa', 'bb', 'cc', 'dd'], [60, 60, 60], ['aa', 'bb', 'cc', 'dd'], ['aa bb cc dd']],
  [
    'a gutter beside a huge gap',
    ['aa', 'bb', 'cc', 'dd', 'ee', 'ff', 'gg'],
    [3, 3, 20, 3, 3, 300],
    ['aa bb cc', 'dd ee ff', 'gg'],
    ['aa bb cc dd ee ff', 'gg'],
  ],
])('%s', (_, words, gaps, expected, classic) => {
  test('is cut off by default', async () => {
    expect(await linesOf(row(words, gaps))).toEqual(expected);
  });
  test("stays in the line by Parsr's rules", async () => {
    expect(await linesOf(row(words, gaps), { strategy: 'classic' })).toEqual(classic);
  });
});

test('a space among tightly set pieces cuts the line only by the classic rules', async () => {
  const texts = row([...'aaaaaaaaaa', 'a'], [0, 0, 0, 0, 0, 0, 0, 0, 0, 3]).map((word, k) => ({ ...word, color: k }));
  expect(await linesOf(texts)).toEqual(['aaaaaaaaaa a']);
  expect(await linesOf(texts, { strategy: 'classic' })).toEqual(['aaaaaaaaaa', 'a']);
});

test('a narrow gutter parts columns that are drawn row by row', async () => {
  const texts = [100, 113, 126, 139].flatMap((y) => row(['left side', 'right side'], [10], y));
  expect(await linesOf(texts)).toEqual(Array(4).fill(['left side', 'right side']).flat());
  expect(await linesOf(texts, {}, 'words-to-line')).toEqual(Array(4).fill('left side right side'));
});

test('the stretched spaces of a justified line do not cut it', async () => {
  const [above, below] = wrap(prose(4), { width: 220 });
  const texts = [
    ...stack([above], { x: 20, y: 87 }),
    ...row(['widely', 'spaced', 'words'], [28, 28]),
    ...stack([below], { x: 20, y: 113 }),
  ];
  expect(await linesOf(texts)).toContain('widely spaced words');
});

test('a list marker reaches its text across a tab', async () => {
  expect(await linesOf(row(['1.', 'Rinse', 'well'], [28, 3]))).toEqual(['1. Rinse well']);
});

test.each(['modifyAvgWordsSpace', 'modifyCommonWordsSpace'])('%s loosens and tightens', async (option) => {
  const texts = row(['aa', 'bb', 'cc'], [5, 40]);
  expect(await linesOf(texts)).toEqual(['aa bb', 'cc']);
  expect(await linesOf(texts, { [option]: 40 })).toEqual(['aa bb cc']);
  expect(await linesOf(texts, { [option]: -20 })).toEqual(['aa', 'bb', 'cc']);
});

test('a page that has lines is left alone', async () => {
  const document = await convertPages([{ texts: row(['aa', 'bb'], [60]) }], {
    config: { cleaner: ['words-to-line', 'words-to-line-new'] },
  });
  expect(document.pages[0].content.lines.map((line) => line.text)).toEqual(['aa bb']);
});

test('a drop cap joins the first of the lines beside it', async () => {
  const texts = [
    { text: 'W', x: 72, y: 126, size: 36 },
    ...stack(['ater ran under', 'the old mill', 'all night'], { x: 106 }),
  ];
  expect(await linesOf(texts)).toContain('Water ran under');
});

test('right-to-left words are read from the right, and a Latin phrase among them from the left', async () => {
  const drawn = (word) => [...word].reverse().join('');
  const texts = row([drawn('טוב'), 'red', 'box', '12', drawn('שלום')], [4, 4, 4, 4]);
  expect(await linesOf(texts)).toEqual(['שלום red box 12 טוב']);
});
