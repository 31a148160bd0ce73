// A page of an OFD file as a list of what is painted, in order. Each matrix leads to the page: points, from the top left.
import type { Box } from '../../model/geometry.js';
import type { Face } from '../pdf/page/face.js';
import type { Matrix } from '../pdf/page/matrix.js';
import type { FontFile } from './font-file.js';

export interface OfdFont {
  face: Face;
  /** The embedded font, if there is one. */
  file(): FontFile | undefined;
}

export interface Glyph {
  /** None for a further glyph of one character, and several for a ligature. */
  text: string;
  /** Its number in the embedded font. */
  id?: number;
  x: number;
  y: number;
  /** In ems. */
  width: number;
}

export interface Ink {
  /** 0xRRGGBB. */
  color: number;
  /** From 0 to 1. */
  opacity: number;
  /** False for a gradient or pattern, whose `color` is a stand-in. */
  isExact: boolean;
}

export interface TextMark {
  kind: 'text';
  font: OfdFont;
  face: Face;
  matrix: Matrix;
  /** From a glyph's em square, with y upwards, to the space of its `x` and `y`. */
  em: Matrix;
  glyphs: Glyph[];
  /** Absent if it is not painted, as in the text layer of a scan. */
  ink?: Ink;
  isWatermark: boolean;
}

/** A move, a line, a cubic curve, or the close of a part. */
export type Segment = ['m' | 'l', number, number] | ['c', number, number, number, number, number, number] | ['h'];

export interface PathMark {
  kind: 'path';
  matrix: Matrix;
  segments: Segment[];
  fill?: Ink;
  stroke?: Ink;
  lineWidth: number;
  isEvenOdd: boolean;
  clip: Box;
  /** Whether it has a clip or blending of its own, so that what lies under it may show. */
  mayShowThrough: boolean;
  /** Set for handwriting added to the page, and for an outline that thickens a glyph. Neither is a rule or a figure. */
  isOverlay: boolean;
}

export interface PictureMark {
  kind: 'picture';
  /** From the unit square, with y downwards. */
  matrix: Matrix;
  part: string;
  opacity: number;
  clip: Box;
}

export type Mark = TextMark | PathMark | PictureMark;

export interface MarkedPage {
  width: number;
  height: number;
  marks: Mark[];
  links: (Box & { url: string })[];
  comments: (Box & { text: string })[];
}
