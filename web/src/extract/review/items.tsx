import type { VNode } from 'preact';
import type { ItemCell } from '../../../../src/model/corrections.js';
import { useKept } from '../../lib/kept.js';
import { useText } from '../../text/index.js';
import { itemId, type Row } from '../table.js';

const MOST_ROWS_LISTED = 500;

interface ItemsProps {
  row: Row;
  chosen?: ItemCell;
  onChoose(item: ItemCell): void;
}

/** A report's item tables. A click on a cell puts it in the editor. */
export function Items({ row: { record, corrections }, chosen, onChoose }: ItemsProps): VNode | null {
  const t = useText();
  const [isOpen, setOpen] = useKept('items-open', false);
  if (record.tables.length === 0) return null;
  const cellOf = (text: string, item: ItemCell): VNode => (
    <td key={item.column} class={corrections.has(itemId(item)) ? 'corrected' : undefined}>
      <button
        type="button"
        aria-pressed={chosen !== undefined && itemId(chosen) === itemId(item)}
        onClick={() => onChoose(item)}
      >
        {text}
      </button>
    </td>
  );
  return (
    <details class="drawer items" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {t.review.items} <span class="count">{record.tables.length}</span>
      </summary>
      <div class="content">
        {isOpen &&
          record.tables.map(({ columns, rows }, table) => (
            <table key={table}>
              {rows.length > MOST_ROWS_LISTED && <caption>{t.rowsCut(MOST_ROWS_LISTED)}</caption>}
              <thead>
                <tr>
                  {columns.map(({ key, label }, x) => (
                    <th key={x}>{key ?? label}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.slice(0, MOST_ROWS_LISTED).map((cells, y) => (
                  <tr key={y}>
                    {cells.map((text, x) => cellOf(text, { table: table + 1, row: y + 1, column: x + 1 }))}
                  </tr>
                ))}
              </tbody>
            </table>
          ))}
      </div>
    </details>
  );
}
