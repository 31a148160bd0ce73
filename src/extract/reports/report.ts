import type { Verdict } from '../../model/decision.js';
import type { Piece, Row } from '../layout/piece.js';
import type { Title } from './titles.js';

export interface Report {
  rows: Row[];
  title?: Title;
  /** Pieces that are neither labels nor values: titles and end marks. */
  reserved: Map<Piece, 'title' | 'end'>;
  /** Why it begins where it does. */
  start: Verdict;
}
