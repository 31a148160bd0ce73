import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CorrectionChange } from '../../../../src/server/workbench/protocol.js';
import { placeOf } from '../../document/places.js';
import { useText } from '../../text/index.js';
import { Icon } from '../../ui/icon.js';
import { type Cell, confirmationOf, type Taken } from './cell.js';

interface EditorProps {
  cell: Cell;
  /** What was picked in the source, and not yet saved. */
  picked?: Taken;
  element: RefObject<HTMLTextAreaElement | null>;
  onPick(picked?: Taken): void;
  onChange(change: CorrectionChange): void;
  onLeave(): void;
}

function Facts({ cell: { fields, applied, isTaught, places } }: { cell: Cell }): VNode {
  const t = useText();
  const [field, correction] = [fields.at(0), applied.at(-1)?.correction];
  if (places.length === 0) return <small>{t.review.notFound}</small>;
  const { label, parsed, unit = '', comparator = '', confidence } = field ?? {};
  const isConfirmed = correction && (isTaught || correction.was === correction.value);
  const facts = [
    label && t.review.labelled(label),
    placeOf(places[0].source, t),
    parsed !== undefined && t.review.readAs(`${comparator}${parsed} ${unit}`.trim()),
    correction && (isConfirmed ? t.review.checked : t.review.was(correction.was)),
    !correction && confidence !== undefined && t.review.confidence(Math.round(confidence * 100)),
  ];
  return <small>{facts.filter(Boolean).join(' · ')}</small>;
}

/** Give it the cell's id as its `key`. What is typed is saved on leaving it in any way but by Escape. */
export function Editor({ cell, picked, element, onPick, onChange, onLeave }: EditorProps): VNode {
  const text = useText();
  const t = text.review;
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const shown = typed ?? picked?.text ?? cell.value;
  const isChanged = shown.trim() !== cell.value;
  const unsaved = useRef<(() => void) | undefined>(undefined);
  const finish = (change?: CorrectionChange): void => {
    unsaved.current = undefined;
    if (change) onChange(change);
    setTyped(undefined);
    onPick(undefined);
  };
  const finishWith = (change?: CorrectionChange): void => {
    finish(change);
    onLeave();
  };
  const asShown = (value = shown): CorrectionChange | undefined =>
    value.trim() === cell.value ? undefined : cell.changeTo({ text: value, source: picked?.source });
  const type = (value: string): void => {
    setTyped(value);
    unsaved.current = () => finish(asShown(value));
  };
  useLayoutEffect(() => {
    const save = (): void => unsaved.current?.();
    addEventListener('pagehide', save);
    return () => {
      removeEventListener('pagehide', save);
      save();
    };
  }, []);
  const onBlur = ({ relatedTarget }: FocusEvent): void => {
    const isInside = relatedTarget instanceof Element && relatedTarget.closest('.editor');
    if (!isInside && document.hasFocus()) unsaved.current?.();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // An input method takes Enter and Escape for itself.
    if (event.isComposing || event.shiftKey || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    finishWith(event.key === 'Enter' ? asShown() : undefined);
  };
  const confirmation = confirmationOf([cell]);
  return (
    <div class="editor">
      <div class="row">
        <label for="value" class="name" title={cell.name}>
          {cell.name}
        </label>
        <textarea
          id="value"
          ref={element}
          rows={1}
          placeholder={t.noValue}
          value={shown}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={onKeyDown}
          onBlur={onBlur}
        />
        {isChanged || confirmation.make.length === 0 ? (
          <button type="button" class="primary" disabled={!isChanged} onClick={() => finishWith(asShown())}>
            {t.save}
          </button>
        ) : (
          <button type="button" onClick={() => finishWith(confirmation)}>
            <Icon name="check" />
            {t.confirm}
          </button>
        )}
        {cell.isTaught && cell.value && (
          <button type="button" onClick={() => finishWith(asShown(''))}>
            {t.noValue}
          </button>
        )}
        {cell.applied.length > 0 && (
          <button
            type="button"
            onClick={() => finishWith({ withdraw: cell.applied.map((each) => each.correction), make: [] })}
          >
            {t.revert}
          </button>
        )}
      </div>
      {cell.places.length > 1 && (
        <div class="chips">
          {cell.places.map((place, i) => (
            <button key={i} type="button" class="chip" title={t.useAsValue} onClick={() => onPick(place)}>
              {place.text} · {placeOf(place.source, text)}
            </button>
          ))}
        </div>
      )}
      <Facts cell={cell} />
      {(cell.isTaught || cell.places.length === 0) && <small class="hint">{text.teach.point(cell.name)}</small>}
    </div>
  );
}
