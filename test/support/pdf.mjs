// Builds small PDFs for tests. Coordinates are points from the top left; a text's y is its baseline.
//
//   buildPdf([{ texts: [{ text: 'Title', x: 72, y: 90, size: 18, bold: true }], rules: [[72, 100, 300, 100]] }])
//
// A page: { width, height, rotate, texts, rules, fills, images, links }, and for what these cannot say,
// `content` (operators, in PDF coordinates), `resources`, `fonts`, `xobjects`, `annots` and `entries` (PDF source).
import { deflateSync } from 'node:zlib';
import { StandardFontEmbedder } from 'pdf-lib';

const DEFAULT_SIZE = 10;
const FACES = ['Helvetica', 'Courier'].flatMap((family) =>
  ['', '-Bold', '-Oblique', '-BoldOblique'].map((style) => family + style),
);
const metrics = FACES.map((name) => StandardFontEmbedder.for(name));

const faceIndex = ({ bold, italic, mono }) => (mono ? 4 : 0) + (italic ? 2 : 0) + (bold ? 1 : 0);
const isLatin = (character) => metrics[0].encoding.canEncodeUnicodeCodePoint(character.codePointAt(0));
const hex16 = (text) => Buffer.from(text, 'utf16le').swap16().toString('hex');
const rgb = (color) => [16, 8, 0].map((shift) => (((color >> shift) & 255) / 255).toFixed(4)).join(' ');

/** A text string in PDF source. */
export const pdfString = (text) => `<feff${hex16(text)}>`;

/** The width of a text as `buildPdf` draws it. Characters outside Windows-1252 are one size wide. */
export function measure(text, style = {}) {
  const size = style.size ?? DEFAULT_SIZE;
  const widthOf = (character) =>
    isLatin(character) ? metrics[faceIndex(style)].widthOfTextAtSize(character, size) : size;
  return [...text].reduce((sum, character) => sum + widthOf(character), 0);
}

/** A stream object. */
export function stream(data, entries = '', { compress = false } = {}) {
  const plain = Buffer.from(data, 'latin1');
  const body = compress ? deflateSync(plain) : plain;
  return `<< /Length ${body.length} ${compress ? '/Filter /FlateDecode' : ''} ${entries} >>\nstream\n${body.toString('latin1')}\nendstream`;
}

/** A whole file from the source of objects 1, 2, 3…, of which the first is the catalog. */
export function assemblePdf(objects, trailer = '') {
  let file = '%PDF-1.7\n%\xe2\xe3\xcf\xd3\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, 'latin1');
}

/** A ToUnicode stream that maps the two-byte codes 1, 2, 3… to `texts`. */
export function toUnicode(texts) {
  const entries = texts.map(
    (text, i) => `1 beginbfchar <${(i + 1).toString(16).padStart(4, '0')}> <${hex16(text)}> endbfchar`,
  );
  return stream(`begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n${entries.join('\n')}\nendcmap`);
}

/** A composite font that is not embedded, with every glyph one size wide. */
export function compositeFont(name, toUnicodeRef, encoding = 'Identity-H') {
  const descriptor = `<< /Type /FontDescriptor /FontName /${name} /Flags 4 /FontBBox [0 -200 1000 800] /Ascent 800 /Descent -200 >>`;
  const system = '<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>';
  const glyphs = `<< /Type /Font /Subtype /CIDFontType2 /BaseFont /${name} /CIDSystemInfo ${system} /DW 1000 /FontDescriptor ${descriptor} >>`;
  return `<< /Type /Font /Subtype /Type0 /BaseFont /${name} /Encoding /${encoding} /DescendantFonts [${glyphs}] /ToUnicode ${toUnicodeRef} >>`;
}

/** A text: { text, x, y, size, bold, italic, mono, color, angle (degrees clockwise), invisible }. */
function drawText(item, height, wideCodes) {
  const { text, x, y, size = DEFAULT_SIZE, color = 0, angle = 0 } = item;
  const runs = [];
  for (const character of text) {
    const latin = isLatin(character);
    if (!latin && !wideCodes.has(character)) wideCodes.set(character, wideCodes.size + 1);
    const font = latin ? `F${faceIndex(item)}` : `C${item.bold ? 1 : 0}`;
    const code = latin
      ? metrics[0].encoding.encodeUnicodeCodePoint(character.codePointAt(0)).code
      : wideCodes.get(character);
    if (runs.at(-1)?.font !== font) runs.push({ font, hex: '' });
    runs.at(-1).hex += code.toString(16).padStart(latin ? 2 : 4, '0');
  }
  const [cos, sin] = [Math.cos, Math.sin].map((of) => Number(of((angle * Math.PI) / 180).toFixed(5)));
  const shown = runs.map(({ font, hex }) => `/${font} ${size} Tf <${hex}> Tj`).join(' ');
  return `BT ${rgb(color)} rg ${item.invisible ? 3 : 0} Tr ${cos} ${-sin} ${sin} ${cos} ${x} ${height - y} Tm ${shown} ET`;
}

/** Rules are [x0, y0, x1, y1, thickness], fills [x0, y0, x1, y1, 0xRRGGBB], and images [x0, y0, x1, y1]. */
function drawPage({ texts = [], rules = [], fills = [], images = [], content = '' }, height, wideCodes) {
  return [
    'q',
    ...fills.map(
      ([x0, y0, x1, y1, color = 0xdddddd]) => `${rgb(color)} rg ${x0} ${height - y1} ${x1 - x0} ${y1 - y0} re f`,
    ),
    ...images.map(([x0, y0, x1, y1]) => `q ${x1 - x0} 0 0 ${y1 - y0} ${x0} ${height - y1} cm /Picture Do Q`),
    ...rules.map(([x0, y0, x1, y1, width = 0.5]) => `${width} w ${x0} ${height - y0} m ${x1} ${height - y1} l S`),
    ...texts.map((text) => drawText(text, height, wideCodes)),
    'Q',
    content,
  ].join('\n');
}

/** Entries are { title, page, level }, in order. */
function addOutline(entries, pageRefs, objects) {
  const root = { id: objects.push(''), level: 0, children: [] };
  const open = [root];
  for (const { title, page, level = 1 } of entries) {
    while (open.at(-1).level >= level) open.pop();
    const node = {
      id: objects.push(''),
      level,
      children: [],
      source: `/Title ${pdfString(title)} /Dest [${pageRefs[page - 1]} /Fit]`,
    };
    open.at(-1).children.push(node);
    open.push(node);
  }
  const write = ({ id, source = '', children }, links) => {
    const ends = children.length ? `/First ${children[0].id} 0 R /Last ${children.at(-1).id} 0 R` : '';
    objects[id - 1] = `<< ${source} ${links} ${ends} >>`;
    for (const [i, child] of children.entries())
      write(child, `/Parent ${id} 0 R ${children[i + 1] ? `/Next ${children[i + 1].id} 0 R` : ''}`);
  };
  write(root, '');
  return `/Outlines ${root.id} 0 R`;
}

/** Options: { title, author, outline, compress, catalog (PDF source), objects (PDF source, numbered from 3) }. */
export function buildPdf(pages, { title, author, outline, compress, catalog = '', objects: extra = [] } = {}) {
  const objects = ['', '', ...extra];
  const add = (source) => `${objects.push(source)} 0 R`;
  const wideCodes = new Map();
  const mapId = objects.push('');
  const fonts = [
    ...FACES.map(
      (name, i) => `/F${i} ${add(`<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`)}`,
    ),
    ...['SimSun', 'SimSun-Bold'].map((name, i) => `/C${i} ${add(compositeFont(name, `${mapId} 0 R`))}`),
  ].join(' ');
  const picture = add(
    stream(
      '\xff\0\0\0\xff\0\0\0\xff\x80\x80\x80',
      '/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceRGB /BitsPerComponent 8',
    ),
  );
  const pageRefs = pages.map((page) => {
    const {
      width = 595,
      height = 842,
      rotate = 0,
      links = [],
      annots = '',
      resources = '',
      xobjects = '',
      entries = '',
    } = page;
    const linkRefs = links.map(({ box: [x0, y0, x1, y1], url }) =>
      add(
        `<< /Subtype /Link /Rect [${x0} ${height - y1} ${x1} ${height - y0}] /A << /S /URI /URI <${Buffer.from(url).toString('hex')}> >> >>`,
      ),
    );
    const contents = add(stream(drawPage(page, height, wideCodes), '', { compress }));
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Rotate ${rotate} /Contents ${contents}
      /Resources << /Font << ${fonts} ${page.fonts ?? ''} >> /XObject << /Picture ${picture} ${xobjects} >> ${resources} >>
      /Annots [${linkRefs.join(' ')} ${annots}] ${entries} >>`);
  });
  objects[mapId - 1] = toUnicode([...wideCodes.keys()]);
  objects[0] = `<< /Type /Catalog /Pages 2 0 R ${outline ? addOutline(outline, pageRefs, objects) : ''} ${catalog} >>`;
  objects[1] = `<< /Type /Pages /Count ${pages.length} /Kids [${pageRefs.join(' ')}] >>`;
  const info = add(`<< /Title ${pdfString(title ?? '')} /Author ${pdfString(author ?? '')} >>`);
  return assemblePdf(objects, `/Info ${info}`);
}
