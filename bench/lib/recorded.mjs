const TOLERANCE = 0.005;

/** Figures such as falseHeadings count faults. */
const lowerIsBetter = (figure) => figure.startsWith('false');

/** A sentence for each recorded figure of a set that is now worse, or missing. */
export function regressions(set, recorded, measured = {}) {
  return Object.entries(recorded).flatMap(([figure, before]) => {
    const now = measured[figure];
    if (before === null) return [];
    if (!Number.isFinite(now)) return [`${set}: ${figure} was not measured`];
    const loss = lowerIsBetter(figure) ? now - before : before - now;
    return loss > TOLERANCE ? [`${set}: ${figure} went from ${before} to ${now.toFixed(3)}`] : [];
  });
}
