// A page of ordinary mathematical writing (test/fixtures/math/article.tex), in each output format.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { formulasIn } from '../../bench/score/formulas.mjs';
import { convert } from '../../src/api/convert.ts';
import { render } from '../../src/api/render.ts';
import { DEFAULT_CLEANER } from '../../src/clean/modules.ts';
import { writeMineru } from '../../src/compat/mineru/write.ts';
import { buildPdf } from '../support/pdf.mjs';

const bytes = readFileSync(new URL('../fixtures/math/article.pdf', import.meta.url));
let document;
let markdown;

beforeAll(async () => {
  document = await convert(bytes, { ocr: 'off' });
  markdown = await render(document);
});

describe('Markdown', () => {
  test.each([
    ['a heading', '# 1 Bounds on $L^p$ norms'],
    ['a paragraph with a tall fraction', /radii is \$\\frac\{t\}\{1\+t\^2\}\$ for every [^\n]* to its last word\./],
    ['hyphens, endings and remarks', 'the $k$-means method on the $n$th set (where $k=3$), and'],
    ['staggered indices', '$R^a{}_{bc}$,'],
    ['words in a set', String.raw`$\{x\mid x\text{ is odd}\}$`],
    ['a negation', String.raw`$a\not\equiv b$.`],
    ['a numbered equation', String.raw`E=\sum_{\substack{i=1 \\ i\ne j}}^{n}\binom{n}{i}\mathbf{w}_i \tag{1}`],
    ['aligned rows', String.raw`\begin{aligned}(a+b)^2&=(a+b)(a+b) \\ &=\underbrace{a^2+b^2}_{s}+2ab\end{aligned}`],
    ['a display with words', String.raw`f(x)\xrightarrow{n}0\quad\text{for all }x\in\mathbb{R}.`],
    ['a list', String.raw`2. the case $\hat{\beta}>\frac{1}{2}$, which is not.`],
    ['a cell with bars', String.raw`| $\vert x_1\vert$ | −0.25 | 1.5 ± 0.2 |`],
    ['a cell with a fraction', String.raw`| $\frac{a}{b}$ | 0.75 | 2.5 ± 0.1 |`],
  ])('has the formulas of %s', (_, wanted) => expect(markdown).toMatch(wanted));

  test('leaves statistics, units, prices, chemical names, italics and note marks as text', () => {
    expect(markdown).toContain(
      String.raw`(n = 12) were 5 µm thick, cost \$40 or \$55 each, and held CO<sub>2</sub> in *small* pores.<sup>3</sup>`,
    );
  });

  test.each([false, true])('lets no two dollar signs of a row pair up (with a span, as HTML: %s)', async (hasSpan) => {
    const row = (...texts) => ({ cells: texts.map((text, column) => ({ column, text })) });
    const table = {
      type: 'table',
      layer: 'body',
      sources: [],
      columnCount: 2,
      rows: [row('US$ m', 'US$ bn'), row('$5', '7')],
    };
    if (hasSpan) table.rows.push({ cells: [{ column: 0, text: 'Total', columnSpan: 2 }] });
    const written = await render({ ...document, blocks: [table] });
    expect(formulasIn(written)).toEqual([]);
    expect(written).toMatch(/[> ]\$5/);
  });
});

describe('a formula with a sign that is a drawing', () => {
  test('keeps its characters, is marked, and makes its page doubtful', () => {
    expect(markdown).toContain('<!-- formula -->\n\nu1\ufffdv2=w');
    expect(document.warnings).toMatchObject([{ code: 'doubtful-page', page: 2, reason: 'doubtful-formula' }]);
  });

  test('is the only one whose picture is saved', async () => {
    const { blocks } = await convert(bytes, { ocr: 'off', images: true });
    expect(blocks.filter((block) => block.image).map(({ type, sources }) => [type, sources[0].page])).toEqual([
      ['formula', 2],
    ]);
  });
});

test('JSON gives each formula with a box that is as tall as it', async () => {
  const [, paragraph] = JSON.parse(await render(document, 'json')).blocks;
  expect(paragraph.formulas.map(({ latex }) => latex)).toEqual([String.raw`\frac{t}{1+t^2}`, String.raw`\sqrt{2}`]);
  const { x0, y0, x1, y1 } = paragraph.formulas[0].box;
  expect([x1 - x0, y1 - y0].map((side) => Math.round(side / 5) * 5)).toEqual([25, 20]);
});

test('HTML has MathML, and needs nothing from outside', async () => {
  const html = await render(document, 'html');
  expect(html).toMatch(/<math [^>]*display="block">/);
  expect(html).toContain('<msqrt><mn>2</mn></msqrt>');
  expect(html).not.toMatch(/<(?:link|script)/);
});

test.each([16, 30, 80])('chunks of %i tokens cut no formula', async (maxTokens) => {
  const chunks = (await render(document, 'chunks', { maxTokens })).trim().split('\n');
  const found = chunks.flatMap((chunk) => formulasIn(JSON.parse(chunk).text).map(({ latex }) => latex));
  // Bars are spelled out only in a pipe table.
  const withBars = (latex) => latex.replace(/\\vert ?/g, '|');
  const all = formulasIn(await render(document)).map(({ latex }) => withBars(latex));
  expect(found.map(withBars)).toEqual(expect.arrayContaining(all));
});

test("MinerU's formats have equation spans", () => {
  const files = writeMineru(document, 'article.pdf', {});
  const read = (ending) => JSON.parse([...files.find(({ path }) => path.endsWith(ending)).content].join(''));
  const spans = read('middle.json').pdf_info[0].para_blocks.flatMap(({ lines = [] }) =>
    lines.flatMap((line) => line.spans),
  );
  expect(spans).toContainEqual(expect.objectContaining({ type: 'inline_equation', content: 'L^p' }));
  expect(spans.filter(({ type }) => type === 'interline_equation')).toHaveLength(3);
  expect(read('content_list.json')[0].text).toBe('1 Bounds on $L^p$ norms');
});

test('without the module, formulas are their printed characters', async () => {
  const cleaner = DEFAULT_CLEANER.filter((name) => name !== 'formula-recognition');
  const plain = await render(await convert(bytes, { ocr: 'off', config: { cleaner } }));
  expect(formulasIn(plain)).toEqual([]);
  expect(plain).toContain('∑');
});

test('a page without mathematics keeps no glyphs', async () => {
  const pdf = buildPdf([{ texts: [{ text: 'x = 1', x: 72, y: 90, italic: true }] }]);
  const { pages } = await convert(pdf, { config: { cleaner: [] } });
  expect(pages[0].content.words.glyphs).toBeUndefined();
});
