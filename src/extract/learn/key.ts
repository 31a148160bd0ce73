// Learns one key: finds its examples in their reports, trains its weights, and measures how far they can be trusted.
import type { Source } from '../../model/blocks.js';
import type { LearnedKey, TypedValue } from '../../model/learned.js';
import { countOf } from '../../model/numbers.js';
import { type Cues, hundredths, type Weights } from './cues.js';
import { type Located, locate } from './locate.js';
import { dayOrderOf } from './meaning.js';
import { segmentsAt } from './place.js';
import type { CuedReport } from './report.js';
import { spreadOver } from './sample.js';
import { CONTENT } from './spans.js';
import { type Lesson, type Training, train } from './train.js';
import { valueTypeOf } from './value-type.js';
import { sourceOf } from './view.js';

/** An example whose report is known. */
export interface Given {
  report: CuedReport;
  value: string;
  source?: Source;
}

export interface KeyResult {
  key: LearnedKey;
  /** For each example: what its report is to keep, and the text that nearly matched one that was not found. */
  typed: (TypedValue & { nearest?: string })[];
}

/** What people type for "none". It is a value only where the report says so too. */
const NONE = /^(?:[-–—/\\]+|n\/?a|none|null|nil|无|暂无|没有|空)$/i;
/** A profile keeps this many cues for a key at most, and none that weighs less than the second. */
const MOST_CUES = 800;
const LEAST_WEIGHT = 0.04;
/** More examples than this cost time and add little. */
const MOST_LESSONS = 200;
const TOLERATED_MISTAKES = 1;
/** The pile's dates show the order of day and month if this many of them prove the same one. */
const LEAST_PROOFS_OF_ORDER = 2;

/** The strongest cues. Those that training raised most come first, so that a reader sees what was learned. */
function namedWeights({ weights, prior }: Training, cues: Cues): Record<string, number> {
  const entries: { name: string; weight: number; rise: number }[] = [];
  weights.forEach((weight, id) => {
    if (Math.abs(weight) < LEAST_WEIGHT) return;
    const name = cues.nameOf(id);
    const rise = name.startsWith('no value') ? Number.MIN_SAFE_INTEGER : hundredths(weight - (prior[id] ?? 0));
    entries.push({ name, weight: hundredths(weight), rise });
  });
  const kept = entries
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight) || (a.name < b.name ? -1 : 1))
    .slice(0, MOST_CUES);
  return Object.fromEntries(kept.sort((a, b) => b.rise - a.rise).map(({ name, weight }) => [name, weight]));
}

function locateGiven({ report, value, source }: Given, order: LearnedKey['dateOrder']): Located | undefined {
  if (!CONTENT.test(value)) return undefined;
  const there = source && locate(report, value, order, segmentsAt(report.facts.segments, source));
  const located = there?.candidates.length ? there : locate(report, value, order);
  return NONE.test(value) && !located.candidates.some(({ start }) => start === 0) ? undefined : located;
}

function typedValueOf(
  name: string,
  given: Given,
  located: Located | undefined,
  weights: Weights,
): KeyResult['typed'][0] {
  const { report, value } = given;
  if (!located) return { key: name, value: '' };
  const [best] = [...located.candidates].sort((a, b) => report.score(b, weights) - report.score(a, weights));
  const source = given.source ?? (best && sourceOf(report.facts.segments[best.segment], best.start, best.end));
  if (best && !located.isApproximate) return { key: name, value: best.text, source };
  // A value that the user pointed at counts as confirmed, even if OCR did not read it there.
  return given.source
    ? { key: name, value, source }
    : { key: name, value, source, unconfirmed: true, nearest: best?.text };
}

function dateOrderOf(dates: readonly string[]): LearnedKey['dateOrder'] {
  return countOf(dates, (date) => dayOrderOf([date]) !== undefined) >= LEAST_PROOFS_OF_ORDER
    ? dayOrderOf(dates)
    : undefined;
}

/** `pile` has reports to learn from without examples; those of the examples are passed over. */
export function learnKey(name: string, examples: readonly Given[], pile: readonly CuedReport[], cues: Cues): KeyResult {
  const order = dayOrderOf(examples.map(({ value }) => value));
  const located = examples.map((given) => locateGiven(given, order));
  const lessons = examples.flatMap(({ report }, i): Lesson[] =>
    located[i]?.candidates.length === 0 ? [] : [{ report, right: located[i]?.candidates ?? [] }],
  );
  const filled = lessons.filter(({ right }) => right.length > 0);
  const taught = new Set(examples.map(({ report }) => report));
  const others = filled.length ? pile.filter((report) => !taught.has(report)) : [];
  const training = train(name, spreadOver(lessons, MOST_LESSONS), others, cues);
  // A column whose values stand in no file, such as the user's own remarks, is left empty.
  const named = examples.length > 0 && filled.length === 0 ? {} : namedWeights(training, cues);
  const written = filled.map(({ right }) => right[0].text);
  const type = valueTypeOf(
    examples.flatMap(({ value }, i) => (located[i] ? value : [])),
    written,
  );
  const answers =
    type === 'date' ? others.flatMap((report) => report.answer(training.weights)?.places[0].text ?? []) : [];
  const dateOrder = type === 'date' ? dateOrderOf([...written, ...answers]) : undefined;
  // If many examples are not in their reports, the column is something else than a copy, and so are its other values.
  const foundShare = Math.min(1, (lessons.length + TOLERATED_MISTAKES) / Math.max(1, examples.length));
  const trust = { ...training.trust, reliability: hundredths(training.trust.reliability * foundShare) };
  return {
    key: { name, type, ...(dateOrder && { dateOrder }), ...trust, cues: named },
    typed: examples.map((given, i) => typedValueOf(name, given, located[i], training.weights)),
  };
}
