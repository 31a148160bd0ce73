import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SLANTED, WordFlag } from '../../src/model/words.ts';
import { buildPdf, measure, pdfString, stream } from '../support/pdf.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';
import { glyphRun, withGlyphs } from '../support/pdf-samples.mjs';

const line = (operators, font = 'F0') => `BT /${font} 10 Tf 72 700 Td ${operators} ET`;
const simpleFont = (name, entries = '') =>
  `/X << /Type /Font /Subtype /Type1 /BaseFont /${name} /FirstChar 0 /LastChar 255 /Widths [${Array.from({ length: 256 }, (_, code) => 480 + (code % 3) * 20).join(' ')}] ${entries} >>`;

describe.each(ENGINES)('words, by $name', ({ engine, name }) => {
  const read = async (bytes) => {
    const result = await readAll(bytes, { engine });
    expect(result.page.engine).toBe(name);
    return result;
  };
  const draw = (page, options) => read(buildPdf([page], options));

  test('have boxes from the advance and the size', async () => {
    const { words } = await draw({
      texts: [{ text: 'Tide half', x: 72, y: 100, size: 20, italic: true, color: 0x336699 }],
    });
    expect(words).toMatchObject([
      { text: 'Tide', x0: 72, y0: 84, y1: 104, size: 20, flags: 0, italic: true, color: 0x336699 },
      { text: 'half', flags: WordFlag.spaceBefore },
    ]);
    expect(words[1].x1).toBeCloseTo(72 + measure('Tide half', { size: 20 }), 1);
  });

  test.each([
    ['a gap, but not kerning', '[(W) 80 (a) -40 (ve) -250 (crest)] TJ', ['Wave', 'crest']],
    ['nothing between two runs', '(12.) Tj (50) Tj', ['12.50']],
    ['a raised baseline', '(m) Tj 4 Ts (2) Tj', ['m', '2']],
    ['a change of font', '(re) Tj /F1 10 Tf (do) Tj', ['re', 'do']],
    ['a step back', '[(late) 6000 (early)] TJ', ['late', 'early']],
    ['spaces, in tracked text', '3 Tc (STATE OF PLAY) Tj', ['STATE', 'OF', 'PLAY']],
    ['even gaps between digits', '3 Tc (12345) Tj', ['1', '2', '3', '4', '5']],
    ['nothing in letters struck twice', '[(N) 700 (No) 540 (o)] TJ', ['No']],
  ])('end at %s', async (_, operators, expected) => {
    expect((await draw({ content: line(operators) })).texts).toEqual(expected);
  });

  test('know a space that is drawn by itself from a gap', async () => {
    const { words } = await draw({ content: line('(one) Tj ( ) Tj (two) Tj 60 0 Td (three) Tj') });
    expect(words.map((word) => word.flags)).toEqual([0, WordFlag.spaceBefore, 0]);
  });

  test('keep a hyphen at the end of a line', async () => {
    expect((await draw({ content: line('(break-) Tj 0 -12 Td (water) Tj') })).texts).toEqual(['break-', 'water']);
  });

  test('join an accent to its letter', async () => {
    const { texts } = await draw({
      content: line('[(caf) -110 (\\264) 443 (e) -300 (gar) (c) 416 (\\270) -83 (on)] TJ'),
    });
    expect(texts).toEqual(['café', 'garçon']);
  });

  test.each([
    ['ligatures', ['o', 'ﬃ', 'c', 'e'], 'office'],
    ['a glyph of two letters', ['Th', 'e'], 'The'],
    ['radicals', ['⼈', '⺠', '币'], '人民币'],
    ['characters beyond the first plane', ['𠮷', '野'], '𠮷野'],
    ['Arabic presentation forms, drawn left to right', ['ﻡ', 'ﻼ', 'ﺳ'], 'سلام'],
    ['Hebrew with a number', ['2', '4', '-', 'ב'], 'ב-24'],
  ])('spell out %s', async (_, glyphs, expected) => {
    expect((await read(withGlyphs(glyphs, line(`${glyphRun(glyphs.length)} Tj`, 'X')))).texts).toEqual([expected]);
  });

  test.each([
    ['Wingdings-Regular', '\uf0fc', '✓'],
    ['Wingdings', '\uf0fe', '☑'],
    ['SymbolMT', '\uf0b7', '•'],
    ['SymbolMT', '\uf06d', 'μ'],
  ])('read the private characters of %s', async (font, glyph, expected) => {
    expect((await read(withGlyphs([glyph], line('<0001> Tj', 'X'), { name: font }))).texts).toEqual([expected]);
  });

  test('warn of glyphs that have no character', async () => {
    const { texts, warnings } = await read(withGlyphs(['a'], line('<000100090100> Tj', 'X')));
    expect({ texts, warnings }).toEqual({ texts: ['a\ufffd\ufffd'], warnings: ['garbled-text'] });
  });

  test('take their characters from glyph names', async () => {
    const fonts = simpleFont('Serif', '/Encoding << /Differences [65 /eacute /uni0416 /fi /a.sc] >>');
    expect((await draw({ fonts, content: line('(ABCD) Tj', 'X') })).texts).toEqual(['éЖfia']);
  });

  test('have the underscore that TeX draws as a rule', async () => {
    const end = 72 + measure('size');
    const texts = [
      { text: 'size', x: 72, y: 100 },
      { text: 't', x: end + 3.6, y: 100 },
    ];
    const { words, page } = await draw({ texts, rules: [[end + 0.6, 99.8, end + 3.6, 99.8, 0.4]] });
    expect(words.map(({ text }) => text)).toEqual(['size_', 't']);
    expect(page.content.rules).toEqual([]);
  });

  test('read a bitmap font that names nothing, at a sensible size', async () => {
    const codes = [...new Set(Buffer.from('sea2048'))];
    const fonts = `/X << /Type /Font /Subtype /Type3 /FontMatrix [1 0 0 1 0 0] /FontBBox [0 0 50 70] /FirstChar 48 /LastChar 122
      /Widths [${'50 '.repeat(75)}] /Encoding << /Differences [${codes.map((code) => `${code} /c${code}`).join(' ')}] >>
      /CharProcs << ${codes.map((code) => `/c${code} 3 0 R`).join(' ')} >> >>`;
    const content = 'BT /X 0.12 Tf 72 700 Td (sea2048) Tj ET';
    const { words } = await draw({ fonts, content }, { objects: [stream('50 0 0 0 40 70 d1 0 0 40 70 re f')] });
    expect(words).toMatchObject([{ text: 'sea2048', size: 12 }]);
  });

  test('are found in a font that calls its letters a full em wide', async () => {
    const content = line('[<0001> 520 <0002> 680 <0002> 350 <0003> 500 <0001> 520 <0002>] TJ', 'X');
    expect((await read(withGlyphs([...'alb'], content))).texts).toEqual(['all', 'bal']);
  });

  test('are replaced by ActualText', async () => {
    const { texts } = await draw({ content: `/Span << /ActualText ${pdfString('№')} >> BDC ${line('(No) Tj')} EMC` });
    expect(texts).toEqual(['№']);
  });

  test.each([
    ['ABCDEF+CMBX10', { name: 'CMBX10', bold: true, italic: false }],
    ['CMTI10', { bold: false, italic: true }],
    ['CMTT10', { monospace: true }],
    ['NimbusRomNo9L-MediItal', { bold: true, italic: true }],
    ['LinLibertineTB', { bold: true }],
    ['Inter-Medium', { bold: false, italic: false, monospace: false }],
    ['ABCDEF+#CB#CE#CC#E5', { name: '宋体' }],
  ])('take their style from the name %s', async (font, style) => {
    const fonts = simpleFont(font, '/Encoding /WinAnsiEncoding');
    expect((await draw({ fonts, content: line('(mile) Tj', 'X') })).words).toMatchObject([style]);
  });

  test('are bold when stroked and italic when sheared', async () => {
    const { words } = await draw({ content: line('2 Tr (thick) Tj 0 Tr 1 0 0.3 1 200 700 Tm (leaning) Tj') });
    expect(words).toMatchObject([
      { bold: true, italic: false },
      { bold: false, italic: true, size: 10 },
    ]);
  });

  test('say which way they run', async () => {
    const texts = [0, 0, 0, 90, 270, 45].map((angle, i) => ({ text: 'word', x: 60 + 80 * i, y: 400, angle }));
    expect((await draw({ texts })).words.map((word) => word.turn)).toEqual([0, 0, 0, 1, 3, SLANTED]);
  });

  test('read vertical Chinese as level lines', async () => {
    const content = 'BT /X 10 Tf 300 700 Td <000100020003> Tj -15 0 Td <00040005> Tj ET';
    const { page, words } = await read(withGlyphs([...'春江水暖鸭'], content, { encoding: 'Identity-V' }));
    expect(page.turn).toBe(3);
    expect(words).toMatchObject([
      { text: '春江水', turn: 0 },
      { text: '暖鸭', turn: 0 },
    ]);
    expect(words[1].y0 - words[0].y0).toBeCloseTo(15, 1);
  });
});

test('a soft hyphen stays only where it is drawn at the end of a line', async () => {
  const content = line('[<00010002> 1000 <00010002> 1000 <0003>] TJ 0 -20 Td <000100020001> Tj', 'X');
  expect((await readAll(withGlyphs(['a', '\xad', '\u2010'], content))).texts).toEqual(['aa\xad', 'a-a']);
});

test('both engines give the same words for any lines of text', async () => {
  const text = fc.record({
    text: fc.stringMatching(/^[A-Za-z0-9é港口，]{1,8}( [a-z.,]{1,8}){0,3}$/),
    x: fc.integer({ min: 20, max: 200 }),
    size: fc.integer({ min: 6, max: 18 }),
    bold: fc.boolean(),
    mono: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 8 }), async (lines) => {
    const bytes = buildPdf([{ texts: lines.map((each, i) => ({ ...each, y: 100 + 30 * i })) }]);
    const [ours, theirs] = [await readAll(bytes), await readAll(bytes, { engine: 'pdfium' })];
    expect(ours.texts.join('')).toBe(lines.map((each) => each.text.replaceAll(' ', '')).join(''));
    expect(theirs.words).toEqual(
      ours.words.map((word) => ({ ...word, x0: expect.closeTo(word.x0, 1), x1: expect.closeTo(word.x1, 1) })),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
