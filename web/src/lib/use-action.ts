import { useRef, useState } from 'preact/hooks';
import { type ApiError, asApiError, type Control, type Progress } from './api.js';

export interface Actions {
  /** Actions run one after another, in the order asked for. */
  run(action: (control: Control) => Promise<unknown>): void;
  isBusy: boolean;
  progress?: Progress;
  error?: ApiError;
  dismiss(): void;
}

/** For what a user asks for and the server does: saving, uploading, downloading. */
export function useActions(): Actions {
  const last = useRef<Promise<unknown>>(Promise.resolve());
  const [waiting, setWaiting] = useState(0);
  const [progress, setProgress] = useState<Progress | undefined>(undefined);
  const [error, setError] = useState<ApiError | undefined>(undefined);
  const run: Actions['run'] = (action) => {
    setWaiting((count) => count + 1);
    setError(undefined);
    last.current = last.current
      .then(() => action({ onProgress: setProgress }))
      .catch((thrown) => setError(asApiError(thrown)))
      .finally(() => {
        setProgress(undefined);
        setWaiting((count) => count - 1);
      });
  };
  return { run, isBusy: waiting > 0, progress, error, dismiss: () => setError(undefined) };
}
