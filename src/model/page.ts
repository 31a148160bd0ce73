import type { Figure, Layer, Table } from './blocks.js';
import type { Box, Turn } from './geometry.js';
import { allocateWords, type Words } from './words.js';

/** A typeface in one colour. */
export interface Font {
  /** Without its subset prefix. */
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** 0xRRGGBB. */
  color: number;
}

/** A horizontal or vertical stroke, an edge of a stroked rectangle, or a thin filled rectangle. Its box has its thickness. */
export interface Rule extends Box {
  /** 0xRRGGBB, where it is known. */
  color?: number;
}

/** A drawn area that is no rule: a filled rectangle, such as a cell's shading, or the bounds of any other path. */
export interface Shape extends Box {
  kind: 'fill' | 'path';
  /** 0xRRGGBB. */
  color: number;
}

export interface PageImage extends Box {
  /** Equal for each use of one picture in a file, as of a logo. Absent where it is not known. */
  id?: string;
}

/** A glyph whose font does not say which character it is. Its box is as a word's. */
export interface UnnamedGlyph extends Box {
  /** Together, these are equal for each use of one glyph in a file. */
  font: number;
  code: number;
}

/** The alternative text of a tagged figure. Its box covers the pictures and paths that the figure draws. */
export interface AltText extends Box {
  text: string;
}

/** A reviewer's comment. Its box is that of the marked text, or of the note's icon. */
export interface PageComment extends Box {
  text: string;
}

export interface PageLink extends Box {
  url: string;
}

/** The element of a tagged PDF that holds a word: its nearest block-level ancestor. */
export interface Tag {
  /** A standard structure type, such as P, H1, LI, TD or Caption. */
  role: string;
}

/** Words that are read in one sweep, with no wide gap among them. Its box covers them. */
export interface Line extends Box {
  /** Number of the page whose words these are. */
  page: number;
  /** Indexes into that page's words, in reading order. */
  words: number[];
  text: string;
  /** The size, font and baseline of most of its characters. */
  size: number;
  font: number;
  baseline: number;
  /** Whether nearly all of its characters are so. */
  bold: boolean;
  italic: boolean;
  /** As for words. */
  turn: number;
  layer: Layer;
  /** Where a bullet that is drawn, not typed, stands before it. */
  bulletX?: number;
  /** The edges of the column that it was set in. Set by `lines-to-paragraph`. */
  column?: Column;
}

export interface Column {
  x0: number;
  x1: number;
  /** Set for a margin note, side heading or callout, which stands beside the flow of the text. */
  isAside?: true;
}

/** A stretch of one column, with what stands in it from top to bottom. */
export interface Region extends Box {
  items: (Line | Table | Figure)[];
  /** For a margin note, side heading or callout: it is read before or after the paragraph that holds this line. */
  anchor?: { line: Line; isBefore: boolean };
}

/** What a page has in common with the rest of its document. */
export interface PageStyle {
  /** The font size of the document's running text, in points. */
  bodySize: number;
  /** Whether the page is a slide that was saved as PDF or as a picture. */
  isSlide: boolean;
  /** Whether the file draws its text a column or box at a time, so that drawing order is evidence of what belongs together. */
  trustsOrder: boolean;
}

/** How a document sets its running text. */
export interface Typesetting {
  bodyFont: Font | undefined;
  /** Whether wrapped lines end at one edge. */
  justified: boolean;
  /** Whether the body is mostly Chinese or Japanese. */
  isUnspaced: boolean;
  /** The first-line indent of body paragraphs, in points; 0 if most have none. */
  indent: number;
  /** From baseline to baseline, in points, by font size. */
  leadings: Map<number, number>;
  /** The words that it uses, and whether it breaks words at line ends. Filled in when a hyphen first needs deciding. */
  spelling: { words?: Set<string>; breaksWords?: boolean };
}

/** What a PDF or a picture shows on a page, and what the modules have made of it so far. */
export interface PageContent {
  words: Words;
  fonts: Font[];
  rules: Rule[];
  shapes: Shape[];
  images: PageImage[];
  altTexts?: AltText[];
  comments?: PageComment[];
  /** Only on its way from the reader to OCR. */
  unnamedGlyphs?: UnnamedGlyph[];
  links: PageLink[];
  tags: Tag[];
  /** Small filled polygons, as x and y by turns, on a page that may have formulas. `formula-recognition` uses them up. */
  outlines?: number[][];
  /** Lines outside tables and figures. Absent until a module gives `lines`. */
  lines?: Line[];
  tables: Table[];
  figures: Figure[];
  /** The body's lines, tables and figures in reading order. Absent until a module gives `reading-order`. */
  regions?: Region[];
  /** Measured once all pages are read, before the first module that sees the whole document. */
  style?: PageStyle;
  /** Measured once the reading order is known. All pages share one. */
  typesetting?: Typesetting;
  /** Set once all of this stands in the document's blocks. */
  gathered?: true;
}

/** A page, sheet or slide. A sheet has no size. */
export interface Page {
  /** From 1. */
  number: number;
  kind: 'page' | 'sheet' | 'slide';
  name?: string;
  width: number;
  height: number;
  /** Quarter turns given to the displayed page to set most of its text upright. Size and boxes are those after it. */
  turn?: Turn;
  /** What read it: `native`, `pdfium` or the name of an OCR engine; or both, joined by +, if parts were recognised. */
  engine?: string;
  content?: PageContent;
}

/** A page of words, from which modules build the blocks. */
export interface DrawnPage extends Page {
  content: PageContent;
}

export const isDrawn = (page: Page): page is DrawnPage => page.content !== undefined;

export const isLine = (item: Line | Table | Figure): item is Line => !('type' in item);

// V8 gives objects a hidden class by the order in which their properties are added, and by whether a number was first an
// integer. Code that meets many classes is slow, so pages and their parts are made here, each kind in one way.

export function contentOf(parts: Partial<PageContent>): PageContent {
  return {
    words: parts.words ?? allocateWords(0),
    fonts: parts.fonts ?? [],
    rules: parts.rules ?? [],
    shapes: parts.shapes ?? [],
    images: parts.images ?? [],
    altTexts: parts.altTexts,
    comments: parts.comments,
    unnamedGlyphs: parts.unnamedGlyphs,
    links: parts.links ?? [],
    tags: parts.tags ?? [],
    outlines: parts.outlines,
    lines: parts.lines,
    tables: parts.tables ?? [],
    figures: parts.figures ?? [],
    regions: parts.regions,
    style: parts.style,
    typesetting: parts.typesetting,
    gathered: parts.gathered,
  } satisfies Record<keyof PageContent, unknown>;
}

export const emptyContent = (): PageContent => contentOf({});

/** The first value of a coordinate, which makes V8 store it as a fraction. */
const UNSET = Number.NaN;

function placed<Part extends Box>(part: Part, box: Box): Part {
  part.x0 = box.x0;
  part.y0 = box.y0;
  part.x1 = box.x1;
  part.y1 = box.y1;
  return part;
}

export const makeRule = (box: Box, color?: number): Rule =>
  placed({ x0: UNSET, y0: UNSET, x1: UNSET, y1: UNSET, color }, box);

export const makeShape = (box: Box, kind: Shape['kind'], color: number): Shape =>
  placed({ x0: UNSET, y0: UNSET, x1: UNSET, y1: UNSET, kind, color }, box);

export const makeImage = (box: Box, id?: string): PageImage =>
  placed({ x0: UNSET, y0: UNSET, x1: UNSET, y1: UNSET, id }, box);

export const makeLink = (box: Box, url: string): PageLink =>
  placed({ x0: UNSET, y0: UNSET, x1: UNSET, y1: UNSET, url }, box);

/** Pixels row by row, four bytes each: red, green, blue, alpha. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint8Array;
}
