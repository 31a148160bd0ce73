import type { Verdict } from '../../model/decision.js';
import type { Strategy } from '../../model/profile.js';
import type { Piece } from '../layout/piece.js';

/** A label with the pieces of its value. */
export interface Pair {
  label: Piece;
  /** None if the form leaves it empty. */
  value: Piece[];
  strategies: Strategy[];
  verdict: Verdict;
}

/** A finished pair. */
export interface Match extends Pair {
  text: string;
  /** The label or heading of the fields that it stands among. */
  group?: Piece;
  /** On a page: on how many sides text that got no role touches it, and so may belong to it. */
  looseEnds?: number;
}
