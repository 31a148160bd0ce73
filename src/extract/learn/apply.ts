// Gives a record the fields of a profile's learned keys.
import type { Learned, LearnedKey, TypedValue } from '../../model/learned.js';
import { keyRulesOf, type Profile } from '../../model/profile.js';
import type { Field, ReportRecord } from '../../model/records.js';
import { type Warn, warnInto } from '../../model/warnings.js';
import { isCurrency, isUnit } from '../../text/units.js';
import { excerptOf, withReading } from '../fields/reading.js';
import { decimalMarkOf } from '../parse/index.js';
import type { Candidate } from './candidates.js';
import { confidenceOf, LEAST_CONFIDENCE } from './confidence.js';
import { Cues, type Weights } from './cues.js';
import { dayOrderOf } from './meaning.js';
import { CuedReport } from './report.js';
import { type ReportView, type Segment, sourceOf } from './view.js';

/** The confidence of a typed value that its report does not have. */
const UNCONFIRMED = 0.5;

/** The unit or currency that is all the rest of a value's segment, or is alone in the next one. */
function unitBeside(segments: readonly Segment[], { segment, start, end }: Candidate): string | undefined {
  const { text, right } = segments[segment];
  const next = right === undefined || segments[right].delimited ? '' : segments[right].text;
  const [before, after] = [text.slice(0, start).trim(), text.slice(end).trim() || next];
  return isCurrency(before) ? before : isUnit(after) ? after : undefined;
}

/** The best value that a key's cues find, however doubtful. */
export function guessOf(report: CuedReport, key: LearnedKey, weights: Weights): Field | undefined {
  const answer = weights.some(Boolean) ? report.answer(weights) : undefined;
  if (!answer) return undefined;
  const [{ text, segment: index, start, end }] = answer.places;
  const segment = report.facts.segments[index];
  const unit = key.type === 'number' && unitBeside(report.facts.segments, answer.places[0]);
  return {
    key: key.name,
    label: segment.label?.replace(/\s+/g, ' ') ?? null,
    value: text,
    ...(unit && { unit }),
    confidence: confidenceOf(answer, key) * segment.certainty,
    source: sourceOf(segment, start, end),
  };
}

function typedField(typed: TypedValue, guess: Field | undefined, report: CuedReport, warn: Warn): Field {
  const { key, value, unconfirmed } = typed;
  if (unconfirmed) warn('example-not-found', { key, value: excerptOf(value) });
  return {
    key,
    label: guess?.value === value ? guess.label : null,
    value,
    ...(guess?.value === value && guess.unit && { unit: guess.unit }),
    confidence: unconfirmed ? UNCONFIRMED : 1,
    source: typed.source ?? guess?.source ?? report.facts.segments[0].lines[0].source,
  };
}

/** Finds the value of a key in a report. */
export type Guesser = (key: LearnedKey) => Field | undefined;

/** The record with one field at most for each learned key, in place of what the profile's other rules found for it. */
export function withLearned(record: ReportRecord, report: CuedReport, profile: Profile, guess: Guesser): ReportRecord {
  const { keys, rows } = profile.learned as Learned;
  const { segments, dayOrder } = report.facts;
  const isLearned = (name: unknown): boolean => keys.some((key) => key.name === name);
  const warnings = record.warnings.filter(({ params }) => !isLearned(params?.key));
  const warn = warnInto(warnings);
  const fingerprint = segments.length ? report.fingerprint : undefined;
  const typed = rows.findLast((row) => row.fingerprint === fingerprint)?.values ?? [];
  const rules = keyRulesOf(profile, record.type);
  const decimalMark = (): ReturnType<typeof decimalMarkOf> => decimalMarkOf(segments.map(({ text }) => text));
  const fields = keys.flatMap((key): Field[] => {
    const [found, given] = [guess(key), typed.find((each) => each.key === key.name)];
    const likely = found && found.confidence >= LEAST_CONFIDENCE ? found : undefined;
    const field = given ? typedField(given, found, report, warn) : likely;
    const rule = rules.get(key.name);
    const isRequired = rule?.required || profile.reports[record.type ?? '']?.required.includes(key.name);
    if (isRequired && !field?.value) warn('missing-required', { key: key.name });
    if (!field || !rule) return [];
    const dateOrder = dayOrderOf([field.value]) ?? profile.keys[key.name]?.dateOrder ?? dayOrder ?? rule.dateOrder;
    const { whole: _, ...read } = withReading(field, { ...rule, dateOrder }, { profile, decimalMark, warn });
    return [{ ...read, value: field.value }];
  });
  return { ...record, fields: [...fields, ...record.fields.filter(({ key }) => !isLearned(key))], warnings };
}

/** What adds a profile's learned keys to the records of a file; nothing if it has none. */
export function learnedKeysOf(
  profile?: Profile,
): ((record: ReportRecord, view: ReportView) => ReportRecord) | undefined {
  if (!profile?.learned) return undefined;
  const cues = new Cues();
  const weights = new Map(profile.learned.keys.map((key) => [key, cues.weightsOf(key.cues)]));
  cues.close();
  return (record, view) => {
    const report = new CuedReport(view, cues);
    return withLearned(record, report, profile, (key) => guessOf(report, key, weights.get(key) as Weights));
  };
}
