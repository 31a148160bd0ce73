import { describe, expect, test } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { read } from '../support/word.js';
import { relationships, xlsx, xlsxParts, zipOf } from '../support/workbook.mjs';

const gridOf = async (bytes) => {
  const { blocks, warnings } = await read(bytes, 'a.xlsx', { sheetLayout: 'grid' });
  return { blocks, warnings, texts: blocks[0].rows.map((row) => row.cells.map((cell) => cell.text)) };
};

test('an ISO date is the same day in either date system', async () => {
  const rows = [[{ xml: 't="d"><v>2024-03-05T00:00:00</v>', format: 14 }]];
  for (const from1904 of [false, true])
    expect((await gridOf(xlsx([{ rows }], { from1904 }))).texts).toEqual([['3/5/2024']]);
});

test('a whole number of 19 digits keeps them all', async () => {
  expect((await gridOf(xlsx([{ rows: [[{ xml: '><v>6222021234567890123</v>' }]] }]))).texts).toEqual([
    ['6222021234567890123'],
  ]);
});

test('the grid of a sheet keeps its own rows, columns and spans', async () => {
  const { blocks } = await gridOf(xlsx([{ rows: [['Title'], [], [null, null, 'Name', 'Mei']], merges: ['A1:D2'] }]));
  expect(blocks).toHaveLength(1);
  expect(blocks[0].rows).toMatchObject([
    { sheetRow: 1, cells: [{ column: 0, columnSpan: 4, rowSpan: 2 }] },
    { sheetRow: 3, cells: [{ column: 2 }, { column: 3 }] },
  ]);
});

describe('a conditional format', () => {
  function workbook(attributes, ...formulas) {
    const rule = `<cfRule dxfId="0" priority="1" ${attributes}>${formulas.map((one) => `<formula>${one}</formula>`).join('')}</cfRule>`;
    const rows = [
      ['rate', 0.5],
      ['count', 3],
    ];
    const parts = xlsxParts([{ rows, after: `<conditionalFormatting sqref="B1:B2">${rule}</conditionalFormatting>` }]);
    parts['xl/styles.xml'] = parts['xl/styles.xml'].replace(
      '</styleSheet>',
      '<dxfs><dxf><numFmt numFmtId="9" formatCode="0%"/></dxf></dxfs>$&',
    );
    return zipOf(parts);
  }

  test.each([
    ['type="cellIs" operator="lessThan"', ['1']],
    ['type="cellIs" operator="notBetween"', ['2', '$B$2']],
    ['type="expression"', ['$A1="Rate"']],
  ])('with %s %s changes only the cells for which it holds', async (attributes, formulas) => {
    expect((await gridOf(workbook(attributes, ...formulas))).texts).toEqual([
      ['rate', '50%'],
      ['count', '3'],
    ]);
  });

  test('that cannot be evaluated gets a warning', async () => {
    const { texts, warnings } = await gridOf(workbook('type="expression"', 'MOD(B1,1)'));
    expect(texts[0]).toEqual(['rate', '0.5']);
    expect(warnings).toMatchObject([{ reason: 'conditional-format-skipped' }]);
  });
});

test("a picture in a cell, Excel's or WPS's, is a figure and no text", async () => {
  const rows = [
    ['Rake', { xml: 't="e" vm="1"><v>#VALUE!</v>' }],
    ['Hoe', { xml: 't="str"><v>=DISPIMG("ID_7",1)</v>' }],
  ];
  const links = relationships([['image', '/xl/media/a.png']]);
  const bytes = zipOf({
    ...xlsxParts([{ rows }]),
    'xl/media/a.png': 'picture',
    'xl/metadata.xml':
      '<metadata><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata><valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>',
    'xl/richData/rdrichvalue.xml': '<rvData><rv s="0"><v>0</v><v>A rake</v></rv></rvData>',
    'xl/richData/rdrichvaluestructure.xml':
      '<rvStructures><s t="_localImage"><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></rvStructures>',
    'xl/richData/richValueRel.xml': '<richValueRels><rel r:id="r0"/></richValueRels>',
    'xl/richData/_rels/richValueRel.xml.rels': links,
    'xl/cellimages.xml': '<cellImages><pic><cNvPr name="ID_7" descr="A hoe"/><blip r:embed="r0"/></pic></cellImages>',
    'xl/_rels/cellimages.xml.rels': links,
  });
  const { blocks } = await convert(bytes, { images: true });
  expect(JSON.stringify(blocks)).not.toMatch(/VALUE|DISPIMG/);
  expect(blocks.filter(({ type }) => type === 'figure')).toMatchObject([
    { description: 'A rake', sources: [{ cell: 'B1' }], image: { mediaType: 'image/png' } },
    { description: 'A hoe', sources: [{ cell: 'B2' }], image: { mediaType: 'image/png' } },
  ]);
});
