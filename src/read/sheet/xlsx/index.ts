import { DocstitchError } from '../../../model/errors.js';
import { mainPartOf, metadataOf, parsePart, relatedXml, relationshipsOf } from '../../container/package.js';
import { childOf, childrenOf, prefixedAttribute } from '../../container/xml.js';
import { Zip } from '../../container/zip.js';
import { isOn } from '../../drawing/text.js';
import type { Reader } from '../../reader.js';
import { NumberFormats } from '../number-format.js';
import { documentOf } from '../workbook.js';
import { readComments } from './overlays.js';
import { lostString, partOf, type Shared, sheetsOf } from './package.js';
import { readSharedStrings, unescaped } from './strings.js';
import { readStyles } from './styles.js';
import { readWorksheet } from './worksheet.js';

export const readXlsx: Reader = async (bytes, context) => {
  const zip = new Zip(bytes, context.warn);
  const main = mainPartOf(zip) ?? 'xl/workbook.xml';
  const workbook = parsePart(zip, main);
  const related = relationshipsOf(zip, main);
  const numbers = new NumberFormats(context.options.locale);
  numbers.from1904 = isOn(childOf(workbook, 'workbookPr')?.attributes.date1904);
  const styles = parsePart(zip, partOf(related, 'styles', 'xml'));
  const shared: Shared = {
    strings: await readSharedStrings(zip, partOf(related, 'sharedStrings', 'xml')),
    formats: readStyles(styles, relatedXml(zip, related, 'theme'), numbers),
    stringIsLost: () => lostString(context),
  };
  shared.formats[0] ??= { number: numbers.byId(0) };
  const listed = childrenOf(childOf(workbook, 'sheets')).map(({ attributes }, i) => ({
    name: unescaped(attributes.name ?? `Sheet${i + 1}`),
    hidden: /hidden/i.test(attributes.state ?? ''),
    id: prefixedAttribute(attributes, 'id'),
  }));
  const sheets = sheetsOf(zip, listed, related, context, async (sheet, part, relationships) => {
    await readWorksheet(zip, part, sheet, shared, relationships);
    readComments(sheet, zip, relationships);
  });
  const document = await documentOf(metadataOf(zip, context.format), sheets, context);
  if (!zip.recovered || document.blocks.length > 0) return document;
  throw new DocstitchError('damaged-file', 'the file is cut short or damaged, and none of its cells is left');
};
