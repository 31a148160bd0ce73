import { useEffect, useState } from 'preact/hooks';
import { type ApiError, asApiError, type Control, type Progress } from './api.js';

export interface Loaded<Value> {
  /** The latest that came, also while the next is loading. */
  value?: Value;
  error?: ApiError;
  isLoading: boolean;
  progress?: Progress;
}

/** Loads again when `inputs` change, once they have been still for `delay` milliseconds. */
export function useLoad<Value>(
  load: (control: Required<Control>) => Promise<Value>,
  inputs: unknown[],
  delay = 0,
): Loaded<Value> & { reload(): void } {
  const [state, setState] = useState<Loaded<Value>>({ isLoading: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const left = new AbortController();
    const update = (change: Partial<Loaded<Value>>): void => {
      if (!left.signal.aborted) setState((old) => ({ ...old, ...change }));
    };
    const start = (): Promise<void> =>
      load({ signal: left.signal, onProgress: (progress) => update({ progress }) }).then(
        (value) => update({ value, isLoading: false }),
        (error) => update({ error: asApiError(error), isLoading: false }),
      );
    update({ isLoading: true, error: undefined, progress: undefined });
    const timer = setTimeout(start, state.value === undefined ? 0 : delay);
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}
