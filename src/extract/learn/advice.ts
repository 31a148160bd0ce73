// What to expect of each key, and which reports would teach the most.
import type { LearnedKey } from '../../model/learned.js';
import { SURE } from '../../model/learned.js';
import type { Field } from '../../model/records.js';
import { LEAST_CONFIDENCE } from './confidence.js';
import type { CuedReport } from './report.js';

/** A report, and how likely each cell is to be wrong that no example gives. */
export interface Doubts {
  report: CuedReport;
  byKey: Map<string, number>;
}

/** The first so many labels of a report tell its layout. */
const LAYOUT_LABELS = 60;

/** The chance that a cell is wrong. One that is left empty is right only if the report has no value. */
export function doubtOf(guess: Field | undefined, { emptyShare, reliability }: LearnedKey): number {
  const chance = guess?.confidence ?? 0;
  if (chance >= LEAST_CONFIDENCE) return 1 - chance;
  const missedShare = (1 - emptyShare) * (1 - reliability);
  return Math.max(chance, missedShare / (missedShare + emptyShare || 1));
}

function layoutOf({ facts }: CuedReport): Set<string> {
  const labels = facts.segments.flatMap(({ role }, i) =>
    role === 'label' || role === 'title' ? facts.wordings[i].name : [],
  );
  return new Set([...new Set(labels)].slice(0, LAYOUT_LABELS));
}

/** For each report, how like it the others are, from 0 to 1, by the labels that they share. */
function likenessesOf(reports: readonly CuedReport[]): Float32Array[] {
  const layouts = reports.map(layoutOf);
  const holders = new Map<string, number[]>();
  for (const [i, layout] of layouts.entries())
    for (const label of layout) holders.get(label)?.push(i) ?? holders.set(label, [i]);
  return layouts.map((layout, i) => {
    const shared = new Float32Array(layouts.length);
    for (const label of layout) for (const other of holders.get(label) ?? []) shared[other]++;
    return shared.map((count, other) =>
      other === i ? 1 : count && (count / (layout.size + layouts[other].size - count)) ** 2,
    );
  });
}

/**
 * The indexes of the reports to check next. Each is the one that settles the most doubt, its own and that of the
 * reports like it, once those before it are checked.
 */
export function mostTelling(all: readonly Doubts[], count: number): number[] {
  const likenesses = likenessesOf(all.map(({ report }) => report));
  const doubts = all.map(({ byKey }) =>
    [...byKey.values()].reduce((sum, doubt) => sum + (doubt > 1 - SURE ? doubt : 0), 0),
  );
  const chosen: number[] = [];
  while (chosen.length < count) {
    const gains = likenesses.map((alike, i) =>
      alike.reduce((sum, likeness, other) => sum + likeness * Math.min(doubts[i], doubts[other]), 0),
    );
    const best = gains.indexOf(Math.max(...gains));
    if (!(gains[best] > 0)) break;
    chosen.push(best);
    for (const [other, likeness] of likenesses[best].entries()) doubts[other] *= 1 - Math.sqrt(likeness);
  }
  return chosen;
}
