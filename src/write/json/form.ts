// The JSON form of a document, as schema/document.schema.json describes it. It is a promise to other programs, so it
// is spelled out here and does not follow the model by itself.
import type { Annotation, Block, CellStyle, Join, Layer, Run, Source } from '../../model/blocks.js';
import type { Metadata, OutlineEntry } from '../../model/document.js';
import type { Box } from '../../model/geometry.js';
import type { Page } from '../../model/page.js';
import type { Warning } from '../../model/warnings.js';

export const JSON_VERSION = 1;

export interface JsonWord {
  text: string;
  box: Box;
  confidence?: number;
}

export interface JsonLine extends JsonWord {
  page: number;
  size: number;
  font?: string;
  words?: JsonWord[];
}

export interface JsonFormula {
  latex: string;
  page: number;
  box: Box;
  /** Set if a symbol may be wrong or missing. */
  doubtful?: true;
}

export interface JsonText {
  /** Without hidden runs. */
  text: string;
  /** Only where some text is styled, linked or hidden. */
  runs?: Run[];
  /** Each formula that was parsed from a page, and where it stood. */
  formulas?: JsonFormula[];
  /** The mean over its words, if they were read by OCR. */
  confidence?: number;
  lines?: JsonLine[];
}

export interface JsonItem extends JsonText {
  marker: string;
  depth: number;
  sources: Source[];
}

export interface JsonCell extends JsonText {
  column: number;
  rowSpan?: number;
  columnSpan?: number;
  raw?: number | boolean | string;
  style?: CellStyle;
  hidden?: true;
  sources: Source[];
  blocks?: JsonBlock[];
}

export interface JsonRow {
  header?: true;
  layer?: 'repeat' | 'hidden';
  sources: Source[];
  cells: JsonCell[];
}

export interface JsonBlock extends Partial<JsonText> {
  type: Block['type'];
  layer: Layer;
  id?: string;
  level?: number;
  depth?: number;
  marker?: string;
  role?: 'title' | 'note';
  target?: string;
  language?: string;
  description?: string;
  /** The path of the picture of a figure or a doubtful formula, from the JSON file's folder. */
  image?: string;
  size?: number;
  align?: 'center' | 'right';
  sources: Source[];
  crossPage?: true;
  joins?: Join[];
  annotations?: Annotation[];
  items?: JsonItem[];
  columnCount?: number;
  rows?: JsonRow[];
}

export interface JsonPage extends Omit<Page, 'content'> {
  confidence?: number;
}

export interface JsonDocument {
  version: typeof JSON_VERSION;
  metadata: Metadata;
  pages: JsonPage[];
  outline: OutlineEntry[];
  warnings: Warning[];
  blocks: JsonBlock[];
}
