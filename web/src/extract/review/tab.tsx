import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { ItemCell } from '../../../../src/model/corrections.js';
import { countOf } from '../../../../src/model/numbers.js';
import type { CorrectionChange } from '../../../../src/server/workbench/protocol.js';
import { useKept } from '../../lib/kept.js';
import { useText } from '../../text/index.js';
import { Search, Segments, Select } from '../../ui/choice.js';
import { Empty } from '../../ui/notice.js';
import { type Column, idOfKey, type Row, type Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { cellOf, confirmationOf } from './cell.js';
import { Detail } from './detail.js';
import { columnsFor, type Filter, nextFlagged, type Place, rowsFor, STATUSES, statusesByRow } from './filter.js';
import { Grid } from './grid.js';
import { CheckButtons, TeachBar } from './teach-bar.js';
import { useTypedRows } from './typed-rows.js';

const MOST_TYPES_LISTED = 100;
const NO_FILTER: Filter = { status: 'all', type: '', search: '' };

/** The chosen cell, by the ids of its row and column, which stay the same when the table changes. */
interface Asked {
  row?: string;
  column?: string;
  item?: ItemCell;
}

interface Shown {
  rows: Row[];
  columns: Column[];
  counts: Map<Filter['status'], number>;
  firstColumn: number;
}

interface FilterBarProps {
  table: Table;
  filter: Filter;
  counts: Map<Filter['status'], number>;
  onFilter(filter: Filter): void;
}

function FilterBar({ table, filter, counts, onFilter }: FilterBarProps): VNode {
  const t = useText();
  const statuses = Array.from(counts, ([status, count]) => [status, `${t.review.filters[status]} ${count}`] as const);
  const kinds = [...table.kinds].filter(([name]) => name).sort(([, a], [, b]) => b.reports - a.reports);
  const types = kinds.slice(0, MOST_TYPES_LISTED).map(([name, { reports }]) => [name, `${name} (${reports})`] as const);
  return (
    <div class="pane-bar">
      <Segments
        label={t.review.show}
        value={filter.status}
        choices={statuses}
        onChoose={(status) => onFilter({ ...filter, status })}
      />
      <Select
        label={t.review.type}
        value={filter.type}
        choices={[['', t.review.allTypes], ...types]}
        onChoose={(type) => onFilter({ ...filter, type })}
      />
      <Search value={filter.search} onSearch={(search) => onFilter({ ...filter, search })} />
    </div>
  );
}

/** The rows and columns that the filter leaves, and the cell to begin at. */
function filtered(table: Table, filter: Filter, kept: ReadonlySet<string>): Shown {
  const { status } = filter;
  const statuses = statusesByRow(table);
  const all = rowsFor(table, filter);
  const found = new Set(all);
  const has = (row: Row, wanted: Filter['status']): boolean =>
    wanted === 'all' || statuses.get(row)?.has(wanted) === true;
  const rows = table.rows.filter((row) => kept.has(row.id) || (found.has(row) && has(row, status)));
  const columns = columnsFor(table, filter.type);
  const counts = new Map((['all', ...STATUSES] as const).map((each) => [each, countOf(all, (row) => has(row, each))]));
  const first =
    status === 'all'
      ? columns.findIndex(({ id }) => rows[0]?.fields.has(id))
      : nextFlagged(table, rows.slice(0, 1), columns, { row: 0, column: -1 }, status).column;
  return { rows, columns, counts, firstColumn: Math.max(first, 0) };
}

function Legend(): VNode {
  const t = useText().review;
  return (
    <div class="pane-bar legend">
      {STATUSES.map((status) => (
        <span key={status} class="row">
          <span class={`swatch ${status}`} />
          {t.statuses[status]}
        </span>
      ))}
      <span class="pushed">{t.keys}</span>
    </div>
  );
}

export function ReviewTab({ pile, table }: { pile: Pile; table: Table }): VNode {
  const t = useText();
  const grid = useRef<HTMLTableElement>(null);
  const editor = useRef<HTMLTextAreaElement>(null);
  const [filter, setFilter] = useKept(`filter-${pile.id}`, NO_FILTER);
  const [asked, setAsked] = useKept<Asked>(`cell-${pile.id}`, {});
  const typedRows = useTypedRows(pile);
  /** A row stays until the filter changes, though a correction has mended it, so that the next keystroke lands right. */
  const kept = useMemo(() => new Set<string>(), [filter]);
  const { rows, columns, counts, firstColumn } = useMemo(() => filtered(table, filter, kept), [table, filter]);
  const [y, x] = [rows.findIndex(({ id }) => id === asked.row), columns.findIndex(({ id }) => id === asked.column)];
  const place = { row: Math.max(y, 0), column: x < 0 ? firstColumn : x };
  const [row, column] = [rows.at(place.row), columns.at(place.column)];
  const move = (to: Place): void => setAsked({ row: rows[to.row].id, column: columns[to.column].id });
  const onFilter = (next: Filter): void => {
    setFilter(next);
    setAsked({});
  };
  const go = (to: Row | undefined, key: string | undefined): void => {
    setFilter(NO_FILTER);
    setAsked({ row: (to ?? row)?.id, column: key === undefined ? column?.id : idOfKey(key) });
    grid.current?.focus({ preventScroll: true });
  };
  const change = (made: CorrectionChange): void => {
    if (row) kept.add(row.id);
    if (x < 0 || y < 0) setAsked({ ...asked, row: row?.id, column: column?.id });
    if (made.make.length + made.withdraw.length > 0) pile.outbox.add(made);
  };
  const edit = (): void => {
    editor.current?.focus();
    editor.current?.select();
  };
  const dropRows = ({ dataTransfer }: DragEvent): unknown =>
    dataTransfer?.files[0] && typedRows.load(dataTransfer.files[0]);
  return (
    <>
      <section class="pane grid-pane" aria-label={t.review.grid} onDrop={dropRows}>
        <TeachBar pile={pile} table={table} onRows={typedRows.load} onGo={go} />
        {typedRows.notice}
        {table.columns.every(({ key }) => key === null) && <p class="notice invitation">{t.teach.invitation}</p>}
        <FilterBar table={table} filter={filter} counts={counts} onFilter={onFilter} />
        {row && column ? (
          <Grid
            {...{ table, rows, columns, place }}
            teaching={pile.teaching}
            element={grid}
            onMove={move}
            onEdit={edit}
            onNext={() => move(nextFlagged(table, rows, columns, place, filter.status))}
            onConfirm={() => change(confirmationOf([cellOf(table, row, column)]))}
          />
        ) : (
          <Empty>{table.rows.length && columns.length ? t.review.noMatch : t.review.nothing}</Empty>
        )}
        <Legend />
      </section>
      {row && (
        <Detail
          {...{ pile, table, row, column, editor }}
          item={asked.item}
          onItem={(item) => setAsked({ row: row.id, column: column?.id, item })}
          onChange={change}
          onLeave={() => grid.current?.focus({ preventScroll: true })}
        >
          <CheckButtons pile={pile} table={table} row={row} onGo={go} onChange={change} />
        </Detail>
      )}
    </>
  );
}
