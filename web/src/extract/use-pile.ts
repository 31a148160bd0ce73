// A pile: its profile, its corrections and what was extracted with them, kept in step with the server.
import { useMemo, useRef, useState } from 'preact/hooks';
import { taughtKeysOf } from '../../../src/server/workbench/keys.js';
import type {
  CorrectionChange,
  ExtractionItem,
  FileName,
  FileView,
  ProjectSummary,
  Teaching,
} from '../../../src/server/workbench/protocol.js';
import { itemsOf } from '../lib/api.js';
import { type Actions, useActions } from '../lib/use-action.js';
import { type Loaded, useLoad } from '../lib/use-load.js';
import { type ReadingState, useReading } from '../lib/use-reading.js';
import { withPending } from './pending.js';
import { type Outbox, useOutbox } from './use-outbox.js';
import { type ProfileEditor, useProfile } from './use-profile.js';

/** Edits come in bursts. */
const SETTLE_MS = 100;
/** Results are shown this often while they come; less often in a large pile, which takes longer to show. */
const SHOW_EVERY_MS = { least: 400, perFile: 2 };

export interface Pile extends ProfileEditor, ReadingState {
  id: string;
  path: string;
  /** With the corrections that are still on their way. */
  files: FileView[];
  teaching?: Teaching;
  run: Loaded<unknown> & { reload(): void };
  actions: Actions;
  outbox: Outbox;
}

export function usePile(project: ProjectSummary): Pile {
  const { id } = project;
  const path = `/projects/${id}`;
  const actions = useActions();
  const { reading, ...readingControls } = useReading(project, actions);
  const profile = useProfile(path, actions);
  const [extracted, setExtracted] = useState<FileView[]>([]);
  const [teaching, setTeaching] = useState<Teaching | undefined>(undefined);
  /** Changes that the server has, and `extracted` does not show yet. */
  const [saved, setSaved] = useState<CorrectionChange[]>([]);
  const [saves, setSaves] = useState(0);
  const outbox = useOutbox(id, (change) => {
    setSaved((all) => [...all, change]);
    setSaves((count) => count + 1);
  });
  /** What the last whole run was made with. While that holds, only corrected files need be fetched again. */
  const whole = useRef('');

  const run = useLoad(
    async (control) => {
      const state = profile.state;
      if (!state) return profile.refresh();
      const settings = JSON.stringify([state.revision, reading]);
      const isPartial = whole.current === settings && taughtKeysOf(state).length === 0;
      const corrected = saved.flatMap(({ withdraw, make }) => [...withdraw, ...make].map(({ fileId }) => fileId ?? ''));
      if (!isPartial) whole.current = '';
      const views = new Map(extracted.map((view) => [view.id, view]));
      let [order, shownAt]: [FileName[], number] = [[], performance.now()];
      const show = (): void => {
        setExtracted(order.flatMap((file) => views.get(file.id) ?? []));
        shownAt = performance.now();
      };
      const body = { ...reading, only: isPartial ? corrected : undefined };
      for await (const item of itemsOf<ExtractionItem>(`${path}/extraction`, body, control)) {
        control.signal.throwIfAborted();
        if ('files' in item) order = item.files;
        else if ('teaching' in item) setTeaching(item.teaching);
        else views.set(item.file.id, item.file);
        if (performance.now() - shownAt > SHOW_EVERY_MS.least + SHOW_EVERY_MS.perFile * views.size) show();
      }
      show();
      setSaved((all) => all.filter((change) => !saved.includes(change)));
      whole.current = settings;
      return true;
    },
    [profile.state, reading, saves],
    SETTLE_MS,
  );
  const reload = (): void => {
    whole.current = '';
    run.reload();
  };
  const files = useMemo(
    () => withPending(extracted, [...saved, ...outbox.waiting]),
    [extracted, saved, outbox.waiting],
  );
  const isLoading = run.isLoading || (!run.error && (run.value !== true || saved.length > 0));
  return {
    ...{ ...profile, ...readingControls, id, path, reading, files, teaching, actions, outbox },
    run: { ...run, isLoading, reload },
  };
}
