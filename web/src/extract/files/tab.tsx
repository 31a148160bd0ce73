import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { FileView, LeftOut } from '../../../../src/server/workbench/protocol.js';
import { getJson, sendJson } from '../../lib/api.js';
import { useKept } from '../../lib/kept.js';
import { type Picked, textOf } from '../../lib/uploads.js';
import { useLoad } from '../../lib/use-load.js';
import { useText } from '../../text/index.js';
import { Search } from '../../ui/choice.js';
import { FileButton } from '../../ui/file-button.js';
import { Icon, IconButton } from '../../ui/icon.js';
import { Lazy } from '../../ui/lazy.js';
import { Cause, FileNotes } from '../../ui/notice.js';
import { EncodingSelect, isPlainText, ReadingControls } from '../../ui/reading-controls.js';
import type { Pile } from '../use-pile.js';
import { AddFiles } from './add-files.js';

const PART = { files: 50, pixelsEach: 43 };

const isUndecoded = ({ error }: FileView): boolean => error?.code === 'unknown-encoding';

function FileLine({ file, pile, onRemove }: { file: FileView; pile: Pile; onRemove(): void }): VNode {
  const t = useText();
  const { name, error, records } = file;
  return (
    <div class={error ? 'file-line failed' : 'file-line'}>
      <Icon name={error ? 'warning' : 'file'} />
      <span class="name">{name}</span>
      <div class="row">
        {error ? (
          <Cause {...error} />
        ) : (
          <span class="muted">{`${records[0].format} · ${t.reports(records.length)}`}</span>
        )}
        <span class="pushed" />
        {(isPlainText(file) || isUndecoded(file)) && (
          <EncodingSelect files={[file]} reading={pile.reading} onRead={pile.setReading} />
        )}
        <IconButton icon="trash" label={t.profile.remove(name)} onClick={onRemove} />
      </div>
    </div>
  );
}

function FileList({ pile }: { pile: Pile }): VNode {
  const t = useText();
  const [search, setSearch] = useKept(`file-search-${pile.id}`, '');
  const { value: leftOut = [] } = useLoad(() => getJson<LeftOut[]>(`${pile.path}/left-out`), [pile.run.isLoading]);
  const found = useMemo(
    () =>
      pile.files
        .filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
        .sort((a, b) => Number(!a.error) - Number(!b.error)),
    [pile.files, search],
  );
  const remove = (files: FileView[]): void => {
    if (!confirm(t.extract.confirmRemove(files.length === 1 ? files[0].name : t.files(files.length)))) return;
    const ids = files.map(({ id }) => id);
    pile.actions.run(() => sendJson('DELETE', `${pile.path}/files`, { ids }).then(pile.run.reload));
  };
  const partAt = (start: number): VNode => {
    const files = found.slice(start, start + PART.files);
    const lines = (): VNode[] =>
      files.map((file) => <FileLine key={file.id} file={file} pile={pile} onRemove={() => remove([file])} />);
    return <Lazy key={start} estimate={files.length * PART.pixelsEach} render={lines} />;
  };
  return (
    <section class="pane" aria-label={t.extract.tabs.files}>
      <div class="pane-bar">
        <span class="muted">{t.files(found.length)}</span>
        {search.trim() && found.length > 1 && (
          <button type="button" onClick={() => remove(found)}>
            {t.extract.removeFound}
          </button>
        )}
        <Search value={search} onSearch={setSearch} />
      </div>
      <div class="scroller">
        <FileNotes title={t.extract.leftOut(leftOut.length)} notes={leftOut} />
        {Array.from({ length: Math.ceil(found.length / PART.files) }, (_, i) => partAt(i * PART.files))}
      </div>
    </section>
  );
}

export function FilesTab({ pile, extensions }: { pile: Pile; extensions: readonly string[] }): VNode {
  const t = useText();
  const { actions, reading, setReading, run } = pile;
  const undecoded = pile.files.filter(isUndecoded);
  const loadCorrections = ([{ file }]: Picked[]): void =>
    actions.run(async () => sendJson('PUT', `${pile.path}/corrections`, { text: await textOf(file) }).then(run.reload));
  return (
    <>
      <FileList pile={pile} />
      <aside class="pane files-side">
        <div class="scroller">
          <AddFiles pile={pile} extensions={extensions} />
          <h2 class="section-title">{t.extract.reading}</h2>
          <ReadingControls reading={reading} onRead={setReading} />
          {undecoded.length > 1 && (
            <>
              <h2 class="section-title">{t.extract.undecoded(undecoded.length)}</h2>
              <EncodingSelect files={undecoded} reading={reading} onRead={setReading} />
            </>
          )}
          <h2 class="section-title">{t.extract.corrections}</h2>
          <FileButton takes="file" onPick={loadCorrections}>
            {t.extract.loadCorrections}
          </FileButton>
        </div>
      </aside>
    </>
  );
}
