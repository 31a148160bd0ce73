// Tables and sheets as rows of pieces.
import type { Block, Cell, Run, Table, Row as TableRow } from '../../model/blocks.js';
import { type Box, widthOf } from '../../model/geometry.js';
import { quantile } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { isOnPage, sourcesOfCell } from '../../model/sources.js';
import { languagesOf } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { addPiece } from './add-piece.js';
import { cutCell, cutLine, linesIn } from './cut.js';
import type { Appearance, Row } from './piece.js';
import { PrintedText } from './printed.js';
import { type Span, StyledText, trimmed } from './styled.js';

const WHITE = 0xffffff;
/** A line that ends within this many font sizes of filling its cell was wrapped. */
const WRAP_SLACK = 2;
const SAMPLED_ROWS = 30;
const LEAST_CAPTIONS = 4;

/** The runs of blocks, with a line feed between them. Nested tables are laid out apart. */
export function runsOfBlocks(blocks: readonly Block[]): Run[] {
  const lines = blocks.flatMap((block): Run[][] => {
    if (block.layer === 'hidden' || block.type === 'table') return [];
    if (block.type !== 'list') return [block.runs];
    return block.items.map(({ marker, runs }) => [{ text: marker && `${marker} `, bold: runs[0]?.bold }, ...runs]);
  });
  return lines.flatMap((runs, i) => (i ? [{ text: '\n' }, ...runs] : runs));
}

function appearanceOf(table: Table, cell: Cell): Appearance {
  const { style = {} } = cell;
  const first = cell.blocks?.find((block) => block.type === 'paragraph' || block.type === 'heading');
  return {
    bold: style.bold === true,
    shaded: style.fill !== undefined && style.fill !== WHITE,
    size: style.size ?? first?.size ?? 0,
    align: style.align ?? first?.align,
    boxed: !table.sheet || style.border === true,
    heading: first?.type === 'heading',
  };
}

/** The words of each line that the author made, in a cell of the given width. */
function unwrapped({ content: { words } }: DrawnPage, lines: readonly Line[], room: number): number[][] {
  const groups: Line[][] = [];
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    // A label wraps where its next word does not fit; the next of several pairs begins a line of its own.
    const [word] = line.words;
    const needed =
      above && !/[:：]|\p{sc=Han}/u.test(above.text + words.text[word][0]) ? words.x1[word] - words.x0[word] : 0;
    const goesOn = above && widthOf(above) + needed >= room - WRAP_SLACK * above.size && !/[。：:]$/.test(above.text);
    if (goesOn) groups[groups.length - 1].push(line);
    else groups.push([line]);
  });
  return groups.map((group) => group.flatMap((line) => line.words));
}

const captioned = new WeakMap<Table, boolean>();

/** Whether most cells are boxes with a label in the first line and its value below, as in a waybill. */
function isCaptioned(table: Table, vocabulary: Vocabulary): boolean {
  const known = captioned.get(table);
  if (known !== undefined) return known;
  const cells = table.rows.slice(0, SAMPLED_ROWS).flatMap((row) => row.cells.filter((cell) => cell.text.trim()));
  const leads = cells.flatMap(({ text, lines }) => {
    const [first, ...rest] = lines?.map((line) => line.text) ?? text.trim().split('\n');
    if (rest.length === 0 || languagesOf(text).length > 0 || vocabulary.wording(first).total <= 0) return [];
    return vocabulary.wording(first).total - vocabulary.wording(rest.join(' ')).total;
  });
  const holds = leads.length >= Math.max(LEAST_CAPTIONS, 0.6 * cells.length) && quantile(leads, 0.5) >= 1;
  captioned.set(table, holds);
  return holds;
}

export interface CellPlace {
  table: Table;
  tableRow: TableRow;
  cell: Cell;
  box: Box;
  /** If the table is on one. */
  page?: DrawnPage;
}

export function addCell(row: Row, { table, tableRow, cell, box, page }: CellPlace, vocabulary: Vocabulary): void {
  if (cell.hidden || !cell.text.trim()) return;
  const [source] = sourcesOfCell(table, tableRow, cell);
  const printed =
    page && cell.lines?.length && isOnPage(source)
      ? new PrintedText(page, unwrapped(page, cell.lines, widthOf(source.box)))
      : undefined;
  const styled =
    printed?.styled ?? new StyledText(cell.blocks ? runsOfBlocks(cell.blocks) : (cell.runs ?? [{ text: cell.text }]));
  const appearance = appearanceOf(table, cell);
  const isTyped = cell.raw !== undefined && cell.raw !== cell.text;
  const spans =
    linesForLabels(row, styled) ??
    (isTyped
      ? [{ start: styled.text.search(/\S/), end: styled.text.trimEnd().length, delimited: false }]
      : isLineOfText(appearance, styled, vocabulary)
        ? cutLine(styled, linesIn(styled.text)[0], vocabulary)
        : cutCell(styled, isCaptioned(table, vocabulary), vocabulary));
  for (const span of spans) {
    addPiece(row, styled, span, {
      box,
      source,
      appearance: printed ? { ...appearance, size: printed.sizeOf(span) } : appearance,
      certainty: printed?.certaintyOf(span),
      sharedCell: spans.length > 1 ? cell : undefined,
    });
  }
}

/** The lines of a cell, if the cell before it holds as many labels and no values. */
function linesForLabels({ pieces }: Row, { text }: StyledText): Span[] | undefined {
  const cell = pieces.at(-1)?.sharedCell;
  const labels = cell ? pieces.slice(pieces.findLastIndex((piece) => piece.sharedCell !== cell) + 1) : [];
  if (labels.length < 2 || !labels.every((piece) => piece.delimited) || /[:：]$/m.test(text)) return undefined;
  const lines = linesIn(text).flatMap(([start, end]) => trimmed(text, start, end));
  return lines.length === labels.length ? lines : undefined;
}

/** In a sheet, people type `Name    Ann Lee` into one cell as they would into a line. */
function isLineOfText(appearance: Appearance, { text }: StyledText, vocabulary: Vocabulary): boolean {
  if (appearance.boxed || /[:：\n]/.test(text)) return false;
  const [, first] = /^\s*(\S.{1,40}?)\s{3,}\S./.exec(text) ?? [];
  return (
    /^No\. ?\S*\d{3}|\p{L} ?\.{4,} ?[^\s.]/iu.test(text) ||
    (first !== undefined && vocabulary.wording(first).total >= CLEAR_WORDING)
  );
}
