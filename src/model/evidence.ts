/** A named observation about a subject. Its weight speaks for (positive) or against (negative) a decision. */
export interface Clue<Subject> {
  name: string;
  weight: number;
  holds(subject: Subject): boolean;
}

export interface Verdict {
  total: number;
  evidence: Record<string, number>;
}

/** Weighs every clue that holds, and says which did. */
export function weigh<Subject>(clues: readonly Clue<Subject>[], subject: Subject): Verdict {
  const verdict: Verdict = { total: 0, evidence: {} };
  for (const clue of clues) {
    if (!clue.holds(subject)) continue;
    verdict.total += clue.weight;
    verdict.evidence[clue.name] = clue.weight;
  }
  return verdict;
}

/** The total alone, for decisions that are made on every line and not recorded. */
export function scoreOf<Subject>(clues: readonly Clue<Subject>[], subject: Subject): number {
  let total = 0;
  for (const clue of clues) if (clue.holds(subject)) total += clue.weight;
  return total;
}

/** The total, or some lower one than `floor` as soon as that is out of reach. Clues against are often not even asked. */
export function scoreFrom<Subject>(floor: number, clues: readonly Clue<Subject>[], subject: Subject): number {
  let total = 0;
  for (const clue of clues) if (clue.weight > 0 && clue.holds(subject)) total += clue.weight;
  for (const clue of clues) {
    if (total < floor) break;
    if (clue.weight < 0 && clue.holds(subject)) total += clue.weight;
  }
  return total;
}
