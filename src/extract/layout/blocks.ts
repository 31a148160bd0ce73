// Lays out what the Office readers give: paragraphs, tables and sheets.
import type { Block, List, Run, Source, Table, TextBlock } from '../../model/blocks.js';
import type { Document } from '../../model/document.js';
import { groupBy } from '../../model/numbers.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Steps } from '../steps.js';
import { addPiece } from './add-piece.js';
import { addCell, runsOfBlocks } from './cells.js';
import { cutLine, linesIn } from './cut.js';
import { type Appearance, type Panel, PLAIN, type Row } from './piece.js';
import { layOutSheet } from './sheet.js';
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

  /** Adds to the gap the empty paragraphs that the reader left out, which show in the paragraphs' numbers. */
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

export function* layOutBlocks(document: Document, vocabulary: Vocabulary): Steps<Row[]> {
  const parts: Row[][] = [];
  for (const [sheet, blocks] of groupBy(document.blocks, sheetOf)) {
    if (sheet === undefined) {
      const layout = new BlockLayout(vocabulary);
      for (const block of blocks) yield layout.addBlock(block);
      parts.push(layout.rows);
    } else parts.push(yield* layOutSheet(sheet, blocks, parts.length + 1, vocabulary));
  }
  return parts.flat();
}
