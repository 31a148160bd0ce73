import { isSpace } from './characters.js';
import { type Drawing, SAME_GLYPH } from './drawing.js';

const SOFT_HYPHEN = 0xad;
const HYPHEN = 0x2010;
const HYPHEN_MINUS = 0x2d;
// In font sizes.
const LEAST_DRAWN_STEP = 0.1;
const MOST_STEP_IN_WORD = 0.8;

/** How far along the line the glyph after `i` begins, in font sizes; infinite if it is not on that line. */
function stepAfter({ glyphs: { x, y, style }, count, styles }: Drawing, i: number): number {
  if (i + 1 >= count) return Number.POSITIVE_INFINITY;
  const { dx, dy, size } = styles[style[i]];
  const along = ((x[i + 1] - x[i]) * dx + (y[i + 1] - y[i]) * dy) / size;
  const across = ((y[i + 1] - y[i]) * dx - (x[i + 1] - x[i]) * dy) / size;
  return Math.abs(across) < MOST_STEP_IN_WORD && along > -MOST_STEP_IN_WORD ? along : Number.POSITIVE_INFINITY;
}

/**
 * Leaves a soft hyphen only where one is drawn at the end of a line. Browsers also write those that they did not use,
 * and some fonts give their ordinary hyphen that code.
 */
export function settleSoftHyphens(drawing: Drawing): void {
  const { glyphs, count } = drawing;
  const { code, advance } = glyphs;
  let kept = code.subarray(0, count).indexOf(SOFT_HYPHEN);
  if (kept < 0) return;
  for (let i = kept; i < count; i++) {
    if (code[i] === SOFT_HYPHEN) {
      const step = stepAfter(drawing, i);
      if (step < LEAST_DRAWN_STEP || advance[i] === SAME_GLYPH) {
        if (code[i + 1] === HYPHEN || code[i + 1] === HYPHEN_MINUS) code[i + 1] = SOFT_HYPHEN;
        continue;
      }
      if (step < MOST_STEP_IN_WORD && !isSpace(code[i + 1])) code[i] = HYPHEN_MINUS;
    }
    glyphs.move(i, kept++);
  }
  drawing.count = kept;
}
