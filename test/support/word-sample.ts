// One document with most of what Word can hold. The files in test/fixtures/word are this one, saved by LibreOffice.
import { cell, docx, field, numbered, numbering, p, run, style, table } from './word.js';

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

const defined = (id, name, more) =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
const headingStyle = (level, size) =>
  defined(
    `H${level}`,
    `heading ${level}`,
    `<w:pPr><w:outlineLvl w:val="${level - 1}"/></w:pPr><w:rPr><w:b/><w:sz w:val="${size}"/></w:rPr>`,
  );
const bold = (text) => p(run(text, '<w:b/>'));
const tickBox = (state) =>
  field(
    'FORMCHECKBOX',
    '',
    `<w:ffData><w:name w:val="Box${state}"/><w:checkBox><w:default w:val="${state}"/></w:checkBox></w:ffData>`,
  );
const symbol = (code) => `<w:r><w:sym w:font="Wingdings" w:char="${code}"/></w:r>`;
const shape = (content) =>
  `<w:r><w:pict><v:rect style="position:absolute;margin-left:200pt;width:90pt;height:30pt">${content}</v:rect></w:pict></w:r>`;

const BODY = [
  p('Ferry handbook', style('H1') + numbered(1)),
  p(`${run('Boats leave the north pier every hour, weather allowing.')}<w:r><w:footnoteReference w:id="2"/></w:r>`),
  p('票价与规则', style('Clause') + numbered(1, 1)),
  p('乘客应当排队登船。', numbered(2)),
  p('儿童须有成人陪同。', numbered(2, 1)),
  p('宠物须放入笼中。', numbered(2, 1)),
  p('航行中不得站立。', numbered(2)),
  p('Bring these with you, whatever the season.'),
  p('A coat', numbered(3)),
  p('A ticket', numbered(3)),
  bold('Crossing times'),
  table(
    3,
    [cell(bold('Route')), cell(bold('Minutes'), '<w:gridSpan w:val="2"/>')],
    [cell('东线', '<w:vMerge w:val="restart"/>'), cell('20'), cell(p('25') + p('in fog'))],
    [
      cell('', '<w:vMerge/>'),
      cell('30', '<w:shd w:val="clear" w:fill="FFCC00"/>'),
      cell(table(2, [cell('a'), cell('b')]) + p('after')),
    ],
  ),
  p(`${run('Name:')}<w:r><w:tab/></w:r>${run('    ', '<w:u w:val="single"/>')}${run('end')}`),
  p(`${tickBox(1)}${run(' single ')}${tickBox(0)}${run(' return ')}${symbol('F0FE')}${symbol('F0A8')}`),
  p(
    `${run('See ')}${field('HYPERLINK "https://example.org/tides"', 'the tides')}${run(' unseen', '<w:vanish/>')}${run('.')}`,
  ),
  p(
    `${run('Fares ')}<w:del w:id="1"><w:r><w:delText>fall</w:delText></w:r></w:del><w:ins w:id="2">${run('rise')}</w:ins>${run(' in May.')}`,
  ),
  p(run('Beside a box.') + shape(`<v:textbox><w:txbxContent>${p('Inside the box.')}</w:txbxContent></v:textbox>`)),
  p(
    '<w:r><w:pict><v:shape style="width:9pt;height:9pt" type="#_x0000_t75"><v:imagedata r:id="image"/></v:shape></w:pict></w:r>',
  ),
  p('The end.'),
  '<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/></w:sectPr>',
];

const PARTS = {
  styles: [
    '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>',
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
    headingStyle(1, 36),
    headingStyle(2, 28),
    defined('Clause', 'Clause', '<w:basedOn w:val="H2"/>'),
  ].join(''),
  numbering: numbering(
    [
      ['decimal', '%1'],
      ['decimal', '%1.%2'],
    ],
    [
      ['chineseCountingThousand', '第%1条'],
      ['lowerLetter', '(%2)'],
    ],
    [['bullet', '•']],
  ),
  footnotes: `<w:footnote w:id="2">${p('Not on holidays.')}</w:footnote>`,
  header: p('Harbour office'),
  footer: p('Keep this copy'),
};

export const sampleDocx = (level = 6) => docx(BODY.join(''), PARTS, { image: ['dot.png', PIXEL] }, level);
