// Finds the superscripts of a line, which engines take for quotation marks or for digits of the number before.
import { heightOf, widthOf } from '../../../model/geometry.js';
import { quantile } from '../../../model/numbers.js';
import type { Span } from './cut.js';

/** Shares of the height from a line's baseline to its top. A quotation mark is lower than the first. */
const SUPERSCRIPT_HEIGHT = 0.45;
const SUPERSCRIPT_RISE = 0.36;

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
  spans.forEach((span, i) => {
    const toppingLine =
      heightOf(span) > SUPERSCRIPT_HEIGHT * ascent &&
      span.y0 < top + 0.04 * ascent &&
      span.y1 < foot - SUPERSCRIPT_RISE * ascent;
    const isNarrow = span.blobs.length === 1 && widthOf(span) < 0.8 * heightOf(span);
    if (!isNarrow || !(toppingLine || (i > 0 && isExponent(span, spans[i - 1], ascent)))) return;
    if (i > 0 && runs.at(-1)?.at(-1) === spans[i - 1]) runs.at(-1)?.push(span);
    else runs.push([span]);
  });
  return runs;
}
