import { readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { inspect } from '../../src/api/inspect.js';
import { OUTPUT_FORMATS, render, writeFiles } from '../../src/api/render.js';
import { marksByPage } from '../../src/write/inspect/marks.js';
import { svgOfPage } from '../../src/write/inspect/svg.js';
import { jsonOf } from '../../src/write/json/build.js';
import { block, documentOf, list, paragraph, table, twoPageDocument } from '../support/documents.js';
import { buildPdf } from '../support/pdf.mjs';

const json = async (document, options?) => JSON.parse(await render(document, 'json', options));
const pdf = buildPdf([{ texts: [{ text: '<script>alert(1)</script>', x: 72, y: 200 }] }]);

test.each(OUTPUT_FORMATS)('an empty document can be written as %s', async (format) => {
  expect(await render(documentOf([]), format)).toMatch(/^$|^[{<]/);
});

test('an unknown format is a usage error', async () => {
  await expect(render(documentOf([]), 'toString')).rejects.toMatchObject({ code: 'usage' });
});

describe('JSON', () => {
  // The published schema lets later releases add properties; here, every one written must be in it.
  const closed = (_, value) =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value;
  const schema = JSON.parse(readFileSync('schema/document.schema.json', 'utf8'), closed);
  const validate = new Ajv({ strict: false }).compile(schema);
  const cell = { text: '7.70', raw: 7.7, style: { bold: true }, blocks: [paragraph('7.70')] };
  const sheet = table([{ sheetRow: 4, cells: ['a', cell] }], { sheet: { name: 'S', columns: [2, 3] } });

  test('follows its schema', async () => {
    for (const document of [twoPageDocument({ confidence: 0.9 }), documentOf([sheet]), await convert(pdf)]) {
      validate(await json(document, { detail: 'words' }));
      expect(validate.errors).toBeNull();
    }
    expect(
      validate({ ...(await json(twoPageDocument())), blocks: [{ type: 'table', layer: 'body', sources: [] }] }),
    ).toBe(false);
  });

  test('has every layer, and the sources and evidence of a join', async () => {
    const { version, pages, blocks } = await json(twoPageDocument());
    expect([version, pages[0].engine, blocks[0].layer, blocks[0].lines]).toEqual([1, 'native', 'header', undefined]);
    expect(blocks[2]).toMatchObject({
      text: 'The water rose 12% and fell again.',
      crossPage: true,
      sources: [{ page: 1 }, { page: 2 }],
      joins: [{ evidence: { openSentence: 2, indented: -1 } }],
    });
  });

  test("gives OCR's confidence without being asked", async () => {
    const { blocks } = await json(twoPageDocument({ confidence: 0.8 }));
    expect(blocks[1]).toMatchObject({ confidence: 0.8, lines: [{ text: 'Tides', confidence: 0.8 }] });
  });

  test("gives a sheet's cells their addresses", async () => {
    const [{ rows }] = (await json(documentOf([sheet]))).blocks;
    expect(rows[0].cells[1]).toMatchObject({ raw: 7.7, sources: [{ sheet: 'S', cell: 'C4' }] });
  });
});

test('HTML nests lists, links notes, and keeps text as text', async () => {
  const blocks = [
    paragraph([
      { text: '<img src=x>', link: 'javascript:x' },
      { text: '1', note: '"' },
    ]),
    list([
      ['2.', 'a'],
      ['(i)', 'b', 1],
      ['3.', 'c'],
    ]),
    block('footnote', 'Note', { id: '"', marker: '1' }),
  ];
  const html = await render(documentOf(blocks, { metadata: { format: 'pdf', title: '</title>' } }), 'html');
  expect(html).toContain('<title>&lt;/title&gt;</title>');
  expect(html).toContain('<p>&lt;img src=x&gt;<sup><a href="#note-1">1</a></sup></p>');
  expect(html).toContain('<ol><li value="2">a<ul><li class="marked">(i) b</li></ul></li><li value="3">c</li></ol>');
  expect(html).toContain('<p class="footnote" id="note-1">');
});

test('text has tabs between cells, and no markup', async () => {
  expect(await render(twoPageDocument(), 'text')).toBe(
    'Tides\n\nThe water rose 12% and fell again.\n\nTable 1 Levels\n\nDay\tLevel\nMon\t3.1\nTue\t2.9\n\n1. Moor\n2. Wait\n\n[figure]\n\n* At noon.\n',
  );
});

test('CSV is a file for each table, in which numbers stay numbers and formulas text', async () => {
  const tables = [
    table([
      ['=1+1', '-5.2', '-'],
      ['@a', '-2+3', '水,"\n'],
    ]),
    table([['x']]),
  ];
  const files = await writeFiles(documentOf(tables), 'a.pdf', 'csv');
  expect(files.map((file) => file.path)).toEqual(['a.pdf.table-1.csv', 'a.pdf.table-2.csv']);
  const text = [...files[0].content].join('');
  expect(text[0]).toBe('\ufeff');
  expect(parse(text, { bom: true })).toEqual([
    ["'=1+1", '-5.2', '-'],
    ["'@a", "'-2+3", '水,"\n'],
  ]);
});

describe('inspect', () => {
  test('marks both sides of a join, with its evidence', () => {
    const marks = marksByPage(jsonOf(twoPageDocument(), { detail: 'lines' }));
    const kindsOf = (page) =>
      marks
        .get(page)
        .filter((mark) => mark.block === 2)
        .map((mark) => mark.kind);
    expect([kindsOf(1), kindsOf(2)]).toEqual([
      ['block', 'line', 'join-from'],
      ['block', 'line', 'join-to'],
    ]);
    expect(marks.get(2).find((mark) => mark.kind === 'join-to').title).toBe(
      'joined across a page: openSentence +2, indented -1',
    );
  });

  test("turns a page's picture as its boxes were turned", () => {
    expect(svgOfPage({ number: 1, width: 800, height: 600, turn: 1 }, [], 'x.png')).toContain(
      'width="600" height="800" transform="translate(800 0) rotate(90)"',
    );
  });

  test('gives one page with its pictures inside, and no markup from the document', async () => {
    const html = await inspect(pdf, { name: 'x.pdf' });
    expect(html).toContain('<image href="data:image/png;base64,');
    expect(html).toContain('&lt;script&gt;alert(1)');
    expect(html).not.toMatch(/<script>alert|https?:/);
  });
});
