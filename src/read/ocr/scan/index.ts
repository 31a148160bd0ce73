// From a prepared page to its lines of text, rules, marks and pictures. Nothing here knows a character.
import {
  type Box,
  boxOf,
  grown,
  heightOf,
  holdsMiddleOf,
  middleX,
  middleY,
  sharedArea,
  type Turn,
  union,
  widthOf,
} from '../../../model/geometry.js';
import type { Shape } from '../../../model/page.js';
import { type GrayImage, padded, rotate, turnImage } from '../../image/raster.js';
import { type Blob, cluster, eraseBlob, indexBoxes } from './blobs.js';
import { boxOfCore, type Core, isSlender, lengthOf, skewOf } from './cores.js';
import { cutLines, type FoundLine, joinColumns, type LineSource, placeOf, strayCores } from './lines.js';
import { type Mark, takeMarks } from './marks.js';
import { takeRules } from './rules.js';
import { inkOf, type Sheet } from './sheet.js';

/** Boxes are in pixels of the turned and deskewed page, whose top left corner is at `origin`. */
export interface Scan extends LineSource {
  turn: Turn;
  width: number;
  origin: { x: number; y: number };
  /** The size of one of the picture's own pixels, if they were enlarged. */
  grain: number;
  lines: FoundLine[];
  /** Ink of the size of a character that was not detected as text. */
  strays: FoundLine[];
  symbols: Mark[];
  rules: Box[];
  fills: Shape[];
  photographs: Box[];
  /** The photographs and drawings. */
  pictures: Box[];
}

/** Ink higher than this, in glyph sizes, is no character. */
const HIGHEST_CHARACTER = 7;
/** A page is not deskewed if its longest line rises by less than this, in glyph sizes. */
const LEAST_RISE = 0.15;
const MARGIN = 2;

export function mergePictures(boxes: Box[], glyph: number): Box[] {
  const touch = (a: Box, b: Box): boolean => sharedArea(a, b) > 0;
  return cluster(boxes, 8 * glyph, (box) => box, touch).map(union);
}

type Mapping = (x: number, y: number) => [number, number];

/** Where a point lands when one image is rotated clockwise about its middle, and scaled, to give another. */
function mapping(from: GrayImage, to: GrayImage, angle: number, scaleX = 1, scaleY = 1): Mapping {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (x, y) => {
    const [dx, dy] = [x - from.width / 2, y - from.height / 2];
    return [to.width / 2 + (dx * cos - dy * sin) * scaleX, to.height / 2 + (dx * sin + dy * cos) * scaleY];
  };
}

function movedCore(core: Core, move: Mapping, turn: Turn, skew: number): Core {
  const [x, y] = move(core.x, core.y);
  const [width, height] = turn % 2 ? [core.height, core.width] : [core.width, core.height];
  return {
    x,
    y,
    width,
    height,
    angle: isSlender(core) ? core.angle - skew : 0,
    bend: [core.bend, 0, -core.bend, 0][turn],
  };
}

function movedBox(box: Box, move: Mapping, turn: Turn): Box {
  const core = { x: middleX(box), y: middleY(box), width: widthOf(box), height: heightOf(box), angle: 0, bend: 0 };
  return boxOfCore(movedCore(core, move, turn, 0));
}

/** Dashes that stand alone, as in the empty cells of a table. */
function findDashes(blobs: readonly Blob[], ink: readonly Blob[], glyph: number): Mark[] {
  const near = indexBoxes(ink, 2 * glyph);
  return blobs
    .filter((blob) => heightOf(blob) < glyph / 4 && widthOf(blob) > Math.max(0.3 * glyph, 2.5 * heightOf(blob)))
    .filter((blob) => widthOf(blob) < 3 * glyph && near(grown(blob, 0.4 * glyph)).length === 1)
    .map((blob) => ({ ...boxOf(blob), text: widthOf(blob) > 0.7 * glyph ? '—' : '-' }));
}

export function scanSheet(sheet: Sheet, turn: Turn, deskew: boolean): Scan {
  const { glyph, original } = sheet;
  const upright = turnImage(sheet.image, turn);
  const longest = sheet.cores.reduce((most, core) => Math.max(most, lengthOf(core)), 0);
  const skew = deskew && Math.abs(skewOf(sheet.cores)) * longest > LEAST_RISE * glyph ? skewOf(sheet.cores) : 0;
  const { image, rules } = takeRules(padded(skew ? rotate(upright, skew) : upright, MARGIN, MARGIN), glyph);
  const angle = (turn * Math.PI) / 2 - skew;
  const move = mapping(sheet.image, image, angle);
  const cores = sheet.cores.map((core) => movedCore(core, move, turn, skew));
  const photographs = sheet.photographs.map((box) => movedBox(box, move, turn));

  const ink = inkOf(image);
  const isDrawing = (blob: Blob): boolean => heightOf(blob) > HIGHEST_CHARACTER * glyph;
  const marks = takeMarks(
    ink.filter((blob) => !isDrawing(blob)),
    glyph,
  );
  for (const blob of marks.taken) eraseBlob(image, blob, 1);

  const [scaleX, scaleY] = [original.width / sheet.image.width, original.height / sheet.image.height];
  const source: LineSource = {
    cleaned: { image, locate: (x, y) => [x, y] },
    original: { image: original, locate: mapping(image, original, -angle, scaleX, scaleY) },
    glyph,
    isSharp: sheet.scale <= 1,
  };
  const lines = joinColumns(source, cutLines(source, cores));
  const taken = [
    ...lines.map(({ parts }) => placeOf(parts[0])),
    ...cores.map((core) => boxOfCore(core)),
    ...photographs,
  ];
  const strays = cutLines(source, strayCores(marks.rest, taken, glyph), cores);
  const occupied = [...taken, ...strays.map(({ parts }) => parts[0])];
  const near = indexBoxes(occupied, 4 * glyph);
  const free = marks.rest.filter((blob) => !near(blob).some((i) => holdsMiddleOf(occupied[i], blob)));
  const inPhotograph = (rule: Box): boolean => photographs.some((box) => sharedArea(grown(box, glyph / 2), rule) > 0);
  return {
    ...source,
    turn,
    width: upright.width,
    origin: { x: (image.width - upright.width) / 2, y: (image.height - upright.height) / 2 },
    grain: Math.max(1, sheet.scale),
    lines,
    strays,
    symbols: [...marks.symbols, ...findDashes(free, ink, glyph)],
    rules: [...rules, ...marks.rules].filter((rule) => !inPhotograph(rule)),
    fills: sheet.fills
      .map((fill) => ({ ...fill, ...movedBox(fill, move, turn) }))
      .filter((fill) => !inPhotograph(fill)),
    photographs,
    pictures: mergePictures([...photographs, ...ink.filter(isDrawing)], glyph),
  };
}
