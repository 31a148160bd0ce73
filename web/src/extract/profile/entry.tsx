import type { VNode } from 'preact';
import {
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
  type KeyRule,
} from '../../../../src/model/profile.js';
import { VALUE_TYPES, type ValueType } from '../../../../src/model/records.js';
import { useText } from '../../text/index.js';
import { Check, once, Select } from '../../ui/choice.js';
import { IconButton } from '../../ui/icon.js';
import type { Column } from '../table.js';
import {
  addSpelling,
  moveEntry,
  removeEntry,
  removeSpelling,
  ruleOf,
  setRule,
  setTaught,
  spellingsOf,
} from './edits.js';
import type { ProfileProps } from './found-pane.js';
import { MergeMenu } from './merge-menu.js';

type Typed = { currentTarget: HTMLInputElement };

export function Chip({ text, onRemove }: { text: string; onRemove(): void }): VNode {
  const t = useText();
  return (
    <span class="chip">
      {text}
      <IconButton icon="close" label={t.profile.remove(text)} onClick={once(onRemove)} />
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

/** A key's type, how its dates or numbers are written, and whether it is required or taught. */
function KeyOptions({
  name,
  pile,
  profile,
  column,
}: Omit<ProfileProps, 'table'> & { name: string; column?: Column }): VNode {
  const t = useText().profile;
  const rule = ruleOf(profile, name);
  const set = (options: Partial<KeyRule>): void => pile.edit((next) => setRule(next.profile, name, options));
  const learned =
    pile.teaching?.columns.find(({ key }) => key === name) ?? profile.learned?.keys.find((key) => key.name === name);
  const type = rule.type === 'text' ? (learned?.type ?? rule.type) : rule.type;
  const typeName = (each: ValueType): string =>
    each === 'text' && learned ? t.asLearned(t.types[learned.type]) : t.types[each];
  return (
    <div class="row wrapping">
      <Select
        label={t.typeOf(name)}
        value={rule.type}
        choices={VALUE_TYPES.map((each) => [each, typeName(each)])}
        onChoose={(each) => set({ type: each })}
      />
      {type === 'date' && (
        <Select<DateOrder | ''>
          label={t.dateOrderOf(name)}
          value={rule.dateOrder ?? ''}
          choices={[
            ['', profile.dateOrder ? t.dateOrders[profile.dateOrder] : t.anyDateOrder],
            ...DATE_ORDERS.map((each) => [each, t.dateOrders[each]] as const),
          ]}
          onChoose={(each) => set({ dateOrder: each || undefined })}
        />
      )}
      {(type === 'number' || type === 'quantity') && (
        <Select<DecimalMark | ''>
          label={t.decimalMarkOf(name)}
          value={rule.decimalMark ?? ''}
          choices={[
            ['', profile.decimalMark ? t.decimalMarks[profile.decimalMark] : t.anyDecimalMark],
            ...DECIMAL_MARKS.map((each) => [each, t.decimalMarks[each]] as const),
          ]}
          onChoose={(each) => set({ decimalMark: each || undefined })}
        />
      )}
      <Check label={t.required} isOn={rule.required} onToggle={(required) => set({ required })} />
      <Check
        label={t.taught}
        isOn={column?.isTaught === true}
        onToggle={(isOn) => pile.edit((next) => setTaught(next, name, isOn))}
      />
    </div>
  );
}

/** A report type or a key. `names` are all of its section. */
export function Entry({ name, names, table, ...props }: ProfileProps & { name: string; names: string[] }): VNode {
  const text = useText();
  const t = text.profile;
  const { section, pile, profile } = props;
  const column = section === 'keys' ? table.columns.find(({ key }) => key === name) : undefined;
  const filled = (section === 'keys' ? column?.filled : table.kinds.get(name)?.reports) ?? 0;
  const move = (to: string): void => pile.edit((next) => moveEntry(next, section, name, to));
  const rename = ({ currentTarget: input }: Typed): void => {
    const to = input.value.trim();
    if (to && to !== name && (!names.includes(to) || confirm(t.confirmMerge(name, to)))) move(to);
    else input.value = name;
  };
  const add = ({ currentTarget: input }: Typed): void => {
    const spelling = input.value.trim();
    input.value = '';
    if (spelling) pile.edit((next) => addSpelling(next.profile, section, name, spelling));
  };
  return (
    <li class="entry">
      <div class="row">
        <input class="name" type="text" aria-label={t.nameOf(name)} defaultValue={name} onChange={rename} />
        <FillRate name={name} filled={filled} total={table.rows.length} />
        <MergeMenu what={name} targets={names.filter((other) => other !== name)} onMerge={move} />
        <IconButton
          icon="trash"
          label={text.delete(name)}
          onClick={once(() => pile.edit((next) => removeEntry(next.profile, section, name)))}
        />
      </div>
      {section === 'keys' && <KeyOptions {...props} name={name} column={column} />}
      <div class="chips">
        {spellingsOf(profile, section, name).map((spelling, i) => (
          <Chip
            key={i}
            text={spelling}
            onRemove={() => pile.edit((next) => removeSpelling(next.profile, section, name, spelling))}
          />
        ))}
        <input type="text" aria-label={t.addSpellingTo(name)} placeholder={t.addSpelling} onChange={add} />
      </div>
      {column && column.samples.length > 0 && <small class="samples">{column.samples.join(' · ')}</small>}
    </li>
  );
}
