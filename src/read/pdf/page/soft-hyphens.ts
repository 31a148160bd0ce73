import { isSpace } from './characters.js';
import { type Drawing, SAME_GLYPH, stepAfter } from './drawing.js';

const SOFT_HYPHEN = 0xad;
const HYPHEN = 0x2010;
const HYPHEN_MINUS = 0x2d;
// In font sizes.
const LEAST_DRAWN_STEP = 0.1;
const MOST_GAP_IN_WORD = 0.12;

/**
 * Leaves a soft hyphen only where one is drawn at the end of a line. Browsers also write those that they did not use,
 * and some fonts give their ordinary hyphen that code.
 */
export function settleSoftHyphens(drawing: Drawing): void {
  const { glyphs, count, styles } = drawing;
  const { code, advance, style } = glyphs;
  let kept = code.subarray(0, count).indexOf(SOFT_HYPHEN);
  if (kept < 0) return;
  for (let i = kept; i < count; i++) {
    if (code[i] === SOFT_HYPHEN) {
      const step = stepAfter(drawing, i);
      if (step < LEAST_DRAWN_STEP || advance[i] === SAME_GLYPH) {
        if (code[i + 1] === HYPHEN || code[i + 1] === HYPHEN_MINUS) code[i + 1] = SOFT_HYPHEN;
        continue;
      }
      const gap = step - advance[i] / styles[style[i]].size;
      if (gap < MOST_GAP_IN_WORD && !isSpace(code[i + 1])) code[i] = HYPHEN_MINUS;
    }
    glyphs.move(i, kept++);
  }
  drawing.count = kept;
  drawing.forgetRuns();
}
