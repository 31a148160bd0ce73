import { correctorOf } from '../../api/corrections.js';
import { mergeRecords } from '../../api/extract.js';
import type { Correction } from '../../model/corrections.js';
import type { Profile } from '../../model/profile.js';
import type { Extracted } from '../tasks/extract.js';
import type { Outcome } from './run.js';

/** Corrections are made after the journal, so that a new one makes no file be read again. */
export async function* withCorrections(
  outcomes: AsyncIterable<Outcome<Extracted>>,
  corrections: readonly Correction[],
  profile?: Profile,
): AsyncGenerator<Outcome<Extracted>> {
  const correct = correctorOf(corrections, profile);
  const corrected = (result: Extracted): Extracted => {
    const records = correct(result.records, result.stamp);
    if (records === result.records) return result;
    return { ...result, records, merged: result.merged && [mergeRecords(records, profile)] };
  };
  for await (const outcome of outcomes)
    yield outcome.error ? outcome : { ...outcome, result: corrected(outcome.result) };
}
