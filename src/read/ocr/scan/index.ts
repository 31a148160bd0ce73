// From a picture of a page to its lines of text, rules and pictures. Nothing here knows a character.
import {
  areaOf,
  type Box,
  boxOf,
  grown,
  heightOf,
  holdsMiddleOf,
  sharedArea,
  type Turn,
  turned,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { groupBy } from '../../../model/numbers.js';
import { type GrayImage, padded, resize, rotate, turnImage } from '../../image/raster.js';
import { type Blob, cluster, findBlobs, glyphSizeOf, longSideOf } from './blobs.js';
import { type CutLine, cutLine } from './cut.js';
import { evenLight, INK } from './light.js';
import { findLines } from './lines.js';
import { type Mark, takeMarks } from './marks.js';
import { takeRules } from './rules.js';
import { findSkew, rotatedBox, runsDown } from './skew.js';

/** A page made black on white, at a size that suits its text, but not yet turned or levelled. */
export interface Sheet {
  image: GrayImage;
  photographs: Box[];
  /** Whether its lines seem to run down rather than across. */
  sideways: boolean;
  /** The size of one of the picture's own pixels, in those of the sheet. */
  grain: number;
}

/** Boxes are in pixels of the levelled page, whose top left corner is at `origin`. */
export interface Scan {
  turn: Turn;
  width: number;
  origin: { x: number; y: number };
  /** The usual height of a character. */
  glyph: number;
  grain: number;
  lines: CutLine[];
  symbols: Mark[];
  rules: Box[];
  pictures: Box[];
}

/** Glyph sizes in pixels: smaller text is enlarged, so that its letters come apart, and larger is shrunk to save time. */
const SMALLEST_GLYPH = 13;
const LARGEST_GLYPH = 56;
const GOOD_GLYPH = 26;
const MOST_PIXELS = 36_000_000;
/** Ink higher than this, in glyph sizes, is no character. */
const HIGHEST_CHARACTER = 7;
/** More pieces than any page of text has: a halftone or noise. Only the largest are kept. */
const MOST_BLOBS = 60_000;
const MARGIN = 2;

const boundsOf = ({ width, height }: GrayImage): Box => ({ x0: 0, y0: 0, x1: width, y1: height });

function inkOf(image: GrayImage): Blob[] {
  const blobs = findBlobs(image, INK);
  return blobs.length > MOST_BLOBS ? blobs.sort((a, b) => b.area - a.area).slice(0, MOST_BLOBS) : blobs;
}

function measure(image: GrayImage, photographs: Box[]): { blobs: Blob[]; glyph?: number } {
  const all = inkOf(image);
  const outside = all.filter((blob) => !photographs.some((box) => sharedArea(box, blob) > 0));
  const blobs = outside.length > all.length / 20 ? outside : all;
  return { blobs, glyph: glyphSizeOf(blobs, Math.max(200, longSideOf(boundsOf(image)) / 8)) };
}

/** Undefined for a blank page. The picture is changed. */
export function prepareSheet(picture: GrayImage): Sheet | undefined {
  const photographs = evenLight(picture);
  const { blobs, glyph } = measure(picture, photographs);
  if (!glyph) return undefined;
  const sideways = runsDown(blobs, glyph);
  // The grain of a page that is all photograph is not small print.
  const isPhotograph = photographs.some((box) => areaOf(box) > 0.8 * picture.data.length);
  if ((glyph >= SMALLEST_GLYPH || isPhotograph) && glyph <= LARGEST_GLYPH)
    return { image: picture, photographs, sideways, grain: 1 };
  const scale = Math.min(GOOD_GLYPH / glyph, 4, Math.sqrt(MOST_PIXELS / picture.data.length));
  return {
    image: resize(picture, picture.width * scale, picture.height * scale),
    photographs: photographs.map(({ x0, y0, x1, y1 }) => ({
      x0: x0 * scale,
      y0: y0 * scale,
      x1: x1 * scale,
      y1: y1 * scale,
    })),
    sideways,
    grain: Math.max(1, scale),
  };
}

export function mergePictures(boxes: Box[], glyph: number): Box[] {
  const touch = (a: Box, b: Box): boolean => sharedArea(a, b) > 0;
  return cluster(boxes, 8 * glyph, (box) => box, touch).map(union);
}

export function scanSheet(sheet: Sheet, turn: Turn, deskew = true): Scan {
  const upright = turnImage(sheet.image, turn);
  const photographs = sheet.photographs.map((box) => turned(box, turn, sheet.image.width, sheet.image.height));
  const { blobs, glyph = GOOD_GLYPH } = measure(upright, photographs);
  const skew = deskew ? findSkew(blobs, glyph, longSideOf(boundsOf(upright))) : 0;
  const { image, rules } = takeRules(padded(skew ? rotate(upright, skew) : upright, MARGIN, MARGIN), glyph);

  const ink = inkOf(image);
  const isDrawing = (blob: Blob): boolean => heightOf(blob) > HIGHEST_CHARACTER * glyph;
  const levelled = photographs.map((box) => rotatedBox(box, skew, boundsOf(upright), boundsOf(image)));
  const inPhotograph = (rule: Box): boolean => levelled.some((box) => sharedArea(grown(box, glyph / 2), rule) > 0);
  const marks = takeMarks(
    ink.filter((blob) => !isDrawing(blob)),
    glyph,
  );
  // What is in a photograph must not join the caption beside it.
  const zones = groupBy(marks.rest, (blob) => levelled.findIndex((box) => holdsMiddleOf(grown(box, glyph / 4), blob)));
  const lines = [...zones.values()].flatMap((zone) => findLines(zone, rules, glyph));
  const isDash = (line: Box): boolean =>
    heightOf(line) < glyph / 4 && widthOf(line) > 2.5 * heightOf(line) && widthOf(line) < 3 * glyph;
  return {
    turn,
    width: upright.width,
    origin: { x: (image.width - upright.width) / 2, y: (image.height - upright.height) / 2 },
    glyph,
    grain: sheet.grain,
    lines: lines.filter((line) => !isDash(line)).flatMap((line) => cutLine(image, line, glyph, sheet.grain === 1)),
    symbols: [
      ...marks.symbols,
      ...lines.filter(isDash).map((line) => ({ ...boxOf(line), text: widthOf(line) > glyph * 0.7 ? '—' : '-' })),
    ],
    rules: [...rules, ...marks.rules].filter((rule) => !inPhotograph(rule)),
    pictures: mergePictures([...levelled, ...ink.filter(isDrawing)], glyph),
  };
}
