// From a report's matched labels to its fields: keys, derived and parsed values, and the checks that a
// profile asks for.
import { groupBy } from '../../model/numbers.js';
import { type KeyRule, keyRulesOf } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import type { FoundTable } from '../items/index.js';
import { piecesOf, type Row } from '../layout/piece.js';
import { decimalMarkOf } from '../parse/index.js';
import { isDerived, type Vocabulary } from '../profile/vocabulary.js';
import type { Match } from '../values/pair.js';
import { derivedFields, quotedValues, type Sources, tabulatedFields } from './derived.js';
import { labelledFields } from './labelled.js';
import { agree } from './merge.js';
import { type ReadingContext, withPart, withReading } from './reading.js';

export interface Mapping {
  type: string | null;
  /** The report's rows, for patterns that need no label. */
  rows: readonly Row[];
  /** Its item tables, for keys that name a cell. */
  tables?: readonly FoundTable[];
  warn: Warn;
}

type Rules = ReadonlyMap<string, KeyRule>;

/** The fields of the keys that no label gave a value. A key that reads from another is found after that one. */
function deriveAll(
  labelled: readonly Field[],
  rules: Rules,
  type: string | null,
  sources: Omit<Sources, 'fieldsOf'>,
): Field[] {
  const derived = new Map<string, Field[]>();
  function fieldsOf(key: string): Field[] {
    const own = labelled.filter((field) => field.key === key && field.value);
    const rule = rules.get(key);
    if (own.length > 0 || !rule) return own;
    if (!derived.has(key)) {
      // Set first, so that keys which read from each other do not recurse without end.
      derived.set(key, []);
      const { vocabulary, tables } = sources;
      const isLabel = (text: string): boolean =>
        vocabulary.isKnown(text) && vocabulary.keyOf(text, type)?.name === key && !vocabulary.columns.has(text);
      const found = isDerived(rule)
        ? derivedFields(key, rule, { ...sources, fieldsOf })
        : tabulatedFields(key, isLabel, tables);
      derived.set(
        key,
        found.map((field) => withPart(field, rule)),
      );
    }
    return derived.get(key) ?? [];
  }
  for (const key of rules.keys()) fieldsOf(key);
  return [...rules.keys()].flatMap((key) => derived.get(key) ?? []);
}

/** Keeps the first or last field of a key if its rule says so, and otherwise warns of labelled values that differ. */
function settleRepeats(fields: Field[], rules: Rules, warn: Warn): Field[] {
  const dropped = new Set<Field>();
  for (const [key, all] of groupBy(fields, (field) => field.key)) {
    if (key === null) continue;
    const repeat = rules.get(key)?.repeat;
    const filled = all.filter((field) => field.value);
    const kept = (filled.length ? filled : all).at(repeat === 'last' ? -1 : 0);
    if (repeat === 'first' || repeat === 'last') for (const field of all) if (field !== kept) dropped.add(field);
    if (!repeat && !agree(filled) && filled[0].label !== null)
      warn('conflict-in-report', { key, count: filled.length, values: quotedValues(filled) });
  }
  return fields.filter((field) => !dropped.has(field));
}

/** How a report's values are read: by the profile, and by the decimal mark that its own numbers show. */
function readingContextOf(rows: readonly Row[], vocabulary: Vocabulary, warn: Warn): ReadingContext {
  let found: { mark: ReturnType<typeof decimalMarkOf> } | undefined;
  const decimalMark = (): ReturnType<typeof decimalMarkOf> => {
    found ??= { mark: decimalMarkOf(piecesOf(rows).map((piece) => piece.text)) };
    return found.mark;
  };
  return { profile: vocabulary.profile, decimalMark, warn };
}

export function mapKeys(matches: readonly Match[], vocabulary: Vocabulary, mapping: Mapping): Field[] {
  const { type, rows, tables = [], warn } = mapping;
  const { profile } = vocabulary;
  const rules = keyRulesOf(profile, type);
  const ruleOf = ({ key }: Field): KeyRule | undefined => (key === null ? undefined : rules.get(key));
  const labelled = labelledFields(matches, vocabulary, { type, rules, warn }).map((field) =>
    withPart(field, ruleOf(field)),
  );
  const derived = deriveAll(labelled, rules, type, { rows, tables, vocabulary, warn });
  const context = readingContextOf(rows, vocabulary, warn);
  const fields = [...labelled, ...derived].map((field) => withReading(field, ruleOf(field), context));
  for (const [key, rule] of rules) {
    const isRequired = rule.required || (type !== null && profile?.reports[type].required.includes(key));
    if (isRequired && !fields.some((field) => field.key === key && field.value)) warn('missing-required', { key });
  }
  return settleRepeats(fields, rules, warn);
}
