// What a reader sees on the page is what is read.
import { describe, expect, test } from 'vitest';
import { WordFlag } from '../../src/model/words.ts';
import { buildPdf, measure, stream } from '../support/pdf.mjs';
import { ENGINES, readAll } from '../support/pdf-reading.mjs';

const at = (y, text, x = 72) => `BT /F0 10 Tf ${x} ${y} Td (${text}) Tj ET`;
const over = (paint = '0 g', y = 700) => `q ${paint} 70 ${y - 3} 60 14 re f Q`;
const textsWith = (words, flag, isSet = true) =>
  words.filter((word) => ((word.flags & flag) !== 0) === isSet).map((word) => word.text);
const STATES = `/ExtGState << /Half << /ca 0.5 >> /Multiply << /BM /Multiply >> /Solid << /ca 1 >> >>
  /Shading << /Blue 3 0 R >> /Pattern << /Fade << /PatternType 2 /Shading 3 0 R >> >>`;
const picture = (entries) =>
  stream('\0', `/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8 ${entries}`);
const OBJECTS = [
  '<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 600 0] /Function << /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 1] /C1 [0 0 0] >> >>',
  picture(''),
  picture('/SMask 4 0 R'),
  stream(
    `/Solid gs ${over()}`,
    `/Subtype /Form /BBox [0 0 600 800] /Group << /S /Transparency >> /Resources << ${STATES} >>`,
  ),
];
const appearance = (content) =>
  stream(
    content,
    '/Subtype /Form /BBox [0 0 100 20] /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>',
  );
const showing = (text) => appearance(`BT /F 10 Tf 2 6 Td (${text}) Tj ET`);

describe.each(ENGINES)('by $name', ({ engine }) => {
  const draw = async (page, options) => (await readAll(buildPdf([page], options), { engine })).words;
  const seenIn = async (content, more = {}) => {
    const page = { content, resources: STATES, xobjects: '/Clear 5 0 R /Group 6 0 R', ...more };
    return textsWith(await draw(page, { objects: OBJECTS }), WordFlag.hidden, false);
  };

  test.each([
    ['under a black box', `${at(700, 'secret')} ${over()}`],
    ['under a white box', `${at(700, 'secret')} ${over('1 g')}`],
    [
      'under a rounded box',
      `${at(700, 'secret')} 68 695 m 130 695 l 134 695 134 713 130 713 c 68 713 l 64 713 64 695 68 695 c f`,
    ],
    ['under a picture', `${at(700, 'secret')} q 60 0 0 14 70 697 cm /Picture Do Q`],
    ['under a broad stroke with round caps', `${at(700, 'secret')} q 14 w 1 J 76 703 m 85 704 90 702 97 703 c S Q`],
    ['under a scribble', `${at(700, 'secret')} q 4 w 68 701 m 110 701 l 110 704 l 68 704 l 68 707 l 110 707 l S Q`],
    ['under two strips', `${at(700, 'secret')} 70 697 60 6 re f 70 703 60 6 re f`],
    ['under a tilted box', `${at(700, 'secret')} 68 695 m 130 697 l 129 713 l 67 711 l f`],
    ['black on black', `${over()} ${at(700, 'secret')}`],
    ['white on the paper', `q 1 g ${at(700, 'secret')} Q`],
    [
      'white on a white box over a picture',
      `q 595 0 0 842 0 0 cm /Picture Do Q ${over('1 g')} q 1 g ${at(700, 'secret')} Q`,
    ],
    ['of one point', 'BT /F0 1 Tf 72 700 Td (secret) Tj ET'],
    [
      'in the text layer of a scan, under a box',
      `q 595 0 0 400 0 442 cm /Picture Do Q q 3 Tr ${at(700, 'secret')} Q ${over()}`,
    ],
  ])('text %s is hidden', async (_, content) => {
    expect(await seenIn(`${content} ${over('0.9 g', 100)} ${at(100, 'plain')}`)).toEqual(['plain']);
  });

  test.each([
    ['under a translucent box', `${at(700, 'word')} ${over('/Half gs')}`],
    ['under a highlight', `${at(700, 'word')} ${over('/Multiply gs 1 1 0 rg')}`],
    ['under a box in a translucent group', `${at(700, 'word')} /Half gs /Group Do`],
    ['under a highlighter pen', `${at(700, 'word')} /Multiply gs 14 w 60 703 m 130 703 l S`],
    ['inside a broad border', `${at(700, 'word')} 8 w 60 690 90 30 re S`],
    ['before a bar that is drawn as a stroke', `${at(700, 'word')} 20 w 95 703 m 200 703 l S`],
    ['in the bend of a filled outline', `${at(700, 'word')} 60 690 m 130 690 l 130 696 l 68 697 l 66 720 l 60 720 l f`],
    ['inside a filled frame', `${at(700, 'word')} 60 690 90 30 re 62 692 86 26 re f*`],
    ['under a box that is clipped to a triangle', `${at(700, 'word')} 60 690 m 600 690 l 600 712 l W n ${over()}`],
    ['under a transparent picture', `${at(700, 'word')} 60 0 0 14 70 697 cm /Clear Do`],
    ['under the scan that shows it', `${at(700, 'word')} 595 0 0 842 0 0 cm /Picture Do`],
    ['drawn again over its cover', `${at(700, 'word')} ${over('1 g')} ${at(700, 'word')}`],
    ['white on a dark box', `${over()} 1 g ${at(700, 'word')}`],
    ['white on a picture', `q 60 0 0 14 70 697 cm /Picture Do Q 1 g ${at(700, 'word')}`],
    ['white on a shading', `/Blue sh 1 g ${at(700, 'word')}`],
    ['white on a gradient fill', `${over('/Pattern cs /Fade scn')} 1 g ${at(700, 'word')}`],
    ['filled with a gradient', `/Pattern cs /Fade scn ${at(700, 'word')}`],
    ['black on a white box on a black one', `${over()} ${over('1 g')} ${at(700, 'word')}`],
  ])('text %s is read', async (_, content) => {
    expect(await seenIn(content)).toEqual(['word']);
  });

  test('a box hides only the characters under it, and not what is typed over it', async () => {
    const start = 72 + measure('IBAN');
    const content = `${at(700, 'IBAN4711')} 1 g ${start} 697 40 14 re f 0 g ${at(700, '9', start + 5)}`;
    expect(await seenIn(content)).toEqual(['IBAN', '9']);
  });

  test('a filled square or a black highlight that is added as an annotation hides text', async () => {
    const annots = `<< /Subtype /Square /IC [0] /Rect [70 697 130 711] >> << /Subtype /Highlight /C [0 0 0] /Rect [70 597 130 611] >>
      << /Subtype /Highlight /C [1 1 0] /Rect [70 497 130 511] >>`;
    expect(await seenIn(`${at(700, 'one')} ${at(600, 'two')} ${at(500, 'three')}`, { annots })).toEqual(['three']);
  });

  test('a pen annotation hides text, unless it is a highlighter', async () => {
    const pen = (y, more) =>
      `<< /Subtype /Ink /C [0] /BS << /W 14 >> /InkList [[68 ${y} 120 ${y}]] /Rect [60 ${y - 9} 130 ${y + 9}] ${more} >>`;
    const annots = pen(703, '') + pen(603, '/CA 0.4') + pen(503, '/BM /Multiply');
    expect(await seenIn(`${at(700, 'one')} ${at(600, 'two')} ${at(500, 'three')}`, { annots })).toEqual([
      'two',
      'three',
    ]);
  });

  test('a rule strikes the glyphs that it runs through, but an underline or a grid line does not', async () => {
    const texts = ['500300', 'underlined', 'label', 'marked'].map((text, k) => ({ text, x: 72, y: 100 + 50 * k }));
    const rules = [
      [72, 97, 72 + measure('500'), 97],
      [72, 151, 72 + measure('underlined'), 151],
      [40, 197, 300, 197],
    ];
    const words = await draw({ texts, rules, annots: '<< /Subtype /StrikeOut /Rect [70 589 120 601] >>' });
    expect(textsWith(words, WordFlag.struck)).toEqual(['500', 'marked']);
    expect(textsWith(words, WordFlag.struck, false)).toEqual(['300', 'underlined', 'label']);
  });

  test('a StrikeOut annotation over the whole page strikes nothing', async () => {
    const annots = '<< /Subtype /StrikeOut /QuadPoints [] /Rect [-32768 -32768 32768 32768] >>';
    const words = await draw({ texts: [{ text: 'Fares', x: 72, y: 100 }], annots });
    expect(textsWith(words, WordFlag.struck, false)).toEqual(['Fares']);
  });

  test('drawn tick boxes stand before their labels, but the keys of a legend do not', async () => {
    const content = `0.5 w 72 699 8 8 re S ${at(700, 'Yes', 84)} 122 699 8 8 re S 122 699 m 130 707 l 122 707 m 130 699 l S ${at(700, 'No', 134)}
      172 699 9 9 re S ${at(700, 'X', 173)} ${at(700, 'Later', 186)}
      72 599 8 8 re S ${at(600, 'Wheat', 84)} 72 587 8 8 re B ${at(588, 'Rye', 84)}`;
    expect(await seenIn(content)).toEqual(['☐', 'Yes', '☒', 'No', '☒', 'Later', 'Wheat', 'Rye']);
  });

  test('rings are radio buttons only where one is chosen and another is not', async () => {
    const circle = (x, r, paint) =>
      `q ${r} 0 0 ${r} ${x} 703 cm 0.1 w 1 0 m 1 .55 .55 1 0 1 c -.55 1 -1 .55 -1 0 c -1 -.55 -.55 -1 0 -1 c .55 -1 1 -.55 1 0 c ${paint} Q`;
    const rings = `${circle(76, 4.5, 'S')} ${at(700, 'Yes', 84)} ${circle(126, 4.5, 'S')} ${at(700, 'No', 134)}`;
    expect(await seenIn(rings)).toEqual(['Yes', 'No']);
    expect(await seenIn(`${rings} ${circle(126, 2.5, 'f')}`)).toEqual(['☐', 'Yes', '☒', 'No']);
  });

  test('an empty rule in a line is a blank, but one that is written on or is a border is not', async () => {
    const content = `0.5 w ${at(700, 'Name:')} 104 699 m 200 699 l S ${at(650, 'Date:')} 100 649 m 200 649 l S ${at(651, 'today', 110)}
      ${at(600, 'Cell')} 92 598 60 14 re S`;
    expect(await seenIn(content)).toEqual(['Name:', '____', 'Date:', 'today', 'Cell']);
  });

  test('a field reads as it is shown, after its label', async () => {
    const field = (y, entries) =>
      `<< /Subtype /Widget /FT /Tx /T (f${y}) /Rect [120 ${y - 6} 220 ${y + 14}] ${entries} >>`;
    const annots = [
      field(700, '/V (0.075) /AP << /N 3 0 R >>'),
      field(650, '/V (stored) /AP << /N 4 0 R >>'),
      field(600, '/FT /Sig /AP << /N 5 0 R >>'),
      field(550, `/V (42) /Ff ${1 << 24} /AP << /N 6 0 R >>`),
    ].join(' ');
    const objects = [
      showing('7.50%'),
      appearance(''),
      showing('Signed'),
      appearance('BT /F 10 Tf 2 6 Td (4) Tj 20 0 Td (2) Tj ET'),
    ];
    const content = ['Rate', 'Name', 'By', 'Code'].map((label, k) => at(700 - 50 * k, label)).join(' ');
    const words = await draw({ content, annots }, { objects });
    expect(words.map((word) => word.text)).toEqual(['Rate', '7.50%', 'Name', 'stored', 'By', 'Signed', 'Code', '42']);
    expect(textsWith(words, WordFlag.field)).toHaveLength(4);
  });

  test('a stale appearance gives way to the value when the form asks for new ones', async () => {
    const annots = '<< /Subtype /Widget /FT /Tx /T (a) /V (new) /Rect [72 700 172 720] /AP << /N 3 0 R >> >>';
    const words = await draw(
      { annots },
      { objects: [showing('old')], catalog: '/AcroForm << /NeedAppearances true /Fields [] >>' },
    );
    expect(words.map((word) => word.text)).toEqual(['new']);
  });

  test('a typed note is read from its appearance, unless its layer is off', async () => {
    const note = (y, entries) => `<< /Subtype /FreeText /Rect [72 ${y} 172 ${y + 20}] /AP << /N 3 0 R >> ${entries} >>`;
    const options = {
      objects: [showing('Noted'), '<< /Type /OCG /Name (Answers) >>'],
      catalog: '/OCProperties << /OCGs [4 0 R] /D << /OFF [4 0 R] >> >>',
    };
    expect(await draw({ annots: note(700, '') + note(600, '/OC 4 0 R') }, options)).toMatchObject([
      { text: 'Noted', x0: 74 },
    ]);
  });

  test('a picture keeps its id, and a tagged figure its alternative text', async () => {
    const content =
      '/Figure << /MCID 0 >> BDC q 50 0 0 40 100 700 cm /Picture Do Q EMC q 50 0 0 40 300 700 cm /Picture Do Q';
    const tagged = (pageRef) =>
      buildPdf([{ content, entries: '/StructParents 0' }], {
        catalog: '/StructTreeRoot 3 0 R /MarkInfo << /Marked true >>',
        objects: [
          '<< /Type /StructTreeRoot /K [4 0 R] /ParentTree << /Nums [0 [4 0 R]] >> >>',
          `<< /S /Figure /P 3 0 R /K 0 /Alt (A quay) /Pg ${pageRef} >>`,
        ],
      });
    const { page } = await readAll(tagged(/Kids \[(.*?)\]/.exec(tagged('null'))[1]), { engine });
    expect(page.content.altTexts).toEqual([{ x0: 100, y0: 102, x1: 150, y1: 142, text: 'A quay' }]);
    expect(page.content.images.map((image) => image.id)).toEqual(['2x2:12', '2x2:12']);
  });
});
