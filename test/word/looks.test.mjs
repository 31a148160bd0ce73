// What the look of a paragraph says, where its style says nothing or says otherwise.
import { expect, test } from 'vitest';
import { render } from '../../src/api/render.js';
import { cell, docx, mark, outlineOf, p, read, run, table } from '../support/word.js';

const sized = (points, more = '') => `${more}<w:sz w:val="${2 * points}"/>`;
const line = (text, points, more) => p(run(text, sized(points, more)));
const BODY = line('The ferry leaves the harbour every hour, and the crossing takes forty minutes.', 11);
const withoutBody = async (file) => (await outlineOf(file)).filter((text) => !text.startsWith('The ferry'));

test.each([
  [20, 'h1: Season Ticket Application'],
  [11, 'header: Season Ticket Application'],
])('a header in %i points', async (points, expected) => {
  const section = '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>';
  const file = docx(BODY + section, { header: line('Season Ticket Application', points) });
  expect(await withoutBody(file)).toEqual([expected]);
});

test('a sentence or a blank in the size of the body is no heading, whatever its style', async () => {
  const outlined = (text) => p(run(text, sized(11)), '<w:outlineLvl w:val="0"/>');
  const file = docx(['Fares', 'Return this form by May.', 'Signed: _____'].map(outlined).join('') + BODY);
  expect(await withoutBody(file)).toEqual(['h1: Fares', 'Return this form by May.', 'Signed: _____']);
});

test('sections of one numbering have one level, and remarks under the title are no headings', async () => {
  const sections = [
    ['一、航线', 14],
    ['二、票价', 14],
    ['三、退票', 13],
  ].map(([text, points]) => line(text, points, '<w:b/>') + BODY);
  const top = line('渡轮须知', 22) + line('（试行）', 16) + line('2025年3月', 18) + line('目录', 11);
  const lines = await withoutBody(docx(top + BODY + sections.join('')));
  expect(lines).toEqual([
    'h1: 渡轮须知',
    '（试行）',
    '2025年3月',
    'h2: 目录',
    'h2: 一、航线',
    'h2: 二、票价',
    'h2: 三、退票',
  ]);
});

test('pasted code is a listing, and a typewritten letter is not', async () => {
  const typed = (...lines) =>
    docx(lines.map((text) => line(text, 11, '<w:rFonts w:ascii="Consolas"/>')).join('') + BODY);
  expect(await withoutBody(typed('void sail(void)', '{', '  leave(harbour);', '}'))).toEqual([
    'code: void sail(void)\n{\n  leave(harbour);\n}',
  ]);
  expect(await withoutBody(typed('Dear Ann,', 'We sail at six.'))).toEqual(['Dear Ann,', 'We sail at six.']);
});

test('a table of one cell gives way to the table in it', async () => {
  const inner = table(2, [cell('Adult'), cell('4')]);
  expect(await outlineOf(docx(table(1, [cell(inner + p(''))])))).toEqual(['row: Adult | 4']);
});

test('Wingdings 3 draws arrows, not letters', async () => {
  expect(await outlineOf(docx(p(run('u', '<w:rFonts w:ascii="Wingdings 3"/>') + run(' Board'))))).toEqual(['▶ Board']);
});

test.each([
  ['The ferry at dawn', true],
  ['C:\\Users\\ann\\Desktop\\ferry.png', false],
  ['A boat on the water Description automatically generated', false],
  ['e7d195523061f1c0deeec63e560781cfd59afb0e', false],
  ['图片包含 船, 户外 描述已自动生成', false],
])('alternative text: %s', async (text, isKept) => {
  const drawing = `<w:r><w:drawing><wp:docPr descr="${text}"/><a:blip r:embed="image"/></w:drawing></w:r>`;
  const { blocks } = await read(docx(p(drawing), {}, { image: ['media/1.png', Buffer.alloc(1)] }));
  expect(blocks.map(({ description }) => description)).toEqual([isKept ? text : undefined]);
});

test('typed contents are entries, and plain numbered lines over prose are sections', async () => {
  const entries = ['一、航线', '（一）夏季', '二、票价'].map((text, i) =>
    p(`${run(text)}<w:r><w:tab/></w:r>${run(`${i + 2}`)}`),
  );
  const sections = p('一、航线') + p('（一）夏季') + BODY + p('（二）冬季停航') + p('（三）节日加班');
  const { blocks } = await read(docx(p('目录') + entries.join('') + sections));
  expect(blocks.map(({ type, depth, level }) => `${type} ${depth ?? level ?? ''}`.trim()).slice(1)).toEqual([
    'contents-entry 0',
    'contents-entry 1',
    'contents-entry 0',
    'heading 2',
    'heading 3',
    'paragraph',
    'paragraph',
    'paragraph',
  ]);
});

test.each([
  ['w:vertAnchor="page" w:tblpY="2200"', ['Minutes', 'row: Date | May', 'Signed']],
  ['w:vertAnchor="text" w:tblpY="1"', ['row: Date | May', 'Minutes', 'Signed']],
])('a floating table follows the lines that it leaves room for (%s)', async (position, expected) => {
  const floating = table(2, [cell('Date'), cell('May')]).replace(
    '<w:tblGrid>',
    `<w:tblPr><w:tblpPr ${position}/></w:tblPr>$&`,
  );
  expect(await outlineOf(docx(floating + p('Minutes') + p('') + p('Signed')))).toEqual(expected);
});

test('a tick box that is a macro button shows', async () => {
  const code = '<w:r><w:instrText>MACROBUTTON CheckIt </w:instrText><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>';
  expect(await outlineOf(docx(p(mark('begin') + code + mark('end') + run(' Urgent'))))).toEqual(['☑ Urgent']);
});

test('a centred title in two paragraphs is one heading', async () => {
  const top = ['港务局关于调整', '渡轮票价的通知'].map((text) => p(run(text, sized(22)), '<w:jc w:val="center"/>'));
  expect(await render(await read(docx(top.join('') + BODY)))).toMatch(/^# 港务局关于调整 ?渡轮票价的通知\n\nThe ferry/);
});

test('a table of bold labels and their values has no header in Markdown', async () => {
  const field = (label, value) => [cell(p(run(label, '<w:b/>'))), cell(value)];
  const file = docx(table(2, field('Route', 'North'), field('Fare', '4')));
  expect(await render(await read(file))).toMatch(/^\| {2}\| {2}\|\n\| --- \| --- \|\n\| Route \| North \|/);
});
