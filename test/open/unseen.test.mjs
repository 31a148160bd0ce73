import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { textOfBlock } from '../../src/model/text.js';
import { buildPdf } from '../support/pdf.mjs';
import { pptxParts, shape } from '../support/presentation.mjs';
import { docx, outline, outlineOf, p, read, run } from '../support/word.js';
import { zipOf } from '../support/workbook.mjs';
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

describe('a floating shape in a docx', () => {
  const BLACK = '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>';
  const floating = ({ behind = 1, from = 'paragraph', points = 30, fill = BLACK, wrap = 'None', text = '' } = {}) =>
    p(`<w:r><w:drawing><wp:anchor behindDoc="${behind}">
      <wp:positionV relativeFrom="${from}"><wp:posOffset>0</wp:posOffset></wp:positionV>
      <wp:extent cx="2540000" cy="${points * 12700}"/><wp:wrap${wrap}/><a:graphic><a:graphicData><wps:wsp>
      <wps:spPr><a:prstGeom prst="rect"/>${fill}</wps:spPr>${text && `<wps:txbx><w:txbxContent>${p(text)}</w:txbxContent></wps:txbx>`}
      </wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>`);
  const white = p(run('White', '<w:color w:val="FFFFFF"/>'));
  const lines = p('A line.').repeat(6);
  const pageBreak = p('<w:r><w:br w:type="page"/></w:r>');

  test.each([
    ['on it', floating() + p('A line.') + white, true],
    ['below it', floating() + lines + white, false],
    ['above it', white + lines + floating(), false],
    ['on a tall one', floating({ points: 300 }) + lines + white, true],
    ['in the next column', `${floating() + lines + white}<w:sectPr><w:cols w:num="2"/></w:sectPr>`, true],
    ['on the page that it is placed on', floating({ from: 'page' }) + lines + white, true],
    ['on the next page', floating({ from: 'page' }) + pageBreak + white, false],
    ['on a rule', floating({ points: 0 }) + white, false],
    ['in a frame', floating({ fill: '<a:noFill/>' }) + white, false],
  ])('white text %s', async (_, body, isShown) => {
    expect((await outlineOf(docx(body))).includes('White')).toBe(isShown);
  });

  test.each([
    ['an opaque, empty one', floating({ behind: 0 }), ['2']],
    [
      'an old-style one',
      p('<w:r><w:pict><v:rect style="position:absolute;width:90pt;height:14pt"/></w:pict></w:r>'),
      ['2'],
    ],
    ['one behind the text', floating(), []],
    ['a clear one', floating({ behind: 0, fill: '<a:noFill/>' }), []],
    ['one that the text flows around', floating({ behind: 0, wrap: 'Square' }), []],
    ['a text box beside text', floating({ behind: 0, text: 'Note' }), ['2']],
    ['a text box over empty lines', floating({ behind: 0, text: 'Note' }) + p(''), []],
    ['a linked text box', floating({ behind: 0 }).replace('</wps:wsp>', '<wps:linkedTxbx/>$&'), []],
  ])('the paragraphs that are warned of for %s', async (_, shape, paragraphs) => {
    const { warnings } = await read(docx(p('First.') + shape + p('Salary: 9')));
    expect(warnings.map(({ params }) => params.paragraphs)).toEqual(paragraphs);
  });
});

test.each([
  ['FFFFFF', ['Title']],
  ['000000', ['Title', '• Point']],
])("a slide's text has the colour of its master (%s)", async (color, shown) => {
  const shapes = [shape('Title', undefined, 'type="title"'), shape('Point', undefined, 'type="body" idx="1"')];
  const parts = pptxParts([{ shapes }]);
  const master = 'ppt/slideMasters/master.xml';
  const font = `<a:defRPr><a:solidFill><a:srgbClr val="${color}"/></a:solidFill></a:defRPr>`;
  expect(await shownIn(zipOf({ ...parts, [master]: parts[master].replace('</a:lvl1pPr>', `${font}$&`) }))).toEqual(
    shown,
  );
});

test('the address of a link that a box covers in part is not on the words that show', async () => {
  const content = 'BT /F0 10 Tf 72 700 Td (Write to Jane Roe today) Tj ET 107 697 45 14 re f';
  const pdf = buildPdf([{ content, links: [{ box: [70, 130, 190, 146], url: 'mailto:roe@example.org' }] }]);
  const linksIn = async (options) =>
    (await convert(pdf, options)).blocks.flatMap(
      ({ layer, runs }) => (layer === 'body' && runs?.find(({ link }) => link)) || [],
    );
  expect(await linksIn()).toEqual([]);
  expect(await linksIn({ hidden: 'include' })).toHaveLength(1);
});

describe('html', () => {
  const isShown = async (css, body) =>
    outline((await read(`<html><style>${css}</style>${body}`)).blocks).includes('word');

  test.each([
    ['', '<p style="color:#fff">word'],
    ['', '<font color=white>word</font>'],
    ['div{background:rgb(9,9,9)} p{color:#090909}', '<div><p>word'],
    ['p{color:rgba(0,0,0,0)}', '<p>word'],
    ...[
      'hsl(0 0% 100%)',
      'hsla(120deg, 100%, 20%, 0)',
      'rgb(100% 100% 100% / 50%)',
      'oklch(1 0 0)',
      'lab(100% 0 0)',
      'hwb(0 100% 0%)',
      'color(srgb 1 1 1)',
      'snow',
      'var(--none, var(--nor, rgb(255,255,255)))',
    ].map((color) => [`p{color:${color}}`, '<p>word']),
    [':root{--paper:0 0% 100%;--ink:hsl(var(--paper))} p{color:var(--ink)}', '<p>word'],
    ['p{color:hsl(240 100% 50%);background:blue}', '<p>word'],
    ['p{background:currentColor}', '<p>word'],
    ['p{-webkit-text-fill-color:transparent}', '<p>word'],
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
    ['p{color:hsl(0 100% 50%)}', '<p>word'],
    [':root{--ink:#fff} div{--ink:#000} p{color:var(--ink)}', '<div><p>word'],
    [':root{--ink:#fff} @media (min-width:9px){:root{--ink:#000}} p{color:var(--ink)}', '<p>word'],
    ['p{--a:var(--b);--b:var(--a);color:var(--a)}', '<p>word'],
    ['p{color:#fff;background:var(--none)}', '<p>word'],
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
