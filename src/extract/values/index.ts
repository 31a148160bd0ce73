import { countOf } from '../../model/numbers.js';
import { STRATEGIES, type Strategy } from '../../model/profile.js';
import { PLACEHOLDER } from '../../text/form-words.js';
import { tickedOptions } from '../../text/tick-boxes.js';
import type { Labels } from '../labels/index.js';
import { isFreeTextOnPage, type Piece, type Row, textOfPieces } from '../layout/piece.js';
import { Extender } from './extend.js';
import { withGroups } from './groups.js';
import { withMarks } from './marks.js';
import type { Match, Pair } from './pair.js';
import { pairUp } from './pairs.js';

export interface MatchOptions {
  /** By default, all. */
  strategies?: readonly Strategy[];
  /** Called each time that a piece is weighed as a value. */
  visit?: () => void;
}

/** Bare punctuation, such as a stroke that says "nothing here", or the frame of a date's blanks. */
const NOTHING = /^(?:[\p{P}\s|=]+|年\s*月\s*日?)$/u;
/** What a form prints between two blanks, of which the second was left empty. */
const SEPARATOR = /^[-–—/|,]$/;

/** In font sizes. */
const TOUCHING = { across: 6, down: 0.8 };

function valueText(pair: Pair, allowed: ReadonlySet<Strategy>): string {
  const written = textOfPieces(pair.value.slice(0, pair.value.findLastIndex(({ text }) => !SEPARATOR.test(text)) + 1));
  if (NOTHING.test(written) || PLACEHOLDER.test(written)) return '';
  const ticked = allowed.has('choice') ? tickedOptions(written) : undefined;
  if (ticked !== undefined && !pair.strategies.includes('choice')) pair.strategies.push('choice');
  return ticked ?? written.replace(/[ \t]*[_＿]{2,}[ \t]*/g, ' ');
}

/** Counts the pieces with no role that stand right after or under a value, or right before or over its label. */
function looseEndsOf({ label, value }: Pair, isLoose: (piece: Piece) => boolean, isKnown: boolean): number {
  const last = value.at(-1);
  if (!last || !isFreeTextOnPage(label)) return 0;
  const { below } = value.find((piece) => piece.row === last.row) ?? last;
  const { left, above } = label;
  const touching = [
    last.right && last.right.x0 - last.x1 < TOUCHING.across && last.right,
    below && below.y0 - last.y1 < TOUCHING.down && below,
    !isKnown && left && label.x0 - left.x1 < TOUCHING.across && left,
    !isKnown && above && label.y0 - above.y1 < TOUCHING.down && above,
  ];
  return countOf(touching, (piece) => Boolean(piece && isLoose(piece)));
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
  const used = new Set(matches.flatMap(({ label, value, group }) => [label, group, ...value]));
  const isLoose = (piece: Piece): boolean => labels.has(piece) && !used.has(piece) && !piece.bold;
  for (const match of matches) match.looseEnds = looseEndsOf(match, isLoose, labels.get(match.label)?.known === true);
  const all = allowed.has('choice') ? withMarks(matches, labels) : matches;
  return all.filter(({ label }) => !labels.get(label)?.ignored);
}
