import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { isCutShort } from '../../src/model/warnings/reading.js';
import { cell, docx, field, outline, outlineOf, p, read, run, table } from '../support/word.js';
import { relationships } from '../support/workbook.mjs';

const control = (properties, content) =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const bound = (path) => `<w:dataBinding w:xpath="/n:order[1]/${path}" w:storeItemID="{AB}"/>`;
const STORE =
  '<order ref="A-7"><buyer>Mei</buyer><buyer>Tom</buyer><due>2024-03-05T00:00:00Z</due><size>l</size><paid>true</paid><note/></order>';

const withStore = (body) =>
  zipSync({
    ...unzipSync(docx(body, {}, { customXml: ['item.xml', strToU8(STORE)] })),
    'word/_rels/item.xml.rels': strToU8(relationships([['customXmlProps', 'props.xml']])),
    'word/props.xml': strToU8('<ds:datastoreItem ds:itemID="{ab}"/>'),
  });

describe('a content control', () => {
  test.each([
    [bound('n:buyer[2]'), 'Tom'],
    [bound('@ref'), 'A-7'],
    [`${bound('n:buyer[1]')}<w:showingPlcHdr/>`, 'Mei'],
    [`${bound('n:due[1]')}<w:date><w:dateFormat w:val="d MMMM yyyy"/></w:date>`, '5 March 2024'],
    [`${bound('n:due[1]')}<w:date><w:dateFormat w:val="yyyy'年'M'月'd'日'"/></w:date>`, '2024年3月5日'],
    [`${bound('n:size[1]')}<w:dropDownList><w:listItem w:value="l" w:displayText="Large"/></w:dropDownList>`, 'Large'],
    [`${bound('n:paid[1]')}<w14:checkbox/>`, '☑'],
    [bound('n:note[1]'), '____'],
    [bound('n:absent[1]'), 'saved'],
    ['<w:showingPlcHdr/>', '____'],
  ])('%s shows %s', async (properties, expected) => {
    expect(await outlineOf(withStore(p(run('Is ') + control(properties, run('saved')))))).toEqual([`Is ${expected}`]);
  });

  test('may hold a paragraph or a cell', async () => {
    const cells = [control(bound('n:buyer[1]'), cell('saved')), control('<w:showingPlcHdr/>', cell('Your name'))];
    expect(await outlineOf(withStore(control(bound('@ref'), p('saved')) + table(2, cells)))).toEqual([
      'A-7',
      'row: Mei | ',
    ]);
  });
});

test("Word's prompt and an empty text field are blanks", async () => {
  expect(await outlineOf(String.raw`{\rtf1 Name: {\i Click or tap here to enter text.}\par}`)).toEqual(['Name: ____']);
  const fields = field('FORMTEXT', '\u2002'.repeat(5)) + run(' of ') + field('FORMTEXT', 'Hull');
  expect(await outlineOf(docx(p(fields)))).toEqual(['____ of Hull']);
});

test('spaces that pad an underlined value are no blank', async () => {
  const line = '<w:u w:val="single"/>';
  expect(await outlineOf(docx(p(run('To') + run('  ', line) + run('Mei', `<w:b/>${line}`))))).toEqual(['To  Mei']);
});

test.each([
  ['wps', run('new'), 'new'],
  ['future', run('new'), 'old'],
  ['w14', '<w14:thing/>', 'old'],
])('of alternatives, one that requires %s and holds %s gives %s', async (prefix, content, expected) => {
  const both = `<mc:AlternateContent><mc:Choice Requires="${prefix}">${content}</mc:Choice><mc:Fallback>${run('old')}</mc:Fallback></mc:AlternateContent>`;
  expect(await outlineOf(docx(p(both)))).toEqual([expected]);
});

test('notes start anew in a section that says so', async () => {
  const noted = (id, properties) => p(`${run('See')}<w:r><w:footnoteReference w:id="${id}"/></w:r>`, properties);
  const section =
    '<w:sectPr><w:footnotePr><w:numFmt w:val="lowerLetter"/><w:numRestart w:val="eachSect"/></w:footnotePr></w:sectPr>';
  const footnotes = [1, 2].map((id) => `<w:footnote w:id="${id}">${p('Note')}</w:footnote>`).join('');
  const lines = await outlineOf(docx(noted(1, '<w:sectPr/>') + noted(2) + section, { footnotes }));
  expect(lines.slice(0, 2)).toEqual(['See[1]', 'See[a]']);
});

test.each([
  ['a linked picture', '<a:blip r:link="image"/>'],
  ['a drawing of shapes', '<wps:wsp/>'],
])('%s leaves a figure with its alternative text', async (_, content) => {
  const drawing = `<w:r><w:drawing><wp:inline><wp:docPr descr="The pier"/>${content}</wp:inline></w:drawing></w:r>`;
  const { blocks } = await read(docx(p(drawing), {}, { image: ['pier.png', new Uint8Array(1)] }));
  expect(blocks).toMatchObject([{ type: 'figure', description: 'The pier' }]);
});

describe('a docx is cut short', () => {
  const whole = docx(p('one') + p('two'));

  test('if its text breaks off in a sound zip', async () => {
    const parts = unzipSync(whole);
    parts['word/document.xml'] = parts['word/document.xml'].subarray(0, -60);
    expect((await read(zipSync(parts))).warnings.some(isCutShort)).toBe(true);
  });

  test('but not if only the end of its zip directory is lost', async () => {
    const { blocks, warnings } = await read(whole.subarray(0, -10));
    expect(outline(blocks)).toEqual(['one', 'two']);
    expect(warnings.some(isCutShort)).toBe(false);
  });
});
