// Warns of tables that may be misread.

import { countOf } from '../../model/numbers.js';
import type { DrawnPage } from '../../model/page.js';
import { firstPlace } from '../../model/sources.js';
import type { Warn } from '../../model/warnings.js';
import { draftCellsOf } from './block.js';
import { isFilled } from './draft.js';
import { countFaults } from './faults.js';

/** A table is doubtful from this many faults, if they are also this share of its filled cells. */
const FEWEST_FAULTS = 3;
const FAULT_SHARE = 0.08;

/** Warns of each table on the page whose best reading still has many faults. */
export function warnOfFaultyTables(page: DrawnPage, warn: Warn): void {
  for (const table of page.content.tables) {
    if (table.layer !== 'body' || table.measured?.isSound) continue;
    const cells = draftCellsOf(table).filter(isFilled);
    const faults = countFaults(page, cells, countOf(table.rows, (row) => row.header === true) || 1);
    if (faults >= Math.max(FEWEST_FAULTS, FAULT_SHARE * cells.length)) warn('table-fits-badly', firstPlace(table));
  }
}
