import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ConversionView, Reading } from '../../../src/server/workbench/protocol.js';
import { OUTPUT_FORMATS } from '../../../src/write/options.js';
import { Pictures } from '../document/pictures.js';
import { download, itemOf, needsPassword, saveAs } from '../lib/api.js';
import type { ScreenProps } from '../lib/route.js';
import { useActions } from '../lib/use-action.js';
import { useLoad } from '../lib/use-load.js';
import { useText } from '../text/index.js';
import { DownloadMenu } from '../ui/download-menu.js';
import { Icon } from '../ui/icon.js';
import { Busy, Empty, Problem } from '../ui/notice.js';
import { SecretForm } from '../ui/secret-form.js';
import { type Chosen, PagesPane } from './pages-pane.js';
import { ResultPane } from './result-pane.js';
import { Settings } from './settings.js';
import { configOf, defaultTuning } from './tuning.js';

/** A slider sends many values on its way. */
const SETTLE_MS = 300;

function Panes({ view, pictures }: { view: ConversionView; pictures: Pictures }): VNode {
  const [last, setLast] = useState<{ view: ConversionView; chosen: Chosen } | undefined>(undefined);
  const chosen = last?.view === view ? last.chosen : undefined;
  const choose = (next: Chosen): void => setLast({ view, chosen: next });
  return (
    <>
      {view.document.pages.some((page) => page.width > 0) && (
        <PagesPane
          document={view.document}
          pictures={view.hasPictures ? pictures : undefined}
          chosen={chosen}
          onChoose={choose}
        />
      )}
      <ResultPane view={view} chosen={chosen} onChoose={choose} />
    </>
  );
}

export function ConvertScreen({ project, about }: ScreenProps): VNode {
  const t = useText();
  const path = `/projects/${project.id}`;
  const [tuning, setTuning] = useState(() => defaultTuning(about.modules));
  const [reading, setReading] = useState<Reading>({});
  const [isTuning, setIsTuning] = useState(false);
  const config = configOf(tuning, about.modules);
  const body = { ...reading, config };
  const { value: view, ...load } = useLoad(
    (control) => itemOf<ConversionView>(`${path}/conversion`, body, control),
    [reading, config],
    SETTLE_MS,
  );
  const pictures = useMemo(() => new Pictures(project.id, undefined, reading.passwords), [reading.passwords]);
  const actions = useActions();
  const outputs = OUTPUT_FORMATS.map((format): [string, () => void] => [
    t.convert.outputs[format],
    () => actions.run(() => download('POST', `${path}/output`, { ...body, format })),
  ]);
  const isLocked = needsPassword(load.error);
  return (
    <>
      <div class="tool-bar">
        <Icon name="file" />
        <h1>{project.name}</h1>
        {view && (
          <span class="muted">{t.convert.summary(view.document.pages.length, view.document.blocks.length)}</span>
        )}
        <span class="pushed" />
        {view && load.isLoading && <Busy label={t.convert.working} progress={load.progress} />}
        {actions.isBusy && <Busy label={t.working} />}
        <button type="button" aria-pressed={isTuning} onClick={() => setIsTuning(!isTuning)}>
          <Icon name="sliders" />
          {t.convert.settings}
        </button>
        <DownloadMenu choices={[...outputs, [t.convert.config, () => saveAs('docstitch.json', config)]]} />
      </div>
      {load.error && <Problem fault={load.error} onRetry={isLocked ? undefined : load.reload} />}
      {actions.error && <Problem fault={actions.error} onDismiss={actions.dismiss} />}
      <div class="panes" aria-busy={load.isLoading}>
        {view ? (
          <Panes view={view} pictures={pictures} />
        ) : (
          <Empty>
            {load.isLoading && <Busy label={t.convert.working} progress={load.progress} />}
            {isLocked && (
              <SecretForm
                label={t.password}
                action={t.open}
                onSubmit={(password) => setReading({ ...reading, passwords: [password] })}
              />
            )}
            {load.error && !isLocked && <a href="#/convert">{t.convert.another}</a>}
          </Empty>
        )}
        {isTuning && (
          <Settings
            modules={about.modules}
            tuning={tuning}
            onTune={setTuning}
            reading={reading}
            onRead={setReading}
            actions={actions}
          />
        )}
      </div>
    </>
  );
}
