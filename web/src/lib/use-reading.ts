import { useState } from 'preact/hooks';
import type { ProjectSummary, Reading } from '../../../src/server/workbench/protocol.js';
import { sendJson } from './api.js';
import type { Actions } from './use-action.js';

export interface ReadingState {
  reading: Reading;
  setReading(reading: Reading): void;
  addPassword(password: string): void;
}

/** How a project's files are read. All but the passwords is stored with the project. */
export function useReading({ id, settings }: ProjectSummary, actions: Actions): ReadingState {
  const [reading, setState] = useState<Reading>(settings);
  return {
    reading,
    setReading(next) {
      setState(next);
      actions.run(() => sendJson('PUT', `/projects/${id}/settings`, { ...next, passwords: undefined }));
    },
    addPassword: (password) => setState({ ...reading, passwords: [...(reading.passwords ?? []), password] }),
  };
}
