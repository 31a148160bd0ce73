import type { Feature } from '../model/decision.js';

/** The same features, each of which is 0 for a subject that `applies` does not hold of. */
export function onlyIf<Subject, Id extends string>(
  applies: (subject: Subject) => boolean,
  features: Record<Id, Feature<NoInfer<Subject>>>,
): Record<Id, Feature<Subject>> {
  const entries = Object.entries<Feature<Subject>>(features);
  const gated = entries.map(([id, measure]) => [id, (subject: Subject) => applies(subject) && measure(subject)]);
  return Object.fromEntries(gated);
}
