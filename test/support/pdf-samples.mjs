// Fixture PDFs that use many parts of the format at once.
import { deflateSync } from 'node:zlib';
import { buildPdf, compositeFont, pdfString, stream, toUnicode } from './pdf.mjs';

/** One page that shows `texts`, one for each glyph, in a composite font named /X. */
export function withGlyphs(texts, content, { name = 'Sample', encoding } = {}) {
  return buildPdf([{ fonts: `/X ${compositeFont(name, '3 0 R', encoding)}`, content }], {
    objects: [toUnicode(texts)],
  });
}

/** The hex string of the glyphs 1 to `count`. */
export const glyphRun = (count) =>
  `<${Array.from({ length: count }, (_, i) => (i + 1).toString(16).padStart(4, '0')).join('')}>`;

/** Two pages with tags, a form, a layer, a field, a link and bookmarks. */
export function richPdf(options = {}) {
  const first = {
    texts: [{ text: 'Harbour 港口 dues', x: 72, y: 90, bold: true }],
    rules: [[72, 100, 300, 100]],
    images: [[72, 400, 200, 500]],
    links: [{ box: [72, 80, 120, 95], url: 'https://example.org/' }],
    content: `/P <</MCID 0>> BDC BT /F0 10 Tf 72 700 Td [(ber) 20 (th)] TJ ET EMC /OC /L BDC /Inner Do EMC
      /Span <</ActualText (four)>> BDC BT /F0 10 Tf 72 600 Td (4) Tj ET EMC BI /W 1 /H 1 /BPC 8 /CS /G ID x EI`,
    xobjects: '/Inner 3 0 R',
    resources: '/Properties << /L 4 0 R >>',
    annots: `<< /Subtype /Widget /FT /Tx /T (a) /V ${pdfString('paid')} /Rect [72 300 200 316] >>`,
    entries: '/StructParents 0',
  };
  return buildPdf([first, { texts: [{ text: 'Second page', x: 72, y: 90 }] }], {
    outline: [{ title: 'Dues', page: 1 }],
    objects: [
      stream('BT /F0 10 Tf 72 650 Td (draft) Tj ET', '/Subtype /Form /BBox [0 0 595 842]'),
      '<< /Type /OCG /Name (Draft) >>',
      '<< /Type /StructTreeRoot /K 6 0 R /ParentTree << /Nums [0 [6 0 R]] >> >>',
      '<< /S /P /P 5 0 R /K 0 >>',
    ],
    catalog: '/StructTreeRoot 5 0 R /OCProperties << /OCGs [4 0 R] /D << /OFF [4 0 R] >> >>',
    ...options,
  });
}

/** A file whose objects are in an object stream, indexed by a predicted cross-reference stream. */
export function packedPdf(text) {
  const packed = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Count 1 /Kids [3 0 R] /MediaBox [0 0 200 200] /Resources << /Font << /F 4 0 R >> >> >>',
    '<< /Type /Page /Parent 2 0 R /Contents 5 0 R >>',
    '<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>',
  ];
  const index = `${packed.map((_, i) => `${i + 1} ${packed.slice(0, i).join('').length}`).join(' ')} `;
  let file = '%PDF-1.5\n';
  const add = (id, source) => {
    const offset = file.length;
    file += `${id} 0 obj\n${source}\nendobj\n`;
    return [1, offset >> 8, offset & 255, 0];
  };
  const rows = [
    [0, 0, 0, 0],
    ...packed.map((_, i) => [2, 0, 6, i]),
    add(5, stream(`BT /F 10 Tf 20 100 Td (${text}) Tj ET`)),
    add(6, stream(index + packed.join(''), `/Type /ObjStm /N 4 /First ${index.length}`, { compress: true })),
  ];
  const start = file.length;
  const predicted = rows.flatMap((row, y) => [2, ...row.map((byte, x) => byte - (rows[y - 1]?.[x] ?? 0))]);
  const entries =
    '/Type /XRef /Size 7 /W [1 2 1] /Root 1 0 R /Filter /FlateDecode /DecodeParms << /Predictor 12 /Columns 4 >>';
  add(7, stream(deflateSync(Buffer.from(predicted)), entries));
  return Buffer.from(`${file}startxref\n${start}\n%%EOF\n`, 'latin1');
}
