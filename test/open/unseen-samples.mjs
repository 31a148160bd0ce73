// Files with text that can and cannot be seen. test/fixtures/unseen/* are these, saved by LibreOffice in other formats.
import { pptx } from '../support/presentation.mjs';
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
