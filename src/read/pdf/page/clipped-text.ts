// Text that a clipping path cuts or hides.
import type { Box } from '../../../model/geometry.js';
import { ASCENT } from '../../../model/words.js';
import { type Drawing, restyled, Trait } from './drawing.js';
import { isSlice, keepsCutLine } from './page-cuts.js';

/** How far outside the clip, in font sizes, the middle of a glyph still counts as shown. */
const CLIP_REACH_ACROSS = 0.3;
const CLIP_REACH_ALONG = 1;
/** A run is cut if it begins further than this outside the clip, in font sizes, or less of its last glyph is inside. */
const CUT_SLACK = 0.05;
const CUT_SHARE = 0.85;

/**
 * Conceals the glyphs from `first` on, which are one run in the current style, if the clip hides them all. The end
 * of a text that overflows its cell is still wanted.
 */
export function clipGlyphs(drawing: Drawing, first: number, clip: Box): void {
  if (first === drawing.count) return;
  const { x, y, advance } = drawing.glyphs;
  const { dx, dy, size } = drawing.styles[drawing.styles.length - 1];
  if (!drawing.slice && isSlice(clip, drawing.view)) drawing.slice = clip;
  const keeps = drawing.slice && dy === 0 && dx > 0 ? keepsCutLine(y[first], size, clip, drawing.slice) : undefined;
  if (keeps === false) {
    conceal(drawing, first);
    return;
  }
  if (keeps) drawing.hasCutLine = true;
  const { x0, y0, x1, y1 } = clip;
  const last = drawing.count - 1;
  const length = Math.max(0, advance[last]) * CUT_SHARE;
  const height = size * CUT_SHARE * ASCENT;
  const slack = CUT_SLACK * size;
  const endX = x[last] + dx * length + dy * height;
  const endY = y[last] + dy * length - dx * height;
  const beginsInside =
    x[first] >= x0 - slack && x[first] <= x1 + slack && y[first] >= y0 - slack && y[first] <= y1 + slack;
  const endsInside = endX >= x0 && endX <= x1 && endY >= y0 && endY <= y1;
  if (!beginsInside || !endsInside) cutGlyphs(drawing, first, clip);
}

function cutGlyphs(drawing: Drawing, first: number, clip: Box): void {
  const { x, y } = drawing.glyphs;
  const { dx, dy, size } = drawing.styles[drawing.styles.length - 1];
  drawing.cutRuns.push([first, drawing.count]);
  const reachX = size * (CLIP_REACH_ACROSS + CLIP_REACH_ALONG * Math.abs(dx));
  const reachY = size * (CLIP_REACH_ACROSS + CLIP_REACH_ALONG * Math.abs(dy));
  for (let i = first; i < drawing.count; i++) {
    const middleX = x[i] + dy * size * CLIP_REACH_ACROSS;
    const middleY = y[i] - dx * size * CLIP_REACH_ACROSS;
    const isAcross = middleX >= clip.x0 - reachX && middleX <= clip.x1 + reachX;
    if (isAcross && middleY >= clip.y0 - reachY && middleY <= clip.y1 + reachY) return;
  }
  conceal(drawing, first);
}

function conceal(drawing: Drawing, first: number): void {
  const shown = drawing.styles[drawing.styles.length - 1];
  const concealed = restyled(shown, shown.traits | Trait.concealed, shown.dx, shown.dy);
  drawing.glyphs.style.fill(drawing.styles.push(concealed) - 1, first, drawing.count);
}
