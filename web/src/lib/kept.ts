// What the browser keeps for the page, by name.
import { useState } from 'preact/hooks';

export interface Kept<Value> {
  get(): Value | undefined;
  set(value: Value | undefined): void;
}

/** By default it lasts as long as the tab. */
export function kept<Value>(name: string, storage = sessionStorage): Kept<Value> {
  const key = `docstitch-${name}`;
  return {
    get: () => JSON.parse(storage.getItem(key) ?? 'null') ?? undefined,
    set: (value) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value))),
  };
}

/** State that outlasts its component and a reload. `name` must not change. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => kept<Value>(name).get() ?? initial);
  const set = (next: Value): void => {
    setValue(next);
    kept(name).set(next);
  };
  return [value, set];
}
