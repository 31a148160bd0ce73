// Finds the superscripts of a line, which engines take for quotation marks or for digits of the number before.
import { heightOf, widthOf } from '../../../model/geometry.js';
import { quantile } from '../../../model/numbers.js';
import type { Span } from './cut.js';

/** Shares of the height from a line's baseline to its top. A quotation mark is lower than the first. */
const SUPERSCRIPT_HEIGHT = 0.45;
const SUPERSCRIPT_RISE = 0.36;
const BRACKET_RISE = 0.12;
/** A share of its height. */
const LEAST_PRIME_LEAN = 0.25;
const LONGEST_BETWEEN = 5;

/** A prime is one thin stroke that leans more than an italic 1 does. */
function isPrime({ blobs: [blob] }: Span): boolean {
  const { runs } = blob;
  const lean = (runs[1] + runs[2] - runs[runs.length - 2] - runs[runs.length - 1]) / 2;
  return (
    lean > LEAST_PRIME_LEAN * heightOf(blob) &&
    runs.length === 3 * heightOf(blob) &&
    blob.area < 0.2 * heightOf(blob) ** 2
  );
}

/** As in m³, which may stand among Chinese characters that are higher than both. */
function isExponent(span: Span, letter: Span, ascent: number): boolean {
  const height = heightOf(letter);
  const raised = span.y0 < letter.y0 - 0.3 * height && span.y1 < letter.y1 - 0.45 * height;
  return raised && height > 0.45 * ascent && height < 0.7 * ascent && heightOf(span) > 0.75 * height;
}

/** Runs of spans that are as high as small digits, begin at the top of the line, and end far above its foot. */
export function findSuperscripts(spans: Span[]): Span[][] {
  if (spans.length < 3) return [];
  const [top, foot] = [
    quantile(
      spans.map(({ y0 }) => y0),
      0.15,
    ),
    quantile(
      spans.map(({ y1 }) => y1),
      0.6,
    ),
  ];
  const ascent = foot - top;
  const runs: Span[][] = [];
  let last = -1;
  spans.forEach((span, i) => {
    const toppingLine =
      heightOf(span) > SUPERSCRIPT_HEIGHT * ascent &&
      span.y0 < top + 0.04 * ascent &&
      span.y1 < foot - SUPERSCRIPT_RISE * ascent;
    const isNarrow = span.blobs.length === 1 && widthOf(span) < 0.8 * heightOf(span);
    if (!isNarrow || !(toppingLine || (i > 0 && isExponent(span, spans[i - 1], ascent)))) return;
    if (isPrime(span)) return;
    // What stands between two such spans, as between brackets, is raised with them.
    const between = spans.slice(last + 1, i);
    if (
      last >= 0 &&
      between.length <= LONGEST_BETWEEN &&
      between.every(({ y1 }) => y1 < foot - SUPERSCRIPT_RISE * ascent)
    )
      runs[runs.length - 1].push(...between, span);
    else runs.push([span]);
    last = i;
  });
  // Brackets around a raised digit reach lower than it does.
  const isBracket = (span: Span | undefined, digit: Span): span is Span =>
    span !== undefined &&
    widthOf(span) < heightOf(span) / 2 &&
    span.y0 <= digit.y0 + 1 &&
    span.y1 >= digit.y1 &&
    span.y1 < foot - BRACKET_RISE * ascent;
  return runs.map((run) => {
    const [before, after] = [spans[spans.indexOf(run[0]) - 1], spans[spans.indexOf(run[0]) + run.length]];
    return isBracket(before, run[0]) && isBracket(after, run[0]) ? [before, ...run, after] : run;
  });
}
