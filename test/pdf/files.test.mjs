import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DocstitchError } from '../../src/model/errors.ts';
import { openNative } from '../../src/read/pdf/native/engine.ts';
import { Unsupported } from '../../src/read/pdf/native/unsupported.ts';
import { buildPage } from '../../src/read/pdf/page/build.ts';
import { openWithPdfium } from '../../src/read/pdf/pdfium/engine.ts';
import { MUTATIONS } from '../support/damage.mjs';
import { assemblePdf, buildPdf, stream } from '../support/pdf.mjs';
import { encryptedPdf } from '../support/pdf-encrypted.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';
import { packedPdf, richPdf } from '../support/pdf-samples.mjs';

const SHOW = 'BT /F0 10 Tf 72 700 Td (kept) Tj ET';
const FORM = '/Subtype /Form /BBox [0 0 595 842]';
const edited = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
const drawingForm = (...objects) => buildPdf([{ xobjects: '/A 3 0 R', content: '/A Do' }], { objects });

describe('the built-in engine reads', () => {
  const plain = buildPdf([{ content: SHOW }]);
  const updated = () => {
    const id = /Contents (\d+)/.exec(plain)[1];
    const object = `${id} 0 obj\n${stream(SHOW.replace('kept', 'newer'))}\nendobj\n`;
    const table = `xref\n${id} 1\n${String(plain.length).padStart(10, '0')} 00000 n \n`;
    const trailer = `trailer\n<< /Root 1 0 R /Prev ${/startxref\n(\d+)/.exec(plain)[1]} >>\nstartxref\n${plain.length + object.length}\n%%EOF`;
    return Buffer.concat([plain, Buffer.from(object + table + trailer)]);
  };

  test.each([
    ['object and cross-reference streams', packedPdf('packed'), 'packed'],
    ['an update', updated(), 'newer'],
    ['escapes', packedPdf('\\(a\\)\\142\\\n(c)'), '(a)b(c)'],
    ['a header that is not first', Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\n\r\n'), plain]), 'kept'],
    ['a wrong pointer to the index', edited(plain, /startxref\n\d+/, 'startxref\n7'), 'kept'],
    ['objects that have changed places', edited(plain, /(4 0 obj.*?endobj\n)(5 0 obj.*?endobj\n)/s, '$2$1'), 'kept'],
    ['an absurd length', drawingForm(`<< ${FORM} /Length 99999999999 >>\nstream\n${SHOW}\nendstream`), 'kept'],
    ['a length that is its own stream', drawingForm(`<< ${FORM} /Length 3 0 R >>\nstream\n${SHOW}\nendstream`), 'kept'],
    [
      'ASCII85',
      drawingForm(stream('6<#\'\\7PGr>0Ha>,+?)%u2_Zp.<+I+"CLqI,.3MT)+@T6~>', `${FORM} /Filter /ASCII85Decode`)),
      'kept',
    ],
    [
      'past an inline picture',
      buildPdf([{ content: `BI /W 8 /H 1 /BPC 8 /CS /G ID ( EI \xff\xfe( EI ${SHOW}` }]),
      'kept',
    ],
  ])('%s', async (_, bytes, text) => {
    expect(await readAll(bytes)).toMatchObject({ texts: [text], page: { engine: 'native' }, warnings: [] });
  });
});

test('only the page that needs PDFium gets it', async () => {
  const hex = stream(Buffer.from(SHOW).toString('hex'), `${FORM} /Filter /ASCIIHexDecode`);
  const { pages, texts } = await readAll(
    buildPdf([{ xobjects: '/A 3 0 R', content: '/A Do' }, { content: SHOW }], { objects: [hex] }),
  );
  expect(pages.map((page) => page.engine)).toEqual(['pdfium', 'native']);
  expect(texts).toEqual(['kept']);
});

describe('Chinese in a predefined encoding', () => {
  const pdfOf = (encoding, codes, widths = '1 95 400 814 907 500 7716 [300]') => {
    const fonts = `/X << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /${encoding} /DescendantFonts [<< /Type /Font
      /Subtype /CIDFontType0 /BaseFont /STSong-Light /W [${widths}] /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;
    return buildPdf([{ fonts, content: `BT /X 10 Tf 72 700 Td <${codes}> Tj ET` }]);
  };

  test.each([
    ['GBK-EUC-H', 'd6d0 41 20 37 cec4'],
    ['GBKp-EUC-H', 'd6d0 41 20 37 cec4'],
    ['GB-EUC-H', 'd6d0 41 20 37 cec4'],
    ['UniGB-UCS2-H', '4e2d 0041 0020 0037 6587'],
    ['UniGB-UTF16-H', '4e2d 0041 0020 0037 6587'],
  ])('is read alike by both engines: %s', async (encoding, codes) => {
    const { page, texts, words } = await readAll(pdfOf(encoding, codes));
    expect([page.engine, texts]).toEqual(['native', ['中A', '7文']]);
    expect(words).toEqual((await readAll(pdfOf(encoding, codes), { engine: 'pdfium' })).words);
  });

  test.each([
    ['a rare character', pdfOf('GBK-EUC-H', 'a6c1'), 'α'],
    ['widths of its own', pdfOf('GBK-EUC-H', 'd6d0', '4559 [900]'), '中'],
  ])('is left to PDFium for %s', async (_, bytes, text) => {
    expect(await readAll(bytes)).toMatchObject({ page: { engine: 'pdfium' }, texts: [text] });
  });
});

describe('a font with an embedded CMap', () => {
  const SPACES = '2 begincodespacerange <00> <80> <8140> <fefe> endcodespacerange';
  const CIDS = '1 begincidrange <21> <7e> 2 endcidrange 2 begincidchar <9001> 4559 <9002> 3795 endcidchar';
  const read = (map) => {
    const fonts = `/X << /Type /Font /Subtype /Type0 /BaseFont /Song /Encoding 3 0 R /DescendantFonts [<< /Type /Font
      /Subtype /CIDFontType0 /BaseFont /Song /W [34 [400]] /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;
    const content = 'BT /X 10 Tf 72 700 Td <9001 41 9002> Tj ET';
    return readAll(buildPdf([{ fonts, content }], { objects: [stream(`begincmap ${map} endcmap`)] }));
  };

  test('has the characters and widths of the glyphs that its codes stand for', async () => {
    const { page, words } = await read(`${SPACES} ${CIDS}`);
    expect(page.engine).toBe('native');
    expect(words).toMatchObject([{ text: '中A文', x0: 72, x1: 96 }]);
  });

  test.each([
    ['is vertical', `/WMode 1 def ${SPACES} ${CIDS}`],
    ['builds on another', `/GBK-EUC-H usecmap ${SPACES} ${CIDS}`],
    ['has longer codes', `1 begincodespacerange <000000> <ffffff> endcodespacerange ${CIDS}`],
  ])('is left to PDFium if the map %s', async (_, map) => {
    expect((await read(map)).page.engine).toBe('pdfium');
  });
});

test("the return that macOS draws at a paragraph's end is a space", async () => {
  const fonts = `/X << /Type /Font /Subtype /TrueType /BaseFont /Courier /Encoding << /Differences [33 /nonmarkingreturn] >> >>`;
  const { texts } = await readAll(buildPdf([{ fonts, content: 'BT /X 10 Tf 72 700 Td (Games!) Tj ET' }]));
  expect(texts).toEqual(['Games']);
});

test.each(['RC4', 'AES'])('both engines decrypt %s', async (cipher) => {
  for (const { engine, name } of ENGINES) {
    const read = await readAll(encryptedPdf('open', '', cipher), { engine });
    expect(read).toMatchObject({ page: { engine: name }, metadata: { title: 'open' }, texts: ['open'] });
  }
});

test('a missing password is told from a wrong one', async () => {
  const bytes = encryptedPdf('locked', 'tern');
  await expect(readAll(bytes)).rejects.toMatchObject({ code: 'password-required' });
  await expect(readAll(bytes, { passwords: ['gull'] })).rejects.toMatchObject({ code: 'wrong-password' });
  expect((await readAll(bytes, { passwords: ['gull', 'tern'] })).texts).toEqual(['locked']);
});

describe('damage', () => {
  test.each(['auto', 'pdfium'])('a lost index is recovered with a warning, with engine %s', async (engine) => {
    const whole = richPdf();
    const { pages, warnings } = await readAll(whole.subarray(0, whole.indexOf('xref')), { engine });
    expect(pages[1].content.words.text).toEqual(['Second', 'page']);
    expect(warnings).toEqual(['damaged-content']);
  });

  test('a file with no page left is refused', async () => {
    await expect(readAll(richPdf().subarray(0, 40))).rejects.toMatchObject({ code: 'damaged-file' });
  });

  test('content that ends too soon is read with a warning', async () => {
    const deflated = deflateRawSync(`${SHOW}${' '.repeat(50)}`, { level: 0 }).subarray(0, -20);
    const form = stream(Buffer.concat([Buffer.from([0x78, 1]), deflated]), `${FORM} /Filter /FlateDecode`);
    expect(await readAll(drawingForm(form))).toMatchObject({ texts: ['kept'], warnings: ['damaged-page'] });
  });

  test('a form that draws itself is drawn once', async () => {
    expect(await readAll(drawingForm(stream(`${SHOW} /A Do`, FORM)))).toMatchObject({
      texts: ['kept'],
      warnings: ['damaged-page'],
    });
  });

  test('a list of pages that holds itself is read once, or refused if it holds no more', async () => {
    const tree = (kids, ...rest) => assemblePdf(['<< /Pages 2 0 R >>', `<< /Type /Pages /Kids [${kids}] >>`, ...rest]);
    expect(await readAll(tree('3 0 R 2 0 R', '<< /Type /Page >>'))).toMatchObject({
      pageCount: 1,
      warnings: ['damaged-content'],
    });
    await expect(readAll(tree('2 0 R'))).rejects.toMatchObject({ code: 'damaged-file' });
  });
});

describe('limits', () => {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const bomb = Buffer.concat([Buffer.from([0x78, 1]), ...new Array(2048).fill(megabyte)]);
  const doubling = Array.from({ length: 40 }, (_, i) =>
    stream(`%${'x'.repeat(40_000)}\n/A Do /A Do`, `${FORM} /Resources << /XObject << /A ${i + 4} 0 R >> >>`),
  );

  test.each([
    ['content that inflates to 2 GB', drawingForm(stream(bomb, `${FORM} /Filter /FlateDecode`))],
    ['forms that each draw the next twice', drawingForm(...doubling, stream('', FORM))],
    ['arrays nested 5,000 deep', buildPdf([{ entries: `/X ${'['.repeat(5000)}${']'.repeat(5000)}` }])],
  ])('refuse %s', async (_, bytes) => {
    await expect(readAll(bytes)).rejects.toMatchObject({ code: 'limit-exceeded' });
  });

  test('refuse the same 2 GB in PDFium', async () => {
    const bytes = drawingForm(stream(bomb, `${FORM} /Filter /FlateDecode`));
    await expect(readAll(bytes, { engine: 'pdfium' })).rejects.toMatchObject({ code: 'limit-exceeded' });
  });

  test('refuse it in the metadata, which PDFium reads on opening', async () => {
    const objects = [stream(bomb, '/Type /Metadata /Filter /FlateDecode')];
    const bytes = buildPdf([{}], { objects, catalog: '/Metadata 3 0 R' });
    await expect(readAll(bytes, { engine: 'pdfium' })).rejects.toMatchObject({ code: 'limit-exceeded' });
  });

  test('refuse to render a picture of 2,000 million pixels', async () => {
    const image = '/Subtype /Image /Width 46000 /Height 46000 /BitsPerComponent 8 /ColorSpace /DeviceGray';
    const engine = await openWithPdfium(drawingForm(stream(bomb, `${image} /Filter /FlateDecode`)), []);
    expect(() => engine.render(0, 1)).toThrow('million pixels');
  });

  test('are above 300,000 glyphs and 50,000 rules on a page', async () => {
    const place = (i) => `${(i * 37) % 590} ${(i * 101) % 839}`;
    const glyphs = Array.from({ length: 300_000 }, (_, i) => `1 0 0 1 ${place(i)} Tm (x) Tj`).join('\n');
    const rules = Array.from({ length: 50_000 }, (_, i) => `${place(i)} 5 0.5 re f`).join('\n');
    const { pages } = await readAll(buildPdf([{}, { content: `BT /F0 2 Tf ${glyphs} ET ${rules}` }]));
    expect([pages[1].content.words.count, pages[1].content.rules.length]).toEqual([300_000, 50_000]);
  });
});

test('a mutated file is read, refused with a code, or left to PDFium', () => {
  const pieces = ['', '0', '-1', '99999999999', ' 2 0 R ', '[', ']', '<<', '>>', '(', '/', ' null ', '\0', ' Q '];
  const mutation = fc.tuple(fc.noBias(fc.nat()), fc.nat(6), fc.constantFrom(...pieces));
  const property = fc.property(
    fc.constantFrom(richPdf(), packedPdf('text'), encryptedPdf('text', ''), encryptedPdf('text', '', 'AES')),
    fc.array(mutation, { minLength: 1 }),
    (seed, mutations) => {
      let source = seed.toString('latin1');
      for (const [place, length, piece] of mutations) {
        source = source.slice(0, place % source.length) + piece + source.slice((place % source.length) + length);
      }
      try {
        const engine = openNative(Buffer.from(source, 'latin1'));
        engine.outline();
        const { words } = buildPage(engine.draw(0), 1, engine.name, () => {}).content;
        expect(words.text.join('')).not.toMatch(/[\p{Cc}\s]/u);
        expect([...words.x0, ...words.y0, ...words.x1, ...words.y1, ...words.size].every(Number.isFinite)).toBe(true);
      } catch (error) {
        if (!(error instanceof DocstitchError || error instanceof Unsupported)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 * MUTATIONS });
});
