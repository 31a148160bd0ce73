import type { JsonCell, JsonRow } from '../json/form.js';

/** A browser takes minutes to lay out a whole sheet. */
export const MOST_ROWS_SHOWN = 1000;

/** Each row's cells as an HTML table needs them: null stands for an empty slot that no span covers. */
export function slotsOf(rows: readonly JsonRow[]): (JsonCell | null)[][] {
  const coveredUntil: number[] = [];
  let y = 0;
  return rows.map(({ cells, layer }) => {
    const slots: (JsonCell | null)[] = [];
    let x = 0;
    for (const cell of cells) {
      const { column, columnSpan = 1, rowSpan = 1 } = cell;
      for (; x < column; x++) if (!(coveredUntil[x] > y)) slots.push(null);
      for (; x < column + columnSpan; x++) if (!layer) coveredUntil[x] = y + rowSpan;
      slots.push(cell);
    }
    if (!layer) y++;
    return slots;
  });
}
