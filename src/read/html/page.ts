// Turns a page's tags into paragraphs and tables as they stream past.

import type { Picture } from '../../model/blocks.js';
import { BLACK, WHITE } from '../../model/colors.js';
import { endsUnspaced, startsUnspaced } from '../../model/text.js';
import { type Attributes, childOf, descendantsOf, textOf, type XmlElement, type XmlHandler } from '../container/xml.js';
import { checkNesting } from '../flow/grid.js';
import type { CharacterFormat, FlowItem, FlowRow, Furniture, ListLabel, ParagraphFormat } from '../flow/items.js';
import { latexOfMathMl } from '../flow/mathml.js';
import { numeral } from '../flow/numerals.js';
import { ParagraphWriter } from '../flow/paragraph-writer.js';
import type { ReadContext } from '../reader.js';
import { resolveVariables, type Scope } from './colors.js';
import { Container, isPositioned } from './covers.js';
import { alignOf, BASE_SIZE, backgroundOf, fillOf, isHidden, styled } from './css.js';
import { pictureOfAddress, textOfInput, textOfSelect } from './elements.js';
import { nameOf, type Subject } from './selectors.js';
import { type Declarations, declarationsOfPseudo, StyleSheet } from './style-sheet.js';
import { BLOCKS, CHARACTER_FORMATS, EMBEDDED, NUMBER_FORMATS, PARAGRAPH_FORMATS } from './tags.js';

interface OpenTable {
  rows: FlowRow[];
  depth: number;
  inHead?: boolean;
  /** Where the table itself goes once it has a row, so that a caption comes first. */
  home?: FlowItem[];
}

/** What holds within an open element. */
interface Frame {
  element?: Subject;
  scope?: Scope;
  characters: CharacterFormat & { container?: Container };
  paragraph: ParagraphFormat;
  items: FlowItem[];
  keepsSpace?: boolean;
  fill?: number;
  table?: OpenTable;
  list?: { level: number; next: number; step: number; format?: string };
}

export class Page implements XmlHandler {
  readonly items: FlowItem[] = [];
  /** Word's headers and footers. */
  readonly furniture: Furniture[] = [];
  title?: string;
  hasHeadings = false;
  /** Whether an address leads out of the document, and so is worth keeping as a link. */
  leadsOut = (address: string): boolean => !address.startsWith('#');
  readonly sheet = new StyleSheet();
  private readonly writer = new ParagraphWriter();
  private readonly outer: Frame[] = [];
  private frame: Frame = {
    characters: { size: BASE_SIZE, color: BLACK, shading: WHITE },
    paragraph: {},
    items: this.items,
  };
  /** The label of a list item whose first paragraph is still to come. */
  private label?: ListLabel;
  /** White space is written only once text follows it on the same line. */
  private space?: { format: CharacterFormat; isLineEnd: boolean };
  private lastText = '';
  private hasWarnedOfCover = false;

  /** `archived` finds what an address refers to, if the page is in a web archive. */
  constructor(
    private readonly context: ReadContext,
    private readonly archived?: (address: string) => Picture | undefined,
  ) {}

  open(tag: string, attributes: Attributes): void {
    const parent = this.frame;
    const element = { tag, attributes, classes: attributes.class?.split(/\s+/) ?? [], parent: parent.element };
    const declarations = this.sheet.of(element);
    const scope = { declarations, outer: parent.scope };
    resolveVariables(scope, !this.sheet.isIncomplete);
    if (BLOCKS.has(tag) || declarations.display === 'block') this.endParagraph();
    const characters = styled<Frame['characters']>(
      { ...parent.characters, ...CHARACTER_FORMATS.get(tag), container: parent.characters.container },
      declarations,
    );
    if (tag === 'link' && /stylesheet/i.test(attributes.rel ?? '') && !this.archived) this.sheet.isIncomplete = true;
    characters.shading = backgroundOf(
      declarations,
      this.sheet.isIncomplete ? 'unknown' : (characters.shading ?? WHITE),
      characters.color,
    );
    // A link has the browser's colour, and styles in another file may give any element one.
    if (!declarations.color && (this.sheet.isIncomplete || (tag === 'a' && attributes.href)))
      characters.color = 'unknown';
    if (!parent.element || (isPositioned(declarations) && !characters.hidden))
      characters.container = new Container(nameOf(element), declarations, characters.container);
    const paragraph = { ...parent.paragraph, ...PARAGRAPH_FORMATS.get(tag) };
    if (BLOCKS.has(tag)) paragraph.align = alignOf(declarations, paragraph.align);
    if (tag === 'a' && attributes.href && this.leadsOut(attributes.href)) characters.link = attributes.href.trim();
    if (/noteref/.test(attributes['epub:type'] ?? attributes.role ?? '')) characters.script = 'super';
    // Such as a verse's number, which stands apart from its line.
    if (declarations.float === 'right') this.space ??= { format: parent.characters, isLineEnd: false };
    this.outer.push(this.frame);
    this.frame = { ...parent, element, scope, characters, paragraph, fill: fillOf(declarations) ?? parent.fill };
    this.addGeneratedBox('before');
    const layer = declarations['mso-element'];
    if (layer === 'header' || layer === 'footer') {
      this.frame.items = [];
      this.furniture.push({ layer, items: this.frame.items });
    }
    if (tag === 'pre' || tag === 'textarea' || declarations['white-space']?.startsWith('pre'))
      this.frame.keepsSpace = true;
    if (tag === 'table' || tag === 'tr' || /^t(?:[dh]|head|body|foot)$/.test(tag)) this.openInTable(tag, attributes);
    else if (tag === 'ul' || tag === 'ol' || tag === 'li') this.openInList(tag, attributes, declarations);
    else this.openInText(tag, attributes);
  }

  close(tag: string): void {
    if (tag === 'rt') this.write(')');
    if (BLOCKS.has(tag)) this.endParagraph();
    if (tag === 'li') this.label = undefined;
    if (tag === 'tr' && this.frame.table) this.endRow(this.frame.table);
    this.addGeneratedBox('after');
    const { container } = this.frame.characters;
    this.frame = this.outer.pop() ?? this.frame;
    if (container && container !== this.frame.characters.container) this.closeContainer(container);
  }

  text(text: string): void {
    if (this.frame.keepsSpace) {
      this.write(text);
      return;
    }
    for (const [piece] of text.matchAll(/[ \t\r\n\f]+|[^ \t\r\n\f]+(?: [^ \t\r\n\f]+){0,200}/g)) {
      if (!/^[ \t\r\n\f]/.test(piece)) this.write(piece);
      else this.space ??= { format: this.frame.characters, isLineEnd: /^[\r\n]/.test(piece) };
    }
  }

  /** An element that was read whole. */
  take(element: XmlElement): void {
    const { local } = element;
    if (local === 'title') this.title ??= textOf(element).trim().replace(/\s+/g, ' ');
    else if (local === 'select') this.write(textOfSelect(element));
    else if (local === 'math') {
      this.writeSpace('x');
      this.writer.math(latexOfMathMl(element));
    } else if (local === 'svg') {
      const text = descendantsOf(element, 'text')
        .map((each) => textOf(each).trim())
        .join('\n');
      const description = (
        element.attributes['aria-label'] ?? textOf(childOf(element, 'desc') ?? childOf(element, 'title'))
      ).trim();
      if ((text || description) && !this.frame.characters.hidden)
        this.writer.anchor([{ kind: 'figure', description, text }]);
    } else this.openInText(local, element.attributes);
  }

  endParagraph(): void {
    this.space = undefined;
    this.lastText = '';
    if (this.writer.isEmpty) return;
    this.frame.items.push(this.writer.finish({ ...this.frame.paragraph, label: this.label }));
    this.hasHeadings ||= this.frame.paragraph.level !== undefined;
    this.label = undefined;
  }

  private addGeneratedBox(pseudo: 'before' | 'after'): void {
    const { scope, element, characters } = this.frame;
    const declarations = scope && !characters.hidden ? declarationsOfPseudo(scope.declarations, pseudo) : undefined;
    if (element && declarations && isPositioned(declarations) && !isHidden(declarations))
      this.closeContainer(new Container(`${nameOf(element)}::${pseudo}`, declarations, characters.container));
  }

  private closeContainer(container: Container): void {
    const [element] = container.close(!this.sheet.isIncomplete);
    if (!element || this.hasWarnedOfCover) return;
    this.hasWarnedOfCover = true;
    this.context.warn('text-under-box', { element });
  }

  private write(text: string): void {
    if (!text) return;
    const { container, hidden } = this.frame.characters;
    if (container && !hidden) container.hasText ||= /\S/.test(text);
    this.writeSpace(text);
    this.writer.text(text.replaceAll('\u00a0', ' '), this.frame.characters);
  }

  /** A line of the source that ends between Chinese characters is no space. */
  private writeSpace(next: string): void {
    const { space, lastText } = this;
    const midLine = lastText !== '' && !lastText.endsWith('\n') && next !== '\n';
    if (space && midLine && !(space.isLineEnd && endsUnspaced(lastText) && startsUnspaced(next)))
      this.writer.text(' ', space.format);
    this.space = undefined;
    this.lastText = next;
  }

  private openInText(tag: string, attributes: Attributes): void {
    const { options, warn } = this.context;
    if (tag === 'br') this.write('\n');
    else if (tag === 'rt') this.write('(');
    else if (tag === 'input') this.write(textOfInput(attributes));
    else if (EMBEDDED.has(tag) && !(this.archived && tag.endsWith('frame'))) warn('frame-skipped');
    else if (tag === 'img' && !this.frame.characters.hidden) {
      const image = options.images
        ? (pictureOfAddress(attributes.src) ?? this.archived?.(attributes.src ?? ''))
        : undefined;
      if (options.images && !image) warn('linked-pictures-skipped');
      this.writer.anchor([{ kind: 'figure', description: (attributes.alt || attributes.title)?.trim(), image }]);
    }
  }

  private openInList(tag: string, attributes: Attributes, declarations: Declarations): void {
    const { frame } = this;
    const stated = Number.parseInt((tag === 'li' ? attributes.value : attributes.start) ?? '', 10);
    if (tag !== 'li') {
      const format =
        tag === 'ol'
          ? (NUMBER_FORMATS.get(declarations['list-style-type'] ?? attributes.type ?? '') ?? 'decimal')
          : undefined;
      const step = attributes.reversed !== undefined && stated > 0 ? -1 : 1;
      frame.list = { level: (frame.list?.level ?? -1) + 1, next: Number.isNaN(stated) ? 1 : stated, step, format };
      return;
    }
    const list = frame.list ?? { level: 0, next: 1, step: 1 };
    const number = Number.isNaN(stated) ? list.next : stated;
    list.next = number + list.step;
    this.label = { marker: list.format ? `${numeral(number, list.format)}.` : '•', level: list.level };
  }

  private openInTable(tag: string, attributes: Attributes): void {
    const { frame } = this;
    const { table } = frame;
    if (tag === 'table') {
      frame.table = { rows: [], depth: (table?.depth ?? 0) + 1, home: frame.items };
      frame.paragraph = {};
      frame.list = undefined;
      checkNesting(frame.table.depth);
    } else if (table && tag === 'tr') this.beginRow(table);
    else if (table?.rows.length && (tag === 'td' || tag === 'th')) {
      const row = table.rows[table.rows.length - 1];
      const [columnSpan, rowSpan] = [attributes.colspan, attributes.rowspan].map((span) =>
        Number.parseInt(span ?? '', 10),
      );
      frame.items = [];
      row.header = table.inHead || (tag === 'th' && (row.cells.length === 0 || row.header));
      row.cells.push({
        items: frame.items,
        columnSpan,
        rowSpan: rowSpan === 0 ? Number.POSITIVE_INFINITY : rowSpan,
        fill: frame.fill,
      });
    } else if (table) table.inHead = tag === 'thead';
  }

  /** Excel ends a table with an empty, hidden row that only sets the widths. */
  private endRow(table: OpenTable): void {
    if (this.frame.characters.hidden && table.rows.at(-1)?.cells.every((cell) => cell.items.length === 0))
      table.rows.pop();
  }

  private beginRow(table: OpenTable): void {
    table.home?.push({ kind: 'table', rows: table.rows });
    table.home = undefined;
    table.rows.push({ cells: [] });
  }
}
