// What a reader of a flowing format finds, before anything is decided about it.

import type { Figure, Picture, Run } from '../../model/blocks.js';
import type { Box } from '../../model/geometry.js';
import type { Package } from '../container/package.js';
import type { Color, TextColor } from './colors.js';

export type Align = 'center' | 'right';

export interface TextColors {
  color?: TextColor;
  /** A fill behind the characters alone. */
  shading?: Color;
  highlight?: Color;
  /** The positioned element of a web page that holds them. What covers it may be read after them. */
  container?: { isCovered?: boolean };
}

/** Characters of a paragraph that have colours of their own. Offsets count through its runs, but for the marks of notes; `end` is excluded. */
export interface ColoredSpan extends TextColors {
  start: number;
  end: number;
}

/** Resolved character formatting. False and absent mean the same; false overrides an inherited true. */
export interface CharacterFormat extends TextColors {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  code?: boolean;
  script?: 'super' | 'sub';
  link?: string;
  hidden?: boolean;
  /** A tracked deletion. */
  deleted?: boolean;
  /** In points. */
  size?: number;
  font?: string;
  /** Of Chinese and Japanese characters, where the format states them apart. */
  asianFont?: string;
  asianSize?: number;
  asianBold?: boolean;
}

export type Role = 'title' | 'contents' | 'caption' | 'code' | 'plain';

export interface ListLabel {
  /** As printed. */
  marker: string;
  /** From 0. */
  level: number;
}

export interface ParagraphFormat {
  role?: Role;
  /** The outline level of a heading or contents entry, from 1. */
  level?: number;
  align?: Align;
  label?: ListLabel;
  fill?: Color;
  /** Whether its tabs draw a line to write on. */
  hasLineTabs?: boolean;
}

/** A shape that lies behind the text, in points. */
export interface ShapeBehind {
  /** Infinite if it is not known. */
  height: number;
  /** How far below the top of the paragraph that anchors it it begins, if that is known. */
  top?: number;
}

export interface PlacedShape {
  /** In points. */
  box: Box;
  items: FlowItem[];
  hidden?: boolean;
  /** Whether it is known to hide all that lies behind its box. */
  isOpaque?: boolean;
  /** Rotated or flipped, so that its box does not say where its parts are. */
  isTurned?: boolean;
}

export interface FloatingShape extends PlacedShape {
  /** Whether it hides most of what lies behind its box, as a filled ellipse does. */
  isSolid: boolean;
}

/** A shape, or a group of shapes, that a paragraph anchors. */
export interface FloatingDrawing {
  /** In drawing order. */
  shapes: FloatingShape[];
  /** Names what the boxes are measured from, such as the page. Absent if only layout would tell. */
  origin?: string;
  /** A drawing with a higher number is in front. */
  order: number;
  /** Whether it is in front of the text, which does not flow around it. */
  isOverText: boolean;
}

export interface FlowParagraph extends ParagraphFormat {
  kind: 'paragraph';
  runs: Run[];
  /** The size and font of its longest stretch of text. */
  size?: number;
  font?: string;
  /** Its place in the document, from 1. The builder gives it. */
  number?: number;
  /** Text boxes and figures anchored in it. */
  anchored?: FlowItem[];
  colored?: ColoredSpan[];
  shapesBehind?: ShapeBehind[];
  drawings?: FloatingDrawing[];
  /** Whether a page is known to end at its start, within it or at its end. */
  hasPageBreak?: boolean;
}

export interface FlowFigure {
  kind: 'figure';
  description?: string;
  /** The text drawn in a chart or diagram. */
  text?: string;
  image?: Picture;
  /** What it stands for. */
  object?: EmbeddedObject;
}

/** A document within another, such as a workbook in a letter. It is read after the one that holds it. */
export interface EmbeddedObject {
  /** A file, or the parts of an OpenDocument object. Nothing if it is no document. */
  load(): Uint8Array | Package | undefined;
  /** The block that keeps its place. The builder gives it. */
  figure?: Figure;
}

export interface FlowCell {
  items: FlowItem[];
  columnSpan?: number;
  rowSpan?: number;
  /** The cell is the rest of the one above it or to its left. */
  continues?: 'above' | 'left';
  /** 0xRRGGBB. */
  fill?: number;
  /** What lies behind its text, where `fill` does not tell. */
  background?: Color;
}

export interface FlowRow {
  cells: FlowCell[];
  header?: boolean;
  /** Columns left empty before the first cell. */
  indent?: number;
  /** Where a format has no grid: the x of each cell's edges in twips, one more than there are cells. */
  edges?: number[];
}

export interface FlowTable {
  kind: 'table';
  rows: FlowRow[];
}

/** A header or footer. It is `hidden` if the section's settings never show it. */
export interface Furniture {
  layer: 'header' | 'footer' | 'hidden';
  items: FlowItem[];
}

/** Stands where a section begins. */
export interface FlowSection {
  kind: 'section';
  furniture: Furniture[];
  hasColumns?: boolean;
}

export type FlowItem = FlowParagraph | FlowTable | FlowFigure | FlowSection;

export interface FlowNote {
  id: string;
  /** The run that refers to it. Its text is the note's mark. */
  reference: Run;
  items: FlowItem[];
}

/** Appends without spreading, which overflows the stack on a long list. */
export function pushAll<Item>(target: Item[], items: readonly Item[]): void {
  for (const item of items) target.push(item);
}
