// Tells the format of a zip or compound file from the parts in it.
import { DocstitchError } from '../model/errors.js';
import type { CompoundFile } from './container/compound.js';
import type { Package } from './container/package.js';
import { mainPartOf } from './container/package.js';
import type { PackageFormat } from './formats.js';

export type CompoundFormat = 'doc' | 'xls' | 'ppt' | 'msg';

export const OPEN_DOCUMENT_TYPES: Record<string, PackageFormat | undefined> = {
  text: 'odt',
  spreadsheet: 'ods',
  presentation: 'odp',
};
const MAIN_PARTS: [string, PackageFormat][] = [
  ['word/document.xml', 'docx'],
  ['xl/workbook.xml', 'xlsx'],
  ['xl/workbook.bin', 'xlsb'],
  ['ppt/presentation.xml', 'pptx'],
  ['OFD.xml', 'ofd'],
  ['Encryptions.xml', 'ofd'],
  ['META-INF/container.xml', 'epub'],
  // Where a file that is cut short has lost its main part.
  ['xl/worksheets/sheet1.xml', 'xlsx'],
  ['ppt/slides/slide1.xml', 'pptx'],
];
const MAIN_ELEMENTS: Record<string, PackageFormat | undefined> = {
  document: 'docx',
  workbook: 'xlsx',
  presentation: 'pptx',
};
const MAIN_STREAMS: [string, CompoundFormat][] = [
  ['WordDocument', 'doc'],
  ['Workbook', 'xls'],
  ['Book', 'xls'],
  ['PowerPoint Document', 'ppt'],
  ['__properties_version1.0', 'msg'],
];
const OTHER_STREAMS: [string, string][] = [
  ['VisioDocument', 'a Visio drawing'],
  ['Quill', 'a Publisher document'],
  ['CONTENTS', 'a Microsoft Works document'],
  ['MN0', 'a Microsoft Works document'],
];

const unread = (what: string): DocstitchError =>
  new DocstitchError('unsupported-format', `the content is ${what}, which docstitch does not read`);

const mainPartLost = (): DocstitchError =>
  new DocstitchError('damaged-file', 'the file is cut short or damaged: its main part is lost');

/** Whether the zip is one document in parts, rather than an archive of files. */
export const isPackage = (zip: Pick<Package, 'has'>): boolean =>
  ['mimetype', '[Content_Types].xml', '_rels/.rels', ...MAIN_PARTS.map(([part]) => part)].some((part) => zip.has(part));

export function formatOfPackage(parts: Package): PackageFormat {
  const usual = MAIN_PARTS.find(([part]) => parts.has(part));
  if (usual) return usual[1];
  const mediaType = parts.read('mimetype')?.toString('latin1', 0, 100).trim();
  const main = mainPartOf(parts);
  const format = mediaType
    ? OPEN_DOCUMENT_TYPES[/opendocument\.([a-z]+)/.exec(mediaType)?.[1] ?? '']
    : main && MAIN_ELEMENTS[parts.parse(main).local];
  if (format) return format;
  if (parts.mayLackParts) throw mainPartLost();
  if (mediaType) throw unread(mediaType);
  if (isPackage(parts)) throw unread('an Office package with no document, workbook or presentation in it');
  throw new DocstitchError('unsupported-format', 'the content is a zip archive of files, not one document');
}

export function formatOfCompound(file: CompoundFile): CompoundFormat {
  const main = MAIN_STREAMS.find(([stream]) => file.has(stream));
  if (main) return main[1];
  const other = OTHER_STREAMS.find(([stream]) => file.has(stream));
  if (!other && file.isCutShort) throw mainPartLost();
  throw unread(other?.[1] ?? 'a compound file with no Word, Excel or PowerPoint document in it');
}
