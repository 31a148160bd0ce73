import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ProfileState } from '../../../../src/server/workbench/protocol.js';
import { ApiError } from '../../lib/api.js';
import { useText } from '../../text/index.js';
import { Segments } from '../../ui/choice.js';
import { FileButton } from '../../ui/file-button.js';
import { IconButton } from '../../ui/icon.js';
import { Empty } from '../../ui/notice.js';
import type { Section } from './edits.js';
import { Chip, Entry } from './entry.js';
import { FoundPane, type ProfileProps } from './found-pane.js';

async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new ApiError({ code: 'not-utf8', message: file.name });
  }
}

function Entries(props: ProfileProps): VNode {
  const t = useText().profile;
  const { pile, profile, section } = props;
  const names = Object.keys(profile[section]);
  const unignore = (text: string): void =>
    pile.edit((next) => Object.assign(next, { ignore: next.ignore.filter((each) => each !== text) }));
  return (
    <div class="scroller padded">
      {names.length === 0 && (
        <Empty>
          <h3>{t.emptyTitle[section]}</h3>
          <p>{t.emptyHint[section]}</p>
          <button type="button" class="primary" onClick={pile.draft}>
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
          <Entry key={`${section} ${name}`} {...props} name={name} />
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

function YamlEditor({ yaml, onApply }: { yaml: string; onApply(yaml: string): void }): VNode {
  const t = useText().profile;
  const [typed, setTyped] = useState(yaml);
  return (
    <div class="yaml">
      <textarea
        aria-label="YAML"
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button type="button" class="primary" disabled={typed === yaml} onClick={() => onApply(typed)}>
        {t.apply}
      </button>
    </div>
  );
}

export function ProfileTab({
  pile,
  table,
  state: { yaml, profile },
}: Pick<ProfileProps, 'pile' | 'table'> & { state: ProfileState }): VNode {
  const t = useText().profile;
  const [form, setForm] = useState<'form' | 'yaml'>('form');
  const [section, setSection] = useState<Section>('keys');
  // Progress redraws the screen many times a second, and these long lists need not follow it.
  const [found, entries] = useMemo(() => {
    const props = { pile, table, profile, section };
    return [<FoundPane key="found" {...props} onSection={setSection} />, <Entries key="entries" {...props} />];
  }, [table, profile, section, pile.reading]);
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
          <button type="button" onClick={pile.draft}>
            {t.draft}
          </button>
          <FileButton takes="file" onPick={([{ file }]) => pile.setYaml(textOf(file))}>
            {t.load}
          </FileButton>
        </div>
        {form === 'yaml' ? <YamlEditor key={yaml} yaml={yaml} onApply={pile.setYaml} /> : entries}
      </section>
    </>
  );
}
