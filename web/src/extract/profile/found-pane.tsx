import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../../src/model/numbers.js';
import type { Profile } from '../../../../src/model/profile.js';
import { comparable } from '../../../../src/model/text.js';
import { useKept } from '../../lib/kept.js';
import { useText } from '../../text/index.js';
import { once, Search, Segments } from '../../ui/choice.js';
import { Icon } from '../../ui/icon.js';
import { type Column, kindOf, type Table } from '../table.js';
import type { Pile } from '../use-pile.js';
import { addEntry, addSpelling, type Section, spellingsOf } from './edits.js';
import { MergeMenu } from './merge-menu.js';

const MOST_SHOWN = 150;

type Found = Pick<Column, 'name' | 'seen' | 'samples'>;

export interface ProfileProps {
  pile: Pile;
  table: Table;
  profile: Profile;
  section: Section;
}

function titlesOf({ rows }: Table): Found[] {
  const untyped = rows.filter(({ record }) => record.type === null && record.title);
  const alike = [...groupBy(untyped, ({ record }) => comparable(record.title ?? '')).values()];
  const titles = alike.map((same) => ({
    name: kindOf(same[0]),
    seen: same.length,
    samples: [same[0].file.name],
  }));
  return titles.sort((a, b) => b.seen - a.seen);
}

function FoundList({
  section,
  found,
  search,
  pile,
  profile,
}: ProfileProps & { found: Found[]; search: string }): VNode {
  const t = useText().profile;
  const names = Object.keys(profile[section]);
  const left = useMemo(() => {
    const settled = new Set(
      [...profile.ignore, ...names.flatMap((name) => spellingsOf(profile, section, name))].map(comparable),
    );
    return found.filter(({ name }) => !settled.has(comparable(name)) && comparable(name).includes(comparable(search)));
  }, [found, profile, search]);
  return (
    <>
      <h3 class="section-title">
        {t.foundTitle} <span class="count">{left.length}</span>
      </h3>
      {left.length === 0 && <p class="muted">{t.noneLeft}</p>}
      <ul class="card entries" aria-label={t.found[section]}>
        {left.slice(0, MOST_SHOWN).map(({ name, seen, samples }) => (
          <li key={name} class="found">
            <div class="about">
              <b>{name}</b>{' '}
              <span class="badge" title={t.seenIn(seen)}>
                {seen}
              </span>
              <small class="samples">{samples.join(' · ')}</small>
            </div>
            <button
              type="button"
              aria-label={t.addNamed(name)}
              onClick={once(() => pile.edit((next) => addEntry(next.profile, section, name)))}
            >
              <Icon name="plus" />
              {t.add}
            </button>
            <MergeMenu
              what={name}
              targets={names}
              onMerge={(target) => pile.edit((next) => addSpelling(next.profile, section, target, name))}
            />
            <button
              type="button"
              class="quiet"
              aria-label={t.ignoreNamed(name)}
              onClick={once(() => pile.edit((next) => next.profile.ignore.push(name)))}
            >
              {t.ignore}
            </button>
          </li>
        ))}
      </ul>
      {left.length > MOST_SHOWN && <small>{t.more(left.length - MOST_SHOWN)}</small>}
    </>
  );
}

/** The titles and labels that the files have and the profile does not. */
export function FoundPane({ onSection, ...props }: ProfileProps & { onSection(section: Section): void }): VNode {
  const t = useText();
  const [search, setSearch] = useKept(`found-search-${props.pile.id}`, '');
  const { table, section } = props;
  const found = useMemo(() => (section === 'keys' ? table.labels : titlesOf(table)), [table, section]);
  const sections = (['keys', 'reports'] as const).map((each) => [each, t.profile.found[each]] as const);
  return (
    <section class="pane found-pane" aria-label={t.profile.foundTitle}>
      <div class="pane-bar">
        <Segments label={t.profile.foundTitle} value={section} choices={sections} onChoose={onSection} />
        <Search value={search} onSearch={setSearch} />
      </div>
      <div class="scroller padded">
        <FoundList {...props} found={found} search={search} />
      </div>
    </section>
  );
}
