import { describe, expect, test } from 'vitest';
import { WordFlag } from '../../src/model/words.ts';
import { isWordByItself } from '../../src/text/drop-caps.ts';
import { buildPdf, compositeFont, measure, toUnicode } from '../support/pdf.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';

const fullWidth = (text) =>
  text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));

/** Sets each letter in the middle of a full em and each sign at its left, as Founder's system does. */
function setByHand(text, y) {
  let pen = 72;
  return [...text].flatMap((character) => {
    const isChinese = character > '\u2e80';
    const width = isChinese
      ? 10
      : character === ' '
        ? 3.3
        : /[.,]/.test(character)
          ? 5
          : /[ilt]/.test(character)
            ? 3.2
            : /[A-Z]/.test(character)
              ? 7
              : 5.1;
    const x = /\w/.test(character) ? pen + width / 2 - 5 : pen;
    pen += width;
    return character === ' ' ? [] : { text: fullWidth(character), x, y };
  });
}

/** A page that draws the characters, each at its [x, y], in a font of this name. */
function inFont(name, placed, content = '') {
  const shown = placed.map(
    ([, x, y = 700], k) => `BT /S 10 Tf ${x} ${y} Td <${(k + 1).toString(16).padStart(4, '0')}> Tj ET`,
  );
  const objects = [compositeFont(name, '4 0 R'), toUnicode(placed.map(([character]) => character))];
  return buildPdf([{ fonts: '/S 3 0 R', content: `${shown.join(' ')} ${content}` }], { objects });
}

describe.each(ENGINES)('by $name', ({ engine }) => {
  const textsOf = async (bytes) => (await readAll(bytes, { engine })).texts;

  test('Latin text that a journal sets in full-width glyphs is plain and spaced', async () => {
    const texts = [...setByHand('Tame stoats distil 2.5 litres', 100), ...setByHand('中,文.', 130)];
    const read = await textsOf(buildPdf([{ texts }]));
    expect(read.slice(0, 5)).toEqual(['Tame', 'stoats', 'distil', '2.5', 'litres']);
    expect(read.slice(5).join('')).toBe('中，文．');
  });

  test('a double letter is kept though its two glyphs overlap', async () => {
    const texts = [72, 77.5, 79.4].map((x, k) => ({ text: 'all'[k], x, y: 100, italic: true }));
    expect(await textsOf(buildPdf([{ texts }]))).toEqual(['all']);
  });

  test('uneven letters part no word where spaces are typed, and a typed space is kept in a text layer', async () => {
    const layer =
      'q 595 0 0 842 0 0 cm /Picture Do Q BT 3 Tr /F0 10 Tf 72 700 Td [(it is op) -150 (erated by a few of ) 350 (us)] TJ ET';
    const { words } = await readAll(buildPdf([{ content: layer }]), { engine });
    expect(words.map((word) => word.text).join(' ')).toBe('it is operated by a few of us');
    expect(words.at(-1).x0 - words.at(-2).x1).toBeGreaterThan(1);
  });

  test('text that is really full-width stays so', async () => {
    expect(await textsOf(buildPdf([{ texts: [{ text: '平成２４年ＡＢＣ', x: 72, y: 100 }] }]))).toEqual([
      '平成２４年ＡＢＣ',
    ]);
  });

  test("Founder's letters are read in its Latin fonts, and nowhere else", async () => {
    expect(
      await textsOf(
        inFont('E-HZ', [
          ['犌', 72],
          ['犅', 79],
        ]),
      ),
    ).toEqual(['GB']);
    expect(await textsOf(inFont('MingLiU', [['狀', 72]]))).toEqual(['狀']);
  });

  test.each([
    ['Wingdings', '\uf0d8', '➢'],
    ['Wingdings2', '\uf052', '☑'],
    ['Wingdings3', '\uf075', '▶'],
    ['Webdings', '\uf061', '✓'],
    ['ZapfDingbatsITC', '\uf034', '✔'],
    ['SymbolMT', '\uf0b7', '•'],
  ])('a private code of %s is its shape', async (font, code, shape) => {
    expect(await textsOf(inFont(font, [[code, 72]]))).toEqual([shape]);
  });

  test('a glyph with no character is a bullet where it opens a line, and only there', async () => {
    const item = (x) => `BT /F0 10 Tf ${x} 700 Td (Item) Tj ET`;
    expect(await textsOf(inFont('Ornaments', [['\ue123', 72]], item(90)))).toEqual(['•', 'Item']);
    expect(await textsOf(inFont('Ornaments', [['\ue123', 72]], item(82)))).toEqual(['\ue123', 'Item']);
  });

  test('letters that two clipped tiles both draw are read once', async () => {
    const edge = 72 + measure('ISO781');
    const filler = Array.from({ length: 8 }, (_, k) => `BT /F0 10 Tf 72 ${600 - 20 * k} Td (x) Tj ET`).join(' ');
    const content = `q 60 690 ${edge - 60} 30 re W n BT /F0 10 Tf 72 700 Td (ISO7816) Tj ET Q ${filler}
      q ${edge} 690 100 30 re W n BT /F0 10 Tf ${72 + measure('ISO78')} 700 Td (16-3) Tj ET Q`;
    expect((await textsOf(buildPdf([{ content }]))).filter((text) => text !== 'x').join('')).toBe('ISO7816-3');
  });

  test('a drop cap that is a word keeps its space', async () => {
    const opening = (capital, text, y) => [
      { text: capital, x: 72, y: y + 14, size: 30 },
      { text, x: 94, y },
    ];
    const { words } = await readAll(
      buildPdf([{ texts: [...opening('A', 'barge', 100), ...opening('A', 'fter', 200)] }]),
      { engine },
    );
    expect(words.filter((word) => word.flags & WordFlag.spaceBefore).map((word) => word.text)).toEqual(['barge']);
  });
});

test('letters struck twice are read once, as bold', async () => {
  const texts = [...'Hall'].flatMap((text, k, all) =>
    [0, 0.3].map((shift) => ({ text, x: 72 + measure(all.slice(0, k).join('')) + shift, y: 100 })),
  );
  expect((await readAll(buildPdf([{ texts }]))).words).toMatchObject([{ text: 'Hall', bold: true }]);
});

test.each([
  ['A', 'quiet', true],
  ['A', 'few', true],
  ['A', 'mong', false],
  ['A', 'rchitects', false],
  ['A', 'ustralia', false],
  ['A', 's', false],
  ['I', 'was', true],
  ['I', 'walked', true],
  ['I', 'ndeed,', false],
  ['T', 'here', false],
])('the drop cap %s before "%s" is a word: %s', (capital, next, expected) => {
  expect(isWordByItself(capital, next)).toBe(expected);
});
