import type { Annotation, Block, Cell, List, RichText, Row, Source, Table } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { type Box, heightOf, widthOf } from '../../model/geometry.js';
import type { PageContent } from '../../model/page.js';
import { textOfBlock, textOfRuns } from '../../model/text.js';
import { fragmentsOf } from '../../write/fragments.js';
import { contentsByPage, rounded } from '../../write/geometry.js';
import { numberOfMarker } from '../../write/markers.js';
import type { Pictures } from '../../write/pictures.js';
import { spansOfWords, type WrittenWord, writtenWords } from './words.js';

export interface Element {
  id: number;
  type: string;
  box: ReturnType<typeof parsrBox>;
  properties: Record<string, unknown>;
  metadata: number[];
  content?: string | Element[];
  [extra: string]: unknown;
}

const LAYER_PROPERTIES: Partial<Record<Block['layer'], string>> = {
  header: 'isHeader',
  footer: 'isFooter',
  'page-number': 'isPageNumber',
  repeat: 'isRedundant',
};

export function parsrBox(box: Box = { x0: 0, y0: 0, x1: 0, y1: 0 }): Record<'l' | 't' | 'w' | 'h', number> {
  return { l: rounded(box.x0), t: rounded(box.y0), w: rounded(widthOf(box)), h: rounded(heightOf(box)) };
}

const boxIn = ([source]: readonly Source[] = []): Box | undefined =>
  source && 'box' in source ? source.box : undefined;

function wordsIn(element: Element): Element[] {
  if (element.type === 'word') return [element];
  return Array.isArray(element.content) && !element.properties.isRedundant ? element.content.flatMap(wordsIn) : [];
}

/** Makes Parsr's elements, and gathers the fonts and metadata that they point to. */
export class Elements {
  readonly metadata: object[] = [];
  readonly fonts: object[] = [];
  private readonly fontIds = new Map<string, number>();
  private readonly contents: Map<number, PageContent>;
  private count = 0;

  constructor(
    document: Document,
    private readonly pictures: Pictures,
  ) {
    this.contents = contentsByPage(document);
  }

  /** The elements of each of a block's fragments. */
  ofBlock(block: Block): { fragment: Block; elements: Element[] }[] {
    const made = fragmentsOf(block).map((fragment) => ({ fragment, elements: this.ofFragment(fragment) }));
    const all = made.flatMap(({ elements }) => elements);
    if (block.annotations) this.annotate(all.flatMap(wordsIn), textOfBlock(block), block.annotations);
    const property = LAYER_PROPERTIES[block.layer];
    if (property) for (const element of all) element.properties[property] = true;
    return made;
  }

  element(type: string, box: Box | undefined, content?: Element['content'], extra: object = {}): Element {
    return { id: ++this.count, type, box: parsrBox(box), properties: {}, metadata: [], content, ...extra };
  }

  private ofFragment(block: Block): Element[] {
    const box = boxIn(block.sources);
    if (block.type === 'table') return [this.table(block, box)];
    if (block.type === 'list') return [this.list(block, box)];
    const lines = this.lines(block, box);
    if (block.type === 'heading') return [this.element('heading', box, lines, { level: block.level })];
    const paragraphs = lines.length > 0 ? [this.element('paragraph', box, lines)] : [];
    if (block.type === 'contents-entry') return [this.element('table-of-contents', box, paragraphs)];
    if (block.type !== 'figure') return paragraphs;
    return [this.element('image', box, undefined, { src: this.pictures.pathOf(block) ?? '' }), ...paragraphs];
  }

  private list({ items }: List, box: Box | undefined): Element {
    const paragraphs = items.map((item) =>
      this.element('paragraph', boxIn(item.sources), this.lines(item, boxIn(item.sources))),
    );
    const number = numberOfMarker(items[0]?.marker ?? '');
    return this.element('list', box, paragraphs, {
      isOrdered: number !== undefined,
      firstItemNumber: Number(number ?? 1),
    });
  }

  private table(table: Table, box: Box | undefined): Element {
    const coveredUntil = new Uint32Array(table.columnCount);
    let y = 0;
    const rowOf = (row: Row): Element => {
      const cells = new Map(row.cells.map((cell) => [cell.column, cell]));
      let spanEnd = 0;
      const slots = Array.from({ length: table.columnCount }, (_, column) => {
        const cell = cells.get(column);
        const spanDirection = column < spanEnd ? 'left' : !row.layer && coveredUntil[column] > y && 'top';
        if (!cell && spanDirection)
          return this.element('spanned-table-cell', undefined, [], { rowspan: 1, colspan: 1, spanDirection });
        spanEnd = column + (cell?.columnSpan ?? 1);
        if (cell?.rowSpan && !row.layer) coveredUntil.fill(y + cell.rowSpan, column, spanEnd);
        return this.cell(cell ?? { column, text: '' });
      });
      if (!row.layer) y++;
      return this.element('table-row', boxIn(row.sources), slots, row.layer && { properties: { isRedundant: true } });
    };
    return this.element('table', box, table.rows.filter((row) => row.layer !== 'hidden').map(rowOf));
  }

  private cell({ text, lines, sources, hidden, rowSpan = 1, columnSpan = 1 }: Cell): Element {
    const box = boxIn(sources);
    const content =
      text && !hidden ? [this.element('paragraph', box, this.lines({ runs: [{ text }], lines }, box))] : [];
    return this.element('table-cell', box, content, { rowspan: rowSpan, colspan: columnSpan });
  }

  /** Text that was not read from a page has no lines, so its words all get the box of their block. */
  private lines({ runs, lines, marker = '' }: RichText & { marker?: string }, box: Box | undefined): Element[] {
    const lineOf = (place: Box | undefined, words: WrittenWord[]): Element =>
      this.element(
        'line',
        place,
        words.map((word) => this.word(word)),
      );
    if (lines?.length) {
      return lines.flatMap((line) => {
        const content = this.contents.get(line.page);
        return content ? lineOf(line, writtenWords(line, content)) : [];
      });
    }
    return `${marker} ${textOfRuns(runs)}`
      .split('\n')
      .filter((line) => line.trim())
      .map((line) =>
        lineOf(
          box,
          line
            .trim()
            .split(/\s+/)
            .map((text) => ({ text, box, size: 0 })),
        ),
      );
  }

  private word({ text, box, size, font, url, confidence }: WrittenWord): Element {
    const described = {
      name: font?.name ?? '',
      size: rounded(size),
      sizeUnit: 'px',
      weight: font?.bold ? 'bold' : 'medium',
      isItalic: font?.italic ?? false,
      isUnderline: false,
      color: `#${(font?.color ?? 0).toString(16).padStart(6, '0')}`,
    };
    const key = Object.values(described).join();
    if (!this.fontIds.has(key)) this.fontIds.set(key, this.fonts.push({ id: this.fonts.length + 1, ...described }));
    return this.element('word', box, text, {
      properties: { targetURL: url },
      font: this.fontIds.get(key),
      fontSize: described.size,
      conf: confidence && rounded(confidence),
    });
  }

  private annotate(words: readonly Element[], text: string, annotations: readonly Annotation[]): void {
    const spans = spansOfWords(
      words.map((word) => String(word.content)),
      text,
    );
    const wordAt = new Array<Element | undefined>(text.length);
    for (const [i, { start, end }] of spans.entries()) wordAt.fill(words[i], start, end);
    const within = ({ start, end } = { start: 0, end: 0 }): Element[] =>
      [...new Set(wordAt.slice(start, end))].filter((word) => word !== undefined);
    const ids = (some: Element[]): number[] => some.map((word) => word.id);
    for (const annotation of annotations) {
      const { module, label, text: fullMatch, groups = [] } = annotation;
      const [keys, values] = [within(annotation.key), within(annotation)];
      const id = this.metadata.length + 1;
      for (const word of [...keys, ...values]) word.metadata.push(id);
      const kind =
        module === 'key-value-detection'
          ? { type: 'key-value', data: { keyName: label, keyElements: ids(keys), valueElements: ids(values) } }
          : { type: module === 'regex-matcher' ? 'regex' : module, data: { name: label, fullMatch, groups } };
      this.metadata.push({ id, elements: ids([...keys, ...values]), ...kind });
    }
  }
}
