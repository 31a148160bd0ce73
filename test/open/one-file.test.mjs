// Documents saved as one text file, which programs export under the names .doc and .xls.
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { expectToSurviveDamage } from '../support/damage.mjs';
import { talk } from '../support/presentation.mjs';
import { cell, outline, outlineOf, p, read, run, style, table } from '../support/word.js';
import { PIXEL, sampleDocx } from '../support/word-sample.js';

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
const textOf = (part) =>
  Buffer.from(part)
    .toString()
    .replace(/<\?xml[^>]*>/, '');
const imageIn = async (file, name) =>
  (await read(file, name, { images: true })).blocks.find((block) => block.type === 'figure').image;

function flatOpc(zip) {
  const parts = Object.entries(unzipSync(zip)).map(([name, part]) => {
    const data = name.endsWith('.png')
      ? `<pkg:binaryData>${Buffer.from(part).toString('base64')}</pkg:binaryData>`
      : `<pkg:xmlData>${textOf(part)}</pkg:xmlData>`;
    return `<pkg:part pkg:name="/${name}">${data}</pkg:part>`;
  });
  return `<?xml version="1.0"?>\n<?mso-application progid="Word.Document"?>\n<pkg:package>${parts.join('')}</pkg:package>`;
}

function flatOdf(zip) {
  const parts = unzipSync(zip);
  const inner = (name) =>
    textOf(parts[name])
      .trim()
      .replace(/^<[^>]*>|<[^>]*>$/g, '');
  return `<?xml version="1.0"?><office:document>${inner('styles.xml')}${inner('content.xml')}</office:document>`;
}

/** A ticked box with no name, as [MS-DOC] stores it. */
const TICKED_FIELD = Buffer.from('ffffffff050000001400000000000000', 'hex').toString('base64');
const annotation = (type, content) =>
  `<aml:annotation w:type="Word.${type}"><aml:content>${content}</aml:content></aml:annotation>`;
const item = '<w:listPr><w:ilvl w:val="0"/><w:ilfo w:val="3"/><wx:t wx:val="一、"/></w:listPr>';
const WORD_2003 = `<?xml version="1.0"?><w:wordDocument>
<o:DocumentProperties><o:Title>Tea &amp; cake</o:Title></o:DocumentProperties>
<w:lists><w:listDef w:listDefId="7"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:nfc w:val="39"/><w:lvlText w:val="%1、"/></w:lvl></w:listDef>
<w:list w:ilfo="3"><w:ilst w:val="7"/></w:list></w:lists>
<w:styles><w:style w:type="paragraph" w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>
<w:body><wx:sect><wx:sub-section>${p('茶单', style('1'))}${p('烧水', item)}${p('泡茶', item)}
${p(`${run('Steep ')}${annotation('Deletion', run('five'))}${annotation('Insertion', run('two'))}<w:r><w:footnote>${p('Minutes.')}</w:footnote>${annotation('Comment', p('Sure?'))}</w:r>`)}
${table(2, [cell('Green', '<w:vmerge w:val="restart"/>'), cell('a')], [cell('', '<w:vmerge/>'), cell('b')])}
${p(`<w:r><w:fldChar w:fldCharType="begin"><w:fldData>${TICKED_FIELD}</w:fldData></w:fldChar><w:instrText>FORMCHECKBOX</w:instrText><w:fldChar w:fldCharType="end"/></w:r><w:hlink w:dest="https://example.org/">${run('milk')}</w:hlink>`)}
${p(`<w:r><w:pict><w:binData w:name="wordml://1.png">${PIXEL.toString('base64')}</w:binData><v:shape><v:imagedata src="wordml://1.png"/></v:shape></w:pict></w:r>`)}
<w:sectPr><w:hdr w:type="odd">${p('Tea house')}</w:hdr></w:sectPr></wx:sub-section></wx:sect></w:body></w:wordDocument>`;

const resource = (name, type, encoding, body) =>
  `------=_Next\r\nContent-Location: file:///C:/A/${name}\r\nContent-Transfer-Encoding: ${encoding}\r\nContent-Type: ${type}\r\n\r\n${body}\r\n`;
const archive = (...resources) =>
  `MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="----=_Next"\r\n\r\nThis is a web archive.\r\n${resources.join('')}------=_Next--\r\n`;
const WORD_ARCHIVE = archive(
  resource(
    'a.htm',
    'text/html; charset="gb2312"',
    'quoted-printable',
    '<h1>=B2=E8</h1><p class=3Da>Gre=\r\nen<img src=3D"a.files/1.png"></p>',
  ),
  resource('a.files/1.png', 'image/png', 'base64', PIXEL.toString('base64')),
  resource('a.files/header.htm', 'text/html', '8bit', "<div style='mso-element:footer'><p>Tea house</p></div>"),
);

describe('Word 2003 XML', () => {
  test('gives what a docx would', async () => {
    const { blocks, metadata, warnings } = await read(WORD_2003, 'a.doc');
    expect(outline(blocks)).toEqual([
      'header: Tea house',
      'h1: 茶单',
      '一、 | 烧水',
      '二、 | 泡茶',
      'Steep two[1][comment 1]',
      'row: Green<2 high> | a',
      'row: b',
      '☑milk',
      'figure: ',
      'footnote: Minutes.',
      'footnote: Sure?',
    ]);
    expect(blocks.flatMap((block) => block.runs ?? [])).toContainEqual({ text: 'milk', link: 'https://example.org/' });
    expect({ metadata, warnings }).toEqual({ metadata: { format: 'wordml', title: 'Tea & cake' }, warnings: [] });
    expect(PIXEL.equals((await imageIn(WORD_2003)).data)).toBe(true);
  });

  test('that is cut short gives its start, with a warning', async () => {
    const { blocks, warnings } = await read(WORD_2003.slice(0, WORD_2003.indexOf('Steep')));
    expect(outline(blocks)).toContain('二、 | 泡茶');
    expect(warnings).toMatchObject([{ code: 'damaged-content' }]);
  });
});

test.each([
  ['docx', sampleDocx(), flatOpc],
  ['pptx', talk(), flatOpc],
  ['odt', fixture('word/sample.odt'), flatOdf],
  ['ods', fixture('sheet/form.ods'), flatOdf],
  ['odp', fixture('slides/talk.odp'), flatOdf],
])('a flat %s gives the blocks of the zipped one', async (_, zip, flatten) => {
  expect(await outlineOf(flatten(zip), 'a.doc')).toEqual(await outlineOf(zip));
});

describe('a web archive', () => {
  test("of Word's gives its page, footer and picture", async () => {
    const { blocks, warnings } = await read(WORD_ARCHIVE, 'a.doc');
    expect(outline(blocks)).toEqual(['h1: 茶', 'Green', 'figure: ', 'footer: Tea house']);
    expect(warnings).toEqual([]);
    expect(await imageIn(WORD_ARCHIVE)).toEqual({ mediaType: 'image/png', data: PIXEL });
  });

  test("of Excel's gives each sheet, and not the frames around them", async () => {
    const page = (name, html) => resource(name, 'text/html', '8bit', html);
    const workbook = archive(
      page('a.htm', '<frameset><frame src="a.files/sheet001.htm"><noframes><p>No frames</p></noframes></frameset>'),
      resource('a.files/stylesheet.css', 'text/css', '8bit', '.x{font-weight:700}'),
      page('a.files/tabstrip.htm', '<table><tr><td>One<td>Two</table>'),
      page('a.files/sheet001.htm', '<table><tr><td class=x>Tea<td class=x>Cups<tr><td>Green<td>2</table>'),
      page('a.files/sheet002.htm', '<table><tr><td>Black<td>3</table>'),
    );
    const { blocks, warnings } = await read(workbook, 'a.xls');
    expect(outline(blocks)).toEqual(['head: Tea | Cups', 'row: Green | 2', 'row: Black | 3']);
    expect(warnings).toEqual([]);
  });

  test('that is cut short is warned of', async () => {
    expect((await read(WORD_ARCHIVE.slice(0, -40))).warnings).toMatchObject([{ code: 'damaged-content' }]);
  });
});

test('an exported table may follow a line of text', async () => {
  const file = 'Stock, March<br>\n<table>\n\t<tr><td>Tea</td><td>4</td></tr></table>';
  expect(await outlineOf(file, 'a.xls')).toEqual(['Stock, March', 'row: Tea | 4']);
});

test('a stray byte costs a page that declares its encoding only that character', async () => {
  const { blocks, warnings } = await read(Buffer.from('<meta charset=big5><p>\xaf\xf9 \x81 tea', 'latin1'));
  expect(outline(blocks)[0]).toMatch(/^茶 .*tea$/);
  expect(warnings).toMatchObject([{ code: 'damaged-content' }]);
});

test.each([
  ['Word 2003 XML', WORD_2003],
  ['flat OPC', flatOpc(sampleDocx())],
  ['flat OpenDocument', flatOdf(fixture('sheet/form.ods'))],
  ['a web archive', WORD_ARCHIVE],
])('%s survives damage', { timeout: 60_000 }, (_, file) => expectToSurviveDamage(Buffer.from(file), 'a.doc'));
