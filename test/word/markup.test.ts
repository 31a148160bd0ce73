import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { outlineOf, read } from '../support/word.js';

describe('rtf', () => {
  it("decodes by the font's character set, the file's code page, and Unicode escapes", async () => {
    const file = String.raw`{\rtf1\ansi\ansicpg936{\fonttbl{\f0 Song;}{\f1\fcharset204 Arial;}}\'b3\'b1{\f1 \'e4\'e0} \uc2\u27728\'3f\'3f!\par}`;
    expect(await outlineOf(file)).toEqual(['潮да 汐!']);
  });

  it('reads cells merged across, saved labels, tick boxes and equations', async () => {
    const file = String.raw`{\rtf1{\pntext 4)\tab}four\par
\trowd\clmgf\cellx900\clmrg\cellx1800\intbl wide\cell\cell\row\trowd\cellx900\cellx1800 a\cell b\cell\row\pard
{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}\par
{\mmath{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr n}}}}}\par}`;
    expect(await outlineOf(file)).toEqual([
      '4) | four',
      'row: wide<2 wide>',
      'row: a | b',
      '☑',
      'formula: \\frac{1}{n}',
    ]);
  });

  it('reads on past a stray brace, and warns if the file is cut short', async () => {
    const { blocks, warnings } = await read(String.raw`{\rtf1 one}\par two\par {\b thr`);
    expect(blocks.map((block) => block.runs[0].text)).toEqual(['one', 'two', 'thr']);
    expect(warnings).toMatchObject([{ code: 'damaged-content' }]);
  });
});

describe('odt', () => {
  const odt = (text, files = {}) =>
    zipSync({
      mimetype: [strToU8('application/vnd.oasis.opendocument.text'), { level: 0 }],
      'content.xml': strToU8(
        `<office:document-content><office:body><office:text>${text}</office:text></office:body></office:document-content>`,
      ),
      ...files,
    });

  it('reads formulas and hidden sections', async () => {
    const formula = { 'F/content.xml': strToU8('<math><msub><mi>α</mi><mn>1</mn></msub></math>') };
    const text =
      '<text:p><draw:frame><draw:object xlink:href="./F"/></draw:frame></text:p><text:section text:display="none"><text:p>old</text:p></text:section>';
    expect(await outlineOf(odt(text, formula))).toEqual(['formula: \\alpha_{1}', 'hidden: old']);
  });

  it('refuses a table that repeats without measure', async () => {
    const row =
      '<table:table-row table:number-rows-repeated="1000000"><table:table-cell table:number-columns-repeated="1000"/></table:table-row>';
    await expect(read(odt(`<table:table>${row}</table:table>`))).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});

describe('html', () => {
  it('reads structure, and lays out white space as a browser does', async () => {
    const page = `<html><title>T</title><script>let a = '<p>no';</script><h2>Fares</h2><p>one\n  <b>two</b> <br> 潮\n汐
      <ol start=3 type=a><li>c<ul><li><p>deep</ul><li>d</ol><pre>\n a\n  b</pre><p><input type=checkbox checked> yes`;
    expect(await outlineOf(page)).toEqual([
      'h2: Fares',
      'one two\n潮汐',
      'c. | c',
      '  • | deep',
      'd. | d',
      'code:  a\n  b',
      '☑ yes',
    ]);
  });

  it('reads tables with spans, captions, and tags left open', async () => {
    const page =
      '<table><caption>Table 1: Tides</caption><tr><th>Day<th colspan=2>Level<tr><td rowspan=2><font>Mon<td><font>1<td>2<tr><td>3<td>4</table>';
    expect(await outlineOf(page)).toEqual([
      'caption: Table 1: Tides',
      'head: Day | Level<2 wide>',
      'row: Mon<2 high> | 1 | 2',
      'row: 3 | 4',
    ]);
  });

  it('reads through a table that only lays out the page', async () => {
    const page = '<table><tr><td>Menu<td><h1>Tides</h1><table><tr><td>Mon<td>3</table></table>';
    expect(await outlineOf(page)).toEqual(['Menu', 'h1: Tides', 'row: Mon | 3']);
  });

  it("reads Excel's export, in its declared encoding, under a workbook's name", async () => {
    const page = `<html><head><meta http-equiv=Content-Type content="text/html; charset=gb2312"><style><!--
      .xl65 {font-weight:700; background:#FFFF00;} --></style></head><body><table>
      <tr><td class=xl65>\xb3\xb1</td><td>&nbsp;</td></tr><tr style='display:none'><td>old</td><td></td></tr>
      <![if supportMisalignedColumns]><tr height=0 style='display:none'><td></td><td></td></tr><![endif]></table></body></html>`;
    const [{ rows }] = (await read(Buffer.from(page, 'latin1'), 'export.xls')).blocks;
    expect(rows[0].cells).toMatchObject([{ text: '潮', style: { bold: true, fill: 0xffff00 } }, { text: '' }]);
    expect(rows.map((row) => row.layer)).toEqual([undefined, 'hidden']);
  });
});

describe('plain text', () => {
  it('parts paragraphs at blank lines, and keeps other breaks', async () => {
    expect(await outlineOf('\ufeffone\r\ntwo\t2\r\n \r\n第一章 三\r\n', 'a.txt')).toEqual(['one\ntwo\t2', '第一章 三']);
  });

  it('needs to be told any encoding but Unicode', async () => {
    const bytes = Buffer.from([0xb3, 0xb1]);
    await expect(read(bytes, 'a.txt')).rejects.toThrow('name its encoding');
    expect(await outlineOf(bytes, 'a.txt', { encoding: 'gbk' })).toEqual(['潮']);
  });
});

it("ends a table's header with its thead, though no tbody follows", async () => {
  const { blocks } = await read('<table><thead><tr><td>a<td>b</thead><tr><td>1<td>2</table>');
  expect(blocks[0].rows.map((row) => Boolean(row.header))).toEqual([true, false]);
});

it("warns of an rtf's tick boxes whose state is not saved", async () => {
  const { warnings } = await read(String.raw`{\rtf1{\field{\*\fldinst FORMCHECKBOX}{\fldrslt}}\par}`);
  expect(warnings).toMatchObject([{ code: 'skipped-content' }]);
});

it.each([
  ['<table>', '<tr><td><font size=2>a<td><b>b'],
  ['<table><tbody>', '<tr><td><font size=2>a<td><b>b'],
  ['<ul>', '<li><i>an item'],
  ['<body>', '<p><font size=2>a paragraph'],
])('reads a long page that closes none of its tags: %s%s', async (start, line) => {
  const three = await outlineOf(`<html>${start}${line.repeat(3)}`);
  expect(await outlineOf(`<html>${start}${line.repeat(6000)}`)).toEqual(new Array(6000).fill(three[1]));
});
