import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { OptionSpec } from '../../../src/clean/option-specs.js';
import { useText } from '../text/index.js';
import { Check, Select } from '../ui/choice.js';

interface ControlProps {
  spec: OptionSpec;
  value: unknown;
  onSet(value: unknown): void;
}

type Typed = { currentTarget: HTMLInputElement };

/** Wider than this, a slider's steps are too coarse to be of use. */
const WIDEST_SLIDER = 200;
/** A number is applied when no key has been typed for this long. */
const TYPING_PAUSE_MS = 600;

/** A number outside its range becomes the nearest within it, and is shown as that. */
function NumberControl({ spec: { name, range }, value, onSet }: ControlProps): VNode {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const bounds = range && !Array.isArray(range) ? range : undefined;
  const { min = -Infinity, max = Infinity } = bounds ?? {};
  const span = max - min;
  const apply = (text: string): void => {
    setTyped(undefined);
    if (text !== '') onSet(Math.min(Math.max(Number(text), min), max));
  };
  useEffect(() => {
    // One that is too small may be the start of one that is not.
    if (!typed || (Number(typed) >= 0 && Number(typed) < min)) return;
    const timer = setTimeout(() => apply(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, onSet]);
  return (
    <div class="row">
      {span <= WIDEST_SLIDER && (
        <input
          type="range"
          aria-label={name}
          {...bounds}
          step={span > 10 ? 1 : 0.05}
          value={Number(value)}
          onInput={({ currentTarget }) => apply(currentTarget.value)}
        />
      )}
      <input
        type="number"
        aria-label={name}
        {...bounds}
        step="any"
        value={typed ?? `${value}`}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => apply(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </div>
  );
}

/** A text as it is, and a list or a map as JSON. */
function TextControl({ spec, value, onSet }: ControlProps): VNode {
  const t = useText();
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const isJson = typeof spec.value === 'object';
  const set = ({ currentTarget: input }: Typed): void => {
    input.setCustomValidity('');
    try {
      onSet(input.value === '' ? spec.value : isJson ? JSON.parse(input.value) : input.value);
      setTyped(undefined);
    } catch {
      input.setCustomValidity(t.convert.notJson);
      input.reportValidity();
    }
  };
  const shown = typed ?? (isJson ? JSON.stringify(value) : `${value ?? ''}`);
  return (
    <input
      type="text"
      aria-label={spec.name}
      value={shown}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={set}
      onBlur={() => setTyped(undefined)}
    />
  );
}

function Control(props: ControlProps): VNode {
  const { spec, value, onSet } = props;
  if (!Array.isArray(spec.range))
    return typeof spec.value === 'number' ? <NumberControl {...props} /> : <TextControl {...props} />;
  const choices = spec.range.map((each) => [`${each}`, `${each}`] as const);
  return <Select label={spec.name} value={`${value}`} choices={choices} onChoose={onSet} />;
}

/** The control that suits an option's schema. */
export function OptionControl(props: ControlProps): VNode {
  const { spec, value, onSet } = props;
  const description = useText().convert.explained[spec.name] ?? spec.description?.replaceAll('`', '');
  return (
    <div class="option">
      {typeof spec.value === 'boolean' ? (
        <Check label={spec.name} isOn={value === true} onToggle={onSet} />
      ) : (
        <>
          <code>{spec.name}</code>
          <Control {...props} />
        </>
      )}
      {description && <small>{description}</small>}
    </div>
  );
}
