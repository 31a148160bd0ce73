// From an answer's scores to its chance of being right: a curve which `bench/run.mjs learning` checks.
import type { LearnedKey } from '../../model/learned.js';
import type { Answer } from './report.js';
import settings from './settings.json' with { type: 'json' };

/** What the examples showed of a key. */
export type Trust = Pick<LearnedKey, 'reliability' | 'emptyShare'>;

/** An answer that is less likely than this is not given. */
export const LEAST_CONFIDENCE = 0.35;
/** Typed rows have mistakes of their own, so nothing that was learned is surer than this. */
const MOST_CONFIDENCE = 0.99;
/** Shares are kept this far from 0 and 1. */
const MARGIN = 0.005;

function logOdds(share: number): number {
  const bounded = Math.min(1 - MARGIN, Math.max(MARGIN, share));
  return Math.log(bounded / (1 - bounded));
}

/** How many of some trials passed, drawn towards a half where there are few. */
export const smoothedShare = (passed: number, all: number): number => (passed + 0.5) / (all + 1);

const logistic = (total: number): number => 1 / (1 + Math.exp(-total));

/** The chance that the report has a value at all, and that it is among the best candidates. */
export function presenceOf({ lead, contextLead }: Answer, emptyShare: number): number {
  const { presence } = settings.confidence;
  return logistic(
    presence.base +
      presence.lead * lead +
      presence.contextLead * contextLead +
      presence.emptyShare * logOdds(emptyShare),
  );
}

/** Each factor alone can make an answer doubtful: weak evidence, a close rival, an unfamiliar place, an unreliable key. */
export function confidenceOf(answer: Answer, { reliability, emptyShare }: Trust): number {
  const { sharePower, novelty, unreliability } = settings.confidence;
  const strangeness = logistic((novelty.lead - answer.lead - answer.contextLead) / novelty.softness);
  return (
    MOST_CONFIDENCE *
    presenceOf(answer, emptyShare) *
    answer.share ** sharePower *
    (1 - novelty.cost * strangeness) *
    (1 - unreliability.linear * (1 - reliability) - unreliability.quartic * (1 - reliability) ** 4)
  );
}
