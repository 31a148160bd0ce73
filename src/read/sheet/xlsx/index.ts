import { DocstitchError } from '../../../model/errors.js';
import { mainPartOf, metadataOf, relatedXml, relationshipsOf } from '../../container/package.js';
import { childOf, childrenOf, prefixedAttribute } from '../../container/xml.js';
import { isOn } from '../../drawing/text.js';
import type { PackageReader } from '../../reader.js';
import { NumberFormats } from '../number-format.js';
import { documentOf } from '../workbook.js';
import { excelPictures, wpsPictures } from './cell-pictures.js';
import { applyConditionalFormats } from './conditional.js';
import { readComments } from './overlays.js';
import { lostString, partOf, type Shared, sheetsOf } from './package.js';
import { readSharedStrings, unescaped } from './strings.js';
import { readConditionalStyles, readStyles } from './styles.js';
import { readWorksheet } from './worksheet.js';

export const readXlsx: PackageReader = async (parts, context) => {
  const main = mainPartOf(parts) ?? 'xl/workbook.xml';
  const workbook = parts.parse(main);
  const related = relationshipsOf(parts, main);
  const numbers = new NumberFormats(context.options.locale);
  numbers.from1904 = isOn(childOf(workbook, 'workbookPr')?.attributes.date1904);
  const styles = parts.parse(partOf(related, 'styles', 'xml'));
  const [inExcelCells, inWpsCells] = [
    excelPictures(parts, context.options.images),
    wpsPictures(parts, context.options.images),
  ];
  const skipsCells = context.options.picturesOnly && inExcelCells.length + inWpsCells.size === 0;
  const shared: Shared = {
    strings: skipsCells ? [] : await readSharedStrings(parts, partOf(related, 'sharedStrings', 'xml')),
    formats: readStyles(styles, relatedXml(parts, related, 'theme'), numbers),
    numbers,
    conditionalStyles: readConditionalStyles(styles, numbers),
    cellPictures: inExcelCells,
    stringIsLost: () => lostString(context),
  };
  shared.formats[0] ??= { number: numbers.byId(0) };
  const listed = childrenOf(childOf(workbook, 'sheets')).map(({ attributes }, i) => ({
    name: unescaped(attributes.name ?? `Sheet${i + 1}`),
    hidden: /hidden/i.test(attributes.state ?? ''),
    id: prefixedAttribute(attributes, 'id'),
  }));
  const sheets = sheetsOf(parts, listed, related, context, async (sheet, part, relationships) => {
    if (skipsCells) return;
    sheet.cellPictures = (name) => inWpsCells.get(name);
    const formattings = await readWorksheet(parts, part, sheet, shared, relationships);
    applyConditionalFormats(sheet, formattings, shared, context.warn);
    readComments(sheet, parts, relationships);
  });
  const document = await documentOf(metadataOf(parts, context.format), sheets, context);
  if (!parts.mayLackParts || skipsCells || document.blocks.length > 0) return document;
  throw new DocstitchError('damaged-file', 'the file is cut short or damaged, and none of its cells is left');
};
