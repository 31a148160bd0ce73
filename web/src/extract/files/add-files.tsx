import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DropResult, SameName } from '../../../../src/server/workbench/protocol.js';
import { sendJson } from '../../lib/api.js';
import { accept, type Picked, pileOf, upload } from '../../lib/uploads.js';
import { useText } from '../../text/index.js';
import { DropZone } from '../../ui/drop-zone.js';
import type { Pile } from '../use-pile.js';

function Question({ names, onAnswer }: { names: string[]; onAnswer(answer?: SameName): void }): VNode {
  const t = useText().extract;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="card" aria-label={t.sameNames(names.length)} onClose={() => onAnswer()}>
      <h2 class="question">{t.sameNames(names.length)}</h2>
      <pre>{names.join('\n')}</pre>
      <div class="row">
        <button type="button" class="primary" onClick={() => onAnswer('keep-both')}>
          {t.keepBoth}
        </button>
        <button type="button" onClick={() => onAnswer('replace')}>
          {t.replace}
        </button>
        <button type="button" class="quiet pushed" onClick={() => onAnswer()}>
          {t.cancel}
        </button>
      </div>
    </dialog>
  );
}

export function AddFiles({ pile, extensions }: { pile: Pile; extensions: readonly string[] }): VNode {
  const t = useText().extract;
  const [last, setLast] = useState<{ drop: string; result: DropResult } | undefined>(undefined);
  const finish = async (drop: string, sameName?: SameName): Promise<void> => {
    const result = await accept(drop, sameName);
    setLast({ drop, result });
    if ('added' in result) pile.run.reload();
  };
  const add = (picked: Promise<Picked[]> | Picked[]): void => {
    setLast(undefined);
    pile.actions.run(async (control) => finish(await upload(pile.id, pileOf(await picked, extensions), control)));
  };
  const answer = (drop: string, sameName?: SameName): void => {
    setLast(undefined);
    pile.actions.run(() => (sameName ? finish(drop, sameName) : sendJson('DELETE', drop)));
  };
  return (
    <>
      <DropZone kind="extract" title={t.addFiles} hint={t.addHint} onPick={add} />
      {last &&
        ('added' in last.result ? (
          <p class="notice" role="status">
            {t.dropped(last.result)}
          </p>
        ) : (
          <Question names={last.result.sameNames} onAnswer={(sameName) => answer(last.drop, sameName)} />
        ))}
    </>
  );
}
