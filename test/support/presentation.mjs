// Builds pptx files. Boxes are [x, y, width, height] in points.
import { DRAWING, OFFICE, packageParts, relationships, zipOf } from './workbook.mjs';

const NAMESPACES = `xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="${DRAWING}" xmlns:r="${OFFICE}"`;

function place(box, offset = 'off', extent = 'ext') {
  const [x, y, cx, cy] = box.map((points) => points * 12700);
  return `<a:${offset} x="${x}" y="${y}"/><a:${extent} cx="${cx}" cy="${cy}"/>`;
}

export const paragraph = (text, properties = '') => `<a:p>${properties}<a:r><a:t>${text}</a:t></a:r></a:p>`;

/** `content` is paragraphs, or the text of one. */
export function shape(content, box, placeholder) {
  const paragraphs = content.startsWith('<') ? content : paragraph(content);
  const outline = box ? `<a:xfrm>${place(box)}</a:xfrm><a:prstGeom prst="rect"/>` : '';
  return `<p:sp><p:nvSpPr><p:cNvPr id="2" name=""/><p:cNvSpPr/><p:nvPr>${placeholder ? `<p:ph ${placeholder}/>` : ''}</p:nvPr></p:nvSpPr><p:spPr>${outline}</p:spPr><p:txBody><a:bodyPr/>${paragraphs}</p:txBody></p:sp>`;
}

export const group = (outer, inner, shapes) =>
  `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="3" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr><a:xfrm>${place(outer)}${place(inner, 'chOff', 'chExt')}</a:xfrm></p:grpSpPr>${shapes.join('')}</p:grpSp>`;

export const frame = (box, kind, content) =>
  `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="4" name=""/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>${place(box)}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/${kind}">${content}</a:graphicData></a:graphic></p:graphicFrame>`;

/** A cell is its text, or that and its attributes. */
function table(box, rows) {
  const cell = ([text, attributes = '']) =>
    `<a:tc ${attributes}><a:txBody><a:bodyPr/>${paragraph(text)}</a:txBody></a:tc>`;
  const body = rows.map((cells) => `<a:tr h="400000">${cells.map((one) => cell([one].flat())).join('')}</a:tr>`);
  return frame(
    box,
    'table',
    `<a:tbl><a:tblPr/><a:tblGrid>${'<a:gridCol w="2000000"/>'.repeat(rows[0].length)}</a:tblGrid>${body.join('')}</a:tbl>`,
  );
}

const page = (root, shapes, attributes = '', after = '') =>
  `<p:${root} ${NAMESPACES} ${attributes}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>${shapes.join('')}</p:spTree></p:cSld>${after}</p:${root}>`;

const PLACEHOLDERS = [
  shape('Title', [40, 20, 640, 60], 'type="title"'),
  shape('Text', [40, 100, 640, 200], 'type="body" idx="1"'),
];
const BULLETS = [1, 2]
  .map((level) => `<a:lvl${level}pPr marL="${level * 300000}"><a:buChar char="•"/></a:lvl${level}pPr>`)
  .join('');

/** A slide is `{ shapes, notes, hidden, links }`. The ids of its links begin at r1. */
export function pptxParts(slides) {
  const parts = {};
  // Named backward, so that only the list of slides gives their order.
  const names = slides.map((_, i) => `slide${slides.length - i}.xml`);
  slides.forEach(({ shapes, notes, hidden, links = [] }, i) => {
    const noted = notes ? [['notesSlide', `../notesSlides/${names[i]}`]] : [];
    parts[`ppt/slides/${names[i]}`] = page('sld', shapes, hidden ? 'show="0"' : '');
    parts[`ppt/slides/_rels/${names[i]}.rels`] = relationships([
      ['slideLayout', '../slideLayouts/layout.xml'],
      ...links,
      ...noted,
    ]);
    if (notes)
      parts[`ppt/notesSlides/${names[i]}`] = page('notes', [shape(notes, [40, 300, 400, 200], 'type="body" idx="1"')]);
  });
  const listed = slides.map((_, i) => `<p:sldId id="${256 + i}" r:id="r${i + 1}"/>`).join('');
  return {
    ...packageParts('ppt/presentation.xml', { 'ppt/presentation.xml': 'presentationml.presentation.main' }),
    'ppt/presentation.xml': `<p:presentation ${NAMESPACES}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="r0"/></p:sldMasterIdLst><p:sldIdLst>${listed}</p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships([
      ['slideMaster', 'slideMasters/master.xml'],
      ...names.map((name) => ['slide', `slides/${name}`]),
    ]),
    'ppt/slideMasters/master.xml': page(
      'sldMaster',
      PLACEHOLDERS,
      '',
      `<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="r0"/></p:sldLayoutIdLst><p:txStyles><p:bodyStyle>${BULLETS}</p:bodyStyle></p:txStyles>`,
    ),
    'ppt/slideMasters/_rels/master.xml.rels': relationships([['slideLayout', '../slideLayouts/layout.xml']]),
    'ppt/slideLayouts/layout.xml': page('sldLayout', PLACEHOLDERS, 'type="tx"'),
    'ppt/slideLayouts/_rels/layout.xml.rels': relationships([['slideMaster', '../slideMasters/master.xml']]),
    ...parts,
  };
}

export const pptx = (slides) => zipOf(pptxParts(slides));

/** The files test/fixtures/slides/talk.* are this presentation, saved by LibreOffice. */
export function talk() {
  const step = (text) =>
    paragraph(text, '<a:pPr marL="300000" indent="-300000"><a:buAutoNum type="arabicPeriod"/></a:pPr>');
  const points = paragraph('Green') + paragraph('龙井', '<a:pPr lvl="1"/>') + paragraph('Black');
  return pptx([
    {
      shapes: [shape(points, undefined, 'type="body" idx="1"'), shape('Kinds of tea', undefined, 'type="title"')],
      notes: 'Pass the cups round.',
    },
    {
      shapes: [
        table(
          [40, 300, 315, 95],
          [
            [
              ['Steeping', 'gridSpan="2"'],
              ['', 'hMerge="1"'],
            ],
            ['Green', '2 min'],
            ['Black', '4 min'],
          ],
        ),
        group(
          [40, 100, 600, 100],
          [0, 0, 300, 50],
          [shape('Serve hot', [200, 0, 100, 50]), shape(step('Boil') + step('Pour'), [0, 0, 100, 50])],
        ),
        shape('Brewing', undefined, 'type="title"'),
      ],
    },
    { shapes: [shape('Spare slide', undefined, 'type="title"')], hidden: true },
  ]);
}
