import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { countOf } from '../../../src/model/numbers.js';
import { download, saveAs } from '../lib/api.js';
import { linkTo, type ScreenProps } from '../lib/route.js';
import { useText } from '../text/index.js';
import { DownloadMenu } from '../ui/download-menu.js';
import { Icon } from '../ui/icon.js';
import { Busy, Empty, Problem } from '../ui/notice.js';
import { FilesTab } from './files-tab.js';
import { ProfileTab } from './profile/tab.js';
import { ReviewTab } from './review/tab.js';
import { tableOf } from './table.js';
import { type Pile, usePile } from './use-pile.js';

const TABS = ['profile', 'review', 'files'] as const;

function Downloads({ pile: { actions, path, reading, state } }: { pile: Pile }): VNode {
  const t = useText().extract;
  const records = (['xlsx', 'csv', 'jsonl', 'sqlite'] as const).map((format): [string, () => void] => [
    t.outputs[format],
    () => actions.run(() => download('POST', `${path}/records`, { ...reading, format })),
  ]);
  return (
    <DownloadMenu
      choices={[
        ...records,
        [t.outputs.profile, () => saveAs('profile.yaml', state?.yaml || 'version: 1\n')],
        [t.outputs.corrections, () => actions.run(() => download('GET', `${path}/corrections`))],
      ]}
    />
  );
}

export function ExtractScreen({ project, tab: asked, about }: ScreenProps): VNode {
  const t = useText();
  const pile = usePile(project.id);
  const { files, state, run, actions } = pile;
  const table = useMemo(() => tableOf(files, state?.profile), [files, state]);
  const tab = TABS.find((each) => each === asked) ?? TABS[0];
  const failed = useMemo(() => countOf(files, (file) => file.error !== undefined), [files]);
  const isStarting = !state || (files.length === 0 && run.isLoading);
  return (
    <>
      <div class="tool-bar">
        <Icon name="folder" />
        <h1>{project.name}</h1>
        <nav class="tabs">
          {TABS.map((each) => (
            <a key={each} href={linkTo({ ...project, tab: each })} aria-current={each === tab ? 'page' : undefined}>
              {t.extract.tabs[each]}
              {each === 'files' && failed > 0 && <span class="badge bad">{t.extract.failed(failed)}</span>}
            </a>
          ))}
        </nav>
        <span class="pushed" />
        {actions.isBusy && <Busy label={t.working} progress={actions.progress} />}
        {run.isLoading ? (
          <Busy label={t.extract.working} progress={run.progress} />
        ) : (
          <span class="muted">{t.extract.summary(table.rows.length, files.length - failed)}</span>
        )}
        <Downloads pile={pile} />
      </div>
      {run.error && <Problem fault={run.error} onRetry={run.reload} />}
      {actions.error && <Problem fault={actions.error} onDismiss={actions.dismiss} />}
      <div class="panes" aria-busy={run.isLoading || actions.isBusy}>
        {isStarting ? (
          <Empty>{run.isLoading && <Busy label={t.extract.working} progress={run.progress} />}</Empty>
        ) : (
          <>
            {tab === 'profile' && <ProfileTab pile={pile} table={table} state={state} />}
            {tab === 'review' && <ReviewTab pile={pile} table={table} />}
            {tab === 'files' && <FilesTab pile={pile} extensions={about.extensions} />}
          </>
        )}
      </div>
    </>
  );
}
