import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { textOfBlock } from '../../src/model/text.js';
import { docx, outline, outlineOf, p, read, run } from '../support/word.js';
import { letter, poster, stockList } from './unseen-samples.mjs';

const saved = (name) => readFileSync(new URL(`../fixtures/unseen/${name}`, import.meta.url));
const shownIn = async (bytes, options) =>
  (await convert(bytes, options)).blocks.filter(({ layer }) => layer === 'body').map(textOfBlock);

describe.each(['docx', 'doc', 'rtf', 'odt'])('a letter saved as %s', (format) => {
  const bytes = format === 'docx' ? letter() : saved(`letter.${format}`);

  test('shows only the text that stands out from what is behind it', async () => {
    const lines = (await outlineOf(bytes)).map((line) => line.trim());
    expect(lines.slice(0, 5)).toEqual([
      'Plain',
      'Named',
      'On a shaded paragraph.',
      'On shaded letters.',
      'row: On a dark cell | Clear',
    ]);
    expect((await shownIn(bytes, { hidden: 'include' }))[0]).toBe('Plain white tiny');
  });

  test('shows a line to sign on, and the printed marks of its notes', async () => {
    expect((await outlineOf(bytes)).slice(5, 7)).toEqual(['Signed:____', 'Notes[7] and[†] and[8]']);
  });
});

test.each(['xlsx', 'xls', 'ods'])(
  'in %s, white and tiny cells are hidden and a struck cell is marked',
  async (format) => {
    const [table] = (await convert(format === 'xlsx' ? stockList() : saved(`stock.${format}`))).blocks;
    expect(textOfBlock(table).split('\n')).toEqual(['Item\tCount', 'Rakes\t', 'Hoes\t5', 'Forks\t', 'Spades\t7']);
    expect(table.rows[2].cells[0].runs).toEqual([{ text: 'Hoes', strike: true }]);
  },
);

test.each(['pptx', 'ppt', 'odp'])('in %s, white text shows only on a fill or over another shape', async (format) => {
  const bytes = format === 'pptx' ? poster() : saved(`poster.${format}`);
  expect(await shownIn(bytes)).toEqual(['Black', 'On its own fill', 'Over a banner']);
  expect(await shownIn(bytes, { hidden: 'include' })).toContain('White on white');
});

describe('white text in a docx', () => {
  const white = p(run('Cover', '<w:color w:val="FFFFFF"/>'));
  const anchor = (behind, content = '') =>
    p(
      `<w:r><w:drawing><wp:anchor behindDoc="${behind}"><wp:extent cy="2540000"/>${content}</wp:anchor></w:drawing></w:r>`,
    );
  const box = (fill) =>
    anchor(0, `<wps:wsp><wps:spPr>${fill}</wps:spPr><w:txbxContent>${white}</w:txbxContent></wps:wsp>`);

  test.each([
    ['over a shape behind the text', anchor(1) + white, 'Cover'],
    ['beside a shape in front of it', anchor(0) + white, 'hidden: Cover'],
    ['on a coloured page', `<w:background w:color="202020"/>${white}`, 'Cover'],
    ['in a clear text box', box('<a:noFill/>'), 'Cover'],
    ['in a white text box', box('<a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill>'), 'hidden: Cover'],
  ])('%s', async (_, body, expected) => {
    expect(await outlineOf(docx(body))).toEqual([expected]);
  });
});

describe('html', () => {
  const isShown = async (css, body) =>
    outline((await read(`<html><style>${css}</style>${body}`)).blocks).includes('word');

  test.each([
    ['', '<p style="color:#fff">word'],
    ['', '<font color=white>word</font>'],
    ['div{background:rgb(9,9,9)} p{color:#090909}', '<div><p>word'],
    ['p{color:rgba(0,0,0,0)}', '<p>word'],
    ['div{opacity:0}', '<div><p>word'],
    ['p{font:1px serif}', '<p>word'],
    ['p{position:absolute;left:-9999px}', '<p>word'],
    ['.a > p .b{display:none} .b{display:inline}', '<div class=a><p><i><span class=b>word'],
  ])('hides %s %s', async (css, body) => expect(await isShown(css, body)).toBe(false));

  test.each([
    ['p{color:#fff}', '<body bgcolor=navy><p>word'],
    ['p{color:#fff} div{background:url(sky.png)}', '<div><p>word'],
    ['p{color:#fff} p:nth-child(odd){background:#000}', '<p>word'],
    ['p{color:#fff} @media (min-width:9px){p{background:#000}}', '<p>word'],
    ['p{color:#fff}', '<link rel=stylesheet href=site.css><p>word'],
    ['div{font-size:0} p{font-size:medium}', '<div><p>word'],
    ['p{opacity:0;transition:opacity 1s}', '<p>word'],
    ['p{color:transparent;background-clip:text}', '<p>word'],
    ['@media print{p{display:none}} .a > p{display:none}', '<div class=a><div><p>word'],
  ])('shows %s %s', async (css, body) => expect(await isShown(css, body)).toBe(true));

  test("reads a strike in CSS's longhand, and an empty field as a blank", async () => {
    const { blocks } = await read('<p><span style="text-decoration-line:line-through">six</span> <input>');
    expect(blocks[0].runs).toEqual([{ text: 'six', strike: true }, { text: ' ____' }]);
  });
});
