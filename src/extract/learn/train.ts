// Trains the weights of one key: on its examples, and then on its own surest answers in the rest of the pile.
import { BundleBuilder, type Cues, type Weights } from './cues.js';
import { type Choice, fitWeights, Verdict } from './fit.js';
import type { Answer, CuedReport } from './report.js';
import { addLabel } from './segment-cues.js';
import settings from './settings.json' with { type: 'json' };
import type { Candidate } from './span-cues.js';

/** A report whose answer is known. */
export interface Lesson {
  report: CuedReport;
  /** Every place of the value; none if the report has no value. */
  right: Candidate[];
}

/** What is believed before any example: what values look like in general, and that the key's name may be its label. */
export function priorOf(key: string, cues: Cues): Weights {
  const name = new BundleBuilder(cues);
  addLabel(name, key.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '), settings.nameWeight);
  name.add('key', key, settings.keyWeight);
  name.add('holds key', key, settings.keyWeight);
  const prior = cues.weightsOf(settings.priors);
  for (const [i, id] of name.ids.entries()) prior[id] += name.strengths[i];
  return prior;
}

/** Trains on lessons against the wrong segments that score best, which it gathers from round to round. */
class Trainer {
  private readonly rivals = new Map<CuedReport, Set<number>>();
  private readonly rivalCandidates = new Map<CuedReport, Set<Candidate>>();

  constructor(
    private readonly cues: Cues,
    private readonly prior: Weights,
  ) {}

  /**
   * The choices that a lesson poses: among segments by their context alone and by their content alone, so that either
   * serves where the other is new; among segments by both; and among candidates by everything.
   */
  choicesOf({ report, right }: Lesson, weights: Weights, weight: number, withSpans = true): Choice[] {
    const { shortlist, views, absentWeight } = settings;
    const homes = new Set(right.map(({ segment }) => segment));
    const rivals = new Set([...homes, ...(this.rivals.get(report) ?? []), ...report.bestSegments(weights)]);
    this.rivals.set(report, rivals);
    const choice = (view: keyof typeof views, options: Choice['options']): Choice => ({
      options,
      none: this.cues.idOf('no value', view),
      weight: weight * views[view],
      absentWeight: weight * views[view] * absentWeight,
    });
    const amongSegments = (view: keyof typeof views, ...parts: ('context' | 'content')[]): Choice =>
      choice(
        view,
        [...rivals].map((index) => ({
          bundles: parts.map((part) => report.segmentCues[index][part]),
          verdict: homes.has(index) ? Verdict.right : Verdict.wrong,
        })),
      );
    const choices = [
      amongSegments('by context', 'context'),
      amongSegments('by content', 'content'),
      amongSegments('by segment', 'context', 'content'),
    ];
    if (!withSpans) return choices;
    const bestHomes = [...homes].sort((a, b) => report.segmentScore(b, weights) - report.segmentScore(a, weights));
    const ownSegments = bestHomes.slice(0, shortlist.homes);
    const bestOf = (indexes: number[]): Candidate[] =>
      report
        .scored(indexes, weights)
        .sort((a, b) => b.score - a.score)
        .slice(0, shortlist.candidates)
        .map(({ candidate }) => candidate);
    const candidates = new Set([
      ...right,
      ...(this.rivalCandidates.get(report) ?? []),
      ...bestOf(ownSegments),
      ...bestOf(
        report
          .bestSegments(weights)
          .slice(0, shortlist.spans)
          .filter((index) => !homes.has(index)),
      ),
    ]);
    this.rivalCandidates.set(report, candidates);
    const isRight = new Set(right);
    const options = [...candidates].map((candidate) => {
      const { segment, opening, closing, own } = candidate;
      const { context, content } = report.segmentCues[segment];
      const verdict = isRight.has(candidate) ? Verdict.right : homes.has(segment) ? Verdict.beside : Verdict.wrong;
      return { bundles: [context, content, opening, closing, own], verdict };
    });
    return [...choices, choice('overall', options)];
  }

  fit(choices: Choice[], start: Weights): Weights {
    return fitWeights(choices, this.cues, this.prior, start);
  }
}

/** A first guess, by which to find rivals: the prior, and the cues that the right segments have in common. */
function firstGuess(lessons: readonly Lesson[], cues: Cues, prior: Weights): Weights {
  const weights = new Float64Array(cues.size);
  weights.set(prior);
  for (const { report, right } of lessons)
    for (const { segment } of right)
      for (const { ids, strengths } of Object.values(report.segmentCues[segment]))
        for (const [i, id] of ids.entries())
          weights[id] += (cues.spreadOf(id) ** 2 * strengths[i]) / right.length / lessons.length;
  return weights;
}

export interface Training {
  weights: Weights;
  /** For each lesson, the answer of weights that were fitted without it. */
  heldOut: (Answer | undefined)[];
}

const isSure = ({ share, lead }: Answer): boolean =>
  share >= settings.pile.leastShare && lead >= settings.pile.leastLead;

export function train(key: string, lessons: readonly Lesson[], others: readonly CuedReport[], cues: Cues): Training {
  const prior = priorOf(key, cues);
  const trainer = new Trainer(cues, prior);
  const choicesOfLessons = (weights: Weights, withSpans?: boolean): Choice[][] =>
    lessons.map((lesson) => trainer.choicesOf(lesson, weights, 1, withSpans));
  let weights = trainer.fit(choicesOfLessons(firstGuess(lessons, cues, prior), false).flat(), prior);
  weights = trainer.fit(choicesOfLessons(weights).flat(), weights);
  const taught = choicesOfLessons(weights);
  weights = trainer.fit(taught.flat(), weights);

  const folds = Math.min(lessons.length, settings.folds);
  const foldWeights = Array.from({ length: folds }, (_, fold) =>
    trainer.fit(taught.filter((_, i) => i % folds !== fold).flat(), prior),
  );
  const heldOut = lessons.map(({ report }, i) => report.answer(foldWeights[i % folds]));

  for (let round = 0; round < settings.pile.rounds; round++) {
    const guesses = others.flatMap((report) => {
      const answer = report.answer(weights);
      return answer && isSure(answer) ? { report, right: answer.places } : [];
    });
    const weight = Math.min(settings.pile.weight, settings.pile.total / guesses.length);
    const guessed = guesses.flatMap((lesson) => trainer.choicesOf(lesson, weights, weight));
    weights = trainer.fit([...choicesOfLessons(weights).flat(), ...guessed], weights);
  }
  return { weights, heldOut };
}
