// Lays out the lines and ruled tables of PDF pages and scans. Pages are set end to end, so that a value can cross them.
import type { Table, Row as TableRow } from '../../model/blocks.js';
import { type Box, middleX, middleY, union, widthOf } from '../../model/geometry.js';
import { countOf, median } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { firstPlace } from '../../model/sources.js';
import { isPageNumber } from '../../text/page-numbers.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Steps } from '../steps.js';
import { addPiece } from './add-piece.js';
import { PageBoxes } from './boxes.js';
import { addCell } from './cells.js';
import { cutLine } from './cut.js';
import { unframe } from './frames.js';
import { type Appearance, type Panel, PLAIN, type Row } from './piece.js';
import { PrintedText } from './printed.js';
import { rowsOfLines } from './rows.js';

/** In font sizes: the space between the lines of a paragraph at most, and how far off centre a centred line may be. */
const LEADING = 1.25;
const OFF_CENTRE = 1.5;
/** In font sizes: the space put between two pages, and how far the lines of one paragraph may be out of line. */
const BETWEEN_PAGES = 0.3;
const SAME_MARGIN = 0.2;
/** The share of the page's width that a centred line takes at most. */
const WIDEST_CENTRED = 0.62;
/** In points, for a file whose pages have no words. */
const DEFAULT_SIZE = 10;

class PageLayout {
  readonly rows: Row[] = [];
  private panel: Panel = { kind: 'page' };
  /** In font sizes: where the last row of the body ended, and what is added to this page's positions. */
  private bottom = 0;
  private shift: number | undefined;
  private gridRows = 0;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly bodySize: number,
  ) {}

  addPage(page: DrawnPage): void {
    const tables = page.content.tables.map((table) => ({ table, ...unframe(page, table) }));
    const lines = [page.content.lines ?? [], ...tables.map((each) => each.lines)]
      .flat()
      .filter((line) => line.layer !== 'hidden' && line.layer !== 'repeat');
    const grids = tables.flatMap(({ table, rowGroups }) =>
      rowGroups.map((rows) => ({
        table,
        rows,
        box: union(rows.map((row) => firstPlace({ sources: row.sources ?? table.sources }).box)),
      })),
    );
    const items = [
      ...rowsOfLines(lines, this.bodySize).map((row) => ({ item: row, y: middleY(row[0]) })),
      ...grids.map((grid) => ({ item: grid, y: grid.box.y0 })),
    ].sort((a, b) => a.y - b.y);
    this.shift = undefined;
    const boxes = new PageBoxes(page, this.bodySize);
    items.forEach(({ item }, i) => {
      if (Array.isArray(item)) this.addRow(page, item, boxes, i === 0 || i === items.length - 1);
      else this.addTable(page, item);
    });
  }

  /** Notes that the body has come to `box`, and gives the empty lines above it. */
  private advance(box: Box, kind: Panel['kind']): number {
    const isFirst = this.shift === undefined;
    if (this.panel.kind !== kind || (kind === 'grid' && !isFirst)) this.panel = { kind };
    this.shift ??= this.bottom + BETWEEN_PAGES - box.y0 / this.bodySize;
    const space = box.y0 / this.bodySize + this.shift - this.bottom;
    this.bottom = Math.max(this.bottom, box.y1 / this.bodySize + this.shift);
    return Math.max(0, Math.floor(space / LEADING));
  }

  private addRow(page: DrawnPage, lines: Line[], boxes: PageBoxes, atEdge: boolean): void {
    const printed = new PrintedText(page, [lines.flatMap((line) => line.words)], boxes);
    const { styled } = printed;
    const whole = union(lines);
    const { layer, turn } = lines[0];
    const furniture =
      layer !== 'body' ||
      turn !== 0 ||
      (atEdge && isPageNumber(styled.text) && /\d/.test(styled.text) && /\D/.test(styled.text));
    const gap = furniture ? 0 : this.advance(whole, 'page');
    const row: Row = {
      pieces: [],
      panel: furniture ? { kind: 'page' } : this.panel,
      part: page.number,
      gap,
      furniture,
    };
    const align = this.alignmentOf(whole, page);
    for (const span of cutLine(styled, [0, styled.text.length], this.vocabulary)) {
      const box = printed.boxOf(span);
      const [shift, size] = [this.shift ?? 0, this.bodySize];
      addPiece(row, styled, span, {
        box: { x0: box.x0 / size, y0: box.y0 / size + shift, x1: box.x1 / size, y1: box.y1 / size + shift },
        source: { page: page.number, box: rounded(box) },
        appearance: { ...PLAIN, size: printed.sizeOf(span), align },
        certainty: printed.certaintyOf(span),
        drawnBox: boxes.around(box),
      });
    }
    if (!row.pieces.length) return;
    row.isOverflow = this.isOverflow(row, page);
    this.rows.push(row);
  }

  /** Whether a row is the end of a line of pairs: its first word would have passed a right margin as wide as the left. */
  private isOverflow({ pieces: [piece, other], gap, panel }: Row, { width }: DrawnPage): boolean {
    const above = this.rows.at(-1);
    if (other || piece.delimited || gap > 0 || above?.panel !== panel) return false;
    const [first, last] = [above.pieces[0], above.pieces[above.pieces.length - 1]];
    const word = (/^(?:\p{sc=Han}|\S+)/u.exec(piece.text)?.[0].length ?? 0) / piece.text.length;
    return (
      countOf(above.pieces, ({ delimited }) => delimited) > 1 &&
      Math.abs(piece.x0 - first.x0) < SAME_MARGIN &&
      piece.size === last.size &&
      (last.delimited ? !piece.bold : piece.bold === last.bold) &&
      last.x1 + 1 + word * widthOf(piece) > width / this.bodySize - first.x0
    );
  }

  private alignmentOf(box: Box, { width }: DrawnPage): Appearance['align'] {
    if (box.x0 > width / 2) return 'right';
    const isCentred =
      Math.abs(middleX(box) - width / 2) < OFF_CENTRE * this.bodySize && widthOf(box) < WIDEST_CENTRED * width;
    return isCentred ? 'center' : undefined;
  }

  private addTable(page: DrawnPage, { table, rows, box: frame }: { table: Table; rows: TableRow[]; box: Box }): void {
    let gap = this.advance(frame, 'grid');
    // Rounded to half font sizes, so that the fragments of a table on two pages have the same columns.
    const edge = (column: number): number =>
      Math.round(((table.columnEdges?.[column] ?? column * this.bodySize) / this.bodySize) * 2) / 2;
    for (const tableRow of rows) {
      const row: Row = { pieces: [], panel: this.panel, part: page.number, gap, furniture: false };
      const y0 = this.gridRows++;
      for (const cell of tableRow.cells) {
        const box = {
          x0: edge(cell.column),
          y0,
          x1: edge(cell.column + (cell.columnSpan ?? 1)),
          y1: y0 + (cell.rowSpan ?? 1),
        };
        addCell(row, { table, tableRow, cell, box, page }, this.vocabulary);
      }
      if (row.pieces.length) this.rows.push(row);
      gap = row.pieces.length ? 0 : gap + 1;
    }
  }
}

const tenths = (value: number): number => Math.round(value * 10) / 10;
const rounded = ({ x0, y0, x1, y1 }: Box): Box => ({ x0: tenths(x0), y0: tenths(y0), x1: tenths(x1), y1: tenths(y1) });

export function* layOutPages(pages: readonly DrawnPage[], vocabulary: Vocabulary): Steps<Row[]> {
  const sizes = pages.flatMap(({ content: { words } }) => (words.count ? [median(words.size)] : []));
  const layout = new PageLayout(vocabulary, median(sizes) || DEFAULT_SIZE);
  for (const page of pages) yield layout.addPage(page);
  return layout.rows;
}
