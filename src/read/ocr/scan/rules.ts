// Finds the rules of tables and forms, and erases them: an engine reads them as letters, or gives up on the cell.
import {
  areaOf,
  type Box,
  grown,
  heightOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  turned,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { type GrayImage, turnImage, WHITE } from '../../image/raster.js';
import { type Blob, cluster, findBlobs, longSideOf, widened } from './blobs.js';
import { INK } from './light.js';

/** Hairlines come out paler than letters. */
const FAINT_INK = 205;
/** In glyph sizes. */
const SHORTEST_RUN = 1.2;
const SHORTEST_RULE = 2.8;
const THICKEST_RULE = 0.45;
const WIDEST_BREAK = 0.4;
const LARGEST_CHARACTER = 7;
/** Share of its box that a large character's ink fills at least; a small table's grid fills less. */
const LEAST_CHARACTER_INK = 0.18;
/** A rule is at least so many times as long as it is thick; a stroke of a large letter is not. */
const LEAST_SLENDERNESS = 14;
/** Share of a rule's length along which ink may touch it. More is the feet of a row of letters. */
const MOST_TOUCHED = 0.33;

const thicknessOf = (stroke: Blob): number => stroke.area / widthOf(stroke);

/** Calls `visit` for each column of a horizontal stroke, with its first row and the row past its last. */
function forColumns(stroke: Blob, visit: (x: number, top: number, bottom: number) => void): void {
  const [tops, bottoms] = [new Int32Array(widthOf(stroke)).fill(stroke.y1), new Int32Array(widthOf(stroke))];
  const { runs, x0 } = stroke;
  for (let i = 0; i < runs.length; i += 3) {
    for (let x = runs[i + 1] - x0; x < runs[i + 2] - x0; x++) {
      tops[x] = Math.min(tops[x], runs[i]);
      bottoms[x] = runs[i] + 1;
    }
  }
  for (let x = 0; x < tops.length; x++) visit(x0 + x, tops[x], bottoms[x]);
}

const isInk = (image: GrayImage, x: number, y: number): boolean => image.data[y * image.width + x] < INK;

function standsClear(image: GrayImage, stroke: Blob): boolean {
  let touched = 0;
  forColumns(stroke, (x, top, bottom) => {
    if (isInk(image, x, top - 2) || isInk(image, x, bottom + 1)) touched++;
  });
  return touched < MOST_TOUCHED * widthOf(stroke);
}

/** Thin horizontal strokes that are longer than a character. */
const findStrokes = (image: GrayImage, glyph: number): Blob[] =>
  findBlobs(image, FAINT_INK, SHORTEST_RUN * glyph).filter(
    (stroke) => thicknessOf(stroke) <= Math.max(3, THICKEST_RULE * glyph) && standsClear(image, stroke),
  );

/** Whitens a stroke and its blurred edges, but not where a letter crosses it. */
function erase(image: GrayImage, stroke: Blob): void {
  forColumns(stroke, (x, top, bottom) => {
    const [above, below] = [isInk(image, x, top - 2), isInk(image, x, bottom + 1)];
    if (above && below) return;
    const end = Math.min(image.height, below ? bottom : bottom + 1);
    for (let y = Math.max(0, above ? top : top - 1); y < end; y++) image.data[y * image.width + x] = WHITE;
  });
}

/** Joins the pieces of broken rules, and gives each its mean thickness. */
function joinStrokes(strokes: Blob[], glyph: number): Box[] {
  const reach = (stroke: Box): Box => widened(grown(stroke, 1), WIDEST_BREAK * glyph);
  const inLine = (a: Box, b: Box): boolean => -overlapX(a, b) <= WIDEST_BREAK * glyph && overlapY(a, b) >= 0;
  return cluster(strokes, 4 * glyph, reach, inLine).map((pieces) => {
    const box = union(pieces);
    const thickness = pieces.reduce((sum, piece) => sum + piece.area, 0) / widthOf(box);
    return { ...box, y0: middleY(box) - thickness / 2, y1: middleY(box) + thickness / 2 };
  });
}

/** Large characters, such as a title's, whose strokes are as long as short rules. */
function findLargeCharacters(image: GrayImage, glyph: number): Blob[] {
  return findBlobs(image, INK).filter(
    (blob) =>
      longSideOf(blob) > SHORTEST_RULE * glyph &&
      longSideOf(blob) < LARGEST_CHARACTER * glyph &&
      Math.min(widthOf(blob), heightOf(blob)) > longSideOf(blob) / 2 &&
      blob.area > LEAST_CHARACTER_INK * areaOf(blob),
  );
}

/** Gives the image without its rules, and their boxes. */
export function takeRules(image: GrayImage, glyph: number): { image: GrayImage; rules: Box[] } {
  const characters = findLargeCharacters(image, glyph).map((blob) => grown(blob, 2));
  const isRule = (stroke: Blob, box: Box): boolean =>
    widthOf(stroke) >= Math.max(SHORTEST_RULE * glyph, LEAST_SLENDERNESS * thicknessOf(stroke)) &&
    !characters.some(
      (character) => overlapX(character, box) >= widthOf(box) && overlapY(character, box) >= heightOf(box),
    );
  const turnedBack = (box: Box): Box => turned(box, 3, image.height, image.width);

  const horizontal = findStrokes(image, glyph).filter((stroke) => isRule(stroke, stroke));
  const horizontalRules = joinStrokes(horizontal, glyph);
  const endsOnRule = (x: number, y: number): boolean =>
    horizontalRules.some(
      (rule) => Math.abs(middleY(rule) - y) < heightOf(rule) + 2 && x > rule.x0 - 3 && x < rule.x1 + 3,
    );
  const partsCells = (box: Box): boolean => endsOnRule(middleX(box), box.y0) && endsOnRule(middleX(box), box.y1);
  const isVertical = (stroke: Blob): boolean => isRule(stroke, turnedBack(stroke)) || partsCells(turnedBack(stroke));
  const vertical = findStrokes(turnImage(image, 1), glyph).filter(isVertical);

  for (const stroke of horizontal) erase(image, stroke);
  if (vertical.length === 0) return { image, rules: horizontalRules };
  const sideways = turnImage(image, 1);
  for (const stroke of vertical) erase(sideways, stroke);
  return {
    image: turnImage(sideways, 3),
    rules: [...horizontalRules, ...joinStrokes(vertical, glyph).map(turnedBack)],
  };
}
