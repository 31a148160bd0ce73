import * as z from 'zod';
import {
  type EvaluateOptions,
  type Evaluation,
  evaluate as evaluateRecords,
  type ScoredRecord,
} from '../extract/evaluate.js';
import { alignRows } from '../extract/learn/truth.js';
import { DocstitchError, messageOf } from '../model/errors.js';
import type { Examples } from '../model/learned.js';
import { readUserText } from './input.js';

export type { EvaluateOptions, Evaluation, ScoredRecord };

/** Compares records with true ones, or with a table of rows that `loadExamples` read. */
export function evaluate(
  records: readonly ScoredRecord[],
  truth: readonly ScoredRecord[] | Examples,
  options: EvaluateOptions = {},
): Evaluation {
  if (!('cells' in truth)) return evaluateRecords(records, truth, options);
  const { found, wanted } = alignRows(records, truth);
  return evaluateRecords(found, wanted, { ...options, blind: false });
}

const name = z.string().nullish();
const value = z.union([z.string(), z.number().transform(String), z.null()]);
const scoredRecord = z.object({
  file: z.string(),
  report: z.coerce.number().optional(),
  type: name,
  fields: z.array(
    z.object({ key: name, label: name, value, parsed: z.union([z.string(), z.number()]).optional().catch(undefined) }),
  ),
});

/** Reads a file of records, or of true ones, as JSON Lines. */
export async function loadRecords(file: string): Promise<ScoredRecord[]> {
  const lines = (await readUserText(file, 'invalid-records')).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [scoredRecord.parse(JSON.parse(line))] : [];
    } catch (cause) {
      const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
      const reason = issue ? `${issue.path.join('.')}: ${issue.message}` : `not JSON Lines: ${messageOf(cause)}`;
      throw new DocstitchError('invalid-records', `line ${index + 1}: ${reason}`, { file, cause });
    }
  });
}
