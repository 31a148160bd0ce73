// Files with text that can and cannot be seen. test/fixtures/unseen/* are these, saved by LibreOffice in other formats
// (correction.doc by way of RTF, since LibreOffice otherwise parts a box from its text).
import { pptx, pptxParts, shape } from '../support/presentation.mjs';
import { cell, docx, p, run, table } from '../support/word.js';
import { xlsxParts, zipOf } from '../support/workbook.mjs';

const WHITE = '<w:color w:val="FFFFFF"/>';
const NAVY = '<w:shd w:val="clear" w:color="auto" w:fill="000080"/>';

export function letter() {
  const notes = ['First', 'Second', 'Third'].map((text, i) => `<w:footnote w:id="${i + 2}">${p(text)}</w:footnote>`);
  const reference = (id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;
  const dagger =
    '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:customMarkFollows="1" w:id="3"/><w:t>†</w:t></w:r>';
  const body = [
    p(run('Plain') + run(' white', WHITE) + run(' tiny', '<w:sz w:val="2"/>')),
    p(run('Named') + run(' blacked', '<w:color w:val="000000"/><w:highlight w:val="black"/>')),
    p(run('On a shaded paragraph.', WHITE), NAVY),
    p(run('On shaded letters.', WHITE + NAVY)),
    table(2, [cell(p(run('On a dark cell', WHITE)), NAVY), cell(p(run('Clear') + run(' white', WHITE)))]),
    p(
      `${run('Signed:')}<w:r><w:tab/></w:r>`,
      '<w:tabs><w:tab w:val="left" w:leader="underscore" w:pos="5000"/></w:tabs>',
    ),
    p(run('Notes') + reference(2) + run(' and') + dagger + run(' and') + reference(4)),
    '<w:sectPr><w:footnotePr><w:numStart w:val="7"/></w:footnotePr></w:sectPr>',
  ];
  return docx(body.join(''), { footnotes: notes.join('') });
}

/** Sizes stand for the fonts that the builder of workbooks cannot describe. */
export function stockList() {
  const [white, struck] = [12, 13];
  const parts = xlsxParts([
    {
      rows: [
        ['Item', { value: 'Count', size: white, fill: '000080' }],
        ['Rakes', { value: 4, size: white }],
        [{ value: 'Hoes', size: struck }, 5],
        ['Forks', { value: 6, size: 1 }],
        ['Spades', { value: 7, size: white }],
      ],
      after:
        '<conditionalFormatting sqref="B5"><cfRule type="cellIs" dxfId="0" priority="1" operator="greaterThan"><formula>0</formula></cfRule></conditionalFormatting>',
    },
  ]);
  parts['xl/styles.xml'] = parts['xl/styles.xml']
    .replaceAll(`<sz val="${white}"/>`, '$&<color rgb="FFFFFFFF"/>')
    .replaceAll(`<sz val="${struck}"/>`, '<strike/>$&')
    .replace(
      '</styleSheet>',
      '<dxfs><dxf><fill><patternFill><bgColor rgb="FF000080"/></patternFill></fill></dxf></dxfs>$&',
    );
  return zipOf(parts);
}

export function poster() {
  const solid = (color) => `<a:solidFill><a:srgbClr val="${color}"/></a:solidFill>`;
  const box = (top, text, fill = '<a:noFill/>', color = 'FFFFFF') =>
    `<p:sp><p:nvSpPr><p:cNvPr id="${top}" name=""/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="500000" y="${top * 12700}"/><a:ext cx="4000000" cy="500000"/></a:xfrm><a:prstGeom prst="rect"/>${fill}</p:spPr><p:txBody><a:bodyPr/><a:p><a:r><a:rPr>${solid(color)}</a:rPr><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const shapes = [
    box(20, 'Black', undefined, '000000'),
    box(120, 'White on white'),
    box(220, 'On its own fill', solid('000080')),
    box(320, '', solid('000080')),
    box(321, 'Over a banner'),
  ];
  return pptx([{ shapes }]);
}

/** A form with a corrected text box, a box that nothing covers, and a bar over running text. */
export function correction() {
  const emus = (points) => points * 12700;
  const floating = (order, [x, y, width, height], text) => {
    const size = `cx="${emus(width)}" cy="${emus(height)}"`;
    return `<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
      xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><mc:Choice Requires="wps"><w:drawing>
      <wp:anchor xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" behindDoc="0" relativeHeight="${order}" allowOverlap="1">
      <wp:positionH relativeFrom="column"><wp:posOffset>${emus(x)}</wp:posOffset></wp:positionH>
      <wp:positionV relativeFrom="paragraph"><wp:posOffset>${emus(y)}</wp:posOffset></wp:positionV>
      <wp:extent ${size}/><wp:wrapNone/><wp:docPr id="${order}" name="Shape ${order}"/>
      <a:graphic xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
      <a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp><wps:cNvSpPr/>
      <wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"/><a:solidFill><a:srgbClr val="EEEECC"/></a:solidFill></wps:spPr>
      ${text ? `<wps:txbx><w:txbxContent>${p(text)}</w:txbxContent></wps:txbx>` : ''}<wps:bodyPr/>
      </wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice></mc:AlternateContent></w:r>`;
  };
  const boxes = floating(3, [0, 0, 120, 40], 'Due: 300') + floating(2, [10, 5, 100, 30], 'Due: 9,999');
  return docx(
    p(boxes + floating(4, [200, 0, 100, 30], 'Paid')) +
      p('').repeat(4) +
      p(run('Payee: Ann Lee') + floating(5, [35, 0, 60, 14])),
  );
}

/** A slide whose master makes its points white, with a text box under a rectangle. */
export function whitePoints() {
  const cover = '<a:prstGeom prst="rect"/><a:solidFill><a:srgbClr val="000000"/></a:solidFill>';
  const shapes = [
    shape('Title', [40, 20, 600, 60], 'type="title"'),
    shape('Point', [40, 100, 600, 100], 'type="body" idx="1"'),
    shape('Covered', [50, 310, 200, 40]),
    shape('<a:p/>', [40, 300, 300, 80]).replace(/(?:<a:prstGeom.*?)?<\/p:spPr>/, `${cover}</p:spPr>`),
  ];
  const parts = pptxParts([{ shapes }]);
  const master = 'ppt/slideMasters/master.xml';
  const white = '<a:defRPr><a:solidFill><a:srgbClr val="FFFFFF"/></a:solidFill></a:defRPr>';
  parts[master] = parts[master].replace(/(<p:bodyStyle>.*?)<\/a:lvl1pPr>/s, `$1${white}</a:lvl1pPr>`);
  return zipOf(parts);
}
