import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { FileView } from '../../../src/server/workbench/protocol.js';
import { getJson, sendJson } from '../lib/api.js';
import { type Picked, pileOf, upload } from '../lib/uploads.js';
import { useLoad } from '../lib/use-load.js';
import { useText } from '../text/index.js';
import { DropZone } from '../ui/drop-zone.js';
import { FileButton } from '../ui/file-button.js';
import { Icon } from '../ui/icon.js';
import { Lazy } from '../ui/lazy.js';
import { Cause } from '../ui/notice.js';
import { ReadingControls } from '../ui/reading-controls.js';
import { SecretForm } from '../ui/secret-form.js';
import type { Pile } from './use-pile.js';

const PART = { files: 50, pixelsEach: 38 };

function FileLine({ file: { name, error, records } }: { file: FileView }): VNode {
  const t = useText();
  return (
    <div class={error ? 'file-line failed' : 'file-line'}>
      <Icon name={error ? 'warning' : 'file'} />
      <span class="name">{name}</span>
      {error ? (
        <Cause {...error} />
      ) : (
        <span class="muted">{`${records[0].format} · ${t.reports(records.length)}`}</span>
      )}
    </div>
  );
}

function LeftOut({ pile }: { pile: Pile }): VNode | null {
  const t = useText();
  const { value = [] } = useLoad(() => getJson<string[]>(`${pile.path}/left-out`), [pile.run.isLoading]);
  if (value.length === 0) return null;
  return (
    <details class="notice left-out">
      <summary>{t.extract.leftOut(value.length)}</summary>
      <pre>{value.join('\n')}</pre>
    </details>
  );
}

export function FilesTab({ pile, extensions }: { pile: Pile; extensions: readonly string[] }): VNode {
  const t = useText();
  const { actions, reading, setReading, run } = pile;
  const parts = useMemo(() => {
    const files = pile.files.toSorted((a, b) => Number(!a.error) - Number(!b.error));
    return Array.from({ length: Math.ceil(files.length / PART.files) }, (_, i) =>
      files.slice(i * PART.files, (i + 1) * PART.files),
    );
  }, [pile.files]);
  const add = (picked: Promise<Picked[]> | Picked[]): void =>
    actions.run(async (control) => upload(pile.id, pileOf(await picked, extensions), control).finally(run.reload));
  const loadCorrections = ([{ file }]: Picked[]): void =>
    actions.run(async () => sendJson('PUT', `${pile.path}/corrections`, { text: await file.text() }).then(run.reload));
  return (
    <>
      <section class="pane" aria-label={t.extract.tabs.files}>
        <div class="scroller">
          <LeftOut pile={pile} />
          {parts.map((files, i) => (
            <Lazy
              key={i}
              estimate={files.length * PART.pixelsEach}
              render={() => files.map((file) => <FileLine key={file.name} file={file} />)}
            />
          ))}
        </div>
      </section>
      <aside class="pane files-side">
        <div class="scroller">
          <DropZone kind="extract" title={t.extract.addFiles} hint={t.extract.addHint} onPick={add} />
          <h2 class="section-title">{t.extract.reading}</h2>
          <ReadingControls reading={reading} onRead={setReading} />
          <SecretForm label={t.password} action={t.extract.tryPassword} onSubmit={pile.addPassword} />
          <small>{t.extract.passwordHint}</small>
          <h2 class="section-title">{t.extract.corrections}</h2>
          <FileButton takes="file" onPick={loadCorrections}>
            {t.extract.loadCorrections}
          </FileButton>
        </div>
      </aside>
    </>
  );
}
