// The one mechanism by which readers, modules and extraction decide: guards first, then a weighted sum of features.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Box } from './geometry.js';

/** A measurement of a subject. `true` counts as 1; a number should lie between 0 and 1. */
export type Feature<Subject> = (subject: Subject) => boolean | number;

/** A hard rule, which settles a decision whatever the features add up to. */
export type Guard<Subject> = (subject: Subject) => boolean;

/** Where a subject stands, and its words, as far as they are known. */
export interface Place {
  page?: number;
  box?: Box;
  text?: string;
}

export interface DecisionSpec<Subject, Id extends string> {
  id: string;
  /** The least total that is accepted. It and the weights come from the folder's weights.json. */
  threshold: number;
  weights: Record<Id, number>;
  /** Called only while tracing. Annotate its parameter: that gives the features their subject's type. */
  locate(subject: Subject): Place;
  /** Tried first. */
  rejectIf?: Record<string, Guard<NoInfer<Subject>>>;
  acceptIf?: Record<string, Guard<NoInfer<Subject>>>;
  features: Record<NoInfer<Id>, Feature<NoInfer<Subject>>>;
}

export interface Verdict<Id extends string = string> {
  /** The weighted sum. It is infinite when a guard applied. */
  total: number;
  /** What each feature that held added to the total. */
  evidence: Partial<Record<Id, number>>;
  /** The guard that settled it. */
  guard?: string;
}

export interface TraceEntry extends Verdict, Place {
  decision: string;
  threshold: number;
}

export type Trace = (entry: TraceEntry) => void;

const activeTrace = new AsyncLocalStorage<Trace>();

/** Reports every decision that `work` makes on this thread, also after it awaits. */
export const withTrace = <Result>(trace: Trace, work: () => Result): Result => activeTrace.run(trace, work);

interface Term<Subject, Id> {
  id: Id;
  weight: number;
  measure: Feature<Subject>;
}

export class Decision<Subject, Id extends string = string> {
  readonly id: string;
  readonly threshold: number;
  readonly terms: Term<Subject, Id>[];
  private readonly guards: { id: string; total: number; holds: Guard<Subject> }[];
  private readonly locate: (subject: Subject) => Place;

  constructor({ id, threshold, weights, features, rejectIf = {}, acceptIf = {}, locate }: DecisionSpec<Subject, Id>) {
    this.id = id;
    this.threshold = threshold;
    this.locate = locate;
    this.terms = (Object.keys(features) as Id[]).map((id) => ({ id, weight: weights[id], measure: features[id] }));
    this.guards = [
      ...Object.entries(rejectIf).map(([id, holds]) => ({ id, total: -Infinity, holds })),
      ...Object.entries(acceptIf).map(([id, holds]) => ({ id, total: Infinity, holds })),
    ];
  }

  accepts(subject: Subject): boolean {
    return this.score(subject) >= this.threshold;
  }

  /** The total alone, which allocates nothing. */
  score(subject: Subject): number {
    if (activeTrace.getStore()) return this.weigh(subject).total;
    const { guards, terms } = this;
    for (let i = 0; i < guards.length; i++) if (guards[i].holds(subject)) return guards[i].total;
    let total = 0;
    for (let i = 0; i < terms.length; i++) total += terms[i].weight * Number(terms[i].measure(subject));
    return total;
  }

  /** The total with its evidence. */
  weigh(subject: Subject): Verdict<Id> {
    const guard = this.guards.find(({ holds }) => holds(subject));
    const verdict: Verdict<Id> = guard ? { total: guard.total, evidence: {}, guard: guard.id } : this.sum(subject);
    activeTrace.getStore()?.({ decision: this.id, threshold: this.threshold, ...this.locate(subject), ...verdict });
    return verdict;
  }

  private sum(subject: Subject): Verdict<Id> {
    const verdict: Verdict<Id> = { total: 0, evidence: {} };
    for (const { id, weight, measure } of this.terms) {
      const share = weight * Number(measure(subject));
      if (!share) continue;
      verdict.total += share;
      verdict.evidence[id] = share;
    }
    return verdict;
  }
}

/** Every decision that has been defined, by id. The benchmark of features sets their weights to 0 one at a time. */
export const DECISIONS = new Map<string, Pick<Decision<never>, 'id' | 'threshold' | 'terms'>>();

export function defineDecision<Subject, Id extends string>(spec: DecisionSpec<Subject, Id>): Decision<Subject, Id> {
  const decision = new Decision(spec);
  DECISIONS.set(spec.id, decision);
  return decision;
}

/** Several verdicts on one subject as one. */
export const sumOf = (...verdicts: Verdict[]): Verdict => ({
  total: verdicts.reduce((sum, { total }) => sum + total, 0),
  evidence: Object.assign({}, ...verdicts.map(({ evidence }) => evidence)),
});

/** A feature's or guard's id as words, for people: `endsWithColon` gives "ends with colon". */
export const displayName = (id: string): string =>
  id.replace(/[A-Z]|(?<=[a-z])\d/g, (start) => ` ${start.toLowerCase()}`);

/** Evidence under its display names, rounded to two places. */
export function describeEvidence(evidence: Verdict['evidence']): Record<string, number> {
  return Object.fromEntries(
    Object.entries(evidence).map(([id, share = 0]) => [displayName(id), Math.round(share * 100) / 100]),
  );
}

/** A feature that rises evenly from 0 at `from` to 1 at `to`. With `to` below `from`, it rises as the value falls. */
export const ramp = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));
