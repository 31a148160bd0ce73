import type { VNode } from 'preact';
import { useText } from '../text/index.js';

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  choices: readonly (readonly [value: Value, text: string])[];
  onChoose(value: NoInfer<Value>): void;
}

export function Select<Value extends string>({ label, value, choices, onChoose }: ChoiceProps<Value>): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value as Value)}>
      {choices.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Segments<Value extends string>({ label, value, choices, onChoose }: ChoiceProps<Value>): VNode {
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map(([each, text]) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChoose(each)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface CheckProps {
  label: string;
  isOn: boolean;
  onToggle(isOn: boolean): void;
}

export function Check({ label, isOn, onToggle }: CheckProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={({ currentTarget }) => onToggle(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Ignores the second click of a double click, which may land on the item that has taken the first one's place. */
export const once =
  (action: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) action();
  };

export function Search({ value, onSearch }: { value: string; onSearch(text: string): void }): VNode {
  const t = useText();
  return (
    <input
      class="pushed"
      type="search"
      aria-label={t.search}
      placeholder={t.search}
      value={value}
      onInput={({ currentTarget }) => onSearch(currentTarget.value)}
    />
  );
}
