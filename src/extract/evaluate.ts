// Compares records with true ones.
import { distance } from 'fastest-levenshtein';
import { DocstitchError } from '../model/errors.js';
import { groupBy } from '../model/numbers.js';
import { comparable } from '../model/text.js';

/** As much of a record as is compared. A true field whose value is null is not scored. */
export interface ScoredRecord {
  file: string;
  report?: number;
  type?: string | null;
  fields: readonly { key?: string | null; label?: string | null; value: string | null; parsed?: string | number }[];
}

export interface EvaluateOptions {
  /** The share of a pair's accuracy that its key has; its value has the rest. 0.5 by default. */
  keyWeight?: number;
  /** Compare labels as written, in each file, instead of keys in each report. The default if either side has no keys. */
  blind?: boolean;
}

export interface Scores {
  /** True pairs. Empty values count on neither side. */
  pairs: number;
  /** Similarity of key and of value, averaged over the true pairs. */
  accuracy: number;
  /** Share of the true pairs whose key was found. */
  completeness: number;
  /** Of exact pairs, whitespace aside. */
  precision: number;
  recall: number;
  f1: number;
}

/** A wrong value has both texts, a missing pair only `expected`, and an extra pair only `found`. */
export interface Miss {
  file: string;
  report: number;
  type: string | null;
  key: string;
  expected?: string;
  found?: string;
}

export interface Evaluation extends Scores {
  blind: boolean;
  byKey: Record<string, Scores>;
  byType: Record<string, Scores>;
  misses: Miss[];
}

interface Pair {
  record: ScoredRecord;
  name: string;
  id: string;
  value: string;
  text: string;
}

/** A true pair, a found one, or the two that belong together. */
interface Outcome {
  pair: Pair;
  wanted?: Pair;
  found?: Pair;
}

/** A found key less like the true one than this is another key. */
const LEAST_KEY_SIMILARITY = 0.5;

const similarity = (a: string, b: string): number => (a === b ? 1 : 1 - distance(a, b) / Math.max(a.length, b.length));
const isExact = ({ wanted, found }: Outcome): boolean => wanted?.id === found?.id && wanted?.text === found?.text;
const hasKeys = (records: readonly ScoredRecord[]): boolean => records.some((r) => r.fields.some((field) => field.key));

export function evaluate(
  records: readonly ScoredRecord[],
  truth: readonly ScoredRecord[],
  { keyWeight = 0.5, blind = !hasKeys(records) || !hasKeys(truth) }: EvaluateOptions = {},
): Evaluation {
  if (!(keyWeight >= 0 && keyWeight <= 1)) throw new DocstitchError('usage', 'the key weight must be from 0 to 1');
  if (truth.length === 0) throw new DocstitchError('invalid-records', 'the truth has no records');
  const placeOf = (record: ScoredRecord): string =>
    `${record.file.normalize().replaceAll('\\', '/')}#${blind ? '' : (record.report ?? 1)}`;
  const [wantedIn, foundIn] = [truth, records].map((list) => groupBy(list, placeOf));
  const outcomes = [...new Set([...wantedIn.keys(), ...foundIn.keys()])].flatMap((place) => {
    const [wanted, found] = [wantedIn, foundIn].map((lists) => lists.get(place) ?? []);
    const unscored = new Set(
      wanted.flatMap((r) => r.fields.filter((f) => f.value === null).map((f) => idOf(nameOf(f, blind), blind))),
    );
    const scored = (list: ScoredRecord[]): Pair[] => pairsOf(list, blind).filter((pair) => !unscored.has(pair.id));
    return align(scored(wanted), scored(found));
  });
  const scoresBy = (groupOf: (outcome: Outcome) => string): Record<string, Scores> =>
    Object.fromEntries([...groupBy(outcomes, groupOf)].map(([name, group]) => [name, scoresOf(group, keyWeight)]));
  return {
    ...scoresOf(outcomes, keyWeight),
    blind,
    byKey: scoresBy(({ pair }) => pair.name),
    byType: scoresBy(({ pair }) => pair.record.type ?? 'unknown'),
    misses: outcomes.filter((outcome) => !isExact(outcome)).map(missOf),
  };
}

const nameOf = (field: ScoredRecord['fields'][number], blind: boolean): string =>
  (blind ? field.label : field.key) ?? '';
const idOf = (name: string, blind: boolean): string => (blind ? comparable(name) : name.normalize());

function pairsOf(records: ScoredRecord[], blind: boolean): Pair[] {
  return records
    .flatMap((record) =>
      record.fields.map((field) => {
        const [name, value] = [nameOf(field, blind), field.value ?? ''];
        return { record, name, id: idOf(name, blind), value, text: value.normalize('NFKC').replace(/\s+/g, '') };
      }),
    )
    .filter((pair) => pair.id && pair.text);
}

/** Gives each true pair the found one most like it: exact ones first, then the same key, then a key much like it. */
function align(wanted: Pair[], found: Pair[]): Outcome[] {
  const outcomes: Outcome[] = wanted.map((pair) => ({ pair, wanted: pair }));
  const free = new Set(found);
  const give = (outcome: Outcome, pair: Pair | undefined): void => {
    outcome.found = pair;
    if (pair) free.delete(pair);
  };
  for (const signatureOf of [(pair: Pair) => `${pair.id}=${pair.text}`, (pair: Pair) => pair.id]) {
    const alike = groupBy(free, signatureOf);
    for (const outcome of outcomes) if (!outcome.found) give(outcome, alike.get(signatureOf(outcome.pair))?.shift());
  }
  const byText = groupBy(free, (pair) => pair.text);
  for (const outcome of outcomes.filter((each) => !each.found)) {
    const isNear = (pair: Pair): boolean =>
      free.has(pair) && similarity(pair.id, outcome.pair.id) >= LEAST_KEY_SIMILARITY;
    give(outcome, byText.get(outcome.pair.text)?.find(isNear));
  }
  return [...outcomes, ...[...free].map((pair) => ({ pair, found: pair }))];
}

function scoresOf(outcomes: Outcome[], keyWeight: number): Scores {
  let [pairs, given, exact, keyed, closeness] = [0, 0, 0, 0, 0];
  for (const outcome of outcomes) {
    const { wanted, found } = outcome;
    if (wanted) pairs++;
    if (found) given++;
    if (!wanted || !found) continue;
    if (isExact(outcome)) exact++;
    if (wanted.id === found.id) keyed++;
    closeness += keyWeight * similarity(wanted.id, found.id) + (1 - keyWeight) * similarity(wanted.text, found.text);
  }
  const share = (part: number, whole: number): number => (whole ? part / whole : 0);
  return {
    pairs,
    accuracy: share(closeness, pairs),
    completeness: share(keyed, pairs),
    precision: share(exact, given),
    recall: share(exact, pairs),
    f1: share(2 * exact, pairs + given),
  };
}

function missOf({ pair, wanted, found }: Outcome): Miss {
  const { file, report = 1, type = null } = pair.record;
  const foundText = found && (found.id === pair.id ? found.value : `${found.name}: ${found.value}`);
  return { file, report, type, key: pair.name, expected: wanted?.value, found: foundText };
}
