// Word files made by hand, and a short way to write down the blocks that they should give.
import { strToU8, zipSync } from 'fflate';
import { warnInto } from '../../src/model/warnings.js';
import { openFile } from '../../src/read/open.js';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
export const NAMESPACES = [
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"',
  `xmlns:r="${OFFICE}/relationships" xmlns:m="${OFFICE}/math"`,
  'xmlns:v="urn:schemas-microsoft-com:vml"',
].join(' ');

export const run = (text, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const p = (content, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;
export const style = (id) => `<w:pStyle w:val="${id}"/>`;
export const numbered = (id, level = 0) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`;
export const cell = (content, properties = '') =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith('<') ? content : p(content)}</w:tc>`;
export const table = (columns, ...rows) =>
  `<w:tbl><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(columns)}</w:tblGrid>${rows.map((row) => `<w:tr>${row.join('')}</w:tr>`).join('')}</w:tbl>`;
export const mark = (type, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
export const field = (code, result, data = '') =>
  `${mark('begin', data)}<w:r><w:instrText>${code}</w:instrText></w:r>${result ? mark('separate') + run(result) : ''}${mark('end')}`;

/** Each list is its levels, as [format, label]. They are numbered from 1. */
export function numbering(...lists) {
  const level = ([format, label], i) =>
    `<w:lvl w:ilvl="${i}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`;
  return [
    ...lists.map((levels, i) => `<w:abstractNum w:abstractNumId="${i}">${levels.map(level).join('')}</w:abstractNum>`),
    ...lists.map((_, i) => `<w:num w:numId="${i + 1}"><w:abstractNumId w:val="${i}"/></w:num>`),
  ].join('');
}

const relationships = (entries) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${entries
    .map(([type, target]) => `<Relationship Id="${type}" Type="${OFFICE}/relationships/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** `parts` holds the content of each part by its type, which is also its id; `files` holds [name, bytes] likewise. */
export function docx(body, parts = {}, files = {}, level = 6) {
  const root = (type) => ({ header: 'hdr', footer: 'ftr' })[type] ?? type;
  const xml = (name, content) => strToU8(`<w:${name} ${NAMESPACES}>${content}</w:${name}>`);
  const types = ['document', ...Object.keys(parts)].map(
    (type) =>
      `<Override PartName="/word/${type}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${type.replace('document', 'document.main')}+xml"/>`,
  );
  return zipSync(
    {
      '[Content_Types].xml': strToU8(
        `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="png" ContentType="image/png"/>${types.join('')}</Types>`,
      ),
      '_rels/.rels': strToU8(relationships([['officeDocument', 'word/document.xml']])),
      'word/_rels/document.xml.rels': strToU8(
        relationships([
          ...Object.keys(parts).map((type) => [type, `${type}.xml`]),
          ...Object.entries(files).map(([type, [name]]) => [type, name]),
        ]),
      ),
      'word/document.xml': xml('document', `<w:body>${body}</w:body>`),
      ...Object.fromEntries(
        Object.entries(parts).map(([type, content]) => [`word/${type}.xml`, xml(root(type), content)]),
      ),
      ...Object.fromEntries(Object.values(files).map(([name, bytes]) => [`word/${name}`, bytes])),
    },
    { level },
  );
}

export async function read(content, name = undefined, options = {}) {
  const warnings = [];
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { ...(await openFile(bytes, name, { options, warn: warnInto(warnings) })), warnings };
}

const textOf = (runs) => runs.map((each) => (each.hidden ? '' : each.note ? `[${each.text}]` : each.text)).join('');
const spans = ({ columnSpan, rowSpan }) =>
  (columnSpan ? `<${columnSpan} wide>` : '') + (rowSpan ? `<${rowSpan} high>` : '');

/** A line for each paragraph, list item and table row. */
export function outline(blocks) {
  return blocks.flatMap((block) => {
    if (block.type === 'list')
      return block.items.map((item) => `${'  '.repeat(item.depth)}${item.marker} | ${textOf(item.runs)}`);
    if (block.type === 'table') {
      const content = (each) => (each.blocks ? `{${outline(each.blocks).join('; ')}}` : each.text);
      return block.rows.map(
        (row) => `${row.header ? 'head' : 'row'}: ${row.cells.map((each) => content(each) + spans(each)).join(' | ')}`,
      );
    }
    const kind = block.layer !== 'body' ? block.layer : block.type === 'heading' ? `h${block.level}` : block.type;
    return (kind === 'paragraph' ? '' : `${kind}: `) + textOf(block.runs);
  });
}

export const outlineOf = async (...args) => outline((await read(...args)).blocks);
