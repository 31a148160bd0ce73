import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Teaching } from '../../../../src/server/workbench/protocol.js';
import { useText } from '../../text/index.js';
import { Icon } from '../../ui/icon.js';
import { baseNameOf, type Column, kindOf, type Row, statusOf, type Table, valueIn } from '../table.js';
import type { Place } from './filter.js';

/** In pixels. Every row is as high as the next, so that only those in view need exist. */
const SIZE = { row: 34, head: 250, column: 168 };
/** Drawn beyond each edge of the view. */
const SPARE = { rows: 6, columns: 2 };

interface GridProps {
  table: Table;
  rows: Row[];
  columns: Column[];
  place: Place;
  teaching?: Teaching;
  element: RefObject<HTMLTableElement | null>;
  onMove(place: Place): void;
  onEdit(): void;
  onNext(): void;
  onConfirm(): void;
}

type Range = [start: number, end: number];

function GridRow({
  table,
  rows,
  columns,
  place,
  y,
  across,
  onMove,
  onEdit,
}: GridProps & { y: number; across: Range }): VNode {
  const t = useText();
  const row = rows[y];
  const { file, report, warnings } = row.record;
  return (
    <tr aria-rowindex={y + 2} class={y === place.row ? 'current' : undefined} style={{ height: `${SIZE.row}px` }}>
      <th scope="row" title={[file, kindOf(row)].join('\n')}>
        <div>
          <span class="name">{table.sharedNames.has(baseNameOf(row.file)) ? file : baseNameOf(row.file)}</span>
          {row.file.records.length > 1 && <span class="muted">#{report}</span>}
          {warnings.length > 0 && <Icon name="warning" />}
          <span class="badge pushed">{kindOf(row)}</span>
        </div>
      </th>
      {across[0] > 0 && <td colspan={across[0]} />}
      {columns.slice(...across).map((column, i) => {
        const x = across[0] + i;
        const status = statusOf(table, row, column);
        const isChosen = y === place.row && x === place.column;
        return (
          // biome-ignore lint/a11y: the grid takes the keyboard for its cells.
          <td
            key={column.id}
            id={isChosen ? `cell-${y}-${x}` : undefined}
            class={status}
            aria-selected={isChosen}
            title={status && t.review.statuses[status]}
            onClick={() => onMove({ row: y, column: x })}
            onDblClick={onEdit}
          >
            {valueIn(row, column)}
          </td>
        );
      })}
    </tr>
  );
}

function Heading({ column, teaching }: { column: Column; teaching?: Teaching }): VNode {
  const t = useText().teach;
  const { examples = 0, expected = null } = teaching?.columns.find(({ key }) => key === column.key) ?? {};
  const percent = examples > 0 && expected !== null ? Math.round(100 * expected) : undefined;
  return (
    <th scope="col" title={column.name}>
      <div>
        <span class="name">{column.name}</span>
        {column.isTaught && (
          <span class="badge taught pushed" title={t.accuracy(examples, percent)}>
            {percent === undefined ? t.examples(examples) : `≈${percent}%`}
          </span>
        )}
      </div>
    </th>
  );
}

function placeAfter({ key, ctrlKey, metaKey }: KeyboardEvent, { row, column }: Place, page: number): Place | undefined {
  const isFar = ctrlKey || metaKey;
  const places: Record<string, Place> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    PageUp: { row: row - page, column },
    PageDown: { row: row + page, column },
    Home: isFar ? { row: 0, column } : { row, column: 0 },
    End: isFar ? { row: Infinity, column } : { row, column: Infinity },
  };
  return places[key];
}

const within = (value: number, least: number, most: number): number => Math.max(Math.min(value, most), least);

function rangeOf(from: number, inView: number, spare: number, total: number): Range {
  const start = within(from - spare, 0, total - Math.ceil(inView));
  return [start, Math.min(start + Math.ceil(inView) + 2 * spare, total)];
}

export function Grid(props: GridProps): VNode {
  const t = useText().review;
  const { rows, columns, place, element, teaching, onMove, onEdit, onNext, onConfirm } = props;
  const [top, setTop] = useState(0);
  const [left, setLeft] = useState(0);
  const [first, end] = rangeOf(top, Math.max(screen.height, innerHeight) / SIZE.row, SPARE.rows, rows.length);
  const across = rangeOf(left, Math.max(screen.width, innerWidth) / SIZE.column, SPARE.columns, columns.length);
  const scroller = (): HTMLElement => element.current?.parentElement as HTMLElement;
  const follow = (): void => {
    setTop(Math.floor(scroller().scrollTop / SIZE.row));
    setLeft(Math.floor(scroller().scrollLeft / SIZE.column));
  };

  useLayoutEffect(() => {
    const box = scroller();
    const [y, x] = [place.row * SIZE.row, place.column * SIZE.column];
    box.scrollTop = within(box.scrollTop, y + 2 * SIZE.row - box.clientHeight, y);
    const wholeColumns = Math.max(1, Math.floor((box.clientWidth - SIZE.head) / SIZE.column));
    box.scrollLeft = within(box.scrollLeft, x - (wholeColumns - 1) * SIZE.column, x);
    follow();
  }, [place.row, place.column]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = placeAfter(event, place, Math.floor(scroller().clientHeight / SIZE.row) - 1);
    if (next) onMove({ row: within(next.row, 0, rows.length - 1), column: within(next.column, 0, columns.length - 1) });
    else if (event.key === 'Enter' || event.key === 'F2') onEdit();
    else if (event.ctrlKey || event.metaKey) return;
    else if (event.code === 'KeyN') onNext();
    else if (event.code === 'KeyC') onConfirm();
    else return;
    event.preventDefault();
  };
  const gap = (skipped: number): VNode => <tr style={{ height: `${skipped * SIZE.row}px` }} />;
  return (
    <div class="scroller grid" onScroll={follow}>
      <table
        ref={element}
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: it is how ARIA makes cells navigable.
        role="grid"
        tabIndex={0}
        aria-label={t.grid}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={`cell-${place.row}-${place.column}`}
        style={{ width: `${SIZE.head + columns.length * SIZE.column}px` }}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr aria-rowindex={1} style={{ height: `${SIZE.row}px` }}>
            <th scope="col" style={{ width: `${SIZE.head}px` }}>
              {t.report}
            </th>
            {columns.map((column) => (
              <Heading key={column.id} column={column} teaching={teaching} />
            ))}
          </tr>
        </thead>
        <tbody>
          {gap(first)}
          {rows.slice(first, end).map((row, i) => (
            <GridRow key={row.id} {...props} y={first + i} across={across} />
          ))}
          {gap(rows.length - end)}
        </tbody>
      </table>
    </div>
  );
}
