// A report with its cues, and the answer that a key's weights give for it. Segments are ranked first, and only the best
// are cut into candidates, since a long report has hundreds of thousands.
import { cached } from '../../model/memo.js';
import { addTo, heaviest } from '../../model/numbers.js';
import { type Candidate, Candidates } from './candidates.js';
import { type Cues, scoreOf, type Weights } from './cues.js';
import { Facts } from './facts.js';
import { type SegmentCues, segmentCuesOf } from './segment-cues.js';
import settings from './settings.json' with { type: 'json' };
import type { ReportView } from './view.js';

/** The value with the most probability, summed over the places where it stands. */
export interface Answer {
  /** The best first. */
  places: Candidate[];
  /** Its share of the probability of all candidates. */
  share: number;
  /** The log of its odds against "no value". */
  lead: number;
  /** The same, by the context of its places alone. */
  contextLead: number;
}

export interface Scored {
  candidate: Candidate;
  score: number;
}

export class CuedReport {
  readonly facts: Facts;
  readonly fingerprint: string;
  readonly segmentCues: SegmentCues[];
  readonly candidatesAt = cached((index: number) => new Candidates(this.facts, this.cues, index));
  private ranking?: { weights: Weights; indexes: number[] };

  constructor(
    view: ReportView,
    readonly cues: Cues,
  ) {
    this.fingerprint = view.fingerprint;
    this.facts = new Facts(view);
    this.segmentCues = segmentCuesOf(this.facts, cues);
  }

  segmentScore(index: number, weights: Weights): number {
    const { context, content } = this.segmentCues[index];
    return scoreOf(context, weights) + scoreOf(content, weights);
  }

  score(
    { segment, opening, closing, own }: Candidate,
    weights: Weights,
    base = this.segmentScore(segment, weights),
  ): number {
    return base + scoreOf(opening, weights) + scoreOf(closing, weights) + scoreOf(own, weights);
  }

  /** The best candidates of some segments, with their scores. */
  scored(indexes: readonly number[], weights: Weights): Scored[] {
    return indexes.flatMap((index) => {
      const base = this.segmentScore(index, weights);
      return this.candidatesAt(index)
        .best(weights)
        .map((candidate) => ({ candidate, score: this.score(candidate, weights, base) }));
    });
  }

  /** The indexes of the best segments, best first. */
  bestSegments(weights: Weights): number[] {
    if (this.ranking?.weights === weights) return this.ranking.indexes;
    const count = settings.shortlist.segments;
    const best: { index: number; score: number }[] = [];
    for (let index = 0; index < this.segmentCues.length; index++) {
      const score = this.segmentScore(index, weights);
      if (best.length === count && score <= best[count - 1].score) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { index, score });
      if (best.length > count) best.pop();
    }
    this.ranking = { weights, indexes: best.map(({ index }) => index) };
    return this.ranking.indexes;
  }

  /** The segments that are cut into candidates: the best few, less those that are far behind. */
  shortlist(weights: Weights): number[] {
    const best = this.bestSegments(weights).slice(0, settings.shortlist.spans);
    const least = best.length ? this.segmentScore(best[0], weights) - settings.shortlist.lag : 0;
    return best.filter((index, rank) => rank < 2 || this.segmentScore(index, weights) >= least);
  }

  /** Nothing if the report has no text. */
  answer(weights: Weights): Answer | undefined {
    const scored = this.scored(this.shortlist(weights), weights);
    if (scored.length === 0) return undefined;
    const top = scored.reduce((most, { score }) => Math.max(most, score), Number.NEGATIVE_INFINITY);
    const masses = new Map<string, number>();
    for (const { candidate, score } of scored) addTo(masses, candidate.meanings[0], Math.exp(score - top));
    const meaning = heaviest(masses);
    const places = scored
      .filter(({ candidate }) => candidate.meanings[0] === meaning)
      .sort((a, b) => b.score - a.score);
    const mass = masses.get(meaning as string) as number;
    const total = [...masses.values()].reduce((sum, each) => sum + each);
    const none = (view: string): number => weights[this.cues.idOf('no value', view)] ?? 0;
    const contexts = places.map(({ candidate }) => scoreOf(this.segmentCues[candidate.segment].context, weights));
    return {
      places: places.map(({ candidate }) => candidate),
      share: mass / total,
      lead: top + Math.log(mass) - none('overall'),
      contextLead: Math.max(...contexts) - none('by context'),
    };
  }
}
