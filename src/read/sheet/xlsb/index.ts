import { mainPartOf, metadataOf, relationshipsOf, targetsOf } from '../../container/package.js';
import type { PackageReader } from '../../reader.js';
import { NumberFormats } from '../number-format.js';
import { documentOf } from '../workbook.js';
import { lostString, partOf, type Shared, type SheetEntry, sheetsOf } from '../xlsx/package.js';
import { RECORD, readRecords, stringAt, stringsAt } from './records.js';
import { StyleReader } from './styles.js';
import { sheetReader } from './worksheet.js';

export const readXlsb: PackageReader = async (parts, context) => {
  const readPart = (part: string, read: (type: number, data: Buffer) => void): void =>
    readRecords(parts.read(part), read, () => context.warn('part-damaged', { part }));
  const main = mainPartOf(parts) ?? 'xl/workbook.bin';
  const related = relationshipsOf(parts, main);
  const numbers = new NumberFormats(context.options.locale);
  const listed: SheetEntry[] = [];
  readPart(main, (type, data) => {
    if (type === RECORD.workbookProperties) numbers.from1904 = (data[0] & 1) === 1;
    if (type !== RECORD.sheetEntry) return;
    const [id, name] = stringsAt(data, 8, 2);
    listed.push({ id, name, hidden: data[0] !== 0 });
  });
  const styles = new StyleReader(numbers);
  readPart(partOf(related, 'styles', 'bin'), (type, data) => styles.read(type, data));
  const shared: Shared = {
    strings: [],
    formats: styles.formats,
    numbers,
    conditionalStyles: [],
    cellPictures: [],
    stringIsLost: () => lostString(context),
  };
  readPart(partOf(related, 'sharedStrings', 'bin'), (type, data) => {
    if (type === RECORD.sharedString) shared.strings.push(stringAt(data, 1));
  });
  const sheets = sheetsOf(parts, listed, related, context, (sheet, part, relationships) => {
    const read = sheetReader(sheet, shared, relationships);
    for (const name of [part, ...targetsOf(relationships, 'comments')]) readPart(name, read);
  });
  return documentOf(metadataOf(parts, context.format), sheets, context);
};
