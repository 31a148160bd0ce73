import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Source } from '../../../src/model/blocks.js';
import type { ConversionView, FileName } from '../../../src/server/workbench/protocol.js';
import { OUTPUT_FORMATS } from '../../../src/write/options.js';
import { Pictures } from '../document/pictures.js';
import { download, getJson, itemOf, needsPassword, saveAs, sendJson } from '../lib/api.js';
import { kept, useKept } from '../lib/kept.js';
import type { ScreenProps } from '../lib/route.js';
import { useActions } from '../lib/use-action.js';
import { useLoad } from '../lib/use-load.js';
import { useReading } from '../lib/use-reading.js';
import { useText } from '../text/index.js';
import { Select } from '../ui/choice.js';
import { DownloadMenu } from '../ui/download-menu.js';
import { Icon } from '../ui/icon.js';
import { Busy, Empty, Problem } from '../ui/notice.js';
import { EncodingSelect } from '../ui/reading-controls.js';
import { SecretForm } from '../ui/secret-form.js';
import { type Chosen, choiceAt, placeOfChoice } from './choice.js';
import { PagesPane } from './pages-pane.js';
import { ResultPane } from './result-pane.js';
import { Settings } from './settings.js';
import { StopBar } from './stops.js';
import { configOf, defaultTuning } from './tuning.js';

/** A slider sends many values on its way. */
const SETTLE_MS = 300;

interface PanesProps {
  id: string;
  view: ConversionView;
  pictures?: Pictures;
  isNarrow: boolean;
}

function Panes({ pictures, ...props }: PanesProps): VNode {
  const { blocks, pages } = props.view.document;
  const place = kept<Source>(`chosen-${props.id}`);
  const earlier = useMemo((): Chosen | undefined => {
    const source = place.get();
    const choice = source && choiceAt(blocks, source);
    return choice && { ...choice, from: 'kept' };
  }, [blocks]);
  const [last, setLast] = useState<{ blocks: unknown; chosen: Chosen } | undefined>(undefined);
  const chosen = last?.blocks === blocks ? last.chosen : earlier;
  const choose = (next: Chosen): void => {
    setLast({ blocks, chosen: next });
    place.set(placeOfChoice(blocks, next));
  };
  const closeStop = (): unknown => chosen && choose({ ...chosen, stop: undefined, from: 'kept' });
  return (
    <div class="pane">
      <div class="sides">
        {pages.some((page) => page.width > 0) && (
          <PagesPane {...props} pictures={pictures} chosen={chosen} onChoose={choose} />
        )}
        <ResultPane {...props} chosen={chosen} onChoose={choose} />
      </div>
      {chosen?.stop && <StopBar stop={chosen.stop} pages={pages} pictures={pictures} onClose={closeStop} />}
    </div>
  );
}

function Conversion({ project, about, files }: ScreenProps & { files: FileName[] }): VNode {
  const t = useText();
  const path = `/projects/${project.id}`;
  const actions = useActions();
  const { reading, setReading, addPassword } = useReading(project, actions);
  const [isTuning, setIsTuning] = useKept(`tuning-${project.id}`, false);
  const [asked, setAsked] = useKept(`file-${project.id}`, '');
  const file = files.find(({ id }) => id === asked) ?? files[0];
  const body = { ...reading, file: file.id };
  const { value, ...load } = useLoad(
    async (control) => ({ file, view: await itemOf<ConversionView>(`${path}/conversion`, body, control) }),
    [reading, file],
    SETTLE_MS,
  );
  // The result of other settings stays while they are mended, but never that of a file that can no longer be read.
  const view = value?.file === file && load.error?.code !== 'unknown-encoding' ? value.view : undefined;
  const pictures = useMemo(() => new Pictures(project.id, file.id, reading.passwords), [file, reading.passwords]);
  const outputs = OUTPUT_FORMATS.map((format): [string, () => void] => [
    t.convert.outputs[format],
    () => actions.run(() => download('POST', `${path}/output`, { ...body, format })),
  ]);
  const config = reading.config ?? configOf(defaultTuning(about.modules), about.modules);
  const saveConfig = (): void =>
    actions.run(() => sendJson('POST', '/config', { text: config }).then(() => saveAs('docstitch.json', config)));
  const [isLocked, isUndecoded] = [needsPassword(load.error), load.error?.code === 'unknown-encoding'];
  return (
    <>
      <div class="tool-bar">
        <Icon name="file" />
        <h1>{project.name}</h1>
        {files.length > 1 && (
          <>
            <Select
              label={t.convert.file}
              value={file.id}
              choices={files.map(({ id, name }) => [id, name])}
              onChoose={setAsked}
            />
            <span class="badge">{t.convert.fileOf(files.indexOf(file) + 1, files.length)}</span>
          </>
        )}
        {view && (
          <span class="muted">{t.convert.summary(view.document.pages.length, view.document.blocks.length)}</span>
        )}
        <span class="pushed" />
        {view && load.isLoading && <Busy label={t.convert.working} progress={load.progress} />}
        {actions.isBusy && !load.isLoading && <Busy label={t.working} />}
        <button type="button" aria-pressed={isTuning} onClick={() => setIsTuning(!isTuning)}>
          <Icon name="sliders" />
          {t.convert.settings}
        </button>
        <DownloadMenu
          choices={[...outputs, [t.convert.config, saveConfig]]}
          disabled={load.error?.code === 'invalid-config'}
        />
      </div>
      {load.error && <Problem fault={load.error} onRetry={isLocked || isUndecoded ? undefined : load.reload} />}
      {actions.error && <Problem fault={actions.error} onDismiss={actions.dismiss} />}
      <div class="panes" aria-busy={load.isLoading}>
        {view ? (
          <Panes
            key={file.id}
            id={file.id}
            view={view}
            pictures={view.hasPictures ? pictures : undefined}
            isNarrow={isTuning}
          />
        ) : (
          <Empty>
            {load.isLoading && <Busy label={t.convert.working} progress={load.progress} />}
            {isLocked && <SecretForm label={t.password} action={t.open} onSubmit={addPassword} />}
            {isUndecoded && <EncodingSelect files={[file]} reading={reading} onRead={setReading} />}
            {load.error && !isLocked && <a href="#/convert">{t.convert.another}</a>}
          </Empty>
        )}
        {isTuning && (
          <Settings modules={about.modules} file={file} reading={reading} onRead={setReading} actions={actions} />
        )}
      </div>
    </>
  );
}

export function ConvertScreen(props: ScreenProps): VNode | null {
  const { value: files, error, reload } = useLoad(() => getJson<FileName[]>(`/projects/${props.project.id}/files`), []);
  if (error) return <Problem fault={error} onRetry={reload} />;
  if (files?.length === 0) return <Problem fault={{ code: 'no-documents', message: '' }} />;
  return files ? <Conversion {...props} files={files} /> : null;
}
