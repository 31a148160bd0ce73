// A pile's records, with what its corrections teach.
import { setImmediate } from 'node:timers/promises';
import { correctorOf, targetOf } from '../../api/corrections.js';
import { type Learning, profileToPrepare } from '../../api/learn.js';
import type { Assignment } from '../../extract/learn/learner.js';
import { extractFiles } from '../../jobs/batch/extract-files.js';
import type { BatchControl, Outcome } from '../../jobs/batch/run.js';
import type { Extracted } from '../../jobs/tasks/extract.js';
import { throwIfAborted } from '../../model/errors.js';
import type { Example } from '../../model/learned.js';
import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import { inForce } from './corrections.js';
import type { ProjectFile } from './files.js';
import { HeldFiles } from './held-files.js';
import { taughtKeysOf } from './keys.js';
import type { FileView, ProfileState, ProjectCorrection } from './protocol.js';
import type { Opened } from './requests.js';
import { oneAtATime } from './turns.js';

/**
 * In characters. A value as short as this recurs by chance, so only the place pointed at counts. A longer one counts
 * wherever it stands: the place that a user happens to click is often not the one that other layouts share.
 */
const LONGEST_CHANCE_MATCH = 3;

export interface Extraction {
  /** With what was learned. */
  profile: Profile | undefined;
  learning?: Learning;
  /** The outcomes of some of the files, in their order, before corrections. */
  outcomesOf(files: readonly ProjectFile[]): AsyncIterable<Outcome<Extracted>>;
  corrections: ProjectCorrection[];
  viewOf(outcome: Outcome<Extracted>): FileView;
}

export const profileOf = ({ yaml, profile }: ProfileState): Profile | undefined => (yaml.trim() ? profile : undefined);

/** Without the taught keys, so that adding one makes no file be read again. */
export const profileToRead = (state: ProfileState): Profile =>
  profileToPrepare({ keys: taughtKeysOf(state) }, state.profile);

function viewerOf(corrections: ProjectCorrection[], profile: Profile | undefined): Extraction['viewOf'] {
  const byFile = groupBy(corrections, ({ fileId }) => fileId);
  return (outcome) => {
    const { id, name, stamp } = outcome.file as ProjectFile;
    if (outcome.error) {
      const error = { code: outcome.error.code, message: outcome.error.reason };
      return { id, name, stamp, records: [], corrections: [], error };
    }
    const [{ records }, own] = [outcome.result, byFile.get(id) ?? []];
    return {
      ...{ id, name, stamp, records: correctorOf(own, profile)(records, stamp) },
      corrections: own.map((correction) => ({ correction, target: targetOf(correction, records, stamp, profile) })),
    };
  };
}

/** Files that are not held are read as they are needed. */
export class PileReader {
  private readonly inTurn = oneAtATime();
  private readonly held = new HeldFiles();

  /** `onRead` gets the first views early, while no key has to be learned for them. */
  extract(opened: Opened, control: BatchControl, onRead?: (view: FileView) => void): Promise<Extraction> {
    return this.inTurn(async () => {
      const { project, files, options } = opened;
      const state = await project.profile();
      const corrections = inForce(await project.corrections(), state);
      const [keys, given] = [taughtKeysOf(state), profileOf(state)];
      const learns = keys.length > 0 || given?.learned !== undefined;
      const exemplary = corrections.filter(({ key }) => learns && (key === null || keys.includes(key)));
      const early = viewerOf(corrections, given);
      const need = { profile: profileToRead(state), named: exemplary.map(({ file }) => file) };
      await this.held.update(opened, need, control, (read) => learns || onRead?.(early(read)));

      const cells = this.examplesOf(exemplary, keys, state.profile);
      const pile = files.map(({ name }) => name);
      const learning = learns
        ? await this.held.learner.learn({ keys, cells }, { profile: given, pile, signal: control.signal })
        : undefined;
      const profile = learning?.profile ?? given;
      const known = await this.outcomesOfHeld(learning, control.signal);
      async function* outcomesOf(some: readonly ProjectFile[]): AsyncIterable<Outcome<Extracted>> {
        const own = some.flatMap((file) => {
          const outcome = known.get(file.name);
          return outcome ? [[file, { ...outcome, file }] as const] : [];
        });
        const journal = own.length < some.length ? project.openJournal() : undefined;
        try {
          yield* extractFiles(some, { options, profile }, control, journal, new Map(own));
        } finally {
          await journal?.close();
        }
      }
      return { profile, learning, outcomesOf, corrections, viewOf: viewerOf(corrections, profile) };
    });
  }

  /** Finds the report of each typed value, under the profile as it will be. */
  assign(opened: Opened, state: ProfileState, cells: Example[], control: BatchControl): Promise<Assignment> {
    return this.inTurn(async () => {
      await this.held.update(opened, { profile: profileToRead(state), named: cells.map(({ file }) => file) }, control);
      return this.held.learner.assign(cells);
    });
  }

  /** The records of a file that is held, without learned keys or corrections. */
  recordsOf(name: string): Extracted['records'] {
    return this.held.resultOf(name)?.records ?? [];
  }

  /** The corrections that are applied to a taught key, the latest first. Then the rows that a loaded profile was taught. */
  private examplesOf(corrections: ProjectCorrection[], keys: string[], profile: Profile): Example[] {
    const made = corrections.toReversed().flatMap((correction): Example[] => {
      const { file, value } = correction;
      const source = value.length <= LONGEST_CHANCE_MATCH ? correction.source : undefined;
      const result = this.held.resultOf(file);
      if (!result) return [];
      const { report, key, obstacle } = targetOf(correction, result.records, result.stamp, profile);
      return key === null || obstacle ? [] : [{ file, report, key, value, source }];
    });
    const loaded = profile.learned?.rows.flatMap(({ file, values }) =>
      values.map(({ key, value }) => ({ file, key, value })),
    );
    return [...made, ...(loaded ?? [])].filter(({ key }) => keys.includes(key));
  }

  /** It pauses after each file, since applying learned keys is done on the server's own thread. */
  private async outcomesOfHeld(learning?: Learning, signal?: AbortSignal): Promise<Map<string, Outcome<Extracted>>> {
    const outcomes = new Map<string, Outcome<Extracted>>();
    for (const [name, read] of this.held.reads) {
      if (learning) await setImmediate();
      throwIfAborted(signal);
      const isDone = read.error || !learning;
      outcomes.set(name, isDone ? read : { ...read, result: { ...read.result, records: learning.recordsOf(name) } });
    }
    return outcomes;
  }
}
