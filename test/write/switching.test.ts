import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render, writeFiles } from '../../src/api/render.js';
import { parsrSimpleJson, parsrTables } from '../../src/compat/parsr/simple.js';
import { documentOf, paragraph, table, twoPageDocument } from '../support/documents.js';
import { buildPdf } from '../support/pdf.mjs';

const wordsIn = (element) => (element.type === 'word' ? [element] : (element.content ?? []).flatMap(wordsIn));
const textIn = (element) =>
  wordsIn(element)
    .map((word) => word.content)
    .join(' ');

describe('Parsr', () => {
  const parsr = async (document) => JSON.parse(await render(document, 'parsr'));

  test('JSON has each fragment on its own page, down to words with fonts', async () => {
    const { pages, fonts } = await parsr(twoPageDocument());
    expect(pages.map(({ elements }) => elements.map((element) => `${element.type}: ${textIn(element)}`))).toEqual([
      [
        'paragraph: Harbour report',
        'heading: Tides',
        'paragraph: The water rose 12%',
        'paragraph: 1',
        'paragraph: Table 1 Levels',
        'table: Day Level Mon 3.1',
      ],
      [
        'paragraph: and fell again.',
        'table: Day Level Tue 2.9',
        'list: 1. Moor 2. Wait',
        'image: ',
        'paragraph: * At noon.',
      ],
    ]);
    const [header, heading] = pages[0].elements;
    expect(header.properties).toEqual({ isHeader: true, order: 0 });
    expect(wordsIn(heading)).toMatchObject([{ box: { l: 50, t: 60, w: 35, h: 12 }, font: 1, fontSize: 12 }]);
    expect(fonts[0]).toMatchObject({ id: 1, name: 'Serif', weight: 'medium' });
  });

  test('a match and its words point to each other', async () => {
    const { pages, metadata } = await parsr(twoPageDocument());
    const word = wordsIn(pages[0].elements[2]).at(-1);
    expect(metadata).toEqual([
      { id: 1, type: 'regex', elements: [word.id], data: { name: 'Percent', fullMatch: '12%', groups: ['12'] } },
    ]);
    expect(word.metadata).toEqual([1]);
  });

  test('a slot that a span covers has a cell of its own', async () => {
    const { pages } = await parsr(
      documentOf([
        table([
          [{ text: 'a', rowSpan: 2, columnSpan: 2 }, null, 'b'],
          [null, null, null],
        ]),
      ]),
    );
    const slots = pages[0].elements[0].content.map((row) => row.content.map((cell) => cell.spanDirection ?? cell.type));
    expect(slots).toEqual([
      ['table-cell', 'left', 'table-cell'],
      ['top', 'top', 'table-cell'],
    ]);
  });

  test('simple JSON and CSV keep joined blocks whole', () => {
    expect(parsrSimpleJson(twoPageDocument())).toEqual(
      expect.arrayContaining([
        { type: 'paragraph', content: 'The water rose 12% and fell again.', page: 0 },
        { type: 'list', content: '1. Moor\n2. Wait', page: 1 },
      ]),
    );
    expect(parsrTables(twoPageDocument())).toEqual([{ page: 1, table: 1, csv: 'Day;Level\r\nMon;3.1\r\nTue;2.9\r\n' }]);
  });
});

describe('MinerU', async () => {
  const files = await writeFiles(twoPageDocument(), 'x.pdf', 'mineru');
  const [markdown, content, middle] = files.slice(0, 3).map((file) => [...file.content].join(''));

  test('the folder is laid out as its own', () => {
    expect(files.map((file) => file.path.replace(/[\da-f]{64}/, 'HASH'))).toEqual(
      ['x.md', 'x_content_list.json', 'x_middle.json', 'images/HASH.png'].map((path) => `x/auto/${path}`),
    );
    expect(markdown).toContain('<tr><td>Tue</td>');
    expect(markdown).toContain(`![](${files[3].path.slice('x/auto/'.length)})`);
  });

  test('the content list has joined blocks whole, and stubs for the rest', () => {
    expect(JSON.parse(content)).toMatchObject([
      { type: 'text', text: 'Tides', text_level: 1, page_idx: 0, bbox: [83, 75, 500, 90] },
      { type: 'text', text: 'The water rose 12% and fell again.' },
      { type: 'table', table_caption: ['Table 1 Levels'], table_body: expect.stringContaining('Tue') },
      { type: 'header' },
      { type: 'page_number' },
      { type: 'text', text: '', page_idx: 1 },
      { type: 'text', text: '1. Moor  \n2. Wait' },
      { type: 'image' },
      { type: 'page_footnote' },
    ]);
  });

  test('the middle file shows blocks before and after joining', () => {
    const [first, second] = JSON.parse(middle).pdf_info;
    const spans = (block) => block.lines.flatMap((line) => line.spans).map((span) => [span.content, span.cross_page]);
    expect(spans(first.preproc_blocks[1])).toEqual([['The water rose 12%', undefined]]);
    expect(spans(second.preproc_blocks[0])).toEqual([['and fell again.', undefined]]);
    expect(spans(first.para_blocks[1])).toEqual([
      ['The water rose 12%', undefined],
      ['and fell again.', true],
    ]);
    expect(second.para_blocks[0]).toMatchObject({ lines: [], lines_deleted: true });
    expect(second.para_blocks[1].blocks).toMatchObject([{ type: 'table_body', lines_deleted: true }]);
    expect(first.discarded_blocks.map((block) => block.type)).toEqual(['header', 'page_number']);
  });

  test('a flowing document is one page in the office folder', async () => {
    const [, list] = await writeFiles(documentOf([paragraph('a')]), 'x.docx', 'mineru');
    expect([list.path, JSON.parse([...list.content].join(''))]).toEqual([
      'x/office/x_content_list.json',
      [{ type: 'text', text: 'a', page_idx: 0 }],
    ]);
  });
});

describe("Parsr's other modules", () => {
  const run = (text, ...cleaner) =>
    convert(buildPdf([{ texts: [{ text, x: 20, y: 200 }] }]), {
      config: { cleaner: [...cleaner, 'words-to-line-new'] },
    });
  const mended = async (...args) => (await render(await run(...args), 'text')).trim();

  test('number-correction mends misread and cut numbers', async () => {
    expect(await mended('Pay 1O5, $l,2S0.OO and 3 ,400 .50.', 'number-correction')).toBe(
      'Pay 105, $1,250.00 and 3,400.50.',
    );
  });

  test('number-correction leaves codes, units, lists and its whitelist', async () => {
    const text = 'B12, O2, 10l, SOS and 5O on pages 12, 345 in 2020. 15 came';
    expect(await mended(text, ['number-correction', { whitelist: ['5O'] }])).toBe(text);
  });

  test('separate-words restores spaces, and leaves compounds, names and addresses', async () => {
    const kept = 'dataset in Washington at theendofit.org';
    expect(await mended(`Theresultsofthe survey, inthe ${kept}`, 'separate-words')).toBe(
      `The results of the survey, in the ${kept}`,
    );
  });

  test('their changes reach the words of the JSON', async () => {
    const { pages } = JSON.parse(
      await render(await run('partofthe 1O5', 'separate-words', 'number-correction'), 'parsr'),
    );
    const words = wordsIn(pages[0].elements[0]);
    expect(words.map((word) => word.content)).toEqual(['part', 'of', 'the', '105']);
    expect(words[1].box.l).toBeCloseTo(words[0].box.l + words[0].box.w, 1);
  });

  test('remote says that plugins replace it', async () => {
    const { warnings } = await run('text', ['remote', { url: 'localhost' }]);
    expect(warnings).toMatchObject([{ code: 'ignored-option', message: expect.stringContaining('plugins') }]);
  });
});
