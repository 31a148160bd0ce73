// Takes back typo matches across a pile: a label that many files spell that way is a label in its own right.
import { addTo } from '../../model/numbers.js';
import { keyRulesOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { makeWarning, type Warning } from '../../model/warnings.js';
import { fold } from '../../text/labels.js';

/** A label is no typo if this many files have it, and this share of all the files that have its key. */
const COMMON = { files: 3, share: 0.25 };
/** How many later files are awaited before a file with a typo is judged. */
const LOOKAHEAD = 200;

const typosOf = ({ warnings }: ReportRecord): Warning[] => warnings.filter(({ reason }) => reason === 'label-typo');
const labelOf = ({ params }: Warning): string => fold(String(params?.label));

/** The record as it would be had the `typos` been mapped to no key. */
function withoutMappings(record: ReportRecord, typos: Warning[], profile: Profile): ReportRecord {
  const rules = keyRulesOf(profile, record.type);
  const isMapped = ({ key, label }: Field): boolean =>
    typos.some(({ params }) => params?.key === key && params.label === label);
  const unmapped = record.fields.map((field): Field => {
    const { label, group, whole, value, confidence, source } = field;
    return isMapped(field)
      ? { key: null, label, ...(group && { group }), value: whole ?? value, confidence, source }
      : field;
  });
  const lost = new Set(
    typos.map(({ params }) => String(params?.key)).filter((key) => !unmapped.some((field) => field.key === key)),
  );
  // A set's loop also visits what is added to it, and so follows a chain of keys that read from each other.
  for (const key of lost) {
    for (const [name, { from }] of rules)
      if (from === key && unmapped.every((field) => field.key !== name || field.label === null)) lost.add(name);
  }
  const isRequired = (key: string): boolean | undefined =>
    rules.get(key)?.required || profile.reports[record.type ?? '']?.required.includes(key);
  const kept = record.warnings.filter((warning) => !typos.includes(warning) && !lost.has(String(warning.params?.key)));
  return {
    ...record,
    fields: unmapped.filter(({ key }) => key === null || !lost.has(key)),
    warnings: [...kept, ...[...lost].filter(isRequired).map((key) => makeWarning('missing-required', { key }))],
  };
}

/** How the records of one file are read from an item of the stream, and put back. */
export interface RecordsLens<Item> {
  get(item: Item): ReportRecord[];
  set(item: Item, records: ReportRecord[]): Item;
}

/** Passes on the files in order, with each label that the pile shows to be no typo taken off its key. */
export async function* withoutCommonTypos<Item>(
  items: AsyncIterable<Item>,
  profile: Profile,
  lens: RecordsLens<Item>,
): AsyncGenerator<Item> {
  const [filesWithKey, filesWithTypo] = [new Map<unknown, number>(), new Map<string, number>()];
  const isCommon = (typo: Warning): boolean =>
    (filesWithTypo.get(labelOf(typo)) ?? 0) >=
    Math.max(COMMON.files, COMMON.share * (filesWithKey.get(typo.params?.key) ?? 0));
  const judged = (item: Item): Item => {
    const records = lens.get(item);
    const common = records.map((record) => typosOf(record).filter(isCommon));
    if (common.flat().length === 0) return item;
    return lens.set(
      item,
      records.map((record, i) => withoutMappings(record, common[i], profile)),
    );
  };
  const waiting: Item[] = [];
  for await (const item of items) {
    const records = lens.get(item);
    for (const key of new Set(records.flatMap(({ fields }) => fields.map(({ key }) => key)))) addTo(filesWithKey, key);
    for (const label of new Set(records.flatMap(typosOf).map(labelOf))) addTo(filesWithTypo, label);
    waiting.push(item);
    while (waiting.length > LOOKAHEAD || (waiting.length > 0 && lens.get(waiting[0]).flatMap(typosOf).length === 0))
      yield judged(waiting.shift() as Item);
  }
  for (const item of waiting) yield judged(item);
}
