// A pile's profile, kept in step with the server and with other tabs.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ProfileState } from '../../../src/server/workbench/protocol.js';
import { asApiError, type Control, getJson, sendJson } from '../lib/api.js';
import type { Actions } from '../lib/use-action.js';

/** It changes a copy of the profile and of its keys' identities. */
export type Edit = (draft: Pick<ProfileState, 'profile' | 'keys'>) => unknown;

export interface ProfileEditor {
  state?: ProfileState;
  /** Fetches the latest revision. */
  refresh(): Promise<ProfileState>;
  /** If another tab has changed the profile, the edit is made to that revision. */
  edit(edit: Edit): void;
  /** Runs a request that answers with a new revision, which can then be undone. */
  change(save: (now: ProfileState, control: Control) => Promise<ProfileState>): void;
  put(body: Partial<ProfileState>): Promise<ProfileState>;
  undo?(): void;
}

export function useProfile(path: string, actions: Actions): ProfileEditor {
  const [state, setState] = useState<ProfileState | undefined>(undefined);
  const latest = useRef(state);
  const history = useRef<{ before: ProfileState; after: string }[]>([]);
  const adopt = (next: ProfileState): ProfileState => {
    if (next.revision !== latest.current?.revision) latest.current = next;
    setState(latest.current);
    return latest.current;
  };
  const refresh = async (): Promise<ProfileState> => {
    const known = latest.current;
    const fetched = await getJson<ProfileState>(`${path}/profile`);
    // An edit that was saved meanwhile is newer.
    return latest.current && latest.current !== known ? latest.current : adopt(fetched);
  };
  useEffect(() => {
    const look = (): unknown => refresh().catch(() => {});
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, []);

  const put: ProfileEditor['put'] = (body) => sendJson('PUT', `${path}/profile`, body);
  const change: ProfileEditor['change'] = (save) =>
    actions.run(async (control) => {
      const before = await refresh();
      const after = await save(before, control).catch(async (error) => {
        if (asApiError(error).code === 'edit-conflict') await refresh();
        throw error;
      });
      if (after.revision !== before.revision) history.current.push({ before, after: after.revision });
      adopt(after);
    });
  const undo = (): void =>
    actions.run(async () => {
      const step = history.current.pop();
      if (step) adopt(await put({ revision: step.after, yaml: step.before.yaml, keys: step.before.keys }));
    });
  return {
    ...{ state, refresh, change, put },
    edit: (edit) =>
      change((now) => {
        const draft = structuredClone(now);
        edit(draft);
        return put(draft);
      }),
    undo: state && history.current.at(-1)?.after === state.revision ? undo : undefined,
  };
}
