import { describe, expect, test } from 'vitest';
import { render, writeFiles } from '../../src/api/render.js';
import {
  at,
  blankPages,
  block,
  documentOf,
  heading,
  list,
  paragraph,
  table,
  twoPageDocument,
} from '../support/documents.js';

const markdown = async (...blocks) => (await render(documentOf(blocks))).trimEnd();
const lines = (...all) => all.join('\n');

describe('text', () => {
  test.each([
    [[{ text: 'a ', bold: true }, { text: 'b', italic: true }, ' ', { text: 'c', strike: true }], '**a** *b* ~~c~~'],
    [[{ text: '注意：', bold: true }, '请勿吸烟'], '**注意**：请勿吸烟'],
    [['H', { text: '2', script: 'sub' }, 'O and ', { text: 'x<y', math: true }], 'H<sub>2</sub>O and $x< y$'],
    [[{ text: 'site', link: 'https://example.com/a b' }], '[site](https://example.com/a%20b)'],
    [[{ text: 'site', link: ' JavaScript:alert(1)' }], 'site'],
    [['seen', { text: ' unseen', hidden: true }], 'seen'],
    ['one\n- two', 'one  \n\\- two'],
  ])('%j', async (runs, expected) => expect(await markdown(paragraph(runs))).toBe(expected));

  test('a heading is not made bold again', async () => {
    expect(await markdown(heading(9, { text: 'Deep\ndown', bold: true }))).toBe('###### Deep down');
  });

  test('only LaTeX is written as a formula', async () => {
    const formulas = [block('formula', { text: 'a^2', math: true }), block('formula', 'a2 + b2')];
    expect(await markdown(...formulas)).toBe('$$\na^2\n$$\n\n<!-- formula -->\n\na2 + b2');
  });
});

describe('lists', () => {
  test('keep their printed markers, and nest whatever their depths', async () => {
    const items = [
      ['•', 'a', 2],
      ['10)', 'b', 0],
      ['(a)', 'c', 3],
      ['3.', 'd', 4],
      ['第一条', 'e', 0],
      ['☑', 'f', 0],
    ];
    expect(await markdown(list(items))).toBe(
      lines('- a', '10. b', '    - (a) c', '', '      3. d', '- 第一条 e', '- ☑ f'),
    );
  });

  test('are made of contents entries', async () => {
    const entries = [block('contents-entry', 'Start 1', { depth: 0 }), block('contents-entry', 'More 2', { depth: 1 })];
    expect(await markdown(...entries)).toBe('- Start 1\n  - More 2');
  });
});

describe('tables', () => {
  test('leave out what is hidden or repeated, and fill what is missing', async () => {
    const hidden = { text: 'stale', hidden: true };
    const rows = [['a|b', hidden, 'c'], { layer: 'repeat', cells: ['a|b', hidden, 'c'] }, [null, hidden, 'x\ny']];
    expect(await markdown(table(rows))).toBe(lines('| a\\|b | c |', '| --- | --- |', '|  | x<br>y |'));
  });

  test('are HTML where they have spans or blocks', async () => {
    const rows = [
      {
        header: true,
        cells: [
          { text: '<i>', rowSpan: 2 },
          { text: 'b', columnSpan: 2 },
        ],
      },
      [null, null, { text: '', blocks: [block('code', 'x\n\ny')] }],
    ];
    expect(await markdown(table(rows))).toBe(
      lines(
        '<table>',
        '<tr><th rowspan="2">&lt;i&gt;</th><th colspan="2">b</th></tr>',
        '<tr><td></td><td><pre><code>x&#10;&#10;y</code></pre></td></tr>',
        '</table>',
      ),
    );
  });
});

test('footnotes come last, and one that nothing refers to stays visible', async () => {
  const note = (id, marker) => block('footnote', `Note ${id}`, { id, marker });
  const text = paragraph(['See', { text: '1', note: 'a' }, '(here) and', { text: '*', note: 'b' }]);
  expect((await markdown(note('a', '1'), note('b', '*'), note('c', '2'), text)).split('\n\n')).toEqual([
    'See[^1]\\(here) and[^b]',
    '[^1]: Note a',
    '[^b]: Note b',
    '2 Note c',
  ]);
});

test('page markers never split a block, and furniture is kept on request', async () => {
  const blocks = [
    paragraph('Top', { layer: 'header', sources: [at(1)] }),
    paragraph('Long', { sources: [at(1), at(2)] }),
    paragraph('End', { sources: [at(2)] }),
  ];
  const document = documentOf(blocks, { pages: blankPages(2) });
  expect(await render(document)).toBe('Long\n\nEnd\n');
  expect(await render(document, 'md', { pageMarkers: true, keepFurniture: true })).toBe(
    '<!-- page 1 -->\n\nTop\n\nLong\n\n<!-- page 2 -->\n\nEnd\n',
  );
});

test('a sheet stands under its name, unless it is hidden or a CSV file', async () => {
  const pages = ['Sales', 'Secret'].map((name, i) => ({ number: i + 1, kind: 'sheet', name, width: 0, height: 0 }));
  const blocks = pages.map(({ name }, i) =>
    paragraph('x', { layer: i ? 'hidden' : 'body', sources: [{ sheet: name, cell: 'A1' }] }),
  );
  expect(await render(documentOf(blocks, { pages, metadata: { format: 'xlsx' } }))).toBe('# Sales\n\nx\n');
  expect(await render(documentOf(blocks, { pages, metadata: { format: 'csv' } }))).toBe('x\n');
});

test('pictures are written beside the result, and linked', async () => {
  const [main, picture] = await writeFiles(twoPageDocument(), 'my (1).pdf', 'md');
  expect(picture).toEqual({ path: 'my (1).pdf.images/figure-1.png', content: Uint8Array.of(1, 2, 3) });
  expect([...main.content].join('')).toContain('![](my%20%281%29.pdf.images/figure-1.png)');
});
