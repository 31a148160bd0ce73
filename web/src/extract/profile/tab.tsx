import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ProfileState } from '../../../../src/server/workbench/protocol.js';
import { itemOf } from '../../lib/api.js';
import { useKept } from '../../lib/kept.js';
import { textOf } from '../../lib/uploads.js';
import { useText } from '../../text/index.js';
import { Segments } from '../../ui/choice.js';
import { FileButton } from '../../ui/file-button.js';
import { IconButton } from '../../ui/icon.js';
import { Empty } from '../../ui/notice.js';
import type { Pile } from '../use-pile.js';
import { keyNamesOf, type Section } from './edits.js';
import { Chip, Entry } from './entry.js';
import { FoundPane, type ProfileProps } from './found-pane.js';

const draft = ({ change, path, reading }: Pile): void =>
  change((_, control) => itemOf(`${path}/draft`, reading, control));

function Entries(props: ProfileProps): VNode {
  const t = useText().profile;
  const { pile, profile, section } = props;
  const names = section === 'keys' ? keyNamesOf(profile) : Object.keys(profile.reports);
  const unignore = (text: string): void =>
    pile.edit(({ profile: next }) => Object.assign(next, { ignore: next.ignore.filter((each) => each !== text) }));
  return (
    <div class="scroller padded">
      {names.length === 0 && (
        <Empty>
          <h3>{t.emptyTitle[section]}</h3>
          <p>{t.emptyHint[section]}</p>
          <button type="button" class="primary" onClick={() => draft(pile)}>
            {t.draftFirst}
          </button>
        </Empty>
      )}
      {names.length > 0 && (
        <h3 class="section-title">
          {t.sections[section]} <span class="count">{names.length}</span>
        </h3>
      )}
      <ul class="card entries" aria-label={t.sections[section]}>
        {names.map((name) => (
          <Entry key={`${section} ${name}`} {...props} name={name} names={names} />
        ))}
      </ul>
      {profile.ignore.length > 0 && <h3 class="section-title">{t.ignored}</h3>}
      <div class="chips">
        {profile.ignore.map((text, i) => (
          <Chip key={i} text={text} onRemove={() => unignore(text)} />
        ))}
      </div>
    </div>
  );
}

/** What is typed stays until it is applied or discarded. It replaces another tab's revision only when asked twice. */
function YamlEditor({ pile, state: { yaml, revision } }: { pile: Pile; state: ProfileState }): VNode {
  const t = useText().profile;
  const [typed, setTyped] = useKept<Pick<ProfileState, 'yaml' | 'revision'> | undefined>(`yaml-${pile.id}`, undefined);
  const isOutdated = typed !== undefined && typed.revision !== revision;
  const apply = (): void =>
    pile.change(async () => {
      const next = await pile.put({ yaml: typed?.yaml, revision });
      setTyped(undefined);
      return next;
    });
  return (
    <div class="yaml">
      {isOutdated && <p class="notice warning">{t.outdated}</p>}
      <textarea
        aria-label="YAML"
        spellcheck={false}
        value={typed?.yaml ?? yaml}
        onInput={({ currentTarget }) => setTyped({ yaml: currentTarget.value, revision: typed?.revision ?? revision })}
      />
      <div class="row">
        <button type="button" disabled={!typed} onClick={() => setTyped(undefined)}>
          {t.discard}
        </button>
        <button type="button" class="primary" disabled={!typed} onClick={apply}>
          {isOutdated ? t.applyAnyway : t.apply}
        </button>
      </div>
    </div>
  );
}

export function ProfileTab({
  pile,
  table,
  state,
}: Pick<ProfileProps, 'pile' | 'table'> & { state: ProfileState }): VNode {
  const t = useText().profile;
  const { profile } = state;
  const [form, setForm] = useKept<'form' | 'yaml'>(`form-${pile.id}`, 'form');
  const [section, setSection] = useKept<Section>(`section-${pile.id}`, 'keys');
  // Progress redraws the screen many times a second, and these long lists need not follow it.
  const [found, entries] = useMemo(() => {
    const props = { pile, table, profile, section };
    return [<FoundPane key="found" {...props} onSection={setSection} />, <Entries key="entries" {...props} />];
  }, [table, profile, section, pile.teaching, pile.reading]);
  return (
    <>
      {found}
      <section class="pane profile-pane" aria-label={t.title}>
        <div class="pane-bar">
          <h2>{t.title}</h2>
          <Segments
            label={t.title}
            value={form}
            choices={[
              ['form', t.form],
              ['yaml', 'YAML'],
            ]}
            onChoose={setForm}
          />
          <span class="pushed" />
          <IconButton icon="undo" label={t.undo} disabled={!pile.undo} onClick={() => pile.undo?.()} />
          <button type="button" onClick={() => draft(pile)}>
            {t.draft}
          </button>
          <FileButton
            takes="file"
            onPick={([{ file }]) =>
              pile.change(async ({ revision }) => pile.put({ revision, yaml: await textOf(file) }))
            }
          >
            {t.load}
          </FileButton>
        </div>
        {form === 'yaml' ? <YamlEditor pile={pile} state={state} /> : entries}
      </section>
    </>
  );
}
