import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RowsResult } from '../../../../src/server/workbench/protocol.js';
import { itemOf } from '../../lib/api.js';
import { base64Of, isUnicode } from '../../lib/uploads.js';
import { useText } from '../../text/index.js';
import { IconButton } from '../../ui/icon.js';
import { FileNotes } from '../../ui/notice.js';
import { EncodingChoice } from '../../ui/reading-controls.js';
import type { Pile } from '../use-pile.js';

export interface TypedRows {
  load(file: File): void;
  /** What became of the last table, or the question for its encoding. */
  notice: VNode | undefined;
}

/** Loads a spreadsheet of rows as examples. */
export function useTypedRows(pile: Pile): TypedRows {
  const t = useText();
  const [result, setResult] = useState<RowsResult | undefined>(undefined);
  const [undecoded, setUndecoded] = useState<File | undefined>(undefined);
  const load = (file: File, encoding?: string): void =>
    pile.change(async (now, control) => {
      const isReadable = encoding || !/\.csv$/i.test(file.name) || (await isUnicode(file));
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
