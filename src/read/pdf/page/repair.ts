// Mends a drawing from what its glyphs show, where the file says nothing or says it wrong.

import { isUnspaced } from '../../../model/text.js';
import { ASCENT, DESCENT } from '../../../model/words.js';
import { isMonospaceName } from '../../../text/code.js';
import { Kind } from './characters.js';
import { type Drawing, restyled, Trait } from './drawing.js';
import { type Face, isCjkFace } from './face.js';
import { mendFounderFont } from './founder-fonts.js';
import { mendFullWidthLatin } from './full-width-latin.js';
import { dropOverprints } from './overprints.js';
import { settleSoftHyphens } from './soft-hyphens.js';
import { readAsAscii, readLeaders } from './unmapped-codes.js';
import { readUnnamedBullets } from './unnamed-bullets.js';
import { measureUsage, type Usage } from './usage.js';

// Distances are in font sizes.
const USUAL_ADVANCE = 0.5;
const LEAST_ADVANCE = 0.15;
const MOST_ADVANCE = 2;
/** From one character of a vertical line to the next. */
const LEAST_VERTICAL_STEP = 0.4;
const MOST_VERTICAL_STEP = 1.35;
const MOST_VERTICAL_OFFSET = 0.3;
/** A shorter stack may be a word wrapped in a narrow cell, unless the page is mostly stacks. */
const LEAST_STACK = 8;
/** Of a face whose words are parted by space characters: their number, and their share of its glyphs. */
const LEAST_SPACES = 5;
const LEAST_SPACE_SHARE = 0.1;

/** How the styles of a face must change. */
interface StyleMend {
  usage: Usage;
  traits: number;
  /** In font sizes, if that is no likely one: a Type 3 font, which has no name, may be drawn in any unit. */
  oddAdvance: number | undefined;
}

function mendOf(usage: Usage): StyleMend {
  const isEven = usage.hasEvenWidths() && !isCjkFace(usage.face);
  const isUneven = usage.face.monospace && !isEven && !isMonospaceName(usage.face.name) && usage.hasUnevenWidths();
  const hasSpaces = usage.spaces >= LEAST_SPACES && usage.spaces >= LEAST_SPACE_SHARE * usage.glyphs;
  const advance = usage.face.name === '' ? usage.meanAdvance() : USUAL_ADVANCE;
  const isOdd = Number.isFinite(advance) && (advance < LEAST_ADVANCE || advance > MOST_ADVANCE);
  return {
    usage,
    traits: (isEven ? Trait.evenWidths : 0) | (isUneven ? Trait.unevenWidths : 0) | (hasSpaces ? Trait.typedSpaces : 0),
    oddAdvance: isOdd ? advance : undefined,
  };
}

function mendStyles({ styles }: Drawing, mends: readonly StyleMend[]): void {
  const byFace = new Map<Face, StyleMend>();
  for (const mend of mends) if (mend.traits || mend.oddAdvance !== undefined) byFace.set(mend.usage.face, mend);
  if (byFace.size === 0) return;
  for (const style of styles) {
    const mend = byFace.get(style.face);
    if (!mend) continue;
    style.traits |= style.traits & Trait.invisible ? mend.traits & ~Trait.evenWidths : mend.traits;
    if (mend.oddAdvance !== undefined) style.size = Math.round((style.size * mend.oddAdvance) / USUAL_ADVANCE);
  }
}

/** Whether upright glyph `i` stands right under the one before it. */
function isStacked({ glyphs: { x, y, advance, style }, styles }: Drawing, i: number): boolean {
  const { size, dx } = styles[style[i]];
  const step = (y[i] - y[i - 1]) / size;
  const offset = Math.abs(x[i] + advance[i] / 2 - x[i - 1] - advance[i - 1] / 2) / size;
  return dx > 0.99 && step > LEAST_VERTICAL_STEP && step < MOST_VERTICAL_STEP && offset < MOST_VERTICAL_OFFSET;
}

/** The first glyph from `from` on that stands under the one before it, or else the count. */
function nextStacked(drawing: Drawing, from: number): number {
  const { glyphs, count } = drawing;
  const { y } = glyphs;
  for (let i = from; i < count; i++) if (y[i] > y[i - 1] && isStacked(drawing, i)) return i;
  return count;
}

/** The runs of CJK characters that are set one below another, as [first, end). */
function findStacks(drawing: Drawing): [number, number][] {
  const { glyphs, count } = drawing;
  const stacks: [number, number][] = [];
  for (let end = nextStacked(drawing, 1); end < count; end = nextStacked(drawing, end + 1)) {
    const first = end - 1;
    while (end < count && isStacked(drawing, end)) end++;
    if (glyphs.code.subarray(first, end).filter(isUnspaced).length * 2 > end - first) stacks.push([first, end]);
  }
  return stacks;
}

/** Makes each stack a line that runs down the page. Many programs set them glyph by glyph in a horizontal font. */
function turnStacks(drawing: Drawing): void {
  const { glyphs, styles } = drawing;
  const { x, y, advance, style } = glyphs;
  const stacks = findStacks(drawing);
  const isVerticalPage = stacks.reduce((sum, [first, end]) => sum + end - first, 0) > drawing.count / 2;
  for (const [first, end] of stacks) {
    if (!isVerticalPage && end - first < LEAST_STACK) continue;
    const middle = x[first] + advance[first] / 2;
    for (let i = first, last = -1; i < end; i++) {
      const { size, traits } = styles[style[i]];
      if (style[i] !== last) styles.push(restyled(styles[style[i]], traits | Trait.vertical, 0, 1));
      last = style[i];
      style[i] = styles.length - 1;
      advance[i] = i + 1 < end ? y[i + 1] - y[i] : size;
      x[i] = middle - ((ASCENT - DESCENT) / 2) * size;
      y[i] -= ASCENT * size;
    }
  }
}

const kindsIn = (usages: readonly Usage[]): number => usages.reduce((kinds, usage) => kinds | usage.kinds, 0);

export function repair(drawing: Drawing): void {
  dropOverprints(drawing);
  let usages = measureUsage(drawing);
  if (kindsIn(usages) & Kind.softHyphen) {
    settleSoftHyphens(drawing);
    usages = measureUsage(drawing);
  }
  const hasUnmapped = readAsAscii(drawing, usages);
  if (hasUnmapped) usages = measureUsage(drawing);
  const kinds = kindsIn(usages);
  // Judged from the glyphs as they were drawn, before the next steps change their sizes and advances.
  const mends = usages.map(mendOf);
  for (const usage of usages) if (usage.kinds & Kind.high && mendFounderFont(drawing, usage)) drawing.forgetRuns();
  mendFullWidthLatin(drawing);
  mendStyles(drawing, mends);
  if (hasUnmapped) readLeaders(drawing);
  if (hasUnmapped || kinds & Kind.private) readUnnamedBullets(drawing);
  if (kinds & Kind.high) turnStacks(drawing);
}
