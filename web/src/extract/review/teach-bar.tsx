// Naming columns, and going through the reports that would teach the most.
import type { TargetedSubmitEvent, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CorrectionChange } from '../../../../src/server/workbench/protocol.js';
import { useText } from '../../text/index.js';
import { Check } from '../../ui/choice.js';
import { FileButton } from '../../ui/file-button.js';
import { Icon } from '../../ui/icon.js';
import { setTaught } from '../profile/edits.js';
import type { Row, Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { cellOf, confirmationOf } from './cell.js';
import { nextToCheck } from './filter.js';

interface TeachProps {
  pile: Pile;
  table: Table;
  /** Chooses the cell of a key in a row. Without one of them, the chosen one stays. */
  onGo(row: Row | undefined, key: string | undefined): void;
}

export function TeachBar({ pile, table, onRows, onGo }: TeachProps & { onRows(file: File): void }): VNode {
  const t = useText().teach;
  const add = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const name = `${new FormData(event.currentTarget).get('name')}`.trim();
    event.currentTarget.reset();
    if (!name) return;
    pile.edit((next) => setTaught(next, name, true));
    onGo(undefined, name);
  };
  const isSplit = pile.state?.profile.split !== false;
  const setSplit = (split: boolean): void => pile.edit(({ profile }) => Object.assign(profile, { split }));
  return (
    <div class="pane-bar teach-bar">
      <form class="row" onSubmit={add}>
        <input type="text" name="name" aria-label={t.name} placeholder={t.name} autocomplete="off" />
        <button type="submit" class={table.columns.some(({ key }) => key !== null) ? undefined : 'primary'}>
          <Icon name="plus" />
          {t.add}
        </button>
      </form>
      <FileButton takes="file" onPick={([{ file }]) => onRows(file)}>
        {t.loadRows}
      </FileButton>
      <span class="pushed" />
      {(!isSplit || table.rows.some(({ record }) => record.report > 1)) && (
        <Check label={t.unsplit} isOn={!isSplit} onToggle={(isOn) => setSplit(!isOn)} />
      )}
    </div>
  );
}

/** Confirms the chosen report's taught values, and goes to the next report to check. */
export function CheckButtons({
  pile,
  table,
  row,
  onGo,
  onChange,
}: TeachProps & { row: Row; onChange(change: CorrectionChange): void }): VNode | null {
  const t = useText().teach;
  const taught = table.columns.filter(({ isTaught }) => isTaught);
  const confirmation = useMemo(() => confirmationOf(taught.map((column) => cellOf(table, row, column))), [table, row]);
  const next = useMemo(() => nextToCheck(table, pile.teaching, row), [table, pile.teaching, row]);
  if (taught.length === 0) return null;
  return (
    <>
      <button
        type="button"
        title={t.confirmRowHint}
        disabled={!confirmation.make.length}
        onClick={() => onChange(confirmation)}
      >
        <Icon name="check" />
        {t.confirmRow}
      </button>
      <button
        type="button"
        class="primary"
        title={next && t.nextHint(next.row.file.name)}
        disabled={!next}
        onClick={() => onGo(next?.row, next?.key)}
      >
        {t.next}
        <Icon name="right" />
      </button>
    </>
  );
}
