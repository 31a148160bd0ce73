// What stands over or beside the text: controls, comments, diagrams, charts and equations.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { frame, paragraph, pptxParts, shape } from '../support/presentation.mjs';
import { docx, outlineOf, p, run } from '../support/word.js';
import { relationships, xlsxParts, zipOf } from '../support/workbook.mjs';

const BOX = [40, 100, 200, 100];
const node = (text) => `<dgm:pt><dgm:t>${text ? paragraph(text) : '<a:p><a:endParaRPr/></a:p>'}</dgm:t></dgm:pt>`;
const DIAGRAM = `<dgm:dataModel><dgm:ptLst>${['', 'Pick', '', 'Dry'].map(node).join('')}</dgm:ptLst></dgm:dataModel>`;

const workbookWith = (parts) =>
  zipOf({
    ...xlsxParts([{ rows: [['Tea']] }]),
    'xl/worksheets/_rels/sheet1.xml.rels': relationships(Object.keys(parts).map((type) => [type, `../${type}.xml`])),
    ...Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`xl/${type}.xml`, xml])),
  });
const slideWith = (shapes, type, xml) =>
  zipOf({ ...pptxParts([{ shapes, links: type ? [[type, '../part.xml']] : [] }]), 'ppt/part.xml': xml ?? '' });
const odt = (body, parts) =>
  zipOf({
    mimetype: 'application/vnd.oasis.opendocument.text',
    'content.xml': `<office:document-content><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
    ...parts,
  });

test.each(['xls', 'xlsx', 'ods'])('tick boxes that LibreOffice saved as %s have their states', async (format) => {
  const lines = await outlineOf(readFileSync(new URL(`../fixtures/sheet/ticks.${format}`, import.meta.url)));
  expect(lines.filter((line) => /Sugar|Milk/.test(line))).toEqual(['☑ 加糖 Sugar', '☐ Milk']);
});

test("Excel's tick boxes have their states in the legacy drawing", async () => {
  const box = (label, state) =>
    `<v:shape><v:textbox><div>${label}</div></v:textbox><x:ClientData ObjectType="Checkbox"><x:Anchor>0, 0, 2, 0</x:Anchor>${state}</x:ClientData></v:shape>`;
  const vmlDrawing = `<xml>${box('Hot', '')}${box('With<br>ice', '<x:Checked>1</x:Checked>')}</xml>`;
  expect(await outlineOf(workbookWith({ vmlDrawing }))).toEqual(['Tea', '☐ Hot', '☑ With ice']);
});

test('a thread of comments takes the place of its notice for older programs', async () => {
  const said = (text) => `<threadedComment ref="A1"><text>${text}</text></threadedComment>`;
  const workbook = workbookWith({
    threadedComment: `<ThreadedComments>${said('Green?')}${said('Yes.')}</ThreadedComments>`,
    comments: '<comments><commentList><comment ref="A1"><text><t>Notice</t></text></comment></commentList></comments>',
  });
  expect(await outlineOf(workbook)).toEqual(['Tea[1]', 'footnote: Green?\nYes.']);
});

test('SmartArt gives its text', async () => {
  const slide = slideWith([frame(BOX, 'diagram', '<dgm:relIds r:dm="r1"/>')], 'diagramData', DIAGRAM);
  expect(await outlineOf(slide)).toEqual(['• | Pick', '• | Dry']);
  const drawing = p('<w:r><w:drawing><dgm:relIds r:dm="diagramData"/></w:drawing></w:r>');
  const document = docx(drawing, {}, { diagramData: ['data.xml', Buffer.from(DIAGRAM)] });
  expect(await outlineOf(document)).toEqual(['figure: Pick\nDry']);
});

test("a slide's comments come before their replies", async () => {
  const body = (text) => `<p188:txBody>${paragraph(text)}</p188:txBody>`;
  const thread = `<p188:cm><p188:replyLst><p188:reply>${body('Yes.')}</p188:reply></p188:replyLst>${body('Green?')}</p188:cm>`;
  const comments = `<p:cmLst><p:cm><p:pos/><p:text>Shorter</p:text></p:cm>${thread}</p:cmLst>`;
  const lines = await outlineOf(slideWith([shape('Tea', BOX)], 'comments', comments));
  expect(lines).toEqual(['Tea', 'h2: Comments', 'Shorter', 'Green?\nYes.']);
});

test("a slide's equation is LaTeX, in plain letters", async () => {
  const part = (name, text) => `<m:${name}><m:r><a:rPr/><m:t>${text}</m:t></m:r></m:${name}>`;
  const math = `<a:p><a14:m><m:oMathPara><m:oMath><m:f>${part('num', '𝜋𝑟')}${part('den', '2')}</m:f></m:oMath></m:oMathPara></a14:m></a:p>`;
  const choice = `<mc:AlternateContent><mc:Choice>${shape(math, BOX)}</mc:Choice><mc:Fallback>${shape('Picture', BOX)}</mc:Fallback></mc:AlternateContent>`;
  expect(await outlineOf(slideWith([choice]))).toEqual(['formula: \\frac{\\pi r}{2}']);
});

test('an emoji in a docx is kept', async () => {
  const emoji =
    '<w:r><mc:AlternateContent><mc:Choice><w16se:symEx w16se:char="1F375"/></mc:Choice><mc:Fallback><w:t>🍵</w:t></mc:Fallback></mc:AlternateContent></w:r>';
  expect(await outlineOf(docx(p(run('Tea ') + emoji)))).toEqual(['Tea 🍵']);
});

test('a chart in an odt gives its title and values', async () => {
  const row = (...texts) =>
    `<table:table-row>${texts.map((text) => `<table:table-cell><text:p>${text}</text:p><draw:g><svg:desc>A1</svg:desc></draw:g></table:table-cell>`).join('')}</table:table-row>`;
  const values = `<table:table><table:table-header-rows>${row('', 'Cups')}</table:table-header-rows><table:table-rows>${row('May', '4')}</table:table-rows></table:table>`;
  const chart = `<office:document-content><office:body><office:chart><chart:chart><chart:title><text:p>Sales</text:p></chart:title>${values}</chart:chart></office:chart></office:body></office:document-content>`;
  const body = '<text:p><draw:frame><draw:object xlink:href="./Object 1"/></draw:frame></text:p>';
  const lines = await outlineOf(odt(body, { 'Object 1/content.xml': chart }));
  expect(lines).toEqual(['figure: Sales', 'head:  | Cups', 'row: May | 4']);
});

test('a deletion that an odt leaves in place reads as accepted', async () => {
  const changes =
    '<text:tracked-changes><text:changed-region text:id="a"><text:deletion/></text:changed-region></text:tracked-changes>';
  const mark = (end) => `<text:change-${end} text:change-id="a"/>`;
  const body = `${changes}<text:p>Tea ${mark('start')}was<text:span> not${mark('end')}is</text:span> hot</text:p>`;
  expect(await outlineOf(odt(body))).toEqual(['Tea is hot']);
});
