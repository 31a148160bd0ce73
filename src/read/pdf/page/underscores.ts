// TeX's text fonts have no underscore, so it draws a small rule, and size_t would be read as two words.

import { heightOf, widthOf } from '../../../model/geometry.js';
import { printedGlyphs } from '../../../model/math.js';
import type { PageContent, Rule } from '../../../model/page.js';
import { baselineOf, type Words } from '../../../model/words.js';

// In font sizes.
const LEAST_WIDTH = 0.25;
const MOST_WIDTH = 0.5;
const MOST_GAP = 0.15;
const MOST_RISE = 0.05;
// In points.
const WIDEST_RULE = 12;
const THICKEST_RULE = 0.8;
/** More small rules than this are the dashes of a drawing. */
const MOST_RULES = 400;

function follows(rule: Rule, words: Words, i: number): boolean {
  if (rule.x0 < words.x1[i] || rule.y1 > words.y1[i] || rule.y1 < words.y0[i]) return false;
  const size = words.size[i];
  const gap = (rule.x0 - words.x1[i]) / size;
  if (gap > MOST_GAP || Math.abs(rule.y1 - baselineOf(words, i)) > MOST_RISE * size) return false;
  // A tall sign of a formula hangs from its origin, which may be level with a fraction's bar.
  if ((printedGlyphs(words.glyphs?.[i]).at(-1)?.ink?.y1 ?? 0) > rule.y1 + MOST_WIDTH * size) return false;
  const isClear = i + 1 === words.count || words.x0[i + 1] > rule.x1 - MOST_RISE * size || words.x1[i + 1] < rule.x0;
  return isClear && words.turn[i] === 0 && widthOf(rule) > LEAST_WIDTH * size && widthOf(rule) < MOST_WIDTH * size;
}

/** Makes each such rule the last character of the word before it. */
export function readUnderscores(content: PageContent): void {
  const { words, rules } = content;
  const small = rules.filter((rule) => widthOf(rule) < WIDEST_RULE && heightOf(rule) < THICKEST_RULE);
  if (small.length === 0 || small.length > MOST_RULES) return;
  let leastSize = Number.POSITIVE_INFINITY;
  for (let i = 0; i < words.count; i++) leastSize = Math.min(leastSize, words.size[i]);
  const read = new Set<Rule>();
  for (const rule of small) {
    // Too narrow for any word, as are the dots at the corners of Word's table cells.
    if (widthOf(rule) <= LEAST_WIDTH * leastSize) continue;
    let i = 0;
    while (i < words.count && !follows(rule, words, i)) i++;
    if (i === words.count) continue;
    words.text[i] += '_';
    words.x1[i] = rule.x1;
    read.add(rule);
  }
  if (read.size > 0) content.rules = rules.filter((rule) => !read.has(rule));
}
