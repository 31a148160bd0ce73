// Naming columns, loading typed rows, and going to the report that would teach the most.
import type { TargetedSubmitEvent, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RowsResult } from '../../../../src/server/workbench/protocol.js';
import { itemOf } from '../../lib/api.js';
import { base64Of, textOf } from '../../lib/uploads.js';
import { useText } from '../../text/index.js';
import { Check } from '../../ui/choice.js';
import { FileButton } from '../../ui/file-button.js';
import { Icon, IconButton } from '../../ui/icon.js';
import { FileNotes } from '../../ui/notice.js';
import { EncodingChoice } from '../../ui/reading-controls.js';
import { setTaught } from '../profile/edits.js';
import type { Row, Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { nextToCheck } from './filter.js';

export interface TypedRows {
  load(file: File): void;
  /** What became of the last table, or the question for its encoding. */
  notice: VNode | undefined;
}

export function useTypedRows(pile: Pile): TypedRows {
  const t = useText();
  const [result, setResult] = useState<RowsResult | undefined>(undefined);
  const [undecoded, setUndecoded] = useState<File | undefined>(undefined);
  const load = (file: File, encoding?: string): void =>
    pile.change(async (now, control) => {
      const isReadable =
        encoding || !/\.csv$/i.test(file.name) || (await textOf(file).catch(() => undefined)) !== undefined;
      setResult(undefined);
      setUndecoded(isReadable ? undefined : file);
      if (!isReadable) return now;
      const body = { ...pile.reading, name: file.name, base64: await base64Of(file), encoding };
      const answer = await itemOf<RowsResult>(`${pile.path}/rows`, body, control);
      setResult(answer);
      pile.run.reload();
      return answer.state;
    });
  const question = undecoded && (
    <div class="notice" role="alert">
      <span class="cause">{t.codes['unknown-encoding']}</span>
      <EncodingChoice label={t.encodingOf(undecoded.name)} value="" onChoose={(name) => load(undecoded, name)} />
    </div>
  );
  const report = result && (
    <div class="notice" role="status">
      <div class="cause">
        {t.teach.loaded(result.values)}
        <FileNotes title={t.teach.unusedRows(result.problems.length)} notes={result.problems} />
      </div>
      <IconButton icon="close" label={t.close} onClick={() => setResult(undefined)} />
    </div>
  );
  return { load, notice: question ?? report };
}

interface TeachBarProps {
  pile: Pile;
  table: Table;
  /** The chosen one. */
  row?: Row;
  onRows(file: File): void;
  onGo(row: Row | undefined, key: string | undefined): void;
  /** Absent if the chosen report has no taught value left to confirm. */
  onConfirmRow?(): void;
}

export function TeachBar({ pile, table, row, onRows, onGo, onConfirmRow }: TeachBarProps): VNode {
  const t = useText().teach;
  const add = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const name = `${new FormData(event.currentTarget).get('name')}`.trim();
    event.currentTarget.reset();
    if (!name) return;
    pile.edit((next) => setTaught(next, name, true));
    onGo(row, name);
  };
  const isTeaching = table.columns.some(({ isTaught }) => isTaught);
  const next = useMemo(() => nextToCheck(table, pile.teaching, row), [table, pile.teaching, row]);
  const isSplit = pile.state?.profile.split !== false;
  const hasSplitFiles = table.rows.some(({ record }) => record.report > 1);
  return (
    <div class="pane-bar teach-bar">
      <form class="row" onSubmit={add}>
        <input type="text" name="name" aria-label={t.name} placeholder={t.name} autocomplete="off" />
        <button type="submit" class={isTeaching ? undefined : 'primary'}>
          <Icon name="plus" />
          {t.add}
        </button>
      </form>
      <FileButton takes="file" onPick={([{ file }]) => onRows(file)}>
        {t.loadRows}
      </FileButton>
      {(hasSplitFiles || !isSplit) && (
        <Check
          label={t.unsplit}
          isOn={!isSplit}
          onToggle={(isOn) => pile.edit(({ profile }) => Object.assign(profile, { split: !isOn }))}
        />
      )}
      {isTeaching && (
        <span class="row pushed">
          <button type="button" title={t.confirmRowHint} disabled={!onConfirmRow} onClick={onConfirmRow}>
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
        </span>
      )}
    </div>
  );
}
