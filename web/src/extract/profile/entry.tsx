import type { VNode } from 'preact';
import { VALUE_TYPES, type ValueType } from '../../../../src/model/records.js';
import { useText } from '../../text/index.js';
import { Select } from '../../ui/choice.js';
import { IconButton } from '../../ui/icon.js';
import { addSpelling, moveEntry, removeEntry, removeSpelling, spellingsOf } from './edits.js';
import type { ProfileProps } from './found-pane.js';
import { MergeSelect } from './merge-select.js';

export function Chip({ text, onRemove }: { text: string; onRemove(): void }): VNode {
  const t = useText();
  return (
    <span class="chip">
      {text}
      <IconButton icon="close" label={t.profile.remove(text)} onClick={onRemove} />
    </span>
  );
}

function FillRate({ name, filled, total }: { name: string; filled: number; total: number }): VNode {
  const t = useText().profile;
  return (
    <span class="fill" title={t.filledIn(filled, total)}>
      <progress max={total || 1} value={filled} aria-label={t.fillRate(name)} />
      {total ? Math.round((100 * filled) / total) : 0}% <span class="muted">({filled})</span>
    </span>
  );
}

/** A report type or a key. */
export function Entry({ section, name, pile, table, profile }: ProfileProps & { name: string }): VNode {
  const text = useText();
  const t = text.profile;
  const column = section === 'keys' ? table.columns.find(({ key }) => key === name) : undefined;
  const filled = (section === 'keys' ? column?.filled : table.kinds.get(name)?.reports) ?? 0;
  const move = (to: string): void => {
    if (to && to !== name)
      pile.edit((next) => moveEntry(next, section, name, to), section === 'keys' ? [name, to] : undefined);
  };
  const add = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const spelling = input.value.trim();
    input.value = '';
    if (spelling) pile.edit((next) => addSpelling(next, section, name, spelling));
  };
  const setType = (type: ValueType): void => pile.edit((next) => Object.assign(next.keys[name], { type }));
  return (
    <li class="entry">
      <div class="row">
        <input
          class="name"
          type="text"
          aria-label={t.nameOf(name)}
          defaultValue={name}
          onChange={({ currentTarget }) => move(currentTarget.value.trim())}
        />
        <FillRate name={name} filled={filled} total={table.rows.length} />
        {section === 'keys' && (
          <Select
            label={t.typeOf(name)}
            value={profile.keys[name].type}
            choices={VALUE_TYPES.map((type) => [type, t.types[type]])}
            onChoose={setType}
          />
        )}
        <MergeSelect
          what={name}
          targets={Object.keys(profile[section]).filter((other) => other !== name)}
          onMerge={move}
        />
        <IconButton
          icon="trash"
          label={text.delete(name)}
          onClick={() => pile.edit((next) => removeEntry(next, section, name))}
        />
      </div>
      <div class="chips">
        {spellingsOf(profile, section, name).map((spelling, i) => (
          <Chip
            key={i}
            text={spelling}
            onRemove={() => pile.edit((next) => removeSpelling(next, section, name, spelling))}
          />
        ))}
        <input type="text" aria-label={t.addSpellingTo(name)} placeholder={t.addSpelling} onChange={add} />
      </div>
      {column && column.samples.length > 0 && <small class="samples">{column.samples.join(' · ')}</small>}
    </li>
  );
}
