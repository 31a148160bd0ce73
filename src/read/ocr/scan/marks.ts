// Marks that are known by their shape, and that engines misread: blanks, dotted lines, bullets and tick boxes.
import {
  areaOf,
  type Box,
  boxOf,
  grown,
  heightOf,
  holdsMiddleOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  union,
  widthOf,
} from '../../../model/geometry.js';
import { median, quantile } from '../../../model/numbers.js';
import { type Blob, cluster, indexBoxes, longSideOf, widened } from './blobs.js';

export interface Mark extends Box {
  text: string;
}

interface Marks {
  symbols: Mark[];
  rules: Box[];
  /** The ink of those, and all the other ink. */
  taken: Blob[];
  rest: Blob[];
}

/** More than the six of a Chinese ellipsis. */
const FEWEST_DOTS = 7;
/** In glyph sizes. */
const LARGEST_DOT = 0.33;
const WIDEST_DOT_GAP = 1.1;
const SHORTEST_STROKE = 0.6;
const SHORTEST_BLANK = 0.95;
const BESIDE = 2;
const LOWEST_FOOT = 0.12;
const LONGEST_DASH = 0.7;
const LONGEST_DASH_IN_TEXT = 2.4;
const THICKEST_STROKE = 0.25;
const SMALLEST_BULLET = 0.26;
const LARGEST_BULLET = 1.1;
const SMALLEST_TICK_BOX = 0.7;
const LARGEST_TICK_BOX = 2;
/** Share of a dotted line's steps that have its usual pitch. */
const STEADY_SHARE = 0.8;
/** Shares of its box: that a disc fills, and that the ink inside a tick box takes if it is empty, and if it is ticked. */
const DISC_SHARE = 0.72;
const MOST_EMPTY_INK = 0.01;
const MOST_TICK_INK = 0.2;
/** Share of each side of a tick box that is inked. */
const SIDE_SHARE = 0.9;

/** For each of `marks`, the letters that stand beside it. */
function lettersBeside(marks: readonly Box[], letters: readonly Blob[], glyph: number): Blob[][] {
  const near = indexBoxes(letters, 2 * glyph);
  return marks.map((mark) => near(widened(grown(mark, glyph / 2), BESIDE * glyph)).map((i) => letters[i]));
}

/** Rows of dots or short dashes at a steady pitch. */
function findDottedLines(blobs: readonly Blob[], glyph: number): Blob[][] {
  const dots = blobs.filter((blob) => heightOf(blob) <= LARGEST_DOT * glyph && widthOf(blob) < LONGEST_DASH * glyph);
  const follows = (a: Blob, b: Blob): boolean =>
    overlapY(a, b) > 0 && -overlapX(a, b) <= WIDEST_DOT_GAP * glyph && Math.abs(widthOf(a) - widthOf(b)) <= 2;
  return cluster(dots, 2 * glyph, (dot) => widened(dot, WIDEST_DOT_GAP * glyph), follows).filter((row) => {
    if (row.length < FEWEST_DOTS) return false;
    const places = row.map(middleX).sort((a, b) => a - b);
    const steps = places.slice(1).map((x, i) => x - places[i]);
    const pitch = median(steps);
    return steps.filter((step) => Math.abs(step - pitch) <= 1 + pitch / 8).length >= STEADY_SHARE * steps.length;
  });
}

/** Whether a stroke is a blank to fill in. Underscores lie at or below the foot of their neighbours; a dash or 一 is at the height of their middle. */
function isBlank(stroke: Blob, beside: Blob[], glyph: number): boolean {
  const sameRow = beside.filter((letter) => letter.y0 < stroke.y0 - glyph / 3);
  if (widthOf(stroke) > LONGEST_DASH_IN_TEXT * glyph) return true;
  if (sameRow.length === 0 || sameRow.some((letter) => overlapX(letter, stroke) > widthOf(stroke) / 4)) return false;
  const height = quantile(sameRow.map(heightOf), 0.9);
  return (
    stroke.y1 > median(sameRow.map((letter) => letter.y1)) && widthOf(stroke) > SHORTEST_BLANK * Math.max(glyph, height)
  );
}

function isFractionBar(stroke: Blob, beside: Blob[], glyph: number): boolean {
  const close = beside.filter(
    (letter) =>
      heightOf(letter) > 0.7 * glyph &&
      overlapX(letter, stroke) >= widthOf(letter) &&
      -overlapY(letter, stroke) < 0.45 * glyph,
  );
  return close.some((letter) => letter.y1 < stroke.y0) && close.some((letter) => letter.y0 > stroke.y1);
}

/** Whether the blob is a thin, square frame with nothing sticking out at its foot, as the character 口 has. */
function isFrame(blob: Blob, glyph: number): boolean {
  const [width, height] = [widthOf(blob), heightOf(blob)];
  if (
    height < SMALLEST_TICK_BOX * glyph ||
    height > LARGEST_TICK_BOX * glyph ||
    Math.abs(width - height) > 1 + 0.06 * height
  )
    return false;
  const edge = Math.max(2, Math.round(height / 12));
  const sides = [0, 1, 2, 3].map(() => new Set<number>());
  for (let i = 0; i < blob.runs.length; i += 3) {
    const [y, x0, x1] = blob.runs.slice(i, i + 3);
    if (x0 < blob.x0 + edge) sides[0].add(y);
    if (x1 > blob.x1 - edge) sides[1].add(y);
    if (y < blob.y0 + edge || y >= blob.y1 - edge)
      for (let x = x0; x < x1; x++) sides[y < middleY(blob) ? 2 : 3].add(x);
  }
  return blob.area < 0.5 * areaOf(blob) && sides.every((side, i) => side.size >= SIDE_SHARE * (i < 2 ? height : width));
}

/** The runs of these blobs that lie well inside a frame. */
function runsInside(frame: Box, blobs: Blob[]): Box[] {
  const inner = grown(frame, -heightOf(frame) / 6);
  const inside: Box[] = [];
  for (const { runs } of blobs) {
    for (let i = 0; i < runs.length; i += 3) {
      const run = {
        x0: Math.max(inner.x0, runs[i + 1]),
        y0: runs[i],
        x1: Math.min(inner.x1, runs[i + 2]),
        y1: runs[i] + 1,
      };
      if (widthOf(run) > 0 && holdsMiddleOf(inner, run)) inside.push(run);
    }
  }
  return inside;
}

/** ☐, ☑, or undefined for a character. A tick or cross has only slanting strokes; 国, 回, 田 and their like have horizontal ones. */
function tickBoxText(frame: Blob, held: Blob[]): string | undefined {
  const inside = runsInside(frame, [frame, ...held]);
  const ink = inside.reduce((sum, run) => sum + widthOf(run), 0) / areaOf(frame);
  if (ink < MOST_EMPTY_INK) return '☐';
  return ink < MOST_TICK_INK && inside.every((run) => widthOf(run) < 0.33 * widthOf(frame)) ? '☑' : undefined;
}

const isDisc = (blob: Blob, glyph: number): boolean =>
  heightOf(blob) > SMALLEST_BULLET * glyph &&
  heightOf(blob) < LARGEST_BULLET * glyph &&
  Math.abs(widthOf(blob) - heightOf(blob)) <= 1 + 0.1 * heightOf(blob) &&
  blob.area > DISC_SHARE * areaOf(blob);

/** Whether a disc is a bullet: it has text in its row on its right, and none on its left. */
const isBullet = (disc: Blob, beside: Blob[], glyph: number): boolean => {
  const inRow = beside.filter((letter) => letter !== disc && overlapY(letter, disc) > 0);
  return (
    inRow.some((letter) => letter.y1 > disc.y1 && letter.y0 < disc.y0) &&
    inRow.every((letter) => letter.x0 > disc.x1 + glyph / 5)
  );
};

/** Sorts these marks out of a page's ink. Dotted lines become leaders where text leads into them, and rules elsewhere. */
export function takeMarks(blobs: readonly Blob[], glyph: number): Marks {
  const letters = blobs.filter((blob) => heightOf(blob) > glyph / 2);
  const taken = new Set<Blob>();
  const symbols: Mark[] = [];
  const rules: Box[] = [];

  const dotted = findDottedLines(blobs, glyph);
  lettersBeside(dotted.map(union), letters, glyph).forEach((beside, i) => {
    const box = union(dotted[i]);
    const inRow = beside.filter((letter) => letter.y0 < box.y0 && letter.y1 >= box.y0);
    if (inRow.filter((letter) => overlapX(letter, box) > 0).length > 1) return;
    // The feet of characters such as 点 and 热 are rows of dots too, but larger ones than an underline's.
    const isOver = (letter: Blob): boolean =>
      overlapX(letter, box) > 0 && letter.y0 < box.y0 && box.y0 - letter.y1 < glyph / 4;
    if (median(dotted[i].map(heightOf)) > LOWEST_FOOT * glyph && beside.some(isOver)) return;
    for (const dot of dotted[i]) taken.add(dot);
    if (inRow.length > 0) symbols.push({ ...box, text: '.'.repeat(dotted[i].length) });
    else rules.push(box);
  });

  const isBar = (blob: Blob): boolean => widthOf(blob) > 10 * heightOf(blob) && blob.area > 0.75 * areaOf(blob);
  const strokes = blobs.filter(
    (blob) => widthOf(blob) > SHORTEST_STROKE * glyph && (heightOf(blob) < THICKEST_STROKE * glyph || isBar(blob)),
  );
  lettersBeside(strokes, letters, glyph).forEach((beside, i) => {
    if (!isBlank(strokes[i], beside, glyph) && !isFractionBar(strokes[i], beside, glyph)) return;
    taken.add(strokes[i]);
    rules.push(boxOf(strokes[i]));
  });

  const discs = blobs.filter((blob) => !taken.has(blob) && isDisc(blob, glyph));
  lettersBeside(discs, letters, glyph).forEach((beside, i) => {
    if (!isBullet(discs[i], beside, glyph)) return;
    taken.add(discs[i]);
    symbols.push({ ...boxOf(discs[i]), text: '•' });
  });

  const frames = letters.filter((blob) => isFrame(blob, glyph));
  lettersBeside(frames, blobs, glyph).forEach((beside, i) => {
    const frame = frames[i];
    const others = beside.filter((blob) => blob !== frame && longSideOf(blob) > 2);
    const held = others.filter((blob) => holdsMiddleOf(frame, blob));
    const isRadical = others.some(
      (blob) => !held.includes(blob) && overlapX(blob, frame) >= 0 && overlapY(blob, frame) > -glyph / 6,
    );
    const text = isRadical ? undefined : tickBoxText(frame, held);
    if (!text) return;
    for (const blob of [frame, ...held]) taken.add(blob);
    symbols.push({ ...boxOf(frame), text });
  });
  return { rest: blobs.filter((blob) => !taken.has(blob)), taken: [...taken], symbols, rules };
}
