// Keeps a pile's reports with their cues, and learns keys from examples. A key is trained again only if its examples,
// or the files, have changed.
import type { Source } from '../../model/blocks.js';
import { type Examples, LEARNED_VERSION, type LearnedKey, SURE, type TypedRow } from '../../model/learned.js';
import { cached } from '../../model/memo.js';
import { groupBy } from '../../model/numbers.js';
import type { Profile } from '../../model/profile.js';
import type { Field, ReportRecord, ValueType } from '../../model/records.js';
import { makeWarning } from '../../model/warnings.js';
import { excerptOf } from '../fields/reading.js';
import { runStepsUnlessAborted, type Steps } from '../steps.js';
import { type Doubts, doubtOf, mostTelling } from './advice.js';
import { guessOf, withLearned } from './apply.js';
import { type Assigned, assign, type Member, type Problem } from './assign.js';
import { LEAST_CONFIDENCE } from './confidence.js';
import { Cues } from './cues.js';
import { type KeyResult, learnKey } from './key.js';
import { textAt } from './place.js';
import { CuedReport } from './report.js';
import { type Columns, withSplitOf } from './rules.js';
import { MOST_SEGMENTS, sampleOf, segmentCountOf, spreadOver } from './sample.js';
import type { ReportView } from './view.js';

/** A file that was read for learning. Plain data. */
export interface Prepared {
  /** Without the learned keys. */
  records: ReportRecord[];
  /** One for each record. */
  views: ReportView[];
}

export type Assignment = ReturnType<typeof assign>;

export interface LearnerOptions {
  /** Its rules are kept, and so are its learned keys that the examples do not have. */
  profile?: Profile;
  /** The names of all the pile's files, where only a sample of them was added. */
  pile?: readonly string[];
  signal?: AbortSignal;
}

export interface Column {
  key: string;
  type: ValueType;
  /** How many examples it was given, and how many of them stand in their reports or are empty. */
  examples: number;
  found: number;
  /** From 0 to 1: the share of the other reports' cells that is expected to be right. Null if there are none. */
  expected: number | null;
}

export interface Learning {
  /** With its `learned` section. */
  profile: Profile;
  columns: Column[];
  /** Examples that were not used, or not found in their files. */
  problems: Problem[];
  /** The reports that would teach the most, best first, each with the keys that are in doubt there. */
  next: { file: string; report: number; keys: string[] }[];
  /** What `extract` gives for a file of the learner with this profile. */
  recordsOf(file: string): ReportRecord[];
}

interface Trained extends KeyResult {
  /** What it was trained on. */
  signature: string;
  guess: (report: CuedReport) => Field | undefined;
}

/** The sample has this many reports at most. */
const MOST_REPORTS = 250;
const NEXT_COUNT = 5;

function problemsOf({ key, typed }: Trained, examples: readonly Assigned[]): Problem[] {
  return typed.flatMap(({ value, unconfirmed, nearest }, i) => {
    if (!unconfirmed) return [];
    const about = { key: key.name, value: excerptOf(value) };
    const warning = nearest
      ? makeWarning('example-nearly-found', { ...about, nearest: excerptOf(nearest) })
      : makeWarning('example-not-found', about);
    return { file: examples[i].member.file, ...warning };
  });
}

export class Learner {
  private readonly cues = new Cues();
  private readonly files = new Map<string, { records: ReportRecord[]; segments: number; members: () => Member[] }>();
  private readonly trained = new Map<string, Trained>();

  /** Adds a file, or replaces the one of its name. */
  add({ records, views }: Prepared): void {
    const [{ file }] = records;
    let members: Member[] | undefined;
    const make = (): Member[] =>
      views.map((view, i) => ({ file, number: i + 1, report: new CuedReport(view, this.cues) }));
    this.files.set(file, { records, segments: segmentCountOf(views), members: () => (members ??= make()) });
    this.trained.clear();
  }

  remove(file: string): void {
    if (this.files.delete(file)) this.trained.clear();
  }

  /** The text that an example with this place and no value stands for, and its report. */
  valueAt(file: string, source: Source): { report: number; value: string } | undefined {
    return this.membersOf(file)
      .map(({ number, report }) => ({ report: number, value: textAt(report.facts.segments, source) }))
      .find(({ value }) => value);
  }

  /** The report of each example, and the examples that have none. */
  assign(cells: Examples['cells']): Assignment {
    return assign(cells, [...this.files.keys()], (file) => this.membersOf(file));
  }

  /** The files must have been prepared with `profileToPrepare` of these examples and this profile. */
  learn(examples: Columns & Pick<Examples, 'cells' | 'fileHeading'>, options: LearnerOptions = {}): Promise<Learning> {
    return runStepsUnlessAborted(this.steps(examples, options), options.signal);
  }

  private *steps(examples: Parameters<Learner['learn']>[0], options: LearnerOptions): Steps<Learning> {
    const given = withSplitOf(examples, options.profile);
    const files = [...this.files.keys()];
    const members: Member[] = [];
    let segments = 0;
    for (const file of sampleOf(options.pile ?? files)) {
      if (segments >= MOST_SEGMENTS) break;
      segments += this.files.get(file)?.segments ?? 0;
      for (const member of this.membersOf(file)) members.push(member);
      yield;
    }
    const { assigned, problems } = this.assign(examples.cells);
    const sample = spreadOver(
      members.filter(({ report }) => report.facts.segments.length > 0),
      MOST_REPORTS,
    );
    const byKey = groupBy(assigned, ({ key }) => key);
    const examplesOf = (name: string): Assigned[] => byKey.get(name) ?? [];
    const trained: Trained[] = [];
    for (const name of new Set(examples.keys)) {
      yield;
      trained.push(this.train(name, examplesOf(name), sample));
    }
    const kept = (given.learned?.keys ?? []).filter(({ name }) => !examples.keys.includes(name));
    const guessers = new Map([
      ...trained.map(({ key, guess }) => [key, guess] as const),
      ...kept.map((key) => [key, this.guesserOf(key)] as const),
    ]);
    const fileHeading = examples.fileHeading ?? given.learned?.fileHeading;
    const profile: Profile = {
      ...given,
      learned: {
        version: LEARNED_VERSION,
        ...(fileHeading && { fileHeading }),
        keys: [...guessers.keys()],
        rows: rowsOf(trained, examplesOf, given.learned?.rows ?? [], kept),
      },
    };
    const doubts = sample.map((member): Doubts => {
      const open = trained.filter(({ key }) => !examplesOf(key.name).some((example) => example.member === member));
      return {
        ...member,
        byKey: new Map(open.map(({ key, guess }) => [key.name, doubtOf(guess(member.report), key)])),
      };
    });
    return {
      profile,
      columns: trained.map((each) => columnOf(each, doubts)),
      problems: [...problems, ...trained.flatMap((each) => problemsOf(each, examplesOf(each.key.name)))],
      next: mostTelling(doubts, NEXT_COUNT).map((i) => ({
        file: sample[i].file,
        report: sample[i].number,
        keys: [...doubts[i].byKey].flatMap(([name, doubt]) => (doubt > 1 - SURE ? name : [])),
      })),
      recordsOf: (file) =>
        (this.files.get(file)?.records ?? []).map((record, i) => {
          const { report } = this.membersOf(file)[i];
          return withLearned(record, report, profile, (key) => guessers.get(key)?.(report));
        }),
    };
  }

  private membersOf(file: string): Member[] {
    return this.files.get(file)?.members() ?? [];
  }

  /** It uses the weights as the profile stores them, so that its answers are those of `extract`. */
  private guesserOf(key: LearnedKey): Trained['guess'] {
    const weights = this.cues.weightsOf(key.cues);
    return cached((report: CuedReport) => guessOf(report, key, weights));
  }

  private train(name: string, examples: readonly Assigned[], sample: readonly Member[]): Trained {
    const signature = JSON.stringify(
      examples.map(({ member, value, source }) => [member.file, member.number, value, source]),
    );
    const known = this.trained.get(name);
    if (known?.signature === signature) return known;
    const given = examples.map(({ member, value, source }) => ({ report: member.report, value, source }));
    const reports = sample.map(({ report }) => report);
    const result = learnKey(name, given, reports, this.cues);
    const trained = { ...result, signature, guess: this.guesserOf(result.key) };
    this.trained.set(name, trained);
    return trained;
  }
}

/** The examples by report, with the `earlier` ones of the keys that are `kept`. */
function rowsOf(
  trained: Trained[],
  examplesOf: (name: string) => Assigned[],
  earlier: TypedRow[],
  kept: LearnedKey[],
): TypedRow[] {
  const rows = new Map<string, TypedRow>();
  for (const row of earlier) {
    const values = row.values.filter(({ key }) => kept.some(({ name }) => name === key));
    if (values.length) rows.set(row.fingerprint, { ...row, values });
  }
  for (const { key, typed } of trained)
    for (const [i, { member }] of examplesOf(key.name).entries()) {
      const { fingerprint } = member.report;
      const row = rows.get(fingerprint) ?? { file: member.file, fingerprint, values: [] };
      const { nearest: _, ...value } = typed[i];
      rows.set(fingerprint, { ...row, values: [...row.values, value] });
    }
  return [...rows.values()];
}

/** A key's summary. Cells that are rightly empty do not count, or a mostly empty column would always look good. */
function columnOf({ key, typed, guess }: Trained, doubts: readonly Doubts[]): Column {
  let [right, counted] = [0, 0];
  for (const { report, byKey } of doubts) {
    const doubt = byKey.get(key.name);
    if (doubt === undefined) continue;
    const isFilled = (guess(report)?.confidence ?? 0) >= LEAST_CONFIDENCE;
    right += isFilled ? 1 - doubt : 0;
    counted += isFilled ? 1 : doubt;
  }
  return {
    key: key.name,
    type: key.type,
    examples: typed.length,
    found: typed.filter(({ unconfirmed }) => !unconfirmed).length,
    expected: counted ? Math.round((100 * right) / counted) / 100 : null,
  };
}
