// Makes fields of marks that are not among a label's options: a ticked box alone, and an X typed
// beside a printed option.
import { hasTickBoxes, tickedBoxes } from '../../text/tick-boxes.js';
import type { Labels } from '../labels/index.js';
import type { Piece } from '../layout/piece.js';
import type { Match } from './pair.js';

const LONGEST_OPTION = 30;
/** Scores of a mark beside one option, and of one between two, where its option is a guess. */
const SURE = { total: 4, evidence: { markBesideOption: 4 } };
const UNSURE = { total: 2.6, evidence: { markBetweenOptions: 2.6 } };
const TYPED_MARK = /^((?:(?:[A-Z][A-Za-z]+|yes|no)\*? ){0,2})([xX])((?: (?:[A-Z][A-Za-z]+|yes|no)\*?){0,4})$/;

function markOf(piece: Piece, option: string, mark: string, verdict: Match['verdict'], group?: Piece): Match {
  return { label: { ...piece, text: option }, value: [piece], text: mark, strategies: ['choice'], verdict, group };
}

/** The field for an X typed beside an option: the option before it or, if the X comes first, the one after. */
function typedMarkIn(piece: Piece, group?: Piece): Match | undefined {
  const [, before = '', mark, after = ''] = TYPED_MARK.exec(piece.text) ?? [];
  const option = before.trim() || after.trim().split(' ')[0];
  return option ? markOf(piece, option, mark, before && after ? UNSURE : SURE, group) : undefined;
}

/**
 * Makes each such option a field whose value is its mark. The question that a typed X answers becomes its group; if the
 * profile knows that question, the option is its value instead.
 */
export function withMarks(matches: Match[], labels: Labels): Match[] {
  const starts = new Map(matches.map((match) => [match.label, match]));
  const used = new Set(matches.flatMap((match) => match.value));
  return [...labels].flatMap(([piece, { known }]): Match[] => {
    const match = starts.get(piece);
    if (match) {
      const isOnPage = piece.row.panel.kind === 'page' && match.text !== '';
      const typed = isOnPage ? typedMarkIn({ ...match.value[0], text: match.text }, piece) : undefined;
      if (!typed) return [match];
      const answer = { ...typed, value: match.value };
      return [known ? { ...match, text: typed.label.text, strategies: ['choice'] } : answer];
    }
    if (used.has(piece)) return [];
    const typed = piece.row.panel.kind === 'page' ? typedMarkIn(piece) : undefined;
    const ticked = tickedBoxes(piece.text).filter(
      ({ option }) =>
        option && option.length <= LONGEST_OPTION && !/[()（）]/.test(option) && !hasTickBoxes(piece.above?.text ?? ''),
    );
    return typed ? [typed] : ticked.map(({ option, box }) => markOf(piece, option, box, SURE));
  });
}
