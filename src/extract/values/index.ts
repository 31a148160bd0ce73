import { STRATEGIES, type Strategy } from '../../model/profile.js';
import { ORGANISATION, PLACEHOLDER } from '../../text/form-words.js';
import { tickedOptions } from '../../text/tick-boxes.js';
import type { Labels } from '../labels/index.js';
import { isAlone, type Piece, type Row, textOfPieces } from '../layout/piece.js';
import { Extender } from './extend.js';
import { withMarks } from './marks.js';
import type { Match, Pair } from './pair.js';
import { pairUp } from './pairs.js';

export interface MatchOptions {
  /** By default, all. */
  strategies?: readonly Strategy[];
  /** Called each time that a piece is weighed as a value. */
  visit?: () => void;
}

/** A stroke that says "nothing here", or the frame of a blank. */
const NOTHING = /^(?:[-—–/\\_\s()（）]+|年\s*月\s*日?)$/;

function valueText(pair: Pair, allowed: ReadonlySet<Strategy>): string {
  const written = textOfPieces(pair.value);
  if (NOTHING.test(written) || PLACEHOLDER.test(written)) return '';
  const ticked = allowed.has('choice') ? tickedOptions(written) : undefined;
  if (ticked !== undefined && !pair.strategies.includes('choice')) pair.strategies.push('choice');
  return ticked ?? written.replace(/[ \t]*[_＿]{2,}[ \t]*/g, ' ');
}

/** Gives fields the label to their left that has no value but them, or else the heading above. A group's label is no field. */
function withGroups(matches: Match[], rows: readonly Row[], labels: Labels): Match[] {
  const byLabel = new Map(matches.map((match) => [match.label, match]));
  const values = new Set(matches.flatMap((match) => match.value));
  const groups = new Set<Piece>();
  let heading: Piece | undefined;
  let tall: Piece | undefined;
  for (const [at, { pieces }] of rows.entries()) {
    const [first, second] = pieces;
    const isIdle = labels.has(first) && !values.has(first) && !byLabel.get(first)?.value.length;
    const isSection = first.align === undefined && !ORGANISATION.test(first.text);
    if (!labels.has(first) && isAlone(first)) heading = undefined;
    if (isIdle && isAlone(first) && !first.delimited && (first.bold || first.heading))
      heading = isSection ? first : undefined;
    if (first.row.gap > 0 && heading !== first && heading?.row !== rows[at - 1]) heading = undefined;
    const holdsFields =
      byLabel.has(second) &&
      first.boxed &&
      second.x0 === first.x1 &&
      (first.y1 > second.y1 || (second.delimited && !first.delimited));
    if (isIdle && holdsFields) tall = first;
    else if (tall && (tall.row.panel !== first.row.panel || first.y0 >= tall.y1)) tall = undefined;
    if (tall) groups.add(tall);
    for (const piece of pieces) {
      const match = byLabel.get(piece);
      if (match) match.group = tall ?? heading;
    }
  }
  return matches.filter((match) => !groups.has(match.label));
}

/** The labels of a report with their values, in reading order. */
export function matchValues(rows: readonly Row[], labels: Labels, options: MatchOptions = {}): Match[] {
  const { strategies = STRATEGIES, visit = () => {} } = options;
  const allowed = new Set(strategies);
  const pairs = pairUp(rows, labels, allowed, visit);
  const extender = new Extender(pairs, labels, allowed, visit);
  for (const pair of pairs) extender.along(pair);
  for (const pair of pairs) extender.down(pair);
  const matches = withGroups(
    pairs.map((pair) => ({ ...pair, text: valueText(pair, allowed) })),
    rows,
    labels,
  );
  return allowed.has('choice') ? withMarks(matches, labels) : matches;
}
