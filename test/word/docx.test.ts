import { strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  cell,
  docx,
  field,
  mark,
  numbered,
  numbering,
  outlineOf,
  p,
  read,
  run,
  style,
  table,
} from '../support/word.js';

const PROSE = p('The ferry leaves the north pier every hour, and comes back by way of the lighthouse.');
const sized = (text, points, more = '') => p(run(text, `<w:sz w:val="${points * 2}"/>${more}`));
const bold = (text) => p(run(text, '<w:b/>'));
const headingsOf = async (...body) => (await outlineOf(docx(body.join('')))).filter((line) => /^h\d/.test(line));

describe('headings without styles', () => {
  it('are ranked by size, and then by their numbering', async () => {
    const body = [sized('渡轮须知', 20), bold('一、购票'), PROSE, bold('（一）成人'), PROSE, bold('二、登船'), PROSE];
    expect(await headingsOf(...body)).toEqual(['h1: 渡轮须知', 'h2: 一、购票', 'h3: （一）成人', 'h2: 二、登船']);
  });

  it('are not bold sentences, labels, end marks or signatures', async () => {
    const body = [
      bold('Never stand up.'),
      PROSE,
      bold('Vessel: Petrel'),
      PROSE,
      bold('* * end * *'),
      PROSE,
      bold('The purser'),
    ];
    expect(await headingsOf(...body)).toEqual([]);
  });
});

describe('lists', () => {
  const parts = {
    numbering: numbering([
      ['upperRoman', '%1.'],
      ['decimal', '%1-%2'],
    ]),
  };

  it('count on after other text, and begin anew where told to', async () => {
    const restart =
      '<w:num w:numId="9"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>';
    const body =
      p('a', numbered(1)) +
      p('b', numbered(1, 1)) +
      p('gap') +
      p('c', numbered(1)) +
      p('d', numbered(9)) +
      p('e', numbered(9, 1));
    expect(await outlineOf(docx(body, { numbering: parts.numbering + restart }))).toEqual([
      'I. | a',
      '  I-1 | b',
      'gap',
      'II. | c',
      'VII. | d',
      '  VII-1 | e',
    ]);
  });

  it('give an empty numbered cell its number', async () => {
    const row = (name) => [cell(p('', numbered(1))), cell(name)];
    expect(await outlineOf(docx(table(2, row('rope'), row('oar')), parts))).toEqual([
      'row: I. | rope',
      'row: II. | oar',
    ]);
  });
});

describe('text', () => {
  it('joins paragraphs whose mark was deleted, and drops deleted rows', async () => {
    const rows = table(1, [cell('kept')], ['<w:trPr><w:del/></w:trPr>', cell('gone')]);
    expect(await outlineOf(docx(p('one ', '<w:rPr><w:del/></w:rPr>') + p('two') + rows))).toEqual([
      'one two',
      'row: kept',
    ]);
  });

  it('shows the results of fields and content controls', async () => {
    const choices =
      '<w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="red"/><w:listEntry w:val="green"/></w:ddList></w:ffData>';
    const control = `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="1"/></w14:checkbox></w:sdtPr><w:sdtContent>${run('☒')}</w:sdtContent></w:sdt>`;
    const body = [
      field('DATE', '3 May'),
      field('FORMDROPDOWN', '', choices),
      field('eq \\o\\ac(□,√)', ''),
      control,
    ].map((each) => p(each));
    expect(await outlineOf(docx(body.join('')))).toEqual(['3 May', 'green', '☑', '☑']);
  });

  it('is not swallowed by a field that never ends', async () => {
    expect(await outlineOf(docx(p(run('before') + mark('begin')) + p('after')))).toEqual(['before', 'after']);
  });

  it('reads a text box once, though it is stored twice', async () => {
    const box = `<w:txbxContent>${p('boxed')}</w:txbxContent>`;
    const both = `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
    expect(await outlineOf(docx(p(both)))).toEqual(['boxed']);
  });

  it('tells contents entries and captions by their styles', async () => {
    const body =
      p(`${run('Fares')}<w:r><w:tab/></w:r>${run('4')}`, style('TOC2')) +
      p('Table 1 Fares', style('Caption')) +
      table(1, [cell('x')]);
    const [entry, caption, target] = (await read(docx(body))).blocks;
    expect(entry).toMatchObject({ type: 'contents-entry', depth: 1, runs: [{ text: 'Fares 4' }] });
    expect([caption.target, target.id]).toEqual(['table-1', 'table-1']);
  });

  it('keeps comments as notes, even one that refers to itself', async () => {
    const reference = '<w:r><w:commentReference w:id="0"/></w:r>';
    const comments = `<w:comment w:id="0">${p(run('Check this') + reference)}</w:comment>`;
    expect(await outlineOf(docx(p(run('Fare') + reference), { comments }))).toEqual([
      'Fare[comment 1]',
      'footnote: Check this',
    ]);
  });

  it('labels a header that is never shown as hidden', async () => {
    const section = '<w:sectPr><w:headerReference w:type="first" r:id="header"/></w:sectPr>';
    expect(await outlineOf(docx(p('text') + section, { header: p('stale') }))).toEqual(['hidden: stale', 'text']);
  });
});

describe('objects', () => {
  it('writes equations as LaTeX', async () => {
    const m = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
    const root = `<m:rad><m:deg/><m:e><m:sSup><m:e>${m('b')}</m:e><m:sup>${m('2')}</m:sup></m:sSup></m:e></m:rad>`;
    const equation = `<m:oMathPara><m:oMath>${m('x≤')}<m:f><m:num>${root}</m:num><m:den>${m('2π')}</m:den></m:f></m:oMath></m:oMathPara>`;
    expect(await outlineOf(docx(p(equation)))).toEqual(['formula: x\\le \\frac{\\sqrt{b^{2}}}{2\\pi }']);
  });

  it("reads a chart's title and data, and warns of an embedded object", async () => {
    const points = (...values) => values.map((value, i) => `<c:pt idx="${i}"><c:v>${value}</c:v></c:pt>`).join('');
    const chart = `<c:chartSpace><c:title><c:tx><a:p><a:r><a:t>Riders</a:t></a:r></a:p></c:tx></c:title><c:ser><c:tx>${points('North')}</c:tx><c:cat>${points('May', 'June')}</c:cat><c:val>${points(3, 5)}</c:val></c:ser></c:chartSpace>`;
    const body = p('<w:r><w:drawing><c:chart r:id="chart"/></w:drawing><w:object><o:OLEObject/></w:object></w:r>');
    const file = docx(body, {}, { chart: ['chart.xml', strToU8(chart)] });
    expect(await outlineOf(file)).toEqual([
      'figure: Riders',
      'head:  | North',
      'row: May | 3',
      'row: June | 5',
      'figure: ',
    ]);
    expect((await read(file)).warnings).toMatchObject([{ code: 'skipped-content' }]);
  });

  it.each([
    ['a.html', strToU8('<p>潮 tide.</p>')],
    ['a.rtf', strToU8('{\\rtf1\\u28526? tide.}')],
    ['a.docx', docx(p('潮 tide.'))],
    [
      'a.mht',
      strToU8(
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>=E6=BD=AE ti=\nde.</p>\n--B--',
      ),
    ],
  ])('reads the imported part %s in its place', async (name, bytes) => {
    const file = docx(`${p('first')}<w:altChunk r:id="aFChunk"/>${p('last')}`, {}, { aFChunk: [name, bytes] });
    expect(await outlineOf(file)).toEqual(['first', '潮 tide.', 'last']);
  });
});
