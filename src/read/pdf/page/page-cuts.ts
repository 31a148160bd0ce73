// Lines that a page break cuts in half. A browser prints a block that it cannot break as one strip, of which each page
// shows a slice through a clip, so such a line is drawn on both pages. One of them must give it up.
import { type Box, heightOf, widthOf } from '../../../model/geometry.js';
import { ASCENT, DESCENT } from '../../../model/words.js';

/** The least share of the page's height that the clip of its slice takes, and of its width. */
const SLICE_HEIGHT = 0.7;
const SLICE_WIDTH = 0.65;
/**
 * In font sizes above the baseline: the page that shows this height keeps the line. It lies between a period and a
 * minus sign, as glyphs that are wholly clipped may be left out of a page.
 */
const DECIDING_HEIGHT = 0.2;

/** Whether a clip may be the page's slice: most of the page, with a margin above and below. */
export const isSlice = (clip: Box, { width, height }: { width: number; height: number }): boolean =>
  clip.y0 > 1 && clip.y1 < height - 1 && heightOf(clip) > SLICE_HEIGHT * height && widthOf(clip) > SLICE_WIDTH * width;

/**
 * Whether the page keeps an upright line that its clip cuts at the top or the foot of the slice. Undefined if the line
 * is not cut there.
 */
export function keepsCutLine(baseline: number, size: number, clip: Box, slice: Box): boolean | undefined {
  const cuts = (y: number, edge: number): boolean =>
    y > baseline - ASCENT * size && y < baseline + DESCENT * size && Math.abs(y - edge) < 1;
  if (!cuts(clip.y0, slice.y0) && !cuts(clip.y1, slice.y1)) return undefined;
  const y = baseline - DECIDING_HEIGHT * size;
  return y >= clip.y0 && y <= clip.y1;
}
