// Turns painted paths and pictures into rules, shapes and image boxes.
import { type Box, extend, grown, heightOf, overlapY, widthOf } from '../../../model/geometry.js';
import { type AltText, makeImage, makeRule, makeShape, type PageImage } from '../../../model/page.js';
import type { Drawing, PaintedArea } from './drawing.js';
import { type Matrix, mapBox, snap } from './matrix.js';
import { type Outline, outlineOfFill, outlineOfStroke } from './outlines.js';
import { hasFourCorners, type Path, STRAY, Step } from './path.js';

const RECTANGLE_POINTS = 5;
const MAX_OUTLINE_POINTS = 120;
const MAX_OUTLINES = 500;

export const NO_PAINT = -1;
export const UNKNOWN_COLOR = -1;
export const WHITE = 0xffffff;
/** Stands for a gradient or pattern. */
export const GRADIENT_COLOR = 0xbfbfbf;
export const EVERYWHERE: Box = { x0: -1e10, y0: -1e10, x1: 1e10, y1: 1e10 };
const MAX_SHAPES = 500_000;

/** In points. A thicker bar is a shape. */
const MAX_RULE_THICKNESS = 3.1;
const HAIRLINE = 0.25;
/** The tallest picture, in points, that is taken for a strip of the one before it. */
const STRIP = 24;
/** The least straight edge of a rounded or slanted outline that is a rule, in points. */
const MIN_OUTLINE_EDGE = 12;
/** In points. */
const LARGEST_ROUND_BOX = 22;
const MAX_ROUND_SHAPES = 1000;
/** In points. A smaller filled outline may be a letter, drawn over its own invisible text. */
const LEAST_COVER_LENGTH = 16;
/** Longer paths, and those of a page with more areas, belong to a map or plot, and are not tried as covers. */
const MAX_COVER_POINTS = 3000;
const MAX_AREAS_WITH_COVERS = 10_000;

export interface Paint {
  /** 0xRRGGBB, or `NO_PAINT`. */
  fill: number;
  stroke: number;
  /** In points. */
  lineWidth: number;
  clip: Box;
  /** Whether the fill hides what is behind it, everywhere in `clip`. */
  isOpaque: boolean;
  /** Whether `fill` is the colour on the page, not an estimate of a tint or pattern. */
  isExact: boolean;
  /** Whether the stroke hides what is behind it, and whether it reaches past its end points. */
  isStrokeOpaque?: boolean;
  hasCaps?: boolean;
}

export interface ImagePaint {
  clip: Box;
  id: string | undefined;
  isOpaque: boolean;
  confirmOpaque?: () => boolean;
}

/** Names a picture by its size in pixels and in the file, which both engines know without decoding it. */
export const imageId = (width: number, height: number, bytes: number): string => `${width}x${height}:${bytes}`;

/** With a box that is inside out until something is drawn in the figure. */
export const newAltText = (text: string): AltText => ({
  x0: EVERYWHERE.x1,
  y0: EVERYWHERE.y1,
  x1: EVERYWHERE.x0,
  y1: EVERYWHERE.y0,
  text,
});

/** Notes an area for `concealCoveredText`, and for the alternative text of its figure. */
export function addPainted(
  drawing: Drawing,
  box: Box,
  kind: PaintedArea['kind'],
  color = UNKNOWN_COLOR,
  isOpaque = false,
  confirmOpaque?: () => boolean,
): void {
  const { x0, y0, x1, y1 } = box;
  const { altText, count: glyphCount } = drawing;
  isOpaque &&= !drawing.hasTextClip;
  drawing.painted.push({ x0, y0, x1, y1, kind, glyphCount, color, isOpaque, confirmOpaque, outline: undefined });
  if (!altText) return;
  extend(altText, box);
  drawing.altTexts.add(altText);
}

export const isFull = ({ painted }: Drawing): boolean => painted.length >= MAX_SHAPES;

/** What shows of a box, or nothing. */
function visiblePart(drawing: Drawing, box: Box, clip: Box): Box | undefined {
  const x0 = Math.max(box.x0, clip.x0, 0);
  const y0 = Math.max(box.y0, clip.y0, 0);
  const x1 = Math.min(box.x1, clip.x1, drawing.view.width);
  const y1 = Math.min(box.y1, clip.y1, drawing.view.height);
  return x0 <= x1 && y0 <= y1 && !isFull(drawing)
    ? { x0: snap(x0), y0: snap(y0), x1: snap(x1), y1: snap(y1) }
    : undefined;
}

const isThin = (box: Box): boolean => box.x1 - box.x0 <= MAX_RULE_THICKNESS || box.y1 - box.y0 <= MAX_RULE_THICKNESS;

function addBar(drawing: Drawing, box: Box, color: number, clip: Box, isExact = true, isOpaque = false): void {
  const part = visiblePart(drawing, box, clip);
  if (!part) return;
  const isRule = isThin(part);
  addPainted(drawing, part, 'fill', isExact ? color : UNKNOWN_COLOR, isOpaque && !isRule);
  if (!isRule) drawing.shapes.push(makeShape(part, 'fill', color));
  else if (color !== WHITE) drawing.rules.push(makeRule(part, color));
}

function strokeEdges(drawing: Drawing, path: Path, from: number, to: number, paint: Paint, least: number): void {
  const half = Math.max(paint.lineWidth, HAIRLINE) / 2;
  for (let i = from + 1; i < to; i++) {
    if (!path.isSquare(i)) continue;
    const edge = path.bounds(i - 1, i + 1);
    if (Math.max(widthOf(edge), heightOf(edge)) <= least) continue;
    if (widthOf(edge) >= heightOf(edge)) {
      edge.y0 -= half;
      edge.y1 += half;
    } else {
      edge.x0 -= half;
      edge.x1 += half;
    }
    addBar(drawing, edge, paint.stroke, paint.clip);
  }
}

/** Browsers mitre the ends of a border, which makes it a long trapezium. */
const isBar = (box: Box): boolean => isThin(box) && Math.max(widthOf(box), heightOf(box)) > 2 * MAX_RULE_THICKNESS;

/** Paints one connected part. Returns its bounds if they belong to a shape that is no rectangle. */
function paintPart(drawing: Drawing, path: Path, from: number, to: number, paint: Paint): Box | undefined {
  const square = path.isAllSquare(from, to);
  const box = path.bounds(from, to);
  let irregular = !square && paint.stroke !== NO_PAINT;
  if (paint.fill !== NO_PAINT && to - from > 2) {
    if ((square && hasFourCorners(to - from)) || isBar(box))
      addBar(drawing, box, paint.fill, paint.clip, paint.isExact, paint.isOpaque);
    else irregular = true;
  }
  if (paint.stroke !== NO_PAINT) strokeEdges(drawing, path, from, to, paint, square ? 0 : MIN_OUTLINE_EDGE);
  return irregular ? box : undefined;
}

/** Notes the shape that was just added, if it is small and its path is a circle or a rounded square. */
function noteIfRound({ shapes, roundShapes }: Drawing, path: Path, { fill, stroke }: Paint): void {
  const shape = shapes[shapes.length - 1];
  const side = widthOf(shape);
  if (
    side > LARGEST_ROUND_BOX ||
    isThin(shape) ||
    Math.abs(side - heightOf(shape)) > STRAY ||
    roundShapes.length >= MAX_ROUND_SHAPES
  )
    return;
  const isCircle = path.isCircle();
  const isHollow = stroke !== NO_PAINT && stroke !== WHITE && (fill === NO_PAINT || fill === WHITE);
  if (isCircle || path.betweenCorners(0, path.count)) roundShapes.push({ shape, isCircle, isHollow });
}

/** Keeps a small filled polygon, or a slanted stroke or two, since on a page with formulas it may be a bracket or slash. */
function noteOutline({ outlines }: Drawing, { x, y }: Path, from: number, to: number): void {
  if (to - from > MAX_OUTLINE_POINTS || outlines.length >= MAX_OUTLINES) return;
  const points: number[] = [];
  for (let i = from; i < to; i++) points.push(x[i], y[i]);
  outlines.push(points);
}

function addOutline(drawing: Drawing, box: Box, clip: Box, outline: Outline | undefined): void {
  const part = outline && visiblePart(drawing, box, clip);
  if (!part) return;
  const { x0, y0, x1, y1 } = part;
  drawing.painted.push({
    x0,
    y0,
    x1,
    y1,
    kind: 'fill',
    glyphCount: drawing.count,
    color: UNKNOWN_COLOR,
    isOpaque: true,
    confirmOpaque: undefined,
    outline,
  });
}

const mayCover = ({ count, hasTextClip, painted }: Drawing, path: Path): boolean =>
  count > 0 &&
  !hasTextClip &&
  path.count > 1 &&
  path.count <= MAX_COVER_POINTS &&
  painted.length < MAX_AREAS_WITH_COVERS;

/** Notes an opaque stroke that is broad enough to cover text. */
export function coverWithStroke(
  drawing: Drawing,
  path: Path,
  { lineWidth, clip, hasCaps = false }: Pick<Paint, 'lineWidth' | 'clip' | 'hasCaps'>,
): void {
  if (lineWidth <= MAX_RULE_THICKNESS || !mayCover(drawing, path)) return;
  addOutline(drawing, grown(path.bounds(), lineWidth / 2), clip, outlineOfStroke(path, lineWidth, hasCaps));
}

export function paintPath(drawing: Drawing, path: Path, paint: Paint): void {
  if (isFull(drawing)) return;
  paint.isOpaque &&= paint.fill !== NO_PAINT && !path.mayHaveHoles();
  if (paint.isStrokeOpaque && paint.stroke !== NO_PAINT) coverWithStroke(drawing, path, paint);
  let irregular: Box | undefined;
  for (let from = 0, to = 1; to <= path.count; to++) {
    if (to < path.count && path.step[to] !== Step.move) continue;
    const box = to - from > 1 ? paintPart(drawing, path, from, to, paint) : undefined;
    if (box && irregular) extend(irregular, box);
    else irregular ??= box;
    if (paint.fill !== NO_PAINT ? to - from > RECTANGLE_POINTS : box && to - from <= 3)
      noteOutline(drawing, path, from, to);
    from = to;
  }
  if (irregular) paintIrregular(drawing, path, paint, irregular);
}

/** Adds one shape for the parts of a path that are no rectangles, which `bounds` covers. */
function paintIrregular(drawing: Drawing, path: Path, paint: Paint, bounds: Box): void {
  const shown = visiblePart(drawing, bounds, paint.clip);
  if (!shown) return;
  drawing.shapes.push(makeShape(shown, 'path', paint.fill === NO_PAINT ? paint.stroke : paint.fill));
  noteIfRound(drawing, path, paint);
  const color = paint.isExact ? paint.fill : UNKNOWN_COLOR;
  addPainted(drawing, shown, 'fill', color);
  const solid = paint.isOpaque && path.betweenCorners(0, path.count);
  const solidPart = solid && visiblePart(drawing, solid, paint.clip);
  if (solidPart && !isThin(solidPart)) addPainted(drawing, solidPart, 'fill', color, true);
  else if (paint.isOpaque && widthOf(shown) >= LEAST_COVER_LENGTH && !isThin(shown) && mayCover(drawing, path))
    addOutline(drawing, shown, paint.clip, outlineOfFill(path));
}

/** `matrix` maps the unit square to the picture's place. */
export function paintImage(drawing: Drawing, matrix: Matrix, paint: ImagePaint): void {
  const box = visiblePart(drawing, mapBox(matrix, 0, 0, 1, 1), paint.clip);
  if (!box) return;
  const { a, b, c, d } = matrix;
  const fillsItsBox = Math.min(Math.abs(a) + Math.abs(d), Math.abs(b) + Math.abs(c)) <= STRAY;
  addPainted(
    drawing,
    box,
    'picture',
    UNKNOWN_COLOR,
    paint.isOpaque && fillsItsBox && !isThin(box),
    paint.confirmOpaque,
  );
  const above = drawing.images.at(-1);
  // A picture may come in strips, each touching the last.
  const isStrip =
    above?.x0 === box.x0 && above.x1 === box.x1 && Math.abs(overlapY(above, box)) < HAIRLINE && heightOf(box) < STRIP;
  if (isStrip) extend(above, box);
  else drawing.images.push(makeImage(box, paint.id));
}

/** Some programs draw rules as stretched pictures. Moves those to the rules, and returns the rest. */
export function settleImages(drawing: Drawing): PageImage[] {
  for (const box of drawing.images) if (isThin(box)) drawing.rules.push(makeRule(box));
  return drawing.images.filter((box) => !isThin(box));
}

/** A gradient fills the clip with no one colour. */
export function paintGradient(drawing: Drawing, clip: Box): void {
  const shown = visiblePart(drawing, clip, clip);
  if (!shown) return;
  drawing.shapes.push(makeShape(shown, 'path', GRADIENT_COLOR));
  addPainted(drawing, shown, 'fill');
}
