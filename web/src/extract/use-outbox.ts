// Corrections on their way to the server. The browser keeps each until the server has it, also over a reload.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CorrectionChange } from '../../../src/server/workbench/protocol.js';
import { oneAtATime } from '../../../src/server/workbench/turns.js';
import { type ApiError, asApiError, sendJson } from '../lib/api.js';
import { kept } from '../lib/kept.js';

const RETRY_MS = 2000;

type Queued = CorrectionChange & { id: number };

export interface Outbox {
  waiting: CorrectionChange[];
  /** Why they could not be sent. */
  error?: ApiError;
  add(change: CorrectionChange): void;
  /** Resolves when all are saved. */
  flush(): Promise<void>;
  retry(): void;
  discard(): void;
}

export function useOutbox(project: string, onSaved: (change: CorrectionChange) => void): Outbox {
  const store = kept<Queued[]>(`unsaved-${project}`, localStorage);
  const read = (): Queued[] => store.get() ?? [];
  const [waiting, setWaiting] = useState(read);
  const [error, setError] = useState<ApiError | undefined>(undefined);
  const inTurn = useRef(oneAtATime()).current;
  const write = (queue: Queued[]): void => {
    store.set(queue.length ? queue : undefined);
    setWaiting(queue);
  };
  const flush = (): Promise<void> =>
    inTurn(async () => {
      for (let [first] = read(); first; [first] = read()) {
        await sendJson('PATCH', `/projects/${project}/corrections`, first);
        onSaved(first);
        write(read().filter(({ id }) => id !== first.id));
      }
      // Another tab may have sent them.
      setWaiting((before) => (before.length ? read() : before));
      setError(undefined);
    });
  const retry = (): void => void flush().catch((thrown) => setError(asApiError(thrown)));
  useEffect(retry, []);
  useEffect(() => {
    if (error?.code !== 'offline') return;
    const timer = setTimeout(retry, RETRY_MS);
    return () => clearTimeout(timer);
  }, [error]);
  return {
    ...{ waiting, error, flush, retry },
    add(change) {
      write([...read(), { ...change, id: Math.random() }]);
      retry();
    },
    discard() {
      write([]);
      setError(undefined);
    },
  };
}
