// Fits the weights of cues to choices: a softmax over each choice's options, with a Gaussian prior on the weights.
import type { Bundle, Cues, Weights } from './cues.js';
import { minimize } from './minimize.js';
import type { Spreads } from './spreads.js';

/** `beside` is a wrong option in the same segment as a right one. */
export const Verdict = { wrong: 0, right: 1, beside: 2 } as const;

/** Options of which any right one should win; if none is right, "no value" should. */
export interface Choice {
  /** An option's score is the sum of its bundles' scores. */
  options: { bundles: Bundle[]; verdict: number }[];
  /** The cue whose weight is the score of "no value". */
  none: number;
  weight: number;
  /** The weight of the same choice with its right options taken out, which teaches when to give no value. */
  absentWeight: number;
}

const MOST_STEPS = 40;

/** Choices in flat arrays, with their cues numbered anew from 0. */
class Problem {
  /** The id of each of its cues. */
  readonly ids: number[] = [];
  private readonly bundleEnds: Int32Array;
  private readonly cueNumbers: Int32Array;
  private readonly strengths: Float32Array;
  /** The bundles of each option, option after option. */
  private readonly parts: Int32Array;
  private readonly verdicts: Uint8Array;
  private readonly nones: number[];
  private readonly bundleScores: Float64Array;
  private readonly bundleSlopes: Float64Array;
  private readonly masses: Float64Array;

  constructor(
    private readonly choices: readonly Choice[],
    cueCount: number,
  ) {
    const numbers = new Int32Array(cueCount).fill(-1);
    const numberOf = (id: number): number => {
      if (numbers[id] < 0) numbers[id] = this.ids.push(id) - 1;
      return numbers[id];
    };
    const bundleNumbers = new Map<Bundle, number>();
    const [ends, cueNumbers, strengths, parts, verdicts]: number[][] = [[], [], [], [], []];
    for (const { options } of choices)
      for (const { bundles, verdict } of options) {
        verdicts.push(verdict);
        for (const bundle of bundles) {
          let number = bundleNumbers.get(bundle);
          if (number === undefined) {
            for (const id of bundle.ids) cueNumbers.push(numberOf(id));
            for (const strength of bundle.strengths) strengths.push(strength);
            number = ends.push(cueNumbers.length) - 1;
            bundleNumbers.set(bundle, number);
          }
          parts.push(number);
        }
      }
    this.nones = choices.map(({ none }) => numberOf(none));
    this.bundleEnds = new Int32Array(ends);
    this.cueNumbers = new Int32Array(cueNumbers);
    this.strengths = new Float32Array(strengths);
    this.parts = new Int32Array(parts);
    this.verdicts = new Uint8Array(verdicts);
    this.bundleScores = new Float64Array(ends.length);
    this.bundleSlopes = new Float64Array(ends.length);
    this.masses = new Float64Array(choices.reduce((most, { options }) => Math.max(most, options.length), 0));
  }

  /** The negative log-likelihood of the choices. Its gradient is added to `gradient`. */
  loss(weights: Float64Array, gradient: Float64Array): number {
    const { bundleEnds, cueNumbers, strengths, bundleScores, bundleSlopes } = this;
    for (let bundle = 0, at = 0; bundle < bundleEnds.length; bundle++) {
      let score = 0;
      for (const end = bundleEnds[bundle]; at < end; at++) score += weights[cueNumbers[at]] * strengths[at];
      bundleScores[bundle] = score;
    }
    bundleSlopes.fill(0);
    let [loss, option, part] = [0, 0, 0];
    this.choices.forEach((choice, i) => {
      loss += this.choiceLoss(choice, option, part, this.nones[i], weights, gradient);
      option += choice.options.length;
      part += choice.options.length * (choice.options[0]?.bundles.length ?? 0);
    });
    for (let bundle = 0; bundle < bundleEnds.length; bundle++) {
      const slope = bundleSlopes[bundle];
      for (let at = bundle ? bundleEnds[bundle - 1] : 0; at < bundleEnds[bundle]; at++)
        gradient[cueNumbers[at]] += slope * strengths[at];
    }
    return loss;
  }

  private choiceLoss(
    { options, weight, absentWeight }: Choice,
    firstOption: number,
    firstPart: number,
    noneCue: number,
    weights: Float64Array,
    gradient: Float64Array,
  ): number {
    const { parts, verdicts, masses, bundleScores, bundleSlopes } = this;
    const width = options[0]?.bundles.length ?? 0;
    let top = weights[noneCue];
    for (let i = 0, at = firstPart; i < options.length; i++) {
      let score = 0;
      for (let k = 0; k < width; k++) score += bundleScores[parts[at++]];
      masses[i] = score;
      if (score > top) top = score;
    }
    const sums = [0, 0, 0];
    for (let i = 0; i < options.length; i++) {
      masses[i] = Math.exp(masses[i] - top) + Number.MIN_VALUE;
      sums[verdicts[firstOption + i]] += masses[i];
    }
    const [wrong, right, beside] = sums;
    const none = Math.exp(weights[noneCue] - top) + Number.MIN_VALUE;
    const [all, rest] = [wrong + right + beside + none, wrong + none];
    const [present, absent] = right > 0 ? [weight, absentWeight] : [0, weight];
    const slopes = [present / all + absent / rest, right > 0 ? present / all - present / right : 0, present / all];
    for (let i = 0, at = firstPart; i < options.length; i++) {
      const slope = masses[i] * slopes[verdicts[firstOption + i]];
      for (let k = 0; k < width; k++) bundleSlopes[parts[at++]] += slope;
    }
    gradient[noneCue] += none * slopes[Verdict.wrong] - absent;
    return (right > 0 ? present * Math.log(all / right) : 0) + absent * Math.log(rest / none);
  }
}

/** The most probable weights. The search begins at `start`; cues that no choice has keep their `prior`. */
export function fitWeights(
  choices: readonly Choice[],
  cues: Cues,
  spreadOf: Spreads,
  prior: Weights,
  start: Weights,
): Weights {
  const problem = new Problem(choices, cues.size);
  const { ids } = problem;
  const means = Float64Array.from(ids, (id) => prior[id] ?? 0);
  const spreads = Float64Array.from(ids, spreadOf);
  const weights = new Float64Array(ids.length);
  // The search runs over standard scores, in which the prior is the same in every direction.
  const objective = (point: Float64Array, gradient: Float64Array): number => {
    for (let i = 0; i < ids.length; i++) weights[i] = means[i] + spreads[i] * point[i];
    let loss = problem.loss(weights, gradient.fill(0));
    for (let i = 0; i < ids.length; i++) {
      gradient[i] = gradient[i] * spreads[i] + point[i];
      loss += (point[i] * point[i]) / 2;
    }
    return loss;
  };
  const first = Float64Array.from(ids, (id, i) => ((start[id] ?? 0) - means[i]) / spreads[i]);
  const best = minimize(objective, first, MOST_STEPS);
  const fitted = new Float64Array(cues.size);
  fitted.set(prior);
  for (let i = 0; i < ids.length; i++) fitted[ids[i]] = means[i] + spreads[i] * best[i];
  return fitted;
}
