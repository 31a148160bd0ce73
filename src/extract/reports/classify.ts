import { countOf } from '../../model/numbers.js';
import { fold } from '../../text/labels.js';
import { piecesOf } from '../layout/piece.js';
import type { Vocabulary } from '../profile/vocabulary.js';
import type { Report } from './report.js';

export interface Classification {
  type: string | null;
  reason: string;
}

/** The share of a type's keys that a report must hold to be of it, and by how much it must lead the next type. */
const LEAST_SHARE = 0.6;
const LEAST_LEAD = 0.15;

/** A report's type: by the profile's titles, else by the keys that it holds. */
export function classify(report: Report, vocabulary: Vocabulary): Classification {
  const types = Object.entries(vocabulary.profile?.reports ?? {});
  if (types.length === 0) return { type: null, reason: 'no report types are given' };
  const lines = report.title
    ? [report.title.text, ...report.title.piece.text.split('\n'), ...report.title.more.map((piece) => piece.text)]
    : [];
  for (const line of lines) {
    const match = vocabulary.titles.find(line);
    if (match) return { type: match.name, reason: `its title is "${match.meant ?? line}"` };
  }
  const [within] = types
    .flatMap(([type, { titles }]) => titles.map((title) => ({ type, title, folded: fold(title) })))
    .filter(({ folded }) => folded.length > 2 && lines.some((line) => fold(line).includes(folded)))
    .sort((a, b) => b.folded.length - a.folded.length);
  if (within) return { type: within.type, reason: `its title holds "${within.title}"` };

  const labels = piecesOf(report.rows).filter((piece) => vocabulary.isKnown(piece.text));
  const [best, next] = types
    .map(([type, rule]) => {
      const wanted = [...new Set([...rule.holds, ...rule.required, ...Object.keys(rule.keys)])];
      const found = new Set(labels.map((piece) => vocabulary.keyOf(piece.text, type)?.name));
      const held = countOf(wanted, (key) => found.has(key));
      return { type, held, wanted: wanted.length, share: held / (wanted.length || 1) };
    })
    .sort((a, b) => b.share - a.share);
  if (best.share >= LEAST_SHARE && best.share - (next?.share ?? 0) >= LEAST_LEAD) {
    return { type: best.type, reason: `it holds ${best.held} of that type's ${best.wanted} keys` };
  }
  const [[onlyType, { titles }]] = types;
  if (types.length === 1 && titles.length === 0) return { type: onlyType, reason: 'it is the only type' };
  return { type: null, reason: 'neither its title nor its keys are those of a type' };
}
