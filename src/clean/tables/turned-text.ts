// Slanted and turned titles and labels, as horizontal stand-ins that take their place in rows and columns.

import { type Box, middleX, middleY } from '../../model/geometry.js';
import { shareOf } from '../../model/numbers.js';
import type { DrawnPage, Line } from '../../model/page.js';
import { ASCENT, DESCENT, SLANTED, type Words } from '../../model/words.js';
import { isValue } from '../../text/cell-values.js';
import { changedLine, makeLine } from '../lines.js';
import type { Stroke } from './strokes.js';

const FEWEST_TITLES = 3;
// In font sizes.
/** How well the feet of a header's titles agree. */
const SAME_FOOT = 0.7;
/** How far a rising word's foot may stand below the top of the word before it in its line. */
const SLANTED_OVERLAP = 1.2;
/** How far above or below a turned label the rules of its table may lie. */
const RULE_REACH = 12;
const MOST_TURNED_LINES = 300;

/** Cuts a slanted line where a word does not rise on from the one before: titles side by side are chained as one. */
function risingParts(page: DrawnPage, line: Line): Line[] {
  const words: Words = page.content.words;
  const parts: number[][] = [];
  for (const [k, i] of line.words.entries()) {
    const risesOn = k > 0 && words.y1[i] < words.y0[line.words[k - 1]] + SLANTED_OVERLAP * line.size;
    if (risesOn) parts[parts.length - 1].push(i);
    else parts.push([i]);
  }
  return parts.map((part) => makeLine(page, part));
}

/** The stand-in for a turned title: one character wide, with its baseline at the title's foot. */
const asTitle = (line: Line): Line =>
  changedLine(line, {
    x1: line.x0 + line.size,
    baseline: line.y1 - DESCENT * line.size,
  });

/** The stand-in for a turned label: one line high, at the label's middle. */
function asLabel(line: Line): Line {
  const y0 = middleY(line) - line.size / 2;
  return changedLine(line, { y0, y1: y0 + line.size, baseline: y0 + ASCENT * line.size });
}

const isBetweenRules = (line: Line, rules: readonly Stroke[]): boolean => {
  const reach = RULE_REACH * line.size;
  const across = rules.filter(({ from, to }) => from < middleX(line) && to > middleX(line) + reach);
  return (
    across.some(({ at }) => at < line.y0 + line.size && at > line.y0 - reach) &&
    across.some(({ at }) => at > line.y1 - line.size && at < line.y1 + reach)
  );
};

/** Stand-ins for the turned lines that may be in a table: titles on one foot, and labels between horizontal rules. */
export function standInsFor(page: DrawnPage, lines: readonly Line[], rules: readonly Stroke[]): Line[] {
  const turned = lines.flatMap((line) =>
    line.turn === SLANTED ? risingParts(page, line) : line.turn % 2 ? [line] : [],
  );
  if (turned.length > MOST_TURNED_LINES) return [];
  return turned.flatMap((line) => {
    const beside = turned.filter((other: Box) => Math.abs(other.y1 - line.y1) < SAME_FOOT * line.size);
    if (beside.length >= FEWEST_TITLES)
      return shareOf(beside, ({ text }) => isValue(text)) < 0.5 ? [asTitle(line)] : [];
    return line.turn !== SLANTED && isBetweenRules(line, rules) ? [asLabel(line)] : [];
  });
}
