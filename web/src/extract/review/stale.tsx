import type { VNode } from 'preact';
import { landmarksOf } from '../../../../src/model/corrections.js';
import type { CorrectionChange, PlacedCorrection } from '../../../../src/server/workbench/protocol.js';
import { useText } from '../../text/index.js';
import { cellIdOf, type Row, type Table, valueIn } from '../table.js';
import { itemCellOf } from './cell.js';

interface StaleProps {
  table: Table;
  row: Row;
  onChange(change: CorrectionChange): void;
}

/** The correction made anew for this report of the file as it now is. Nothing if its item is gone. */
function renewed(placed: PlacedCorrection, table: Table, row: Row): CorrectionChange | undefined {
  const { correction, target } = placed;
  const { file, record } = row;
  if (correction.item) {
    const cell = target.isReportFound && target.item ? itemCellOf(table, row, target.item) : undefined;
    return cell && { withdraw: [correction], make: cell.changeTo({ text: correction.value }).make };
  }
  const place = { stamp: file.stamp, report: record.report, reports: file.records.length, source: undefined };
  const was = valueIn(row, { id: cellIdOf(placed) });
  return {
    withdraw: [correction],
    make: [{ ...correction, ...place, landmarks: landmarksOf(record, file.records), was }],
  };
}

/** The corrections that are not applied: those of this report, and those of its file whose report was not found. */
export function StaleCorrections({ table, row, onChange }: StaleProps): VNode | null {
  const t = useText().review;
  const stale = row.file.corrections.filter(
    ({ target }) => target.obstacle && (!target.isReportFound || target.report === row.record.report),
  );
  if (stale.length === 0) return null;
  return (
    <ul class="notice warning stale" aria-label={t.stale}>
      {stale.map((placed, i) => {
        const { correction, target } = placed;
        const change = renewed(placed, table, row);
        return (
          <li key={i} class="row">
            <span class="cause">
              {t.notApplied(target.key ?? correction.label ?? '', correction.value)}{' '}
              {target.obstacle && t.obstacles[target.obstacle]} {!target.isReportFound && t.chooseReport}
            </span>
            {change && (
              <button type="button" onClick={() => onChange(change)}>
                {target.isReportFound ? t.applyAgain : t.applyHere}
              </button>
            )}
            <button type="button" onClick={() => onChange({ withdraw: [correction], make: [] })}>
              {t.discard}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
