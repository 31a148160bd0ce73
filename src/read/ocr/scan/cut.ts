// Cuts a line out of the page for the engine.
import { type Box, extend, heightOf, middleX, middleY, union, widthOf } from '../../../model/geometry.js';
import { quantile } from '../../../model/numbers.js';
import { blankImage, type GrayImage, padded } from '../../image/raster.js';
import type { Blob } from './blobs.js';
import { INK } from './light.js';
import type { InkLine } from './lines.js';

/** Its box has been moved down by `drop` pixels to level its line; its runs have not. */
interface LevelledBlob extends Blob {
  drop: number;
}

/** A stretch of a line with ink in every column. It stands at `x0` on the page, and at `left` in the line's image. */
export interface Span extends Box {
  left: number;
  blobs: LevelledBlob[];
}

export interface CutLine extends InkLine {
  image: GrayImage;
  spans: Span[];
  /** A superscript, cut from its line: engines take it for a quotation mark there. */
  raised?: boolean;
}

/** Wider gaps are narrowed to this, in line heights: engines invent characters to fill them. */
const WIDEST_GAP = 0.7;
/** Pixels of a stroke's blurred edge. */
const EDGE = 1;
/** A line is levelled by itself, as in a photograph, if it has enough ink to tell and rises by this share of its height. */
const FEWEST_BLOBS_FOR_SLOPE = 12;
const LEAST_RISE = 0.25;
/** Shares of the height from a line's baseline to its top. A quotation mark is lower than the first. */
const SUPERSCRIPT_HEIGHT = 0.45;
const SUPERSCRIPT_RISE = 0.36;
/** In glyph sizes. */
const X_HEIGHT = 0.78;

function spansOf(blobs: readonly LevelledBlob[], widestGap: number): Span[] {
  const spans: Span[] = [];
  for (const blob of [...blobs].sort((a, b) => a.x0 - b.x0)) {
    const last = spans.at(-1);
    if (last && blob.x0 < last.x1) {
      extend(last, blob);
      last.blobs.push(blob);
    } else {
      const left = last ? last.left + last.x1 - last.x0 + Math.min(widestGap, blob.x0 - last.x1) : EDGE;
      spans.push({ x0: blob.x0, y0: blob.y0, x1: blob.x1, y1: blob.y1, left, blobs: [blob] });
    }
  }
  return spans;
}

/** The slope of the least-squares line through the ink. */
function slopeOf(line: InkLine): number {
  if (line.blobs.length < FEWEST_BLOBS_FOR_SLOPE || widthOf(line) < 8 * heightOf(line)) return 0;
  const mean = (value: (blob: Blob) => number): number =>
    line.blobs.reduce((sum, blob) => sum + blob.area * value(blob), 0) /
    line.blobs.reduce((sum, { area }) => sum + area, 0);
  const [x, y] = [mean(middleX), mean(middleY)];
  const slope = mean((blob) => (middleX(blob) - x) * (middleY(blob) - y)) / mean((blob) => (middleX(blob) - x) ** 2);
  return Math.abs(slope) * widthOf(line) > LEAST_RISE * heightOf(line) ? slope : 0;
}

/** Copies the hairlines that are too pale to be in any blob, from a span and just beside it. */
function copyFaintInk(page: GrayImage, image: GrayImage, span: Span, top: number): void {
  const { data, width } = page;
  for (let y = EDGE; y < image.height - EDGE; y++) {
    for (let x = span.x0 - EDGE; x < span.x1 + EDGE; x++) {
      const at = (top + y - EDGE) * width + x;
      if (Math.min(data[at], data[at - 1], data[at + 1], data[at - width], data[at + width]) >= INK) {
        image.data[y * image.width + x - span.x0 + span.left] = data[at];
      }
    }
  }
}

/** Copies these blobs only, so that the tails of the lines above and below stay out. */
function copyInk(page: GrayImage, blobs: LevelledBlob[]): CutLine {
  const box = union(blobs);
  const spans = spansOf(blobs, Math.round(WIDEST_GAP * heightOf(box)));
  const last = spans[spans.length - 1];
  const image = blankImage(last.left + widthOf(last) + EDGE, heightOf(box) + 2 * EDGE);
  for (const span of spans) {
    copyFaintInk(page, image, span, box.y0 - span.blobs[0].drop);
    for (const { runs, drop } of span.blobs) {
      const shift = (drop - box.y0 + EDGE) * image.width + span.left - span.x0;
      for (let i = 0; i < runs.length; i += 3) {
        for (let y = runs[i] - EDGE; y <= runs[i] + EDGE; y++) {
          for (let x = runs[i + 1] - EDGE; x < runs[i + 2] + EDGE; x++) {
            image.data[y * image.width + x + shift] = page.data[y * page.width + x];
          }
        }
      }
    }
  }
  return { ...box, highest: blobs.reduce((most, blob) => Math.max(most, heightOf(blob)), 0), blobs, image, spans };
}

/** As in m³, which may stand among Chinese characters that are higher than both. */
function isExponent(span: Span, letter: Span, ascent: number): boolean {
  const height = heightOf(letter);
  const raised = span.y0 < letter.y0 - 0.3 * height && span.y1 < letter.y1 - 0.45 * height;
  return raised && height > 0.45 * ascent && height < 0.7 * ascent && heightOf(span) > 0.75 * height;
}

/** Runs of spans that are as high as small digits, begin at the top of the line, and end far above its foot. */
function findSuperscripts(spans: Span[]): Span[][] {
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

/** The line, levelled; then its superscripts, if the picture is `sharp` enough to tell them from broken letters. */
export function cutLine(page: GrayImage, line: InkLine, glyph: number, sharp: boolean): CutLine[] {
  const slope = slopeOf(line);
  const blobs = line.blobs.map((blob) => {
    const drop = Math.round(slope * (middleX(line) - middleX(blob)));
    const { x0, y0, x1, y1, area, runs } = blob;
    return { x0, y0: y0 + drop, x1, y1: y1 + drop, area, runs, drop };
  });
  const superscripts = findSuperscripts(sharp ? spansOf(blobs, 0) : []).map((run) => run.flatMap((span) => span.blobs));
  const raised = new Set(superscripts.flat());
  const main = copyInk(
    page,
    blobs.filter((blob) => !raised.has(blob)),
  );
  // Without the room of the tall letters that it lacks, "so" would be read as "SO".
  const room = Math.round(0.4 * heightOf(main));
  if (heightOf(main) < X_HEIGHT * glyph) main.image = padded(main.image, 0, room);
  return [main, ...superscripts.map((own) => ({ ...copyInk(page, own), raised: true }))];
}
