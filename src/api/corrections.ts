// The file of corrections, and what it does to records.
import { z } from 'zod';
import { parseValue } from '../extract/parse/index.js';
import { CORRECTIONS_VERSION, type CorrectedField, type Correction, isSameField } from '../model/corrections.js';
import { DocstitchError, messageOf } from '../model/errors.js';
import { groupBy } from '../model/numbers.js';
import type { Profile } from '../model/profile.js';
import type { Field, ReportRecord } from '../model/records.js';
import type { Warning, WarningCode } from '../model/warnings.js';
import { readUserText } from './input.js';

const ordinal = z.int().min(1);
const sourceSchema = z.union([
  z.object({ page: ordinal, box: z.object({ x0: z.number(), y0: z.number(), x1: z.number(), y1: z.number() }) }),
  z.object({ sheet: z.string(), cell: z.string() }),
  z.object({ paragraph: z.int().min(0) }),
]);

export const correctionSchema = z
  .object({
    file: z.string(),
    stamp: z.string(),
    report: ordinal,
    reports: ordinal,
    key: z.string().nullable().default(null),
    label: z.string().nullable().default(null),
    was: z.string().default(''),
    value: z.string(),
    source: sourceSchema.optional(),
  })
  .refine(({ key, label }) => key !== null || label !== null, 'needs a key or a label');

const fileSchema = z.object({
  version: z.literal(CORRECTIONS_VERSION, `must be ${CORRECTIONS_VERSION}, the only one that this docstitch reads`),
  corrections: z.array(correctionSchema),
});

/** Their messages begin with the key that they are about. */
const VALUE_WARNINGS: WarningCode[] = ['conflicting-values', 'missing-required', 'ambiguous-value', 'unparsed-value'];

export function parseCorrections(text: string, file?: string): Correction[] {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    throw new DocstitchError('invalid-records', `it is not JSON: ${messageOf(cause)}`, { file, cause });
  }
  const result = fileSchema.safeParse(data);
  if (result.success) return result.data.corrections;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('invalid-records', `${path.join('.') || 'the corrections'}: ${message}`, { file });
}

export const loadCorrections = async (file: string): Promise<Correction[]> =>
  parseCorrections(await readUserText(file, 'invalid-records'), file);

/** One correction a line, so that a diff shows what changed. */
export function textOfCorrections(corrections: readonly Correction[]): string {
  const lines = corrections.map((correction) => `\n${JSON.stringify(correction)}`);
  return `{"version":${CORRECTIONS_VERSION},"corrections":[${lines.join(',')}\n]}\n`;
}

function fieldsFor(record: ReportRecord, correction: Correction): Field[] {
  const same = record.fields.filter((field) => isSameField(field, correction));
  return same.length ? same : record.fields.filter((field) => isSameField(field, { ...correction, key: null }));
}

/** The report that a correction is about. Another profile may split the file anew; the old value then finds it. */
export function reportOf(correction: Correction, records: readonly ReportRecord[]): ReportRecord | undefined {
  if (correction.reports === records.length) return records[correction.report - 1];
  const { was } = correction;
  const holders = records.filter((record) => was && fieldsFor(record, correction).some(({ value }) => value === was));
  return holders.length === 1 ? holders[0] : undefined;
}

function correct(record: ReportRecord, correction: Correction, profile: Profile | undefined): void {
  const replaced = fieldsFor(record, correction);
  const { key, label, group }: Pick<Field, 'key' | 'label' | 'group'> = replaced[0] ?? correction;
  const { value } = correction;
  const rule = key === null ? undefined : (profile?.reports[record.type ?? '']?.keys[key] ?? profile?.keys[key]);
  const { reading, problem } = parseValue(value, rule?.type ?? 'text', rule?.dateOrder ?? profile?.dateOrder);
  const original = [...new Set(replaced.map((field) => field.value))].filter(Boolean).join('; ');
  const source = correction.source ?? (replaced[0] ?? record.fields[0])?.source ?? { paragraph: 1 };
  const field: CorrectedField = { key, label, group, value, ...reading, confidence: 1, source, original };
  record.fields = replaced.length
    ? record.fields.flatMap((old) => (old === replaced[0] ? field : replaced.includes(old) ? [] : old))
    : [...record.fields, field];
  const isSettled = ({ code, message }: Warning): boolean =>
    VALUE_WARNINGS.includes(code) && message.startsWith(`${key} `) && (code !== 'missing-required' || value !== '');
  record.warnings = record.warnings.filter((warning) => !isSettled(warning));
  if (problem) record.warnings.push({ code: problem.code, message: `${key} "${value}" ${problem.message}` });
}

function staleWarning({ key, label, value }: Correction, cause: string): Warning {
  return { code: 'stale-correction', message: `${key ?? label} was not corrected to "${value}": ${cause}` };
}

/** Gives a file's records with its corrections made. `stamp` is that of the bytes that they were read from. */
export type Corrector = (records: ReportRecord[], stamp: string) => ReportRecord[];

export function correctorOf(corrections: readonly Correction[], profile?: Profile): Corrector {
  const byFile = groupBy(corrections, ({ file }) => file);
  const byStamp = groupBy(corrections, ({ stamp }) => stamp);
  return (records, stamp) => {
    const { file } = records[0];
    // The same file has a longer or shorter name when the input is another of its folders.
    const isSameFile = (other: Correction): boolean =>
      file.endsWith(`/${other.file}`) || other.file.endsWith(`/${file}`);
    const own = byFile.get(file) ?? byStamp.get(stamp)?.filter(isSameFile);
    if (!own?.length) return records;
    const result = records.map((record) => ({ ...record, warnings: [...record.warnings] }));
    for (const correction of own) {
      const isCurrent = correction.stamp === stamp;
      const target = isCurrent ? reportOf(correction, records) : undefined;
      const cause = isCurrent ? 'the file is now split into other reports' : 'the file has changed since';
      if (target) correct(result[target.report - 1], correction, profile);
      else result[Math.min(correction.report, result.length) - 1].warnings.push(staleWarning(correction, cause));
    }
    return result;
  };
}
