// The paragraphs, lists and tables of OpenDocument text.

import type { Picture } from '../../model/blocks.js';
import { DocstitchError } from '../../model/errors.js';
import { MemoryPackage } from '../container/memory-package.js';
import type { Package } from '../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';
import { pointsOf } from '../drawing/lengths.js';
import { BLANK } from '../flow/blanks.js';
import type { Color } from '../flow/colors.js';
import { checkNesting } from '../flow/grid.js';
import {
  type CharacterFormat,
  type FloatingShape,
  type FlowItem,
  type FlowRow,
  type ListLabel,
  pushAll,
} from '../flow/items.js';
import { latexOfMathMl } from '../flow/mathml.js';
import type { Notes } from '../flow/notes.js';
import { type ListDefinition, nextMarker } from '../flow/numbering.js';
import { objectFigure } from '../flow/objects.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import { pictureNamed } from '../flow/pictures.js';
import { listLevelOfStyle } from '../flow/style-names.js';
import { TICKED, UNTICKED } from '../flow/symbols.js';
import type { ReadContext } from '../reader.js';
import { Deletions } from './changes.js';
import { textOfControls, textOfFieldMark } from './forms.js';
import { Lists } from './lists.js';
import { floatingDrawingOf, placedShapeOf } from './shapes.js';
import type { Styles } from './styles.js';

export interface OdtFile {
  parts: Package;
  notes: Notes;
  context: ReadContext;
}

/** Where a paragraph stands. */
interface Place {
  items: FlowItem[];
  /** What its text has unless a style says otherwise. Hidden text stays hidden. */
  inherited: CharacterFormat;
  /** What a shape gives the text at each level of a list, from 0. */
  ofLevel?: (level: number) => CharacterFormat;
  /** The background of its section. */
  fill?: Color;
  /** `labelled` is whether the open item has had its label, which only its first paragraph bears. */
  list?: { definition: ListDefinition; level: number; labelled: boolean };
}

/** Deleted text, templates of indexes, and data about the content. */
const UNREAD =
  /^(?:tracked-changes|number|title|desc|creator|creator-initials|date|script|enhanced-geometry|binary-data|.*-source|.*-decls)$/;
const MOST_SPACES = 1000;
const MOST_REPEATED_CELLS = 1_000_000;

const countOf = (element: XmlElement, attribute: string): number =>
  Math.max(1, Math.floor(Number(element.attributes[attribute])) || 1);

/** A flat file holds its pictures in place. */
function pictureOf(image: XmlElement, path: string, parts: Package): Picture | undefined {
  const inline = childOf(image, 'binary-data');
  if (!inline) return pictureNamed(path, parts.read(path));
  const mediaType = prefixedAttribute(image.attributes, 'mime-type') ?? 'image/png';
  return { mediaType, data: Buffer.from(textOf(inline), 'base64') };
}

export class Story {
  private readonly lists: Lists;
  private readonly deletions = new Deletions();
  private controls = new Map<string | undefined, string>();
  private depth = 0;
  private repeatedCells = 0;

  constructor(
    private readonly file: OdtFile,
    readonly styles: Styles,
  ) {
    this.lists = new Lists(styles);
  }

  itemsOf(container: XmlElement | undefined, inherited: CharacterFormat = {}, ofLevel?: Place['ofLevel']): FlowItem[] {
    checkNesting(this.depth++);
    const place: Place = { items: [], inherited, ofLevel };
    for (const child of childrenOf(container)) this.addBlock(child, place);
    this.depth--;
    return place.items;
  }

  addBlock(element: XmlElement, place: Place): void {
    const { local, attributes } = element;
    this.deletions.see(element);
    if (local === 'p' || local === 'h') this.addParagraph(element, place);
    else if (local === 'list') this.addList(element, place);
    else if (local === 'table') place.items.push({ kind: 'table', rows: this.rowsOf(element, place) });
    else if (local === 'forms') this.controls = textOfControls(element);
    else if (element.name.startsWith('draw:') && !UNREAD.test(local)) {
      const writer = new ParagraphWriter();
      this.addInline(element, {}, writer);
      place.items.push(writer.finish({}));
    } else if (!UNREAD.test(local)) {
      const inner = attributes['text:display'] === 'none' ? { ...place, inherited: { hidden: true } } : { ...place };
      if (local === 'section')
        inner.fill = this.styles.get('section', attributes['text:style-name']).background ?? place.fill;
      for (const child of childrenOf(element)) this.addBlock(child, inner);
    }
  }

  private addList(element: XmlElement, place: Place): void {
    const own = element.attributes['text:style-name'];
    const outer = place.list;
    const ofParagraphs = (): string | undefined =>
      this.styles.get('paragraph', descendantsOf(element, 'p')[0]?.attributes['text:style-name']).list;
    const list = outer
      ? { counts: outer.definition.counts, levels: own ? this.lists.levelsOf(own) : outer.definition.levels }
      : this.lists.begin(element, own ?? ofParagraphs());
    const level = outer ? outer.level + 1 : 0;
    for (const item of childrenOf(element)) {
      const { 'text:start-value': start, 'text:style-override': override } = item.attributes;
      const definition = {
        counts: list.counts,
        levels: override ? this.lists.levelsOf(override) : list.levels,
        restarts: start ? new Map([[level, Number(start)]]) : undefined,
      };
      const inner = { ...place, list: { definition, level, labelled: item.local === 'list-header' } };
      for (const child of childrenOf(item)) this.addBlock(child, inner);
    }
  }

  private addParagraph(element: XmlElement, { items, inherited, ofLevel, fill, list }: Place): void {
    const { attributes } = element;
    const style = this.styles.get('paragraph', attributes['text:style-name']);
    const format = { ...style.paragraph, fill: style.paragraph.fill ?? fill };
    const outline = element.local === 'h' ? countOf(element, 'text:outline-level') : undefined;
    const labelOf = (definition: ListDefinition, level: number): ListLabel | undefined => {
      const marker = attributes['text:is-list-header'] === 'true' ? undefined : nextMarker(definition, level);
      return marker ? { marker, level: level || listLevelOfStyle(style.name) } : undefined;
    };
    if (outline && !format.role) format.level = outline;
    if (list && !list.labelled) format.label = labelOf(list.definition, list.level);
    else if (!list && outline && style.list !== '') format.label = labelOf(this.lists.outline, outline - 1);
    if (list) list.labelled = true;
    const writer = new ParagraphWriter();
    const characters = { ...inherited, ...ofLevel?.(list?.level ?? 0), ...style.character };
    this.addChildren(element, inherited.hidden ? { ...characters, hidden: true } : characters, writer);
    items.push(writer.finish(format));
  }

  private rowsOf(parent: XmlElement, { inherited, fill }: Omit<Place, 'items'>, header = false): FlowRow[] {
    const backgroundOf = (family: string, { attributes }: XmlElement): Color | undefined =>
      this.styles.get(family, attributes['table:style-name']).background;
    const ofTable = backgroundOf('table', parent) ?? fill;
    return childrenOf(parent).flatMap((row) => {
      if (row.local !== 'table-row')
        return this.rowsOf(row, { inherited, fill: ofTable }, header || row.local === 'table-header-rows');
      const cells = childrenOf(row, 'table-cell').flatMap((cell) =>
        this.repeated(countOf(cell, 'table:number-columns-repeated'), 1, {
          items: this.itemsOf(cell, inherited),
          background: backgroundOf('table-cell', cell) ?? backgroundOf('table-row', row) ?? ofTable,
          columnSpan: countOf(cell, 'table:number-columns-spanned'),
          rowSpan: countOf(cell, 'table:number-rows-spanned'),
          fill: this.styles.get('table-cell', cell.attributes['table:style-name']).fill,
        }),
      );
      return this.repeated(countOf(row, 'table:number-rows-repeated'), cells.length + 1, { cells, header });
    });
  }

  private repeated<Item>(times: number, cellsEach: number, item: Item): Item[] {
    this.repeatedCells += (times - 1) * cellsEach;
    if (this.repeatedCells <= MOST_REPEATED_CELLS) return new Array(times).fill(item);
    throw new DocstitchError('limit-exceeded', `its tables repeat more than ${MOST_REPEATED_CELLS} cells`);
  }

  private addChildren(element: XmlElement | undefined, format: CharacterFormat, writer: ParagraphWriter): void {
    for (const child of element?.children ?? []) {
      if (typeof child !== 'string') this.deletions.see(child);
      if (this.deletions.isWithin) {
        if (typeof child !== 'string') this.addChildren(child, format, writer);
      } else if (typeof child !== 'string') this.addInline(child, format, writer);
      else writer.text(child.replace(/[ \t\r\n]+/g, ' '), format);
    }
  }

  private addInline(element: XmlElement, format: CharacterFormat, writer: ParagraphWriter): void {
    const { name, local, attributes } = element;
    const { notes } = this.file;
    if (this.styles.get('graphic', attributes['draw:style-name']).isBehindText)
      writer.anchorShapeBehind(pointsOf(attributes['svg:height']) || undefined);
    if (name === 'text:span')
      this.addChildren(
        element,
        { ...format, ...this.styles.get('text', attributes['text:style-name']).character },
        writer,
      );
    else if (name === 'text:s') writer.text(' '.repeat(Math.min(MOST_SPACES, countOf(element, 'text:c'))), format);
    else if (name === 'text:tab') writer.text('\t', format);
    else if (name === 'text:line-break') writer.text('\n', format);
    else if (name === 'text:a')
      this.addChildren(
        element,
        // A link is shown in a colour of its own.
        { ...format, color: 'unknown', link: attributes['xlink:href']?.replace(/^#.*/s, '') || undefined },
        writer,
      );
    else if (name === 'text:note')
      writer.note(
        notes.add('footnote', this.itemsOf(childOf(element, 'note-body')), textOf(childOf(element, 'note-citation'))),
      );
    else if (name === 'office:annotation') writer.note(notes.add('comment', this.itemsOf(element)));
    else if (name === 'text:ruby-text') writer.text(`(${textOf(element)})`, format);
    else if (name === 'field:fieldmark') writer.text(textOfFieldMark(element), format);
    else if (name === 'draw:control') writer.text(this.controls.get(attributes['draw:control']) ?? '', format);
    else if (attributes['loext:checkbox'] === 'true')
      writer.text(attributes['loext:checked'] === 'true' ? TICKED : UNTICKED, format);
    else if (name === 'text:placeholder' || attributes['loext:showing-place-holder'] === 'true') {
      writer.text(textOf(element), { ...format, hidden: true });
      writer.text(BLANK, format);
    } else if (name === 'draw:a') for (const child of childrenOf(element)) this.addInline(child, format, writer);
    else if (name.startsWith('draw:'))
      writer.anchorDrawing(floatingDrawingOf(element, this.addShapes(element, format, writer), this.styles));
    else if (name.startsWith('text:') || !UNREAD.test(local)) this.addChildren(element, format, writer);
  }

  /** Adds the content of a shape, or of a group's shapes, and gives their places. */
  private addShapes(element: XmlElement, format: CharacterFormat, writer: ParagraphWriter): FloatingShape[] {
    if (element.name === 'draw:g' || element.name === 'draw:a') {
      const members = childrenOf(element).filter(({ name }) => name.startsWith('draw:'));
      return members.flatMap((member) => this.addShapes(member, format, writer));
    }
    if (element.name === 'draw:control') {
      this.addInline(element, format, writer);
      return [];
    }
    const items = element.name === 'draw:frame' ? this.itemsOfFrame(element, writer) : this.itemsOf(element);
    writer.anchor(items);
    return [placedShapeOf(element, items, this.styles)];
  }

  /** A frame's children are alternatives, the best first. A formula is written in the line. */
  private itemsOfFrame(frame: XmlElement, writer: ParagraphWriter): FlowItem[] {
    const { parts, context } = this.file;
    const [content] = childrenOf(frame);
    const path = content?.attributes['xlink:href']?.replace(/^\.\/|\/$/g, '') ?? '';
    const description = textOf(childOf(frame, 'desc') ?? childOf(frame, 'title')).trim();
    if (content?.local === 'image') {
      const image = context.options.images ? pictureOf(content, path, parts) : undefined;
      return [{ kind: 'figure', description, image }, ...this.itemsOf(content)];
    }
    if (content?.local !== 'object' && content?.local !== 'object-ole') return this.itemsOf(content);
    const object = childOf(content, 'math') ?? childOf(content, 'document') ?? parts.parse(`${path}/content.xml`);
    const chart = childOf(object, 'body', 'chart', 'chart');
    if (chart) return this.itemsOfChart(chart, description);
    if (object.local === 'math') {
      writer.math(latexOfMathMl(object));
      return [];
    }
    const load = (): Package | Buffer | undefined =>
      childOf(object, 'body', 'spreadsheet')
        ? new MemoryPackage(
            new Map([
              ['content.xml', object],
              ['styles.xml', parts.parse(`${path}/styles.xml`)],
            ]),
          )
        : parts.read(path);
    return [objectFigure(load, context, { kind: 'figure', description })];
  }

  private itemsOfChart(chart: XmlElement, description: string): FlowItem[] {
    const text = descendantsOf(chart, 'title')
      .map((title) => textOf(title).trim())
      .join('\n');
    const items: FlowItem[] = [{ kind: 'figure', description, text }];
    pushAll(items, this.itemsOf({ ...chart, children: childrenOf(chart, 'table') }));
    return items;
  }
}
