// Drops the second copy of a glyph that is drawn twice at one place.
import { isSpace } from './characters.js';
import { addTrait, type Drawing, type Glyphs, SAME_GLYPH, Trait } from './drawing.js';

// In font sizes.
const OVERPRINT_OFFSET = 0.07;
/** A copy that is moved by at least this thickens the glyph. */
const BOLD_OFFSET = 0.005;
/** The copies in two clipped tiles are placed less exactly. */
const TILE_OFFSET = 0.12;
/** How many characters back an overprinted one is looked for. */
const OVERPRINT_REACH = 7;

const offsetBetween = ({ glyphs: { x, y, style }, styles }: Drawing, i: number, j: number): number =>
  Math.max(Math.abs(x[j] - x[i]), Math.abs(y[j] - y[i])) / styles[style[i]].size;

/** The glyph, among those just before `end`, that glyph `i` is struck over; or -1. */
function originalOf(drawing: Drawing, i: number, end: number): number {
  const { glyphs, styles } = drawing;
  const { code, style } = glyphs;
  for (let j = end - 1; j >= 0 && j >= end - OVERPRINT_REACH; j--) {
    if (code[j] !== code[i] || offsetBetween(drawing, i, j) >= OVERPRINT_OFFSET) continue;
    const { face, traits } = styles[style[i]];
    if (styles[style[j]].face === face && styles[style[j]].traits === traits) return j;
  }
  return -1;
}

/**
 * Programs that flatten transparency cut a page into clipped tiles, and draw the letters near an edge in both tiles.
 * Gives the glyphs that a clip cuts and that are drawn elsewhere too.
 */
function findTileCopies(drawing: Drawing): Set<number> {
  const { glyphs, styles, count } = drawing;
  const { code, x, y, style } = glyphs;
  const copies = new Set<number>();
  const hasOriginal = (i: number): boolean => {
    const { size, face } = styles[style[i]];
    const reach = TILE_OFFSET * size;
    return drawing
      .index()
      .runsIn({ x0: x[i] - reach, y0: y[i] - reach, x1: x[i] + reach, y1: y[i] + reach })
      .some(({ from, to }) => {
        for (let j = from; j < to; j++) {
          if (code[j] !== code[i] || j === i || copies.has(j)) continue;
          const other = styles[style[j]];
          const isShown = !(other.traits & (Trait.concealed | Trait.invisible));
          if (
            isShown &&
            other.face.name === face.name &&
            other.size === size &&
            offsetBetween(drawing, i, j) < TILE_OFFSET
          )
            return true;
        }
        return false;
      });
  };
  const isCopy = (i: number): boolean => isSpace(code[i]) || hasOriginal(i);
  for (const [first, end] of drawing.cutRuns.toReversed()) {
    // Tiles share the ends of a run. A match in its middle is the chance meeting of two texts.
    let [from, to] = [first, Math.min(end, count)];
    while (from < to && isCopy(from)) from++;
    while (from < to && isCopy(to - 1)) to--;
    for (let i = first; i < Math.min(end, count); i++) if ((i < from || i >= to) && !isSpace(code[i])) copies.add(i);
  }
  return copies;
}

/** Whether glyph `i` begins so soon after glyph `before`, or to its left, that it may be struck over an earlier one. */
const stepsShort = ({ x, advance }: Glyphs, i: number, before: number): boolean => x[i] - x[before] < advance[i] / 2;

function hasOverprint(drawing: Drawing): boolean {
  const { glyphs, styles } = drawing;
  for (const { from, to, leastStep } of drawing.runs()) {
    // In a run that keeps moving right, only the first glyphs can lie over others.
    const movesOn = leastStep / styles[glyphs.style[from]].size >= OVERPRINT_OFFSET;
    const end = movesOn ? Math.min(to, from + OVERPRINT_REACH) : to;
    for (let i = Math.max(from, 1); i < end; i++)
      if (stepsShort(glyphs, i, i - 1) && glyphs.advance[i] !== SAME_GLYPH && originalOf(drawing, i, i) >= 0)
        return true;
  }
  return false;
}

/** Glyphs that are struck twice to look bold would cut their word at every letter. The first copy becomes bold. */
export function dropOverprints(drawing: Drawing): void {
  const { glyphs, count } = drawing;
  const { advance } = glyphs;
  const tileCopies = findTileCopies(drawing);
  if (tileCopies.size === 0 && !hasOverprint(drawing)) return;
  const thickened: number[] = [];
  let kept = 0;
  let isCopy = false;
  for (let i = 0; i < count; i++) {
    if (tileCopies.size > 0 && tileCopies.has(i)) continue;
    if (advance[i] !== SAME_GLYPH) {
      const original = kept > 0 && stepsShort(glyphs, i, kept - 1) ? originalOf(drawing, i, kept) : -1;
      isCopy = original >= 0;
      if (isCopy && offsetBetween(drawing, i, original) >= BOLD_OFFSET) {
        thickened.push(original);
        for (let k = original + 1; k < kept && advance[k] === SAME_GLYPH; k++) thickened.push(k);
      }
    }
    if (isCopy) continue;
    if (kept < i) glyphs.move(i, kept);
    kept++;
  }
  drawing.count = kept;
  drawing.forgetRuns();
  // One character that overlaps itself, as a dot or an Arabic tatweel does, only draws a longer line.
  if (thickened.some((i) => glyphs.code[i] !== glyphs.code[thickened[0]])) addTrait(drawing, thickened, Trait.stroked);
}
