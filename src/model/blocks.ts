import type { Box } from './geometry.js';
import type { Line } from './page.js';

/** Nothing is deleted, only labelled; writers choose layers. `repeat` is a repeated header or caption, or an overprint. */
export type Layer = 'body' | 'header' | 'footer' | 'page-number' | 'repeat' | 'hidden';

/** On a page or slide, from 1. */
export interface PageSource {
  page: number;
  box: Box;
}

/** A cell such as B4, or a range such as B4:D9. */
export interface CellSource {
  sheet: string;
  cell: string;
}

/** In a flowing document, from 1, counting the paragraphs in table cells too. */
export interface ParagraphSource {
  paragraph: number;
}

export type Source = PageSource | CellSource | ParagraphSource;

/** Text in one style. It may hold tabs, and line feeds for breaks that the author made. */
export interface Run {
  text: string;
  bold?: true;
  italic?: true;
  underline?: true;
  strike?: true;
  code?: true;
  script?: 'super' | 'sub';
  link?: string;
  /** The text is LaTeX. */
  math?: true;
  /** The text is the mark of the footnote with this `id`. */
  note?: string;
  hidden?: true;
}

/** Why two fragments became one. */
export interface Join {
  across: 'page' | 'column';
  /** Index, in the block's sources, of the fragment after the break. */
  source: number;
  /** Each piece of evidence that applied, with its weight for (positive) or against the join. */
  evidence: Record<string, number>;
}

/** What a module found in a block's text, such as a pattern's match or a label's value. */
export interface Annotation {
  module: string;
  label: string;
  text: string;
  /** Characters of the block's text, end excluded. */
  start: number;
  end: number;
  groups?: string[];
  /** For a value, the characters of its label, where that stands in the same block. */
  key?: { start: number; end: number };
}

interface BlockBase {
  layer: Layer;
  sources: Source[];
  joins?: Join[];
  crossPage?: true;
  annotations?: Annotation[];
}

/** Text, and the lines that it was read from if it stood on a page. */
export interface RichText {
  runs: Run[];
  lines?: Line[];
}

interface TextBase extends BlockBase, RichText {
  /** Font size in points, where known. */
  size?: number;
  align?: 'center' | 'right';
}

export interface Heading extends TextBase {
  type: 'heading';
  /** From 1. */
  level: number;
}

export interface Paragraph extends TextBase {
  type: 'paragraph';
}

export interface ListItem extends RichText {
  /** As printed: •, 3., (a), 第一条. Empty in a list without markers. It is no part of `runs`. */
  marker: string;
  /** From 0; an item is nested in the nearest earlier one of less depth. */
  depth: number;
  sources: Source[];
}

export interface List extends BlockBase {
  type: 'list';
  items: ListItem[];
}

/** One entry of a table of contents: its title and page number, less the dots between them. */
export interface ContentsEntry extends TextBase {
  type: 'contents-entry';
  depth: number;
}

export interface Caption extends TextBase {
  type: 'caption';
  /** A note explains a table or figure from below: its source, units or marks. */
  role: 'title' | 'note';
  /** The `id` of its table or figure. */
  target?: string;
}

export interface Code extends TextBase {
  type: 'code';
  language?: string;
}

/** A displayed formula: LaTeX where its run is `math`, else the characters as printed. */
export interface Formula extends TextBase {
  type: 'formula';
  /** Of one that was not parsed, or may be misread. Only with the `images` option. */
  image?: Picture;
}

export interface Footnote extends TextBase {
  type: 'footnote';
  id: string;
  /** As printed. It is no part of `runs`. */
  marker: string;
}

export interface Picture {
  mediaType: string;
  data: Uint8Array;
  /** The part that the document shows, if it crops the picture. In shares of the picture's width and height. */
  crop?: Box;
  /** What opaque shapes lie over, in shares of the shown part. */
  covered?: Box[];
}

/** A picture or drawing. Its runs are the text drawn in it, if any. */
export interface Figure extends TextBase {
  type: 'figure';
  id?: string;
  /** The author's alternative text. */
  description?: string;
  /** Only with the `images` option. */
  image?: Picture;
}

/** Equal styles are one shared object. */
export interface CellStyle {
  bold?: true;
  /** 0xRRGGBB. */
  fill?: number;
  border?: true;
  underlined?: true;
  size?: number;
  align?: 'center' | 'right';
}

/** Most cells are only a column and a text. Slots that a span covers have no cell, and empty slots need none. */
export interface Cell {
  /** From 0. */
  column: number;
  /** All of its text, as displayed, with a line feed between paragraphs. */
  text: string;
  rowSpan?: number;
  columnSpan?: number;
  /** A sheet's value before formatting; dates are ISO 8601 strings. */
  raw?: number | boolean | string;
  style?: CellStyle;
  /** Whether it holds a figure. `blocks` leaves out one that has no picture, description or text. */
  hasFigure?: boolean;
  /** Where `text` alone would lose style, links or structure. Writers prefer `blocks`, then `runs`, then `text`. */
  runs?: Run[];
  blocks?: Block[];
  lines?: Line[];
  /** Absent in a sheet, where `sourcesOfCell` derives the address. */
  sources?: Source[];
  hidden?: true;
}

export interface Row {
  cells: Cell[];
  header?: true;
  /** Absent for `body`. Row spans count only the rows without one. */
  layer?: 'repeat' | 'hidden';
  /** Absent in a sheet. */
  sources?: Source[];
  /** In a sheet, its number from 1. */
  sheetRow?: number;
}

export interface Table extends BlockBase {
  type: 'table';
  id?: string;
  columnCount: number;
  rows: Row[];
  /** On a page, the x of each column's edges in the table's last fragment: one more than there are columns. */
  columnEdges?: number[];
  /** On a page, whether rules part its cells, only its rows, or nothing. */
  ruling?: 'grid' | 'rows' | 'none';
  /** What `table-detection` measured: whether rules, and not just shading, draw it, and whether its text fits well. */
  measured?: { isRuled: boolean; isSound: boolean };
  /** In a sheet, the sheet's name and the number, from 1, of each column. */
  sheet?: { name: string; columns: number[] };
}

/** The blocks that may have a picture. */
export type Pictured = Figure | Formula;

export type TextBlock = Heading | Paragraph | ContentsEntry | Caption | Code | Formula | Footnote | Figure;
export type Block = TextBlock | List | Table;
