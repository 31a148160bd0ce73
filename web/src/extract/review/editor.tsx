import type { RefObject, VNode } from 'preact';
import { type Correction, isCorrected, isSameField } from '../../../../src/model/corrections.js';
import type { Field, ReportPiece } from '../../../../src/model/records.js';
import { placeOf } from '../../document/places.js';
import { useText } from '../../text/index.js';
import { type Column, type Row, valueIn } from '../table.js';
import type { Pile } from '../use-pile.js';

export interface CellProps {
  pile: Pile;
  row: Row;
  column: Column;
  editor: RefObject<HTMLTextAreaElement | null>;
  onLeave(): void;
}

/** What has been typed or picked, and not yet saved. */
export type Draft = Pick<ReportPiece, 'text'> & Partial<ReportPiece>;

export const fieldIn = (row: Row, { id }: Column): Field | undefined =>
  row.fields.get(id)?.find(({ value }) => value) ?? row.fields.get(id)?.[0];

function correctionOf(row: Row, column: Column, { text, source }: Draft): Correction {
  const field = fieldIn(row, column);
  const { name: file, stamp, records } = row.file;
  const earlier = field && isCorrected(field) ? field : undefined;
  return {
    ...{ file, stamp, report: row.record.report, reports: records.length },
    ...{ key: column.key, label: field?.label ?? column.label },
    ...{ was: earlier?.original ?? valueIn(row, column), value: text.trim(), source: source ?? earlier?.source },
  };
}

function Facts({ field }: { field: Field }): VNode {
  const t = useText();
  const { label, parsed, unit = '', comparator = '', confidence, source } = field;
  const facts = [
    label && t.review.labelled(label),
    placeOf(source, t),
    parsed !== undefined && t.review.readAs(`${comparator}${parsed} ${unit}`.trim()),
    isCorrected(field) ? t.review.was(field.original) : t.review.confidence(Math.round(confidence * 100)),
  ];
  return <small>{facts.filter(Boolean).join(' · ')}</small>;
}

export function Editor({
  pile,
  row,
  column,
  editor,
  onLeave,
  draft,
  onDraft,
}: CellProps & { draft?: Draft; onDraft(draft?: Draft): void }): VNode {
  const t = useText().review;
  const field = fieldIn(row, column);
  const value = valueIn(row, column);
  const stored = row.file.corrections.find(
    (each) =>
      Math.min(each.report, row.file.records.length) === row.record.report && isSameField(each, field ?? column),
  );
  const isApplied = field && isCorrected(field);
  const finish = (change?: () => void): void => {
    change?.();
    onDraft(undefined);
    onLeave();
  };
  const store = (next: Draft): void => pile.correct(correctionOf(row, column, next));
  const isChanged = draft !== undefined && draft.text.trim() !== value;
  const save = (): void => finish(() => isChanged && store(draft));
  const onKeyDown = (event: KeyboardEvent): void => {
    // An input method takes Enter and Escape for itself.
    if (event.isComposing || event.shiftKey || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    event.key === 'Enter' ? save() : finish();
  };
  return (
    <div class="editor">
      <div class="row">
        <label for="value">{column.name}</label>
        <span class="muted name pushed" title={row.file.name}>
          {row.file.name}
        </span>
      </div>
      <div class="row">
        <textarea
          id="value"
          ref={editor}
          rows={1}
          placeholder={t.noValue}
          value={draft?.text ?? value}
          onInput={({ currentTarget }) => onDraft({ ...draft, text: currentTarget.value })}
          onKeyDown={onKeyDown}
        />
        <button type="button" class="primary" disabled={!isChanged} onClick={save}>
          {t.save}
        </button>
        {stored && (
          <button type="button" onClick={() => finish(() => pile.correct(stored, true))}>
            {isApplied ? t.revert : t.discard}
          </button>
        )}
        {stored && !isApplied && (
          <button type="button" onClick={() => finish(() => store({ text: stored.value }))}>
            {t.applyAgain}
          </button>
        )}
      </div>
      {field ? <Facts field={field} /> : <small>{t.notFound}</small>}
    </div>
  );
}
