import type { Block, Cell, Join, Row, Run, Table, TextBlock } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import type { Line, Page, PageContent } from '../../model/page.js';
import { sourcesOfCell, sourcesOfRow } from '../../model/sources.js';
import { sameStyle, textOfRuns } from '../../model/text.js';
import { wordBox } from '../../model/words.js';
import { partsOfLine } from '../formulas.js';
import { contentsByPage, rounded, roundedBox, roundedSources } from '../geometry.js';
import type { WriteOptions } from '../options.js';
import type { Pictures } from '../pictures.js';
import {
  JSON_VERSION,
  type JsonBlock,
  type JsonCell,
  type JsonDocument,
  type JsonFormula,
  type JsonLine,
  type JsonPage,
  type JsonRow,
  type JsonText,
} from './form.js';

const PLAIN: Run = { text: '' };

const meanOf = (values: ArrayLike<number>): number | undefined =>
  values.length ? rounded(Array.from(values).reduce((sum, value) => sum + value) / values.length) : undefined;

const jsonOfJoin = ({ across, source, evidence }: Join): Join => ({
  across,
  source,
  evidence: Object.fromEntries(Object.entries(evidence).map(([name, weight]) => [name, rounded(weight)])),
});

const jsonOfPage = ({ number, kind, name, width, height, turn, engine, content }: Page): JsonPage => ({
  number,
  kind,
  name,
  width: rounded(width),
  height: rounded(height),
  turn: turn || undefined,
  engine,
  confidence: meanOf(content?.words.confidence ?? []),
});

/** Makes the JSON form part by part, so that a long document is never held twice. */
export class JsonBuilder {
  private readonly contents: Map<number, PageContent>;

  constructor(
    private readonly document: Document,
    private readonly detail: WriteOptions['detail'],
    private readonly pictures?: Pictures,
  ) {
    this.contents = contentsByPage(document);
  }

  head(): Omit<JsonDocument, 'blocks'> {
    const { metadata, pages, outline, warnings } = this.document;
    const { format, name, title, author } = metadata;
    return {
      version: JSON_VERSION,
      metadata: { format, name, title, author },
      pages: pages.map(jsonOfPage),
      outline,
      warnings,
    };
  }

  block(block: Block): JsonBlock {
    if (block.type === 'table')
      return { ...this.tableHead(block), rows: block.rows.map((row) => this.row(block, row)) };
    if (block.type !== 'list') return this.placed(block, { ...this.particulars(block), ...this.text(block) });
    const items = block.items.map(({ marker, depth, sources, ...text }) => ({
      marker,
      depth,
      ...this.text(text),
      sources: roundedSources(sources),
    }));
    return this.placed(block, { items });
  }

  tableHead(table: Table): JsonBlock {
    return this.placed(table, { id: table.id, columnCount: table.columnCount });
  }

  row(table: Table, row: Row): JsonRow {
    return {
      header: row.header,
      layer: row.layer,
      sources: roundedSources(sourcesOfRow(table, row)),
      cells: row.cells.map((cell) => this.cell(table, row, cell)),
    };
  }

  private cell(table: Table, row: Row, cell: Cell): JsonCell {
    const { column, text, rowSpan, columnSpan, raw, style, hidden } = cell;
    const sources = roundedSources(sourcesOfCell(table, row, cell));
    const json: JsonCell = { column, text, rowSpan, columnSpan, raw, style, hidden, sources };
    if (cell.runs || cell.lines) Object.assign(json, this.text(cell), { text });
    if (cell.blocks) json.blocks = cell.blocks.map((block) => this.block(block));
    return json;
  }

  private placed({ type, layer, sources, crossPage, joins, annotations }: Block, own: Partial<JsonBlock>): JsonBlock {
    return {
      type,
      layer,
      ...own,
      sources: roundedSources(sources),
      crossPage,
      joins: joins?.map(jsonOfJoin),
      annotations,
    };
  }

  private particulars(block: TextBlock): Partial<JsonBlock> {
    const look = { size: block.size && rounded(block.size), align: block.align };
    switch (block.type) {
      case 'heading':
        return { level: block.level, ...look };
      case 'contents-entry':
        return { depth: block.depth, ...look };
      case 'caption':
        return { role: block.role, target: block.target, ...look };
      case 'code':
        return { language: block.language, ...look };
      case 'footnote':
        return { id: block.id, marker: block.marker, ...look };
      case 'figure':
        return { id: block.id, description: block.description, image: this.pictures?.pathOf(block), ...look };
      case 'formula':
        return { image: this.pictures?.pathOf(block), ...look };
      default:
        return look;
    }
  }

  private text({ runs = [], lines = [] }: { runs?: Run[]; lines?: Line[] }): JsonText {
    const confidence = meanOf(lines.flatMap((line) => this.confidences(line)));
    const detail = this.detail ?? (confidence === undefined ? 'blocks' : 'lines');
    return {
      text: textOfRuns(runs),
      runs: runs.every((run) => sameStyle(run, PLAIN)) ? undefined : runs,
      formulas:
        runs.some((run) => run.math) && lines.length > 0 ? lines.flatMap((line) => this.formulas(line)) : undefined,
      confidence,
      lines: detail === 'blocks' || lines.length === 0 ? undefined : lines.map((line) => this.line(line)),
    };
  }

  private formulas(line: Line): JsonFormula[] {
    return partsOfLine(line, this.contents.get(line.page)).flatMap(({ formula }) =>
      formula
        ? {
            latex: formula.latex,
            page: line.page,
            box: roundedBox(formula.box),
            doubtful: formula.isDoubtful || undefined,
          }
        : [],
    );
  }

  private confidences(line: Line): number[] {
    const confidence = this.contents.get(line.page)?.words.confidence;
    return confidence ? line.words.map((i) => confidence[i]) : [];
  }

  private line(line: Line): JsonLine {
    const content = this.contents.get(line.page);
    const json: JsonLine = {
      text: line.text,
      page: line.page,
      box: roundedBox(line),
      size: rounded(line.size),
      font: content?.fonts[line.font]?.name || undefined,
      confidence: meanOf(this.confidences(line)),
    };
    if (this.detail !== 'words' || !content) return json;
    const { words } = content;
    json.words = line.words.map((i) => ({
      text: words.text[i],
      box: roundedBox(wordBox(words, i)),
      confidence: words.confidence && rounded(words.confidence[i]),
    }));
    return json;
  }
}

/** The whole JSON form as one object. */
export function jsonOf(document: Document, { detail }: WriteOptions = {}): JsonDocument {
  const builder = new JsonBuilder(document, detail);
  return { ...builder.head(), blocks: document.blocks.map((block) => builder.block(block)) };
}
