// From an answer's scores to its chance of being right: a logistic curve, which `bench/run.mjs learning` checks.
import type { LearnedKey } from '../../model/learned.js';
import type { Answer } from './report.js';
import settings from './settings.json' with { type: 'json' };

/** What the examples showed of a key. */
export type Trust = Pick<LearnedKey, 'reliability' | 'emptyShare'>;

/** An answer that is less likely than this is not given. */
export const LEAST_CONFIDENCE = 0.3;
/** Typed rows have slips of their own, so nothing that was learned is surer than this. */
const MOST_CONFIDENCE = 0.99;
/** Shares are kept this far from 0 and 1. */
const MARGIN = 0.005;

function logOdds(share: number): number {
  const bounded = Math.min(1 - MARGIN, Math.max(MARGIN, share));
  return Math.log(bounded / (1 - bounded));
}

/** How many of some trials passed, drawn towards a half where there are few. */
export const smoothedShare = (passed: number, all: number): number => (passed + 0.5) / (all + 1);

export function confidenceOf({ share, lead, contextLead }: Answer, key: Trust): number {
  const weights = settings.confidence;
  const total =
    weights.base +
    weights.share * logOdds(share) +
    weights.lead * Math.min(lead, weights.mostLead) +
    weights.contextLead * contextLead +
    weights.emptyShare * logOdds(key.emptyShare) +
    weights.reliability * logOdds(key.reliability);
  return MOST_CONFIDENCE / (1 + Math.exp(-total));
}
