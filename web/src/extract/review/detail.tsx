import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isCorrected } from '../../../../src/model/corrections.js';
import type { ReportPiece } from '../../../../src/model/records.js';
import type { SourceView } from '../../../../src/server/workbench/protocol.js';
import { Pictures } from '../../document/pictures.js';
import { needsPassword, sendJson } from '../../lib/api.js';
import { useLoad } from '../../lib/use-load.js';
import { useText } from '../../text/index.js';
import { Busy, Empty, Problem, Warnings } from '../../ui/notice.js';
import { SecretForm } from '../../ui/secret-form.js';
import { type CellProps, type Draft, Editor, fieldIn } from './editor.js';
import { FlowSource, PageSource, type Spot } from './source.js';

/** An arrow key held down passes many files. */
const SETTLE_MS = 150;
const MOST_UNUSED_LISTED = 300;

function Unused({ pieces, onPick }: { pieces: ReportPiece[]; onPick(piece: ReportPiece): void }): VNode {
  const t = useText().review;
  return (
    <details class="unused-list" open>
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

/** The chosen cell: its value to correct, where it stood, and what else the report says. */
export function Detail(props: CellProps): VNode {
  const text = useText();
  const t = text.review;
  const { pile, row, column, editor } = props;
  const { name, stamp } = row.file;
  const cell = `${row.id} ${column.id}`;
  const [typed, setTyped] = useState<{ cell: string; draft?: Draft }>({ cell });
  const [isZoomed, setZoomed] = useState(false);
  const draft = typed.cell === cell ? typed.draft : undefined;
  const onDraft = (next?: Draft): void => setTyped({ cell, draft: next });
  const source = useLoad(
    async () => ({
      name,
      view: await sendJson<SourceView>('POST', `${pile.path}/source`, { ...pile.reading, file: name }),
    }),
    [name, stamp, pile.state, pile.reading],
    SETTLE_MS,
  );
  const view = source.value?.name === name ? source.value.view : undefined;
  const pictures = useMemo(() => new Pictures(pile.id, name, pile.reading.passwords), [name, stamp, pile.reading]);
  const unused = view?.unused[row.record.report - 1] ?? [];
  const field = fieldIn(row, column);
  const found = field && { source: field.source, text: (isCorrected(field) && field.original) || field.value };
  const lit = draft?.source ? { source: draft.source, text: draft.text } : found;
  const spot: Spot = { lit, near: lit?.source ?? (row.record.fields[0] ?? unused[0])?.source };
  const pick = (piece: ReportPiece): void => {
    onDraft(piece);
    editor.current?.focus();
  };
  return (
    <aside class="pane detail" aria-label={t.source}>
      <Editor {...props} draft={draft} onDraft={onDraft} />
      <Warnings warnings={row.record.warnings} />
      {!view && (
        <Empty>
          {source.error ? <Problem fault={source.error} onRetry={source.reload} /> : <Busy label={t.opening} />}
          {needsPassword(source.error) && (
            <SecretForm label={text.password} action={text.open} onSubmit={pile.addPassword} />
          )}
        </Empty>
      )}
      {view?.hasPictures && (
        <PageSource
          key={name}
          view={view}
          spot={spot}
          unused={unused}
          pictures={pictures}
          isZoomed={isZoomed}
          onZoom={() => setZoomed(!isZoomed)}
        />
      )}
      {view && !view.hasPictures && <FlowSource key={name} view={view} spot={spot} />}
      {view && <Unused pieces={unused} onPick={pick} />}
    </aside>
  );
}
