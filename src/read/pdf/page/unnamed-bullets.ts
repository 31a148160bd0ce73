// Bullets often come from a font of symbols that names none of its glyphs. They are known by where they stand.
import { isSpace, Kind, kindOf } from './characters.js';
import type { Drawing } from './drawing.js';
import type { Face } from './face.js';

const BULLET = 0x2022;
// In font sizes.
const WIDEST_BULLET = 1.1;
const LEAST_GAP = 0.2;
/** A glyph that opens only one line must stand further from its text: it may be a sign such as ©. */
const LEAST_LONE_GAP = 0.55;
const MOST_GAP = 5;
/** Text that ends further to the left is in another column or cell. */
const LEAST_GAP_BEFORE = 1.5;
/** A face with more unnamed glyphs on a page is drawing text or maths with them. */
const MOST_KINDS = 3;

const UNNAMED = Kind.unreadable | Kind.private;

const isUnnamed = (code: number): boolean => (kindOf(code) & UNNAMED) !== 0;

/** The gap, in font sizes, between glyph `i` and the text of the line that it opens; 0 if it opens none. */
function gapAfterOpening(drawing: Drawing, i: number): number {
  const { glyphs, styles, count } = drawing;
  const { code, x, y, advance, style } = glyphs;
  let [before, after] = [i - 1, i + 1];
  while (before >= 0 && isSpace(code[before])) before--;
  while (after < count && isSpace(code[after])) after++;
  if (after === count || isUnnamed(code[after])) return 0;
  const { size, dx, dy } = styles[style[after]];
  const along = (k: number): number => ((x[k] - x[i]) * dx + (y[k] - y[i]) * dy) / size;
  const isInLine = (k: number): boolean => Math.abs((y[k] - y[i]) * dx - (x[k] - x[i]) * dy) < size / 2;
  const isPreceded =
    before >= 0 && isInLine(before) && along(before) < 0 && along(before) + advance[before] / size > -LEAST_GAP_BEFORE;
  const gap = along(after) - advance[i] / size;
  return !isPreceded && isInLine(after) && advance[i] < WIDEST_BULLET * size && gap < MOST_GAP ? gap : 0;
}

export function readUnnamedBullets(drawing: Drawing): void {
  const { glyphs, styles } = drawing;
  const uses = new Map<Face, Map<number, number[]>>();
  for (const { from, to, kinds } of drawing.runs()) {
    for (let i = from; kinds & UNNAMED && i < to; i++) {
      const code = glyphs.code[i];
      if (!isUnnamed(code) || isSpace(code)) continue;
      const { face } = styles[glyphs.style[i]];
      const byCode = uses.get(face) ?? new Map<number, number[]>();
      const places = byCode.get(code) ?? [];
      places.push(i);
      uses.set(face, byCode.set(code, places));
    }
  }
  for (const byCode of uses.values()) {
    for (const places of byCode.size <= MOST_KINDS ? byCode.values() : []) {
      const least = places.length > 1 ? LEAST_GAP : LEAST_LONE_GAP;
      if (places.every((i) => gapAfterOpening(drawing, i) > least)) for (const i of places) glyphs.code[i] = BULLET;
    }
  }
}
