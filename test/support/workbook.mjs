// Builds xlsx files from rows of values, for tests and benchmarks.
import { strToU8, zipSync } from 'fflate';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
export const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006/main';

export const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export const zipOf = (parts, level = 6) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]),
    ),
    { level, mtime: '2024-01-01' },
  );

/** Each of `links` is a type and a target. Their ids are r0, r1 and so on. */
export function relationships(links) {
  const each = links.map(([type, target], i) => {
    const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
    return `<Relationship Id="r${i}" Type="${OFFICE}/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** The parts that make a zip a package. `types` gives the end of each part's content type. */
export function packageParts(main, types) {
  const overrides = Object.entries(types).map(
    ([part, type]) =>
      `<Override PartName="/${part}" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`,
  );
  return {
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', main]]),
  };
}

const indexIn = (map, key) => map.get(key) ?? map.set(key, map.size).get(key);
const letters = (column) =>
  (column < 26 ? '' : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

function stylesPart(looks) {
  const each = (name, write, first = '') => `<${name}>${first}${looks.map(write).join('')}</${name}>`;
  const line = (side, isOn) => (isOn ? `<${side} style="thin"/>` : `<${side}/>`);
  const sides = ({ border, underlined }) =>
    ['left', 'right', 'top', 'bottom'].map((side) => line(side, border || (underlined && side === 'bottom')));
  const unfilled = '<fill><patternFill patternType="none"/></fill>';
  return `<styleSheet xmlns="${MAIN}">${[
    each('numFmts', ({ format }, i) =>
      typeof format === 'string' ? `<numFmt numFmtId="${164 + i}" formatCode="${escaped(format)}"/>` : '',
    ),
    each(
      'fonts',
      ({ bold, size = 11, font }) =>
        `<font>${bold ? '<b/>' : ''}<sz val="${size}"/>${font ? `<name val="${font}"/>` : ''}</font>`,
    ),
    each(
      'fills',
      ({ fill }) =>
        fill ? `<fill><patternFill patternType="solid"><fgColor rgb="FF${fill}"/></patternFill></fill>` : unfilled,
      unfilled + unfilled,
    ),
    each('borders', (look) => `<border>${sides(look).join('')}</border>`),
    each(
      'cellXfs',
      ({ format = 0, align = 'general' }, i) =>
        `<xf numFmtId="${typeof format === 'string' ? 164 + i : format}" fontId="${i}" fillId="${i + 2}" borderId="${i}"><alignment horizontal="${align}"/></xf>`,
    ),
  ].join('')}</styleSheet>`;
}

function cellXml(given, address, { strings, looks }) {
  if (given === null || given === undefined) return '';
  const { value, xml, ...look } = typeof given === 'object' ? given : { value: given };
  const start = `<c r="${address}" s="${indexIn(looks, JSON.stringify(look))}"`;
  if (xml) return `${start} ${xml}</c>`;
  if (typeof value === 'string') return `${start} t="s"><v>${indexIn(strings, value)}</v></c>`;
  return value === undefined
    ? `${start}/>`
    : `${start}${typeof value === 'boolean' ? ' t="b"' : ''}><v>${Number(value)}</v></c>`;
}

function sheetPart({ rows, merges = [], rowAttributes = {}, before = '', after = '' }, tables) {
  const data = rows.map((cells, i) => {
    const each = cells.map((cell, column) => cellXml(cell, `${letters(column)}${i + 1}`, tables));
    return `<row r="${i + 1}" ${rowAttributes[i + 1] ?? ''}>${each.join('')}</row>`;
  });
  const merged = merges.length
    ? `<mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`
    : '';
  return `<worksheet xmlns="${MAIN}" xmlns:r="${OFFICE}">${before}<sheetData>${data.join('')}</sheetData>${merged}${after}</worksheet>`;
}

/**
 * A sheet is `{ name, rows, hidden, merges, rowAttributes, before, after }`; the last two are XML around its cells.
 * A cell is a value, or `{ value, format, bold, size, font, fill, align, border, underlined }`, or `{ xml }`.
 */
export function xlsxParts(sheets, { from1904 = false } = {}) {
  const tables = { strings: new Map(), looks: new Map([['{}', 0]]) };
  const names = sheets.map((_, i) => `worksheets/sheet${i + 1}.xml`);
  const listed = sheets.map(
    ({ name, hidden }, i) =>
      `<sheet name="${name ?? `Sheet${i + 1}`}" sheetId="${i + 1}" state="${hidden ? 'hidden' : 'visible'}" r:id="r${i}"/>`,
  );
  return {
    ...packageParts('xl/workbook.xml', {
      'xl/workbook.xml': 'spreadsheetml.sheet.main',
      'xl/styles.xml': 'spreadsheetml.styles',
      'xl/sharedStrings.xml': 'spreadsheetml.sharedStrings',
      ...Object.fromEntries(names.map((name) => [`xl/${name}`, 'spreadsheetml.worksheet'])),
    }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}"><workbookPr date1904="${from1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((name) => ['worksheet', name]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
    ...Object.fromEntries(sheets.map((sheet, i) => [`xl/${names[i]}`, sheetPart(sheet, tables)])),
    'xl/styles.xml': stylesPart([...tables.looks.keys()].map((look) => JSON.parse(look))),
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${[...tables.strings.keys()].map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
  };
}

export const xlsx = (sheets, options) => zipOf(xlsxParts(sheets, options));

/** A form with one of everything. The files test/fixtures/sheet/form.* are this workbook, saved by LibreOffice. */
export function formWorkbook() {
  const boxed = (value, more) => ({ value, border: true, ...more });
  const head = (value) => boxed(value, { bold: true, fill: 'FFFF00' });
  const rows = [
    [{ value: '茶叶 Tea order', bold: true, size: 16, align: 'center' }],
    [head('Item'), head('Price'), head('Due'), head('Cost')],
    [boxed('龙井'), boxed(7.7, { format: '0.00' }), boxed(45356, { format: 'yyyy"年"m"月"d"日"' }), boxed(5)],
    [boxed('Withdrawn'), boxed(1), boxed(2), boxed(3)],
    [boxed('Assam'), boxed(0.12, { format: '0%' }), boxed(), boxed(6)],
    [boxed('Squashed'), boxed(1), boxed(2), boxed(3)],
    [],
    ['Signed by', { underlined: true }],
  ];
  const order = {
    name: 'Order',
    rows,
    merges: ['A1:C1'],
    rowAttributes: { 4: 'hidden="1"', 6: 'ht="1" customHeight="1"' },
    before: '<cols><col min="4" max="4" width="9" hidden="1"/></cols>',
    after: '<headerFooter><oddHeader>&amp;C&amp;BTea &amp;&amp; Co</oddHeader></headerFooter><drawing r:id="r0"/>',
  };
  const corner = (name, row) =>
    `<${name}><col>0</col><colOff>0</colOff><row>${row}</row><rowOff>0</rowOff></${name}>`.replace(
      '<to><col>0',
      '<to><col>2',
    );
  return zipOf({
    ...xlsxParts([order, { name: 'Old', hidden: true, rows: [['Last year']] }]),
    'xl/worksheets/_rels/sheet1.xml.rels': relationships([
      ['drawing', '../drawing.xml'],
      ['comments', '../comments.xml'],
    ]),
    'xl/drawing.xml': `<wsDr xmlns="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing" xmlns:a="${DRAWING}"><twoCellAnchor>${corner('from', 10)}${corner('to', 13)}<sp><nvSpPr><cNvPr id="2" name="Box"/><cNvSpPr txBox="1"/></nvSpPr><spPr><a:prstGeom prst="rect"/></spPr><txBody><a:bodyPr/><a:p><a:r><a:t>Keep dry</a:t></a:r></a:p></txBody></sp><clientData/></twoCellAnchor></wsDr>`,
    'xl/comments.xml': `<comments xmlns="${MAIN}"><authors><author/></authors><commentList><comment ref="A5" authorId="0"><text><t>Second flush</t></text></comment></commentList></comments>`,
  });
}
