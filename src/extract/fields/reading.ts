// Gives a field what its key's rule asks for: a part of its value, and its meaning as a date or amount.
import type { DecimalMark, KeyRule, Part, Profile } from '../../model/profile.js';
import type { Field } from '../../model/records.js';
import type { Warn } from '../../model/warnings.js';
import { parseValue } from '../parse/index.js';
import { endsOfRange } from '../parse/range.js';

export interface ReadingContext {
  profile?: Profile;
  /** The decimal mark that the report's own numbers show. Asked only for an amount. */
  decimalMark?: () => DecimalMark | 'mixed' | undefined;
  warn: Warn;
}

/** A value that is not of its key's type keeps this share of its confidence. */
const WRONG_TYPE_CONFIDENCE = 0.7;
const LONGEST_QUOTE = 40;

/** The start of a value, for a message. */
export const excerptOf = (value: string): string => value.slice(0, LONGEST_QUOTE);

/** The start or end of a range, or the first or last line. A value that is no range is its own start and end. */
function partOf(value: string, part: Part): string {
  if (part === 'start' || part === 'end') return endsOfRange(value)?.[part === 'start' ? 0 : 1] ?? value;
  const lines = value.split('\n').filter((line) => line.trim());
  return lines.at(part === 'first-line' ? 0 : -1)?.trim() ?? '';
}

const narrowedTo = (field: Field, value: string): Field =>
  value === field.value ? field : { ...field, value, whole: field.whole ?? field.value };

/** The field with only the part of its value that the rule takes. */
export const withPart = (field: Field, rule: KeyRule | undefined): Field =>
  rule?.take ? narrowedTo(field, partOf(field.value, rule.take)) : field;

/** The field with its value parsed as the rule's type, or with a warning if that cannot be done. */
export function withReading(field: Field, rule: KeyRule | undefined, context: ReadingContext): Field {
  const { profile, warn } = context;
  const type = rule?.type ?? 'text';
  const isAmount = type === 'number' || type === 'quantity';
  const mark = isAmount ? (rule?.decimalMark ?? profile?.decimalMark ?? context.decimalMark?.()) : undefined;
  const { reading, part, problem } = parseValue(field.value, type, rule?.dateOrder ?? profile?.dateOrder, mark);
  const about = { key: field.key ?? '', value: excerptOf(field.value) };
  if (problem?.reason === 'wrong-type') warn(problem.reason, { ...about, type });
  else if (problem?.reason === 'ambiguous-date' || problem?.reason === 'ambiguous-number')
    warn(problem.reason, { ...about, readings: problem.readings?.join(' or ') ?? '' });
  else if (problem) warn(problem.reason, about);
  const { confidence, source, ...rest } = narrowedTo(field, part ?? field.value);
  const doubt = problem?.reason === 'wrong-type' ? WRONG_TYPE_CONFIDENCE : 1;
  return { ...rest, ...reading, confidence: Math.round(confidence * doubt * 100) / 100, source };
}
