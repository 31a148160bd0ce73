// How far training may move each cue's weight: the standard deviation of its prior.
import type { Cues } from './cues.js';
import type { CuedReport } from './report.js';
import settings from './settings.json' with { type: 'json' };

export type Spreads = (id: number) => number;

/**
 * A cue that only one report has, such as the words of its title, would explain that report's answer and help with no
 * other. It is held back, so that the cues which reports share take the weight. The more reports there are besides the
 * examples, the surer it is that the cue will not recur. An example's label is kept, as it may be that of a rare form.
 * In a report that is no example, such a cue could only make a guess surer of itself, and is held back most.
 */
export function spreadsOf(examples: readonly CuedReport[], others: readonly CuedReport[], cues: Cues): Spreads {
  const reportCounts = new Uint16Array(cues.size);
  const lastSeenIn = new Uint16Array(cues.size);
  [...examples, ...others].forEach(({ segmentCues }, i) => {
    for (const { context, content } of segmentCues)
      for (const { ids } of [context, content])
        for (const id of ids) {
          if (lastSeenIn[id] !== i + 1) reportCounts[id]++;
          lastSeenIn[id] = i + 1;
        }
  });
  const { least, reports, guessed } = settings.uniqueCues;
  const share = Math.max(least, 1 / Math.sqrt(1 + others.length / reports));
  return (id) => {
    const kind = cues.kindOf(id);
    const spread = settings.spreads[kind];
    if (reportCounts[id] !== 1) return spread;
    if (lastSeenIn[id] > examples.length) return spread * guessed;
    return kind === 'label' ? spread : spread * share;
  };
}
