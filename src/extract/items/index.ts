// Item tables: a header over rows of like things. They are found first, so that their cells do not become pairs.

import { PERIOD } from '../../text/form-words.js';
import { type GridRoles, readGrids } from '../labels/grids.js';
import { CLEAR_WORDING } from '../labels/wording.js';
import { isEmphasised, type Piece } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from '../reports/report.js';
import { runSteps, type Steps } from '../steps.js';
import { ITEM_TABLE, isListOfPairs } from './decision.js';
import { type FoundTable, headsOf, type TableDraft } from './draft.js';
import { headerAt, periodsIn } from './header.js';
import { addRows } from './rows.js';

export type { FoundTable };

/** Each try reads all the rows below, so after this many refusals a list of more than so many rows is passed over. */
const GIVE_UP = { refusals: 20, rows: 50 };

/** Wider rows are not examined for periods, as that is done for each of their cells. */
const MOST_PERIODS = 200;

/** A long table is judged by this many of its rows. */
const JUDGED_ROWS = 500;

/** `findItemTables`, in steps. */
export function* itemTableSteps(report: Report, vocabulary: Vocabulary): Steps<FoundTable[]> {
  const tables: FoundTable[] = [];
  // Years and months are worded as values, but a run of them heads columns.
  const wording = (piece: Piece): number =>
    PERIOD.test(piece.text) && piece.row.pieces.length <= MOST_PERIODS && periodsIn(piece.row.pieces).length > 0
      ? CLEAR_WORDING
      : vocabulary.wording(piece.text);
  let gridRoles: GridRoles | undefined;
  const roles = (): GridRoles => {
    gridRoles ??= readGrids(report.rows, vocabulary);
    return gridRoles;
  };
  let refusals = 0;
  for (let at = 0; at < report.rows.length; at++) {
    const header = headerAt(report, at, wording);
    if (!header) continue;
    const { columns, pieces } = header;
    const draft: TableDraft = {
      columns,
      pieces,
      rows: [],
      fillers: 0,
      end: at + header.rows.length,
      wording,
      vocabulary,
      roles,
    };
    yield* addRows(draft, report, header.rows);
    if (draft.rows.length + draft.fillers === 0) continue;
    const verdict = ITEM_TABLE.weigh({ ...draft, rows: draft.rows.slice(0, JUDGED_ROWS) });
    const isTable = verdict.total >= ITEM_TABLE.threshold;
    if (isTable) tables.push({ columns, rows: draft.rows, pieces, verdict });
    // Headings such as Item and Details, over a list of pairs, are no labels themselves.
    else if (isListOfPairs(draft) && headsOf(draft).every(isEmphasised))
      tables.push({ columns, rows: [], pieces: headsOf(draft), verdict });
    refusals = isTable ? 0 : refusals + 1;
    if (isTable || (refusals > GIVE_UP.refusals && draft.rows.length > GIVE_UP.rows)) at = draft.end - 1;
  }
  return tables;
}

export const findItemTables = (report: Report, vocabulary: Vocabulary): FoundTable[] =>
  runSteps(itemTableSteps(report, vocabulary));
