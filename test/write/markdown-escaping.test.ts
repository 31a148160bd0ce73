// Whatever a document says, a GFM parser must give back that text, in the block that we meant.
import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/api/render.js';
import { block, documentOf, heading, list, paragraph, table } from '../support/documents.js';

const PIECES = [
  ...'\\*_~`$<>&[]()!#+-=|:.^@;" \t\na1中，。😀',
  ...['  ', '**', '__', '~~~', '```', '---', '1. ', '2) ', '# ', '&amp;', '&#35;', '<b>', '<!--', '[x]', '[ ] '],
  ...['](', '[^1]', ']: ', 'word', 'http://a.b/', 'www.a.b', 'a@b.c', '| - |'],
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
const sometimes = (value) => fc.constantFrom(undefined, undefined, undefined, value);
const styledRun = fc.record({
  text,
  bold: sometimes(true),
  italic: sometimes(true),
  strike: sometimes(true),
  code: sometimes(true),
  script: sometimes('super'),
  link: sometimes('https://example.com/a_(b)'),
});
const runs = fc.array(fc.oneof(fc.record({ text }), styledRun), { minLength: 1, maxLength: 4 });
const squeezed = (value) => value.replace(/\s/g, '');

/** The parsed text, the block tags around it, and the styles of each character. */
function parse(markdown) {
  const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  const inline = ['strong', 'em', 'del', 'code', 'sup', 'a', 'br'];
  const result = { text: '', blocks: [], styles: [] };
  const open = [];
  new Parser({
    onopentag(name) {
      open.push(name);
      if (!inline.includes(name)) result.blocks.push(name);
    },
    onclosetag: () => open.pop(),
    ontext(piece) {
      result.text += squeezed(piece);
      while (result.styles.length < result.text.length) result.styles.push([...open]);
    },
  }).end(html);
  return result;
}

const PLACES = {
  paragraph: [(value) => paragraph(value), ['p']],
  heading: [(value) => heading(2, value), ['h2']],
  item: [(value) => list([['•', value]]), ['ul', 'li']],
  cell: [(value) => table([[{ text: '', runs: value }]]), ['table', 'thead', 'tr', 'th']],
};

describe.each(Object.entries(PLACES))('in a %s', (_, [make, tags]) => {
  test('text stays text, and gains no style', async () => {
    const property = fc.asyncProperty(runs, async (value) => {
      const expected = squeezed(value.map((run) => run.text).join(''));
      fc.pre(expected !== '');
      const markdown = await render(documentOf([make(value)]));
      const parsed = parse(markdown);
      expect({ text: parsed.text, blocks: parsed.blocks }, markdown).toEqual({ text: expected, blocks: tags });
      const owners = value.flatMap((run) => Array(squeezed(run.text).length).fill(run));
      parsed.styles.forEach((open, i) => {
        for (const [tag, style] of Object.entries({ strong: 'bold', em: 'italic', del: 'strike', code: 'code' })) {
          if (open.includes(tag)) expect(owners[i][style], markdown).toBe(true);
        }
      });
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) });
  });
});

test('code keeps every character', async () => {
  const property = fc.asyncProperty(text, async (value) => {
    fc.pre(value.trim() !== '');
    const parsed = parse(await render(documentOf([block('code', value)])));
    expect([parsed.text, parsed.blocks]).toEqual([squeezed(value), ['pre']]);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  'a_b_c and 2 * 3 * 4, see [1] or [2, 3]',
  'p < 0.05 for R&D at $5 and ~7%',
  'C:\\Users\\me and https://example.com/a_b?x=1&y=2',
  '[12] Name: ______ Date: ______ (signed)*',
  '#1 of 3.5, -4 and 2024. Next',
])('ordinary prose needs no backslashes: %s', async (prose) => {
  expect(await render(documentOf([paragraph(prose)]))).toBe(`${prose}\n`);
});
