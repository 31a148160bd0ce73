import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { printedGlyphs } from '../../src/model/math.ts';
import { openNative } from '../../src/read/pdf/native/engine.ts';
import { textOfCambriaGlyph } from '../../src/read/pdf/native/fonts/cambria-math.ts';
import { textOfChineseGlyph } from '../../src/read/pdf/native/fonts/chinese-maps.ts';
import { parseFontProgram } from '../../src/read/pdf/native/fonts/embedded.ts';
import { textOfGlyphName } from '../../src/read/pdf/native/fonts/glyph-names.ts';
import { textOfMathName } from '../../src/read/pdf/native/fonts/math-names.ts';
import { boundsOf } from '../../src/read/pdf/native/fonts/program/outline.ts';
import { likenessesOf, shapeOf } from '../../src/read/pdf/native/fonts/shapes.ts';
import { signOf } from '../../src/text/math-signs.ts';
import { MUTATIONS } from '../support/damage.mjs';
import { buildPdf, compositeFont, stream, toUnicode } from '../support/pdf.mjs';
import { readAll } from '../support/pdf-reading.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/math/${name}.pdf`, import.meta.url));

/** The program of the first font of a fixture's first page whose name matches. */
function programOf(name, pattern) {
  const { file, tree } = openNative(fixture(name), []);
  const fonts = tree.pages[0].owner('Resources').dict('Resources').dict('Font');
  const all = [...fonts.entries.keys()]
    .map((key) => fonts.dict(key))
    .map((font) => font.list('DescendantFonts')[0] ?? font);
  const descriptor = all.find((font) => pattern.test(font.name('BaseFont'))).dict('FontDescriptor');
  return file.dataOf(descriptor.dict('FontFile') ?? descriptor.dict('FontFile2') ?? descriptor.dict('FontFile3'));
}

const PROGRAMS = [
  ['Type 1', 'computer-modern', /CMMI10/],
  ['CFF', 'typst', /NewCMMath/],
  ['TrueType', 'chromium', /KaTeX_Math/],
];

describe.each(PROGRAMS)('a %s program', (_, name, pattern) => {
  test('gives the ink that PDFium gives', async () => {
    const glyphsBy = async (engine) =>
      (await readAll(fixture(name), { engine })).page.content.words.glyphs.flatMap(printedGlyphs);
    const [own, other] = [await glyphsBy('auto'), await glyphsBy('pdfium')];
    const pairs = own
      .filter(({ ink, text }) => ink && /\p{L}/u.test(text))
      .map((glyph) => [
        glyph,
        other.find(({ x0, baseline, ink }) => ink && Math.hypot(x0 - glyph.x0, baseline - glyph.baseline) < 0.1),
      ])
      .filter(([, twin]) => twin);
    expect(pairs.length).toBeGreaterThan(20);
    for (const [{ ink, text }, twin] of pairs)
      for (const side of Object.keys(ink)) expect(Math.abs(ink[side] - twin.ink[side]), text).toBeLessThan(0.5);
  });

  test('answers, or throws a RangeError, however it is damaged', () => {
    const whole = programOf(name, pattern);
    const place = fc.oneof(fc.noBias(fc.nat(400)), fc.noBias(fc.nat(whole.length - 1)));
    const edits = fc.array(fc.tuple(place, fc.oneof(fc.constantFrom(0, 1, 10, 29, 255), fc.nat(255))), {
      minLength: 1,
      maxLength: 12,
    });
    let drawn = 0;
    const attempt = (ask) => {
      try {
        return ask();
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
    };
    const survives = fc.property(edits, fc.option(place, { freq: 2 }), (changes, end) => {
      const data = Buffer.from(whole.subarray(0, changes.length % 4 === 0 ? (end ?? undefined) : undefined));
      for (const [at, value] of changes) data[at] = value;
      const program = attempt(() => parseFontProgram(data));
      for (let code = 0; program && code < 128; code += 3) {
        const glyph = attempt(() => program.glyphOfCid?.(code) ?? program.glyphOfCode(code)) ?? code;
        attempt(() => [program.nameOf(glyph), program.characterOf?.(glyph), program.glyphOfName('a')]);
        const outline = attempt(() => program.outlineOf(glyph)) ?? [];
        if (boundsOf(outline)) drawn++;
        const shape = code % 21 === 0 && shapeOf(outline);
        if (shape) likenessesOf(shape, 1);
      }
    });
    fc.assert(survives, { seed: 16, numRuns: MUTATIONS, endOnFailure: true });
    expect(drawn).toBeGreaterThan(0);
  });
});

test.each([
  ["a journal's pi font, by its shape", 'AdvPS0000AA', '≤'],
  ['a mathematical font, by its name', 'CMSY10', '≤'],
  ['any other font, as the map has it', 'Garamond', 'O'],
])('a sign that the map calls O is read in %s', async (_, name, text) => {
  const font = `/S << /Type /Font /Subtype /Type1 /BaseFont /${name} /FirstChar 79 /Widths [778] /ToUnicode 4 0 R
    /Encoding << /Differences [79 /lessequal] >> /FontDescriptor << /Flags 4 /FontFile 3 0 R >> >>`;
  const objects = [stream(programOf('computer-modern', /CMSY10/).toString('latin1')), toUnicode(Array(79).fill('O'))];
  const pdf = buildPdf([{ fonts: font, content: 'BT /S 10 Tf 72 700 Td (O) Tj ET' }], { objects });
  expect((await readAll(pdf)).texts).toEqual([text]);
});

test.each([
  ['summationdisplay', '∑'],
  ['parenleftbig4', '('],
  ['uniontext', '⋃'],
  ['Rbbb', 'ℝ'],
  ['Acal', '𝒜'],
  ['phi1', 'φ'],
  ['greaterorequalslant', '⩾'],
])('the glyph %s of a mathematical font is %s', (name, text) => {
  expect(textOfMathName(name) ?? textOfGlyphName(name)).toBe(text);
});

test.each([
  ['a doubled letter', 0x754, '𝑥𝑥', '𝑥'],
  ['a script-size digit that the map lacks', 0xb36, undefined, '2'],
  ['an enlarged radical that is given a space', 0xda7, ' ', '√'],
  ['the piece that is given the whole bracket', 0x6cf, '[', '⎣'],
  ['an upright letter that is given a space', 143, ' ', 'm'],
  ['sigma, which comes before its final form', 2026, ' ', '𝜎'],
  ['a bracket that is given a letter', 4666, 'h', '('],
  ['a letter that is given half of its surrogate pair', 0x754, '\ud835', '𝑥'],
  ['a glyph of a subset that was numbered anew', 5, '+', '+'],
  ['a space in such a subset', 5, ' ', ' '],
])("Word's Cambria Math: %s", (_, glyph, mapped, text) =>
  expect(textOfCambriaGlyph(glyph, mapped, () => text !== ' ')).toBe(text),
);

test.each([
  ['SymbolMT', 166, 713, '∑'],
  ['SymbolMT', 68, 631, 'α'],
  ['SymbolMT', 68, 400, '\ufffd'],
  ['MT-Extra', 65, 400, 'ℓ'],
])('without a map, the glyph of %s with number %i and width %i is %s', async (name, glyph, width, text) => {
  const fonts = `/S << /Type /Font /Subtype /Type0 /Encoding /Identity-H
    /DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /${name} /DW ${width} >>] >>`;
  const content = `BT /S 10 Tf 72 700 Td <${glyph.toString(16).padStart(4, '0')}> Tj ET`;
  expect((await readAll(buildPdf([{ fonts, content }]))).texts).toEqual([text]);
});

test.each([
  ['CambriaMath', '𝑥'],
  ['Batang', '\ud465'],
])('the code D465 in the map of %s is %s', async (name, text) => {
  const page = { fonts: `/S ${compositeFont(name, '3 0 R')}`, content: 'BT /S 10 Tf 72 700 Td <0001> Tj ET' };
  expect((await readAll(buildPdf([page], { objects: [toUnicode(['\ud465'])] }))).texts).toEqual([text]);
});

test('the glyphs of Adobe-GB1 are known without a map', () => {
  expect([34, 97, 940, 4559, 4694, 4695, 7702].map(textOfChineseGlyph).join('')).toBe('A、啊中座亍齄');
});

test('KaTeX knows the command of every sign', () => {
  const characters = Array.from({ length: 0x2b00 }, (_, code) => String.fromCharCode(code));
  const commands = characters.flatMap((character) => signOf(character)?.latex ?? []);
  expect(commands.length).toBeGreaterThan(250);
  for (const latex of commands) expect(() => katex.renderToString(latex, { strict: 'ignore' }), latex).not.toThrow();
});
