// Blanks to fill in that are drawn as a rule on the baseline, as underlined spaces are.

import { type Box, grown, heightOf, middleY, overlapX, overlapY, widthOf } from '../../../model/geometry.js';
import { printedGlyphs } from '../../../model/math.js';
import type { PageContent } from '../../../model/page.js';
import { DESCENT, isVisible, type Words } from '../../../model/words.js';
import { type DrawnWord, type PageGrids, type PlacedWord, staysIn } from './drawn-words.js';

const BLANK = '____';
// In points.
const SHORTEST_RULE = 12;
const THICKEST_RULE = 1.6;
/** A rule that ends this near to another is joined to it. */
const JOINT = 1.5;
/** How far around a rule its neighbours are searched for. */
const SEARCH_REACH = 16;
// In font sizes.
const SHORTEST_BLANK = 1.4;
const MOST_GAP = 0.9;
const MOST_OVERLAP = 0.25;
/** A rule that runs this far under a word underlines it. */
const LEAST_UNDERLINED = 1;
const MOST_RISE = 0.08;
const MOST_DROP = 0.36;
/** Text this near above a rule is written on it. */
const WRITING_HEIGHT = 0.75;
/** A longer rule needs text on both sides, or a colon before it: it may be the ornament of a heading. */
const LONGEST_LONE_BLANK = 12;
/** More rules than this are a drawing or a large table. */
const MAX_RULES = 2000;
/** Rules times words. Past this the grids are quicker. */
const MAX_QUICK_TESTS = 200_000;

/** The word whose baseline the rule continues, on its left and on its right. */
function neighboursOf(rule: Box, near: PlacedWord[]): { before?: PlacedWord; after?: PlacedWord } {
  const inLine = near.filter((word) => {
    const drop = (middleY(rule) - word.baseline) / word.size;
    return drop > -MOST_RISE && drop < MOST_DROP && -overlapX(word, rule) < MOST_GAP * word.size;
  });
  inLine.sort((a, b) => a.x0 - b.x0);
  return { before: inLine.findLast((word) => word.x0 < rule.x0), after: inLine.find((word) => word.x1 > rule.x1) };
}

function blankOf(rule: Box, grids: PageGrids): DrawnWord | undefined {
  // A border meets other rules, and a line of a diagram other paths. A panel lies all around a blank.
  const reach = grown(rule, JOINT);
  if (grids.rules.touching(reach).length > 1) return undefined;
  if (grids.shapes.touching(reach).some((shape) => !staysIn(grown(rule, 2 * JOINT), shape))) return undefined;
  const near = grids.words.touching({
    x0: rule.x0 - SEARCH_REACH,
    x1: rule.x1 + SEARCH_REACH,
    y0: rule.y0 - SEARCH_REACH,
    y1: rule.y1,
  });
  const { before, after } = neighboursOf(rule, near);
  const beside = before ?? after;
  if (!beside || !/[\p{L}\p{N}:：,，.。、)）=＝$¥￥]/u.test(beside.text)) return undefined;
  const { size } = beside;
  const length = widthOf(rule) / size;
  const isWrittenOn = near.some(
    (word) => overlapX(word, rule) > MOST_OVERLAP * size && word.baseline > rule.y0 - WRITING_HEIGHT * size,
  );
  if (length < SHORTEST_BLANK || isWrittenOn) return undefined;
  const isAskedFor = before !== undefined && (after !== undefined || /[:：]$/.test(before.text));
  if (!isAskedFor && length > LONGEST_LONE_BLANK) return undefined;
  return { text: BLANK, x0: Math.max(rule.x0, before?.x1 ?? 0), x1: Math.min(rule.x1, after?.x0 ?? rule.x1), beside };
}

/** A quick test that spares most pages the building of their grids: a word stands beside the rule, and none on it. */
function mayBeBlank(rule: Box, words: Words): boolean {
  const { count, x0, x1, y1, size } = words;
  const y = middleY(rule);
  let hasNeighbour = false;
  for (let i = 0; i < count; i++) {
    const drop = y - y1[i] + DESCENT * size[i];
    if (drop < -MOST_RISE * size[i] || drop > MOST_DROP * size[i]) continue;
    const gap = Math.max(rule.x0 - x1[i], x0[i] - rule.x1);
    if (gap < MOST_GAP * size[i] && gap > -MOST_OVERLAP * size[i]) hasNeighbour = true;
    const overlap = Math.min(rule.x1, x1[i]) - Math.max(rule.x0, x0[i]);
    if (overlap > LEAST_UNDERLINED * size[i] && words.turn[i] === 0 && isVisible(words, i)) return false;
  }
  return hasNeighbour;
}

const meets = (a: Box, b: Box): boolean => overlapX(a, b) >= -JOINT && overlapY(a, b) >= -JOINT;

/** Gives the page's blanks as words. Their rules stay, since they show where a form's values belong. */
export function readBlanks({ rules, words }: PageContent, grids: PageGrids): DrawnWord[] {
  if (rules.length > MAX_RULES) return [];
  const isBorder = (rule: Box, k: number): boolean =>
    (k > 0 && meets(rules[k - 1], rule)) || (k + 1 < rules.length && meets(rules[k + 1], rule));
  const thin = rules.filter(
    (rule, k) => widthOf(rule) >= SHORTEST_RULE && heightOf(rule) <= THICKEST_RULE && !isBorder(rule, k),
  );
  const candidates =
    thin.length * words.count > MAX_QUICK_TESTS ? thin : thin.filter((rule) => mayBeBlank(rule, words));
  // A tall sign of a formula hangs from its origin, which may be level with a fraction's bar.
  const hangs = ({ index, baseline, size }: PlacedWord): boolean =>
    printedGlyphs(words.glyphs?.[index]).some(({ ink }) => ink !== undefined && ink.y1 > baseline + size);
  return candidates.flatMap((rule) => blankOf(rule, grids) ?? []).filter(({ beside }) => !hangs(beside));
}
