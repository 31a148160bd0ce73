// Lays out what the Office readers give: paragraphs, tables and sheets.
import type { Block, CellSource, List, Run, Source, Table, TextBlock } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { groupBy } from '../../model/numbers.js';
import { columnLetters } from '../../model/sources.js';
import { textOfRuns } from '../../model/text.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { addPiece } from './add-piece.js';
import { addCell, type CellPlace, runsOfBlocks } from './cells.js';
import { cutLine, linesIn } from './cut.js';
import { type Appearance, type Panel, PLAIN, type Row } from './piece.js';
import { StyledText } from './styled.js';

const FURNITURE = new Set(['header', 'footer', 'page-number']);

const sheetOf = ({ sources: [source] }: Block): string | undefined =>
  source && 'sheet' in source ? source.sheet : undefined;

class BlockLayout {
  readonly rows: Row[] = [];
  private flow: Panel = { kind: 'flow' };
  private lastParagraph: number | undefined;
  private gap = 0;

  constructor(private readonly vocabulary: Vocabulary) {}

  addBlock(block: Block): void {
    if (block.layer === 'hidden' || block.layer === 'repeat') return;
    if (block.type === 'table') this.addTable(block);
    else if (block.type === 'list') this.addList(block);
    else this.addText(block.runs, block.sources[0], appearanceOf(block), FURNITURE.has(block.layer));
  }

  private addList(list: List): void {
    for (const item of list.items) {
      const runs = runsOfBlocks([{ ...list, items: [item] }]);
      this.addText(runs, item.sources[0] ?? list.sources[0], PLAIN, FURNITURE.has(list.layer));
    }
  }

  /** Readers leave out empty paragraphs, but count them. */
  private noteGap(source: Source | undefined): void {
    if (!source || !('paragraph' in source)) return;
    this.gap += Math.max(0, source.paragraph - 1 - (this.lastParagraph ?? source.paragraph));
    this.lastParagraph = source.paragraph;
  }

  private addText(runs: Run[], source: Source | undefined, appearance: Appearance, furniture: boolean): void {
    if (!furniture) this.noteGap(source);
    const styled = new StyledText(runs);
    const panel = furniture ? { kind: 'flow' as const } : this.flow;
    for (const line of linesIn(styled.text)) {
      const row = this.newRow(panel, source, furniture);
      const y = this.rows.length;
      cutLine(styled, line, this.vocabulary).forEach((span, x) => {
        addPiece(row, styled, span, {
          box: { x0: x, y0: y, x1: x + 1, y1: y + 1 },
          source: source ?? { paragraph: 1 },
          appearance,
        });
      });
      this.keep(row);
    }
  }

  private addTable(table: Table): void {
    const panel: Panel = { kind: 'grid' };
    const furniture = FURNITURE.has(table.layer);
    const shown = table.rows.filter((row) => !row.layer);
    if (!furniture) this.noteGap(shown[0]?.cells[0]?.sources?.[0]);
    shown.forEach((tableRow, y) => {
      const row = this.newRow(panel, table.sources[0], furniture);
      for (const cell of tableRow.cells) {
        const box = { x0: cell.column, y0: y, x1: cell.column + (cell.columnSpan ?? 1), y1: y + (cell.rowSpan ?? 1) };
        addCell(row, { table, tableRow, cell, box }, this.vocabulary);
      }
      this.keep(row);
      for (const block of tableRow.cells.flatMap((cell) => (cell.hidden ? [] : (cell.blocks ?? [])))) {
        if (block.type === 'table') this.addBlock(block);
      }
    });
    this.flow = { kind: 'flow' };
    this.lastParagraph = undefined;
    this.gap = 0;
  }

  /** The reader parts a sheet into tables and paragraphs; a form needs its cells back on one grid. */
  addSheet(blocks: Block[], part: number): void {
    const panel: Panel = { kind: 'grid' };
    const shown = blocks.filter((block) => block.layer === 'body');
    const hiddenRows = new Set(
      blocks
        .flatMap((block) =>
          block.type === 'table' ? block.rows.filter((row) => row.layer || block.layer === 'hidden') : [],
        )
        .map((row) => row.sheetRow),
    );
    const lines = [...groupBy(shown.flatMap(placesOnSheet), ({ box }) => box.y0)].sort(([a], [b]) => a - b);
    let [previous, skipped] = [0, 0];
    for (const [number, places] of lines) {
      for (let between = previous + 1; hiddenRows.size > 0 && between < number; between++)
        if (hiddenRows.has(between)) skipped++;
      previous = number;
      const row: Row = { pieces: [], panel, part, gap: 0, furniture: false };
      for (const place of places.sort((a, b) => a.box.x0 - b.box.x0)) {
        const box = { ...place.box, y0: place.box.y0 - skipped, y1: place.box.y1 - skipped };
        addCell(row, { ...place, box }, this.vocabulary);
      }
      const last = this.rows.at(-1);
      const bottom = last?.panel === panel ? last.pieces.reduce((y, piece) => Math.max(y, piece.y1), 0) : number;
      row.gap = Math.max(0, number - skipped - bottom);
      if (row.pieces.length) this.rows.push(row);
    }
  }

  private newRow(panel: Panel, source: Source | undefined, furniture: boolean): Row {
    return { pieces: [], panel, part: source && 'page' in source ? source.page : 0, gap: this.gap, furniture };
  }

  private keep(row: Row): void {
    if (row.pieces.length) this.rows.push(row);
    this.gap = row.pieces.length ? 0 : this.gap + 1;
  }
}

const appearanceOf = (block: TextBlock): Appearance => ({
  ...PLAIN,
  size: block.size ?? 0,
  align: block.align,
  heading: block.type === 'heading',
});

function addressOf(reference: string): { column: number; row: number } {
  const [, letters = 'A', row = '1'] = /([A-Z]+)(\d+)/.exec(reference) ?? [];
  return { column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0), row: Number(row) };
}

/** A paragraph of a sheet, as the one cell that it came from. */
function asTable(block: TextBlock): Table {
  const { sheet: name, cell: reference } = block.sources[0] as CellSource;
  const [from, to = from] = reference.split(':').map(addressOf);
  const { runs, size, align } = block;
  const sources = [{ sheet: name, cell: `${columnLetters(from.column)}${from.row}` }];
  const spans = { columnSpan: to.column - from.column + 1, rowSpan: to.row - from.row + 1 };
  const rows = [
    {
      sheetRow: from.row,
      cells: [{ column: 0, text: textOfRuns(runs), runs, style: { size, align }, sources, ...spans }],
    },
  ];
  return { type: 'table', layer: 'body', sources, columnCount: 1, rows, sheet: { name, columns: [from.column] } };
}

function placesOnSheet(block: Block): CellPlace[] {
  const tables = block.type === 'table' ? [block] : block.type === 'list' ? [] : [asTable(block)];
  return tables.flatMap((table) => {
    const columns = table.sheet?.columns ?? [];
    const rows = table.rows.filter((row) => !row.layer);
    const numberAt = (list: (number | undefined)[], first: number, span = 1): [number, number] => {
      const start = list[first] ?? first + 1;
      return [start, (list[first + span - 1] ?? start + span - 1) + 1];
    };
    const numbers = rows.map((row) => row.sheetRow);
    return rows.flatMap((tableRow, y) =>
      tableRow.cells.map((cell) => {
        const [[x0, x1], [y0, y1]] = [
          numberAt(columns, cell.column, cell.columnSpan),
          numberAt(numbers, y, cell.rowSpan),
        ];
        // The reader leaves out the columns that only widen merged cells, but ruled cells still adjoin.
        const next = cell.style?.border ? columns[cell.column + (cell.columnSpan ?? 1)] : undefined;
        return { table, tableRow, cell, box: { x0, y0, x1: next ?? x1, y1 } };
      }),
    );
  });
}

export function layOutBlocks(document: Document, vocabulary: Vocabulary): Row[] {
  const layout = new BlockLayout(vocabulary);
  let part = 0;
  for (const [sheet, blocks] of groupBy(document.blocks, sheetOf)) {
    if (sheet !== undefined) layout.addSheet(blocks, ++part);
    else for (const block of blocks) layout.addBlock(block);
  }
  return layout.rows;
}
