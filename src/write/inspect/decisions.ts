// The trace of a page's decisions, as HTML.
import { describeEvidence, displayName, type TraceEntry } from '../../model/decision.js';
import { groupBy } from '../../model/numbers.js';
import { escapeHtml } from '../html/inline.js';

const MOST_SUBJECT_CHARACTERS = 120;

export const DECISIONS_STYLE = `
details { margin: 0.3em 1em; } details details { margin-left: 1.5em; } summary { cursor: pointer; color: #444; }
details table { background: #fff; } .accepted { color: #1b5e20; } .rejected { color: #757575; }`;

function reasonsOf({ guard, evidence }: TraceEntry): string {
  if (guard) return `guard: ${displayName(guard)}`;
  const shares = Object.entries(describeEvidence(evidence));
  return shares.map(([name, share]) => `${name} ${share > 0 ? '+' : ''}${share}`).join(', ');
}

function rowOf(entry: TraceEntry): string {
  const { text = '', box, total, threshold, guard } = entry;
  const isAccepted = total >= threshold;
  const cells = [
    text.slice(0, MOST_SUBJECT_CHARACTERS),
    box ? `x ${Math.round(box.x0)}, y ${Math.round(box.y0)}` : '',
    isAccepted ? 'yes' : 'no',
    guard ? '' : `${Number(total.toFixed(2))} of ${threshold}`,
    reasonsOf(entry),
  ];
  const html = cells.map((cell) => `<td>${escapeHtml(cell)}</td>`).join('');
  return `<tr class="${isAccepted ? 'accepted' : 'rejected'}">${html}</tr>`;
}

/** A folded table for each kind of decision, with a row for each time that it was made. */
export function htmlOfDecisions(entries: readonly TraceEntry[]): string {
  if (entries.length === 0) return '';
  const head = '<tr><th>Subject</th><th>At</th><th>Result</th><th>Total</th><th>Evidence</th></tr>';
  const tables = Array.from(
    groupBy(entries, (entry) => entry.decision),
    ([id, made]) =>
      `<details><summary>${escapeHtml(id)} (${made.length})</summary><table>${head}${made.map(rowOf).join('')}</table></details>`,
  );
  return `<details><summary>Decisions</summary>${tables.join('')}</details>`;
}
