// Reads and writes the file of corrections.
import * as z from 'zod';
import { CORRECTIONS_VERSION, type Correction } from '../../model/corrections.js';
import { DocstitchError, messageOf } from '../../model/errors.js';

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
    landmarks: z.array(z.string()).optional(),
    key: z.string().nullable().default(null),
    label: z.string().nullable().default(null),
    item: z.object({ table: ordinal, row: ordinal, column: ordinal }).optional(),
    was: z.string().default(''),
    value: z.string(),
    source: sourceSchema.optional(),
  })
  .refine(({ key, label }) => key !== null || label !== null, 'needs a key or a label');

const versionSchema = z.literal([1, CORRECTIONS_VERSION], `must be ${CORRECTIONS_VERSION} or lower for this docstitch`);

/** Reads a file whose corrections fit `schema`, which may give them more fields. */
export function parseCorrectionsAs<Entry>(schema: z.ZodType<Entry>, text: string, file?: string): Entry[] {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    throw new DocstitchError('invalid-records', `it is not JSON: ${messageOf(cause)}`, { file, cause });
  }
  const result = z.object({ version: versionSchema, corrections: z.array(schema) }).safeParse(data);
  if (result.success) return result.data.corrections;
  const [{ path, message }] = result.error.issues;
  throw new DocstitchError('invalid-records', `${path.join('.') || 'the corrections'}: ${message}`, { file });
}

export const parseCorrections = (text: string, file?: string): Correction[] =>
  parseCorrectionsAs(correctionSchema, text, file);

/** One correction a line, so that a diff shows what changed. */
export function textOfCorrections(corrections: readonly Correction[]): string {
  const lines = corrections.map((correction) => `\n${JSON.stringify(correction)}`);
  return `{"version":${CORRECTIONS_VERSION},"corrections":[${lines.join(',')}\n]}\n`;
}
