// E-mails, books and OFD files made by hand.
import CFB from 'cfb';
import { zipOf } from './workbook.mjs';

const base64 = (content) => Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n');
export const encodedWord = (text) => `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;

/** Each part is [its header lines, its content]. */
export function eml(subject, ...parts) {
  const boundary = `=_${Buffer.from(subject).toString('hex')}`;
  const head = [
    `From: ${encodedWord('林悦')} <lin@example.org>`,
    'To: office@example.org, Stores <stores@example.org>',
    `Subject: ${encodedWord(subject)}`,
    'Date: Tue, 4 Mar 2031 09:30:00 +0800',
    'MIME-Version: 1.0',
    `Content-Type: multipart/mixed;\r\n boundary="${boundary}"`,
  ];
  const body = parts.map(
    ([headers, content]) =>
      `--${boundary}\r\n${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64(content)}\r\n`,
  );
  return Buffer.from(`${head.join('\r\n')}\r\n\r\n${body.join('')}--${boundary}--\r\n`);
}

export const textPart = (text, type = 'plain') => [`Content-Type: text/${type}; charset=utf-8`, text];
export const attached = (name, content, type = 'application/octet-stream') => [
  `Content-Type: ${type}\r\nContent-Disposition: attachment; filename="${encodedWord(name)}"`,
  content,
];

/** A compound file of streams by their paths. */
export function compound(streams) {
  const file = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${path}`, Buffer.from(content));
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}

/** The streams of a message, recipient or attachment. A property, by its id, is text, bytes, a number, or a message's streams. */
export function properties(values, headerSize = 8, prefix = '') {
  const [streams, fixed] = [{}, [Buffer.alloc(headerSize)]];
  for (const [id, value] of Object.entries(values)) {
    const name = `${prefix}__substg1.0_${id}`;
    if (typeof value === 'string') streams[`${name}001F`] = Buffer.from(value, 'utf16le');
    else if (value instanceof Uint8Array) streams[`${name}0102`] = value;
    else if (typeof value === 'object') for (const path in value) streams[`${name}000D/${path}`] = value[path];
    else {
      const entry = Buffer.alloc(16);
      entry.writeUInt16LE(Number.parseInt(id, 16), 2);
      entry.writeBigUInt64LE(BigInt(value), 8);
      fixed.push(entry);
    }
  }
  return { ...streams, [`${prefix}__properties_version1.0`]: Buffer.concat(fixed) };
}

/** Compressed RTF that takes its first ten bytes, {\rtf1\ans, from the preset window. */
export function packedRtf(rtf) {
  const tokens = [[0x00, 0x08], ...Array.from(Buffer.from(rtf, 'latin1').subarray(10), (byte) => [byte])];
  const data = tokens.flatMap((token, i) => (i % 8 ? token : [Number(i === 0), ...token]));
  const header = Buffer.from('\0\0\0\0\0\0\0\0LZFu\0\0\0\0');
  header.writeUInt32LE(rtf.length, 4);
  return Buffer.concat([header, Buffer.from(data)]);
}

/** `chapters` maps addresses to the content of their bodies, in the order of the spine. */
export function epub(chapters, others = {}) {
  const names = Object.keys(chapters);
  const items = names.map(
    (name, i) => `<item id="c${i}" href="${encodeURI(name)}" media-type="application/xhtml+xml"/>`,
  );
  const page = (body) =>
    `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/><link rel="stylesheet" href="book.css"/></head><body>${body}</body></html>`;
  return zipOf({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml': '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    'OPS/book.opf': `<package><metadata><dc:title>Locks</dc:title></metadata><manifest>${items.toReversed().join('')}</manifest><spine>${names.map((_, i) => `<itemref idref="c${i}"/>`).join('')}</spine></package>`,
    'OPS/book.css': '.aside { display: none }',
    ...Object.fromEntries(names.toSorted().map((name) => [`OPS/${name}`, page(chapters[name])])),
    ...others,
  });
}

/** Places are in millimetres. */
export const ofdText = (text, x, y, attributes = '', code = '') =>
  `<ofd:TextObject Boundary="${x} ${y} 90 6" Font="1" Size="4" ${attributes}><ofd:TextCode X="0" Y="4" ${code}>${text}</ofd:TextCode></ofd:TextObject>`;
export const ofdPath = (data, attributes = '', content = '') =>
  `<ofd:PathObject Boundary="0 0 210 297" ${attributes}>${content}<ofd:AbbreviatedData>${data}</ofd:AbbreviatedData></ofd:PathObject>`;

/** Each page is its objects. All have the `template` behind them, and the first has the `annotations`. */
export function ofd(pages, { template = '', resources = '', annotations = '', files = {} } = {}) {
  const root = (name, content, attributes = '') =>
    `<ofd:${name} xmlns:ofd="http://www.ofdspec.org/2016" ${attributes}>${content}</ofd:${name}>`;
  const content = (objects) => `<ofd:Content><ofd:Layer>${objects}</ofd:Layer></ofd:Content>`;
  const list = pages.map((_, i) => `<ofd:Page ID="${100 + i}" BaseLoc="Pages/${i}.xml"/>`).join('');
  return zipOf({
    'OFD.xml': root(
      'OFD',
      '<ofd:DocBody><ofd:DocInfo><ofd:Title>通知</ofd:Title></ofd:DocInfo><ofd:DocRoot>Doc_0/Document.xml</ofd:DocRoot></ofd:DocBody>',
    ),
    'Doc_0/Document.xml': root(
      'Document',
      `<ofd:CommonData><ofd:PageArea><ofd:PhysicalBox>0 0 210 297</ofd:PhysicalBox></ofd:PageArea><ofd:PublicRes>Res.xml</ofd:PublicRes>
      <ofd:TemplatePage ID="9" BaseLoc="/Doc_0/Template.xml"/></ofd:CommonData><ofd:Pages>${list}</ofd:Pages><ofd:Annotations>Annots.xml</ofd:Annotations>`,
    ),
    'Doc_0/Res.xml': root(
      'Res',
      `<ofd:Fonts><ofd:Font ID="1" FontName="宋体"/></ofd:Fonts>${resources}`,
      'BaseLoc="Res"',
    ),
    'Doc_0/Template.xml': root('Page', content(template)),
    'Doc_0/Annots.xml': root('Annotations', '<ofd:Page PageID="100"><ofd:FileLoc>Annot_0.xml</ofd:FileLoc></ofd:Page>'),
    'Doc_0/Annot_0.xml': root('PageAnnot', annotations),
    ...Object.fromEntries(
      pages.map((objects, i) => [
        `Doc_0/Pages/${i}.xml`,
        root('Page', `<ofd:Template TemplateID="9"/>${content(objects)}`),
      ]),
    ),
    ...files,
  });
}
