import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { convert, extract, render } from '../../src/index.js';
import { deltasOf, segmentsOf } from '../../src/read/ofd/values.js';
import { openFile } from '../../src/read/open.js';
import { ofd, ofdPath, ofdText } from '../support/carriers.mjs';
import { expectToSurviveDamage } from '../support/damage.mjs';

const OFF = { ocr: 'off' };
const GRID = [...[50, 60, 70].map((y) => `M 20 ${y} L 160 ${y}`), ...[20, 60, 160].map((x) => `M ${x} 50 L ${x} 70`)];
const drawing = (content) =>
  `<ofd:CompositeGraphicUnits><ofd:CompositeGraphicUnit ID="5"><ofd:Content>${content}</ofd:Content></ofd:CompositeGraphicUnit></ofd:CompositeGraphicUnits>`;
const USE = '<ofd:CompositeObject Boundary="62 62 90 8" CTM="0.5 0 0 0.5 0 0" ResourceID="5"/>';
const FORM = ofd([ofdText('江畔图书馆', 62, 52, '', 'DeltaX="g 4 4"') + USE], {
  template: GRID.map((data) => ofdPath(data)).join('') + ofdText('名称', 22, 52) + ofdText('编号', 22, 62),
  resources: drawing(ofdText('No\\002012', 0, 0, 'CTM="2 0 0 2 0 0"', 'DeltaX="g 4 2"')),
  annotations: `<ofd:Annot Type="Highlight"><ofd:Remark>请核对</ofd:Remark><ofd:Appearance Boundary="62 52 20 5">${ofdPath('M 0 0 A 5 5 0 1 1 9 30')}</ofd:Appearance></ofd:Annot>`,
});

test("a template's rules and labels, and the page's values, make one table", async () => {
  const document = await convert(FORM, OFF);
  expect(document).toMatchObject({ metadata: { format: 'ofd', title: '通知' }, warnings: [] });
  const { rows } = document.blocks.find(({ type }) => type === 'table');
  expect(rows.map(({ cells }) => cells[0].text)).toEqual(['名称', '编号']);
  expect(await render(document)).toContain('请核对');
  const [{ fields }] = (await extract(FORM, OFF)).records;
  expect(fields).toMatchObject([
    { label: '名称', value: '江畔图书馆' },
    { label: '编号', value: 'No 12' },
  ]);
  expect(fields[0].source.box.x0).toBeCloseTo((60 * 72) / 25.4, 0);
});

test('text that is invisible, or under a box, is hidden', async () => {
  const cover = ofdPath(
    'M 18 78 L 90 78 L 90 88 L 18 88 C',
    'Fill="true" Stroke="false"',
    '<ofd:FillColor Value="#FF #FF #FF"/>',
  );
  const page =
    ofdText('照常开放', 20, 60) + ofdText('不可见', 20, 70, 'Visible="false"') + ofdText('被遮住', 20, 80) + cover;
  expect(await render(await convert(ofd([page]), OFF), 'text')).toBe('照常开放\n');
});

test('glyphs behind private-use codes are warned of', async () => {
  const glyphs = '<ofd:CGTransform CodePosition="0" CodeCount="4"><ofd:Glyphs>7 8 9 10</ofd:Glyphs></ofd:CGTransform>';
  const page = ofdText('\ue0ba\ue03e\ue55a\ue68c', 20, 60, '', 'DeltaX="g 3 4"').replace(
    '<ofd:TextCode',
    `${glyphs}$&`,
  );
  expect((await convert(ofd([page]), OFF)).warnings.map(({ code }) => code)).toContain('garbled-text');
});

test('a drawing that uses itself costs only its page', async () => {
  const { warnings, blocks } = await convert(
    ofd([USE, ofdText('第二页的文字', 20, 100)], { resources: drawing(USE) }),
    OFF,
  );
  expect(warnings).toMatchObject([{ code: 'damaged-page', page: 1 }]);
  expect(blocks).toHaveLength(1);
});

test('a page is drawn with its paths and pictures in place', async () => {
  const picture = Object.assign(new PNG({ width: 1, height: 2 }), {
    data: Buffer.from([255, 0, 0, 255, 0, 0, 255, 255]),
  });
  const page = `${ofdPath('M 0 0 L 20 0 L 20 20 L 0 20 C', 'Fill="true"', '<ofd:FillColor Value="0 255 0"/>')}
    <ofd:ImageObject Boundary="100 100 40 80" CTM="40 0 0 80 0 0" ResourceID="6"/>`;
  const resources =
    '<ofd:MultiMedias><ofd:MultiMedia ID="6"><ofd:MediaFile>a.png</ofd:MediaFile></ofd:MultiMedia></ofd:MultiMedias>';
  const bytes = ofd([page], { resources, files: { 'Doc_0/Res/a.png': PNG.sync.write(picture) } });
  const { width, data } = await (await openFile(bytes, 'a.ofd', { options: {}, warn() {} })).renderPage(1, 25.4 / 72);
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  expect([at(10, 10), at(120, 105), at(120, 175), at(50, 50)]).toEqual([
    [0, 255, 0],
    [255, 0, 0],
    [0, 0, 255],
    [255, 255, 255],
  ]);
});

test('repeated steps stop at the text, and an arc passes through its middle and ends at its end', () => {
  expect(deltasOf('1 g 9999999 2', 3)).toEqual([1, 2, 2]);
  const ends = segmentsOf('M 0 0 A 5 5 0 0 1 10 0').map((segment) =>
    segment.slice(-2).map((value) => Math.round(value) + 0),
  );
  expect(ends).toEqual([
    [0, 0],
    [5, -5],
    [10, 0],
  ]);
});

test('survives damage', () => expectToSurviveDamage(FORM, 'a.ofd', OFF));

test('seals and GIF pictures are warned of, on their pages', async () => {
  const resources =
    '<ofd:MultiMedias><ofd:MultiMedia ID="6"><ofd:MediaFile>a.gif</ofd:MediaFile></ofd:MultiMedia></ofd:MultiMedias>';
  const files = {
    'OFD.xml':
      '<OFD><DocBody><DocRoot>Doc_0/Document.xml</DocRoot><Signatures>Doc_0/Signs/All.xml</Signatures></DocBody></OFD>',
    'Doc_0/Signs/All.xml': '<Signatures><Signature BaseLoc="One.xml"/></Signatures>',
    'Doc_0/Signs/One.xml': '<Signature><SignedInfo><StampAnnot PageRef="101"/></SignedInfo></Signature>',
    'Doc_0/Res/a.gif': 'GIF89a',
  };
  const picture = '<ofd:ImageObject Boundary="100 100 9 9" CTM="9 0 0 9 0 0" ResourceID="6"/>';
  const pages = [ofdText('照常开放', 20, 60) + picture, ofdText('特此通知', 20, 60)];
  expect((await convert(ofd(pages, { resources, files }), OFF)).warnings).toMatchObject([
    { reason: 'picture-format-skipped', page: 1 },
    { reason: 'seal-skipped', page: 2 },
  ]);
});
