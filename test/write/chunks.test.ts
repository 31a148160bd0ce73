import { Document, MappingDocumentTransformer } from '@langchain/core/documents';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DocstitchLoader } from '../../src/api/langchain.js';
import { chunksOf } from '../../src/write/chunks/index.js';
import { at, blankPages, block, documentOf, heading, list, paragraph, table } from '../support/documents.js';
import { buildPdf } from '../support/pdf.mjs';

const countTokens = (text) => text.length;
const chunks = (blocks, maxTokens, overlap = 0) => [
  ...chunksOf(documentOf(blocks, { pages: blankPages(3) }), { maxTokens, overlap, countTokens }),
];

test('a chunk holds one section, and knows its headings and pages', () => {
  const blocks = [
    heading(1, 'A'),
    heading(2, 'B'),
    paragraph('one', { sources: [at(1), at(2)] }),
    heading(2, 'C'),
    paragraph('two'),
  ];
  expect(chunks(blocks, 100)).toMatchObject([
    { text: '# A\n\n## B\n\none', headings: ['A', 'B'], pages: [1, 2], sources: [at(1), at(2)] },
    { text: '## C\n\ntwo', headings: ['A', 'C'] },
  ]);
});

test('long text is cut between sentences', () => {
  const texts = (text, budget) => chunks([paragraph(text)], budget).map((chunk) => chunk.text);
  expect(texts('The tide came in. It went out again. Then we left.', 40)).toEqual([
    'The tide came in. It went out again.',
    'Then we left.',
  ]);
  expect(texts('潮水涨起来了，船都回港。过了半天又退了下去。', 16)).toEqual([
    '潮水涨起来了，船都回港。',
    '过了半天又退了下去。',
  ]);
});

test('no chunk is a heading alone', () => {
  const blocks = [
    heading(1, 'A'),
    heading(1, 'B'),
    paragraph('one'),
    heading(1, 'C'),
    paragraph('two'),
    heading(1, 'D'),
  ];
  expect(chunks(blocks, 100)).toMatchObject([
    { text: '# A\n\n# B\n\none', headings: ['B'] },
    { text: '# C\n\ntwo\n\n# D', headings: ['C'] },
  ]);
  const [first] = chunks([heading(1, 'A rather long title'), paragraph('It went out. Then we left it there.')], 40);
  expect(first.text).toBe('# A rather long title\n\nIt went out.');
});

test("no chunk ends with the next article's number", () => {
  const texts = (blocks, budget) => chunks(blocks, budget).map((chunk) => chunk.text);
  expect(
    texts(
      ['船都回港。', '第五条', '过了半天又退了下去。'].map((text) => paragraph(text)),
      16,
    ),
  ).toEqual(['船都回港。', '第五条\n\n过了半天又退了下去。']);
  expect(texts([paragraph('The fee is due in May. 12. The tenant pays it.')], 32)[0]).toBe('The fee is due in May.');
  expect(texts([paragraph('It is due.'), paragraph('Article 5'), heading(1, 'Fees'), paragraph('Pay.')], 99)).toEqual([
    'It is due.',
    'Article 5\n\n# Fees\n\nPay.',
  ]);
});

test('chunks overlap by whole sentences, within a section', () => {
  const blocks = [
    paragraph('The tide came in. It left.'),
    paragraph('Then we went home too.'),
    heading(1, 'B'),
    paragraph('Fin.'),
  ];
  expect(chunks(blocks, 40, 12).map((chunk) => chunk.text)).toEqual([
    'The tide came in. It left.',
    'It left.\n\nThen we went home too.',
    '# B\n\nFin.',
  ]);
  expect(() => chunks(blocks, 40, 21)).toThrow('at most half');
});

test('a long table is cut between rows, each part under the header and with its own pages', () => {
  const row = (page, ...cells) => ({ cells, sources: [at(page)] });
  const rows = [
    { ...row(1, 'k', 'v'), header: true },
    row(1, { text: 'a', rowSpan: 3 }, '1'),
    row(2, null, '2'),
    row(3, null, '3'),
  ];
  expect(chunks([table(rows)], 45).map(({ text, pages }) => [text, pages])).toEqual([
    ['| k | v |\n| --- | --- |\n| a | 1 |\n| a | 2 |', [1, 2]],
    ['| k | v |\n| --- | --- |\n| a | 3 |', [3]],
  ]);
});

test('every chunk is within the budget, and no character is lost', async () => {
  const size = fc.integer({ min: 1, max: 90 });
  const sizes = fc.array(size, { minLength: 1, maxLength: 5 });
  const shape = fc.tuple(
    fc.constantFrom('heading', 'paragraph', 'code', 'footnote', 'list', 'table'),
    fc.array(sizes, { minLength: 1, maxLength: 4 }),
  );
  const property = fc.property(
    fc.array(shape, { maxLength: 6 }),
    fc.integer({ min: 24, max: 200 }),
    fc.constantFrom(0, 0.2, 0.5),
    (shapes, budget, share) => {
      const used = [];
      const text = (length) =>
        Array.from({ length }, (_, i) =>
          i % 7 === 6 ? ' ' : used[used.push(String.fromCodePoint(0x20000 + used.length)) - 1],
        ).join('');
      const blocks = shapes.map(([type, rows], i) => {
        if (type === 'table') return table(rows.map((row) => row.map(text)));
        if (type === 'list') return list(rows[0].map((length) => ['•', text(length)]));
        const runs = rows[0].map((length, k) => ({ text: text(length), bold: k % 2 ? true : undefined }));
        return block(type, runs, { level: rows.length, id: `n${i}`, marker: '1' });
      });
      const all = chunks(blocks, budget, share * budget).map((chunk) => chunk.text);
      expect(all.filter((chunk) => chunk.length > budget)).toEqual([]);
      const found = new Set(all.flatMap((chunk) => [...chunk]));
      expect(used.filter((character) => !found.has(character))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('LangChain takes what the loader gives', async () => {
  const pdf = buildPdf([{ texts: [{ text: 'The tide came in.', x: 72, y: 200 }] }]);
  const loaded = await new DocstitchLoader(pdf, { name: 'tide.pdf' }).load();
  class Shout extends MappingDocumentTransformer {
    async _transformDocument(document) {
      return new Document({ ...document, pageContent: document.pageContent.toUpperCase() });
    }
  }
  expect(await new Shout().invoke(loaded)).toMatchObject([
    { pageContent: 'THE TIDE CAME IN.', metadata: { source: 'tide.pdf', pages: [1] } },
  ]);
});
