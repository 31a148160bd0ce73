// Size, baseline and weight, measured from the ink of lines whose text is known.
import { heightOf } from '../../model/geometry.js';
import { median, quantile, shareOf } from '../../model/numbers.js';
import type { GrayImage } from '../image/raster.js';
import type { CutLine, Span } from './scan/cut.js';

/** In pixels. */
export interface Metrics {
  size: number;
  baseline: number;
}

/** Shares of the font size, as in most typefaces. */
const IDEOGRAPH_HEIGHT = 0.91;
const IDEOGRAPH_DESCENT = 0.08;
const ASCENDER_HEIGHT = 0.7;
const CAPITAL_HEIGHT = 0.68;
const X_HEIGHT = 0.47;
/** How far the measured size of a long line, and of a single character, may be from its true one. */
const LONG_LINE_ERROR = 0.055;
const SHORT_LINE_ERROR = 0.2;
/** Chinese and Latin letters of one size differ by this much more, from typeface to typeface. */
const OTHER_SCRIPT_ERROR = 0.07;

export const hasIdeograph = (text: string): boolean =>
  /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean of the highest values, which is finer than a pixel. */
function usualHighest(values: number[]): number {
  const high = quantile(values, 0.7);
  return meanOf(values.filter((value) => value >= 0.9 * high && value <= 1.1 * high));
}

export function measureLine(line: CutLine, text: string): Metrics {
  if (hasIdeograph(text)) {
    const high = quantile(line.spans.map(heightOf), 0.9);
    const whole = line.spans.filter((span) => heightOf(span) >= 0.9 * high);
    const size = usualHighest(whole.map(heightOf)) / IDEOGRAPH_HEIGHT;
    return { size, baseline: median(whole.map((span) => span.y1)) - IDEOGRAPH_DESCENT * size };
  }
  const blobs = line.spans.flatMap((span) => span.blobs);
  const highest = quantile(blobs.map(heightOf), 1);
  const letters = blobs.filter((blob) => heightOf(blob) >= 0.55 * highest || heightOf(blob) >= 0.4 * heightOf(line));
  const feet = letters.map((blob) => blob.y1);
  const baseline = quantile(feet, shareOf([...text], (character) => /[gjpqy()[\]]/.test(character)) > 0.3 ? 0 : 0.4);
  // The text says how many of the letters are tall.
  const tall = text.match(/[bdfhkl\p{Lu}\p{N}]/gu)?.length || letters.length;
  const heights = letters.map((blob) => Math.max(1, baseline - blob.y0)).sort((a, b) => b - a);
  const height = usualHighest(heights.slice(0, Math.ceil(0.7 * tall)));
  if (/[bdfhkl]/.test(text)) return { size: height / ASCENDER_HEIGHT, baseline };
  return { size: height / (/^[\p{Ll}.,-]+$/u.test(text) ? X_HEIGHT : CAPITAL_HEIGHT), baseline };
}

export interface Sized {
  size: number;
  /** Its number of characters. */
  length: number;
  ideographic: boolean;
}

const errorOf = ({ length }: Sized): number =>
  LONG_LINE_ERROR + (SHORT_LINE_ERROR - LONG_LINE_ERROR) / Math.sqrt(length);

/** Gives lines whose sizes differ by no more than the error of measuring one size, in place; the commonest size first. */
export function snapSizes(lines: readonly Sized[], grain: number): void {
  const differs = (line: Sized, size: number): number => Math.abs(Math.log(line.size / size));
  const weightOf = (some: readonly Sized[]): number => some.reduce((sum, { length }) => sum + length, 0);
  for (let rest = lines; rest.length > 0; ) {
    const around = (size: number): Sized[] => rest.filter((line) => differs(line, size) <= LONG_LINE_ERROR);
    const candidates = [...new Set(rest.map(({ size }) => Math.round(Math.log(size) * 50) / 50))].map(Math.exp);
    const core = candidates.map(around).reduce((best, some) => (weightOf(some) > weightOf(best) ? some : best));
    const size = core.reduce((sum, line) => sum + line.size * line.length, 0) / weightOf(core);
    const ideographic = 2 * weightOf(core.filter((line) => line.ideographic)) > weightOf(core);
    const taken = new Set([
      ...core,
      ...rest.filter(
        (line) =>
          differs(line, size) <=
          Math.max(errorOf(line), grain / (X_HEIGHT * size)) +
            (line.ideographic === ideographic ? 0 : OTHER_SCRIPT_ERROR),
      ),
    ]);
    rest = rest.filter((line) => !taken.has(line));
    for (const line of taken) line.size = size;
  }
}

/** The mean width of the strokes in some spans of a line's image: their ink over half their outline, in grey levels. */
export function strokeWidthOf({ width, height, data }: GrayImage, spans: readonly Span[]): number {
  const last = spans[spans.length - 1];
  const [from, to] = [Math.max(0, spans[0].left - 1), Math.min(width - 1, last.left + last.x1 - last.x0 + 1)];
  let [ink, outline] = [0, 1];
  for (let y = 0; y < height - 1; y++) {
    for (let at = y * width + from; at < y * width + to; at++) {
      ink += 255 - data[at];
      outline += Math.sqrt((data[at + 1] - data[at]) ** 2 + (data[at + width] - data[at]) ** 2);
    }
  }
  return (2 * ink) / outline;
}
