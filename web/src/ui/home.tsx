import type { VNode } from 'preact';
import type { About, ProjectSummary } from '../../../src/server/workbench/protocol.js';
import { ApiError, getJson, sendJson } from '../lib/api.js';
import { linkTo, type Route } from '../lib/route.js';
import { createProject, type Picked, pileOf } from '../lib/uploads.js';
import { useActions } from '../lib/use-action.js';
import { useLoad } from '../lib/use-load.js';
import { useText } from '../text/index.js';
import { DropZone } from './drop-zone.js';
import { Icon, IconButton } from './icon.js';
import { Busy, Problem } from './notice.js';

function Recent({ project, onDelete }: { project: ProjectSummary; onDelete(): void }): VNode {
  const t = useText();
  const { kind, name, created, uploads } = project;
  const when = new Date(created).toLocaleString(t.locale, { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (): unknown => (kind === 'convert' || confirm(t.extract.confirmDelete(name))) && onDelete();
  return (
    <li>
      <Icon name={kind === 'convert' ? 'file' : 'folder'} />
      <a href={linkTo(project)}>{name}</a>
      <span class="muted pushed">{kind === 'convert' ? when : `${t.files(uploads)} · ${when}`}</span>
      <IconButton icon="trash" label={t.delete(name)} onClick={remove} />
    </li>
  );
}

export function Home({ kind, about }: { kind: Route['kind']; about: About }): VNode {
  const t = useText();
  const projects = useLoad(() => getJson<ProjectSummary[]>('/projects'), []);
  const actions = useActions();
  const start = (picked: Promise<Picked[]> | Picked[]): void =>
    actions.run(async (control) => {
      const pile = pileOf(await picked, about.extensions);
      if (kind === 'convert' && pile.documents.length > 1) throw new ApiError({ code: 'one-document', message: '' });
      location.hash = linkTo({ kind, id: await createProject(kind, pile, control) });
    });
  const remove = ({ id }: ProjectSummary): void =>
    actions.run(() => sendJson('DELETE', `/projects/${id}`).finally(projects.reload));
  const recent = projects.value?.filter((project) => project.kind === kind) ?? [];
  const error = actions.error ?? projects.error;
  return (
    <div class="scroller">
      <div class="home">
        <h1>{t[kind].title}</h1>
        <p class="lead">{t[kind].lead}</p>
        {error && <Problem fault={error} />}
        {actions.progress ? (
          <div class="drop-zone">
            <Busy label={t.uploading} progress={actions.progress} />
          </div>
        ) : (
          <DropZone kind={kind} title={t[kind].drop} hint={t.formats} onPick={start} />
        )}
        {recent.length > 0 && <h2 class="section-title">{t[kind].recent}</h2>}
        <ul class="card recent">
          {recent.map((project) => (
            <Recent key={project.id} project={project} onDelete={() => remove(project)} />
          ))}
        </ul>
      </div>
    </div>
  );
}
