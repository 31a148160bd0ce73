// Reads and writes the file of corrections.
import { z } from 'zod';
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

/** One correction a line, so that a diff shows what changed. */
export function textOfCorrections(corrections: readonly Correction[]): string {
  const lines = corrections.map((correction) => `\n${JSON.stringify(correction)}`);
  return `{"version":${CORRECTIONS_VERSION},"corrections":[${lines.join(',')}\n]}\n`;
}
