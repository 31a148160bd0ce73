import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type ItemCell, isCorrected } from '../../../../src/model/corrections.js';
import type { ReportPiece } from '../../../../src/model/records.js';
import type { CorrectionChange, SourceView } from '../../../../src/server/workbench/protocol.js';
import { Pictures } from '../../document/pictures.js';
import { needsPassword, sendJson } from '../../lib/api.js';
import { useKept } from '../../lib/kept.js';
import { useLoad } from '../../lib/use-load.js';
import { useText } from '../../text/index.js';
import { Busy, Empty, Problem, Warnings } from '../../ui/notice.js';
import { SecretForm } from '../../ui/secret-form.js';
import type { Column, Row, Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { type Cell, cellOf, itemCellOf, type Taken } from './cell.js';
import { Editor } from './editor.js';
import { FlowSource } from './flow-source.js';
import { Items } from './items.js';
import { PageSource } from './page-source.js';
import { partsOf, type Spot } from './pointing.js';
import { StaleCorrections } from './stale.js';

/** An arrow key held down passes many files. */
const SETTLE_MS = 150;
const MOST_UNUSED_LISTED = 300;

interface DetailProps {
  pile: Pile;
  table: Table;
  row: Row;
  /** None while the pile has no columns. */
  column?: Column;
  /** It is edited in place of the column's cell. */
  item?: ItemCell;
  editor: RefObject<HTMLTextAreaElement | null>;
  onChange(change: CorrectionChange): void;
  onItem(item: ItemCell): void;
  onLeave(): void;
  /** Beside the file's name. */
  children: ComponentChildren;
}

function Unused({ pieces, onPick }: { pieces: ReportPiece[]; onPick(piece: ReportPiece): void }): VNode {
  const t = useText().review;
  const [isOpen, setOpen] = useKept('unused-open', false);
  return (
    <details class="drawer unused-list" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {t.unused} <span class="count">{pieces.length}</span>
      </summary>
      <div class="chips">
        {pieces.slice(0, MOST_UNUSED_LISTED).map((piece, i) => (
          <button key={i} type="button" class="chip" title={t.useAsValue} onClick={() => onPick(piece)}>
            {piece.text}
          </button>
        ))}
      </div>
    </details>
  );
}

/** A value that was typed over is lit as it stands in the file. */
function spotsOf({ places, fields, applied }: Cell): Spot[] {
  const isTypedOver = applied.at(-1)?.correction.source === undefined;
  return places.map(({ text, source }, i) => {
    const field = fields.at(i);
    return { source, text: (isTypedOver && field && isCorrected(field) && field.original) || text };
  });
}

/** The chosen cell: its value to correct, where it stood, and what else the report says. */
export function Detail({
  pile,
  table,
  row,
  column,
  item,
  editor,
  onChange,
  onItem,
  onLeave,
  children,
}: DetailProps): VNode {
  const t = useText();
  const { id, name, stamp } = row.file;
  const gridCell = column && cellOf(table, row, column);
  const cell = (item && itemCellOf(table, row, item)) ?? gridCell;
  const [last, setLast] = useState<{ at?: string; picked?: Taken }>({});
  const picked = last.at === cell?.id ? last.picked : undefined;
  const setPicked = (next?: Taken): void => setLast({ at: cell?.id, picked: next });
  const source = useLoad(
    async () => ({
      id,
      view: await sendJson<SourceView>('POST', `${pile.path}/source`, { ...pile.reading, file: id }),
    }),
    [id, stamp, pile.state, pile.reading],
    SETTLE_MS,
  );
  const view = source.value?.id === id ? source.value.view : undefined;
  const pictures = useMemo(() => new Pictures(pile.id, id, pile.reading.passwords), [id, stamp, pile.reading]);
  const pieces = view?.pieces[row.record.report - 1] ?? [];
  const unused = pieces.filter(({ role }) => role === 'unused');
  const spots = picked?.source ? [{ text: picked.text, source: picked.source }] : cell ? spotsOf(cell) : [];
  const lit = spots.flatMap((spot) => partsOf(spot, pieces));
  const offer = (spot: Taken): void => {
    setPicked(spot);
    editor.current?.focus({ preventScroll: true });
  };
  const teach = (spot: Spot): void => {
    if (cell) onChange(cell.changeTo(spot));
    onLeave();
  };
  const shown = view && { view, lit, near: (lit[0] ?? pieces[0])?.source, onPick: cell?.isTaught ? teach : offer };
  return (
    <aside class="pane detail" aria-label={t.review.source}>
      <div class="pane-bar report-bar">
        <span class="name" title={name}>
          {name}
          {row.file.records.length > 1 && <span class="muted"> #{row.record.report}</span>}
        </span>
        {children}
      </div>
      {cell && (
        <Editor
          key={cell.id}
          cell={cell}
          picked={picked}
          element={editor}
          onPick={setPicked}
          onChange={onChange}
          onLeave={onLeave}
        />
      )}
      <StaleCorrections table={table} row={row} onChange={onChange} />
      <Warnings warnings={row.record.warnings.filter(({ code }) => code !== 'stale-correction')} />
      {!shown && (
        <Empty>
          {source.error ? <Problem fault={source.error} onRetry={source.reload} /> : <Busy label={t.review.opening} />}
          {needsPassword(source.error) && <SecretForm label={t.password} action={t.open} onSubmit={pile.addPassword} />}
        </Empty>
      )}
      {shown?.view.hasPictures && (
        <PageSource key={id} {...shown} unused={cell?.isTaught ? [] : unused} pictures={pictures} />
      )}
      {shown && !shown.view.hasPictures && <FlowSource key={id} {...shown} />}
      <Items row={row} chosen={item} onChoose={onItem} />
      {shown && <Unused pieces={unused} onPick={offer} />}
    </aside>
  );
}
