// Trains the weights of one key: on its examples, and then on its own surest answers in the rest of the pile.
import { countOf } from '../../model/numbers.js';
import type { Candidate } from './candidates.js';
import { confidenceOf, presenceOf, smoothedShare, type Trust } from './confidence.js';
import { BundleBuilder, type Cues, hundredths, type Weights } from './cues.js';
import { type Choice, fitWeights, Verdict } from './fit.js';
import { formWeights } from './form.js';
import { addLabel } from './labels.js';
import type { CuedReport } from './report.js';
import { spreadOver } from './sample.js';
import settings from './settings.json' with { type: 'json' };
import { type Spreads, spreadsOf } from './spreads.js';

/** A report whose answer is known. */
export interface Lesson {
  report: CuedReport;
  /** Every place of the value; none if the report has no value. */
  right: Candidate[];
}

/** What is believed before training: what values are like in general, what these are not like, and that the key's name may be its label. */
function priorOf(key: string, lessons: readonly Lesson[], cues: Cues): Weights {
  const forms = formWeights(
    lessons.flatMap(({ report, right }) =>
      right.length ? [[right[0].own, report.segmentCues[right[0].segment].content]] : [],
    ),
    cues,
  );
  const name = new BundleBuilder(cues);
  addLabel(name, key.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '), settings.nameWeight);
  name.add('key', key, settings.keyWeight);
  name.add('holds key', key, settings.keyWeight);
  const prior = cues.weightsOf(settings.priors);
  for (const [i, id] of name.ids.entries()) prior[id] += name.strengths[i];
  for (const [id, weight] of forms) prior[id] += weight;
  return prior;
}

/** Trains on lessons against the wrong segments that score best, which it gathers from round to round. */
class Trainer {
  private readonly rivals = new Map<CuedReport, Set<number>>();
  private readonly rivalCandidates = new Map<CuedReport, Set<Candidate>>();

  constructor(
    private readonly cues: Cues,
    private readonly prior: Weights,
    private readonly spreads: Spreads,
  ) {}

  /**
   * The choices that a lesson poses: among segments by their context alone and by their content alone, so that either
   * serves where the other is new; among segments by both; and among candidates by their form alone, and by
   * everything.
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
    const byForm = options.map(({ bundles, verdict }) => ({ bundles: bundles.slice(2), verdict }));
    return [...choices, choice('by form', byForm), choice('overall', options)];
  }

  fit(choices: Choice[], start: Weights): Weights {
    return fitWeights(choices, this.cues, this.spreads, this.prior, start);
  }
}

/** A first guess, by which to find rivals: the prior, and the cues that the right segments have in common. */
function firstGuess(lessons: readonly Lesson[], cues: Cues, prior: Weights, spreadOf: Spreads): Weights {
  const weights = new Float64Array(cues.size);
  weights.set(prior);
  for (const { report, right } of lessons)
    for (const { segment } of right)
      for (const { ids, strengths } of Object.values(report.segmentCues[segment]))
        for (const [i, id] of ids.entries())
          weights[id] += (spreadOf(id) ** 2 * strengths[i]) / right.length / lessons.length;
  return weights;
}

/** Cross-validation: each lesson is answered by weights that were fitted without it. `taught` has each one's choices. */
function trustOf(key: string, lessons: readonly Lesson[], taught: Choice[][], cues: Cues, spreads: Spreads): Trust {
  const emptyShare = hundredths(
    smoothedShare(
      countOf(lessons, ({ right }) => right.length === 0),
      lessons.length,
    ),
  );
  const folds = Math.min(lessons.length, settings.folds);
  const foldWeights = Array.from({ length: folds }, (_, fold) => {
    const isKept = (_: unknown, i: number): boolean => i % folds !== fold;
    const prior = priorOf(key, lessons.filter(isKept), cues);
    return fitWeights(taught.filter(isKept).flat(), cues, spreads, prior, prior);
  });
  const passed = lessons.reduce((sum, { report, right }, i) => {
    const answer = report.answer(foldWeights[i % folds]);
    if (right.length === 0) return sum + 1 - (answer ? presenceOf(answer, emptyShare) * answer.share : 0);
    return answer && right.some(({ meanings }) => meanings[0] === answer.places[0].meanings[0])
      ? sum + answer.share
      : sum;
  }, 0);
  return { reliability: hundredths(smoothedShare(passed, lessons.length)), emptyShare };
}

export interface Training {
  weights: Weights;
  prior: Weights;
  trust: Trust;
}

/** `others` are reports without an example. Their likely answers teach the labels and values that no example has. */
export function train(key: string, lessons: readonly Lesson[], others: readonly CuedReport[], cues: Cues): Training {
  const { pile } = settings;
  const prior = priorOf(key, lessons, cues);
  const spreads = spreadsOf(
    lessons.map(({ report }) => report),
    others,
    cues,
  );
  const trainer = new Trainer(cues, prior, spreads);
  const choicesOfLessons = (weights: Weights, withSpans?: boolean): Choice[][] =>
    lessons.map((lesson) => trainer.choicesOf(lesson, weights, 1, withSpans));
  let weights = trainer.fit(choicesOfLessons(firstGuess(lessons, cues, prior, spreads), false).flat(), prior);
  weights = trainer.fit(choicesOfLessons(weights).flat(), weights);
  const taught = choicesOfLessons(weights);
  weights = trainer.fit(taught.flat(), weights);
  const trust = trustOf(key, lessons, taught, cues, spreads);
  for (let round = 0; round < pile.rounds && others.length > 0; round++) {
    const likely = others.flatMap((report) => {
      const answer = report.answer(weights);
      const confidence = answer ? confidenceOf(answer, { ...trust, reliability: 1 }) : 0;
      return answer && confidence >= pile.leastConfidence ? { report, right: answer.places, confidence } : [];
    });
    // The surest answers are mostly like the examples, so some of every degree are taken.
    const guesses = spreadOver(
      likely.sort((a, b) => a.confidence - b.confidence),
      pile.mostReports,
    );
    const guessed = guesses.flatMap((lesson) => trainer.choicesOf(lesson, weights, pile.weight));
    weights = trainer.fit([...choicesOfLessons(weights).flat(), ...guessed], weights);
  }
  return { weights, prior, trust };
}
