import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { countOf } from '../../../../src/model/numbers.js';
import { useText } from '../../text/index.js';
import { Segments, Select } from '../../ui/choice.js';
import { Empty } from '../../ui/notice.js';
import type { Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { Detail } from './detail.js';
import { columnsFor, type Filter, nextFlagged, type Place, rowsFor, STATUSES, statusesByRow } from './filter.js';
import { Grid } from './grid.js';

const MOST_TYPES_LISTED = 100;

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
      <input
        class="pushed"
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        value={filter.search}
        onInput={({ currentTarget }) => onFilter({ ...filter, search: currentTarget.value })}
      />
    </div>
  );
}

export function ReviewTab({ pile, table }: { pile: Pile; table: Table }): VNode {
  const t = useText().review;
  const grid = useRef<HTMLTableElement>(null);
  const editor = useRef<HTMLTextAreaElement>(null);
  const [filter, setFilter] = useState<Filter>({ status: 'all', type: '', search: '' });
  const [asked, setAsked] = useState<Place | undefined>(undefined);
  /** A row stays until the filter changes, though a correction has mended it, so that the next keystroke lands right. */
  const kept = useMemo(() => new Set<string>(), [filter]);
  const statuses = useMemo(() => statusesByRow(table), [table]);
  const { rows, columns, counts, start } = useMemo(() => {
    const { status } = filter;
    const found = new Set(rowsFor(table, filter));
    const all = [...found];
    const rows = table.rows.filter(
      (row) => kept.has(row.id) || (found.has(row) && (status === 'all' || statuses.get(row)?.has(status))),
    );
    const columns = columnsFor(table, filter.type);
    const counts = new Map<Filter['status'], number>([['all', all.length]]);
    for (const each of STATUSES)
      counts.set(
        each,
        countOf(all, (row) => statuses.get(row)?.has(each) ?? false),
      );
    const first =
      status === 'all'
        ? columns.findIndex(({ id }) => rows[0]?.fields.has(id))
        : nextFlagged(table, rows.slice(0, 1), columns, { row: 0, column: -1 }, status).column;
    return { rows, columns, counts, start: { row: 0, column: Math.max(first, 0) } };
  }, [table, filter]);
  const place = asked && asked.row < rows.length && asked.column < columns.length ? asked : start;
  const [row, column] = [rows.at(place.row), columns.at(place.column)];
  const onFilter = (next: Filter): void => {
    setFilter(next);
    setAsked(undefined);
  };
  const leaveEditor = (): void => {
    if (row) kept.add(row.id);
    setAsked(place);
    grid.current?.focus({ preventScroll: true });
  };
  const edit = (): void => {
    editor.current?.focus();
    editor.current?.select();
  };
  const next = (): void => setAsked(nextFlagged(table, rows, columns, place, filter.status));
  return (
    <>
      <section class="pane grid-pane" aria-label={t.grid}>
        <FilterBar table={table} filter={filter} counts={counts} onFilter={onFilter} />
        {row && column ? (
          <Grid
            table={table}
            rows={rows}
            columns={columns}
            place={place}
            element={grid}
            onMove={setAsked}
            onEdit={edit}
            onNext={next}
          />
        ) : (
          <Empty>{table.rows.length && columns.length ? t.noMatch : t.nothing}</Empty>
        )}
        <div class="pane-bar legend">
          {STATUSES.map((status) => (
            <span key={status} class="row">
              <span class={`swatch ${status}`} />
              {t.statuses[status]}
            </span>
          ))}
          <span class="pushed">{t.keys}</span>
        </div>
      </section>
      {row && column && <Detail pile={pile} row={row} column={column} editor={editor} onLeave={leaveEditor} />}
    </>
  );
}
