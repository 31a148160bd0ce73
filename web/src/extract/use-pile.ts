// A pile's profile and what was extracted with it, kept in step with the server.
import { useRef, useState } from 'preact/hooks';
import type { Correction } from '../../../src/model/corrections.js';
import type { Profile } from '../../../src/model/profile.js';
import type { FileView, ProfileState, Reading } from '../../../src/server/workbench/protocol.js';
import { type Control, getJson, itemOf, itemsOf, sendJson } from '../lib/api.js';
import { type Actions, useActions } from '../lib/use-action.js';
import { type Loaded, useLoad } from '../lib/use-load.js';

/** Edits come in bursts. */
const SETTLE_MS = 400;
/** Early results are shown when they have grown by this factor, so that all the showing takes linear time. */
const SHOW_AT_GROWTH = 1.5;

/** A key and its new name. */
export type Move = [from: string, to: string];

export interface Pile {
  id: string;
  path: string;
  files: FileView[];
  state?: ProfileState;
  run: Loaded<unknown> & { reload(): void };
  actions: Actions;
  reading: Reading;
  setReading(reading: Reading): void;
  addPassword(password: string): void;
  edit(change: (profile: Profile) => void, moved?: Move): void;
  setYaml(yaml: string | Promise<string>): void;
  draft(): void;
  undo?(): void;
  correct(correction: Correction, withdraw?: boolean): void;
}

interface Step {
  yaml: string;
  moved?: Move;
}

export function usePile(id: string): Pile {
  const path = `/projects/${id}`;
  const actions = useActions();
  const [reading, setReading] = useState<Reading>({});
  const [files, setFiles] = useState<FileView[]>([]);
  const [state, setState] = useState<ProfileState | undefined>(undefined);
  const latest = useRef(state);
  const history = useRef<Step[]>([]);
  /** Files corrected since the run began, which it knows nothing of. */
  const corrected = useRef(new Map<string, FileView>());
  const [edits, setEdits] = useState(0);

  const show = (views: FileView[]): void => setFiles(views.map((view) => corrected.current.get(view.name) ?? view));
  const run = useLoad(
    async (control) => {
      latest.current ??= await getJson<ProfileState>(`${path}/profile`);
      setState(latest.current);
      corrected.current.clear();
      const views: FileView[] = [];
      let shown = files.length;
      for await (const view of itemsOf<FileView>(`${path}/extraction`, reading, control)) {
        if (views.push(view) <= shown * SHOW_AT_GROWTH) continue;
        shown = views.length;
        show(views);
      }
      show(views);
      return true;
    },
    [edits, reading],
    SETTLE_MS,
  );

  const adopt = (next: ProfileState): void => {
    latest.current = next;
    setState(next);
    setEdits((count) => count + 1);
  };
  const change = (save: (now: ProfileState, control: Control) => Promise<ProfileState>, moved?: Move): void =>
    actions.run(async (control) => {
      const now = latest.current as ProfileState;
      const next = await save(now, control);
      // A merge cannot be told apart again, so its corrections stay with the key that they went to.
      history.current.push({
        yaml: now.yaml,
        moved: moved && !Object.hasOwn(now.profile.keys, moved[1]) ? moved : undefined,
      });
      adopt(next);
    });
  const put = (body: object): Promise<ProfileState> => sendJson('PUT', `${path}/profile`, body);
  const undo = (): void =>
    actions.run(async () => {
      const step = history.current.pop();
      if (step) adopt(await put({ yaml: step.yaml, moved: step.moved?.toReversed() }));
    });

  return {
    ...{ id, path, files, state, run, actions, reading, setReading },
    addPassword: (password) => setReading({ ...reading, passwords: [...(reading.passwords ?? []), password] }),
    edit: (edit, moved) =>
      change((now) => {
        const profile = structuredClone(now.profile);
        edit(profile);
        return put({ yaml: now.yaml, profile, moved });
      }, moved),
    setYaml: (yaml) => change(async () => put({ yaml: await yaml })),
    draft: () => change((_, control) => itemOf(`${path}/draft`, reading, control)),
    undo: history.current.length ? undo : undefined,
    correct: (correction, withdraw) =>
      actions.run(async () => {
        const view = await sendJson<FileView>('POST', `${path}/correction`, { ...reading, correction, withdraw });
        corrected.current.set(view.name, view);
        setFiles((all) => all.map((each) => (each.name === view.name ? view : each)));
      }),
  };
}
