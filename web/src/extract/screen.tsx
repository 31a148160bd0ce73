import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { countOf } from '../../../src/model/numbers.js';
import { download, needsPassword } from '../lib/api.js';
import { linkTo, type ScreenProps } from '../lib/route.js';
import { useText } from '../text/index.js';
import { DownloadMenu } from '../ui/download-menu.js';
import { Icon } from '../ui/icon.js';
import { Busy, Cause, Empty, Problem } from '../ui/notice.js';
import { SecretForm } from '../ui/secret-form.js';
import { FilesTab } from './files/tab.js';
import { ProfileTab } from './profile/tab.js';
import { ReviewTab } from './review/tab.js';
import { tableOf } from './table.js';
import { type Pile, usePile } from './use-pile.js';

const TABS = ['review', 'profile', 'files'] as const;

function Downloads({ pile: { actions, path, reading, outbox } }: { pile: Pile }): VNode {
  const t = useText().extract;
  const fetching = (method: string, route: string, body?: object) => (): void =>
    actions.run(() => outbox.flush().then(() => download(method, `${path}/${route}`, body)));
  const records = (['xlsx', 'csv', 'jsonl', 'sqlite'] as const).map((format): [string, () => void] => [
    t.outputs[format],
    fetching('POST', 'records', { ...reading, format }),
  ]);
  return (
    <DownloadMenu
      choices={[
        ...records,
        [t.outputs.profile, fetching('POST', 'learned-profile', reading)],
        [t.outputs.corrections, fetching('GET', 'corrections')],
      ]}
    />
  );
}

/** What keeps rows or corrections out of the table. It stands over every tab. */
function Notices({ pile: { files, run, actions, outbox, addPassword } }: { pile: Pile }): VNode {
  const t = useText();
  const locked = files.filter(({ error }) => needsPassword(error));
  const isOffline = outbox.error?.code === 'offline';
  return (
    <>
      {run.error && !isOffline && <Problem fault={run.error} onRetry={run.reload} />}
      {actions.error && <Problem fault={actions.error} onDismiss={actions.dismiss} />}
      {outbox.error && (
        <div class="notice error" role="alert">
          <Icon name="warning" />
          <b>{t.extract.unsaved(outbox.waiting.length)}</b>
          <Cause code={outbox.error.code} message={outbox.error.message} />
          {!isOffline && (
            <>
              <button type="button" onClick={outbox.retry}>
                {t.retry}
              </button>
              <button type="button" onClick={outbox.discard}>
                {t.review.discard}
              </button>
            </>
          )}
        </div>
      )}
      {locked.length > 0 && (
        <div class="notice locked" role="alert">
          <Icon name="lock" />
          <span class="cause">
            {t.extract.locked(locked.length)} {locked[0].error?.code === 'wrong-password' && t.extract.stillLocked}
          </span>
          <SecretForm label={t.password} action={t.open} onSubmit={addPassword} />
        </div>
      )}
    </>
  );
}

export function ExtractScreen({ project, tab: asked, about }: ScreenProps): VNode {
  const t = useText();
  const pile = usePile(project);
  const { files, state, run, actions } = pile;
  const table = useMemo(() => tableOf(files, state), [files, state]);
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
      <Notices pile={pile} />
      <div class="panes" aria-busy={run.isLoading || actions.isBusy || pile.outbox.waiting.length > 0}>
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
