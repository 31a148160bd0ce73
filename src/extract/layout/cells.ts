// Makes pieces of the cells of tables and sheets.
import type { Block, Cell, Run, Table, Row as TableRow } from '../../model/blocks.js';
import { WHITE } from '../../model/colors.js';
import { type Box, overlapY, widthOf } from '../../model/geometry.js';
import { median } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { isOnPage, sourcesOfCell } from '../../model/sources.js';
import { languagesOf } from '../../text/labels.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import { addPiece } from './add-piece.js';
import { cutCell, cutLine, linesIn } from './cut.js';
import { delimitedLabels } from './delimited.js';
import type { Appearance, Row } from './piece.js';
import { PrintedText } from './printed.js';
import { type Span, StyledText, trimmed } from './styled.js';

/** A line that ends within this many font sizes of filling its cell was wrapped. */
const WRAP_SLACK = 2;
const SAMPLED_ROWS = 30;
/** In a table of captioned cells: how many, and what share, have a first line that is better worded as a label by `lead`. */
const CAPTIONS = { count: 4, share: 0.6, lead: 1 };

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

/** Joins the lines of a cell that were only wrapped to its width, and gives the words of each line that is left. */
function unwrapped(
  { content: { words } }: DrawnPage,
  lines: readonly Line[],
  room: number,
  vocabulary: Vocabulary,
): number[][] {
  const opensWithLabel = ({ text }: Line): boolean => delimitedLabels(text, new Set(), vocabulary)[0]?.start === 0;
  const groups: Line[][] = [];
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    // A label wraps where its next word does not fit; the next of several pairs begins a line of its own.
    const [word] = line.words;
    const needed =
      above && !/[:：]|\p{sc=Han}/u.test(above.text + words.text[word][0]) ? words.x1[word] - words.x0[word] : 0;
    const goesOn = above && widthOf(above) + needed >= room - WRAP_SLACK * above.size && !/[。：:]$/.test(above.text);
    const opensNextPair = goesOn && opensWithLabel(groups[groups.length - 1][0]) && opensWithLabel(line);
    const isBeside = above && line.x0 > above.x1 && overlapY(above, line) > line.size / 2;
    if (isBeside || (goesOn && !opensNextPair)) groups[groups.length - 1].push(line);
    else groups.push([line]);
  });
  return groups.map((group) => group.flatMap((line) => line.words));
}

const captioned = new WeakMap<Table, boolean>();

/** Whether most cells are boxes with a label in the first line and its value below. */
function isCaptioned(table: Table, vocabulary: Vocabulary): boolean {
  const known = captioned.get(table);
  if (known !== undefined) return known;
  const cells = table.rows.slice(0, SAMPLED_ROWS).flatMap((row) => row.cells.filter((cell) => cell.text.trim()));
  const leads = cells.flatMap(({ text, lines }) => {
    const [first, ...rest] = lines?.map((line) => line.text) ?? text.trim().split('\n');
    if (rest.length === 0 || languagesOf(text).length > 0 || vocabulary.wording(first) <= 0) return [];
    return vocabulary.wording(first) - vocabulary.wording(rest.join(' '));
  });
  const holds =
    leads.length >= Math.max(CAPTIONS.count, CAPTIONS.share * cells.length) && median(leads) >= CAPTIONS.lead;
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

/** Adds the pieces of a cell to a row. */
export function addCell(row: Row, { table, tableRow, cell, box, page }: CellPlace, vocabulary: Vocabulary): void {
  if (cell.hidden || !cell.text.trim()) return;
  const [source] = sourcesOfCell(table, tableRow, cell);
  const printed =
    page && cell.lines?.length && isOnPage(source)
      ? new PrintedText(page, unwrapped(page, cell.lines, widthOf(source.box), vocabulary))
      : undefined;
  const styled =
    printed?.styled ?? new StyledText(cell.blocks ? runsOfBlocks(cell.blocks) : (cell.runs ?? [{ text: cell.text }]));
  if (!styled.text.trim()) return;
  const appearance = appearanceOf(table, cell);
  const isNumberOrDate = cell.raw !== undefined && cell.raw !== cell.text;
  const spans =
    linesForLabels(row, styled) ??
    (isNumberOrDate
      ? trimmed(styled.text, 0, styled.text.length)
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

/** Whether a cell without borders holds a label and a value parted by spaces or dots, as a line would: `Name    Ann Lee`. */
function isLineOfText(appearance: Appearance, { text }: StyledText, vocabulary: Vocabulary): boolean {
  if (appearance.boxed || /[:：\n]/.test(text)) return false;
  const [, first] = /^\s*(\S.{1,40}?)\s{3,}\S./.exec(text) ?? [];
  return (
    /^No\. ?\S*\d{3}|\p{L} ?\.{4,} ?[^\s.]/iu.test(text) ||
    (first !== undefined && vocabulary.wording(first) >= CLEAR_WORDING)
  );
}
