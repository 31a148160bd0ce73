import type { Cell } from '../../../model/blocks.js';
import { DocstitchError } from '../../../model/errors.js';
import type { Package } from '../../container/package.js';
import { metadataOf } from '../../container/package.js';
import { type Attributes, childOf, childrenOf, subtrees, type XmlElement } from '../../container/xml.js';
import { pointsOf } from '../../drawing/lengths.js';
import { Notes } from '../../flow/notes.js';
import { Story } from '../../odt/story.js';
import { Styles } from '../../odt/styles.js';
import type { PackageReader, ReadContext } from '../../reader.js';
import { firstNot } from '../search.js';
import { COLUMN_COUNT, cellOf, isRuled, LOWEST_ROW_POINTS, rangeOf, Sheet } from '../sheet.js';
import { documentOf } from '../workbook.js';
import { commentIn, drawingsOf, rawOf, textIn } from './cells.js';
import { SheetStyles } from './styles.js';

/** A few bytes can repeat a cell over the whole sheet. */
const MOST_REPEATED_CELLS = 1_000_000;
/** A ruled blank that is repeated more often than this only fills the rest of its row or column. */
const MOST_REPEATED_BLANKS = 100;
/** Before a cell's address, as in 'Price list'.B5. */
const SHEET_NAME = /(?:'(?:[^']|'')*'|[^\s:.']*)\./g;
const WHOLE_ELEMENTS = new Set([
  'office:automatic-styles',
  'office:forms',
  'table:table-cell',
  'table:covered-table-cell',
  'table:shapes',
  'table:tracked-changes',
  'table:dde-links',
]);

const countIn = (attributes: Attributes, name: string): number =>
  Math.max(1, Number.parseInt(attributes[`table:number-${name}`] ?? '', 10) || 1);
const isCollapsed = (attributes: Attributes): boolean => (attributes['table:visibility'] ?? 'visible') !== 'visible';

class ContentReader {
  readonly sheets: Sheet[] = [];
  private readonly styles: SheetStyles;
  private readonly textStyles: Styles;
  private readonly story: Story;
  private sheet = new Sheet('');
  /** The default style of the cells in each stretch of columns. */
  private columnStyles: { end: number; name: string | undefined }[] = [];
  private row = 0;
  private rowCount = 0;
  private column = 0;
  private repeated = 0;

  constructor(parts: Package, context: ReadContext) {
    const common = parts.parse('styles.xml');
    this.styles = new SheetStyles(common);
    this.textStyles = new Styles().add(childOf(common, 'styles'));
    this.story = new Story({ parts, context, notes: new Notes() }, this.textStyles);
  }

  open(name: string, attributes: Attributes): void {
    const styleName = attributes['table:style-name'];
    if (name === 'table:table-row') {
      this.row += this.rowCount;
      this.rowCount = countIn(attributes, 'rows-repeated');
      this.column = 0;
      const isLow = pointsOf(this.styles.properties('table-row', styleName)['style:row-height']) < LOWEST_ROW_POINTS;
      if (isLow || isCollapsed(attributes)) this.sheet.hiddenRows.add(this.row, this.row + this.rowCount - 1);
    } else if (name === 'table:table-column') {
      const first = this.columnStyles.at(-1)?.end ?? 0;
      const end = first + countIn(attributes, 'columns-repeated');
      this.columnStyles.push({ end, name: attributes['table:default-cell-style-name'] });
      if (isCollapsed(attributes)) this.sheet.hiddenColumns.add(first, end - 1);
    } else if (name === 'calcext:conditional-format') {
      const addresses = attributes['calcext:target-range-address']?.replace(SHEET_NAME, '') ?? '';
      for (const address of addresses.split(' ')) this.sheet.recolored.push(rangeOf(address));
    } else if (name === 'table:table') {
      const properties = this.styles.properties('table', styleName);
      this.sheet = new Sheet(
        attributes['table:name'] ?? `Sheet${this.sheets.length + 1}`,
        properties['table:display'] === 'false',
      );
      this.sheet.margins.push(...this.styles.margins(properties['style:master-page-name']));
      this.sheets.push(this.sheet);
      [this.row, this.rowCount, this.column, this.columnStyles] = [0, 0, 0, []];
    }
  }

  read(element: XmlElement): void {
    if (element.local === 'automatic-styles') for (const styles of [this.styles, this.textStyles]) styles.add(element);
    else if (element.local === 'forms') this.story.addBlock(element, { items: [], inherited: {} });
    else if (element.local === 'shapes') this.readOverlays(element);
    else if (element.local.endsWith('table-cell')) this.readCell(element);
  }

  private readCell(element: XmlElement): void {
    const { attributes } = element;
    const { sheet, row, column } = this;
    const count = countIn(attributes, 'columns-repeated');
    const ofColumn = this.columnStyles[firstNot(this.columnStyles, ({ end }) => end <= column)]?.name;
    const raw = rawOf(attributes);
    const format = this.styles.format(attributes['table:style-name'] ?? ofColumn);
    const text = textIn(element, this.story, format.strike);
    const isRich = typeof text !== 'string';
    const cell = cellOf(column, text === '' ? String(raw ?? '') : text, isRich ? { ...format, strike: false } : format);
    if (raw !== undefined) cell.raw = raw;
    if (cell.text || isRuled(cell.style)) this.repeat(cell, Math.min(count, COLUMN_COUNT), format.invisible && !isRich);
    const [lastRow, lastColumn] = [
      row + countIn(attributes, 'rows-spanned') - 1,
      column + countIn(attributes, 'columns-spanned') - 1,
    ];
    if (lastRow > row || lastColumn > column) sheet.merges.push({ row, column, lastRow, lastColumn });
    if (attributes['table:formula'] && element.children.length === 0 && raw === undefined)
      sheet.uncalculated.push({ row, column });
    this.readOverlays(element);
    this.column += count;
  }

  private repeat(cell: Cell, columns: number, isInvisible?: boolean): void {
    const [down, across] = [this.rowCount, columns].map((count) =>
      cell.text || count <= MOST_REPEATED_BLANKS ? count : 1,
    );
    this.repeated += down * across - 1;
    if (this.repeated > MOST_REPEATED_CELLS) {
      throw new DocstitchError('limit-exceeded', `its sheets repeat more than ${MOST_REPEATED_CELLS} cells`);
    }
    for (let i = 0; i < down * across; i++) {
      this.sheet.add(
        this.row + Math.floor(i / across),
        i === 0 ? cell : { ...cell, column: cell.column + (i % across) },
        isInvisible,
      );
    }
  }

  private readOverlays(element: XmlElement): void {
    const { sheet, row, column, story } = this;
    for (const child of childrenOf(element)) {
      if (child.local === 'annotation') sheet.comments.push({ row, column, text: commentIn(child, story) });
      if (!child.name.startsWith('draw:')) continue;
      for (const drawing of drawingsOf(story.itemsOf({ ...element, children: [child] })))
        sheet.drawings.push({ row, column, ...drawing });
    }
  }
}

export const readOds: PackageReader = async (parts, context) => {
  const reader = new ContentReader(parts, context);
  const handler = subtrees(
    (name) => WHOLE_ELEMENTS.has(name),
    (element) => reader.read(element),
    reader,
  );
  await parts.stream('content.xml', handler);
  if (reader.sheets.length === 0)
    throw new DocstitchError('damaged-file', 'the file has lost the part that holds its sheets');
  return documentOf(metadataOf(parts, context.format), reader.sheets, context);
};
