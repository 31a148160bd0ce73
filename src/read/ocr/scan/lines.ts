// From the cores that were detected on a page to its lines.
import {
  type Box,
  grown,
  heightOf,
  holdsMiddleOf,
  overlapX,
  overlapY,
  type Turn,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { type Blob, cluster, indexBoxes, widened } from './blobs.js';
import { boxOfCore, type Core, coreWithin, INK_PER_CORE, thicknessOf } from './cores.js';
import { type CutLine, cutLine } from './cut.js';
import { isLightOnDark, type Surface, stretchContrast, takeStrip } from './strip.js';

export interface LineSource {
  /** With its light evened, and its rules and marks erased. */
  cleaned: Surface;
  original: Surface;
  glyph: number;
  isSharp: boolean;
}

/** A core this many times as high as wide is of a line that runs down, not of one narrow character. */
const VERTICAL = 2.6;
/** In glyph sizes. */
const SHORTEST_VERTICAL = 1.3;
/** In glyph sizes. Cleaning damages larger type, whose strokes are as wide as shadows and as long as rules. */
const LARGEST_CLEANED = 2.8;
/** The heights of a character that the network may have missed, and the widest gap within a word, in glyph sizes. */
const LOWEST_STRAY = 0.6;
const HIGHEST_STRAY = 1.7;
const STRAY_GAP = 0.6;

/** The logarithm of the most that a Chinese character's sides differ, and the widest gap in a column, in its width. */
const MOST_OBLONG = Math.log(1.3);
const COLUMN_GAP = 0.3;

const isVertical = (core: Core, glyph: number): boolean =>
  core.height > Math.max(VERTICAL * core.width, SHORTEST_VERTICAL * glyph);

/** Reads along the core in the direction of `turn`. `neighbours` are the other cores near it. */
export function linesAlong(source: LineSource, core: Core, turn: Turn, neighbours: readonly Box[] = []): CutLine[] {
  const [width, height] = turn % 2 ? [core.height, core.width] : [core.width, core.height];
  const directed = { ...core, width, height, angle: core.angle + (turn * Math.PI) / 2, bend: turn ? 0 : core.bend };
  const original = takeStrip(source.original, directed);
  const isLight = isLightOnDark(original);
  const isLarge = INK_PER_CORE * height > LARGEST_CLEANED * source.glyph;
  const strip = stretchContrast(isLight || isLarge ? original : takeStrip(source.cleaned, directed), isLight);
  const box = boxOfCore(core);
  const inRow = turn ? [] : neighbours.filter((other) => overlapY(other, box) > 0);
  const left = Math.max(...inRow.filter(({ x1 }) => x1 <= box.x0).map(({ x1 }) => (x1 + box.x0) / 2));
  const right = Math.min(...inRow.filter(({ x0 }) => x0 >= box.x1).map(({ x0 }) => (x0 + box.x1) / 2));
  return cutLine(strip, { left, right, turn, isSharp: source.isSharp && turn === 0 });
}

/** Where a line stands on the page. */
export function placeOf(line: CutLine, part: Box = line): Box {
  const { x, y } = line.pivot;
  let { x0, y0, x1, y1 } = part;
  for (let i = 0; i < line.turn; i++) [x0, y0, x1, y1] = [x + y - y1, y - x + x0, x + y - y0, y - x + x1];
  return { x0, y0, x1, y1 };
}

/** Cores for the characters that are in no line. The network often misses one that stands alone, as in a table. */
export function strayCores(blobs: readonly Blob[], taken: readonly Box[], glyph: number): Core[] {
  const near = indexBoxes(taken, 4 * glyph);
  const free = blobs.filter((blob) => !near(blob).some((i) => holdsMiddleOf(grown(taken[i], glyph / 4), blob)));
  const isLetter = (box: Box): boolean => heightOf(box) > LOWEST_STRAY * glyph && heightOf(box) < HIGHEST_STRAY * glyph;
  const inRow = (a: Box, b: Box): boolean =>
    -overlapX(a, b) < STRAY_GAP * glyph && overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) / 2;
  return cluster(free.filter(isLetter), 2 * glyph, (blob) => widened(blob, STRAY_GAP * glyph), inRow)
    .map(union)
    .filter(isLetter)
    .map((box) => coreWithin(widened(box, Math.max(0, heightOf(box) - widthOf(box)) / 2)));
}

export interface FoundLine {
  core: Core;
  /** The line in its likeliest direction, and then its superscripts. */
  parts: CutLine[];
}

/** Joins Chinese characters that stand one below another, which the network often detects one by one. */
export function joinColumns(source: LineSource, lines: readonly FoundLine[]): FoundLine[] {
  const isSquare = (box: Box): boolean => Math.abs(Math.log(widthOf(box) / heightOf(box))) < MOST_OBLONG;
  const pieces = lines
    .map((line) => ({ ...placeOf(line.parts[0]), line }))
    .filter((piece) => piece.line.parts[0].turn === 1 || isSquare(piece));
  const isStacked = (a: Box, b: Box): boolean =>
    overlapX(a, b) > 0.75 * Math.max(widthOf(a), widthOf(b)) && -overlapY(a, b) < COLUMN_GAP * widthOf(a);
  const columns = cluster(
    pieces,
    4 * source.glyph,
    (piece) => grown(piece, COLUMN_GAP * widthOf(piece)),
    isStacked,
  ).filter((column) => column.length > 1 && heightOf(union(column)) > VERTICAL * widthOf(union(column)));
  const joined = new Set(columns.flat().map(({ line }) => line));
  return [...lines.filter((line) => !joined.has(line)), ...cutLines(source, columns.map(union).map(coreWithin))];
}

export function cutLines(source: LineSource, cores: readonly Core[], others: readonly Core[] = []): FoundLine[] {
  const boxes = [...cores, ...others].map((core) => boxOfCore(core));
  const near = indexBoxes(boxes, 4 * source.glyph);
  return cores
    .map((core, i) => {
      const neighbours = near(widened(boxes[i], 5 * thicknessOf(core))).map((other) => boxes[other]);
      return { core, parts: linesAlong(source, core, isVertical(core, source.glyph) ? 1 : 0, neighbours) };
    })
    .filter(({ parts }) => parts.length > 0);
}
