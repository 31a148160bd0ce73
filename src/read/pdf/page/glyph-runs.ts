// One pass over a page's glyphs, from which later steps can tell where they have nothing to look for.
import type { Box } from '../../../model/geometry.js';
import { Kind, kindOf } from './characters.js';
import type { Drawing, Glyphs, TextStyle } from './drawing.js';

const MAX_RUN_GLYPHS = 32;
/** In font sizes. A longer step between two glyphs begins another run. */
const MAX_RUN_STEP = 2;

/** Glyphs of one style that follow each other closely, with a box around them. */
export interface GlyphRun extends Box {
  from: number;
  to: number;
  /** The `Kind` bits of all its characters. */
  kinds: number;
  /** How many of its glyphs have an advance, and how many of those are U+0020. */
  glyphs: number;
  spaces: number;
  /** The greatest advance of an ASCII letter or digit. */
  widestAlphanumeric: number;
  /** The least step to the right from one glyph to the next. */
  leastStep: number;
}

function runAt(
  { code, x, y, advance, style }: Glyphs,
  from: number,
  end: number,
  { size, dx, dy }: TextStyle,
): GlyphRun {
  const own = style[from];
  const longestStep = MAX_RUN_STEP * size;
  let lastX = x[from];
  let lastY = y[from];
  let x0 = lastX;
  let y0 = lastY;
  let x1 = lastX;
  let y1 = lastY;
  let longest = advance[from];
  let widestAlphanumeric = 0;
  let kinds = 0;
  let glyphs = 0;
  let spaces = 0;
  let leastStep = Number.POSITIVE_INFINITY;
  let to = from;
  for (; to < end && style[to] === own; to++) {
    if (to > from) {
      const step = x[to] - lastX;
      if (!(Math.abs(step) + Math.abs(y[to] - lastY) <= longestStep)) break;
      if (step < leastStep) leastStep = step;
      lastX = x[to];
      lastY = y[to];
      if (lastX < x0) x0 = lastX;
      if (lastX > x1) x1 = lastX;
      if (lastY < y0) y0 = lastY;
      if (lastY > y1) y1 = lastY;
    }
    const width = advance[to];
    const character = code[to];
    const kind = kindOf(character);
    if (width > longest) longest = width;
    if (width > widestAlphanumeric && kind & Kind.alphanumeric) widestAlphanumeric = width;
    kinds |= kind;
    if (width > 0) {
      glyphs++;
      spaces += Number(character === 32);
    }
  }
  x0 += Math.min(0, dx * longest) + Math.min(0, dy * size);
  x1 += Math.max(0, dx * longest) + Math.max(0, dy * size);
  y0 += Math.min(0, dy * longest) - Math.max(0, dx * size);
  y1 += Math.max(0, dy * longest) - Math.min(0, dx * size);
  return { x0, y0, x1, y1, from, to, kinds, glyphs, spaces, widestAlphanumeric, leastStep };
}

export function runsOf({ glyphs, count, styles }: Drawing): GlyphRun[] {
  const runs: GlyphRun[] = [];
  for (let from = 0; from < count; ) {
    const run = runAt(glyphs, from, Math.min(count, from + MAX_RUN_GLYPHS), styles[glyphs.style[from]]);
    runs.push(run);
    from = run.to;
  }
  return runs;
}
